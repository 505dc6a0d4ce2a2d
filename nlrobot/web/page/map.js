// A world and its robot, from above. Lengths are metres, and y is up.

import { svg } from "./dom.js";

const MARGIN = 0.05;
const ENDLESS_VIEW = [4, 3];
const MOST_STRETCHES = 5000;
const radians = (degrees) => (degrees * Math.PI) / 180;

export function shape(kind, points) {
  if (kind === "lamp" || kind === "ball") return svg("circle", { class: kind, cx: points[0][0], cy: points[0][1], r: 0.05 });
  return svg(kind === "box" ? "polygon" : "polyline", { class: kind, points: points.join(" ") });
}

function fan(x, y, reach, from, to) {
  const rim = (degrees) => [x + reach * Math.cos(radians(degrees)), y + reach * Math.sin(radians(degrees))];
  return svg("path", { class: "fan", d: `M${x},${y}L${rim(from)}A${reach},${reach} 0 0 1 ${rim(to)}Z` });
}

const dot = (name, cx, cy, r) => svg("circle", { class: name, cx, cy, r });

export class MapView {
  constructor(element) {
    this.element = element;
    this.strokes = { trail: [], ink: [] };
    this.paths = { trail: svg("path", { class: "trail" }), ink: svg("g", { class: "ink" }) };
    this.route = svg("polyline", { class: "route" });
    this.names = svg("g", { class: "names" });
    this.ground = svg("g");
    this.things = svg("g");
    this.robot = svg("g");
    this.#dress();
    const glow = svg("radialGradient", { id: "glow" },
      svg("stop", { offset: 0, "stop-color": "#ffd84d", "stop-opacity": 0.8 }),
      svg("stop", { offset: 1, "stop-color": "#ffd84d", "stop-opacity": 0 }),
    );
    this.layer = svg("g", { transform: "scale(1 -1)" }, this.ground, this.things, this.paths.trail, this.paths.ink, this.route, this.names, this.robot);
    element.append(glow, this.layer);
  }

