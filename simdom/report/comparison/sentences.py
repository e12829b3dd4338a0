"""The answer, computed from the results. Each function gives the sentences of one kind of answer."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter

from simdom.language import Language
from simdom.report.breakdowns import TELLING, level_name, spread_title
from simdom.report.comparison.rows import (
    amount,
    baseline,
    contrasted,
    estimated,
    matters,
    rare_cases,
    top_lineup,
    where,
)
from simdom.report.digits import brief, chance, number, percent, short, spell, spell_difference
from simdom.report.page import Document
from simdom.report.summary import metric_name
from simdom.runs.metrics import METRICS
from simdom.studies.comparison import SAME_DEALS

_METRICS_ANSWERED = 2
_VARIANTS_NAMED = 5  # in one sentence; of more, only the extremes are


def answer(result: Document, say: Language) -> list[str]:
    return [sentence for kind in result["answer"] for sentence in _KINDS[kind](result, say)]


def difference_finding(result: Document, metric: str, bots: str, say: Language) -> str:
    subject, rows = metric_name(metric, say), where(result["table"], metric=metric, bots=bots)
    judged = [row for row in rows if row["verdict"]]
    if not judged:
        return say(
            "compare.no_verdict", subject=subject, note=note_text(rows[-1]["note"] or "undefined", say)
        )
    row, is_share = max(judged, key=lambda row: abs(row["diff"])), METRICS[metric].is_share
    texts = spell_difference(row, is_share, say)
    values = {"subject": subject, "variant": row["variant"], "base": baseline(result), **texts}
    values |= {"diff": amount(texts["diff"], metric, say), "matters": matters(result, metric, say)}
    values |= {
        "before": brief(rows[0], is_share, say),
        "after": brief(row, is_share, say),
    }
    if len(judged) == 1:
        return say("compare.one", **values, verdict=say(f"compare.meaning.{row['verdict']}", **values))
    verdicts = Counter(row["verdict"] for row in judged)
    if len(verdicts) == 1:
        return say(f"compare.all.{row['verdict']}", **values)
    tally = [say(f"compare.tally.{verdict}", n=n, **values) for verdict, n in sorted(verdicts.items())]
    return say("compare.several", **values, tally=", ".join(tally))


def range_finding(result: Document, metric: str, bots: str, say: Language) -> str:
    """Over the variants or, if there is only one, over the line-ups."""
    is_one = len(result["variants"]) == 1
    rows = estimated(result, metric) if is_one else estimated(result, metric, bots=bots)
    named = [(row["bots" if is_one else "variant"], row) for row in rows]
    return spread_title(metric_name(metric, say), named, METRICS[metric].is_share, say)


def flip_finding(result: Document, bots: str, say: Language) -> str:
    rows = [row for row in where(result["flips"], bots=bots) if row["flipped"] is not None]
    most = max(where(rows, level=rows[-1]["level"]), key=itemgetter("flipped"))
    shares = [
        say(
            f"compare.flips.of_{row['level']}",
            share=brief({**row, "estimate": row["flipped"]}, True, say),
        )
        for row in where(rows, variant=most["variant"])
    ]
    key = "one" if len(result["variants"]) == 2 else "most"
    return say(
        f"compare.flips.{key}",
        variant=most["variant"],
        base=baseline(result),
        shares=say("compare.and").join(shares),
    )


def flip_caveat(result: Document, say: Language) -> list[str]:
    kinds = {row["same_play"] for row in result["flips"]}
    return (
        [say("compare.flips." + ("own" if all(kinds) else "some" if any(kinds) else "diverges"))]
        if kinds
        else []
    )


def interaction_finding(result: Document, metric: str, say: Language) -> list[str]:
    rows = [
        row for row in where(result["interactions"], metric=metric, bots=top_lineup(result)) if row["verdict"]
    ]
    if not rows:
        return []
    row, verdicts = max(rows, key=lambda row: abs(row["diff"])), {row["verdict"] for row in rows}
    verdict = next(kind for kind in ("different", "unclear", "negligible") if kind in verdicts)
    texts = spell_difference(row, METRICS[metric].is_share, say)
    texts |= {"diff": amount(texts["diff"], metric, say), "subject": metric_name(metric, say)}
    return [_by(result, say(f"compare.interaction.{verdict}", variant=row["variant"], **texts), say)]


def note_text(note: str, say: Language) -> str:
    return say(f"compare.note.{note.replace(' ', '_')}")


def capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _by(result: Document, finding: str, say: Language) -> str:
    return say("compare.with_bots", bots=top_lineup(result), finding=finding.removesuffix(".")) + "."


def _difference(result: Document, say: Language) -> Iterator[str]:
    if len(result["variants"]) == 1:
        yield from _range(result, say)
        return
    for metric in result["focus"][:_METRICS_ANSWERED]:
        yield _by(result, difference_finding(result, metric, top_lineup(result), say), say)
    yield from interaction_finding(result, result["focus"][0], say)
    yield from _by_level_of_play(result, contrasted(estimated(result, result["focus"][0])), "diff", say)


def _range(result: Document, say: Language) -> Iterator[str]:
    is_one = len(result["variants"]) == 1
    for metric in result["focus"]:
        finding = range_finding(result, metric, top_lineup(result), say)
        rows = estimated(result, metric, bots=top_lineup(result))
        if 1 < len(rows) <= _VARIANTS_NAMED:
            each = [f"{brief(row, METRICS[metric].is_share, say)} ({row['variant']})" for row in rows]
            finding = f"{metric_name(metric, say)}: {', '.join(each)}"
        yield capital(finding) + "." if is_one else _by(result, finding, say)
    if not is_one:
        yield from _by_level_of_play(result, estimated(result, result["focus"][0]), "estimate", say)


def _by_level_of_play(result: Document, rows: Sequence[Document], key: str, say: Language) -> Iterator[str]:
    """It depends on the level if two line-ups' intervals are further apart than the size that matters."""
    metric, (low, high) = result["focus"][0], ("diff_low", "diff_high") if key == "diff" else ("low", "high")
    rows = [row for row in rows if row[low] is not None]
    pairs = [(a, b) for a in rows for b in rows if a["variant"] == b["variant"] and a["bots"] != b["bots"]]
    if not pairs:
        return
    a, b = max(pairs, key=lambda pair: pair[1][low] - pair[0][high])
    is_share = METRICS[metric].is_share
    texts = [
        amount(spell_difference(row, is_share, say)["diff"], metric, say)
        if key == "diff"
        else brief(row, is_share, say)
        for row in (a, b)
    ]
    depends = b[low] - a[high] > result["matters"][metric]
    values = {"a": texts[0], "b": texts[1], "a_bots": a["bots"], "b_bots": b["bots"], "variant": a["variant"]}
    values |= {"what": say(f"compare.level.{key}", subject=metric_name(metric, say))}
    yield say(
        "compare.level." + ("depends" if depends else "steady"),
        **values,
        matters=matters(result, metric, say),
    )


