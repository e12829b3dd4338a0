"""What a card says: its title, what is proposed, its rows, and the sentences to paste."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from simdom.language import Language, capital, rounded
from simdom.questions.card.result import BETTER_PAIR, DRAWS, MISTAKES, CardResult
from simdom.questions.compare.rows import MetricRow
from simdom.questions.compare.words.lookup import about, estimated, in_focus, main_subjects, moved, names
from simdom.questions.compare.words.sentences import outcome, unfinished_finding
from simdom.report.words.cautions import on_the_players
from simdom.report.words.digits import column_decimals, margin, plain_decimals, short, spell
from simdom.report.words.main_metrics import BOOKKEEPING
from simdom.report.words.names import each_change, in_one_phrase, origin_of, players
from simdom.report.words.subjects import Subject, metric_subject
from simdom.report.words.voice import bare, fronted, sentence, state, state_change, state_one
from simdom.results.figures import Interval
from simdom.rules import Rules, differences
from simdom.rules.fields import DECLARED
from simdom.rules.warnings import idle_fields

LENGTH, OPENING = "deals_per_match", "first_opener_match_share"
CHANGED = ("more", "fewer")

# A change that the sample leaves open is still slight if it is under so many times the size that matters,
# or for an average under this share of it.
_SLIGHT_TIMES, _SLIGHT_SHARE = 4, 0.05
_THE_TILES = ("tile_set", "hand_size")  # a change of these is named before any other
_SMALL_EDGE, _WIDEST_MARGIN = 0.01, 0.1
# A title says "a little" of a share that moves by less than both of these.
_FEW_POINTS, _SMALL_PART = 0.02, 0.25
# A card leads with whichever of about a dozen metrics moved, so they share the 5% of error.
_BEYOND_CHANCE = 0.05 / 12
_MOST_CHANGES, _MOST_IN_A_PHRASE, _MOST_TOLD = 12, 2, 3


class Cell(NamedTuple):
    text: str
    span: str
    value: float
    change: str  # one of `CHANGED`, or `same`, `slight` or `unclear`; empty for today's rules


class Row(NamedTuple):
    subject: Subject
    label: str
    note: str
    cells: list[Cell]


class Side(NamedTuple):
    """One variant, as its column is headed and as the key explains it."""

    heading: str
    rules: str  # in one phrase
    name: str = ""
    changes: Sequence[str] = ()  # if they are too many for a phrase; the image then lists them under `name`


def change(result: CardResult, row: MetricRow) -> str:
    if row.variant == result.baseline:
        return ""
    if row.note == "unfinished":
        return row.note
    found = outcome(result, row)
    if found in CHANGED and (row.p_adjusted or 0) > _BEYOND_CHANCE:
        found = "unclear"
    is_share = result.measures[row.metric].is_share
    slight = max(
        _SLIGHT_TIMES * result.matters[row.metric], 0 if is_share else _SLIGHT_SHARE * row.interval.value
    )
    return (
        "slight"
        if found == "unclear" and -slight <= row.difference.low <= row.difference.high <= slight
        else found
    )


def row_groups(result: CardResult, say: Language) -> dict[str, list[Row]]:
    """Under their headings: first what moves, from the most to the least."""
    subjects = _subjects(result, say)
    groups: dict[str, list[Row]] = {
        key: [] for key in ("changed", "same", "slight", "unclear", "unfinished", "alone")
    }
    shares = [row.interval for own in subjects if own.is_share for row in about(own, result.rows)]
    most = min(column_decimals(shares, True), 1) if result.variants[1:] else 0
    for subject in subjects:
        rows = about(subject, result.rows)
        decimals = min(most, column_decimals([row.interval for row in rows], subject.is_share))
        cells = [_cell(result, row, decimals, say) for row in rows]
        label = say.optional("card.row", subject.name) or subject.label
        groups[_group_of([cell.change for cell in cells[1:]])].append(
            Row(subject, label, _note(result, subject, say), cells)
        )
    if groups["slight"]:
        groups["slight"] = sorted(
            groups.pop("same") + groups["slight"], key=lambda row: subjects.index(row.subject)
        )
    blind = {key: f"{key}_if_blind" for key in ("same", "slight") if result.unseen}
    return {say(f"card.group.{blind.get(key, key)}"): rows for key, rows in groups.items() if rows}


def _cell(result: CardResult, row: MetricRow, decimals: int, say: Language) -> Cell:
    if result.is_spoilt(row):
        return Cell("–", "", math.nan, change(result, row))
    spelt = spell(row.interval, result.measures[row.metric].is_share, say, decimals)
    return Cell(spelt.value, spelt.span, row.interval.value, change(result, row))


def warnings(result: CardResult, say: Language) -> list[str]:
    """What a reader must know before trusting the figures."""
    return [*map(sentence, unfinished_finding(result, say)), *on_the_players(result, say)]


def sides(result: CardResult, say: Language) -> list[Side]:
    """Nothing for a single set of rules, which the heading names."""
    (today, *others), (shared, named, _) = result.variants, names(result, say)
    if not others:
        return []

    def side(heading: str, name: str, rules: Rules, fields: Sequence[str]) -> Side:
        changes = each_change(rules, fields, say, _MOST_CHANGES // len(others))
        phrase = in_one_phrase(changes, say) or say("card.same_rules")
        text = say("card.named", name=name, changes=phrase) if name else capital(phrase)
        # Several proposals leave no room for a list each.
        is_listed = len(others) == 1 and len(changes) > _MOST_IN_A_PHRASE
        return Side(heading, text, name, [*map(capital, changes)] if is_listed else ())

    current = named[today.label].label
    if shared and len(result.changed) > 1:
        found = [side(say("card.today"), current, today.rules, result.changed)]
    else:
        found = [Side(say("card.today"), current)]
    for letter, variant in zip(_letters(result), others, strict=True):
        idle = idle_fields(variant.rules)
        fields = sorted(
            differences(today.rules, variant.rules),
            key=lambda own: (own in idle, own not in _THE_TILES, not DECLARED[own].often_argued),
        )
        origin = origin_of(variant.label, variant.rules, say)
        name = origin if origin != origin_of(today.label, today.rules, say) else ""
        found.append(side(letter if others[1:] else say("card.proposal"), name, variant.rules, fields))
    return found


def heading(result: CardResult, say: Language) -> str:
    shared = names(result, say).shared
    return say("card.heading.rules", rules=shared.label) if shared else say("card.heading.plain")


def title(result: CardResult, say: Language) -> str:
    others = [variant.label for variant in result.variants[1:]]
    if len(others) < 2 and result.often_unfinished:
        return capital(say("card.nothing.unfinished"))
    if not others:
        return capital(_portrait(result, say))
    if len(others) == 1:
        return capital(_verdict(result, others[0], say))
    alike = defaultdict[str, list[str]](list)
    for letter, label in zip(_letters(result), others, strict=True):
        alike[_verdict(result, label, say, is_brief=True)].append(letter)
    return capital(
        "; ".join(
            say("card.with", letters=say.listed(letters, "or"), verdict=own) for own, letters in alike.items()
        )
    )


def sentences(result: CardResult, say: Language) -> list[str]:
    """A few, which stand without the image."""
    shared, named, _ = names(result, say)
    first, *rest = filter(None, _findings(result, say))
    if shared or not result.variants[1:]:
        opening = [say("card.told", where=(shared or named[result.baseline]).where, finding=first)]
    else:
        opening = [say("card.todays_game", where=named[result.baseline].where), first]
    return [*map(sentence, opening + rest), *warnings(result, say)]


def small_print(result: CardResult, say: Language) -> str:
    rows = [row for own in _subjects(result, say) if own.is_share for row in estimated(result, own)]
    shares = [row.interval for row in rows if row.metric in result.focus]
    changes = [row.difference for row in rows if change(result, row) in CHANGED]
    parts = [
        say("card.played", deals=short(result.deals_played, say, 2), players=players(result.top_lineup, say)),
        say("card.margin", margin=margin(shares, True, min(column_decimals(shares, True), 1), say)),
        _smallest_change(changes, shares, say),
        say("card.weaker_pair", slips=say.number(1 / MISTAKES)),
        say("card.made", seed=result.seed),
    ]
    return " ".join(filter(None, parts))


def _smallest_change(changes: Sequence[Interval], shares: Sequence[Interval], say: Language) -> str:
    """Its own margin, if by the shares' margin a reader would take it for chance."""
    widest = max((own.high - own.low for own in shares if own.has_ends), default=0)
    least = min(changes, key=lambda own: abs(own.value), default=None)
    if least is None or abs(least.value) >= widest:
        return ""
    return say("card.smallest_change", margin=margin([least], True, 1, say))


