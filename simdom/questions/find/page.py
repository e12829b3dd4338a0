"""A search's answer as an image, as sentences to paste and as a report."""

from collections.abc import Iterator

from simdom.language import Language, capital
from simdom.options import as_flags
from simdom.questions.card import at_large
from simdom.questions.card import page as card
from simdom.questions.card.result import MINUTES, USUAL_BOT
from simdom.questions.card.sides import Side, Sides, in_order, sides_of
from simdom.questions.chapter import Chapter
from simdom.questions.find.result import Requirement, SearchResult
from simdom.report.charts.canvas import Chart
from simdom.report.charts.poster import PosterBlock, poster
from simdom.report.charts.poster_blocks import Key, Line, Notice
from simdom.report.page import Page
from simdom.report.words import method
from simdom.report.words.digits import short
from simdom.report.words.names import each_change, in_one_phrase, players
from simdom.report.words.subjects import metric_subject
from simdom.report.words.voice import fronted, sentence, state
from simdom.rules import Rules, differences

_MOST_NAMED, _COLUMNS, _MOST_CHANGES = 2, 4, 8


def page(result: SearchResult, say: Language) -> Page:
    told = [*sentences(result, say), say("find.method"), *_searched(result, say)]
    return card.chapter_with(result, image(result, say), told, _words(result), say).alone(result, say)


def chapter(result: SearchResult, say: Language) -> Chapter:
    told = [*_told(result, say), *_searched(result, say)]
    own = card.chapter_with(result, image(result, say), told, _words(result), say)
    return own._replace(question=_asked(result, say))


def image(result: SearchResult, say: Language) -> Chart:
    sides = sides_by_place(result, say)
    key = [(own.name, capital(own.changes)) for own in sides.all if sides.all[1:]]
    blocks: list[PosterBlock] = [
        Key([(say("find.wanted"), capital(_wanted(result, say)))]),
        Key(key),
        Notice(" ".join([*_doubts(result, sides, say), *card.warnings(result, say)])),
    ]
    if MINUTES in result.wished:
        blocks += at_large.lead_blocks(result, metric_subject(result, MINUTES, say), sides, say)
    wished = [metric_subject(result, own, say) for own in result.wished if own != MINUTES]
    usual = [own for own in at_large.columns(result, [], say) if own.name not in result.wished]
    blocks += [at_large.grid(result, [*wished, *usual][: max(_COLUMNS, len(wished))], sides, say)]
    blocks += [Line(" ".join(_tried(result, say)))]
    return poster("card", card.heading(sides, say), title(result, say), blocks, card.small_print(result, say))


CHARTS = {"card": image}


def title(result: SearchResult, say: Language) -> str:
    sides = sides_by_place(result, say)
    side = _first(result, sides)
    if result.choices:
        return capital(_advice(side, _findings(result, side, result.wished[:1], say), sides, say))
    missed = [own.metric for own in result.needs_that_are("missed", side.label) or result.needs]
    values = {"changes": side.changes, "finding": _findings(result, side, missed, say)}
    return capital(say("find.none." + ("today" if side is sides.all[0] else "nearest"), **values))


def sentences(result: SearchResult, say: Language) -> list[str]:
    return [sentence(_asked(result, say)), *_told(result, say)]


def _asked(result: SearchResult, say: Language) -> str:
    game = sides_of(result, say).game
    return capital(say("find.intro", where=game and game.where, wanted=_wanted(result, say)))


def _told(result: SearchResult, say: Language) -> list[str]:
    sides = sides_by_place(result, say)
    first, today = _first(result, sides), sides.all[0]
    if result.choices:
        found = [_advice(first, _findings(result, first, result.wished, say), sides, say)]
    else:
        found = [title(result, say)]
    if first is not today:
        found += [say("find.today", finding=_findings(result, today, result.wished, say))]
    if others := _chosen(result, sides)[1:]:
        ways = (say("find.as_today") if own is today else own.changes for own in others)
        found += [say("find.or_else", changes=say("find.or").join(ways))]
    told = [*map(sentence, found), *_doubts(result, sides, say), *_tried(result, say)]
    return [
        *told,
        *map(sentence, card.pace_taken(result, say) * (MINUTES in result.wished)),
        *card.warnings(result, say),
    ]


def method_notes(result: SearchResult, say: Language) -> list[str]:
    return [say("find.method"), *_searched(result, say), *card.method_notes(result, say)]


def command(result: SearchResult, say: Language) -> str:
    """The choices as `card` takes them, and then the search itself."""
    flags = as_flags(bots=result.top_lineup != USUAL_BOT and result.top_lineup, pace=f"{result.pace:g}")
    both = ["card", *method.named_rules_words(result.rules_by_label), *flags], _words(result)
    return "\n".join(method.to_paste(own, say) for own in both)


