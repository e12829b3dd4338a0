"""What the server accepts and refuses, with no browser."""

import base64
import io
import re
import socket
import tomllib
from importlib.resources import files
from pathlib import Path
from urllib.parse import parse_qsl

import pandas as pd
import pytest

import simdom
from simdom.language import Language
from simdom.questions.check.result import ROLES
from simdom.questions.check.sheet.season import read_season
from simdom.rules import FIELDS, PRESETS
from simdom.rules.warnings import notes
from simdom.serve import jobs as queue
from simdom.serve.app import LARGEST_REQUEST, create_app
from simdom.serve.controls import controls
from simdom.serve.guard import OWN_HEADER

OWN = {OWN_HEADER: "1"}


class Recorded:
    """In place of the queue."""

    def __init__(self):
        self.asked = []

    def submit(self, function, arguments, owner):
        self.asked.append((function, arguments))
        return queue.PageJob(b"")


@pytest.fixture
def jobs():
    return Recorded()


@pytest.fixture
def client(jobs):
    return create_app(jobs).test_client()


def post(client, path, data):
    return client.post(path, data=data, headers=OWN)


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({}, 403),
        (OWN | {"Origin": "http://club.example"}, 403),
        (OWN | {"Host": "club.example"}, 400),
        (OWN, 200),
    ],
)
def test_only_the_page_itself_starts_work(client, jobs, headers, code):
    assert client.post("/cards", data={"seed": 1}, headers=headers).status_code == code
    assert len(jobs.asked) == (code == 200)


def test_no_get_starts_work_and_no_foreign_host_is_served(client, jobs):
    assert client.get("/?r0=mexico&seed=1").status_code == 200
    assert client.get("/cards?seed=1").status_code == 405
    assert client.get("/", headers={"Host": "club.example"}).status_code == 400
    assert jobs.asked == []


@pytest.mark.parametrize(
    "typed",
    [
        {"r0": "club.toml"},
        {"level": "club.py:bot"},
        {"seed": "x"},
        {"r5": "fid"},
        {"r0.target": "9" * 500},
        {"r0.min_entry": "9999"},
        {"n0": "x" * 61},
        {"pace": "90"},
        {"q": "simulate"},
        {"q": "explain"},
        {"q": "find", "minutes": "2"},
        {"q": "find", "favour": "blocked"},
        {"q": "explain", "r1": "fid", "metric": "x = points"},
    ],
    ids=str,
)
def test_a_bad_question_is_refused(client, jobs, typed, tmp_path, monkeypatch):
    (tmp_path / "club.toml").write_text("target = 50\n")
    monkeypatch.chdir(tmp_path)
    assert post(client, "/cards", {"seed": 1} | typed).status_code == 422
    assert jobs.asked == []


def test_a_proposal_follows_todays_rules(client, jobs):
    post(
        client,
        "/cards",
        {"r0": "mexico", "r0.target": "150", "n0": "Peña", "r1": "today", "r1.tie": "blocker", "seed": 7},
    )
    today = simdom.Rules.preset("mexico").replace(target=150)
    ((function, arguments),) = jobs.asked
    variants = {own.name: own.rules for own in arguments.pop("variants")}
    assert variants == {"Peña": today, "Peña, tie=blocker": today.replace(tie="blocker")}
    assert (function, arguments) == ("card", {"bots": "adept", "pace": None, "seed": 7})


def test_a_players_wishes_become_needs_and_a_best(client, jobs):
    post(client, "/cards", {"q": "find", "minutes": 25, "opening": "fair", "favour": "luck", "seed": 1})
    ((function, arguments),) = jobs.asked
    assert (function, arguments["best"]) == ("find", "-better_pair_match_share")
    assert arguments["need"] == ["minutes <= 25", "first_opener_match_share <= 50.5%"]


