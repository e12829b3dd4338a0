"""A sheet as people keep it gives the same matches as a clean one, or a message that names the cause."""

import io
import re
import shlex
import zipfile

import pandas as pd
import pytest

import simdom
from simdom import Rules, SimdomError
from simdom.questions.check.sheet import cells
from simdom.questions.check.sheet.values import read_times, read_whole
from simdom.rules import PRESETS
from tests.check.seasons import SEASON, SHEETS, read, reasons, scores
from tests.marks import slow

CLEAN = pd.read_csv(SEASON)
SCORES = [*zip(CLEAN.score_a, CLEAN.score_b, strict=True)]
LAYOUTS = {"matches": SEASON, "points": SHEETS / "deals.csv", "running": SHEETS / "running-totals.csv"}


def workbook(**tabs):
    file = io.BytesIO()
    with pd.ExcelWriter(file) as writer:
        for name, frame in tabs.items():
            frame.to_excel(writer, sheet_name=name, index=False, startrow=2, startcol=1)
    return io.BytesIO(file.getvalue())


def saved(frame, before="", after="", encoding="utf-8", **options):
    return io.BytesIO((before + frame.to_csv(index=False, **options) + after).encode(encoding))


def with_floats(frame):
    return frame.astype(dict.fromkeys(frame.select_dtypes("number"), float))


WAYS_TO_SAVE = {
    "frame": lambda frame: frame,
    "indexed": lambda frame: frame.set_index(frame.columns[0]),
    "nullable": lambda frame: frame.convert_dtypes(),
    "workbook": lambda frame: workbook(Notes=pd.DataFrame({"Dues": [5]}), Scores=frame),
    "spanish": lambda frame: saved(
        with_floats(frame), "Liga, 2026\n\n", ";;\n", "cp1252", sep=";", decimal=","
    ),
    "pasted": lambda frame: io.StringIO(frame.to_csv(index=False, sep="\t", lineterminator="\r\n")),
    "utf-16": lambda frame: saved(frame, encoding="utf-16", sep="\t"),
    "quoted": lambda frame: saved(frame, "sep=,\n", encoding="utf-8-sig", quoting=1, lineterminator="\r"),
    "gaps": lambda frame: saved(
        frame,
        "Club scores,,2026\n",
        "Total" + "," * (frame.shape[1] - 3) + ",9000,9000",
        lineterminator="\n\n",
    ),
    "backwards": lambda frame: frame.iloc[:, ::-1].rename(columns=str.upper),
}


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_matches_however_it_is_saved(layout, way):
    sheet = read(WAYS_TO_SAVE[way](pd.read_csv(LAYOUTS[layout])))
    assert (sheet.layout, scores(sheet)) == (layout, SCORES)
    assert [own.deals for own in sheet.matches] == [*CLEAN.deals]
    assert [*reasons(sheet).values()] == ["total"] * (way == "gaps")
    assert sheet.other_tabs == ["Notes"] * (way == "workbook")


def test_a_spanish_sheet_is_read_with_its_players_dates_and_openers():
    sheet = read(SHEETS / "partidas.csv")
    assert (scores(sheet), sheet.unused, sheet.matches[0].line) == (SCORES, ["Notas"], 4)
    assert len({name for own in sheet.matches for name in own.names}) == 12
    assert [own.time[:10] for own in sheet.matches] == [*CLEAN.time.str[:10]]
    assert [own.opened for own in sheet.matches] == [*(CLEAN.opened == CLEAN.pair_b)]
    assert (sheet.columns["score_a"], sheet.columns["score_b"]) == ("Puntos", "Puntos#2")
    frame = pd.read_csv(SHEETS / "partidas.csv", sep=";", skiprows=2, encoding="cp1252")
    assert [own.names for own in read(frame).matches] == [own.names for own in sheet.matches]


def test_each_bad_row_has_its_line_and_reason():
    sheet = read(SHEETS / "with-bad-rows.csv")
    assert [own.line for own in sheet.matches] == [2, 6]
    assert reasons(sheet) == {3: "short", 4: "not_a_number", 5: "itself", 7: "total"}


