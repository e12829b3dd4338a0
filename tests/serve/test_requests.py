"""What the server accepts and refuses, with no browser."""

import socket
import time
import tomllib
from importlib.resources import files
from pathlib import Path

import pytest

import simdom
from simdom.language import Language
from simdom.rules import FIELDS, PRESETS
from simdom.serve import jobs as queue
from simdom.serve.app import LARGEST_REQUEST, OWN_HEADER, create_app
from simdom.serve.form import controls

OWN = {OWN_HEADER: "1"}


class Recorded:
    """In place of the queue."""

    def __init__(self):
        self.asked = []

    def submit(self, asked):
        self.asked.append(asked)
        return queue.PageJob("")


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
    variants = [["Peña", today.to_dict()], ["Peña, tie=blocker", today.replace(tie="blocker").to_dict()]]
    assert jobs.asked == [{"variants": variants, "bots": "adept", "seed": 7}]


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
        (
            '\nextends = "club.toml"',
            "Línea 2 del archivo: aquí un archivo solo puede partir de una modalidad",
        ),
        (
            'tie = "blokker"',
            "Línea 1 del archivo: Quién gana el tranque empatado. Elige una de las opciones.",
        ),
        ("target = 1\nTarget = 2", 'Línea 2 del archivo: "Target" no es una regla, o aparece dos veces.'),
        ("\n\ntie = blocker", "Línea 3 del archivo: debe tener la forma"),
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
    notes = tomllib.loads(files("simdom.language").joinpath(lang, "deals.toml").read_text("utf-8"))["note"]
    assert {kind for kind, words in notes.items() if "--" in str(words)} == set(say.keys("page.note"))


def test_a_busy_port_says_what_to_do(simdom_command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = simdom_command("serve", "--port", taken.getsockname()[1], "--no-browser")
    assert done.code == 2
    assert "is in use" in done.err
    assert "--port" in done.err


def test_the_queue_has_a_limit_and_a_card_a_time_limit(monkeypatch):
    monkeypatch.setattr(queue, "LONGEST_SECONDS", 0.3)
    jobs, asked = queue.Jobs(), {"variants": [["spain", {"target": 3000}]], "bots": "adept", "seed": 1}
    first = jobs.submit(asked)
    while first.state == "waiting":
        time.sleep(0.001)
    others = [jobs.submit(asked) for _ in range(queue.MOST_WAITING + 1)]
    assert [job is None for job in others] == [False] * queue.MOST_WAITING + [True]
    for job in others[:-1]:
        jobs.stop(job)
    while first.state in ("starting", "compiling", "playing"):
        time.sleep(0.01)
    jobs.close()
    assert (first.state, {job.state for job in others[:-1]}) == ("too_long", {"cancelled"})
