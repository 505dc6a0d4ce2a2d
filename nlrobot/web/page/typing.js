// The line being typed: history, completion and examples.

import { tell } from "./chat.js";
import { $, button, html } from "./dom.js";
import { robot } from "./server.js";

const MOST_WORDS = 14;
const line = $("line");
let earlier = [];
let stepsBack = 0;
let draft = ""; // what was being typed before Up was pressed
let offered = { stem: null, words: [] };
let timer;

$("talk").onsubmit = (event) => {
  event.preventDefault();
  const text = line.value.trim();
  if (!text) return;
  remember({ text, past: true });
  stepsBack = 0;
  write("");
  tell(text);
};

// The lines of the chat so far are the history.
export function remember({ text, past }) {
  if (past && text !== earlier.at(-1)) earlier.push(text);
}

export const recallAlso = (lines) => (earlier = [...lines, ...earlier]);
export const forgetHistory = () => ([earlier, stepsBack] = [[], 0]);

line.oninput = () => {
  stepsBack = 0;
  suggest();
};

line.onkeydown = (event) => {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  const [word] = fitting();
  // Tab leaves the box as usual, unless there is a word to finish.
  if (event.key === "Tab" && !event.shiftKey && word && begun() && word !== begun()) complete(word);
  else if (step) {
    if (!stepsBack) draft = line.value;
    stepsBack = Math.max(0, Math.min(earlier.length, stepsBack + step));
    write(stepsBack ? earlier.at(-stepsBack) : draft);
  } else return;
  event.preventDefault();
};

const begun = () => line.value.match(/[a-z]*$/i)[0].toLowerCase();
const before = () => line.value.slice(0, line.value.length - begun().length);
// The server is asked twice for each word: before it, and at its first letter.
const stem = () => before() + begun().slice(0, 1);
const fitting = () => (offered.stem === stem() ? offered.words.filter((w) => w.startsWith(begun())) : []);

function write(text) {
  line.value = text;
  suggest();
}

function complete(word) {
  write(`${before()}${word} `);
  line.focus();
}

function suggest() {
  clearTimeout(timer);
  const text = stem();
  if (!line.value || offered.stem === text) return showWords();
  timer = setTimeout(async () => {
    const found = await robot("POST", "complete", { text }).catch(() => ({ words: [] }));
    if (text !== stem()) return;
    offered = { stem: text, words: found.words };
    showWords();
  }, 120);
}

function showWords() {
  const words = line.value ? fitting().slice(0, MOST_WORDS) : [];
  $("words").replaceChildren(...words.map((word) => button(word, () => complete(word))));
}

export function offerExamples(examples) {
  const options = Object.keys(examples).map((topic) =>
    html("option", { value: topic }, topic === "start" ? "Try these" : `Try: ${topic}`),
  );
  $("topic").replaceChildren(...options);
  $("topic").onchange = () =>
    $("examples").replaceChildren(...examples[$("topic").value].map((text) => button(text, () => tell(text))));
  $("topic").onchange();
}
