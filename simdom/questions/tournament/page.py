"""The report on a tournament."""

import math
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple, get_args

from simdom.errors import SimdomError
from simdom.language import Language, capital
from simdom.options import as_flags
from simdom.questions.chapter import Chapter
from simdom.questions.tournament.result import PairRow, TournamentResult
from simdom.report.charts.canvas import Chart
from simdom.report.charts.grid import heat_map
from simdom.report.charts.intervals import interval_chart
from simdom.report.charts.lines import line_chart
from simdom.report.charts.points import estimate_points, share_scale
from simdom.report.charts.scale import Point, Scale
from simdom.report.page import LONG_TABLE, Block, DataTable, Page, PageSection
from simdom.report.words import method
from simdom.report.words.cautions import cautions, unfinished
from simdom.report.words.digits import estimate_cells, figure, p_value, plain_decimals, short
from simdom.report.words.names import Name, kind_and_ways, players, rules_name
from simdom.report.words.subjects import Claim
from simdom.report.words.voice import Conclusion, fronted, highest, state, state_range
from simdom.results.base import FEW_UNFINISHED, Unit
from simdom.results.figures import Interval
from simdom.rules.fields import halves_matter

_TIME_UNITS = ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns"))
_MOST_NAMED = 3


class _Entrants(NamedTuple):
    """Bots of one `kind` are named by their ways of playing alone."""

    kind: str
    names: dict[str, str]


def page(result: TournamentResult, say: Language) -> Page:
    flags = as_flags(rules=method.rules_word(result.rules, result.name), timed=bool(result.seconds_per_deal))
    command = ["tournament", *result.bots, *flags, *method.sample_flags(result)]
    closing = [*method_blocks(result, say), *method.closing(result, command, say)]
    glance: list[Block] = [_sample_line(result, say), *cautions(result, say), _table(result, say)]
    glance += [_cost_table(result, say)] if result.seconds_per_deal else []
    parts = [*sections(result, say), method.section(closing, say)]
    return Page(question(result, say), conclusion(result, say).sentences(say), parts, glance)


def chapter(result: TournamentResult, say: Language) -> Chapter:
    parts, how = [*sections(result, say)], method_blocks(result, say)
    return Chapter(question(result, say), conclusion(result, say), parts, how, cautions(result, say))


def question(result: TournamentResult, say: Language) -> str:
    key = "ways" if _entrants(result, say).kind else "players"
    return say(f"tournament.question.{key}", where=rules_name(result.name, result.rules, say).where)


def conclusion(result: TournamentResult, say: Language) -> Conclusion:
    tiers, named = _tiers(result), _entrants(result, say).names
    order = "; ".join(say.listed((named[bot] for bot in tier), "or") for tier in tiers)
    ranking = [say("tournament.ranking", bots=order)] if len(tiers) > 2 else []
    return Conclusion([_finding(result, say), *ranking], _players(result, say))


def sections(result: TournamentResult, say: Language) -> Iterator[PageSection]:
    charts = [matrix(result, say), estimates(result, say)] if _with_first(result) else []
    yield PageSection("", [*cautions(result, say), *charts[len(result.bots) == 2 :], _table(result, say)])
    if result.seconds_per_deal and charts:
        blocks: list[Block] = [cost(result, say), _cost_table(result, say), say("tournament.timing")]
        yield PageSection(say("tournament.heading.cost"), blocks)


def method_blocks(result: TournamentResult, say: Language) -> list[Block]:
    return [
        method.rules_in_words(result.name, result.rules, say),
        f"{_sample_line(result, say)} {say('tournament.method')}",
        *[say("report.method.unit.chain")] * (result.method == "chain"),
    ]


def matrix(result: TournamentResult, say: Language) -> Chart:
    """The columns go by number, so that many fit a phone."""
    named = _entrants(result, say).names
    numbers = {bot: str(place) for place, bot in enumerate(_ranking(result), 1)}
    labels = {bot: f"{number}. {capital(named[bot])}" for bot, number in numbers.items()}
    placed = [(numbers[row.opponent], labels[row.bot], result.share(row)) for row in _drawable(_rows(result))]
    found = estimate_points(placed, True, say)
    points = [own._replace(text=figure(own.value, True, 0, say)) for own in found]
    sides = ("", [*labels.values()]), (say("tournament.column.opponent"), [*numbers.values()])
    title, below = _titled(result, _finding(result, say), say), method.footer(_sample_line(result, say), say)
    return heat_map("matrix", title, below, points, _scale(result, say), *sides)


