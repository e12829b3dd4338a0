"""What happened in written deals: the line, the result and the reason for it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate

from msgspec import UNSET, UnsetType, structs

from simdom.deals.dealing import Dealing
from simdom.deals.notes import DealNote, note, with_text
from simdom.deals.read.settings import number_in_title
from simdom.deals.read.text.written_score import agrees
from simdom.deals.read.written_deal import Fault
from simdom.deals.referee.board import line_of
from simdom.deals.referee.deal import ON_ITS_OWN, Deal, Situation
from simdom.deals.referee.score_sheet import ScoreSheet, SheetRow
from simdom.deals.results.replay import DealAccount, DealOutcome, MatchAccount, Reasons, ReplayResult
from simdom.game.codes import encode
from simdom.game.ending import compared
from simdom.game.match import DRAWN, UNDECIDED
from simdom.rules import NamedRules, Rules
from simdom.tiles import SEATS, spell_hand

# What each of these fields did is found by scoring the deal again without it, the last to apply first.
_SWITCHED_OFF: tuple[dict[str, object], ...] = (
    {"min_entry": 0},
    {"tie_carry": "none"},
    {"capicua_factor": 1, "lost_block_factor": 1},
    {"pass_bonus_limit": False},
)


def account_of(deals: Mapping[int, Deal], rules: Sequence[NamedRules]) -> ReplayResult:
    """Each deal on its own, under the first rules that can score it and, if there are more, under each."""
    chosen = {place: first_to_score(deal, rules) for place, deal in deals.items()}
    first, accounts = next(iter(chosen.values()), rules[0]), []
    for place, named in chosen.items():
        account = deal_account(place, deals[place], named.rules)
        if rules[1:]:
            notes = account.notes + [with_text(note("other_rules", name=named.name))] * (named is not first)
            account = structs.replace(account, notes=notes, by_rules=_by_rules(deals[place], rules))
        accounts.append(account)
    return ReplayResult(name=first.name, rules=first.rules, deals=accounts)


def first_to_score(deal: Deal, rules: Sequence[NamedRules]) -> NamedRules:
    """If none can, the first one's reason is raised."""
    faults = []
    for named in rules:
        try:
            fitted = deal._under(named.rules)
            if fitted._unseen:
                fitted._position(named.rules)
            return named
        except Fault as fault:
            faults.append(fault)
    raise faults[0]


def match_account_of(deals: Mapping[int, Deal], named: NamedRules) -> ReplayResult:
    """The deals in order as one match, each with the score after it."""
    sheet, accounts = ScoreSheet(deals, named.rules), []
    for place, entry in sheet.entries.items():
        account = deal_account(place, entry.deal, named.rules, entry)
        notes = [*account.notes, *map(with_text, entry.notes)]
        accounts.append(structs.replace(account, notes=notes, score=list(entry.score), counted=entry.counts))
    state = sheet.so_far.state
    match = MatchAccount(
        scores=[list(entry.score) for entry in sheet.entries.values()],
        winner=None if state in (DRAWN, UNDECIDED) else state,
        finished=state != UNDECIDED,
        counted=sheet.so_far.deals,
    )
    return ReplayResult(name=named.name, rules=named.rules, deals=accounts, match=match)


def deal_account(place: int, deal: Deal, rules: Rules, entry: SheetRow | None = None) -> DealAccount:
    """Of a deal on its own, or of one that has this `entry` on a match's score sheet."""
    deal = deal._under(rules)
    outcome = outcome_of(deal, rules, entry.situation if entry else ON_ITS_OWN)
    held = zip(deal._last.hands, deal._known_hands(), strict=True)
    on_score = list(_notes_on_score(deal, outcome, entry.score_as_seated if entry else None))
    notes = [*deal._notes, *on_score]
    if entry is None:
        notes += [*_notes_on_title(deal, outcome.points, rules), *_notes_on_situation(deal, outcome, rules)]
    asleep = 0 if deal._unseen else Dealing.of(rules).tiles & ~sum(deal._dealt)
    return DealAccount(
        place=place,
        **deal.to_dict(),
        **structs.asdict(outcome),
        players=list(deal.names),
        left=[spell_hand(hand) if is_known else None for hand, is_known in held],
        asleep=spell_hand(asleep) if asleep else UNSET,
        line=line_of(deal.moves),
        written_result_is_right=not on_score if deal._written_scores and outcome.ending else UNSET,
        notes=list(map(with_text, notes)),
    )