def _subjects(result: CardResult, say: Language) -> list[Subject]:
    return list(dict.fromkeys([*_changed(result, say), *in_focus(result, say)]))


def _findings(result: CardResult, say: Language) -> list[str]:
    named, others = names(result, say).variants, [variant.label for variant in result.variants[1:]]
    if len(others) < 2 and result.often_unfinished:
        where = named[result.often_unfinished[-1].variant].where if others else ""
        return [fronted(where, say("card.nothing.unfinished"), say)]
    if not others:
        if _is_too_small(result):
            return [say("card.portrait.too_small")]
        subjects = in_focus(result, say)
        if DRAWS[1] in result.matters:
            outright = metric_subject(result, DRAWS[1], say)
            subjects = [outright if own.name == OPENING else own for own in subjects]
        told = [state_one(own.claim, about(own, result.rows)[0].interval, say) for own in subjects]
        return [say.listed(part) for part in (told[:-5], told[-5:-3], told[-3:])]
    if others[1:]:
        return [
            fronted(named[label].where, _figures(result, label, say, 2) or _verdict(result, label, say), say)
            for label in others
        ]
    (label,) = others
    return [
        fronted(named[label].where if result.changed else "", _verdict(result, label, say), say),
        _figures(result, label, say, _MOST_TOLD),
        _rest(result, label, say),
    ]


