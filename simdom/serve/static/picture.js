// An answer that is an image, some sentences and their figures, and the ways to take it away.

import { edit, removeEntry } from "./address.js";
import { answerOf } from "./job.js";
import { byId, call, download, element, words, write } from "./page.js";

export function showPicture(answer, ownWords) {
  URL.revokeObjectURL(byId("card").src);
  Object.assign(byId("card"), { alt: answer.alt, src: URL.createObjectURL(answer.image) });
  write(byId("text"), answer.text);
  write(byId("command"), answer.command);
  write(byId("repeat"), ownWords.repeat ?? words.repeat);
  write(byId("caption"), ownWords.figures);
  byId("notes").replaceChildren(...answer.notes.map((note) => element("p", { className: "notice" }, note)));
  byId("figures").replaceChildren(byId("caption"), ...answer.groups.map((group) => figures(group, answer)));
  byId("figures").hidden = !answer.groups.length;
  byId("image").onclick = () => download(answer.image, `${ownWords.file}.png`);
  byId("report").onclick = () => downloadReport(answer, `${ownWords.file}.html`);
  Object.assign(byId("next"), { hidden: !answer.next, textContent: ownWords.next, onclick: () => goOn(answer.next) });
}

/** To the question that an answer leads to. Any proposals that it brings replace those that there were. */
function goOn(next) {
  edit((fields) => {
    while (next.r1 && fields.has("r1")) removeEntry(fields, 1);
    for (const [key, value] of Object.entries(next)) fields.set(key, value);
  }, true);
  byId("questions").scrollIntoView();
}

function figures({ heading, headings, rows }, answer) {
  const row = (...cells) => element("tr", {}, ...cells);
  const cell = ({ text, span = "", change = "" }) =>
    element("td", { className: change && "moved" }, `${text} ${change}`.trim(), element("small", {}, span));
  const columns = (headings ?? answer.headings).map((text) => element("th", { scope: "col" }, text));
  const lines = rows.map(({ label, cells }) => row(element("th", { scope: "row" }, label), ...cells.map(cell)));
  return element("tbody", {}, row(element("th", { scope: "rowgroup" }, heading), ...columns), ...lines);
}

/** A server that was started again has lost the answer, and the same seed makes it anew. */
async function downloadReport(answer, name) {
  const report = ({ path }) => call(`${path}/report.html`);
  const anew = () => answerOf(answer.body, new AbortController().signal, () => {}).then(report);
  write(byId("taken"), words.preparing);
  byId("report").disabled = true;
  try {
    download(await report(answer).catch(anew), name);
    write(byId("taken"), "");
  } catch (error) {
    write(byId("taken"), error.message);
  }
  byId("report").disabled = false;
}

/** On plain HTTP a phone's browser has no clipboard interface, and only the older command works. */
byId("copy").onclick = async () => {
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(byId("text").textContent);
  } catch {
    getSelection().selectAllChildren(byId("text"));
    isCopied = document.execCommand("copy");
  }
  write(byId("taken"), isCopied ? words.copied : words.selected);
};
