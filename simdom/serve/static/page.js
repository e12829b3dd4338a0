// What every part of the page shares: its settings, its way to the server, and elements made from text.

export const settings = JSON.parse(document.getElementById("settings").textContent);
export const words = settings.words;
export const byId = (id) => document.getElementById(id);

/** Strings become text nodes, so nothing that a user types can be markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const inLanguage = (path) => `${path}?lang=${settings.lang}`;

/** With a body it is a POST. A refusal is thrown as an error whose message can be shown. */
export async function call(path, body, options = {}) {
  const size = body instanceof Blob ? body.size : String(body).length;
  if (size > settings.largestRequest) throw new Error(words.too_large);
  let response, reply;
  try {
    const post = body === undefined ? {} : { method: "POST", body, headers: { "X-Simdom": "1" } };
    response = await fetch(inLanguage(path), { ...post, ...options });
    reply = await response.json();
  } catch {
    byId("trouble").textContent = words.stopped;
    throw new Error("");
  }
  byId("trouble").textContent = "";
  if (!response.ok) throw new Error(reply.error);
  return reply;
}