def _changed(result: CardResult, say: Language, label: str | None = None) -> list[Subject]:
    """What any proposal changes, or this one, from the most to the least.

    A row that a proposal gives another meaning comes last, since its figures are of different things.
    """
    rows = (row for row in result.rows if label in (None, row.variant))
    metrics = {row.metric for row in rows if change(result, row) in CHANGED}
    redefining = [f"card.note_under.{field}" for field in result.changed]
    found = [own for own in moved(result, say, label) if own.name in metrics]
    return sorted(found, key=lambda own: bool(_first_phrase(redefining, own, say)))


def _note(result: CardResult, subject: Subject, say: Language) -> str:
    """A rule that is in play may give a row another meaning."""
    in_play = (field for field in DECLARED if any(getattr(own.rules, field) for own in result.variants))
    return _first_phrase([*(f"card.note_under.{field}" for field in in_play), "card.note"], subject, say)


def _letters(result: CardResult) -> str:
    return "ABC"[: len(result.variants) - 1]


def _group_of(changes: Sequence[str]) -> str:
    if any(own in CHANGED for own in changes):
        return "changed"
    return next((key for key in ("unfinished", "unclear", "slight", "same") if key in changes), "alone")


def _row(result: CardResult, label: str, metric: str) -> MetricRow:
    return next(row for row in result.rows if (row.variant, row.metric) == (label, metric))


def _is_too_small(result: CardResult) -> bool:
    shares = (row.interval for row in result.rows if result.measures[row.metric].is_share)
    return not all(own.high - own.low <= 2 * _WIDEST_MARGIN for own in shares)


