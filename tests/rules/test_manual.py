"""The rules page says what the code does."""

import re
from pathlib import Path

import pytest

from simdom.language import Language
from simdom.rules import CHOICES, FIELDS, PRESETS, Rules, resolve_rules
from simdom.rules.presets import READINGS
from simdom.rules.words import disagreement, sources

PAGE = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")


def rows_between(start, end):
    section = PAGE.partition(start)[2].partition(end)[0]
    rows = re.findall(r"^\| `(\S+)` \|(.*)\|(.*)\|$", section, re.MULTILINE)
    return {name: (second.strip(), third.strip()) for name, second, third in rows}


def test_every_field_is_listed_with_its_choices_default_first():
    rows = rows_between("## Fields", "## Presets")
    assert tuple(rows) == FIELDS
    for field, choices in CHOICES.items():
        assert tuple(re.findall(r"`(\w+)`", rows[field][0])) == choices
        assert getattr(Rules(), field) == choices[0]


def test_every_preset_is_listed_with_its_fields():
    rows = rows_between("## Presets", "### Where")
    assert tuple(rows) == PRESETS
    for name, (_, changes) in rows.items():
        assert resolve_rules("standard", re.findall(r"\w+=[^ `]+", changes)).rules == Rules.preset(name)


@pytest.mark.parametrize("name", READINGS)
def test_every_other_reading_is_listed_and_is_another_game(name):
    why, options = disagreement(name, Language())
    listed = "; ".join(f"`{option}`" for option in options)
    why = why.replace("The rules vary from table to table. This is one common form.", "").strip()  # said once
    assert rows_between("### Where", "### Sources").get(name, ("", "")) == (why, listed)
    for option in options:
        assert resolve_rules(name, option.split()[1::2]).rules != Rules.preset(name)


@pytest.mark.parametrize("name", PRESETS)
def test_every_source_is_listed_or_said_to_be_missing(name):
    cited = sources(name, Language())
    line = PAGE.partition(f"\n- `{name}`: ")[2].partition("\n")[0]
    assert re.findall(r"\]\((\S+)\)", line) == list(cited)
    unconfirmed = PAGE.partition("No source is confirmed for")[2].partition("\n\n")[0]
    assert (f"`{name}`" in unconfirmed) == (not cited)


def test_the_example_file(tmp_path):
    (tmp_path / "club.toml").write_text(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    rules = Rules.preset("colombia").replace(target=150, deal_bonuses=[50, 25])
    named = resolve_rules(tmp_path / "club.toml")
    assert (named.name, named.rules) == ("Friday club", rules)