@pytest.mark.parametrize(
    "sheet",
    [
        "Team A,Team B,Score A,Score B / N,S,207,58",
        "Away,Away score,Home,Home score / S,58,N,207",
        "Away,Score,Home,Score / N,207,S,58",
        "Home,Away,Away score,Home score / N,S,58,207",
        "Pareja,Ellos,Pareja,Nosotros / S,58,N,207",
        "Team,Opponent,Score,Opponent score / N,S,207,58",
        "Winner,Loser,Loser's score,Winner's score / N,S,58,207",
        "Pareja 1,Pareja 2,Tantos 1,Tantos 2,Ganador,Total / N,S,207,58,N,265",
        "Data,Dupla 1,Dupla 2,Placar1,Placar2 / 3/1/26,N,S,207,58",
        "Time,Pontos,Time,Pontos / N,207,S,58",
        "Jogo,Time A,Time B,Pontuação A,Pontuação B / 1,N,S,207,58",
        "Game,Team 1,Team 2,Score 1,Score 2,Points 1,Points 2 / 1,N,S,207,58,3,0",
    ],
)
def test_each_pair_gets_its_own_score(sheet):
    (match,) = read(sheet).matches
    assert dict(zip(match.names, match.scores, strict=True)) == {"N": 207, "S": 58}


@pytest.mark.parametrize(
    "sheet",
    [
        "a1,b1,a2,b2,score_a,score_b / N,E,S,W,207,58",
        "Player 1,Player 2,Score,Player 1,Player 2,Score / N,S,207,E,W,58",
        "Player 1,Player 2,Partner 1,Partner 2,Score 1,Score 2 / N,E,S,W,207,58",
        "P1 team 1,P1 team 2,P2 team 1,P2 team 2,Score 1,Score 2 / N,E,S,W,207,58",
        "Loser 1,Loser 2,Winner 1,Winner 2,Winning score,Losing score / E,W,N,S,207,58",
    ],
)
def test_each_player_gets_their_partner(sheet):
    (match,) = read(sheet).matches
    assert (match.names, match.scores) == (["N", "S", "E", "W"], (207, 58))


def test_names_are_not_used_if_nothing_says_whose_score_is_whose():
    assert read("Team A,Team B,Winning score,Losing score / N,S,207,58").unused == ["Team A", "Team B"]


def test_a_name_is_one_however_it_is_typed_and_any_of_them_may_have_opened():
    rows = [
        "Inés y Ana,NA,ana",
        "ANA/ines,na,N A",
        "Inés y Ana,NA,b",
        "Ana & Inés,NA,Home",
        "Inés y Ana,NA,Zoe",
    ]
    sheet = read("Home,Away,Opened,Home score,Away score\n" + "".join(f"{own},207,58\n" for own in rows))
    assert {tuple(own.names) for own in sheet.matches} == {("Inés y Ana", "NA")}
    assert ([own.opened for own in sheet.matches], sheet.unread) == ([0, 1, 1, 0, None], {"opened": [6]})


@pytest.mark.parametrize(
    ("rules", "row", "reason"),
    [
        ("standard", "99,0", "short"),
        ("standard", "120,101", "both_past"),
        ("standard", "1070,58", "too_high"),
        ("standard", "107.5,58", "not_a_number"),
        ("standard", "107,-5", "not_a_number"),
        ("standard", "107,", "no_score"),
        ("standard", "Us,Them", "headings"),
        ("standard", "200,0", "total"),
        ("penalty", "120,120", "level"),
        ("penalty", "120,101", None),
        ("jamaica", "6,3", "not_wiped"),
        ("jamaica", "7,0", "too_high"),
        (Rules(max_deals=4), "60,20", None),
    ],
)
def test_a_score_that_the_rules_cannot_give_is_left_out(rules, row, reason):
    good = "6,0" if rules == "jamaica" else "100,0"
    assert reasons(read(f"Us,Them / {good} / {good} / {row}", rules)).get(4) == reason


