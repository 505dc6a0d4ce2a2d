// The Python tab. It follows the chat or the script, whichever was used last.

import { $, download, setText } from "./dom.js";
import { highlighted } from "./highlight.js";
import { inTurn } from "./script.js";
import { robot } from "./server.js";

const shown = $("code-shown");
let code = "", timer, isWaiting = false;

function refreshSoon() {
  $("save-python").disabled = true; // until it is up to date
  clearTimeout(timer);
  timer = setTimeout(refresh, 250);
}

function refresh() {
  if ($("python").hidden || isWaiting) return;
  isWaiting = true;
  inTurn(async () => {
    isWaiting = false;
    const script = $("python-of").value === "script" ? $("source").value : null;
    if (script?.trim() === "") return show({ code: "", problem: "Your script is empty." });
    show(await robot("POST", "python", { script }).catch((error) => ({ code: "", problem: error.message })));
  }, () => {
    isWaiting = false;
    refreshSoon();
  });
}

function show(translation) {
  setText($("no-python"), translation.problem);
  shown.hidden = $("save-python").disabled = !translation.code;
  if (translation.code === code) return;
  code = translation.code;
  shown.replaceChildren(...highlighted(code));
  shown.scrollTop = shown.scrollHeight; // the newest sentence is last
}

export function followChat(event) {
  if (event.event === "typed" && !event.past) $("python-of").value = "chat";
  refreshSoon();
}

$("source").addEventListener("input", () => ($("python-of").value = "script"));
$("source").addEventListener("replaced", refreshSoon);
$("tabs").addEventListener("change", refreshSoon);
$("python-of").onchange = refresh;
$("save-python").onclick = () => download("my_program.py", code);
