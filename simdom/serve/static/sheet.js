// "Is that true of our table?" Only this module keeps the sheet, since a browser may write its storage to disk.

import { edit, nameOf } from "./address.js";
import { byId, call, element, pause, settings, words, write } from "./page.js";

const list = byId("columns").querySelector("div");
const selects = () => [...list.querySelectorAll("select")];
let source = {}; // its `file` or its `cells`
let corrections = {};
let last = { key: "" }; // request about it

export const sheet = () => ({ ...source, ...corrections });

/** It waits for a pause in the typing, since a large sheet is slow to read. Without a reply, it asks again. */
export async function drawSheet(fields) {
  if (nameOf(fields) !== "check") return;
  const rules = [...fields].filter(([key]) => key.startsWith("r0"));
  const body = new URLSearchParams(Object.keys(source).length ? [...rules, ...Object.entries(sheet())] : []);
  if (String(body) === last.key) return;
  const own = (last = { key: String(body) });
  show(own.key ? { summary: words.reading } : { columns: [] });
  await pause(150);
  while (own.key && own === last) {
    const reply = await call("/sheet", body).catch((error) => ({ error: error.message }));
    if (own === last) show(reply);
    if (reply.error !== words.unreached) return;
    await pause(1500);
  }
}

function show({ summary = "", error = "", columns }) {
  write(byId("sheet-said"), error || summary);
  byId("sheet-said").className = error && "error";
  if (!columns) return;
  const headings = JSON.stringify(columns.map(({ heading, sample }) => [heading, sample]));
  if (list.dataset.headings !== headings) list.replaceChildren(...columns.map(control));
  list.dataset.headings = headings;
  selects().forEach((select, at) => (select.value = columns[at].role));
  byId("columns").hidden = !columns.length;
}

function control({ heading, sample }) {
  const select = byId("columns").querySelector("template").content.firstElementChild.cloneNode(true);
  select.dataset.heading = heading;
  return element("label", {}, heading, element("small", {}, sample), select);
}

/** The columns of one sheet mean nothing in another. */
function take(newSource, name = "", keepsCorrections = false) {
  source = newSource;
  if (!keepsCorrections) corrections = {};
  write(byId("sheet-name"), name);
  edit();
}

list.onchange = ({ target }) => {
  for (const other of selects()) if (other !== target && other.value === target.value) other.value = "";
  const headingOf = (role) => selects().find(({ value }) => value === role)?.dataset.heading ?? "";
  const roles = [...target.options].map(({ value }) => value).filter(Boolean);
  corrections = Object.fromEntries(roles.map((role) => [`column.${role}`, headingOf(role)]));
  edit();
};

byId("cells").oninput = ({ target: { value } }) => {
  const isSameSheet = Object.values(corrections).every((heading) => value.includes(heading.replace(/#\d+$/, "")));
  take(value.trim() ? { cells: value } : {}, "", "cells" in source && isSameSheet);
};

byId("choose").onclick = () => byId("sheet-file").click();
byId("sheet-file").onchange = ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const refuse = (error) => {
    take({}, file.name);
    show({ error });
  };
  const reader = new FileReader();
  reader.onerror = () => refuse(words.unreadable);
  reader.onload = () => take({ file: reader.result.split(",")[1] ?? "" }, file.name);
  byId("cells").value = "";
  if (file.size > settings.largestSheet) refuse(words.large_sheet);
  else reader.readAsDataURL(file);
  target.value = ""; // so that the same file can be chosen again, once it is mended
};
