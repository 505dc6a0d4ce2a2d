// Making elements, and files. Text only ever goes in as text.

export const $ = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

// A screen reader would read out a live region again, even if its words were the same.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// The keyboard's focus goes to the new child with the same data-key.
export function refill(parent, children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...children);
  if (key) (parent.querySelector(`[data-key="${key}"]`) ?? $("line"))?.focus();
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export function chooseFile(accept, then) {
  const input = html("input", { type: "file", accept, onchange: () => then(input.files[0]) });
  input.click();
}

// The second click of a double one would land on the next rule, or play the next move.
const DOUBLE_TAP_MS = 400, DOUBLE_TAP_PX = 20;

export function echoSpotter() {
  let last = { timeStamp: -Infinity };
  return (event) => {
    const isNear = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP_PX;
    const isAnEcho = isNear && event.timeStamp - last.timeStamp < DOUBLE_TAP_MS;
    last = event;
    return isAnEcho;
  };
}

const isADoubleTap = echoSpotter();
addEventListener("click", (event) => {
  const isAnEcho = event.detail > 1 || (event.pointerType === "touch" && isADoubleTap(event));
  if (!isAnEcho || !event.target.closest("button:not(.stop, [data-repeats])")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close").onclick = () => dialog.close();
}
