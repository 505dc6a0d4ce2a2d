// Sending a world or a script to the whole class.

import { $, chooseFile, setText } from "./dom.js";
import { login, request, robot, textOf } from "./server.js";

async function send(kind, find) {
  setText($("sent"), "Sending…");
  try {
    const desk = await request("POST", "desk", { watching: false });
    login.session = desk.id;
    const file = await find(desk);
    await request("PUT", `class/${kind}`, file);
    setText($("sent"), `Sent: ${file.name}.`);
  } catch (error) {
    setText($("sent"), error.message);
  }
}

const sendAFile = (kind, accept) => chooseFile(accept, (file) => send(kind, async () => ({ text: await textOf(file), name: file.name })));

$("open-sending").onclick = () => {
  setText($("sent"), "");
  $("sending").showModal();
};
$("send-my-world").onclick = () => send("world", async ({ world }) => ({ text: await (await robot("GET", "world")).text(), name: world }));
$("send-my-script").onclick = () => send("script", ({ script }) => ({ text: script, name: "your script" }));
$("send-world-file").onclick = () => sendAFile("world", ".yaml,.yml,.txt");
$("send-script-file").onclick = () => sendAFile("script", ".txt,text/plain");