def _portrait(result: CardResult, say: Language) -> str:
    if _is_too_small(result):
        return say("card.portrait.too_small")
    length, opening, better = (
        _row(result, result.baseline, metric).interval for metric in (LENGTH, OPENING, BETTER_PAIR)
    )
    deals = say("card.portrait.length", x=say.number(length.value), n=rounded(length.value, 0))
    if metric_subject(result, BETTER_PAIR, say).has_halves:
        draws = [row.interval.value for row in result.rows if row.metric == DRAWS[0]]
        ends = [say("card.portrait.draws", x=say.number(100 * share)) for share in draws]
    else:
        ends = [say("card.portrait.better", x=say.number(100 * better.value))]
    return say.listed([deals, *ends, *_opening_edge(opening, say)])


def _opening_edge(share: Interval, say: Language) -> list[str]:
    """Nothing, if the sample leaves it open."""
    if share.low > 0.5 + _SMALL_EDGE:
        return [say("card.portrait.helps")]
    if share.high < 0.5 - _SMALL_EDGE:
        return [say("card.portrait.hurts")]
    is_small = share.low > 0.5 - 2 * _SMALL_EDGE and share.high < 0.5 + 2 * _SMALL_EDGE
    return [say("card.portrait.small")] if is_small else []


def _verdict(result: CardResult, label: str, say: Language, is_brief: bool = False) -> str:
    """What one proposal does, with no more said of the rest than the sample shows."""
    if result.rules_by_label[label] == result.variants[0].rules:
        return say("card.nothing.identical")
    if any(own.variant in (label, result.baseline) for own in result.often_unfinished):
        return say("card.nothing.unfinished")
    changed = _changed(result, say, label)
    leading = [own for own in changed if own.name not in BOOKKEEPING] or changed[:1]
    told = leading[: 1 if is_brief else 2]
    rest = _group_of(
        [change(result, _row(result, label, own.name)) for own in in_focus(result, say) if own not in told]
    )
    if not told:
        return say("card.nothing." + ("blind" if result.unseen and rest != "unclear" else rest))
    found = say.listed(_headline(own, _row(result, label, own.name), say) for own in told)
    if is_brief or result.unseen or leading != told or rest not in ("same", "slight"):
        return found
    return say("card.else." + ("same" if rest == "same" and changed == told else "slight"), finding=found)


def _headline(subject: Subject, row: MetricRow, say: Language) -> str:
    way, size = "more" if row.difference.value > 0 else "fewer", abs(row.difference.value)
    if subject.name == LENGTH:
        key = "slightly" if size < 0.4 else "half" if size < 0.75 else "deals"
        return say(f"card.{way}.{LENGTH}", by=say(f"card.by.{key}", x=say.number(size), n=rounded(size, 0)))
    is_small = size < min(_FEW_POINTS, _SMALL_PART * row.interval.value)
    tables = [f"card.slightly_{way}"] * is_small + [f"card.{way}"]
    return _first_phrase(tables, subject, say) or state_change(subject.claim, row.difference, say)


def _first_phrase(tables: Sequence[str], subject: Subject, say: Language) -> str:
    return next(filter(None, (say.optional(table, subject.name) for table in tables)), "")


def _figures(result: CardResult, label: str, say: Language, most: int) -> str:
    found = []
    for subject in _changed(result, say, label)[:most]:
        before, after = both = [_row(result, own, subject.name).interval for own in (result.baseline, label)]
        decimals = plain_decimals(both, subject.is_share)
        now, today = (
            state(subject.claim, after.value, decimals, say),
            bare(subject.claim, before.value, decimals, say),
        )
        found.append(say("card.against", finding=now, today=today))
    return say.listed(found)


def _rest(result: CardResult, label: str, say: Language) -> str:
    """What does not move, and what the sample leaves open."""
    groups = defaultdict[str, list[str]](list)
    for subject in (own for own in main_subjects(result, say) if own.name in result.focus):
        groups[change(result, _row(result, label, subject.name))].append(subject.mention)
    if groups["slight"]:
        groups["slight"] = groups.pop("same", []) + groups["slight"]
    found = "; ".join(
        say(f"card.rest.{key}", subjects=say.listed(groups[key], "nor" if key == "same" else "and"))
        for key in ("same", "slight", "unclear")
        if groups[key]
    )
    return say("card.rest.if_blind", finding=found) if found and result.unseen else found
