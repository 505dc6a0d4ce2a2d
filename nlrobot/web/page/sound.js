// Beeps and speech.

import { $ } from "./dom.js";
import { browser } from "./storage.js";

let on = !browser.get("muted");
let listening = false;
let context = null;
let tone = null;

$("sound").setAttribute("aria-pressed", on);
$("sound").onclick = () => {
  on = !on;
  browser.set("muted", !on);
  $("sound").setAttribute("aria-pressed", on);
  hush();
};

export function hush() {
  tone?.stop();
  window.speechSynthesis?.cancel();
}

// The robot must not hear itself.
export function setListening(value) {
  listening = value;
  hush();
}

export function beep({ seconds, hz }) {
  // A browser allows no sound before the first click or key.
  if (!on || listening || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  context.resume();
  tone?.stop();
  tone = new OscillatorNode(context, { type: "triangle", frequency: hz });
  const volume = new GainNode(context, { gain: 0.2 });
  volume.gain.setTargetAtTime(0, context.currentTime + Math.max(0, seconds - 0.02), 0.005);
  tone.connect(volume).connect(context.destination);
  tone.start();
  tone.stop(context.currentTime + seconds);
}

export function speak(text) {
  if (!on || listening || !window.speechSynthesis || speechSynthesis.pending) return;
  const utterance = new SpeechSynthesisUtterance(text);
  // Any other voice would send the words to the browser's maker.
  const local = speechSynthesis.getVoices().filter((voice) => voice.localService);
  const voice = local.find((each) => each.lang.startsWith("en")) ?? local[0];
  if (!voice) return;
  utterance.voice = voice;
  speechSynthesis.speak(utterance);
}

window.speechSynthesis?.getVoices(); // the first call starts loading them
