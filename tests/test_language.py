import ast
import re
import string
import tomllib
from pathlib import Path

import pytest

import simdom.language
from simdom.errors import SimdomError
from simdom.language import LANGUAGES, Language
from simdom.rules import FIELDS

FOLDER = Path(simdom.language.__file__).parent


def fields_by_key(table, prefix=""):
    found = {}
    for key, phrase in table.items():
        if isinstance(phrase, dict):
            found |= fields_by_key(phrase, f"{prefix}{key}.")
        else:
            found[prefix + key] = {field for _, field, _, _ in string.Formatter().parse(phrase) if field}
    return found


@pytest.mark.parametrize("topic", sorted({path.name for path in FOLDER.glob("*/*.toml")} - {"errors.toml"}))
def test_every_language_has_the_same_keys_and_fields(topic):
    first, *others = (
        fields_by_key(tomllib.loads((FOLDER / code / topic).read_text("utf-8"))) for code in LANGUAGES
    )
    assert others == [first] * (len(LANGUAGES) - 1)


def test_a_value_with_braces_stays_text():
    assert Language("ES")("rules.screen.same", a="{b}", b="x") == "{b} y x son el mismo juego."


def test_an_optional_phrase_is_empty_without_its_name_or_its_table():
    found = [
        Language().optional(*own)
        for own in (("card.column", "shutout"), ("card.column", "x"), ("card.x", "x"))
    ]
    assert found == ["Losers score nothing", "", ""]


def test_an_unknown_language_lists_the_known():
    with pytest.raises(SimdomError, match="Choices: en, es"):
        Language("fr")


def test_every_field_can_be_named_in_a_question():
    assert all(Language()(f"rules.field.{field}") for field in FIELDS)


def test_every_error_that_is_a_phrase_has_its_spanish_and_no_more():
    calls = (
        node for path in FOLDER.parent.rglob("*.py") for node in ast.walk(ast.parse(path.read_text("utf-8")))
    )
    written = {
        node.args[0].value
        for node in calls
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) == "Phrase"
        and isinstance(node.args[0], ast.Constant)
    }
    spanish = tomllib.loads((FOLDER / "es" / "errors.toml").read_text("utf-8"))
    assert spanish.keys() == {own for own in written if re.search("[a-z]", re.sub("{.*?}", "", own))}
    assert all(fields <= fields_by_key({"": key})[""] for key, fields in fields_by_key(spanish).items())


def test_numbers_plurals_and_lists_follow_the_language():
    en, es = Language("en"), Language("es")
    assert (en.number(1234567.25, 2), es.number(1234567.25, 2)) == ("1,234,567.25", "1.234.567,25")
    assert [en("report.count.matches", x=n, n=n) for n in (1, 2)] == ["1 match", "2 matches"]
    assert (en.listed("abc"), es.listed("abc", "or")) == ("a, b and c", "a, b o c")
    assert [es.listed(own, "nor") for own in ("", "a", "abc")] == ["", "a", "a, b ni c"]
    assert en.listed("abc", "nor") == "a, b or c"


@pytest.mark.parametrize(("code", "written"), [("en", "10,000"), ("es", "10.000")])
def test_a_large_amount_has_its_separator(code, written):
    assert written in Language(code)("names.change.target.on", n=10_000)


@pytest.mark.parametrize("tag", ["es-MX", "es_do", "ES-PR", "es-CU", "es-419"])
def test_a_region_sets_how_numbers_are_written_in_values_and_in_phrases(tag):
    say = Language(tag)
    assert (say.number(12345.6, 1), say.code) == ("12,345.6", "es")
    assert "10,000 manos" in say("summary.none_finished")
    assert "0.5%" in say("report.tail")


def test_a_region_that_writes_numbers_as_its_language_does_is_dropped_and_an_unknown_one_refused():
    assert [Language(tag).tag for tag in ("es-ES", "en-US", "es-mx")] == ["es", "en", "es-MX"]
    with pytest.raises(SimdomError, match="not a region"):
        Language("es-ZZ")


@pytest.mark.parametrize(
    ("tags", "chosen", "tag"),
    [
        ("es-419 en", "", "es-419"),
        ("fr-FR es-MX en", "", "es-MX"),
        ("es es-MX", "", "es"),
        ("en-US", "es", "es-US"),
        ("es-ZZ *", "", "es"),
        ("es-MX", "en", "en"),
        ("", "xx", "en"),
    ],
)
def test_a_browsers_first_known_language_is_taken_with_its_region(tags, chosen, tag):
    assert Language.preferred(tags.split(), chosen).tag == tag


@pytest.mark.parametrize(
    "said",
    [
        "Ana e Isabel",
        "Ana e Hilario",
        "Ana e «Íñigo»",
        "agua y hielo",
        "Ana y Yolanda",
        "siete u ocho",
        "7 u 8",
        "10 u 11",
        "100 o 110",
        "ayer u hoy",
    ],
)
def test_a_spanish_conjunction_suits_the_sound_that_follows(said):
    say, (first, word, last) = Language("es"), said.split()
    assert say.listed([first, last], "or" if word in "ou" else "and") == said
    assert word in "ou" or say("deals.team", a=first, b=last) == said
