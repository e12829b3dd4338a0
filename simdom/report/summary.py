"""One run in words: its answer, its table and its cautions."""

from simdom.language import Language
from simdom.report.digits import number, percent, short, spell
from simdom.report.page import Document, Table
from simdom.runs.metrics import METRICS


def sample_line(run: Document, say: Language) -> str:
    sizes = {unit: number(run[unit] or 0, 0, say) for unit in ("matches", "deals")}
    return say(
        f"summary.sample.{run['unit']}", name=run["name"], bots=run["lineup"], seed=run["seed"], **sizes
    )


def answers(run: Document, say: Language) -> list[str]:
    team0 = " + ".join(dict.fromkeys(run["bots"][0::2]))
    return [
        say(f"summary.answer.{metric}", team0=team0, **spell(run["summary"][metric], True, say))
        for metric in reversed(run["headlines"])
        if run["summary"][metric]["n"]
    ]


def cautions(result: Document, say: Language) -> list[str]:
    """For a run, a comparison or a tournament."""
    unfinished = number(result["unfinished"], 0, say)
    found = [say(f"summary.caution.{key}", unfinished=unfinished) for key in result["cautions"]]
    if result.get("stopped") == "interrupted":
        found.append(say("summary.stopped.interrupted"))
    elif result.get("precision"):
        found.append(say(f"summary.stopped.{result['stopped']}", precision=percent(result["precision"], say)))
    return found


def estimate_cells(estimate: Document, is_share: bool, say: Language) -> tuple[str, str]:
    """The estimate, and its interval."""
    text = spell(estimate, is_share, say)
    return text["estimate"], text["low"] if estimate["low"] is None else say("summary.span", **text)


def plain_value(metric: str, value: float, say: Language) -> str:
    """For a value that has no interval."""
    return percent(value, say, 4) if METRICS[metric].is_share else short(value, say, 4)


def summary_table(run: Document, say: Language) -> Table:
    rows = [
        (say(f"metrics.{metric}"), *estimate_cells(estimate, METRICS[metric].is_share, say))
        for metric, estimate in run["summary"].items()
        if metric not in run["fixed"]
    ]
    records = [{"metric": metric, **estimate} for metric, estimate in run["summary"].items()]
    headings = [say(f"summary.column.{column}") for column in ("metric", "estimate", "interval")]
    return Table("summary", headings, rows, records)


def known_lines(run: Document, say: Language) -> list[str]:
    """The values that need no simulation."""
    fixed = {metric: run["summary"][metric]["estimate"] for metric in run["fixed"]}
    return [
        say(f"summary.{kind}", values="; ".join(_named(name, value, say) for name, value in values.items()))
        for kind, values in (("exact", run["exact"]), ("fixed", fixed))
        if values
    ]


def metric_name(metric: str, say: Language) -> str:
    """As it stands inside a sentence."""
    name = say(f"metrics.{metric}").partition(" (")[0]
    return name[0].lower() + name[1:]


def _named(metric: str, value: float, say: Language) -> str:
    return f"{metric_name(metric, say)}, {plain_value(metric, value, say)}"
