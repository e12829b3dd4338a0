"""A proposal, answered on one image."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from simdom.api.compare import TABLE_COLUMNS
from simdom.api.flags import read_progress
from simdom.api.result import Result, frame_of
from simdom.bots.lineup import BotsLike
from simdom.files import PathLike
from simdom.language import Language
from simdom.report.card import files, findings, page
from simdom.report.progress import showing_progress
from simdom.results.card import CardResult
from simdom.rules import NamedRules, RulesLike
from simdom.runs.request import Amount, Execution, Number, read_seed
from simdom.studies.card import CardPlan

if TYPE_CHECKING:
    import pandas as pd


class Card(Result):
    """Made by `card`. `.plot()` is the image."""

    _data: CardResult

    @property
    def seed(self) -> int:
        return self._data.seed

    def text(self, lang: str = "en") -> str:
        """The answer, as two or three sentences to paste."""
        return " ".join(findings.sentences(self._data, Language(lang)))

    def table(self) -> "pd.DataFrame":
        """As a comparison's, for the card's questions and for any other metric that a change moves."""
        rows = self._data.flatten(self._data.rows)
        return frame_of(rows, ["variant", "bots", *TABLE_COLUMNS], ("verdict", "note"))

    def report(self, path: PathLike, *, lang: str = "en", compact: bool = False) -> Path:
        """Write the image, if `path` ends in `.png`, `.svg` or `.pdf`, and otherwise the whole report."""
        if files.image_format(path):
            return files.save(page.image(self._data, Language(lang)), path)
        return super().report(path, lang=lang, compact=compact)


def card(
    variants: RulesLike | Iterable[RulesLike | NamedRules] | Mapping[str, RulesLike] = "standard",
    bots: BotsLike | None = None,
    *,
    matches: Number = None,
    deals: Number = None,
    precision: Number = None,
    method: str = "auto",
    seed: Number = None,
    jobs: Number = None,
    progress: bool | None = None,
) -> Card:
    """Today's rules and up to three proposals, as `compare` takes them. One set of rules gives its portrait.

    Args:
        bots: one bot for all seats, by default `adept`.
        precision: of the shares, by default `"0.5%"` as far as some seconds of play reach.

    The other arguments are those of `simulate`.
    """
    plan = CardPlan.read(variants, bots, Amount.read(matches, deals, precision, method))
    seed, execution = read_seed(seed), Execution.read(jobs)
    with showing_progress(read_progress(progress), seconds_between_lines=1) as meter:
        return Card(plan.play(seed, execution.metered(meter)))
