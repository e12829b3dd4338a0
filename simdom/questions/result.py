"""What every result can do. All of it is drawn from the result's typed `_data`: see `pages.py`."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from rich.console import Console, RenderableType

from simdom.files import PathLike
from simdom.language import Language
from simdom.numbers import truth
from simdom.questions.pages import chart_of, page_module, page_of, view_of
from simdom.report.formats import image_file
from simdom.results.base import ResultData
from simdom.results.sampled import Stamped

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from simdom.runs.execute.outcome import Outcome


class Result:
    def __init__(self, data: ResultData) -> None:
        self._data = data

    def to_dict(self) -> dict[str, Any]:
        """The result as `--json` prints it."""
        return self._data.to_dict()

    def plot(
        self, kind: str | None = None, *, ax: "Axes | None" = None, lang: str = "en", **options: object
    ) -> "Figure":
        """The main chart, or one of another `kind`, as a matplotlib `Figure`.

        `options`, such as `metric=`, depend on the kind: an unknown kind or option lists the known ones.
        `title=` replaces the finding. With `ax`, it is drawn into your own figure, in its style.
        """
        return chart_of(self._data, Language(lang), kind, **options)(ax)

    def report(self, path: PathLike, *, lang: str = "en", compact: bool = False) -> Path:
        """Write the report into the directory `path`, and return the file to open.

        That is a page, Markdown, each chart as SVG and PNG, each table as CSV, and the results as JSON.
        `compact` leaves out the page and the PNG files. A path that ends in `.html` gets the page alone.
        """
        from simdom.questions.publish import write_report

        return write_report(self._data, path, Language(lang), truth(compact, "compact"))

    def _view(self, lang: str = "en", in_full: bool = False) -> RenderableType:
        return view_of(self._data, Language(lang), in_full)

    def _repr_html_(self) -> str:
        from simdom.report.formats.web import to_notebook

        return to_notebook(page_of(self._data, Language()))

    def __repr__(self) -> str:
        text = io.StringIO()
        Console(file=text, width=100, color_system=None, force_jupyter=False).print(self._view(), crop=False)
        return "\n".join(line.rstrip() for line in text.getvalue().rstrip().splitlines())


class Answer(Result):
    """Of a question that one image answers. `.plot()` is the image."""

    _data: Stamped

    @property
    def seed(self) -> int:
        return self._data.seed

    def text(self, lang: str = "en") -> str:
        """The answer, as a few sentences to paste."""
        return " ".join(page_module(self._data).sentences(self._data, Language(lang)))

    def report(self, path: PathLike, *, lang: str = "en", compact: bool = False) -> Path:
        """Write the image, if `path` ends in `.png`, `.svg` or `.pdf`, and otherwise the whole report."""
        if image_file.image_format(path):
            return image_file.save(page_module(self._data).image(self._data, Language(lang)), path)
        return super().report(path, lang=lang, compact=compact)


def frame_of(
    rows: Sequence[Mapping[str, Any]], columns: Sequence[str], texts: Sequence[str] = ()
) -> "pd.DataFrame":
    """A column that is missing in every row is still one of numbers, unless it is among `texts`."""
    import pandas as pd

    frame = pd.DataFrame(list(rows), columns=list(columns))
    return frame.astype({name: float for name in columns if name not in texts and frame[name].isna().all()})


AnyResult = TypeVar("AnyResult", bound="Result")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a simulation. `result` is the result of the matches played until then."""

    def __init__(self, result: "Result") -> None:
        super().__init__("what was played so far is this exception's .result")
        self.result = result


def deliver(result: AnyResult, *outcomes: "Outcome") -> AnyResult:
    """The result, unless Ctrl-C cut one of its outcomes short."""
    if any(outcome.stopped == "interrupted" for outcome in outcomes):
        raise Interrupted(result)
    return result
