"""What a report calls a measure. A built-in one has words in each language; a user's may have only its name.

That name is any text at all, so it is never re-cased, looked up as a phrase, or used for a file.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from simdom.language import Language, capital
from simdom.report.words.digits import short
from simdom.report.words.names import Name, in_own_words
from simdom.results.figures import Level
from simdom.results.measures import AMOUNT, MeasureInfo
from simdom.results.sampled import WithMeasures, users
from simdom.rules.fields import halves_matter
from simdom.rules.model import Rules

# The keys under `metrics.amount`, where they do not follow from what the metric counts.
_UNITS = {
    "opener_first_deal_share": "matches",
    "tied_given_block": "blocks",
    "bonus_share": "points",
    "points_per_deal": "score",
    "deals_per_match": "length",
    "minutes": "minutes",
}
_CLEARLY_BETTER = 0.502
_SLOT = "\0"  # which no name can hold


@dataclass(frozen=True)
class Claim:
    """A statement that lacks only its amount, such as "the line is blocked in ... deals in 100"."""

    before: str
    after: str
    unit: str  # a key under `metrics.amount`

    @classmethod
    def of(cls, key: str, unit: str, say: Language, **values: object) -> "Claim":
        before, _, after = say(key, x=_SLOT, **values).partition(_SLOT)
        return cls(before, after, unit)

    def with_halves(self, reason: str, say: Language) -> "Claim":
        """For a share that is no count of wins. `reason` is a key under `metrics.halves`."""
        before = self.before + say("metrics.equivalent")
        return Claim(before, f"{self.after} ({say(f'metrics.halves.{reason}')})", self.unit)

    def under(self, rules: Iterable[Rules], counts: str, say: Language) -> "Claim":
        """For a share of `deals`, `matches` or `ties`, in which those that nobody won count half."""
        return self.with_halves(counts, say) if any(halves_matter(own, counts) for own in rules) else self

    @property
    def is_share(self) -> bool:
        return self.unit not in ("length", "minutes", "score", "plain")


@dataclass(frozen=True)
class Subject:
    """A metric or a breakdown, in one language."""

    name: str  # its key in the result
    info: MeasureInfo = field(hash=False)
    file_name: str  # of its charts and tables
    heading: str  # over a section or a table, or beside an axis
    label: str  # the same, without any aside in brackets
    mention: str  # inside a sentence
    claim: Claim
    has_halves: bool = False  # so many deals or matches count half that it is no count of wins

    @property
    def is_share(self) -> bool:
        return self.info.is_share


def metric_subject(result: WithMeasures, metric: str, say: Language) -> Subject:
    info = result.measures[metric]
    if info.is_users:
        return next(own for own in users_metrics(result, say) if own.name == metric)
    pair = say("metrics.pair." + ("better" if info.side == "team0" and _team0_is_better(result) else "first"))
    label = say(f"metrics.{metric}", pair=pair)
    aside, topic = (say.optional(f"metrics.{table}", metric, pair=pair) for table in ("aside", "topic"))
    unit = _UNITS.get(metric, info.counts if info.is_share else "plain")
    plain = claim = Claim.of(f"metrics.clause.{metric}", unit, say, pair=pair)
    if info.fair:
        claim = plain.under(result.all_rules(), info.counts, say)
    heading, mention = f"{label} ({aside})" if aside else label, topic or _lowered(label)
    halved = claim is not plain
    return Subject(metric, info, metric, heading, heading if halved else label, mention, claim, halved)


def breakdown_subject(result: WithMeasures, by: str, say: Language) -> Subject:
    info = result.breakdown_measures[by]
    if info.is_users:
        return next(own for own in users_breakdowns(result, say) if own.name == by)
    label, claim = say(f"report.breakdown.{by}"), Claim.of(f"report.clause.{by}", "deals", say)
    # Unless it was asked for, a comparison shows only hands so full of doubles that the other pair has none.
    if by.startswith("most_doubles") and result.shows_whole(by):
        claim = claim.with_halves("hands", say)
    else:
        claim = claim.under(result.all_rules(), "ties" if by in ("ending", "last_player") else "deals", say)
    return Subject(by, info, by, label, label, _lowered(label), claim)


def users_metrics(result: WithMeasures, say: Language) -> list[Subject]:
    return _users(result.measures, 1, say)


def users_breakdowns(result: WithMeasures, say: Language) -> list[Subject]:
    return _users(result.breakdown_measures, 1 + len(users_metrics(result, say)), say)


def level_name(breakdown: Subject, level: Level, say: Language) -> Name:
    if breakdown.info.is_users:
        label = _users_level(level, say)
        return Name(label, say("measures.at", level=label))
    table = f"report.level.{breakdown.name}"
    key = next((key for key in (str(level), "other") if key in say.keys(table)), None)
    where = say(f"{table}.{key}", n=level) if key else str(level)
    return Name(capital(where), where)


def _users_level(level: Level, say: Language) -> str:
    if isinstance(level, bool):
        return say("measures.true" if level else "measures.false")
    if isinstance(level, int):
        return say.number(level)
    return level if isinstance(level, str) else short(level, say, 12)


def definition(subject: Subject, say: Language) -> list[str]:
    """A sentence for a user's measure, and none for a built-in one."""
    text = subject.info.definition
    return [] if text is None else [say("measures.defined", name=subject.mention, definition=text)]


def _lowered(label: str) -> str:
    return label[0].lower() + label[1:]


def _team0_is_better(result: WithMeasures) -> bool:
    """Whether team 0 is clearly ahead in every row, and so may be called the better pair."""
    even = {name for name, info in result.measures.items() if info.side == "team0" and info.fair}
    lows = [low for metric in even for low in result.lows(metric)]
    return bool(lows) and all(low > _CLEARLY_BETTER for low in lows)


def _users(infos: dict[str, MeasureInfo], first_number: int, say: Language) -> list[Subject]:
    return [
        _users_subject(name, infos[name], place, say) for place, name in enumerate(users(infos), first_number)
    ]


def _users_subject(name: str, info: MeasureInfo, place: int, say: Language) -> Subject:
    label = in_own_words(info.words.label, say) if info.words else name
    quoted = say("measures.quoted", name=label)
    if info.words:
        before, _, after = in_own_words(info.words.claim, say).partition(AMOUNT)
        claim = Claim(before, after, info.counts if info.is_share else "plain")
    else:
        claim = Claim.of("measures.clause", "percent" if info.is_share else "plain", say, name=quoted)
    return Subject(name, info, f"measure-{place}", label, label, quoted, claim)
