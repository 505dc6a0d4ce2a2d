// The world's card: the moving robot, its senses, and the controls around it.

import { showFailure, tell, tellIfFree } from "./chat.js";
import { $, chooseFile, download, html, setText } from "./dom.js";
import { MapView } from "./map.js";
import { robot, textOf } from "./server.js";
import { enableTools } from "./tools.js";

const BUILT_IN = ["room", "open", "maze", "track", "lamp"];
const SENSES = {
  wall_left: "wall left", wall_right: "wall right", wall_behind: "wall behind",
  line: "line", light: "light", dark: "dark", stuck: "stuck", any_button: "button",
};
const COLOURS = ["red", "orange", "yellow", "green", "blue", "purple", "pink"];
const LEAST_FRAME_MS = 110, MOST_FRAME_MS = 280; // a very full server sends fewer

export const map = new MapView($("map"));
const tools = enableTools(map);
const lamps = Object.entries(SENSES).map(([fact, label]) => [fact, html("li", {}, label)]);
const colourLamp = html("li", { class: "on", hidden: "" });
let glide = null;
let posedAt = 0;

$("senses").append(...lamps.map(([, lamp]) => lamp), colourLamp);
$("pick").onchange = () => tell(`switch to the ${$("pick").value} world`);
$("speed").onchange = () => robot("PUT", "speed", { speed: Number($("speed").value) }).catch(showFailure);
$("night").onclick = () => tell(`make it ${map.world.dark ? "light" : "dark"}`);
$("save-world").onclick = () => robot("GET", "world").then((text) => download(`${map.world.name}.yaml`, text), showFailure);
$("show-tools").onclick = () => {
  const areShown = $("world").classList.toggle("with-tools");
  $("show-tools").setAttribute("aria-pressed", areShown);
  if (!areShown) $("tools").querySelector("[value=move]").click(); // or a hidden tool would stay picked
};
$("open-world").onclick = () =>
  chooseFile(".yaml,.yml,.txt", (file) =>
    textOf(file).then((text) => robot("PUT", "world", { text, name: file.name })).catch(showFailure),
  );
$("restart").onclick = () => {
  if ($("challenge").classList.contains("on")) return tellIfFree("try again");
  const [x, y, heading] = map.world.start;
  tell(`stop, then put yourself at x ${x} y ${y} facing ${Number(heading.toFixed(2)) % 360} degrees and rub out the trail`);
};

export function showWorld(world) {
  map.showWorld(world);
  for (const [fact, lamp] of lamps) lamp.hidden = world.lacks.includes(fact);
  const names = new Set([...BUILT_IN, world.name]);
  const options = [...names].map((name) => html("option", BUILT_IN.includes(name) ? {} : { disabled: "" }, name));
  $("pick").replaceChildren(...options);
  $("pick").value = world.name;
  $("night").setAttribute("aria-pressed", world.dark);
}

export function showWhichRobot({ real, speed }) {
  $("speed").value = speed;
  $("workbench").hidden = real;
  $("stage").classList.toggle("fixed", real);
  for (const id of ["pick", "speed", "open-world", "save-world"]) $(id).hidden = real;
  setText($("world-title"), real ? "Where the real robot thinks it is" : "World");
}

export function showPose(pose) {
  const from = map.pose;
  const jumped = !from || Math.hypot(pose.x - from.x, pose.y - from.y) > 0.3;
  const waiting = glide;
  const began = performance.now();
  glide = { from: jumped ? pose : from, to: pose, began, lasts: Math.max(LEAST_FRAME_MS, Math.min(MOST_FRAME_MS, began - posedAt)) };
  posedAt = began;
  if (!waiting) requestAnimationFrame(animate);
  map.showSensors(pose);
  map.showMarks(pose);
  for (const [fact, lamp] of lamps) {
    const on = pose.sensed.includes(fact);
    lamp.classList.toggle("on", on);
    lamp.setAttribute("aria-label", `${SENSES[fact]}: ${on ? "yes" : "no"}`);
  }
  const colours = COLOURS.filter((colour) => pose.sensed.includes(colour));
  colourLamp.hidden = !colours.length;
  setText(colourLamp, `sees ${colours.join(", ")}`);
  const ahead = typeof pose.ahead_m === "number" ? `ahead ${Math.round(100 * pose.ahead_m)} cm  ` : "";
  setText($("place"), `${ahead}x ${pose.x.toFixed(2)}  y ${pose.y.toFixed(2)}  ${Math.round(pose.heading)}°`);
}

function animate() {
  const { from, to, began, lasts } = glide;
  const share = Math.min(1, (performance.now() - began) / lasts);
  const turn = ((((to.heading - from.heading) % 360) + 540) % 360) - 180;
  const between = (key) => from[key] + share * (to[key] - from[key]);
  if (!tools.holdsTheRobot()) map.placeRobot({ x: between("x"), y: between("y"), heading: from.heading + share * turn });
  if (share < 1 && (turn || to.x !== from.x || to.y !== from.y)) requestAnimationFrame(animate);
  else glide = null;
}
