// The challenge in hand, above the chat. Each button says a sentence.

import { tellIfFree } from "./chat.js";
import { $, button, html, refill } from "./dom.js";

let wasPassed = null;

export function showCourse({ title, task, passed, star, done }) {
  const says = (label, text, look = "") => button(label, () => tellIfFree(text), { class: `small ${look}`, "data-key": label });
  const invitation = [says(done ? "Go on with the challenges" : "Try your first challenge", "give me a challenge", "go")];
  const card = () => [
    html("p", {}, html("b", {}, `${star ? "★ " : passed ? "✓ " : ""}${title}. `), task),
    says("Check", "check my answer", passed ? "" : "go"),
    says("Hint", "hint"),
    says("Try again", "try again"),
    says("Next", "next challenge", passed ? "go" : ""),
    says("Close", "stop the challenge"),
  ];
  refill($("challenge"), title ? card() : invitation);
  $("challenge").classList.toggle("on", Boolean(title));
  if (passed && wasPassed === `${title} false`) celebrate();
  wasPassed = `${title} ${passed}`;
}

function celebrate() {
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  for (let n = 0; n < 30; n += 1) {
    const piece = html("span", { class: "confetti", "aria-hidden": true }, "★");
    piece.style.color = `hsl(${n * 47} 85% 55%)`;
    document.body.append(piece);
    const translate = `${100 * Math.random() - 50}vw ${100 * Math.random() - 50}vh`;
    piece.animate({ translate: ["0 0", translate], opacity: [1, 1, 0] }, { duration: 1400, easing: "ease-out" }).onfinish = () => piece.remove();
  }
}
