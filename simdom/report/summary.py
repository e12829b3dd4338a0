"""One run in words: its answer, its table and its notes."""

from collections.abc import Sequence

from simdom.language import Language, capital
from simdom.report.digits import column_decimals, percent, short, spell
from simdom.report.main_metrics import is_main
from simdom.report.method import counted, sampling
from simdom.report.names import lineup_name, players, rules_name
from simdom.report.page import DataTable
from simdom.report.subjects import Subject, metric_subject, users_breakdowns, users_metrics
from simdom.results.comparison import ComparisonResult
from simdom.results.figures import Interval
from simdom.results.run import RunResult
from simdom.results.tournament import TournamentResult


def sample_line(run: RunResult, say: Language) -> str:
    sizes = {"matches": counted("matches", run.matches or 0, say), "deals": counted("deals", run.deals, say)}
    name, bots = rules_name(run.name, run.rules, say).label, lineup_name(run.lineup, say).label
    return say(f"summary.sample.{sampling(run)}", name=name, bots=bots, seed=run.seed, **sizes)


def answers(run: RunResult, say: Language) -> list[str]:
    first, second = (
        say.listed(players(bot, say) for bot in dict.fromkeys(run.bots[team::2])) for team in (0, 1)
    )
    sentences = []
    for metric in reversed(run.headlines):
        if run.summary[metric].n:
            text = spell(run.summary[metric].interval, True, say)
            values = {"first": first, "second": second, "estimate": text.value, "interval": text.interval}
            sentences.append(capital(say(f"summary.answer.{metric}", **values)))
    return sentences


def cautions(result: RunResult | ComparisonResult | TournamentResult, say: Language) -> list[str]:
    unfinished = say.number(result.unfinished)
    found = [say(f"summary.caution.{key}", unfinished=unfinished) for key in result.cautions]
    if result.stopped == "interrupted":
        found.append(say("summary.stopped.interrupted"))
    elif result.precision and result.stopped != "size":
        found.append(say(f"summary.stopped.{result.stopped}", precision=percent(result.precision, say)))
    return found


def notes(run: RunResult, say: Language) -> list[str]:
    """The cautions, and a note on each of the user's measures whose condition nothing met."""
    unmet = [own for own in users_metrics(run, say) if not run.summary[own.name].n]
    unmet += [own for own in users_breakdowns(run, say) if not run.breakdowns[own.name]]
    sentences = (say(f"measures.unmet.{own.info.counts}", name=own.mention) for own in unmet)
    return [*cautions(run, say), *dict.fromkeys(sentences)]  # a metric may also be a breakdown


def estimate_cells(column: Sequence[Interval], is_share: bool, say: Language) -> list[tuple[str, str]]:
    """Each estimate and its interval, with the same decimals down the column."""
    decimals = column_decimals(column, is_share)
    return [(text.value, text.span) for text in (spell(found, is_share, say, decimals) for found in column)]


def plain_value(subject: Subject, value: float, say: Language) -> str:
    """For a value that has no interval."""
    return percent(value, say, 4) if subject.is_share else short(value, say, 4)


def teams_differ(run: RunResult) -> bool:
    return run.measures[run.headlines[0]].side == "team0"


def main_subjects(run: RunResult, say: Language) -> list[Subject]:
    return [own for own in varying(run, say) if is_main(own.name, own.info, teams_differ(run))]


def varying(run: RunResult, say: Language) -> list[Subject]:
    return [metric_subject(run, metric, say) for metric in run.summary if metric not in run.fixed]


def summary_tables(run: RunResult, subjects: Sequence[Subject], say: Language) -> list[DataTable]:
    """The shares, and then the averages, whose digits differ. The first CSV file has every metric."""
    tables = []
    for name, is_share in (("summary", True), ("averages", False)):
        own = [subject for subject in subjects if subject.is_share == is_share]
        cells = estimate_cells([run.summary[subject.name].interval for subject in own], is_share, say)
        rows = [(subject.heading, *figures) for subject, figures in zip(own, cells, strict=True)]
        metrics = run.summary if is_share else [subject.name for subject in own]
        csv_rows = [{"metric": metric, **run.summary[metric].to_dict()} for metric in metrics]
        headings = [say(f"summary.column.{column}") for column in (name, "estimate", "interval")]
        tables += [DataTable(name, headings, rows, csv_rows)] * bool(rows)
    return tables


def known_lines(run: RunResult, say: Language) -> list[str]:
    """The values that need no simulation."""

    def named(metric: str, value: float) -> str:
        subject = metric_subject(run, metric, say)
        return f"{subject.label}, {plain_value(subject, value, say)}"

    fixed = {metric: value for metric in run.fixed if (value := run.summary[metric].estimate) is not None}
    return [
        say(f"summary.{kind}", values="; ".join(map(named, values, values.values())))
        for kind, values in (("exact", run.exact), ("fixed", fixed))
        if values
    ]
