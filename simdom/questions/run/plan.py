"""Plays one variant, and writes down everything that a report on it shows."""

from simdom.bots.lineup import lineup_label
from simdom.bots.sight import outsized, unseen
from simdom.questions.run.result import LevelRow, RunResult
from simdom.results.figures import Measured, measured
from simdom.runs.execute.collect import collect
from simdom.runs.execute.outcome import Outcome
from simdom.runs.plan.job import Job
from simdom.runs.plan.request import Amount, Execution
from simdom.runs.store.manifest import About
from simdom.runs.totals.estimates import Estimates, infos_of


class AboutRun(About, frozen=True, tag="run"):
    name: str


def play_run(name: str, job: Job, amount: Amount, execution: Execution) -> Outcome:
    return collect(
        job, AboutRun(name), amount, execution, lambda *so_far: Estimates(*so_far).headline_half_width()
    )


def run_result(name: str, outcome: Outcome, found: Estimates) -> RunResult:
    job, (rules, lineup), summary = outcome.job, (found.variant.rules, found.variant.lineup), found.summary()
    return RunResult(
        name=name,
        rules=rules,
        bots=[bot.name for bot in lineup],
        lineup=lineup_label(lineup),
        matches=None if job.unit == "deals" else found.total("matches"),
        deals=found.total("deals"),
        headlines=list(found.headlines),
        summary={metric: Measured(**measured(estimate)) for metric, estimate in summary.items()},
        fixed=list(filter(found.is_fixed, summary)),
        exact=found.exact(),
        breakdowns={
            by: [LevelRow(level=level, **measured(own)) for level, own in found.breakdown(by).items()]
            for by in job.breakdowns
        },
        distributions={of: list(found.distribution(of).items()) for of in found.distributions()},
        measures=infos_of(job.metrics),
        breakdown_measures=infos_of(job.breakdowns),
        **outcome.stamp(),
        unfinished=found.unfinished,
        cautions=found.cautions(),
        unseen=unseen(lineup, rules),
        outsized=outsized(lineup, [rules]),
    )
