// The teacher's grid of pupils against challenges.

import { $, button, download, html, refill, setText } from "./dom.js";
import { request } from "./server.js";

let shown = null;
const say = (text) => setText($("grid-news"), text);
const failed = (error) => say(error.message);

$("open-grid").onclick = () => $("course").showModal();
$("save-grid").onclick = () => request("GET", "class/challenges.csv").then((file) => download("challenges.csv", file), failed);
$("make").onsubmit = (event) => {
  event.preventDefault();
  const [title, task] = [...$("make").querySelectorAll("input")].map((input) => input.value);
  request("POST", "class/challenges", { title, task }).then(() => {
    $("make").reset();
    say(`“${title}” is set.`);
  }, failed);
};

function heading({ name, title, set, own }) {
  const box = html("input", { type: "checkbox", "aria-label": `Set ${title}`, "data-key": name });
  box.checked = set;
  box.onchange = () => request("PUT", `class/challenges/${name}`, { set: box.checked }).catch(failed);
  const remove = () =>
    confirm(`Delete “${title}”, and its column of marks?`) && request("DELETE", `class/challenges/${name}`).then(() => say(`“${title}” is deleted.`), failed);
  const extras = own ? [button("Delete", remove, { class: "small", "aria-label": `Delete ${title}`, "data-key": `delete-${name}` })] : [];
  return html("th", { scope: "col" }, html("label", {}, box, title), ...extras);
}

function cell(label, { name, title }, result, row) {
  if (!result?.tries) return html("td");
  const [sign, word] = result.star ? ["★", "star"] : result.passed ? ["✓", "done"] : [String(result.tries), "tried"];
  const told = ({ number, verdict, answer }) => `${label}, ${title}, try ${number}: ${verdict}\n${answer}`;
  const open = () => setText($("attempt"), result.attempts.map(told).reverse().join("\n\n"));
  return html("td", {}, button(sign, open, { class: word, "aria-label": `${sign} ${label}, ${title}: ${word}`, "data-key": `${row}-${name}` }));
}

export async function showGrid() {
  if (!$("course").open) return;
  const { challenges, pupils } = await request("GET", "class/challenges");
  if (shown === (shown = JSON.stringify([challenges, pupils]))) return;
  const rows = pupils.map(({ label, results }, row) =>
    html("tr", {}, html("th", { scope: "row" }, label), ...challenges.map((each) => cell(label, each, results[each.name], row))),
  );
  refill($("grid"), [html("tr", {}, html("th", { scope: "col" }, "Tick to set"), ...challenges.map(heading)), ...rows]);
}
