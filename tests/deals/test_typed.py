"""Deals as people type them. The right results are those of examples/README.md."""

import json
import re

import pytest
from msgspec import UNSET

import simdom
from simdom import SimdomError
from simdom.deals.files import read_record
from simdom.deals.pages.narration import heading
from simdom.deals.referee.account import account_of, match_account_of
from simdom.language import Language
from simdom.questions.reading import result_from_dict
from simdom.questions.result import Result
from simdom.rules import resolve_rules
from tests.deals.examples import EXAMPLES

TYPED = EXAMPLES / "typed"
BLOCKED = ("block", 0, [15, 13, 15, 33], [46, 0])
HANDS = """\
Ana: 0-5 1-3 1-4 2-2 3-4 4-4 5-6
Beto: 0-0 0-1 0-6 1-1 1-6 2-3 2-6
Cruz: 0-2 2-4 2-5 3-3 3-6 4-5 4-6
Dani: 0-3 0-4 1-2 1-5 3-5 5-5 6-6
"""
MOVES = "1-1 pass 1-5 1-4 pass 4-5 0-4 0-5 pass 2-5 1-2 4-4 0-1 0-2 pass 2-2 2-6 4-6 pass 3-4 2-3 2-4"
NAMES = ["Ana", "Beto", "Cruz", "Dani"]
TURNS = [(NAMES[(1 + turn) % 4], move) for turn, move in enumerate(MOVES.split())]
BLOCK = f"{HANDS}\n{MOVES}\n"
SHORT = BLOCK.replace(" 2-4\n", "\n")  # C's last tile is missing
LIMITED = "standard,round_pass_bonus=25,target=25,pass_bonus_limit=true"
GOES_OUT = (TYPED / "setting-with-colon.txt").read_text("utf-8").replace("deal: 3\n", "")


def read_all(text):
    reading = read_record(text, "club.txt")
    reading.raise_faults()
    return list(reading.deals.values())


def read(text):
    (deal,) = read_all(text)
    return deal


def one_a_line(form):
    return HANDS + "\n" + "\n".join(form.format(name=name, move=move) for name, move in TURNS)


@pytest.mark.parametrize(
    "name",
    [
        "joined-digits",
        "moves-after-a-label",
        "slashes",
        "verbs",
        "chat-export",
        "score-line",
        "initials",
        "move-in-words",
        "score-after-the-moves",
        "wrong-winner",
        "emoji-name",
    ],
)
def test_the_block(name):
    (deal,) = simdom.read_deals(TYPED / f"{name}.txt")
    assert deal.score() == BLOCKED
    assert len(deal.notes) == (name == "initials")


@pytest.mark.parametrize(
    ("name", "rules", "points"),
    [
        ("setting-with-colon", "quinientos", [[0, 68]]),
        ("block-unwritten", "standard", [[45, 0]]),
        ("two-deals-no-passes", "standard", [[15, 0], [0, 9]]),
        ("left-and-right", "standard", [[0, 4]]),
        ("moves-only", "fid", [[0, 10]]),
        ("lost-block-double", "standard,lost_block_factor=2", [[0, 74]]),
        ("lost-block-bonus", "standard,scoring=wins,lost_block_bonus=1", [[0, 2]]),
        ("pass-bonus-reaches", LIMITED, [[0, 5]]),
        ("pass-bonus-reaches", f"{LIMITED},pass_bonus_may_reach=true", [[25, 5]]),
        ("portuguese-toquei", "standard", [[0, 23]]),
        ("six-each", "pernambuco", [[1, 0]]),
        ("cruzada", "brazil,dominao_bonus=3", [[4, 0]]),
        ("flat-opening-pass", "dominican,opening_pass_bonus=30,opening_pass=flat", [[30, 24]]),
        ("block-pays-losers", "standard,scoring=all,block_points=losers", [[45, 0]]),
    ],
)
def test_the_other_typed_files(simdom_command, name, rules, points):
    done = simdom_command("replay", TYPED / f"{name}.txt", "--rules", rules, "--json")
    assert [deal["points"] for deal in done.json["deals"]] == points


@pytest.mark.parametrize(
    "form", [*"-|:/.,x×*_+~·=\\ ", "", " - ", " / ", " x ", "[{} {}]", "({},{})", "<{}-{}>", "[{}{}]"]
)
def test_marks_between_the_halves(form):
    form = form if "{" in form else "{}" + form + "{}"
    deal = read(re.sub(r"(\d)-(\d)", lambda found: form.format(*found.groups()), BLOCK))
    assert (deal.score(), list(deal.names), deal.notes) == (BLOCKED, NAMES, ())


