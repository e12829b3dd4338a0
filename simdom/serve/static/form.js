// The form. Its values are drawn from the address at once; what the server says of them follows.

import { address, countEntries, edit, inUse, nameOf, placeOf, questionOf } from "./address.js";
import { removeEntry, setEntry, setValue, usualValue, valueOf } from "./address.js";
import { byId, call, element, pause, settings, words, write } from "./page.js";

const form = byId("question");
export const panels = [...byId("entries").content.children].map((panel) => document.adoptNode(panel));
const controls = () => form.querySelectorAll(".field");
const NOTHING_SAID = { errors: {}, options: {}, idle: [], words: [], changes: [], differences: [], warnings: [] };
let checked = {};

export function drawForm(fields) {
  const { entries, inputs, words: own } = questionOf(fields);
  const count = countEntries(fields);
  for (const tab of byId("questions").children) tab.setAttribute("aria-pressed", tab.value === nameOf(fields));
  for (const part of form.querySelectorAll("[data-question]")) part.hidden = part.dataset.question !== nameOf(fields);
  panels.forEach((panel, place) => {
    if (place >= count) return panel.remove();
    if (!panel.isConnected) byId("add").before(panel);
    panel.querySelector(".remove").hidden = !place || count <= entries[0];
    panel.querySelector(".differences").hidden = !place || fields.get(`r${place}`) === settings.today;
    write(panel.querySelector(".role"), place ? own.other?.replace("#", "ABC"[place - 1]) ?? "" : words.today);
    write(panel.querySelector(".name"), fields.get(`n${place}`) || (settings.regions[fields.get(`r${place}`)] ?? words.from_today));
    write(panel.querySelector(".error.file"), "");
  });
  for (const control of controls()) {
    const { name } = control.dataset;
    control.hidden = name in settings.defaults && !inputs.includes(name);
    drawControl(control, valueOf(fields, name), usualValue(fields, name));
  }
  byId("add").hidden = count >= entries.at(-1);
  write(byId("about"), own.about);
  write(byId("ask"), own.ask);
  if (checked.key !== String(inUse(fields))) check(inUse(fields));
}

/** Once the server has said so, takes the focus to the first thing that is wrong. False if nothing is. */
export async function showFault() {
  await checked.reply;
  const fault = form.querySelector(".field.wrong:not([hidden]) :is(input, select), #strays:not([hidden]) button");
  for (let fold = fault?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  fault?.focus();
  return Boolean(fault);
}

function drawControl(control, value, usual) {
  for (const input of control.querySelectorAll("input, select")) {
    const [property, wanted] = input.type === "radio" ? ["checked", input.value === value] : ["value", value];
    if (input[property] !== wanted) input[property] = wanted;
  }
  control.classList.toggle("changed", control.dataset.name.includes(".") && value !== usual);
  drawChosen(control);
}

function drawChosen(control) {
  const chosen = control.querySelector(".chosen");
  if (chosen) write(chosen, control.querySelector(":checked + span")?.textContent ?? "");
}

/** A reply is shown only while the address is the one that it is about. Without one, it asks until it has. */
async function check(fields) {
  const own = (checked = { key: String(fields) });
  form.setAttribute("aria-busy", true);
  own.reply = call("/form", fields)
    .catch((error) => ({ failure: error.message }))
    .then((reply) => (own === checked && annotate(reply), reply));
  if ((await own.reply).failure) await pause(1500).then(() => own === checked && check(fields));
}

function annotate({ entries = [], wrong = {}, strays = {}, failure }) {
  form.setAttribute("aria-busy", false);
  if (failure && failure !== words.unreached) write(byId("trouble"), failure);
  panels.forEach((panel, place) => annotateEntry(panel, place, entries[place] ?? NOTHING_SAID));
  for (const control of controls()) {
    const { name } = control.dataset;
    const said = entries[placeOf(name)] ?? NOTHING_SAID;
    const rule = name.split(".")[1] ?? (name[0] === "n" ? "name" : "preset");
    const error = wrong[name] ?? said.errors[rule] ?? "";
    write(control.querySelector(".error"), error);
    control.classList.toggle("wrong", Boolean(error));
    control.classList.toggle("idle", said.idle.includes(rule));
    control.querySelector("[aria-describedby]").setAttribute("aria-invalid", Boolean(error));
    said.options[rule]?.forEach((text, at) => write(control.querySelectorAll(".choice span")[at], text));
    drawChosen(control);
  }
  byId("strays").hidden = !Object.keys(strays).length;
  write(byId("strays").querySelector("p"), Object.values(strays).join(" "));
  byId("strays").querySelector("button").onclick = () => edit((fields) => Object.keys(strays).forEach((key) => fields.delete(key)));
}

function annotateEntry(panel, place, said) {
  const fill = (selector, children) => panel.querySelector(selector).replaceChildren(...children);
  const line = (now, note) => element("span", {}, now, element("small", {}, note));
  const change = ({ field, now, note }) => {
    const onclick = () => edit((fields) => fields.delete(`r${place}.${field}`));
    const undo = element("button", { type: "button", className: "quiet", onclick }, words.undo);
    undo.hidden = !address().has(`r${place}.${field}`);
    return element("li", { className: field in said.errors ? "wrong" : "" }, line(now, note), undo);
  };
  const isAsToday = place && said !== NOTHING_SAID && !said.changes.length && address().get(`r${place}`) === settings.today;
  fill(".changes", isAsToday ? [element("li", {}, words.no_change)] : said.changes.map(change));
  fill(".warnings", said.warnings.map((text) => element("p", { className: "notice" }, text)));
  fill(".differences ul", said.differences.map(([now, before]) => element("li", {}, line(now, `${words.now} ${before}`))));
  fill(".words dl", said.words.flatMap(([topic, text]) => [element("dt", {}, topic), element("dd", {}, text)]));
}

form.addEventListener("input", ({ target }) => {
  if (target.name) edit((fields) => setValue(fields, target.name, target.value));
});
byId("add").onclick = () => {
  const place = countEntries(address());
  edit((fields) => setEntry(fields, place, { preset: settings.today }));
  panels[place].querySelector(".editor").open = true;
  byId(`r${place}`).focus();
};
panels.forEach((panel, place) => {
  panel.querySelector(".remove").onclick = () => {
    edit((fields) => removeEntry(fields, place));
    byId("add").focus();
  };
});
