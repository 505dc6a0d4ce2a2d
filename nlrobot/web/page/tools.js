// Drawing and dragging on the map, by pointer or by keyboard. Each change is sent as a sentence.

import { tell } from "./chat.js";
import { shape } from "./map.js";
import { $, echoSpotter, svg } from "./dom.js";

const ROBOT_RADIUS = 0.091;
const REACH = 0.1; // within which the server is sure to find a thing
const MOST_BENDS = 40;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);
const said = ([x, y]) => `x ${Number(x.toFixed(3))} y ${Number(y.toFixed(3))}`;

function nearestOn(points, [x, y]) {
  const feet = points.slice(1).map(([x2, y2], n) => {
    const [x1, y1] = points[n];
    const along = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / distance([x1, y1], [x2, y2]) ** 2;
    const share = Math.max(0, Math.min(1, along || 0));
    return [x1 + share * (x2 - x1), y1 + share * (y2 - y1)];
  });
  return [points[0], ...feet].sort((a, b) => distance(a, [x, y]) - distance(b, [x, y]))[0];
}

// As the server reckons it, so that what is dragged is what moves.
function distanceTo(kind, points, at) {
  if (kind !== "box") return distance(nearestOn(points, at), at);
  const sides = points.map(([x, y], n) => {
    const [x2, y2] = points[(n + 1) % points.length];
    return (x2 - x) * (at[1] - y) - (y2 - y) * (at[0] - x);
  });
  return Math.min(...sides) > 0 || Math.max(...sides) < 0 ? 0 : distance(nearestOn([...points, points[0]], at), at);
}

// Of two in one place, the newer is on top.
const nearestThing = (kind, things, at) =>
  things.reduce((best, each) => (distanceTo(kind, each, at) <= distanceTo(kind, best, at) ? each : best));

