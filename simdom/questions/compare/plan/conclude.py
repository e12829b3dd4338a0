"""Plays a comparison, and writes down everything that a report on it shows."""

from collections.abc import Mapping, Sequence
from typing import cast, get_args

from msgspec.structs import replace

from simdom.bots.adept.stakes import scored_as
from simdom.bots.lineup import resolve_bot
from simdom.bots.sight import outsized, unseen
from simdom.questions.compare.about import Emphasis
from simdom.questions.compare.plan.contrasts import Contrasts
from simdom.questions.compare.plan.design import Design, lineup_labels
from simdom.questions.compare.result import (
    BREAKDOWNS_FOR_ANSWER,
    AnswerKind,
    ComparisonResult,
    LabelledRules,
    SweepResult,
)
from simdom.questions.compare.rows import (
    SAME_DEALS,
    BreakdownRow,
    CellRow,
    DistributionRow,
    SkillRow,
    UnfinishedRow,
)
from simdom.results.base import Unit
from simdom.results.figures import measured
from simdom.results.measures import MeasureInfo, MeasureWords
from simdom.rules import differences
from simdom.rules.exact_values import most_doubles_chances
from simdom.runs.execute.collect import collect
from simdom.runs.execute.outcome import Outcome
from simdom.runs.plan.job import Job
from simdom.runs.plan.request import Amount, Execution
from simdom.runs.totals.estimates import Estimates, infos_of
from simdom.runs.totals.merging import Totals
from simdom.stats.differences import chance_ahead, units_to_detect

ANSWERS = get_args(AnswerKind)


def play_design(design: Design, amount: Amount, seed: int, keep: str, execution: Execution) -> Outcome:
    def half_width(job: Job, totals: Totals) -> float:
        return Contrasts(design, job, totals).half_width()

    return collect(design.job(seed, keep), design.about(), amount, execution, half_width)


def comparison_result(design: Design, outcome: Outcome, emphasis: Emphasis | None = None) -> ComparisonResult:
    contrasts, emphasis = Contrasts(design, outcome.job, outcome.totals), emphasis or Emphasis()
    cells, first = list(contrasts.cells()), design.variants[0].rules
    changed = list(
        dict.fromkeys(name for named in design.variants for name in differences(first, named.rules))
    )
    answer = emphasis.answer or _usual_answer(design, changed, outcome.job)
    infos = infos_of(outcome.job.breakdowns)
    shown = [*dict.fromkeys([*(by for by, info in infos.items() if info.is_users), *emphasis.breakdowns])]
    breakdowns = [*shown, *(by for kind in answer for by in BREAKDOWNS_FOR_ANSWER.get(kind, ()))]
    rules = [named.rules for named in design.variants]
    declared = [metric.name for metric in design.focus.measures.own if metric.matters is not None]
    return (SweepResult if design.swept else ComparisonResult)(
        variants=[LabelledRules(named.name, named.rules) for named in design.variants],
        lineups=lineup_labels(design.lineups),
        base=design.base,
        swept=list(design.swept),
        changed=changed,
        **outcome.sample_fields(),
        cautions=[
            *dict.fromkeys(key for _, found in cells for key in found.cautions()),
            *["blind_to_scoring"] * _is_blind(design),
        ],
        metrics=list(design.focus.metrics),
        focus=design.focus.leading(design.headlines),
        answer=cast(list[AnswerKind], list(answer)),
        matters={metric: contrasts.matters(metric) for metric in contrasts.metrics},
        set_matters=[
            metric
            for metric in dict.fromkeys([*design.focus.matters, *declared])
            if metric in contrasts.metrics
        ],
        rows=contrasts.rows(),
        interactions=contrasts.interactions(),
        flips=contrasts.flips(),
        skill=_skill(contrasts) if "skill" in answer else [],
        exact={cell.variant: found.exact() for cell, found in cells if found.exact()},
        doubles=most_doubles_chances(first),
        shown_breakdowns=shown,
        breakdowns={by: _breakdown(cells, by, infos[by].counts) for by in breakdowns},
        distributions={of: distribution_rows(contrasts, of) for of in emphasis.distributions},
        measures=_worded(infos_of(contrasts.known), emphasis.wording),
        breakdown_measures=_worded({by: infos[by] for by in breakdowns}, emphasis.wording),
        unseen=unseen(design.lineups[-1], *rules),
        outsized=outsized(sum(design.lineups, ()), rules),
        often_unfinished=[
            UnfinishedRow(cell.variant, cell.bots, share=found.often_unfinished)
            for cell, found in cells
            if found.often_unfinished
        ],
    )


