// The tabs. On a phone the map is one of them.

import { $ } from "./dom.js";

const phone = matchMedia("(max-width: 620px)");
const chosen = () => $("tabs").querySelector(":checked").value;

export function openTab(name) {
  $("tabs").querySelector(`[value=${name}]`).checked = true;
  $("tabs").dispatchEvent(new Event("change"));
}

$("tabs").addEventListener("change", () => {
  for (const id of ["games", "script", "recording", "python"]) $(id).hidden = id !== chosen();
  document.querySelector("main").dataset.tab = chosen();
});

phone.onchange = () => (phone.matches ? chosen() === "games" && $("game").hidden && openTab("map") : chosen() === "map" && openTab("games"));
openTab(phone.matches ? "map" : "games");