def estimates(result: TournamentResult, say: Language) -> Chart:
    points, title = _against_first(result, say)
    below = method.footer(_sample_line(result, say), say, say("report.bars"))
    return interval_chart("estimates", title, below, points, _scale(result, say))


def cost(result: TournamentResult, say: Language) -> Chart:
    if not result.seconds_per_deal:
        raise SimdomError("This tournament was not timed. Run it with timed=True (--timed).")
    (found, title), named = _against_first(result, say), _entrants(result, say).names
    first = capital(named[result.bots[0]])
    points = [Point(first, first, 0.5, 0.5, 0.5), *(own._replace(series=own.place) for own in found[::-1])]
    places = {capital(named[bot]): math.log10(time) for bot, time in result.seconds_per_deal.items()}
    powers = range(math.floor(min(places.values())), math.ceil(max(places.values())) + 1)
    ticks = {_duration(10.0**power, say): float(power) for power in powers}
    below = method.footer(_sample_line(result, say), say, say("tournament.timing"))
    across = say("tournament.column.cost")
    return line_chart("cost", title, below, points, _scale(result, say), across, places, ticks)


CHARTS = {"matrix": matrix, "estimates": estimates, "cost": cost}


def _rows(result: TournamentResult) -> list[PairRow]:
    """Without the pairs for which no match finished."""
    return [row for row in result.rows if result.share(row).is_defined]


def _with_first(result: TournamentResult) -> list[PairRow]:
    """Each bot against the first one listed, the best first."""
    rows = [row for row in _rows(result) if row.opponent == result.bots[0]]
    return sorted(rows, key=lambda row: -result.share(row).value)


def _drawable(rows: list[PairRow]) -> list[PairRow]:
    if not rows:
        raise SimdomError("No match finished, so there is nothing to draw.")
    return rows


def _ranking(result: TournamentResult) -> list[str]:
    shares = [(row.bot, result.share(row).value) for row in _rows(result)]
    return sorted(result.bots, key=lambda bot: -sum(share for own, share in shares if own == bot))


def _entrants(result: TournamentResult, say: Language) -> _Entrants:
    parts = {bot: kind_and_ways(bot, say) for bot in result.bots}
    kinds = {kind for kind, _ in parts.values()}
    if len(kinds) > 1:
        return _Entrants("", {bot: players(bot, say) for bot in result.bots})
    common = set.intersection(*({*ways} for _, ways in parts.values()))
    own = {bot: [way for way in ways if way not in common] for bot, (_, ways) in parts.items()}
    named = {bot: say.listed(ways) or say("names.way.usual") for bot, ways in own.items()}
    return _Entrants(kinds.pop(), named)


def _players(result: TournamentResult, say: Language) -> str:
    """Who was playing, if they are all of one kind."""
    kind = _entrants(result, say).kind
    return say("names.table.alike", players=kind) if kind else ""


def _titled(result: TournamentResult, finding: str, say: Language) -> str:
    return capital(fronted(_players(result, say), finding, say))


def _tiers(result: TournamentResult) -> list[list[str]]:
    """The ranking, cut wherever all above the cut clearly beat all below it."""
    clear = (row for row in _rows(result) if row.p_adjusted is not None and row.p_adjusted < 0.05)
    wins = {(row.bot, row.opponent) for row in clear if result.share(row).value > 0.5}
    ranking = _ranking(result)
    cuts = [at for at in range(len(ranking) + 1) if wins.issuperset(product(ranking[:at], ranking[at:]))]
    return [ranking[start:stop] for start, stop in pairwise(cuts)]