@pytest.mark.parametrize(
    ("pips", "double"),
    [
        ("blank one two three four five six", "double {}"),
        ("blanca uno dos tres cuatro cinco seis", "{} doble"),
        ("zero um dois três quatro cinco seis", "carroça de {}"),
        ("صفر یک دو سه چهار پنج شش", "جفت {}"),
    ],
)
def test_tiles_in_words(pips, double):
    def in_words(found):
        first, second = (pips.split()[int(half)] for half in found.groups())
        return double.format(first) if first == second else f"{first} {second}"

    lines = [f"{name} {re.sub(r'(.)-(.)', in_words, move)}" for name, move in TURNS]
    assert read(HANDS + "\n".join(lines)).score() == BLOCKED


CHATS = [
    "12/25/26, 9:41\u202fPM - {name}: {move}",
    "25/12/2026 21:41 - {name}: {move}",
    "25/12/26, 9:05 p. m. - {name}: {move}",
    "۱۴۰۵/۱۰/۴، ۲۱:۴۱ - {name}: {move}",
    "\u200e[25/12/26, 21:41:05] {name}: {move}",
    "[9:41 PM, 12/25/2026] {name}: {move}",
    "{name}, [25.12.2026 21:41]\n{move}\n",
    "{name}, [Dec 25, 2026 at 9:41:03 PM]:\n{move}\n",
    "{name} — Today at 9:04 PM\n{move}",
    "{name} — 25/12/2026 21:41\n{move}",
    "[9:41 PM]{name}: {move}",
    "[2026-12-25 21:41] {name}: {move}",
    "[21:41] <{name}> {move}",
    "21:41:07 <@{name}> {move}",
    "<{name}> {move}",
    "{name}  9:41 PM\n{move}",
    "{name} [9:41 PM]\n{move}",
]


@pytest.mark.parametrize("form", CHATS)
def test_a_chat_in_which_each_player_writes(form):
    messages = [line.split(": ") for line in HANDS.splitlines()] + TURNS
    deals = read_all("\n".join(form.format(name=name, move=move) for name, move in messages * 2))
    assert [(deal.score(), list(deal.names), deal.notes) for deal in deals] == [(BLOCKED, NAMES, ())] * 2


@pytest.mark.parametrize("form", CHATS)
def test_a_chat_in_which_one_person_writes_and_another_comments(form):
    lines = [form.format(name="Eva", move=line) for line in one_a_line("{name} {move}").splitlines() if line]
    for at in (20, 9, 2):
        lines.insert(at, form.format(name="Flor", move="jajaja qué suerte"))
    deal = read("\n".join(lines))
    assert (deal.score(), list(deal.names)) == (BLOCKED, NAMES)
    assert sum("jajaja" in said for said in (*deal.notes, deal.title)) == 3


@pytest.mark.parametrize(
    "text",
    [
        *(f"{HANDS}{label} {MOVES}" for label in ("Moves:", "Jogo:", "بازی:", "Juego 1:", "Jugadas:\n")),
        *map(one_a_line, ["{name} plays the {move}", "{name} jogou {move}!", "{name} {move} گذاشت"]),
        *map(one_a_line, ["- {name}: {move}", "{name} → {move} 👍", "{move} ({name})", "{name[0]}: {move}"]),
        HANDS + "\n".join(f"{n} {move}" for n, move in enumerate(MOVES.split(), 1)),
        HANDS + "\n".join(f"{n}. {move}" for n, move in enumerate(MOVES.replace("-", "").split(), 1)),
        HANDS + "\n".join(f"#{n} {move}" for n, move in enumerate(MOVES.split(), 1)),
        HANDS + "\n".join(MOVES.replace("-", "").split()),
        HANDS + MOVES.replace("pass", "p").replace(" ", " / "),
        HANDS.replace(": ", ":\n") + MOVES,
        one_a_line("{name[0]}: {move}").translate(str.maketrans("ABCD", "LRBT")),
    ],
)
def test_labels_verbs_and_numbered_moves(text):
    deal = read(text)
    assert (deal.score(), deal.notes) == (BLOCKED, ())


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        (f"{HANDS}Tablero: {MOVES}", 'Line 5: "Tablero"'),
        (one_a_line("{name} slams {move}"), 'Line 6: "slams"'),
        (BLOCK + "Cruz should have kept 2-4\n", 'Line 7: "Cruz should have kept 2-4"'),
        (BLOCK + "Blocked by Cruz, as usual\n", 'Line 7: "Blocked by Cruz, as usual"'),
        (BLOCK.replace(" 2-6 4-6", " 2-6 4-6 (better 3-6)"), 'Line 6: "(better 3-6)"'),
        (BLOCK.replace(" 2-6 4-6", " 2-6 4-6 // 3-6\n"), 'Line 6: "// 3-6"'),
        (BLOCK + "Pips: 15 13 15 33\n", 'Line 7: "Pips: 15 13 15 33"'),
        (BLOCK + "Played 25/12/2026\n", 'Line 7: "Played 25/12/2026"'),
        (BLOCK + "# 6-6\n", 'Line 7: "# 6-6"'),
        ("Club night\nTable: 3\n" + BLOCK, 'Line 2: "Table: 3"'),
        (BLOCK + "target = 200\n", 'Line 7: "target = 200"'),
    ],
)
def test_what_is_skipped_is_noted(text, skipped):
    deal = read(text)
    assert deal.score() == BLOCKED
    assert [note.partition(" was skipped")[0] for note in deal.notes] == [skipped]


