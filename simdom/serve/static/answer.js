// The answer: a card on its way, the card itself, and whether it still matches the form.

import { byId, call, element, inLanguage, words } from "./page.js";

const PAUSE = 250;
const AT_WORK = ["waiting", "starting", "compiling", "playing"];

export class Answer {
  #job = null;
  #shown = null;

  /** `current` gives the form's address as text. */
  constructor(current) {
    this.current = current;
    byId("cancel").onclick = () => {
      this.stop();
      this.say("cancelled");
      byId("again").focus();
    };
    byId("copy").onclick = () => this.#copy();
    addEventListener("pagehide", () => this.stop());
  }

  async start(address) {
    this.stop();
    const job = (this.#job = { began: Date.now() });
    this.#progress({ state: "starting" }, job);
    try {
      job.path = `/cards/${(await call("/cards", address)).id}`;
      while (job === this.#job) {
        const reply = await call(job.path);
        if (job !== this.#job) break;
        if (!AT_WORK.includes(reply.state)) return this.#finish(reply, job, String(address));
        this.#progress(reply, job);
        await new Promise((resume) => setTimeout(resume, PAUSE));
      }
      this.#cancel(job);
    } catch (error) {
      if (job !== this.#job) return;
      this.#job = null;
      this.#status(error.message || words.stopped, true);
    }
  }

  stop() {
    if (this.#job) this.#cancel(this.#job);
    this.#job = null;
  }

  clear(key) {
    this.stop();
    this.#shown = null;
    byId("result").hidden = true;
    this.say(key);
  }

  say(key) {
    this.#status(words[key], key !== "empty");
  }

  /** Marks a card that answers another question than the form's. */
  compare() {
    if (this.#shown === null) return;
    const isStale = this.#shown !== this.current();
    byId("result").classList.toggle("stale", isStale);
    if (!this.#job) this.#status(isStale ? words.stale : "", isStale);
  }

  #cancel(job) {
    if (job.path) call(`${job.path}/cancel`, "", { keepalive: true }).catch(() => {});
  }

  #status(text, offersToAsk, isWorking = false) {
    if (byId("status").textContent !== text) byId("status").textContent = text;
    byId("status").className = offersToAsk ? "notice" : "";
    byId("again").hidden = !offersToAsk;
    byId("working").hidden = !isWorking;
  }

  #progress({ state, done }, job) {
    const bar = byId("working").querySelector("progress");
    if (state === "playing" && done) bar.value = done;
    else bar.removeAttribute("value");
    byId("seconds").textContent = `${Math.round((Date.now() - job.began) / 1000)} s`;
    this.#status(words[state], false, true);
  }

  #finish({ state, card }, job, address) {
    this.#job = null;
    if (!card) return this.say(state);
    byId("card").alt = card.alt;
    byId("card").src = byId("image").href = inLanguage(`${job.path}/card.png`);
    byId("report").href = inLanguage(`${job.path}/report.html`);
    byId("text").textContent = card.text;
    byId("command").textContent = card.command;
    byId("copied").textContent = "";
    byId("figures").replaceChildren(byId("caption"), head(card), ...card.groups.map((group) => body(group, card)));
    byId("result").hidden = false;
    this.#shown = address;
    this.compare();
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(byId("text").textContent);
      byId("copied").textContent = words.copied;
    } catch {
      getSelection().selectAllChildren(byId("text"));
      byId("copied").textContent = words.selected;
    }
  }
}

function head({ headings }) {
  const cells = headings.map((text) => element("th", { scope: "col" }, text));
  return element("thead", {}, element("tr", {}, element("td", {}), ...cells));
}

function body({ heading, rows }, { headings }) {
  const cell = ({ text, span, change }) =>
    element("td", { className: change && "moved" }, `${text} ${change}`.trim(), element("small", {}, span));
  const title = element("tr", {}, element("th", { scope: "rowgroup", colSpan: headings.length + 1 }, heading));
  const lines = rows.map(({ label, cells }) => element("tr", {}, element("th", { scope: "row" }, label), ...cells.map(cell)));
  return element("tbody", {}, ...(heading ? [title] : []), ...lines);
}
