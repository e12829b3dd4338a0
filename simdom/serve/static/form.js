// The question: today's rules, the proposals and the level of play, to and from the fields of an address.

import { Entry } from "./entry.js";
import { byId, call, settings } from "./page.js";

const newProposal = () => ({ preset: settings.today, name: "", changes: {} });

export class Form {
  #checks = 0;

  constructor(onChange) {
    this.onChange = onChange;
    byId("add").onclick = () => this.#add();
    byId("level").oninput = (event) => {
      this.level = event.target.value;
      this.changed();
    };
  }

  /** Fields that mean nothing here are kept, so that the server can say so. */
  fill(address) {
    const rest = new URLSearchParams(address);
    const take = (key, usual) => {
      const value = rest.get(key) ?? usual;
      rest.delete(key);
      return value;
    };
    const isBlank = !rest.has("r0");
    this.rules = [];
    for (let place = 0; place < settings.mostEntries && (!place || rest.has(`r${place}`)); place++) {
      const own = [...rest.keys()].filter((key) => key.startsWith(`r${place}.`));
      const changes = Object.fromEntries(own.map((key) => [key.slice(3), take(key)]));
      this.rules.push({ preset: take(`r${place}`, "standard"), name: take(`n${place}`, ""), changes });
    }
    if (isBlank && this.rules.length === 1) this.rules.push(newProposal());
    [this.level, this.seed] = [take("level", settings.level), take("seed", null)];
    take("lang");
    this.rest = [...rest];
    for (const choice of byId("level").querySelectorAll("input")) choice.checked = choice.value === this.level;
    this.#draw();
    return this.check();
  }

  address(rules = this.rules) {
    const fields = rules.flatMap(({ preset, name, changes }, place) => [
      [`r${place}`, preset],
      ...(name ? [[`n${place}`, name]] : []),
      ...Object.entries(changes).sort().map(([field, value]) => [`r${place}.${field}`, value]),
    ]);
    const seed = this.seed === null ? [] : [["seed", this.seed]];
    return new URLSearchParams([...fields, ["level", this.level], ...seed, ...this.rest]);
  }

  changed() {
    this.onChange();
    this.check();
  }

  /** Whether the question is sound. Of replies that cross, only the last is shown. */
  async check() {
    const number = ++this.#checks;
    byId("question").setAttribute("aria-busy", true);
    try {
      const reply = await call("/form", this.address());
      if (number !== this.#checks) return reply.sound;
      reply.entries.forEach((own, place) => this.entries[place].show(own));
      byId("form-errors").textContent = reply.errors.join(" ");
      return reply.sound;
    } catch (error) {
      byId("form-errors").textContent = error.message;
      return false;
    } finally {
      if (number === this.#checks) byId("question").setAttribute("aria-busy", false);
    }
  }

  remove(place) {
    this.rules.splice(place, 1);
    this.#draw();
    this.changed();
    byId("add").focus();
  }

  #add() {
    this.rules.push(newProposal());
    this.#draw();
    this.changed();
    this.entries.at(-1).panel.querySelector("select").focus();
  }

  #draw() {
    this.entries = this.rules.map((own, place) => new Entry(own, place, this));
    byId("entries").replaceChildren(...this.entries.map((entry) => entry.panel));
    byId("add").hidden = this.rules.length >= settings.mostEntries;
  }
}
