"""One run in words: its answer, its table and its cautions."""

from collections.abc import Mapping
from typing import Any

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from simdom.language import Language
from simdom.report.digits import number, spell
from simdom.rules import Rules, notes
from simdom.runs.metrics import METRICS


def sample_line(run: Mapping[str, Any], say: Language) -> str:
    sizes = {unit: number(run[unit] or 0, 0, say) for unit in ("matches", "deals")}
    return say(
        f"summary.sample.{run['unit']}", name=run["name"], bots=run["lineup"], seed=run["seed"], **sizes
    )


def answers(run: Mapping[str, Any], say: Language) -> list[str]:
    team0 = " + ".join(dict.fromkeys(run["bots"][0::2]))
    return [
        say(f"summary.answer.{metric}", team0=team0, **spell(run["summary"][metric], True, say))
        for metric in reversed(run["headlines"])
        if run["summary"][metric]["n"]
    ]


def cautions(run: Mapping[str, Any], say: Language) -> list[str]:
    found = [
        say(f"summary.caution.{key}", unfinished=number(run["unfinished"], 0, say)) for key in run["cautions"]
    ]
    if run.get("precision"):
        found.append(say(f"summary.stopped.{run['stopped']}", precision=f"{100 * run['precision']:g}%"))
    return found


def rule_notes(run: Mapping[str, Any], say: Language) -> list[str]:
    return notes(Rules.from_dict(run["rules"]), say)


def summary_rows(run: Mapping[str, Any], say: Language) -> list[tuple[str, str, str]]:
    """Each metric's description, estimate and interval."""
    rows = []
    for metric, estimate in run["summary"].items():
        text = spell(estimate, METRICS[metric].is_share, say)
        interval = text["low"] if estimate["low"] is None else say("summary.span", **text)
        rows.append((say(f"metrics.{metric}"), text["estimate"], interval))
    return rows


def summary_view(run: Mapping[str, Any], say: Language) -> Group:
    """For the terminal. `Text` keeps a user's names from being read as markup."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column(say("summary.column.metric"))
    table.add_column(say("summary.column.estimate"), justify="right", no_wrap=True)
    table.add_column(say("summary.column.interval"), justify="right", no_wrap=True)
    for row in summary_rows(run, say):
        table.add_row(*map(Text, row))
    opening = [Text(sample_line(run, say) + "\n"), *(Text(answer, "bold") for answer in answers(run, say))]
    return Group(*opening, Text(say("summary.halves")), table, *map(Text, cautions(run, say)))
