// The named values, and a plot of the recording as it grows.

import { showFailure, tell } from "./chat.js";
import { $, download, html, setText, svg } from "./dom.js";
import { robot } from "./server.js";
import { openTab } from "./tabs.js";

const WIDTH = 300, HEIGHT = 110, MARGIN = 5;
let rows = [], headings = [], frame = 0;

export function showValues({ values }) {
  const list = $("values");
  if (list.children.length !== values.length) {
    list.replaceChildren(...values.map(() => html("li", {}, html("span"), " = ", html("b"))));
  }
  values.forEach(([name, text], n) => {
    setText(list.children[n].firstChild, name);
    setText(list.children[n].lastChild, text);
  });
  list.hidden = !values.length;
}

export function showRecording(news) {
  const isNew = !rows.length && news.rows.length;
  rows = rows.slice(0, news.from).concat(news.rows);
  headings = news.headings;
  // It doesn't take the place of a script that is being written, or of a game.
  if (isNew && !$("games").hidden && $("game").hidden) openTab("recording");
  frame ||= requestAnimationFrame(draw);
}

export const forgetRecording = () => showRecording({ from: 0, rows: [], headings: [] });

function draw() {
  frame = 0;
  $("plots").replaceChildren(...(rows.length ? headings.slice(1).map((heading, n) => plot(heading, n + 1)) : []));
  $("no-recording").hidden = rows.length > 0;
  $("recording-bar").hidden = !rows.length;
  setText($("rows"), `${rows.length.toLocaleString("en")} row${rows.length === 1 ? "" : "s"}`);
}

const figure = (number) => String(Math.abs(number) >= 1000 ? Math.round(number) : Number(number.toPrecision(4)));

function plot(heading, column) {
  const points = rows.filter((row) => row[column] != null).map((row) => [row[0], row[column]]);
  if (!points.length) return "";
  const [start, end] = [rows[0][0], rows.at(-1)[0]];
  const levels = points.map(([, level]) => level);
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  const place = (value, from, to, size) => MARGIN + (size - 2 * MARGIN) * (to > from ? (value - from) / (to - from) : 0.5);
  const line = points.map(([t, level]) => [place(t, start, end, WIDTH), HEIGHT - place(level, low, high, HEIGHT)]);
  const [x, y] = line.at(-1);
  const range = low === high ? `always ${figure(low)}` : `${figure(low)} to ${figure(high)}`;
  return html("figure", {},
    html("figcaption", {}, html("span", {}, heading), html("b", {}, figure(levels.at(-1)))),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${heading}: ${range}` },
      svg("polyline", { points: line.map((point) => point.map((n) => n.toFixed(1))).join(" ") }),
      svg("circle", { cx: x, cy: y, r: 3.5 }),
    ),
    html("p", { class: "quiet" }, html("span", {}, range), html("span", {}, `${figure(start)} to ${figure(end)} s`)),
  );
}

$("save-recording").onclick = () => robot("GET", "recording").then((text) => download("recording.csv", text), showFailure);
$("clear-recording").onclick = () => tell("clear the recording");
