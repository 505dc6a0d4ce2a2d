// Signing in and out. In a class a sign-in ends with its last tab, so the next pupil can't fall into it.

import { $, setText } from "./dom.js";
import { login, request, unless } from "./server.js";
import { browser, tab } from "./storage.js";

const ASKING_MS = 150;
const otherTabs = new BroadcastChannel("nlrobot");
let onOffer = () => {};
let isLeaving = false;
let printedToken = new URLSearchParams(location.search).get("token");
const codeInAddress = new URLSearchParams(location.hash.slice(1)).get("code") ?? "";
history.replaceState(null, "", location.pathname); // the address bar may be on a projector

otherTabs.onmessage = ({ data }) => {
  if (data.wanted && tab.get("sign-in")) otherTabs.postMessage({ token: tab.get("sign-in") });
  if (data.token) onOffer(data.token);
  if (data.left === login.token) startAgain();
};

async function about(token) {
  if (!token) return null;
  login.token = token;
  const found = await request("GET", "about").catch(unless(401));
  if (!found) login.token = "";
  return found;
}

function tokenOfAnotherTab() {
  otherTabs.postMessage({ wanted: true });
  return new Promise((resolve) => {
    onOffer = resolve;
    setTimeout(resolve, ASKING_MS);
  });
}

// What whoever is signed in may do, or null.
export async function signedIn() {
  const owner = await about(printedToken);
  if (owner) {
    login.token = (await request("POST", "sign-in")).token;
    if (owner.alone) browser.set("teacher-token", login.token);
  }
  if (printedToken && !owner) tab.set("why-out", "That address is out of date. nlrobot prints a new one each time it starts.");
  printedToken = null;
  const known = (await about(login.token || tab.get("sign-in"))) ?? (await about(await tokenOfAnotherTab()));
  const lone = known ? null : await about(browser.get("teacher-token"));
  if (lone && !lone.alone) login.token = "";
  if (login.token) tab.set("sign-in", login.token);
  if (login.token) tab.remove("why-out");
  return known ?? (login.token ? lone : null);
}

// Resolves once somebody is signed in. `why` is any reason that the server gave for ending the last one.
export async function asAnyone(why = "") {
  if (document.querySelector("main").hidden) return (await signedIn()) ?? join();
  return (await about(login.token)) ?? startAgain(why);
}

function join() {
  const form = $("join");
  form.hidden = false;
  setText($("banner"), "");
  $("code").value = codeInAddress;
  $("join-problem").textContent = tab.get("why-out") ?? "";
  tab.remove("why-out");
  $("name").focus();
  return new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (form.ariaBusy === "true") return;
      form.ariaBusy = "true";
      const [code, name, secret] = ["code", "name", "secret"].map((id) => $(id).value);
      try {
        const { token } = await request("POST", "join", { code, name, secret, new: event.submitter?.id === "new" });
        tab.set("sign-in", token);
        resolve(await about(token));
        form.hidden = true;
        form.reset();
      } catch (error) {
        $("join-problem").textContent = error.message;
      }
      form.ariaBusy = "false";
    };
  });
}

// It forgets the sign-in even if the server can't be reached.
export async function leave() {
  isLeaving = true;
  await request("DELETE", "sign-in").catch(() => {});
  otherTabs.postMessage({ left: login.token });
  startAgain();
}

// Loading the page afresh leaves nothing of the last person's on it.
function startAgain(why) {
  if (browser.get("teacher-token") === tab.get("sign-in")) browser.remove("teacher-token");
  tab.remove("sign-in");
  if (why && !isLeaving) tab.set("why-out", why);
  login.token = "";
  location.replace(location.pathname);
  return new Promise(() => {});
}
