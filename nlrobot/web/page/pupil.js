// The teacher's close look at one pupil: their chat and map, their name and their secret.

import { $, html, setText } from "./dom.js";
import { MapView } from "./map.js";
import { request } from "./server.js";

const map = new MapView($("their-map"));
const chat = $("their-chat");
let person = null; // an id
let seen = {};

export function openPupil(id) {
  [person, seen] = [id, {}];
  for (const each of [chat, $("their-rules"), $("their-script"), $("done"), $("pupil-name")]) each.replaceChildren();
  $("their-map").style.visibility = "hidden";
  $("reset").reset();
  $("pupil").showModal();
}

const act = (done, ...what) => request(...what).then(() => done, (error) => error.message).then((text) => setText($("done"), text));
const change = (done, fields) => act(done, "PATCH", `class/pupils/${person}`, fields);

function onSubmit(form, use) {
  form.onsubmit = (event) => {
    event.preventDefault();
    use(form.querySelector("input").value);
  };
}
onSubmit($("rename"), (name) => change("Renamed.", { name }));
onSubmit($("reset"), (secret) => change(`Their secret is now “${secret}”. They must join again with it.`, { secret }));

// `now` is the whole class.
export async function showPupil(now) {
  if (!$("pupil").open) return;
  const pupil = now.pupils.find(({ id }) => id === person);
  const robot = now.robots.find((each) => each.person === person);
  if (!pupil && !robot) return $("pupil").close();
  const label = pupil?.label ?? robot.name;
  if ($("pupil-name").textContent !== label) $("rename").querySelector("input").value = pupil?.name ?? "";
  setText($("pupil-name"), label);
  $("managing").hidden = $("their-work").hidden = !pupil;
  $("stop-one").hidden = !robot?.present;
  $("give").hidden = !robot?.present || !now.real || now.real.holder === robot.id;
  $("stop-one").onclick = () => act("Stopped.", "POST", `sessions/${robot.id}/stop`);
  $("give").onclick = () => act("It is their turn.", "PUT", "class/robot", { id: robot.id });
  if (!pupil) return;
  setText($("remove"), pupil.removed ? "Let back in" : "Remove");
  $("remove").onclick = () => change(pupil.removed ? "They can join again." : "They can't join now. Their work is kept.", { removed: !pupil.removed });
  $("erase").onclick = () => confirm(`Erase ${label} and all of their work, for ever?`) && act("Erased.", "DELETE", `class/pupils/${person}`);
  await request("GET", `class/pupils/${person}?since=${seen.n ?? 0}`).then(
    (work) => pupil.id === person && showWork(work),
    (error) => setText($("done"), error.message),
  );
}

function showWork({ chat: events, world, pose, names, rules, editor }) {
  const isAtTheEnd = chat.scrollHeight - chat.scrollTop - chat.clientHeight < 40;
  for (const { n, event, status, line, text, path, table } of events.filter(({ n }) => n > (seen.n ?? 0))) {
    if (line) chat.append(html("p", { class: "typed" }, line));
    if (text || path) chat.append(html("p", { class: status ?? event }, table ? text.split("\n")[0] : text || "(a picture)"));
    seen.n = n;
  }
  if (isAtTheEnd) chat.scrollTop = chat.scrollHeight;
  if (!pose) return;
  $("their-map").style.visibility = "";
  map.showAll(world, pose);
  map.showNames(names.places);
  $("their-rules").replaceChildren(...rules.rules.map(({ number, text, paused }) => html("li", {}, `${number}. ${text}${paused ? " (paused)" : ""}`)));
  setText($("their-script"), editor.text && `Script:\n${editor.text}`);
}
