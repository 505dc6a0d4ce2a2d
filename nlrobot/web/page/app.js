// Joins the parts of the page.

import { clearChat, show, showEvent, showFailure, stop, tell } from "./chat.js";
import { stayConnected } from "./connection.js";
import { showCourse } from "./course.js";
import { $, button, download, setText } from "./dom.js";
import { offerEarlierWork } from "./earlier.js";
import { replaceScript, saveScript, showEditor } from "./editor.js";
import { offerGames, showBoard } from "./games.js";
import { noteKeys, noteMoving } from "./keys.js";
import { cancelRecording, enableMicrophone } from "./microphone.js";
import { followChat } from "./python.js";
import { lightRules, noteFiring, showRules } from "./rules.js";
import { showProgress, showReading } from "./script.js";
import { login, onStop, robot } from "./server.js";
import { leave } from "./signing.js";
import { beep, hush, speak } from "./sound.js";
import { forgetHistory, offerExamples, recallAlso, remember } from "./typing.js";
import { forgetRecording, showRecording, showValues } from "./values.js";
import { map, showPose, showWhichRobot, showWorld } from "./world.js";

const main = document.querySelector("main");

const HANDLERS = {
  pose: [showPose, lightRules, noteMoving],
  names: [noteKeys, ({ places }) => map.showNames(places)],
  world: [showWorld],
  rules: [showRules],
  rule: [noteFiring],
  values: [showValues],
  recording: [showRecording],
  board: [showBoard, showReading],
  robot: [showWhichRobot, showTurn, showWhose],
  undoable: [showUndoable],
  course: [showCourse],
  editor: [showEditor],
  script: [showProgress],
  spare: [showSpare],
  typed: [showEvent, followChat, remember],
  reply: [showEvent, followChat],
  beep: [beep, () => map.ripple(), showEvent],
  say: [(event) => event.past || speak(event.text), showEvent],
};

function showTurn({ real, offered, top_speed, frozen, unsaved }) {
  const sentence = real ? "go back to my simulator" : "run mine on the real robot";
  $("swap").hidden = !offered;
  $("swap").textContent = real ? "Back to my simulator" : "Run mine on the real robot";
  $("swap").onclick = () => tell(sentence);
  const limit = top_speed < 1 ? `, at up to ${Math.round(100 * top_speed)}% speed` : "";
  const notices = [
    frozen && "The teacher has frozen the class.",
    real && `You are driving the real robot${limit}.`,
    unsaved && "The server can't keep your work just now. Download it before you leave.",
  ];
  setText($("banner"), notices.filter(Boolean).join(" "));
  main.classList.toggle("frozen", frozen);
  if (frozen) hush();
}

function showWhose({ name }) {
  setText($("whose"), `${name}'s robot`);
  document.title = $("whose").hidden ? "nlrobot" : `${name}'s robot`;
}

function showUndoable(undoable) {
  for (const control of document.querySelectorAll("[data-of]")) {
    const { does, of } = control.dataset;
    control.ariaDisabled = String(!undoable[does].includes(of));
    control.onclick = () => undoable[does].includes(of) && tell(`${does} the last change to the ${of}`);
  }
}

function showSpare({ text, of, name, content }) {
  const putBack = {
    script: () => replaceScript(content, "You have put a script back."),
    world: () => robot("PUT", "world", { text: content, name }),
  }[of];
  const small = (label, onclick) => button(label, onclick, { class: "small" });
  const more = putBack ? [small("Put it back", () => putBack().catch(showFailure)), " "] : [];
  show("spare", `${text}\n`, ...more, small("Download it", () => download(name, content)));
}

function onStart(about) {
  $("teacher").hidden = !about.teacher;
  $("whose").hidden = $("leave").hidden = about.teacher && about.alone;
  enableMicrophone(about.voice);
  forgetRecording(); // each connection is sent all of it
  if (about.isAnotherRobot) {
    clearChat(); // likewise
    forgetHistory();
    recallAlso(about.notes.history ?? []);
    show("ok", "Hello! I am a robot. Tell me what to do in plain English, click an example, or click on the map to send me there.");
  }
  if (!main.hidden) return;
  main.hidden = false;
  offerEarlierWork(about.notes);
  offerExamples(about.examples);
  offerGames(about.games);
  // On a tablet, focus would bring up a keyboard over the map.
  if (matchMedia("(pointer: fine)").matches) $("line").focus();
}

onStop(() => {
  hush();
  cancelRecording();
  if (login.session) stop();
});
$("replay").onclick = () => robot("GET", "replay").then((text) => download("conversation.txt", text), showFailure);
$("leave").onclick = async () => ((await saveScript()) || confirm("Your script has not been saved. Leave anyway?")) && leave();
stayConnected({
  onStart,
  onMessage: (message) => (HANDLERS[message.event] ?? [showEvent]).forEach((handle) => handle(message)),
});
