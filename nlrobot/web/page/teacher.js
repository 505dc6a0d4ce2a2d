// The teacher's page: every robot at a glance, and the real one.

import { $, button, html, setText, svg } from "./dom.js";
import { showGrid } from "./grid.js";
import { MapView } from "./map.js";
import { openPupil, showPupil } from "./pupil.js";
import "./sending.js";
import { login, onStop, request } from "./server.js";
import { signedIn, leave } from "./signing.js";
import { tab } from "./storage.js";

const STUCK_AFTER = 3; // refusals in a row
const cards = new Map();
let shownCode = null;
let shownAbsent = null;

const send = (...what) => request(...what).catch((error) => alert(error.message));
// Esc also closes a dialog, which must not stop the class.
onStop(() => login.token && !document.querySelector("dialog[open]") && send("POST", "class/stop"));
$("take-back").onclick = () => send("PUT", "class/robot", { id: null });
$("top-speed").onchange = () => send("PUT", "class/robot/speed", { share: Number($("top-speed").value) });
$("leave").onclick = () => ($("freeze").ariaPressed !== "true" || confirm("The class is frozen, and will stay so. Sign out anyway?")) && leave();
$("fold").onclick = () => fold(!$("to-join").hidden);

function fold(isFolded) {
  tab.set("folded", isFolded);
  $("to-join").hidden = isFolded;
  $("fold").setAttribute("aria-expanded", !isFolded);
  $("fold").textContent = isFolded ? `Join code ${shownCode}` : "Fold the join panel";
}

function newCard({ id, person }) {
  const card = { map: new MapView(svg("svg", { class: "map", "aria-hidden": true })), name: html("b"), status: html("span") };
  card.element = html("li", {}, html("button", { onclick: () => openPupil(person) }, card.name, card.status, card.map.element));
  cards.set(id, card);
  return card;
}

function showRobot(robot, { real, frozen }) {
  const card = cards.get(robot.id) ?? newCard(robot);
  const isStuck = robot.refusals >= STUCK_AFTER;
  setText(card.name, robot.name);
  card.element.classList.toggle("away", !robot.present);
  card.element.classList.toggle("stuck", isStuck);
  card.element.classList.toggle("holder", real?.holder === robot.id);
  card.element.title = isStuck ? `Last typed: ${robot.last_typed}` : "";
  if (!robot.pose) return card.element;
  const doing = !robot.present ? "away" : frozen && robot.person !== "teacher" ? "frozen" : robot.pose.moving ? "moving" : "still";
  setText(card.status, isStuck ? `Stuck: ${robot.refusals} refusals` : `${doing} · ${robot.rules} rule${robot.rules === 1 ? "" : "s"}`);
  card.map.showAll(robot.world, { ...robot.pose, trail: { from: 0, stretches: robot.trail, whole: true } });
  return card.element;
}

const byName = (key) => (one, other) => one[key].localeCompare(other[key], undefined, { numeric: true });

function showRobots(now) {
  const here = now.robots.filter((robot) => !robot.asleep).sort(byName("name"));
  const elements = here.map((robot) => showRobot(robot, now));
  // Moving a card would take the keyboard's focus from it.
  if (elements.length !== $("robots").children.length || elements.some((each, n) => each !== $("robots").children[n])) $("robots").replaceChildren(...elements);
  for (const id of cards.keys()) if (!here.some((robot) => robot.id === id)) cards.delete(id);
  showAbsent(now.pupils.filter((pupil) => !here.some((robot) => robot.person === pupil.id)).sort(byName("label")));
}

function showAbsent(pupils) {
  if (shownAbsent === (shownAbsent = JSON.stringify(pupils))) return;
  $("absent").hidden = !pupils.length;
  $("absent").firstChild.textContent = `Not here: ${pupils.length}`;
  const item = ({ id, label, removed }) => html("li", {}, button(label + (removed ? ", removed" : ""), () => openPupil(id), { class: "small" }));
  $("absent").lastChild.replaceChildren(...pupils.map(item));
}

function showReal(real, robots) {
  const name = robots.find((robot) => robot.id === real.holder)?.name;
  setText($("holder"), !name ? "Nobody has it." : real.driving ? `${name} is driving it.` : `It is waiting for ${name}.`);
  setText($("warning"), real.warning);
  $("take-back").disabled = !name;
  if (document.activeElement !== $("top-speed")) $("top-speed").value = real.top_speed;
}

async function showJoining({ address, code }) {
  $("joining").hidden = !address;
  $("closed").hidden = Boolean(address);
  $("address").textContent = address?.replace("http://", "");
  $("code").textContent = code;
  if (address) $("qr").src = URL.createObjectURL(await request("GET", "class/join.svg"));
  shownCode = code;
  fold(Boolean(tab.get("folded")));
}

// Gives any problem.
async function refresh() {
  if (!login.token) await signedIn();
  const now = await request("GET", "class");
  if (now.code !== shownCode) await showJoining(now);
  $("real").hidden = !now.real;
  if (now.real) showReal(now.real, now.robots);
  $("freeze").setAttribute("aria-pressed", now.frozen);
  setText($("freeze"), now.frozen ? "Release" : "Freeze");
  $("freeze").onclick = () => send("PUT", "class/frozen", { frozen: !now.frozen });
  showRobots(now);
  await showPupil(now);
  await showGrid();
  return now.problem || (now.frozen ? "The class is frozen." : "");
}

function explained(error) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (![401, 403].includes(error.status)) return error.message;
  login.token = "";
  return "This page is the teacher's. First open the address that nlrobot printed.";
}

for (;;) {
  const [hasFailed, notice] = await refresh().then((text) => [false, text], (error) => [true, explained(error)]);
  setText($("banner"), notice);
  document.querySelector("main").hidden = $("controls").hidden = hasFailed;
  await new Promise((resolve) => setTimeout(resolve, 400));
}
