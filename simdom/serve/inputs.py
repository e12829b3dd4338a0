"""What a question takes besides rules. An input's words are under `page.input`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from simdom.errors import SimdomError
from simdom.language import Language
from simdom.questions.card.plan import read_pace
from simdom.questions.card.result import USUAL_BOT


class Input(NamedTuple):
    name: str  # in the address
    options: tuple[str, ...] = ()  # none for a number
    default: str = ""
    parse: Callable[[str], Any] = str

    def read(self, typed: str) -> Any:
        """None if it is left empty."""
        if self.options and typed not in self.options:
            raise SimdomError
        return self.parse(typed) if typed else None

    def in_words(self, say: Language) -> list[tuple[str, str]]:
        return [(own, say(f"page.input.{self.name}.{own or 'none'}")) for own in self.options]


LEVEL = Input("level", ("heavy", "partner", USUAL_BOT), USUAL_BOT)
PACE = Input("pace", parse=read_pace)
