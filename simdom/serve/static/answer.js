// The answer. It is current if and only if it was made for the address, and for what is attached to it.

import { edit, inUse, nameOf, questionOf } from "./address.js";
import { record, showDeals } from "./deal.js";
import { answerOf } from "./job.js";
import { byId, call, words, write } from "./page.js";
import { showPicture } from "./picture.js";
import { sheet } from "./sheet.js";

// What is too long or too private for an address.
const ATTACHED = { deal: record, check: sheet };
const answers = {}; // the last to each question
let work = null; // the last asking: under way, or with the `failure` that ended it
let shown = null;

export function drawAnswer(fields) {
  const name = nameOf(fields);
  const body = new URLSearchParams([...inUse(fields), ...Object.entries(ATTACHED[name]?.() ?? {})]);
  if (name === "deal") body.delete("seed");
  const [key, answer] = [String(body), answers[name]];
  if (work && (work.key !== key || (work.failure && history.state.asked))) stop();
  if (history.state.asked && answer?.key !== key && !work) start(name, body, key);

  const isStale = Boolean(answer) && answer.key !== key;
  const isWorking = Boolean(work) && !work.failure;
  const waiting = history.state.linked ? words.from_elsewhere : "";
  const notice = isWorking ? "" : [work?.failure, isStale && words.stale].filter(Boolean).join(" ") || waiting;
  write(byId("status"), isWorking ? words[work.state] : notice || (answer ? "" : words.empty));
  byId("status").className = notice && "notice";
  write(byId("again"), questionOf(fields).words.ask);
  byId("again").hidden = !notice;
  byId("working").hidden = !isWorking;
  if (isWorking) drawProgress();
  byId("result").hidden = !answer;
  byId("result").classList.toggle("stale", isStale);
  byId("picture").hidden = name === "deal";
  write(byId("taken"), "");
  if (answer && answer !== shown) show((shown = answer), questionOf(fields).words);
}

function show(answer, ownWords) {
  showDeals(answer);
  if (answer.image) showPicture(answer, ownWords);
}

function drawProgress() {
  const bar = byId("working").querySelector("progress");
  if (work.state === "playing" && work.done) bar.value = work.done;
  else bar.removeAttribute("value");
  write(byId("seconds"), `${Math.round((Date.now() - work.began) / 1000)} s`);
}

async function start(name, body, key) {
  const own = (work = { key, state: "starting", began: Date.now(), control: new AbortController() });
  const redraw = (progress) => Object.assign(own, progress) === work && dispatchEvent(new Event("answerchange"));
  try {
    const answer = await (name === "deal" ? call("/deal", body) : answerOf(body, own.control.signal, redraw));
    if (own.control.signal.aborted) return;
    [answers[name], work] = [{ ...answer, key, body }, null];
    dispatchEvent(new Event("answerchange"));
  } catch (error) {
    if (!own.control.signal.aborted) fail(error.message);
  }
}

function stop() {
  work?.control.abort();
  work = null;
}

/** The address is then no longer asked, or it would be asked again at once. */
function fail(message) {
  work.control.abort();
  work.failure = message;
  edit();
}

byId("cancel").onclick = () => {
  fail(words.cancelled);
  byId("again").focus();
};
addEventListener("pagehide", stop);
