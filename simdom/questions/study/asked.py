"""Sections that ask what `card`, `explain` or `find` asks. Each chooses its own sample."""

from dataclasses import replace
from typing import NamedTuple

from simdom.questions.card.plan import CardPlan
from simdom.questions.explain.plan import ExplanationPlan
from simdom.questions.find.plan import SearchPlan
from simdom.questions.study.about import AboutSection
from simdom.runs.plan.request import Amount

# In a section's directory. It is all that is stored, so a study that goes on plays these sections again.
ANSWER = "answer.json"
_QUICK_MATCHES, _QUICK_PRECISION = 200, 0.1

AskedPlan = CardPlan | ExplanationPlan | SearchPlan


class AskedSection(NamedTuple):
    plan: AskedPlan
    about: AboutSection

    def quick(self) -> "AskedSection":
        return self._replace(plan=_quick(self.plan))


def _quick(plan: AskedPlan) -> AskedPlan:
    if isinstance(plan, ExplanationPlan):
        return replace(plan, precision=_QUICK_PRECISION)
    amount = Amount(_QUICK_MATCHES, "matches", None)
    if isinstance(plan, CardPlan):
        return replace(plan, amount=amount)
    one_change = {name: values[:1] for name, values in [*plan.vary.items()][:1]}
    return replace(plan, card=replace(plan.card, amount=amount), vary=one_change)
