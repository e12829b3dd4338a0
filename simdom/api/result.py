"""What every result can do."""

import io
from abc import ABC, abstractmethod
from typing import Any

from rich.console import Console, RenderableType

from simdom.language import Language
from simdom.report.summary import summary_view


class Result(ABC):
    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The result as `--json` prints it."""

    def _view(self, lang: str = "en") -> RenderableType:
        return summary_view(self.to_dict(), Language(lang))

    def __repr__(self) -> str:
        text = io.StringIO()
        Console(file=text, width=100, color_system=None, force_jupyter=False).print(self._view())
        return "\n".join(line.rstrip() for line in text.getvalue().rstrip().splitlines())
