// The script editor. Its marks are drawn on a copy of the text that lies behind it.

import { after, show, showFailure } from "./chat.js";
import { $, button, chooseFile, download, html, setText } from "./dom.js";
import { replaceScript } from "./editor.js";
import { robot, textOf } from "./server.js";

const source = $("source");
let checking = Promise.resolve();
let problems = [];
let progress = { stage: "" };
let ran = null; // the text that `progress` is about, if this page knows
let timer;

source.onscroll = () => ($("marks").scrollTop = source.scrollTop);
source.oninput = () => {
  problems = [];
  ran ??= "";
  mark();
  clearTimeout(timer);
  timer = setTimeout(check, 700, false);
};
source.addEventListener("replaced", () => {
  const hadRun = ran;
  source.oninput();
  ran = hadRun;
  mark();
});
$("run").onclick = () => check(true);
$("save-script").onclick = () => download("my-script.txt", source.value);
$("open-script").onclick = () =>
  chooseFile(".txt,text/plain", (file) =>
    textOf(file).then((text) => replaceScript(text, `You have opened ${file.name.slice(0, 100)}.`)).catch(showFailure),
  );

// The server reads one script at a time for each robot.
export const inTurn = (work, onDropped) => (checking = after(checking, work, onDropped));

function check(run) {
  clearTimeout(timer);
  inTurn(async () => {
    const text = source.value;
    try {
      if (run) ran = text;
      const found = (await robot("POST", "script", { text, run })).problems;
      if (text === source.value) problems = found;
      mark();
      if (run && found.length) show("refused", "I ran none of your script. Its mistakes are marked.");
    } catch (error) {
      $("problems").replaceChildren(html("li", {}, error.message));
    }
  });
}

export function showReading({ reading }) {
  $("reading").hidden = !reading;
  $("reading").querySelector("progress").value = reading ?? 0;
}

export function showProgress(news) {
  progress = news;
  const { stage, line } = progress;
  const words = { running: `Running line ${line}…`, "going on": "Still going. Press Stop to end it.", failed: `Stopped at line ${line}.` };
  setText($("running"), words[stage] ?? "");
  $("running").dataset.stage = stage;
  mark();
  const current = $("marks").querySelector(".running, .failed");
  if (current && document.activeElement !== source) source.scrollTop = current.offsetTop - source.clientHeight / 2;
}

function mark() {
  const lines = source.value.split("\n");
  const { stage, line: at, problem } = (ran ?? source.value) === source.value && progress.line <= lines.length ? progress : {};
  const all = stage === "failed" && !problems.length ? [{ line: at, column: 1, message: problem }] : problems;
  const columns = new Map(all.map(({ line, column }) => [line - 1, column - 1]));
  // A sentence that ends too soon has no word to blame, so all of it is marked.
  const startIn = (n) => (columns.get(n) < lines[n].trimEnd().length ? columns.get(n) : 0);
  const marked = lines.map((line, n) => {
    const content = columns.has(n) ? [line.slice(0, startIn(n)), html("mark", {}, line.slice(startIn(n)))] : [line];
    if (n === at - 1 && stage) return html("div", { class: stage === "failed" ? stage : "running" }, ...content, "\n");
    return columns.has(n) ? html("span", {}, ...content, "\n") : `${line}\n`;
  });
  $("marks").replaceChildren(...marked, "\n");
  source.onscroll();
  source.setAttribute("aria-invalid", all.length > 0);
  const items = all.slice(0, 50).map(({ line, message }) => {
    const offset = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    const goThere = () => {
      source.setSelectionRange(offset + startIn(line - 1), offset + lines[line - 1].length);
      source.focus();
    };
    return html("li", {}, button(`Line ${line}: ${message}`, goThere));
  });
  $("problems").replaceChildren(...items);
}