@pytest.mark.parametrize("lang", ["en", "es"])
def test_the_terminals_warnings_are_given_with_no_name_of_a_field(client, lang):
    slips = [
        "r0=jamaica&r0.scoring=losers",
        "r0.scoring=wins&r0.block_points=both&r0.tie_carry=pips",
        "r0.rounding=tenth&r0.capicua_bonus=500",
        "r0.draw_if_losers_below=100&r0.draw_if_losers_reach=200",
        "r0.draw_if_losers_below=20&r0.draw_if_losers_reach=10&r0.capicua_ends=different",
    ]
    for query in slips:
        typed = dict(parse_qsl(query))
        changes = {key[3:]: own for key, own in typed.items() if key != "r0"}
        rules = simdom.Rules.preset(typed.get("r0", "standard")).replace(**changes)
        warnings = post(client, f"/form?lang={lang}", typed).json["entries"][0]["warnings"]
        assert len(warnings) == len(notes(rules)) > 0
        assert not re.search("[_=]", " ".join(warnings))


@pytest.mark.parametrize("lang", ["en", "es"])
def test_every_number_says_what_it_means_and_what_turns_it_off(lang):
    numbers = [own for group in controls(Language(lang)).values() for own in group if own.is_number]
    for field, _, _, hint, _ in numbers:
        assert hint
        assert field in ("target", "hand_size") or f" {getattr(simdom.Rules(), field)} " in hint


def test_every_field_has_one_control_and_every_preset_fits_them(client):
    assert sorted(own.field for group in controls(Language()).values() for own in group) == sorted(FIELDS)
    for preset in PRESETS:
        start = post(client, "/form", {"r0": preset}).json["entries"][0]["start"]
        assert simdom.Rules(**start) == simdom.Rules.preset(preset)


def test_saved_rules_are_those_that_the_command_line_reads(client, simdom_command, tmp_path):
    typed = {
        "r0": "quinientos",
        "n0": 'Peña "1" \\',
        "r0.deal_bonuses": "50 25",
        "r0.streak": "true",
        "r0.target": "6",
    }
    text = post(client, "/rules/save/0", typed).json["toml"]
    (tmp_path / "saved.toml").write_text(text, "utf-8")
    read = simdom_command("rules", tmp_path / "saved.toml", "--json").json
    assert read["name"] == typed["n0"]
    assert (
        read["rules"]
        == simdom.Rules.preset("quinientos").replace(deal_bonuses=[50, 25], streak=True, target=6).to_dict()
    )
    changes = {"deal_bonuses": "50 25", "target": "6", "streak": "true"}
    loaded = {"preset": "quinientos", "name": typed["n0"], "changes": changes}
    assert post(client, "/rules/load", text.encode("utf-16")).json == loaded


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('\nextends = "club.toml"', 'Línea 2 del archivo: "club.toml" no es una modalidad'),
        (
            'tie = "blokker"',
            'Línea 1 del archivo: "blokker" no es una opción de tie. ¿Querías decir "blocker"?',
        ),
        ("\ntarjet = 1", 'Línea 2 del archivo: "tarjet" no es una regla. ¿Querías decir "target"?'),
        ("target = 1\nTarget = 2", 'Línea 2 del archivo: "Target" aparece dos veces.'),
        ("\ntarget = 0", "Línea 2 del archivo: La meta. Escribe un número entero de 1 a"),
        ('extends = "cuba"\n\ntile_set = "double_six"', "Línea 3 del archivo: Cuántas fichas toma cada uno."),
        ("\n\ntie = blocker", 'Línea 3 del archivo: "tie = blocker" no es TOML válido. Pon el texto entre'),
        ("\0\0\1", "Eso no es un archivo de reglas"),
    ],
)
def test_a_bad_upload_names_its_line(client, text, said):
    assert post(client, "/rules/load?lang=es", text.encode()).json["error"].startswith(said)


def test_what_is_too_large_is_refused_in_words(client):
    assert "300 kB" in post(client, "/rules/load", b"#" * (LARGEST_REQUEST + 1)).json["error"]
    assert "20,000 characters" in post(client, "/deal", {"text": "x" * 20_001}).json["error"]
    assert (
        "10 deals"
        in post(client, "/deal", {"text": (Language()("page.deal.sample") + "\n\n") * 11}).json["error"]
    )


@pytest.mark.parametrize("lang", ["en", "es"])
def test_the_page_never_asks_for_a_flag(client, lang):
    say, nine = (
        Language(lang),
        (Path(__file__).parents[2] / "examples/typed/double-nine.txt").read_text("utf-8"),
    )
    (fault,) = post(client, f"/deal?lang={lang}", {"text": nine}).json["faults"]
    assert say("page.deal.other_rules") in fault["message"]
    assert "--" not in fault["message"]
    (deal,) = post(client, f"/deal?lang={lang}", {"text": "Deal 3\n" + say("page.deal.sample")}).json["deals"]
    assert not any("--" in note for note in deal["notes"])
    written = tomllib.loads(files("simdom.language").joinpath(lang, "deals.toml").read_text("utf-8"))["note"]
    assert {kind for kind, words in written.items() if "--" in str(words)} == set(say.keys("page.note"))


