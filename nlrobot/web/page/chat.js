// The conversation: what is shown, and what is sent.

import { button, download, html, $ } from "./dom.js";
import { highlighted } from "./highlight.js";
import { robot } from "./server.js";

const KEPT = 300;
const PYTHON = "Here it is in Python:\n";
const SOUNDS = { beep: "♪ Beep!", collision: "Bump!" };
let sending = Promise.resolve();
let overtaking = Promise.resolve();
let offered = null;
let [tickets, stoppedAt, underWay, unanswered] = [0, 0, 0, 0];

// The log stays at its end, however its contents grow, until the user scrolls up.
const log = $("log");
let [isFollowing, scrolledTo, sizeThen] = [true, 0, ""];
const size = () => `${log.scrollHeight} ${log.clientHeight}`;
const follow = () => {
  if (isFollowing) log.scrollTop = log.scrollHeight;
  [scrolledTo, sizeThen] = [log.scrollTop, size()];
};
const growth = new ResizeObserver(follow);
growth.observe(log);
log.onscroll = () => {
  isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < 40 || (isFollowing && (log.scrollTop >= scrolledTo || size() !== sizeThen));
  scrolledTo = log.scrollTop;
};

function drop(message) {
  URL.revokeObjectURL(message.querySelector("img")?.src);
  growth.unobserve(message);
  message.remove();
}

export const clearChat = () => [...log.children].forEach(drop);

export function show(kind, ...content) {
  const speaker = html("span", { class: "unseen" }, { typed: "You: ", notice: "", spare: "" }[kind] ?? "Robot: ");
  const message = html("div", { class: kind }, speaker, ...content);
  log.append(message);
  growth.observe(message);
  if (log.children.length > KEPT) drop(log.querySelector(":scope > :not(.spare)"));
  isFollowing ||= kind === "typed";
  return message;
}

export const showFailure = (error) => show("error", error.message);

// Does the work once `earlier` is over, unless a stop has come since it was asked for.
export function after(earlier, work, onDropped = () => {}) {
  const ticket = ++tickets;
  underWay += 1;
  return earlier.then(() => overtaking).then(() => (ticket > stoppedAt ? work() : onDropped())).finally(() => (underWay -= 1));
}

// Lines go one at a time, in order. Only the server can tell a stop, so one that must wait is shown to it first.
export function tell(text) {
  let wasTheStop = false;
  if (underWay) {
    const ticket = tickets + 1;
    const noteStop = (reply) => {
      wasTheStop = Boolean(reply);
      if (reply) stoppedAt = Math.max(stoppedAt, ticket);
    };
    overtaking = Promise.allSettled([overtaking, robot("POST", "overtake", { text }).then(noteStop)]);
  }
  const failed = (error) => {
    show("error", `${error.message} I didn't get: ${text}`);
    if (!error.status || error.status === 404) $("line").value ||= text; // the chat is drawn afresh once the server is back
  };
  const dropped = () => wasTheStop || show("refused", `You stopped me before I had started on: ${text}`);
  const send = () => {
    $("thinking").hidden = false;
    return robot("POST", "tell", { text }).finally(() => ($("thinking").hidden = true));
  };
  unanswered += 1;
  sending = after(sending, send, dropped).catch(failed).finally(() => (unanswered -= 1));
  return sending;
}

// For a click on something that the line before it may be about to change.
export const tellIfFree = (text) => (unanswered ? sending : tell(text));

export function stop() {
  stoppedAt = tickets;
  sending = robot("POST", "stop").catch(showFailure);
  return sending;
}

