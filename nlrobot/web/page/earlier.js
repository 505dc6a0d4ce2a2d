// The first release kept work in the browser. It stays there until somebody says that it is theirs.

import { $, button, download, html } from "./dom.js";
import { show, showFailure } from "./chat.js";
import { robot } from "./server.js";
import { replaceScript } from "./editor.js";
import { browser } from "./storage.js";
import { recallAlso } from "./typing.js";

const KINDS = ["work", "unrestored-work", "editor", "history"];
const hashOf = (text) => [...text].reduce((hash, char) => (Math.imul(hash, 31) + char.codePointAt(0)) | 0, 0);

export function offerEarlierWork(notes) {
  browser.remove("pupil-token", "session");
  const kept = KINDS.map(browser.get);
  const hash = hashOf(JSON.stringify(kept));
  const declined = notes.declined ?? [];
  if (!kept.some(Boolean) || declined.includes(hash)) return;
  const answer = (label, act) =>
    button(label, async () => {
      $("earlier").inert = true;
      await act().then(() => ($("earlier").hidden = true), showFailure);
      $("earlier").inert = false;
    });
  const whose = browser.get("name") ? `, under the name ${browser.get("name")}` : "";
  $("earlier").replaceChildren(
    html("p", {}, `This browser has work from an earlier nlrobot${whose}. Is it yours?`),
    answer("Yes, bring it in", () => bringIn(...kept)),
    answer("No, leave it here", () => robot("PATCH", "notes", { declined: [...declined, hash] })),
  );
  $("earlier").hidden = false;
}

async function bringIn(work, unrestored, editor, history) {
  if (editor?.text) await replaceScript(editor.text, "Your earlier script is in the Script tab.");
  await robot("PATCH", "notes", history?.lines ? { history: history.lines } : {}); // it fails unless all is kept
  recallAlso(history?.lines ?? []);
  browser.remove("editor", "history");
  for (const each of [unrestored, work].filter(Boolean)) {
    const problem = await robot("PUT", "work", each).then(({ problems }) => problems[0]?.message, (error) => {
      if (![413, 422].includes(error.status)) throw error;
      return error.message;
    });
    if (problem) return keepInTheBrowser(problem, each);
  }
  await robot("PATCH", "notes", {});
  browser.remove(...KINDS, "name");
  show("ok", "Your earlier work is in. The computer that runs nlrobot keeps it now, not this browser.");
}

function keepInTheBrowser(problem, work) {
  const save = () => {
    download("my-rules.txt", work.script);
    download("my-world.yaml", work.world);
  };
  show("warning", `I couldn't bring in all of that work, so it stays in this browser too. ${problem} `, button("Download it", save));
}