@pytest.mark.parametrize(
    ("right", "wrong", "parts"),
    [
        ("pass 0-0 0-1", "pass pass 0-1", ["pass ", "pass", " 0-1 1-3"]),
        ("6-6 6-4 6-5 4-1", "6-6 6-4 double six 4-1", ["6-6 6-4 ", "double six", " 4-1"]),
        ("Ana: 1-2", "Ana: 0-0", None),
    ],
)
def test_the_wrong_move_is_found_within_its_line(client, right, wrong, parts):
    text = Language()("page.deal.sample").replace(right, wrong)
    (fault,) = post(client, "/deal", {"text": text}).json["faults"]
    assert fault["parts"] == (parts or [fault["line"], "", ""])


def corrected(**headings):
    return {f"column.{role}": headings.get(role, "") for role in ROLES}


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize(
    ("attached", "case"),
    [
        ({}, "missing"),
        ({"file": "ñ"}, "missing"),
        ({"file": base64.b64encode(bytes(range(256))).decode()}, "not_text"),
        ({"cells": Language()("page.deal.sample")}, "deal"),
        ({"cells": "x,y\n100,5"}, "unclear"),
        ({"cells": "x,y\n100,5"} | corrected(), "two_scores"),
        ({"cells": "x,y\n100,5"} | corrected(score_a="x", points_b="y"), "two_scores"),
        ({"cells": "x,y\n100,5"} | corrected(points_a="x", points_b="y"), "no_match"),
        ({"cells": "x,y,z\n100,5,Ana"} | corrected(score_a="x", score_b="y", a1="z"), "names"),
        ({"cells": "Game,Us,Them\n1,60,0\n1,100,0"}, "ambiguous"),
        ({"cells": "Us,Them\n5,0\n0,60\n30,0"}, "perhaps_deals"),
    ],
    ids=lambda own: own if isinstance(own, str) else "",
)
def test_a_bad_sheet_is_refused_with_no_flag(client, jobs, attached, case, lang):
    error = post(client, f"/sheet?lang={lang}", attached).json["error"]
    assert error.endswith(Language(lang)(f"page.sheet.fault.{case}"))
    assert "--" not in error
    assert post(client, f"/cards?lang={lang}", attached | {"q": "check", "seed": 1}).json == {"error": error}
    assert jobs.asked == []


def test_a_workbooks_columns_are_shown_and_only_those_shown_are_read(client, jobs):
    scores = pd.DataFrame({"Us": [100, 7], "Them": [5, 120], "Opened": ["a", "b"]})
    with pd.ExcelWriter(file := io.BytesIO()) as workbook:
        pd.DataFrame({"Notes": ["none"]}).to_excel(workbook, sheet_name="Cover", index=False)
        scores.to_excel(workbook, sheet_name="Scores", index=False)
    attached = {"file": base64.b64encode(file.getvalue()).decode(), "q": "check", "seed": 1}
    shown = [tuple(own.values()) for own in post(client, "/sheet", attached).json["columns"]]
    assert shown == [
        ("Us", "score_a", "100 · 7"),
        ("Them", "score_b", "5 · 120"),
        ("Opened", "opened", "a · b"),
    ]
    post(client, "/cards", attached | corrected(score_a="Them", score_b="Us"))
    ((function, arguments),) = jobs.asked
    season = read_season(arguments["sheet"], arguments["rules"].rules, arguments["columns"])
    assert (function, season.matches[0].scores, season.unused) == ("check", (5, 100), ["Opened"])


def test_every_role_of_a_column_can_be_chosen():
    assert sorted(Language().keys("page.sheet.role")) == sorted(["none", *ROLES])


def test_a_busy_port_says_what_to_do(simdom_command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = simdom_command("serve", "--port", taken.getsockname()[1], "--no-browser")
    assert done.code == 2
    assert "is in use" in done.err
    assert "--port" in done.err