@pytest.mark.parametrize(
    "last",
    [
        "Cruz la puerca",
        "Cruz: two-for",
        "Cruz 2",
        "2-44",
        "Cruz dos cuatro 21:41",
        "dos 4",
        "tranque de Cruz",
        "Cruz holds 2-4",
        "domino",
    ],
)
def test_a_last_line_that_may_be_a_move_is_refused(last):
    with pytest.raises(SimdomError, match=r"^club.txt line 7\b"):
        read(SHORT + last)


@pytest.mark.parametrize("last", ["Cruz to play", "What should Cruz play?", "continued tomorrow", "Table 3"])
def test_a_deal_may_stop_short_above_a_remark(last):
    deal = read(SHORT + last)
    assert (deal.score(), len(deal.moves)) == ((None, None, None, None), 21)


def test_a_missing_move_points_to_the_line_that_was_skipped():
    with pytest.raises(SimdomError, match='Line 8 was taken for a remark: "Dani la puerca"'):
        read(one_a_line("{name} {move}").replace("Dani 1-5", "Dani la puerca"))


SIDES = (TYPED / "left-and-right.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("{} left", "{} on the right"),
        ("{} a la izquierda", "{} a la derecha"),
        ("{} چپ", "{} راست"),
        ("{}L", "{} (R)"),
        ("left {}", "right {}"),
    ],
)
def test_sides(left, right):
    forms = {"esquerda": left, "direita": right}
    text = re.sub(r"(\d-\d) (esquerda|direita)", lambda found: forms[found[2]].format(found[1]), SIDES)
    assert read(text).moves == simdom.read_deals(TYPED / "moves-only.txt")[0].moves


def test_the_lead_lies_as_it_is_written():
    with pytest.raises(SimdomError, match=r"\[1-6\] cannot be laid on 4"):
        read(SIDES.replace("\n4-6, ", "\n6-4, "))


@pytest.mark.parametrize(("side", "end"), [("left", 2), ("right", 1)])
def test_a_side_settles_a_tile_that_fits_both_ends(side, end):
    assert read(f"{HANDS}5-6, 1-6 right, 2-5 left, 1-2 {side}").moves[-1].end == end


@pytest.mark.parametrize("setting", ["deal = 3", "Mano: 3", "MÃO: 3ª", "دست: ۳", "Deal: #3", "mano: tres"])
@pytest.mark.parametrize("form", ["{setting}\n{deal}", "{deal}{setting}", "Club\n\n{setting}\n\n{deal}"])
def test_the_deals_number(setting, form):
    assert read(form.format(setting=setting, deal=GOES_OUT)).score("quinientos").points == [0, 68]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("form", ["Mano: {n}{gap}{deal}", "{deal}{gap}Mano: {n}"])
def test_a_number_between_two_deals_goes_the_way_of_the_others(form, gap):
    text = gap.join(form.format(n=n, gap=gap, deal=BLOCK.strip()) for n in (2, 3, 4))
    assert [deal.number for deal in read_all(text)] == [2, 3, 4]


def test_a_score_in_a_heading_leaves_the_number_with_its_deal():
    assert [deal.number for deal in read_all(f"{BLOCK}\nMano: 2\nScore: 46-0\n{BLOCK}")] == [1, 2]