def _fairest(result: Document, say: Language) -> Iterator[str]:
    metric = result["focus"][0]
    for bots in reversed(result["lineups"]):
        rows = [row for row in estimated(result, metric, bots=bots) if row["low"] is not None]
        if rows:
            best, worst = (pick(rows, key=lambda row: abs(row["estimate"] - 0.5)) for pick in (min, max))
            reach = max(abs(best["low"] - 0.5), abs(best["high"] - 0.5))
            close = [
                row
                for row in rows
                if row is not best and row["low"] < 0.5 + reach and row["high"] > 0.5 - reach
            ]
            texts = {name: brief(row, True, say) for name, row in (("share", best), ("furthest", worst))}
            found = say(
                "compare.fairest",
                bots=bots,
                subject=metric_name(metric, say),
                best=best["variant"],
                worst=worst["variant"],
                **texts,
            )
            yield found + (
                " "
                + say(
                    "compare.as_fair", best=best["variant"], others="; ".join(row["variant"] for row in close)
                )
                if close
                else ""
            )


def _flips(result: Document, say: Language) -> Iterator[str]:
    rows = [row for row in where(result["flips"], bots=top_lineup(result)) if row["flipped"] is not None]
    if not rows:
        return
    finding, level = flip_finding(result, top_lineup(result), say), rows[-1]["level"]
    if 2 < len(result["variants"]) <= _VARIANTS_NAMED:
        each = [
            f"{brief({**row, 'estimate': row['flipped']}, True, say)} ({row['variant']})"
            for row in where(rows, level=level)
        ]
        finding = say(
            "compare.flips.each",
            base=baseline(result),
            units=say(f"compare.unit.{level}"),
            shares=", ".join(each),
        )
    diverges = not all(row["same_play"] for row in rows)
    yield _by(result, finding, say) + (" " + say("compare.flips.brief") if diverges else "")