  // With no shape, it is a Scribbler.
  #dress(shape) {
    const sides = [1, -1];
    const rays = ([fact, beams]) => [fact, svg("path", { class: "fan rays", d: beams.map(([x, y, ...end]) => `M${x},${y}L${end}`).join("") })];
    this.fans = shape
      ? Object.fromEntries(Object.entries(shape.beams).map(rays))
      : { wall_left: fan(0.07, 0.05, 0.2, -20, 40), wall_right: fan(0.07, -0.05, 0.2, -40, 20), wall_behind: fan(-0.08, 0, 0.2, 135, 225) };
    const [tail, wheelsAside] = shape ? [0.042, 0.047] : [0, 0.083];
    this.leds = { left: dot("led", tail - 0.046, 0.036, 0.012), centre: dot("led", shape ? 0.024 : -0.058, 0, 0.012), right: dot("led", tail - 0.046, -0.036, 0.012) };
    this.pen = dot("pen", -0.008, 0, 0.011);
    const body = svg("g", { "data-kind": "robot" },
      ...sides.map((side) => svg("rect", { class: "wheel", x: shape ? -0.022 : -0.04, y: side * wheelsAside - 0.014, width: shape ? 0.044 : 0.08, height: 0.028, rx: 0.01 })),
      shape ? svg("polygon", { class: "body white", points: shape.outline.join(" ") }) : dot("body", 0, 0, 0.087),
      ...sides.flatMap((side) => [dot("eye", 0.043, side * 0.031, shape ? 0.017 : 0.025), dot("pupil", 0.052, side * 0.029, shape ? 0.008 : 0.012)]),
      this.pen,
      ...Object.values(this.leds),
      svg("g", { "data-kind": "knob" }, dot("knob", 0.17, 0, 0.02), dot("grip", 0.17, 0, 0.01)),
    );
    this.robot.replaceChildren(...Object.values(this.fans), body);
  }

  showWorld(world) {
    const stays = this.world?.name === world.name && this.centre;
    if (JSON.stringify(world.shape) !== JSON.stringify(this.world?.shape)) this.#dress(world.shape);
    this.world = world;
    this.element.classList.toggle("dark", world.dark);
    const drawn = ["line", "lamp", "box", "ball", "wall"].flatMap((kind) =>
      world.things[kind].map((points, index) => {
        const grip = shape(kind, points);
        grip.setAttribute("class", "grip");
        const thing = shape(kind, points);
        const paint = world.paints[kind]?.[index];
        if (paint) Object.assign(thing.style, { fill: paint, stroke: "#0006" });
        return svg("g", { "data-kind": kind, "data-index": index }, thing, grip);
      }),
    );
    this.things.replaceChildren(...world.marks.map((points) => shape("goal", points)), ...drawn);
    this.#layFloor(stays || { x: world.start[0], y: world.start[1] });
    if (!stays) this.pose = null;
  }

  // For a map that is sent whole each time.
  showAll(world, pose) {
    if (JSON.stringify(world) !== JSON.stringify(this.world)) this.showWorld(world);
    this.placeRobot(pose);
    this.showSensors(pose);
    this.showMarks(pose);
  }

  showMarks(pose) {
    for (const name of ["trail", "ink"]) if (pose[name]) this.#showStrokes(name, pose[name]);
  }

  // An endless floor is shown around the robot.
  #layFloor({ x, y }) {
    const { size, things } = this.world;
    const [width, height] = size ?? ENDLESS_VIEW;
    const [left, bottom] = size ? [0, 0] : [x - width / 2, y - height / 2];
    this.centre = { x, y };
    const box = [left - MARGIN, -bottom - height - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN];
    this.element.setAttribute("viewBox", box.join(" "));
    const beyond = size ? 0 : 6;
    const [x0, y0, x1, y1] = [left - beyond, bottom - beyond, left + width + beyond, bottom + height + beyond];
    const step = Math.max(width, height) > 20 ? 5 : 0.5;
    let grid = "";
    for (let at = Math.ceil(x0 / step) * step; at < x1; at += step) grid += `M${at},${y0}V${y1}`;
    for (let at = Math.ceil(y0 / step) * step; at < y1; at += step) grid += `M${x0},${at}H${x1}`;
    const area = { x: x0, y: y0, width: x1 - x0, height: y1 - y0 };
    const glows = things.lamp.map(([[cx, cy]]) => svg("circle", { class: "glow", cx, cy, r: 0.5, fill: "url(#glow)" }));
    const floor = svg("rect", { class: "floor", ...area });
    this.ground.replaceChildren(floor, svg("path", { class: "grid", d: grid }), ...glows);
    if (size) this.ground.append(svg("rect", { class: "edge", ...area }));
  }

  placeRobot(pose) {
    this.pose = pose;
    this.robot.setAttribute("transform", `translate(${pose.x} ${pose.y}) rotate(${pose.heading})`);
    if (!this.world || this.world.size) return;
    const toward = (axis, slack) => Math.min(pose[axis] + slack, Math.max(pose[axis] - slack, this.centre[axis]));
    const centre = { x: toward("x", 1.4), y: toward("y", 1) };
    if (centre.x !== this.centre.x || centre.y !== this.centre.y) this.#layFloor(centre);
  }

  showSensors(pose) {
    for (const [fact, each] of Object.entries(this.fans)) each.classList.toggle("on", pose.sensed.includes(fact));
    for (const [name, each] of Object.entries(this.leds)) {
      each.classList.toggle("on", pose.leds[name]);
      each.style.color = pose.led_colours?.[name] ?? "";
    }
    this.pen.classList.toggle("on", pose.pen_down);
    this.pen.style.fill = pose.colour;
    this.route.setAttribute("points", (pose.route ?? []).join(" "));
  }

  showNames(places) {
    const labels = Object.entries(places).map(([name, [x, y]]) =>
      svg("text", { transform: `translate(${x} ${y}) scale(.006 -.006)` }, name),
    );
    this.names.replaceChildren(...labels);
  }

  #showStrokes(name, { from, stretches, whole, pens }) {
    const old = whole ? [] : this.strokes[name];
    const fresh = stretches.map(([x1, y1, x2, y2], n) => [from + n, `M${x1},${y1}L${x2},${y2}`, pens?.[n]]);
    if (!whole && fresh.length < 2 && fresh[0]?.[1] === old.at(-1)?.[1]) return;
    this.strokes[name] = [...old.filter(([n]) => n < from), ...fresh].slice(-MOST_STRETCHES);
    if (pens) this.#showInk();
    else this.paths[name].setAttribute("d", this.strokes[name].map(([, d]) => d).join(""));
  }

  // One path for each change of pen, so that later ink lies on top.
  #showInk() {
    const runs = [];
    for (const [, d, [stroke, width]] of this.strokes.ink) {
      const last = runs.at(-1);
      if (last?.stroke === stroke && last["stroke-width"] === width) last.d += d;
      else runs.push({ d, stroke, "stroke-width": width });
    }
    this.paths.ink.replaceChildren(...runs.map((run) => svg("path", run)));
  }

  ripple() {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    const ring = dot("ring", 0, 0, 0.1);
    this.robot.append(ring);
    ring.animate({ transform: ["scale(1)", "scale(2.6)"], opacity: [1, 0] }, 500).onfinish = () => ring.remove();
  }
}
