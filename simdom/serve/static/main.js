// Ties the form, the answer and the address together.

import { Answer } from "./answer.js";
import { offerToReferee } from "./deal.js";
import { Form } from "./form.js";
import { byId, settings } from "./page.js";

const form = new Form(() => {
  answer.compare();
  forgetScore();
});
const answer = new Answer(() => String(form.address()));
const forgetScore = offerToReferee(() => form.address(form.rules.slice(0, 1)));

/** The language stays in the address only once it has been chosen. */
function withLanguage(address, lang = new URLSearchParams(location.search).get("lang")) {
  return `?${address}${lang ? `&lang=${encodeURIComponent(lang)}` : ""}`;
}

async function ask() {
  if (!(await form.check())) {
    (byId("question").querySelector("[aria-invalid=true]") ?? byId("ask")).focus();
    return;
  }
  form.seed ??= String(Math.floor(Math.random() * 1e6));
  const search = withLanguage(form.address());
  // No other site can set this state, so it shows after a reload that the question was asked here.
  history[search === location.search ? "replaceState" : "pushState"]({ asked: true }, "", search);
  answer.start(form.address());
  byId("answer-heading").focus({ preventScroll: true });
  byId("answer").scrollIntoView();
}

async function open(isTrusted) {
  answer.clear("empty");
  const isSound = await form.fill(location.search);
  if (!isSound || form.seed === null) return;
  if (history.state?.asked || isTrusted) {
    history.replaceState({ asked: true }, "");
    answer.start(form.address());
  } else answer.say("from_elsewhere");
  byId("answer").scrollIntoView();
}

byId("question").onsubmit = byId("again").onclick = (event) => {
  event.preventDefault();
  ask();
};
for (const example of document.querySelectorAll(".tile")) {
  example.onclick = () => form.fill(example.dataset.address).then(ask);
}
for (const button of document.querySelectorAll(".language")) {
  button.onclick = () => {
    const address = form.address();
    if (withLanguage(address) !== location.search || !history.state?.asked) address.delete("seed");
    location.assign(withLanguage(address, button.lang));
  };
}
let search = location.search;
addEventListener("click", () => (search = location.search), true);
addEventListener("popstate", () => {
  if (location.search !== search) open(false);
  search = location.search;
});
open(settings.trusted);
