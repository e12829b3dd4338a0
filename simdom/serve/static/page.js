// What every part of the page shares: its settings, its way to the server, and elements made from text.

export const settings = JSON.parse(document.getElementById("settings").textContent);
export const words = settings.words;
export const byId = (id) => document.getElementById(id);
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** Strings become text nodes, so nothing that a user types can be markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Text that is written again is read out again, and loses its selection. */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** With a body it is a POST. It gives JSON or a file, or throws an error whose message can be shown. */
export async function call(path, body, options = {}) {
  const post = body === undefined ? {} : { method: "POST", body, headers: { "X-Simdom": "1" } };
  let response, reply;
  try {
    response = await fetch(`${path}?lang=${settings.lang}`, { ...post, ...options });
    reply = await (response.headers.get("Content-Type") === "application/json" ? response.json() : response.blob());
  } catch {
    write(byId("trouble"), words.stopped);
    throw new Error(words.unreached);
  }
  write(byId("trouble"), "");
  if (!response.ok) throw new Error(reply.error ?? words.too_large);
  return reply;
}

export function download(file, name) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