def _finding(result: TournamentResult, say: Language) -> str:
    (first, second, *_), (kind, named), top = _ranking(result), _entrants(result, say), _tiers(result)[0]
    row = next((row for row in _rows(result) if (row.bot, row.opponent) == (first, second)), None)
    if row is None:
        return say("tournament.unfinished")
    stopped = result.unfinished / sum(own.n for own in result.rows) if result.decided_by == "matches" else 0
    if stopped > FEW_UNFINISHED:
        return say("summary.unfinished", finding=unfinished(stopped, say))
    if len(top) > 1:
        key = "close" if len(top) <= _MOST_NAMED else "crowd"
        return say(f"tournament.{key}", bots=say.listed(named[bot] for bot in top), n=len(top))
    key = "players" if not kind else "ways" if len(result.bots) > 2 else "two_ways"
    claim = _claim(result, f"leads.{key}", say, first=named[first], second=named[second])
    return _state_share(claim, result.share(row), say)


def _claim(result: TournamentResult, key: str, say: Language, **names: str) -> Claim:
    claim = Claim.of(f"tournament.{key}", result.decided_by, say, **names)
    return claim.under([result.rules], result.decided_by, say)


def _state_share(claim: Claim, share: Interval, say: Language) -> str:
    """With enough decimals to tell it from a half."""
    return state(claim, share.value, plain_decimals([share, Interval(0.5, 0.5, 0.5)], True), say)


def _against_first(result: TournamentResult, say: Language) -> tuple[list[Point], str]:
    rows, (kind, named) = _drawable(_with_first(result)), _entrants(result, say)
    shares = [(Name(capital(named[row.bot]), named[row.bot]), result.share(row)) for row in rows]
    top = highest(shares) if all(found.has_ends for _, found in shares) else [name for name, _ in shares]
    key = "many" if len(top) > 1 else "ways" if kind else "players"
    claim = _claim(result, f"against.{key}", say, base=named[result.bots[0]], bot=top[0].where)
    best = [found for name, found in shares if name in top]
    finding = state_range(claim, best, say) if best[1:] else _state_share(claim, best[0], say)
    placed = [(name.label, "", found) for name, found in shares]
    return estimate_points(placed, True, say, [name.label for name in top]), _titled(result, finding, say)


def _scale(result: TournamentResult, say: Language) -> Scale:
    return share_scale(say(f"tournament.axis.{result.decided_by}"), say)


def _table(result: TournamentResult, say: Language) -> DataTable:
    """Each pair once, the higher ranked first. The CSV file has both orders."""
    rank, named = _ranking(result).index, _entrants(result, say).names
    pairs = [row for row in result.rows if rank(row.bot) < rank(row.opponent)]
    pairs.sort(key=lambda row: (rank(row.bot), rank(row.opponent)))
    by_deal, by_match = (
        estimate_cells([row.share_of(unit) for row in pairs], True, say) for unit in get_args(Unit)
    )
    rows = []
    for row, deals, matches in zip(pairs, by_deal, by_match, strict=True):
        shares = [deals[0], *matches] if result.decided_by == "matches" else deals
        p = "" if row.p_adjusted is None else p_value(row.p_adjusted, say)
        rows.append([capital(named[row.bot]), capital(named[row.opponent]), *shares, p])
    keys = ["bot", "opponent", "deals", *["matches"] * (result.decided_by == "matches")]
    halved = [key for key in keys[2:] if halves_matter(result.rules, key)]
    headings = [say(f"tournament.{'axis' if key in halved else 'column'}.{key}") for key in keys]
    headings += [say("summary.column.interval"), say("compare.column.p")]
    csv_rows, is_long = [row.to_dict() for row in result.rows], len(rows) > LONG_TABLE
    return DataTable("tournament", headings, rows, csv_rows, say("tournament.pairs"), 2, folded=is_long)


def _cost_table(result: TournamentResult, say: Language) -> DataTable:
    times = result.seconds_per_deal.items()
    csv_rows = [{"bot": bot, "seconds_per_deal": seconds} for bot, seconds in times]
    rows = [[capital(players(bot, say)), _duration(seconds, say)] for bot, seconds in times]
    return DataTable("cost", [say("tournament.column.bot"), say("tournament.column.cost")], rows, csv_rows)


def _duration(seconds: float, say: Language) -> str:
    size, unit = next((found for found in _TIME_UNITS if seconds >= 0.995 * found[0]), _TIME_UNITS[-1])
    return f"{short(seconds / size, say, 2)} {unit}"


def _sample_line(result: TournamentResult, say: Language) -> str:
    name, size = rules_name(result.name, result.rules, say).label, method.sample_size(result, say)
    return say("tournament.sample", name=name, size=size, seed=result.seed)