def sides_by_place(result: SearchResult, say: Language) -> Sides:
    """Each is named by its place among the choices."""
    sides = sides_of(result, say)

    def name(side: Side) -> str:
        if side is sides.all[0]:
            return say("card.today")
        place = result.choices.index(side.label) + 1 if result.choices[1:] else 0
        return say(f"find.choice.{place}" if result.choices else "find.nearest")

    return sides._replace(all=[own._replace(name=name(own)) for own in sides.all])


def _chosen(result: SearchResult, sides: Sides) -> list[Side]:
    return [own for label in result.choices for own in sides.all if own.label == label]


def _first(result: SearchResult, sides: Sides) -> Side:
    """Or, with no choice, the nearest."""
    return [*_chosen(result, sides), sides.all[-1]][0]


def _advice(side: Side, finding: str, sides: Sides, say: Language) -> str:
    return say("find." + ("keep" if side is sides.all[0] else "play"), changes=side.changes, finding=finding)


def _findings(result: SearchResult, side: Side, metrics: list[str], say: Language) -> str:
    return say.listed(
        state(
            own.claim, result.row(side.label, own.name).interval.value, _decimals(result, own.name, say), say
        )
        for own in (metric_subject(result, name, say) for name in dict.fromkeys(metrics))
    )


def _decimals(result: SearchResult, metric: str, say: Language) -> int:
    """A figure that is held to a limit gets at least one decimal."""
    has_limit = metric != MINUTES and any(own.metric == metric for own in result.needs)
    return max(at_large.decimals_for(result, metric_subject(result, metric, say)), int(has_limit))


def _wanted(result: SearchResult, say: Language) -> str:
    wishes = [_need(result, own, say) for own in result.needs]
    if result.best and result.best_metric:
        claim = metric_subject(result, result.best_metric, say).claim
        way, things = (
            "greatest" if result.best == result.best_metric else "least",
            say(f"metrics.things.{claim.unit}"),
        )
        wishes += [claim.before + say(f"find.{way}", things=things) + claim.after]
    return "; ".join(wishes)


def _need(result: SearchResult, need: Requirement, say: Language) -> str:
    claim = metric_subject(result, need.metric, say).claim
    limit = need.limit * (100 if claim.is_share else 1)
    amount = say(f"metrics.amount.{claim.unit}", x=short(limit, say, 6), n=limit)
    if need.metric == MINUTES:
        return claim.before + amount + claim.after if need.is_most else say("find.lasting", x=amount)
    return claim.before + say("find.at_most" if need.is_most else "find.at_least", x=amount) + claim.after


def _doubts(result: SearchResult, sides: Sides, say: Language) -> Iterator[str]:
    for side in _chosen(result, sides):
        if needs := result.needs_that_are("borderline", side.label):
            whether = say.listed(_need(result, own, say) for own in needs)
            yield sentence(
                fronted(side.where if sides.all[1:] else "", say("find.borderline", need=whether), say)
            )
    if (second := result.second_opinion) and second.prefers:
        where = say.listed(own.where for own in sides.all if own.label in second.prefers)
        yield sentence(say("find.disagree", players=players(second.bot, say), where=where))


def _tried(result: SearchResult, say: Language) -> Iterator[str]:
    yield sentence(say("find.tried", x=say.number(result.tried), n=result.tried))
    if result.as_good:
        today, unnamed = result.variants[0].rules, len(result.as_good) - _MOST_NAMED
        ways = [_changes(today, own.rules, say) for own in result.as_good[:_MOST_NAMED]]
        ways += [say("find.more", x=say.number(unnamed), n=unnamed)] * (unnamed > 0)
        yield sentence(say("find.as_good", changes="; ".join(ways)))
    if (second := result.second_opinion) and not second.prefers:
        yield sentence(say("find.agree", players=players(second.bot, say)))


def _changes(today: Rules, rules: Rules, say: Language) -> str:
    changes = each_change(rules, in_order(differences(today, rules), rules), say, _MOST_CHANGES)
    return in_one_phrase(changes, say) or say("find.as_today")


def _searched(result: SearchResult, say: Language) -> Iterator[str]:
    if untried := result.candidates - result.tried:
        yield say("find.untried", x=say.number(untried))
    for reason, count in result.left_out.items():
        yield say(f"find.left_out.{reason}", x=say.number(count))
    if result.dropped:
        yield say("find.dropped", labels="; ".join(result.dropped))


def _words(result: SearchResult) -> list[str]:
    flags = as_flags(
        vary=result.vary,
        need=[own.text for own in result.needs],
        best=result.best,
        bots=result.top_lineup != USUAL_BOT and result.top_lineup,
        pace=f"{result.pace:g}",
        seed=result.seed,
    )
    return ["find", *method.named_rules_words({result.baseline: result.variants[0].rules}), *flags]
