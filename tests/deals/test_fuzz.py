"""Whatever a file holds, the outcome is a deal or a `SimdomError`."""

import random
import re
from contextlib import suppress

import pytest

import simdom
from simdom import SimdomError
from simdom.deals.files import read_record
from simdom.deals.referee.account import account_of, match_account_of
from simdom.rules import resolve_rules
from tests.deals.examples import EXAMPLES
from tests.deals.played import DEALINGS, as_text, random_deal, turns_of
from tests.marks import slow

TYPED = {path.stem: path.read_text("utf-8") for path in sorted(EXAMPLES.glob("typed/*"))}
SCRAPS = [
    *'[](){}<>"\n\t ,:;|-#=./*?01679ADLp۴²ß\u0301😀',
    *[
        "pass",
        "block",
        "left",
        "direita",
        "juega",
        "domino",
        "doble",
        "seis",
        "nueve",
        "8-9",
        "15",
        "99",
        "1-5",
        "46-0",
        "//",
        "\\",
        "R1",
    ],
    *["\n\n", "on 3", "Score: ", "Mano: ", "deal = ", "[21:41] ", "Ana — Today at 9:41 PM\n", "<ana> ", "🀲"],
]


def mangled(text, chance):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(pieces))
        pieces[at : at + chance.choice([0, 1, 1, 9])] = chance.choices(SCRAPS, k=chance.randint(0, 3))
    return "".join(pieces)


@pytest.mark.parametrize("tries", [500, slow(2000)])
def test_mangled_records_and_noise(tries):
    chance, rules, read = random.Random(1), resolve_rules("quinientos"), 0
    for _ in range(tries):
        noise = "".join(chance.choices(SCRAPS, k=chance.randint(1, 40)))
        for text in (mangled(chance.choice([*TYPED.values()]), chance), noise):
            with suppress(SimdomError):
                deals = read_record(text, "file").deals
                account_of(deals, [rules]), match_account_of(deals, rules)
                for deal in deals.values():
                    assert simdom.Deal.from_dict(deal.to_dict()).score(rules) == deal.score(rules)
                    read += 1
    assert 0.05 < read / tries < 0.75


def test_mangled_records_of_every_set_and_hand_size():
    chance, read = random.Random(3), 0
    named = [resolve_rules(rules.replace(scoring="wins", min_entry=2, pass_bonus=1)) for rules in DEALINGS]
    for _ in range(700):
        hands, deal = random_deal(chance.choice(DEALINGS), chance)
        text = as_text(hands, turns := turns_of(deal, ends=False))
        text = chance.choice([text, text.replace("-", ""), " ".join(turns)])
        with suppress(SimdomError):
            deals = read_record(mangled(text, chance), "file").deals
            match_account_of(deals, resolve_rules(account_of(deals, named).rules))
            for found in deals.values():
                assert simdom.Deal.from_dict(found.to_dict()).moves == found.moves
                read += 1
    assert 30 < read < 500


@pytest.mark.parametrize("tries", [300, slow(1000)])
def test_no_mangled_move_leaves_a_deal_unfinished_in_silence(tries):
    chance, refused = random.Random(2), 0
    head, last = TYPED["verbs"].rstrip().rsplit("\n", 1)
    for _ in range(tries):
        at = chance.randrange(len(last) + 1)
        line = last[:at] + "".join(chance.choices(SCRAPS, k=chance.randint(1, 2))) + last[at:]
        reading = read_record(f"{head}\n{line}", "file")
        refused += bool(reading.faults)
        for deal in reading.deals.values():
            assert deal.score().points == [46, 0] or deal.notes, line
    assert refused > tries / 10
