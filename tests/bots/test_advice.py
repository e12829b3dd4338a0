"""Each bot does what its description says, checked on the moves of real deals."""

from collections import Counter

import pytest

import simdom
from tests import referee
from tests.marks import slow

FREE = simdom.Rules(first_opener="draw")


def choices(bots, deals=300):
    """Each position with a choice, and the move made in it."""
    run = simdom.simulate(FREE, bots, deals=deals, seed=2, keep="moves", jobs=1)
    for played in referee.check_tables(FREE, None, run.deals, run.moves):
        hands = [
            [*left, *(m[0] for s, m in played.log if m and s == seat)]
            for seat, left in enumerate(played.hands)
        ]
        deal = referee.Deal(FREE, hands, played.opener)
        for move in (move for _, move in played.log if move):
            if len(deal.legal()) > 1:
                yield deal, move
            deal = deal.after(move)


def test_doubles_sheds_doubles_and_then_weight():
    for deal, (tile, _) in choices("doubles"):
        assert (tile[0] == tile[1], sum(tile)) == max((a == b, a + b) for (a, b), _ in deal.legal())


@pytest.mark.parametrize("bot", ["suit", "partner", "blocker", "random:lead=suit", "tuned:lead=suit"])
def test_the_classic_lead(bot):
    for deal, (tile, _) in choices(bot):
        if deal.ends is None:
            hand = deal.hands[deal.seat]
            suit = max(range(7), key=lambda pip: (sum(pip in held for held in hand), (pip, pip) in hand, pip))
            assert suit in tile
            assert (tile == (suit, suit)) == ((suit, suit) in hand)


@pytest.mark.parametrize("support", ["always", "never"])
def test_support_goes_by_the_suit_that_the_partner_first_showed(support):
    seen = 0
    for deal, move in choices(f"random:support={support}"):
        first = next((m for seat, m in deal.log if m and seat == (deal.seat + 2) % 4), None)
        if first:
            suits = set(first[0]) if first[1] is None else {sum(first[0]) - first[1]}
            wanted = [
                m for m in deal.legal() if bool(suits & set(deal.after(m).ends)) == (support == "always")
            ]
            assert move in (wanted or deal.legal())
            seen += 0 < len(wanted) < len(deal.legal())
    assert seen > 500


def test_blocker_closes_when_it_expects_to_be_lighter():
    outcomes = Counter()
    for deal, move in choices("blocker", 1500):
        closing = [m for m in deal.legal() if deal.after(m).ending == "block"]
        if closing and len(closing) < len(deal.legal()):
            hands = deal.after(closing[0]).hands
            unseen = [tile for seat in range(4) if seat != deal.seat for tile in hands[seat]]
            theirs_less_partners = len(unseen) - 2 * len(hands[(deal.seat + 2) % 4])
            lead = sum(map(sum, unseen)) * theirs_less_partners / len(unseen) - sum(
                map(sum, hands[deal.seat])
            )
            if abs(lead) >= 1:
                assert (move in closing) == (lead > 0)
                outcomes[lead > 0] += 1
    assert min(outcomes[True], outcomes[False]) > 20


def test_mistakes_come_at_the_stated_rate():
    expected = made = 0
    for deal, (tile, _) in choices("heavy:mistakes=0.3", 600):
        weights = [sum(other) for other, _ in deal.legal()]
        expected += 0.3 * (1 - weights.count(max(weights)) / len(weights))
        made += sum(tile) < max(weights)
    assert made == pytest.approx(expected, abs=3 * expected**0.5)


def test_a_plain_bot_takes_the_same_options(tmp_path):
    (tmp_path / "mine.py").write_text("def play(view, rng):\n    return view.legal[0]\n")
    bots = [
        f"{tmp_path / 'mine.py'}:play:mistakes=1",
        simdom.bot(lambda view, rng: view.legal[0], mistakes=1),
        "random",
    ]
    tables = [simdom.simulate(bots=bot, matches=3, seed=1, keep="moves", jobs=1).moves for bot in bots]
    assert tables[0].equals(tables[2])
    assert tables[1].equals(tables[2])


@pytest.mark.parametrize(
    ("weaker", "stronger", "deals"),
    [
        ("heavy", "doubles", 4000),
        ("doubles", "suit", 8000),
        ("suit", "partner", 40_000),
        ("partner", "tuned", 4000),
        ("tuned", "adept", 4000),
        # Their play is pinned, so these cannot change unnoticed.
        slow("tuned", "rollout:aim=deal:samples=400", 2500),
        slow("tuned", "expert:aim=deal:samples=200", 500),
        ("tuned", "omniscient:aim=deal", 60),
    ],
)
def test_each_rung_beats_the_one_below(weaker, stronger, deals):
    assert simdom.tournament([stronger, weaker], deals=deals, seed=1, jobs=1).table().low[0] > 0.5


@pytest.mark.parametrize(
    ("bot", "said"),
    [
        ("expert:sampels=3", "Choices: samples, aim, player, mistakes, lead, support"),
        ("partner:mistakes=2", "from 0 to 1"),
        ("rollout:samples=1e9", "from 1 to 100,000"),
        ("suit:lead=doble", 'Did you mean "double"'),
    ],
)
def test_a_bad_option_is_named(simdom_command, bot, said):
    done = simdom_command("run", "--bots", bot)
    assert done.code == 2
    assert said in done.err


def test_the_list_of_bots_has_their_options(simdom_command):
    listed = {bot["name"]: bot for bot in simdom_command("bots", "--json").json["bots"]}
    assert listed["expert"]["options"]["aim"]["default"] == "match"
    assert "a bound" in simdom_command("bots").out
    assert "bound" in simdom_command("run", "--bots", "omniscient", "--deals", 2).out
