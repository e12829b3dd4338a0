// "Is this deal scored right?" The record is too long for the address, so the tab keeps it.

import { edit } from "./address.js";
import { byId, element } from "./page.js";

export const record = () => ({ text: byId("record").value });

export function showDeals({ deals = [], faults = [] }) {
  byId("scored").replaceChildren(...faults.map(fault), ...deals.map(scored));
}

function fault({ message, line, parts: [before, move, after] }) {
  const marked = element("pre", { hidden: !line }, before, element("mark", {}, move), after);
  return element("section", { className: "fault" }, element("p", { className: "error" }, message), marked);
}

function scored({ heading, is_right, answer, verdict, notes, images }) {
  return element(
    "section",
    {},
    element("h3", {}, heading),
    element("p", { className: `verdict ${is_right === null ? "" : is_right ? "right" : "wrong"}` }, answer),
    element("p", {}, verdict),
    ...notes.map((note) => element("p", { className: "hint" }, note)),
    ...images.map(({ alt, svg }) => element("img", { alt, src: `data:image/svg+xml;base64,${svg}` })),
  );
}

function edited() {
  edit();
  sessionStorage.record = byId("record").value;
}

byId("record").value = sessionStorage.record ?? "";
byId("record").oninput = edited;
byId("sample").onclick = (event) => {
  byId("record").value = `${byId("record").value}\n\n${event.target.dataset.record}`.trimStart();
  edited();
};