def distribution_rows(contrasts: Contrasts, of: str) -> list[DistributionRow]:
    """Under the last line-up."""
    cells = [*contrasts.cells()][-len(contrasts.design.variants) :]
    return [
        DistributionRow(cell.variant, cell.bots, counts=[*found.distribution(of).items()])
        for cell, found in cells
    ]


def _worded(infos: Mapping[str, MeasureInfo], wording: Mapping[str, MeasureWords]) -> dict[str, MeasureInfo]:
    return {
        name: replace(own, words=wording[name]) if name in wording else own for name, own in infos.items()
    }


def _breakdown(cells: Sequence[tuple[CellRow, Estimates]], by: str, counts: Unit) -> list[BreakdownRow]:
    return [
        BreakdownRow(cell.variant, cell.bots, level=level, **measured(estimate), of=found.total(counts))
        for cell, found in cells
        for level, estimate in found.breakdown(by).items()
    ]


def _usual_answer(design: Design, changed: list[str], job: Job) -> tuple[str, ...]:
    if len(design.variants) == 1:
        return ("range",)
    wanted = {
        "difference": True,
        "flips": job.flips,
        "holder": {"redeal_doubles", "redeal"} & {*changed}
        and any(named.rules.redeal_doubles for named in design.variants),
        "ties": {"tie", "block_winner"} & {*changed},
        "skill": design.headlines[0] == "team0_match_share",
    }
    return tuple(kind for kind, holds in wanted.items() if holds)


def _spread_of_a_match(found: Estimates) -> float:
    """Of team 0's result. The chain's error is not that of `n` matches, so there it comes from the shares."""
    share = found.estimate("team0_match_share")
    if not found.job.batch:
        return share.se * share.n**0.5
    return max(share.estimate * (1 - share.estimate) - found.estimate("match_draw").estimate / 4, 0) ** 0.5


def _skill(contrasts: Contrasts) -> list[SkillRow]:
    """How long unequal teams must play for the better to show, wherever the sample shows one to be better."""
    rows = []
    for cell, found in contrasts.cells():
        share, length = found.estimate("team0_match_share"), found.estimate("deals_per_match").estimate
        if (
            found.variant.teams_differ
            and not found.often_unfinished
            and (share.low > 0.5 or share.high < 0.5)
        ):
            lead, spread = abs(share.estimate - 0.5), _spread_of_a_match(found)
            matches = units_to_detect(lead, spread)
            rows.append(
                SkillRow(
                    cell.variant,
                    cell.bots,
                    better_team=int(share.estimate < 0.5),
                    share=0.5 + lead,
                    deals_per_match=length,
                    matches_needed=matches,
                    deals_needed=matches * length,
                    ahead=chance_ahead(lead, spread, SAME_DEALS / length),
                )
            )
    return rows


def _is_blind(design: Design) -> bool:
    """Whether the variants differ in something that adept would play to, and no bot here can."""
    (first, *others), adept = (named.rules for named in design.variants), resolve_bot("adept")
    reads = any(bot.reads_rules for lineup in design.lineups for bot in lineup)
    return not reads and any(adept.sight(first) != adept.sight(scored_as(first, other)) for other in others)
