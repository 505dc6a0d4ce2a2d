// Finding this person's robot, and staying connected to it.

import { $, setText } from "./dom.js";
import { login, request } from "./server.js";
import { asAnyone } from "./signing.js";

const RETRY_MS = 1000;
const HEARTBEAT_MS = 500;

export async function stayConnected({ onStart, onMessage }) {
  let seen = 0;
  for (;;) {
    try {
      const about = await asAnyone();
      const desk = await request("POST", "desk", { robot: login.session });
      const isAnotherRobot = desk.id !== login.session;
      login.session = desk.id;
      if (isAnotherRobot) seen = 0;
      onStart({ ...about, ...desk, isAnotherRobot });
      const reason = await listen(seen, (message) => {
        seen = message.n ?? seen;
        onMessage(message);
      });
      setText($("banner"), reason || "The connection has dropped. Trying again…");
      await asAnyone(reason); // at once, in case they have been signed out
    } catch (error) {
      setText($("banner"), `${error.message} Trying again…`);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

// Resolves with the reason, when the connection ends.
function listen(since, onMessage) {
  const address = new URL(`api/sessions/${login.session}/events`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  address.search = new URLSearchParams({ token: login.token, since });
  const socket = new WebSocket(address);
  let heard = Date.now();
  return new Promise((resolve) => {
    const end = (reason) => {
      clearInterval(heartbeat);
      socket.onmessage = null;
      socket.close();
      resolve(reason);
    };
    // The real robot stops if these do. Poses never stop, so silence is a dead connection.
    const heartbeat = setInterval(() => {
      if (socket.readyState === WebSocket.OPEN && !document.hidden) socket.send("here");
      if (Date.now() - heard > 10_000) end();
    }, HEARTBEAT_MS);
    socket.onopen = () => setText($("banner"), "");
    socket.onclose = (event) => end(event.reason);
    socket.onmessage = (event) => {
      heard = Date.now();
      onMessage(JSON.parse(event.data));
    };
  });
}