export function enableTools(map) {
  const stage = $("stage");
  const ghost = svg("g", { class: "ghost" });
  const crosshair = svg("path", { class: "cursor", d: "M-.07,0H.07M0,-.07V.07" });
  let gesture = null; // move(point) is called as it goes, and end() gives the sentence
  let cursor = null;
  let beginsAnEcho = false;
  const isAnEcho = echoSpotter();
  map.layer.append(ghost, crosshair);

  const inside = (point, margin = 0) =>
    point.map((value, axis) => {
      const rounded = Math.round(value * 100) / 100;
      return map.world.size ? Math.max(margin, Math.min(map.world.size[axis] - margin, rounded)) : rounded;
    });

  function drawing(kind, start) {
    const isRound = kind === "lamp" || kind === "ball";
    let points = [start];
    const outline = () => {
      const [[x1, y1], [x2, y2]] = [start, points.at(-1)];
      return kind === "box" ? [[x1, y1], [x2, y1], [x2, y2], [x1, y2]] : points;
    };
    return {
      move(point) {
        if (isRound) points = [point];
        else if (kind !== "line") points = [start, point];
        else if (distance(points.at(-1), point) > 0.07) points.push(point);
        ghost.replaceChildren(shape(kind, outline()));
      },
      end() {
        if (isRound) return `put a ${kind} at ${said(points[0])}`;
        const every = Math.ceil(points.length / MOST_BENDS);
        const bends = points.filter((_, n) => n % every === 0 || n === points.length - 1);
        const drawn = bends.some((point) => distance(start, point) > 0.02);
        return drawn && `put a ${kind} from ${bends.map(said).join(" to ")}`;
      },
    };
  }

  function handling(tool, kind, points, start) {
    const grip = distanceTo(kind, points, start) < REACH ? start : nearestOn(kind === "box" ? [...points, points[0]] : points, start);
    if (tool === "erase") return { move() {}, end: () => `remove the ${kind} at ${said(grip)}` };
    let by = [0, 0];
    const shifted = ([x, y]) => [x + by[0], y + by[1]];
    return {
      move(point) {
        by = point.map((value, axis) => {
          const all = points.map((each) => each[axis]);
          const room = map.world.size ? [-Math.min(...all) + 0.002, map.world.size[axis] - Math.max(...all) - 0.002] : [-99, 99];
          return Math.max(Math.min(0, room[0]), Math.min(Math.max(0, room[1]), value - start[axis]));
        });
        ghost.replaceChildren(shape(kind, points.map(shifted)));
      },
      end: () => (Math.hypot(...by) > 0.01 ? `move the ${kind} at ${said(grip)} to ${said(shifted(grip))}` : kind === "box" && trip(beside(points))),
    };
  }

  function carrying(turning, start) {
    const before = map.pose;
    let pose = before;
    return {
      holdsTheRobot: true,
      move([x, y]) {
        const [newX, newY] = inside([before.x + x - start[0], before.y + y - start[1]], ROBOT_RADIUS);
        const heading = 5 * Math.round((Math.atan2(y - before.y, x - before.x) * 36) / Math.PI);
        if (distance([x, y], start) > 0.005) pose = turning ? { ...before, heading } : { ...before, x: newX, y: newY };
        map.placeRobot(pose);
      },
      end: () => pose !== before && `put yourself at ${said([pose.x, pose.y])} facing ${Math.round(pose.heading % 360)} degrees`,
    };
  }

  const trip = (point) => `go to ${said(inside(point, ROBOT_RADIUS + 0.009))}`;

  function beside(corners) {
    const robot = [map.pose.x, map.pose.y];
    const edge = nearestOn([...corners, corners[0]], robot);
    return edge.map((value, axis) => value + ((robot[axis] - value) * 2 * ROBOT_RADIUS) / distance(robot, edge));
  }

  // A drag that missed its thing must not set the robot off.
  function sending(start, goal) {
    let isAClick = true;
    return {
      move: (point) => (isAClick &&= distance(start, point) < 0.05),
      end: () => isAClick && trip(goal),
    };
  }

  function begin(point, element) {
    const tool = stage.dataset.tool;
    const { kind, index } = element?.closest("[data-kind]")?.dataset ?? {};
    if (!map.pose || stage.classList.contains("fixed")) return;
    if (tool === "drive" && kind === "box") gesture = sending(point, beside(map.world.things.box[index]));
    else if (tool === "drive" || (tool === "move" && !kind)) gesture = sending(point, point);
    else if (tool !== "move" && tool !== "erase") gesture = drawing(tool, point);
    else if (index) gesture = handling(tool, kind, nearestThing(kind, map.world.things[kind], point), point);
    else if (kind && tool === "move") gesture = carrying(kind === "knob", point);
    gesture?.move(point);
  }

  function end(keep = true) {
    const sentence = keep && gesture?.end();
    gesture = null;
    if (sentence) tell(sentence).then(() => gesture || ghost.replaceChildren());
    else ghost.replaceChildren();
  }

  function pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(map.layer.getScreenCTM().inverse());
    return inside([x, y]);
  }

  stage.onpointerdown = (event) => {
    if (event.button || !event.isPrimary || !map.world) return;
    beginsAnEcho = isAnEcho(event);
    stage.classList.remove("keys");
    begin(pointAt(event), event.target);
    stage.setPointerCapture(event.pointerId);
  };
  stage.onpointermove = (event) => event.buttons && event.isPrimary && gesture?.move(pointAt(event));
  // The second click of a double one would erase the next thing down, or put a second lamp.
  stage.onpointerup = (event) => end(!(isAnEcho(event) && beginsAnEcho));
  stage.onpointercancel = stage.onblur = () => end(false);

  stage.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (event.key === "Escape") return end(false);
    if (!arrow && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    const step = event.shiftKey ? 0.02 : 0.1;
    cursor ??= [map.pose.x, map.pose.y];
    cursor = inside(cursor.map((value, axis) => value + step * (arrow?.[axis] ?? 0)));
    crosshair.setAttribute("transform", `translate(${cursor})`);
    stage.classList.add("keys");
    const { x, y } = new DOMPoint(...cursor).matrixTransform(map.layer.getScreenCTM());
    const element = document.elementFromPoint(x, y);
    if (arrow) gesture?.move(cursor);
    else if (gesture) end();
    else begin(cursor, element);
    if (!arrow && ["lamp", "erase"].includes(stage.dataset.tool)) end();
    const under = element?.closest("[data-kind]")?.dataset.kind ?? "";
    $("cursor-place").textContent = `${said(cursor)} ${under}${gesture ? ", dragging" : ""}`;
  };

  $("tools").onchange = () => (stage.dataset.tool = $("tools").querySelector(":checked").value);
  $("tools").onchange();
  // Arrow keys also click a radio button, and must go on choosing among the tools.
  $("tools").querySelector("[value=drive]").parentElement.onpointerup = () => setTimeout(() => stage.focus());
  return { holdsTheRobot: () => gesture?.holdsTheRobot };
}