def deal_in(account: DealAccount) -> Deal:
    """The deal that an account is of, refereed afresh."""
    keys = ("hands", "moves", "opener", "names", "deal", "first_pass_paid")
    return Deal.from_dict({key: value for key in keys if (value := getattr(account, key)) is not UNSET})


def _notes_on_score(
    deal: Deal, outcome: DealOutcome, match_score: Sequence[int] | None
) -> Iterator[DealNote]:
    """In a match, a written score may be the deal's or the running one."""
    if (points := outcome.points) is None:
        return
    kind, (a, b) = ("match_score_differs", match_score) if match_score else ("score_differs", points)
    for written in deal._written_scores:
        if not any(agrees(written, score, outcome.winner) for score in (points, (a, b))):
            players = dict(zip(("first", "second", "third", "fourth"), deal.names, strict=True))
            yield note(kind, written.line, words=written.words, a=a, b=b, points=points, **players)


def _notes_on_title(deal: Deal, points: list[int] | None, rules: Rules) -> Iterator[DealNote]:
    """A title such as "Deal 3" sets nothing, which is worth saying if it would change the score."""
    number = number_in_title(deal.title) if deal.title and deal.number == 1 else None
    if not number or number == 1:
        return
    if outcome_of(replace(deal, number=number, first_pass_paid=True), rules).points != points:
        yield note("number_in_title", n=number)


def _notes_on_situation(deal: Deal, outcome: DealOutcome, rules: Rules) -> Iterator[DealNote]:
    """A deal on its own is scored at 0 to 0 with nothing carried, which a later deal may not have been."""
    may_carry = rules.tie_carry != "none" and outcome.winner is not None
    may_be_limited = rules.pass_bonus_limit and any(deal._play(rules, ON_ITS_OWN).earned)
    if outcome.reasons and outcome.reasons.below_entry:
        yield note("entry_on_its_own")
    elif deal.number > 1 and (may_carry or may_be_limited):
        yield note("on_its_own")


def _by_rules(deal: Deal, rules: Sequence[NamedRules]) -> dict[str, DealOutcome]:
    """Without the rules that deal other hands, or under which the score hangs on unwritten ones."""
    results = {}
    for named in rules:
        with suppress(Fault):
            results[named.name] = outcome_of(deal._under(named.rules), named.rules)
    return results


def outcome_of(deal: Deal, rules: Rules, situation: Situation = ON_ITS_OWN) -> DealOutcome:
    """A deal that stops short has only its open ends and its turn."""
    position = deal._position(rules, situation)
    if not position.is_over:
        return DealOutcome(ends=[*map(int, position.ends)] if position.ends else None, to_move=position.seat)
    ending = position.ending()
    pips, last, score = ending.pips, ending.last_player, deal._score_of(ending)
    counts: list[int] | UnsetType = UNSET
    if ending.blocked and rules.block_winner != "none" and all(deal._known_hands()):
        seats = sorted((last, (last + 1) % SEATS), key=lambda seat: seat % 2)
        counts = [int(compared(encode(rules), pips[seat], pips[seat ^ 2])) for seat in seats]
    return DealOutcome(
        **score._asdict(),
        bonus=list(ending.bonus),
        last_player=last,
        tied=ending.tied,
        compared=counts,
        reasons=_reasons(deal, rules, situation),
    )


def _reasons(deal: Deal, rules: Rules, situation: Situation) -> Reasons | UnsetType:
    """Why a finished deal's points are not just its base points and its bonuses."""
    ladder = _ever_plainer(rules)
    if ladder[-1] == rules:
        return UNSET
    points = {own: deal._play(own, situation).ending().points for own in set(ladder)}
    scored, made, uncarried, unmultiplied, unlimited = (points[own] for own in ladder)
    below_entry = [team for team in (0, 1) if scored[team] != made[team]]
    factor = rules.lost_block_factor if all(deal._last.hands) else rules.capicua_factor
    reasons = Reasons(
        factor=factor if uncarried != unmultiplied else 1,
        carry=sum(made) - sum(uncarried),
        unpaid=[unlimited[team] - unmultiplied[team] for team in (0, 1)],
        may_reach=rules.pass_bonus_may_reach or UNSET,
        entry=rules.min_entry if below_entry else 0,
        below_entry=below_entry,
    )
    return UNSET if len(set(points.values())) == 1 else reasons


@lru_cache(maxsize=256)
def _ever_plainer(rules: Rules) -> tuple[Rules, ...]:
    return tuple(accumulate(_SWITCHED_OFF, lambda plainer, fields: plainer.replace(**fields), initial=rules))
