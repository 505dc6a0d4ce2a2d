// The editor's text, which the server keeps. If two pages change it at once, the chat keeps the loser's.

import { $, setText } from "./dom.js";
import { login, robot } from "./server.js";

const SAVE_AFTER_MS = 300, RETRY_MS = 2000;
const source = $("source");
let kept = { text: "", version: 0 }; // what this page's text is based on
let latest = kept; // what the server has
let saving = Promise.resolve();
let timer;

const isSaved = () => source.value === kept.text;

export function showEditor(editor) {
  latest = editor;
  saving = saving.then(() => {
    if (!isSaved() || latest.version <= kept.version) return;
    // A text box has only one kind of line end.
    kept = { version: latest.version, text: latest.text.replace(/\r\n?/g, "\n") };
    source.value = kept.text;
    source.dispatchEvent(new Event("replaced"));
  });
}

// Resolves with whether the text is safe.
export function saveScript() {
  clearTimeout(timer);
  const save = async () => {
    const text = source.value;
    if (!isSaved()) kept = { text, ...(await robot("PUT", "editor", { text, version: kept.version })) };
    const hasFailed = kept.is_kept === false;
    setText($("saved"), hasFailed ? "Not saved. Download it." : isSaved() ? "Saved" : "Saving…");
    return isSaved() && !hasFailed;
  };
  const fail = (error) => {
    setText($("saved"), `Not saved. ${[401, 404].includes(error.status) ? "Trying again…" : error.message}`);
    if (error.status !== 413) timer = setTimeout(saveScript, RETRY_MS);
    return false;
  };
  return (saving = saving.then(save).catch(fail));
}

export async function replaceScript(text, why) {
  await saveScript();
  await robot("PUT", "editor", { text, version: null, why });
}

source.addEventListener("input", () => {
  setText($("saved"), "Saving…");
  clearTimeout(timer);
  timer = setTimeout(saveScript, SAVE_AFTER_MS);
});

addEventListener("pagehide", () => {
  if (login.token && !isSaved()) robot("PUT", "editor", { text: source.value, version: kept.version }, true).catch(() => {});
});
addEventListener("beforeunload", (event) => login.token && $("saved").textContent.startsWith("Not") && event.preventDefault());