@pytest.mark.parametrize("setting", ["Mano: Cruz", "sale: C", "opener = 2", "Sale Cruz"])
def test_the_opener(setting):
    assert read(HANDS + setting).opener == 2


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("deals = 3", 'Did you mean "deal"'),
        ("Mnao: 3", 'Did you mean "ma'),
        ("first_pass_payed = true", 'Did you mean "first_pass_paid"'),
        ("opner: Beto", 'Did you mean "opener"'),
        ("deal: 0", "deal must be a whole number"),
        ("deal: third", "deal must be a whole number"),
    ],
)
def test_a_faulty_setting_is_refused(setting, said):
    with pytest.raises(SimdomError, match=f"^club.txt line 7: .*{said}"):
        read(BLOCK + setting)


def replay_notes(simdom_command, tmp_path, text, *options):
    (tmp_path / "deal.txt").write_text(text, "utf-8")
    done = simdom_command("replay", tmp_path / "deal.txt", "--json", *options)
    return [note["kind"] for deal in done.json["deals"] for note in deal["notes"]]


@pytest.mark.parametrize(
    "form",
    [
        "Score: {}-0",
        "Marcador: {} a 0",
        "Placar {} x 0",
        "امتیاز: {}",
        "Ana y Cruz ganan {}",
        "B/D 0, A/C {}",
        "Team 1: {}, Team 2: 0 points",
        "\n{}-0\n",
    ],
)
def test_a_written_score_is_checked(simdom_command, tmp_path, form):
    assert replay_notes(simdom_command, tmp_path, (BLOCK + form.format(46) + "\n\n") * 2) == []
    assert (
        replay_notes(simdom_command, tmp_path, (BLOCK + form.format(40) + "\n\n") * 2)
        == ["score_differs"] * 2
    )


def checked(text):
    """Whether the written result is right, and the kinds of the notes."""
    (deal,) = account_of({1: read(text)}, [resolve_rules("standard")]).deals
    return deal.written_result_is_right, [note["kind"] for note in deal.notes]


RIGHT, WRONG = (True, []), (False, ["score_differs"])


@pytest.mark.parametrize(
    "form",
    [
        *(
            BLOCK.rstrip() + end
            for end in (" Score: {}-0", " {}-0", " tranque {}", " ({} puntos)", ". Ana y Cruz {}")
        ),
        BLOCK + "tranque, {} puntos",
        BLOCK.replace("-", "").rstrip() + " {} pontos",
        one_a_line("{name} {move}") + ", Ana y Cruz ganan {} puntos",
    ],
)
def test_a_score_may_end_a_line_of_moves(form):
    assert [checked(form.format(points)) for points in (46, 40)] == [RIGHT, WRONG]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("Team 1 wins 46", "Team 2 wins 46"),
        ("Team 0: 46, Team 1: 0", "Team 0: 0, Team 1: 46"),
        ("Team 2: 0, Team 1: 46", "Team 2: 46, Team 1: 0"),
        ("Gana la pareja uno", "Gana la pareja dos"),
        ("Winner: Cruz", "Winner: Dani"),
        ("Ana and Cruz win 0-46", "Beto and Dani win 0-46"),
        ("Beto y Dani pierden por 46 puntos", "Ana y Cruz pierden por 46 puntos"),
        ("Ana wins\nScore: 46-0", "Beto wins\nScore: 46-0"),
    ],
)
def test_a_written_winner_is_checked(right, wrong):
    assert [checked(BLOCK + said) for said in (right, wrong)] == [RIGHT, WRONG]


@pytest.mark.parametrize(
    "text",
    [
        BLOCK + "Dani should have won",
        BLOCK + "Dani lost the lead in round 3",
        BLOCK + "Cruz closed it with 2-4 and won 40 points",
        BLOCK + "With 3-6 Cruz wins 50 points easily",
        SHORT + "With 2-4 does Cruz win 46 points?",
        BLOCK.replace(" 2-6 4-6", "\nScore: 25-0\n2-6 4-6"),
    ],
)
def test_a_remark_on_the_score_is_not_the_result(text):
    assert checked(text) == (UNSET, ["skipped"])


def test_the_verdict_confirms_a_right_result_and_no_other(simdom_command):
    right, wrong = (
        simdom_command("replay", TYPED / f"{name}.txt") for name in ("score-after-the-moves", "wrong-winner")
    )
    assert ["result is right" in " ".join(done.out.split()) for done in (right, wrong)] == [True, False]
    assert 'says "Team 2 wins 46", but under these rules Ana and Cruz score 46' in wrong.err


