// The rule table. Each button says a sentence, so the chat shows how to ask for the same thing.

import { tellIfFree } from "./chat.js";
import { $, button, html, refill, svg } from "./dom.js";

const AFTERGLOW_MS = 350; // so that a brief firing can be seen
const ICONS = {
  Raise: "M3 10l5-5 5 5", Lower: "M3 6l5 5 5-5", Pause: "M5 3v10M11 3v10",
  Resume: "M5 3l8 5-8 5z", Delete: "M4 4l8 8M12 4l-8 8",
};
let rows = [];

const list = $("rules");

function countHidden() {
  const { top, bottom } = list.getBoundingClientRect();
  const boxes = [...list.children].map((row) => row.getBoundingClientRect());
  const [above, below] = [boxes.filter((box) => box.top < top - 4).length, boxes.filter((box) => box.bottom > bottom + 4).length];
  $("more-rules").hidden = !(above || below);
  $("more-rules").textContent = below ? `${below} more ↓` : `${above} more ↑`;
  $("more-rules").onclick = () => (list.scrollTop = below ? list.scrollTop + list.clientHeight * 0.8 : 0);
}
list.onscroll = countHidden;
new ResizeObserver(countHidden).observe(list);

export function showRules({ rules, promises }) {
  const numbers = rules.map((rule) => rule.number);
  const swapped = (a, b) =>
    b in numbers && `rank the rules ${numbers.map((n, at) => (at === a ? numbers[b] : at === b ? numbers[a] : n)).join(", ")}`;
  rows = rules.map(({ number, text, paused }, at) => {
    const control = (name, sentence, key = name) =>
      button(svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: ICONS[name] })), () => sentence && tellIfFree(sentence), {
        "aria-label": `${name} rule ${number}`, title: name, "aria-disabled": !sentence, "data-key": `${key}-${number}`,
      });
    const pause = paused ? "Resume" : "Pause";
    const controls = html("div", {},
      control("Raise", swapped(at, at - 1)),
      control("Lower", swapped(at, at + 1)),
      control(pause, `${pause.toLowerCase()} rule ${number}`, "Pause"),
      control("Delete", `forget rule ${number}`),
    );
    const element = html("li", { class: paused ? "paused" : "" }, html("b", {}, number), html("span", {}, text), controls);
    return { number, text, element, firedAt: -Infinity };
  });
  const kept = promises.map(({ text, lift }) => {
    const icon = svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: ICONS.Delete }));
    const control = button(icon, () => tellIfFree(lift), { "aria-label": `Lift the promise: ${text}`, title: "Lift", "data-key": "Lift" });
    return html("li", {}, html("b", { "aria-hidden": true }, "⊘"), html("span", {}, text), html("div", {}, control));
  });
  refill(list, [...rows.map((row) => row.element), ...kept]);
  $("no-rules").hidden = rules.length + kept.length > 0;
  countHidden();
}

export function noteFiring({ rule, phase }) {
  for (const row of rows) if (phase === "start" && row.text === rule) row.firedAt = performance.now();
}

export function lightRules({ firing }) {
  for (const { number, element, firedAt } of rows) {
    element.classList.toggle("firing", firing.includes(number) || performance.now() - firedAt < AFTERGLOW_MS);
  }
}
