// Driving by the arrow keys, and the keys that rules are watching for. Each press is sent as a sentence.

import { tell } from "./chat.js";
import { $ } from "./dom.js";

const NAMES = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", " ": "space" };
let watched = [];
let moving = false;
let onTheWay = 0;

export const noteKeys = ({ keys }) => (watched = keys);
export const noteMoving = (pose) => (moving = pose.moving);

// A control that has a use for the key keeps it.
function isForTheRobot(name, target) {
  const isDriving = $("stage").dataset.tool === "drive";
  if (target === $("stage")) return isDriving;
  const isIdle = target === document.body || (target === $("line") && !target.value);
  const hasNoUseForIt = name !== "space" && target.matches("button:not(#board *)");
  return (isIdle || hasNoUseForIt) && (watched.includes(name) || (isDriving && name !== "space"));
}

function press(event) {
  const name = NAMES[event.key];
  if (!name || event.altKey || event.ctrlKey || event.metaKey || !isForTheRobot(name, event.target)) return;
  event.preventDefault();
  event.stopPropagation();
  // A key that is held repeats far faster than the robot can go.
  if (event.repeat && (moving || onTheWay)) return;
  onTheWay += 1;
  tell(name === "space" ? "press space" : `press the ${name} arrow`).then(() => setTimeout(() => (onTheWay -= 1), 150));
}

addEventListener("keydown", press, { capture: true });
