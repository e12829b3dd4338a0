// One set of rules in the form. Its `rules` are a preset, a name, and the text of each changed field.

import { byId, call, element, settings, words } from "./page.js";

const controlIn = (field) => field.querySelector("select, input");

export class Entry {
  constructor(rules, place, form) {
    this.rules = rules;
    this.start = {};
    this.panel = byId("entry").content.firstElementChild.cloneNode(true);
    this.fields = new Map([...this.panel.querySelectorAll(".field")].map((own) => [own.dataset.field, own]));
    this.homes = new Map([...this.fields].map(([name, field]) => [name, field.parentElement]));
    for (const [name, field] of this.fields) this.#wire(name, field, `r${place}-${name}`, form);
    this.#title(place);
    this.#find(".save").onclick = (event) => this.#save(place, form, event.target.dataset.file);
    this.#find(".load").onclick = () => this.#find("[type=file]").click();
    this.#find("[type=file]").onchange = (event) => this.#load(event.target, form);
    this.#find(".remove").onclick = () => form.remove(place);
  }

  #find(selector) {
    return this.panel.querySelector(selector);
  }

  #title(place) {
    const heading = Object.assign(this.#find("h2"), { id: `entry-${place}` });
    heading.textContent = place ? `${words.proposal} ${"ABC"[place - 1]}` : words.today;
    this.panel.setAttribute("aria-labelledby", heading.id);
    this.#find("[data-field=preset] label").textContent = place ? words.start_from : words.region;
    this.#find(".editor > summary").textContent = place ? words.change_proposal : words.change_today;
    this.#find(".editor").open = place > 0 && this.rules.preset === settings.today && !Object.keys(this.rules.changes).length;
    this.#find(".remove").hidden = this.#find(".differences").hidden = !place;
    if (!place) this.#find("[data-field=preset] option").remove();
  }

  #wire(name, field, id, form) {
    const control = Object.assign(controlIn(field), { id });
    field.querySelector("label").htmlFor = id;
    field.querySelector(".error").id = `${id}-error`;
    control.setAttribute("aria-describedby", `${id}-error`);
    control.oninput = () => {
      if (name === "preset" || name === "name") this.rules[name] = control.value;
      else if (control.value === this.start[name]) delete this.rules.changes[name];
      else this.rules.changes[name] = control.value;
      form.changed();
    };
  }

  /** Show what the server made of these rules. What was typed stays as it was typed. */
  show({ errors, start, options, idle, words: described, differences }) {
    this.start = start;
    const values = { ...start, ...this.rules.changes, preset: this.rules.preset, name: this.rules.name };
    for (const [name, field] of this.fields) {
      const control = controlIn(field);
      options[name]?.forEach((text, at) => (control.options[at].text = text));
      if (control.value !== values[name]) control.value = values[name];
      control.setAttribute("aria-invalid", name in errors);
      field.querySelector(".error").textContent = errors[name] ?? "";
      field.classList.toggle("changed", name in start && values[name] !== start[name]);
      if (name in start) this.#place(name, field, idle.includes(name) && !(name in this.rules.changes));
      if (name in errors) this.#reveal(field);
    }
    this.#find(".idle").hidden = !this.#find(".idle .field");
    this.#find(".words dl").replaceChildren(
      ...described.flatMap(([topic, text]) => [element("dt", {}, topic), element("dd", {}, text)]),
    );
    const items = differences.map(([now, before]) => element("li", {}, now, element("small", {}, `${words.now} ${before}`)));
    this.#find(".differences").replaceChildren(...(items.length ? items : [element("li", {}, words.no_change)]));
  }

  /** A field that cannot act is tucked away, unless it has the focus, which moving it would lose. */
  #place(name, field, isIdle) {
    const wanted = isIdle ? this.#find(".idle .fields") : this.homes.get(name);
    if (field.parentElement === wanted || field.contains(document.activeElement)) return;
    const later = [...this.fields.values()].slice([...this.fields.keys()].indexOf(name) + 1);
    wanted.insertBefore(field, later.find((other) => other.parentElement === wanted) ?? null);
  }

  #reveal(field) {
    for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }

  async #withFile(action) {
    this.#find(".error.file").textContent = "";
    await action().catch((error) => (this.#find(".error.file").textContent = error.message));
  }

  #save(place, form, download) {
    this.#withFile(async () => {
      const { toml } = await call(`/rules/save/${place}`, form.address());
      element("a", { download, href: `data:application/toml;charset=utf-8,${encodeURIComponent(toml)}` }).click();
    });
  }

  async #load(input, form) {
    const [file] = input.files;
    if (!file) return;
    await this.#withFile(async () => {
      Object.assign(this.rules, await call("/rules/load", file));
      form.changed();
    });
    input.value = "";
  }
}