@pytest.mark.parametrize(
    "rules",
    [
        *["six-love", "penalty", "latin-match"],
        Rules(max_deals=4),
        Rules.preset("six-love").replace(tie="opener"),
        Rules(scoring="wins", target=10, tie_carry="pips"),
        *map(slow, PRESETS),
    ],
    ids=lambda own: own if isinstance(own, str) else None,
)
def test_whatever_the_engine_plays_is_read_back_in_each_layout(rules):
    run = simdom.simulate(rules, "tuned", matches=60, seed=3, jobs=1, keep="deals")
    deals = run.deals.rename(columns=lambda own: own.replace("0", "_a").replace("1", "_b"))
    points, totals = ["points_a", "points_b"], ["score_a", "score_b"]
    sheets = [run.matches, *(deals[["match", *own]] for own in (points, totals, points + totals))]
    winners = [None if pd.isna(own) else own for own in run.matches.winner]
    right = [*zip(run.matches.score0, run.matches.score1, run.matches.deals, winners, strict=True)]
    for sheet in sheets:
        assert [(*own.scores, own.deals, own.winner) for own in read(sheet, rules).matches] == right


def test_deals_may_have_their_match_once_sums_below_and_tables_mixed():
    sheet = read(
        "Game,Us,Them / 1,60,- / ,0,0 / ,45,- / ,105,0 / 2,,70 / ,,35 / Total,0,105 / 3,10,", "standard"
    )
    assert [(own.scores, own.deals) for own in sheet.matches] == [((105, 0), 3), ((0, 105), 2)]
    assert reasons(sheet) == {5: "total", 8: "total", 9: "short"}
    mixed = "Game,Home,Away,Home pts,Away pts / 1,N,S,60, / 1,E,W,,70 / 1,N,S,45, / 1,E,W,,35"
    assert scores(read(mixed, "standard")) == [(105, 0), (0, 105)]


