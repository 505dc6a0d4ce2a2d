// Push to talk. The sound goes to our own server, and nowhere else.

import { show, showFailure } from "./chat.js";
import { $ } from "./dom.js";
import { robot } from "./server.js";
import { setListening, speak } from "./sound.js";

const LONGEST_MS = 25_000;
const key = $("microphone");
let recorder = null;
let wanted = false; // false once a stop has cancelled the recording

export function enableMicrophone(serverListens) {
  key.onclick = () => {
    if (!serverListens) show("warning", "To talk to me, start the server with: nlrobot serve --voice");
    else if (!navigator.mediaDevices) show("warning", "Browsers allow a microphone only on localhost or over HTTPS. You can still type.");
    else if (recorder) recorder.stop();
    else record().catch((error) => show("warning", `I can't use a microphone: ${error.message}. You can still type.`));
  };
}

export function cancelRecording() {
  wanted = false;
  recorder?.stop();
}

function showState(label, recording) {
  key.textContent = label;
  key.setAttribute("aria-pressed", recording);
  key.setAttribute("aria-disabled", label === "…");
}

async function record() {
  if (key.getAttribute("aria-disabled") === "true") return;
  showState("…", false);
  wanted = true;
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).finally(() => showState("Speak", false));
  setListening(true);
  recorder = new MediaRecorder(stream);
  const timer = setTimeout(() => recorder.stop(), LONGEST_MS);
  recorder.ondataavailable = async ({ data }) => {
    clearTimeout(timer);
    stream.getTracks().forEach((track) => track.stop());
    recorder = null;
    setListening(false);
    showState("…", false);
    if (wanted) await robot("POST", "listen", data).then((reply) => speak(reply.spoken), showFailure);
    showState("Speak", false);
  };
  recorder.start();
  showState("Done", true);
}
