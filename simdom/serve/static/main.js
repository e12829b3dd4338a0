// Draws the page from its address, and turns each tap that asks or moves on into a new address.

import { address, edit, go, placeOf, setValue } from "./address.js";
import { drawAnswer } from "./answer.js";
import { drawForm, showFault } from "./form.js";
import { byId, settings } from "./page.js";
import "./rules_files.js";
import { drawSheet } from "./sheet.js";

const language = address().get("lang");
const newSeed = () => String(Math.floor(Math.random() * 1e6));

function draw() {
  const fields = address();
  if (fields.get("lang") !== language) return location.reload();
  if (!history.state) history.replaceState({ asked: false }, ""); // somebody typed a #
  drawForm(fields);
  drawSheet(fields);
  drawAnswer(fields);
  byId("displaced").hidden = !history.state.displaced;
}

function showAnswer() {
  byId("answer-heading").focus({ preventScroll: true });
  byId("answer").scrollIntoView();
}

async function ask(event) {
  event.preventDefault();
  if (await showFault()) return;
  const fields = address();
  if (!fields.has("seed")) fields.set("seed", newSeed());
  go(fields, { ...history.state, asked: true, linked: false });
  showAnswer();
}

/** An example has rules of its own, so it remembers the address that had the club's. */
function askExample(example) {
  const [own, fields] = [address(), address(example.dataset.address)];
  const hasRules = [...own].some(([key, value]) => placeOf(key) === 0 && (key !== "r0" || value !== "standard"));
  const displaced = history.state.displaced ?? (hasRules ? location.search : "");
  for (const key of ["lang", "level", "pace"]) if (own.has(key)) fields.set(key, own.get(key));
  fields.set("seed", own.get("seed") ?? newSeed());
  go(fields, { asked: true, displaced }, true);
  showAnswer();
}

byId("question").onsubmit = byId("again").onclick = ask;
byId("displaced").querySelector("button").onclick = () => {
  go(address(history.state.displaced), { asked: false }, true);
  byId("questions").scrollIntoView();
};
for (const example of document.querySelectorAll(".tile")) example.onclick = () => askExample(example);
for (const tab of byId("questions").children) {
  tab.onclick = () => edit((fields) => setValue(fields, "q", tab.value), true);
}
for (const button of document.querySelectorAll(".language")) {
  button.onclick = () => {
    const fields = address();
    fields.set("lang", button.lang);
    go(fields, history.state);
  };
}
for (const kind of ["addresschange", "popstate"]) addEventListener(kind, draw);
addEventListener("answerchange", () => drawAnswer(address()));
addEventListener("pageshow", (event) => event.persisted && draw());

// No other site can set the history's state. Without one, a seed shows that the address was once asked.
const opened = address();
if (location.hash === "#deal") opened.set("q", "deal");
const hasSeed = opened.has("seed");
go(opened, history.state ?? { asked: hasSeed && settings.trusted, linked: hasSeed && !settings.trusted });
if (history.state.asked || history.state.linked) byId("answer").scrollIntoView();