def test_matches_that_share_a_number_are_not_taken_for_deals():
    assert scores(read(CLEAN.assign(game=CLEAN.index // 4))) == SCORES


def test_a_sheet_that_reads_two_ways_asks_and_each_answer_settles_it():
    sheet = "Game,Us,Them / 1,60,0 / 1,100,0"
    with pytest.raises(SimdomError, match="more than one way") as error:
        read(sheet, "standard")
    answers = [shlex.split(own)[1::2] for own in re.findall("add (.*)", str(error.value))]
    found = [scores(read(sheet, "standard", **dict(own.split("=") for own in words))) for words in answers]
    assert found == [[(160, 0)], [(100, 0)]]


@pytest.mark.parametrize("rules", ["standard", "spain", "brazil"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_other_rules_are_named_as_the_likely_cause(layout, rules):
    with pytest.raises(SimdomError, match=r"(?s)of 120 matches .* probably other ones.* 20\d to 2\d\d"):
        read(LAYOUTS[layout], rules)


def test_columns_name_any_heading_swap_the_sides_or_leave_one_out():
    assert scores(read("My club / Reds,Blues / 207,58", score_a="reds", score_b="Blues")) == [(207, 58)]
    sheet = read(SEASON, score_a="score_b", score_b="score_a", opened="")
    assert (sheet.matches[0].names, scores(sheet)[0], sheet.unused) == (
        ["Sur", "Centro"],
        (245, 117),
        ["opened"],
    )
    assert scores(read(pd.DataFrame([[207, 58]]), score_a="0", score_b="1")) == [(207, 58)]


@pytest.mark.parametrize(
    ("sheet", "columns", "message"),
    [
        (" / ,,", {}, "is empty"),
        ("Us,Them", {}, "no finished match"),
        ("Reds,Blues / 207,58", {}, '"Reds", "Blues".\nAdd --column score_a='),
        ("207,58 / 30,201", {}, "a row of headings"),
        ("Us,Them / 207,58", {"score_a": "Uss"}, 'Did you mean "Us"'),
        ("Us,Them / 207,58", {"score_a": "Us", "score_b": "Us"}, "two roles"),
        ("Us,Them,Who / 207,58,N", {"pair_a": "Who"}, "--column pair_b="),
        ("Us,Them / 20,0", {"points_a": "Us", "points_b": "Them"}, "--column match="),
        ("Us,Them / 20,0 / 0,51 / 8,0", {}, "If each row is a deal"),
        ('Us,Them / "207,58', {}, "cannot be read"),
        (io.BytesIO(b"PK\x03\x04 cut short"), {}, "Save it as CSV"),
        (io.BytesIO(b"\xd0\xcf\x11\xe0 of 1997"), {}, "Save it as CSV"),
        ([1, 2], {}, "a DataFrame"),
    ],
)
def test_a_sheet_that_cannot_be_read_names_the_cause(sheet, columns, message):
    with pytest.raises(SimdomError, match=message):
        read(sheet, **columns)


def test_each_limit_is_refused_by_name(monkeypatch):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 1_000_001)
    packed.seek(0)
    monkeypatch.setattr(cells, "LARGEST_UNPACKED", 1_000_000)
    named = "Home,Away,Us,Them\n"
    sheets = {
        "20,000,000 bytes": io.BytesIO(bytes(20_000_001)),
        "1,000,000 bytes once unpacked": packed,
        "250,000 rows": "Us,Them\n" + "207,58\n" * 250_001,
        "5,000,000 cells": "," * 10_000 + "\n" * 501,
        "1,000 names": named + "".join(f"N{own},S{own},207,58\n" for own in range(501)),
        "200 letters": named + "N" * 201 + ",S,207,58",
    }
    for limit, sheet in sheets.items():
        with pytest.raises(SimdomError, match=f"limit of {limit}"):
            read(sheet)


def test_a_number_is_read_as_a_spreadsheet_writes_it():
    assert {read_whole(own, 200) for own in ("207", "207.0", "207,00", "207.000", "'207", "2.07E+02")} == {
        207
    }
    assert [read_whole(own, 1000) for own in ("1.000", "1,050", "1 050")] == [1000, 1050, 1050]
    assert {read_whole(own) for own in ("", "nan", "1e999", "6-0", "20.7", "²x")} == {None}


@pytest.mark.parametrize(
    "typed",
    [
        ("03/01/2026 18:30", "10/01/2026 18:30"),
        ("1/3/26 6:30 PM", "1/10/26 6:30 PM"),
        ("2026-01-03T18:30:00-04:00", "2026/01/10 18:30"),
        ("sábado, 3 de enero de 2026 6:30 p. m.", "10-ene-26 18:30"),
        ("3 de janeiro de 2026 18h30", "46032,7708333333"),
    ],
)
def test_dates_are_read_either_way_round(typed):
    assert [*map(str, read_times(["", ""], typed))] == ["2026-01-03 18:30:00", "2026-01-10 18:30:00"]


def test_a_date_and_an_hour_may_be_apart_and_the_date_written_once():
    sheet = read("Fecha,Hora,Us,Them / 13/1/26,18:00,207,58 / ,18:25,207,58 / ,tarde,207,58")
    assert [own.time for own in sheet.matches] == ["2026-01-13T18:00:00", "2026-01-13T18:25:00", None]
    assert sheet.unread == {"time": [4]}


@pytest.mark.parametrize(
    ("totals", "deals"),
    [("1, / 2, / , / 3, / 4, / 5, / 6,", 7), ("1, / 2, / , / 1, / 2, / 3, / 4, / 5, / 6,", 9)],
)
def test_under_a_streak_a_blank_deal_is_a_tie_or_a_wipe_as_the_next_total_shows(totals, deals):
    rows = " / ".join(f"1,{own}" for own in totals.split(" / "))
    sheet = read(f"match,score_a,score_b / {rows}", "jamaica")
    assert [(own.scores, own.deals) for own in sheet.matches] == [((6, 0), deals)]
