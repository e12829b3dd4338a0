"""One run in words: its answer, its table and its notes."""

from collections.abc import Sequence

from simdom.bots.lineup import split_bots, teams_differ
from simdom.language import Language, capital
from simdom.questions.run.result import RunResult
from simdom.report.page import DataTable
from simdom.report.words.cautions import cautions, unfinished
from simdom.report.words.digits import estimate_cells, plain_value, spell
from simdom.report.words.main_metrics import is_main
from simdom.report.words.method import counted, sampling
from simdom.report.words.names import lineup_name, players, rules_name
from simdom.report.words.subjects import Subject, metric_subject, users_breakdowns, users_metrics
from simdom.report.words.voice import sentence, state_one
from simdom.results.base import FEW_UNFINISHED


def sample_line(run: RunResult, say: Language) -> str:
    sizes = {"matches": counted("matches", run.matches or 0, say), "deals": counted("deals", run.deals, say)}
    name, bots = rules_name(run.name, run.rules, say).label, lineup_name(run.lineup, say).label
    return say(f"summary.sample.{sampling(run)}", name=name, bots=bots, seed=run.seed, **sizes)


def answers(run: RunResult, say: Language) -> list[str]:
    first, second = (
        say.listed(players(bot, say) for bot in dict.fromkeys(run.bots[team::2])) for team in (0, 1)
    )
    sentences = []
    for subject in (metric_subject(run, metric, say) for metric in reversed(run.headlines)):
        is_of_matches = subject.info.counts == "matches"
        if is_of_matches and run.unfinished > FEW_UNFINISHED * run.summary["deals_per_match"].n:
            share = run.unfinished / run.summary["deals_per_match"].n
            sentences.append(sentence(say("summary.unfinished", finding=unfinished(share, say))))
        elif run.summary[subject.name].n:
            text = spell(run.summary[subject.name].interval, True, say)
            estimate = say("summary.equivalent", x=text.value) if subject.has_halves else text.value
            values = {"first": first, "second": second, "estimate": estimate, "interval": text.interval}
            sentences.append(capital(say(f"summary.answer.{subject.name}", **values)))
            if subject.has_halves and is_of_matches:
                claim = metric_subject(run, "match_draw", say).claim
                draws = state_one(claim, run.summary["match_draw"].interval, say)
                sentences[-1] += " " + sentence(say("summary.draws", finding=draws))
    return sentences


def notes(run: RunResult, say: Language) -> list[str]:
    """The cautions, and a note on each of the user's measures whose condition nothing met."""
    unmet = [own for own in users_metrics(run, say) if not run.summary[own.name].n]
    unmet += [own for own in users_breakdowns(run, say) if not run.breakdowns[own.name]]
    sentences = (say(f"measures.unmet.{own.info.counts}", name=own.mention) for own in unmet)
    return [*cautions(run, say), *dict.fromkeys(sentences)]  # a metric may also be a breakdown


def main_subjects(run: RunResult, say: Language) -> list[Subject]:
    unequal = teams_differ(split_bots(run.lineup))
    return [own for own in varying(run, say) if is_main(own.name, own.info, unequal)]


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
        return f"{subject.label}, {plain_value(value, subject.is_share, say)}"

    fixed = {metric: value for metric in run.fixed if (value := run.summary[metric].estimate) is not None}
    return [
        say(f"summary.{kind}", values="; ".join(map(named, values, values.values())))
        for kind, values in (("exact", run.exact), ("fixed", fixed))
        if values
    ]
