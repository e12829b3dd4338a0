// The page's only state: its address, and whether that entry of the history has been asked.

import { settings } from "./page.js";

const RULES = /^[rn](\d+)/;
const DEFAULTS = { q: settings.usual, seed: null, lang: null, ...settings.defaults };

export const placeOf = (key) => Number(key.match(RULES)?.[1]);
export const nameOf = (fields) => (Object.hasOwn(settings.questions, fields.get("q")) ? fields.get("q") : settings.usual);
export const questionOf = (fields) => settings.questions[nameOf(fields)];

/** Its fields, without any that a chat has added, and with the rules that its question cannot do without. */
export function address(search = location.search) {
  const all = [...new URLSearchParams(search)];
  const fields = new URLSearchParams(all.filter(([key]) => RULES.test(key) || Object.hasOwn(DEFAULTS, key)));
  if (!fields.has("r1") && (!fields.has("r0") || questionOf(fields).entries[0] > 1)) fields.set("r1", settings.today);
  if (!fields.has("r0")) fields.set("r0", "standard");
  return fields;
}

/** Those that its question reads, in a fixed order. The rest wait there for the other questions. */
export function inUse(fields = address()) {
  const { entries, inputs } = questionOf(fields);
  const isIdle = ([key, value]) =>
    RULES.test(key)
      ? placeOf(key) >= entries.at(-1) && placeOf(key) < settings.mostEntries
      : !["q", "seed", ...inputs].includes(key) || value === DEFAULTS[key];
  const used = new URLSearchParams([...fields].filter((field) => !isIdle(field)));
  used.sort();
  return used;
}

export function countEntries(fields) {
  let count = 0;
  while (count < questionOf(fields).entries.at(-1) && fields.has(`r${count}`)) count++;
  return count;
}

/** What a field is until the address says otherwise. */
export function usualValue(fields, key) {
  const [entry, rule] = key.split(".");
  if (!rule) return key[0] === "n" ? "" : DEFAULTS[key];
  const preset = fields.get(entry);
  if (preset === settings.today && entry !== "r0") return valueOf(fields, `r0.${rule}`);
  return settings.presets[preset]?.[rule] ?? settings.presets.standard[rule];
}

export const valueOf = (fields, key) => fields.get(key) ?? usualValue(fields, key);

export function setValue(fields, key, value) {
  if (value === usualValue(fields, key)) fields.delete(key);
  else fields.set(key, value);
}

/** From `{ preset, name, changes }`, or with nothing to remove it. */
export function setEntry(fields, place, rules) {
  for (const key of [...fields.keys()]) if (placeOf(key) === place) fields.delete(key);
  if (!rules) return;
  fields.set(`r${place}`, rules.preset);
  setValue(fields, `n${place}`, rules.name ?? "");
  for (const [rule, value] of Object.entries(rules.changes ?? {})) fields.set(`r${place}.${rule}`, value);
}

/** The later ones move up. */
export function removeEntry(fields, place) {
  const later = [...fields].filter(([key]) => placeOf(key) > place);
  for (let own = place; own < settings.mostEntries; own++) setEntry(fields, own);
  for (const [key, value] of later) fields.set(key.replace(/\d+/, placeOf(key) - 1), value);
}

/** Goes to an address, and has the page drawn. `state.asked` makes it answer that address, even after a reload. */
export function go(fields, state, isNewEntry) {
  history[isNewEntry ? "pushState" : "replaceState"](state, "", `?${fields}`);
  dispatchEvent(new Event("addresschange"));
}

/** An edit replaces the address, unless Back has to find that: it was asked, or the edit `isLarge`. */
export function edit(change = () => {}, isLarge = false) {
  const fields = address();
  change(fields);
  const isMoved = String(fields) !== String(address());
  go(fields, { asked: false, displaced: isMoved ? null : history.state.displaced }, isMoved && (history.state.asked || isLarge));
}
