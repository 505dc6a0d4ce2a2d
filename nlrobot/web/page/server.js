// Requests to the server.

export class Failure extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

export const unless = (status) => (error) => {
  if (error.status !== status) throw error;
  return null;
};

export const login = { token: "", session: "" };

export async function request(method, path, body, outlivesThePage = false) {
  const raw = body instanceof Blob;
  const headers = { Authorization: `Bearer ${login.token}` };
  if (body && !raw) headers["Content-Type"] = "application/json";
  const options = { method, headers, body: raw ? body : body && JSON.stringify(body), keepalive: outlivesThePage };
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Failure("I can't reach the server.");
  });
  const type = response.headers.get("Content-Type") ?? "";
  if (response.status === 204) return null;
  if (response.ok) return type.includes("json") ? response.json() : response.blob();
  const detail = type.includes("json") && (await response.json()).detail;
  throw new Failure(detail || `The server failed (${response.status}).`, response.status);
}

export const robot = (method, path, ...rest) =>
  request(method, `sessions/${login.session}${path && "/"}${path}`, ...rest);

export const textOf = async (file) => (await robot("POST", "text", file)).text;

export function onStop(stop) {
  document.getElementById("stop").onclick = stop;
  addEventListener("keydown", (event) => event.key === "Escape" && !event.repeat && stop(), true);
}