export function showEvent(event) {
  if (event.event === "reply" && event.line) show("typed", event.line);
  if (event.event === "reply") offered?.remove();
  if (event.event === "picture" || event.event === "shown") showPicture(event.path);
  else if (event.event === "say") showRepeated("say", `“${event.text}”`);
  else if (event.event === "heard") show("heard", event.text ? "I heard:" : "I heard no words.");
  else if (event.event in SOUNDS) showRepeated(event.event, SOUNDS[event.event]);
  else if (event.event === "error") showRepeated("error", event.text);
  else if (event.table) showTournament(event);
  else if (event.status === "answer" && event.text.includes(PYTHON)) showPython(event);
  else if (event.text) show(event.status ?? event.event, ...withTables(event.text), ...suggestions(event));
}

function showPython({ status, text }) {
  const at = text.indexOf(PYTHON) + PYTHON.length, code = `${text.slice(at)}\n`;
  const save = button("Download", () => download("my_program.py", code), { class: "small" });
  const shown = html("pre", { class: "python", tabindex: 0 }, ...highlighted(code));
  show(status, text.slice(0, at - 1), shown, save);
  shown.scrollTop = shown.scrollHeight; // the sentences are below the helpers
}

function enlarge(content) {
  $("enlarged").replaceChildren(content);
  $("large").showModal();
}

function showTournament({ text, table }) {
  const [heading, ...lines] = text.split("\n");
  const tableOf = (headings, rows) =>
    html("table", {},
      html("tr", {}, ...headings.map((each) => html("th", { scope: "col" }, each))),
      ...rows.map(([name, ...cells], n) => html("tr", {}, html("th", { scope: "row" }, `${n + 1}. ${name}`), ...cells.map((cell) => html("td", {}, cell)))),
    );
  const pairs = () => html("div", {}, tableOf(["Player", ...table.map((_, n) => String(n + 1)), "All"], table), html("p", {}, lines.at(-1).trim()));
  const ranking = tableOf(["Player", "Points"], table.map((row) => [row[0], `${row.at(-1)}%`]));
  show("report", heading, ranking, button("Show every pair", () => enlarge(pairs()), { class: "small" }));
}

// Only the latest reply has buttons, since an older suggestion may no longer work.
function suggestions({ status, value, suggestions: lines }) {
  if (!lines?.length) return [];
  const choose = (line) => {
    if (!offered.isConnected) return;
    offered.remove();
    $("line").focus({ preventScroll: true });
    tell(line);
  };
  const lead = status === "question" || typeof value === "boolean" ? [] : [html("span", {}, status === "refused" ? "Did you mean:" : "Or did you mean:")];
  const buttons = lines.map((line, at) => button(`${at + 1}. ${line}`, () => choose(line)));
  offered = html("div", { class: "suggestions", role: "group", "aria-label": "Suggestions" }, ...lead, ...buttons);
  return [offered];
}

// Boards and tables need letters of one width.
function withTables(text) {
  const [first, ...rest] = text.split("\n");
  if (!rest.some((line) => /\S {2,}\S/.test(line))) return [text];
  const rows = rest.filter((line) => line.startsWith(" ") && /\S {2,}\S|[|+]|^ {2}\d/.test(line));
  const after = rest.filter((line) => !rows.includes(line)).map((line) => line.trim());
  return [first, html("pre", {}, rows.join("\n").replace(/ +\(95%/g, "\n    (95%")), after.join("\n")];
}

function showRepeated(kind, text) {
  const last = log.lastChild;
  if (last?.dataset.text === text) {
    last.dataset.times = Number(last.dataset.times) + 1;
    last.lastChild.textContent = ` ×${last.dataset.times}`;
  } else {
    const message = show(kind, text, html("span", { "aria-hidden": true }));
    Object.assign(message.dataset, { text, times: 1 });
  }
}

async function showPicture(path) {
  const message = show("picture");
  try {
    const src = URL.createObjectURL(await robot("GET", path));
    const image = () => html("img", { src, alt: "A picture from the robot" });
    const larger = button(image(), () => enlarge(image()), { "aria-label": "Enlarge the picture", title: "Enlarge" });
    message.append(larger, html("a", { href: src, download: "picture.png" }, "Download"));
  } catch (error) {
    message.append(error.message);
  }
}
