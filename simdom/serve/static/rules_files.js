// Saving a set of rules under its name, and loading one.

import { address, edit, inUse, setEntry } from "./address.js";
import { panels } from "./form.js";
import { call, download, settings, words, write } from "./page.js";

async function save(place) {
  const { toml } = await call(`/rules/save/${place}`, inUse());
  const name = address().get(`n${place}`)?.trim() || words.rules_file;
  download(new Blob([toml], { type: "application/toml" }), `${name}.toml`);
}

/** Rules with no name take their file's, as they do in a terminal. Back finds those that they replace. */
async function load(place, file) {
  if (file.size > settings.largestRequest) throw new Error(words.too_large);
  const rules = await call("/rules/load", file);
  if (!file.name.startsWith(words.rules_file)) rules.name ||= file.name.replace(/\.\w+$/, "");
  edit((fields) => setEntry(fields, place, rules), true);
}

panels.forEach((panel, place) => {
  const chooser = panel.querySelector("[type=file]");
  const report = (error) => write(panel.querySelector(".error.file"), error.message);
  const attempt = (action) => action.then(() => report({ message: "" }), report);
  panel.querySelector(".save").onclick = () => attempt(save(place));
  panel.querySelector(".load").onclick = () => chooser.click();
  chooser.onchange = () => chooser.files[0] && attempt(load(place, chooser.files[0])).then(() => (chooser.value = ""));
});
