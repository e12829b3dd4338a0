"""Chooses the one reading of a sheet that gives finished matches, or says why there is none."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from simdom.errors import Phrase, SimdomError, joined, quote
from simdom.questions.check.reasons import REASONS
from simdom.questions.check.result import POINTS, SCORES, Layout, SheetAsRead
from simdom.questions.check.sheet.cells import SheetLike, Tab, called, path_of, read_tabs
from simdom.questions.check.sheet.details import with_details
from simdom.questions.check.sheet.headings import Headed, under_headings
from simdom.questions.check.sheet.mistaken import refuse_written_deals
from simdom.questions.check.sheet.roles import Roles, ways_to_take
from simdom.questions.check.sheet.rows import SheetReading, count_rows, readings
from simdom.questions.check.sheet.scores import ScoreJudge
from simdom.rules import Rules
from simdom.shell import command_line

_MOST_HEADINGS = 12  # in a message
_LONG_RUN = 3  # rows


def read_season(sheet: SheetLike, rules: Rules, given: Mapping[str, str]) -> SheetAsRead:
    file, judge = called(sheet), ScoreJudge(rules)
    tabs = [tab for tab in read_tabs(sheet) if any(map(any, tab.rows))]
    table = _table_of_scores(tabs, given, file)
    ways = [
        reading
        for roles in ways_to_take(table, given)
        for reading in readings(table, roles, _layouts(roles, given), judge)
    ]
    reading = _the_one_that_fits(ways, rules, file)
    matches, unread = with_details(reading, judge, file)
    taken = _taken(reading)
    return SheetAsRead(
        path=path_of(sheet),
        tab=table.tab,
        other_tabs=[tab.name for tab in tabs if tab.name != table.tab],
        layout=reading.layout,
        given=dict(given),
        columns=taken,
        unused=[own.heading for own in table.columns if own.heading not in taken.values()],
        matches=matches,
        left_out=reading.left_out,
        unread=unread,
    )


def _table_of_scores(tabs: Sequence[Tab], given: Mapping[str, str], file: str) -> Headed:
    """The first tab that has columns of scores."""
    if not tabs:
        raise SimdomError(Phrase("{file} is empty.", file=file))
    for tab in tabs:
        with suppress(SimdomError):
            if any(ways_to_take(table := under_headings(tab, given), given)):
                return table
    refuse_written_deals(tabs[0], file)
    first = under_headings(tabs[0], given)
    any(ways_to_take(first, given))  # a column that is given wrongly has its own message
    headings = [quote(own.heading) for own in first.columns]
    raise SimdomError(
        Phrase(
            "{file}: it is not clear which two columns hold the scores. The headings are {headings}.\n"
            "Add --column score_a=HEADING --column score_b=HEADING, or a row of headings if there is none.",
            case="unclear",
            file=file,
            headings=", ".join(headings[:_MOST_HEADINGS]) + ", …" * (len(headings) > _MOST_HEADINGS),
        )
    )


def _layouts(roles: Roles, given: Mapping[str, str]) -> list[Layout]:
    if "match" not in roles:
        if given.keys() & POINTS:
            raise SimdomError(
                Phrase(
                    "Each deal's points need the match they are of. Add --column match=HEADING",
                    case="no_match",
                )
            )
        return ["matches"]
    if given.keys() & POINTS:
        return ["points"]
    return ["matches", "running"] if given.keys() & SCORES else ["matches", "points", "running"]


def _taken(reading: SheetReading) -> dict[str, str]:
    """Each role's heading, from left to right."""
    renamed = dict(zip(SCORES, POINTS, strict=True)) if reading.layout == "points" else {}
    is_counted = reading.layout != "matches"
    return {
        renamed.get(role, role): column.heading
        for role, column in sorted(reading.roles.items(), key=lambda item: item[1].at)
        if not (role == "deals" and is_counted)
    }


