// "Is this deal scored right?"

import { byId, call, element, words } from "./page.js";

/** `today` gives the address of today's rules alone. */
export function offerToReferee(today) {
  const record = byId("record");
  let asked = 0;
  record.value = sessionStorage.record ?? "";
  const edited = () => {
    asked++;
    sessionStorage.record = record.value;
    show({});
  };
  record.oninput = byId("deal-rules").oninput = edited;
  byId("sample").onclick = (event) => {
    record.value = `${record.value}\n\n${event.target.dataset.record}`.trimStart();
    edited();
  };
  byId("deal-form").onsubmit = async (event) => {
    event.preventDefault();
    const [number, preset] = [++asked, byId("deal-rules").value];
    const body = preset ? new URLSearchParams({ r0: preset }) : today();
    body.set("text", record.value);
    byId("scored").replaceChildren(element("p", {}, words.refereeing));
    const reply = await call("/deal", body).catch((error) => ({ faults: [{ message: error.message || words.stopped }] }));
    if (number === asked) show(reply);
  };
  return () => byId("deal-rules").value || edited();
}

function show({ deals = [], faults = [] }) {
  byId("record").setAttribute("aria-invalid", faults.length > 0);
  byId("faults").replaceChildren(
    ...faults.flatMap(({ message, line }) => [
      element("p", { className: "error" }, message),
      ...(line ? [element("pre", {}, line)] : []),
    ]),
  );
  byId("scored").replaceChildren(...deals.map(scored));
}

function scored({ heading, verdict, notes, images }) {
  return element(
    "section",
    {},
    element("h3", {}, heading),
    element("p", { className: "verdict" }, verdict),
    ...notes.map((note) => element("p", { className: "hint" }, note)),
    ...images.map(({ alt, svg }) => element("img", { alt, src: `data:image/svg+xml;base64,${svg}` })),
  );
}
