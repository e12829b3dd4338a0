"""Whatever is done in whatever order, the form is the address, and an unmarked answer is the command's."""

import random
from functools import cache

import pytest

from simdom import Rules
from simdom.rules import FIELDS
from simdom.serve.controls import values_of
from tests.marks import slow
from tests.serve.visit import COMPILING, QUICK, Visit, fields_in

EDITS = {
    "r0": ["sudan", "mexico"],
    "r0.target": ["40", "51", "x"],
    "r1": ["today", "sudan"],
    "r1.target": ["30", "40"],
    "r1.tie": ["blocker", "none"],
    "pace": ["", "3"],
}
ACTIONS = {
    "edit": 5,
    "ask": 4,
    "wait": 3,
    "cancel": 1,
    "example": 1,
    "switch": 1,
    "back": 3,
    "forward": 2,
    "reload": 1,
}
# In one step, so that no answer arrives between its parts.
SNAPSHOT = """() => ({
  search: location.search,
  form: Object.fromEntries([...new FormData(document.forms[0])].filter(
    ([name]) => !document.querySelector(`[data-name="${name}"]`).hidden)),
  answer: document.querySelector("#result:not(.stale, [hidden]) #text")?.textContent,
})"""


def own_changes(fields, entry):
    return {rule: fields[key] for rule in FIELDS if (key := f"{entry}.{rule}") in fields}


def rules_in(fields):
    """Each entry's preset and changes."""
    today = fields["r0"], own_changes(fields, "r0")
    preset, changes = today if fields["r1"] == "today" else (fields["r1"], {})
    return [today, (preset, changes | own_changes(fields, "r1"))]


def form_of(fields):
    form = {"level": fields["level"]} | (
        {"metric": ""} if "q" in fields else {"pace": fields.get("pace", "")}
    )
    for place, (preset, changes) in enumerate(rules_in(fields)):
        form |= {f"r{place}": fields[f"r{place}"], f"n{place}": ""}
        form |= {f"r{place}.{rule}": own for rule, own in (values_of(Rules.preset(preset)) | changes).items()}
    return form


def command_of(fields):
    words = [fields.get("q", "card"), "--bots", fields["level"], "--seed", fields["seed"]]
    for preset, changes in rules_in(fields):
        usual = values_of(Rules.preset(preset))
        words.append(
            ",".join([preset, *(f"{rule}={own}" for rule, own in changes.items() if own != usual[rule])])
        )
    return (*words, *(["--pace", fields["pace"]] if "pace" in fields and "q" not in fields else []))


def act(visit, action, chance):
    page = visit.page
    match action:
        case "edit":
            name = chance.choice([own for own in EDITS if own != "pace" or "q" not in visit.fields])
            visit.set(name, chance.choice(EDITS[name]))
        case "ask":
            visit.settled()
            page.click("#ask")
        case "wait":
            page.wait_for_selector("#working", state="hidden", timeout=COMPILING)
        case "cancel":
            page.evaluate("document.querySelector('#working:not([hidden]) button')?.click()")
        case "example":
            page.locator(".tile").nth(chance.randrange(4)).click()
        case "switch":
            visit.tap(f"question.{'card' if 'q' in visit.fields else 'explain'}.title")
        case "back" if page.evaluate("navigation.canGoBack"):
            page.go_back()
        case "forward" if page.evaluate("navigation.canGoForward"):
            page.go_forward()
        case "reload":
            page.reload()


@pytest.mark.parametrize(("seed", "steps"), [(21, 25), slow(2, 300), slow(3, 300)])
@pytest.mark.usefixtures("blank_charts")
def test_a_random_walk(browser, address, simdom_command, tmp_path, monkeypatch, seed, steps):
    monkeypatch.chdir(tmp_path)
    chance, taken, printed = (
        random.Random(seed),
        [],
        cache(lambda words: simdom_command(*words).out.split("\n")[0]),
    )
    with Visit.of(browser, address) as visit:
        visit.open(QUICK)
        for action in ["wait", *chance.choices([*ACTIONS], ACTIONS.values(), k=steps)]:
            taken.append(action)
            act(visit, action, chance)
            seen = visit.page.evaluate(SNAPSHOT)
            fields = fields_in(seen["search"])
            assert seen["form"] == form_of(fields), taken
            assert not seen["answer"] or seen["answer"] == printed(command_of(fields)), taken
    assert printed.cache_info().currsize > max(1, steps // 30)