def _the_one_that_fits(ways: Sequence[SheetReading], rules: Rules, file: str) -> SheetReading:
    # Single deals can pass for final scores under a clock or too low a target, so deals are looked for first.
    if any(map(_has_runs_of_deals, ways)):
        likely = ways = [own for own in ways if own.layout != "matches"]
    else:
        likely = [own for own in ways if own.layout == "matches"] or [*ways]
    if not (fitting := [own for own in likely if own.fits]):
        raise SimdomError(_why_none_fits(max(ways, key=_plausibility), rules, file))
    as_headed = [own for own in fitting if all(role == name for role, name in _scores_taken(own).items())]
    distinct: dict[object, SheetReading] = {}
    for own in as_headed or fitting:
        distinct.setdefault(tuple(match.score for match in own.matches), own)
    first, *others = distinct.values()
    if others:
        choices = joined(_choices([first, *others]), "\n")
        raise SimdomError(
            Phrase(
                "{file} gives finished matches in more than one way.\n{choices}",
                case="ambiguous",
                file=file,
                choices=choices,
            )
        )
    return first


def _has_runs_of_deals(reading: SheetReading) -> bool:
    """Whether most rows add up to matches of several deals, or are totals that climb, whatever the rules."""
    climbs = reading.layout == "running"
    runs = [own for own in reading.matches if own.rows[1:]]
    runs += [own for own in reading.misfits if climbs and own.flaw != "falls" and own.rows[_LONG_RUN:]]
    return 2 * count_rows(runs) > count_rows(reading.misfits + reading.matches)


def _scores_taken(reading: SheetReading) -> dict[str, str]:
    return {role: heading for role, heading in _taken(reading).items() if role in SCORES + POINTS}


def _choices(ways: Sequence[SheetReading]) -> Iterator[str]:
    holding = {
        "matches": Phrase("the final scores"),
        "points": Phrase("each deal's points"),
        "running": Phrase("running totals"),
    }
    for way in ways:
        scores = _scores_taken(way)
        first, second = map(quote, scores.values())
        flags = command_line([word for role in scores for word in ("--column", f"{role}={scores[role]}")])
        yield Phrase(
            "If {first} and {second} hold {what}, add {flags}",
            first=first,
            second=second,
            what=holding[way.layout],
            flags=flags,
        )


def _winners_range(reading: SheetReading) -> tuple[int, int]:
    """Of nine in ten of the higher scores, whether or not they fit the rules."""
    scores = sorted(max(own.score) for own in reading.matches + reading.misfits)
    return (scores[len(scores) // 20], scores[-1 - len(scores) // 20]) if scores else (0, 0)


def _plausibility(reading: SheetReading) -> float:
    """Whatever the target is, the winners' true scores lie close together."""
    low, high = _winners_range(reading)
    return low / (high or 1)


def _why_none_fits(reading: SheetReading, rules: Rules, file: str) -> str:
    if not (misfits := reading.misfits):
        first = next(iter(reading.left_out), None)
        example = _example(first.line, first.reason) if first else ""
        return Phrase("{file} holds no finished match.{example}", file=file, example=example)
    low, high = _winners_range(reading)
    message = Phrase(
        "{file}: {misfits:,} of {all:,} matches do not fit these rules, so the rules are probably other ones."
        "{example}\nThese go to {target:,}, and most winners here have {low:,} to {high:,}. "
        "Give yours with --rules.",
        case="other_rules",
        file=file,
        misfits=len(misfits),
        all=len(misfits) + len(reading.matches),
        example=_example(misfits[0].rows[0].line, misfits[0].flaw),
        target=rules.target,
        low=low,
        high=high,
    )
    if "match" in reading.roles or 2 * low >= high:
        return message
    return message + Phrase(" If each row is a deal, add --column match=HEADING", case="perhaps_deals")


def _example(line: int, flaw: str) -> str:
    return Phrase(" On line {line}, {reason}.", line=line, reason=REASONS[flaw])