def _holder(result: Document, say: Language) -> Iterator[str]:
    rows = [
        row
        for row in where(result["breakdowns"]["most_doubles_dealt"], bots=top_lineup(result))
        if row["n"] >= TELLING
    ]
    rules = {variant["label"]: variant["rules"] for variant in result["variants"]}
    thresholds = sorted({own["redeal_doubles"] for own in rules.values()} - {0}) or [
        n for n, _ in result["doubles"]
    ]
    for doubles in thresholds:
        own = where(rows, level=doubles)
        kept = [row for row in own if not 0 < rules[row["variant"]]["redeal_doubles"] <= doubles]
        thrown = [row for row in own if row not in kept]
        parts = [
            say(f"compare.holder.{key}", variant=found[0]["variant"], **spell(found[0], True, say))
            for key, found in (("kept", kept), ("thrown", thrown))
            if found
        ]
        if parts:
            yield _by(
                result, say("compare.holder.hand", n=doubles, results=say("compare.and").join(parts)), say
            )


def _ties(result: Document, say: Language) -> Iterator[str]:
    for by in ("ending", "last_player"):
        rows = where(rare_cases(result, by), bots=top_lineup(result))
        if any(row["n"] >= TELLING for row in rows):
            subject = say(
                f"compare.ties.{by}",
                share=percent(rows[0]["n"] / rows[0]["of"], say, 2),
                base=rows[0]["variant"],
            )
            yield _by(result, spread_title(subject, [(row["variant"], row) for row in rows], True, say), say)


def _skill(result: Document, say: Language) -> Iterator[str]:
    if not result["skill"]:
        yield say("compare.skill.none")
    for bots in reversed(result["lineups"]):
        if rows := where(result["skill"], bots=bots):
            ends = [pick(rows, key=itemgetter("deals_needed")) for pick in (min, max)]
            texts = [
                say(
                    "compare.skill.case",
                    variant=row["variant"],
                    share=number(100 * row["share"], 1, say) + "%",
                    ahead=chance(row["ahead"], 0, say),
                    same=SAME_DEALS,
                    **{unit: short(round(row[f"{unit}_needed"]), say, 2) for unit in ("matches", "deals")},
                )
                for row in ends
            ]
            yield say(
                "compare.skill." + ("one" if len(rows) == 1 else "range"),
                bots=bots,
                first=texts[0],
                last=texts[1],
            )


def breakdown_finding(result: Document, by: str, say: Language) -> str:
    rows = where(result["breakdowns"][by], bots=top_lineup(result), variant=baseline(result))
    subject = say(f"report.breakdown.{by}")
    named = [(level_name(by, row["level"], say), row) for row in rows]
    return spread_title(f"{subject[0].lower()}{subject[1:]} ({baseline(result)})", named, True, say)


def _breakdown(result: Document, say: Language) -> Iterator[str]:
    return (_by(result, breakdown_finding(result, by, say), say) for by in result["shown_breakdowns"])


_KINDS: dict[str, Callable[[Document, Language], Iterator[str]]] = {
    "difference": _difference,
    "range": _range,
    "fairest": _fairest,
    "flips": _flips,
    "holder": _holder,
    "ties": _ties,
    "skill": _skill,
    "breakdown": _breakdown,
}