def test_a_running_score_is_checked_when_the_players_are_listed_from_another_seat():
    first, *others = HANDS.splitlines()
    turned = "\n".join([*others, first, MOVES, "Ana y Cruz 92"])
    account = match_account_of(read_record(f"{BLOCK}\n{turned}", "").deals, resolve_rules("standard"))
    assert account.deals[1].written_result_is_right is True


@pytest.mark.parametrize("word", ["toquei", "toque", "tocou", "passou", "passei"])
def test_a_pass_in_portuguese(word):
    deal = read(BLOCK.replace("pass", word).rstrip() + " fechei")
    assert (deal.score(), deal.notes) == (BLOCKED, ())


@pytest.mark.parametrize("name", ["Ana 🌹", "🌹", "👩\u200d🦰 Ana", "Ana 🇲🇽"])
def test_a_name_with_an_emoji(name):
    deal = read(one_a_line("{name} {move} ⭐").replace("Ana", name))
    assert (deal.score(), deal.names[0], deal.notes) == (BLOCKED, name, ())


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (BLOCK.replace("Cruz", "Ana"), 3),
        (BLOCK.replace("Beto", "ANA"), 2),
        (BLOCK.replace("Dani", "Aná"), 4),
        (json.dumps(read(BLOCK).to_dict()).replace("Cruz", "Ana"), 1),
    ],
)
def test_two_players_of_one_name_are_told_so(text, line):
    with pytest.raises(SimdomError, match=f'^club.txt line {line}: two players are called "A(na|NA|ná)"'):
        read(text)


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("Mesa #3", "Mesa #3"),
        ("Mesa # 3", "Mesa # 3"),
        ("Torneo #12, mesa #3-4  # llovía", "Torneo #12, mesa #3-4"),
        ("Saturday # 3 of us were late", "Saturday"),
    ],
)
def test_a_title_keeps_its_number(typed, title):
    deal = read(f"{typed}\n{BLOCK}")
    assert (deal.title, deal.notes) == (title, ())


def test_a_deal_is_headed_by_its_own_number():
    text = "".join(f"{top}\n{BLOCK}\n" for top in ("Club\ndeal: 3", "deal: 4", "Deal 7, table 2", "Club"))
    deals = account_of(read_record(text, "").deals, [resolve_rules("standard")]).deals
    assert [heading(deal, Language()) for deal in deals] == [
        "Deal 3: Club",
        "Deal 4 (no. 2 in the file)",
        "Deal 7, table 2 (no. 3 in the file)",
        "Deal 4: Club",
    ]


def test_a_score_for_the_wrong_team_is_pointed_out(simdom_command, tmp_path):
    assert replay_notes(simdom_command, tmp_path, BLOCK + "Beto and Dani win 46") == ["score_differs"]


def test_a_number_in_a_title_is_pointed_out_where_it_would_matter(simdom_command, tmp_path):
    text = "Deal 3\n" + GOES_OUT
    assert replay_notes(simdom_command, tmp_path, text) == []
    assert replay_notes(simdom_command, tmp_path, text, "--rules", "quinientos") == ["number_in_title"]


def test_notes_reach_the_terminal_the_report_and_the_analysis(simdom_command, tmp_path):
    (file := tmp_path / "deal.txt").write_text(BLOCK + "<b>good</b> game\nScore: 40-0\n")
    done = simdom_command("replay", file, "--lang", "es", "--out", tmp_path / "report.html")
    assert 'Línea 8: Está anotado "Score: 40-0", pero con estas reglas Ana y Cruz se anotan 46' in done.err
    assert "&lt;b&gt;good" in (tmp_path / "report.html").read_text("utf-8")
    done = simdom_command("analyse", file, "--samples", 100, "--out", tmp_path / "analysis.html")
    assert 'note: Line 7: "<b>good</b> game"' in done.err
    assert "&lt;b&gt;good" in (tmp_path / "analysis.html").read_text("utf-8")


def test_a_result_stored_without_notes_is_redrawn(simdom_command):
    document = simdom_command("replay", TYPED / "verbs.txt", "--json").json
    del document["deals"][0]["notes"]
    assert "Ana and Cruz win and score 46" in repr(Result(result_from_dict(document)))


def test_json_notes_the_keys_that_it_skips():
    fields = read(BLOCK).to_dict()
    assert simdom.Deal.from_dict(fields | {"table": 3}).notes == ('The key "table" was skipped.',)
