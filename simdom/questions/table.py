"""The one list of questions, from which the public names, commands, loading and reports follow.

A question's folder holds, as far as it needs them:

- `api.py`: its public names. If it can be stored, also `restore(folder, manifest, verify)`.
- `command.py`: a function for each of its commands. It imports nothing slow, so that help is instant.
- `plan.py`: what it plays, and how the totals become its result.
- `result.py`: that result, a `ResultData` whose tag is its kind.
- `page.py`: what is shown of a result, from the result alone. `pages.py` says what it defines.

The questions about written deals keep their results and `pages` in `simdom.deals` instead.
"""

from importlib import import_module
from types import ModuleType

from simdom.errors import SimdomError, quote


class Question:
    """Its public `names`, `commands` and `kinds` of result are words, by default its `folder`.

    One that `is_on_page` is asked by `simdom serve` too, and has a module in `serve/questions`.
    """

    def __init__(self, folder: str, *, pages: str = "", is_on_page: bool = False, **words: str) -> None:
        self.folder, self._pages, self.is_on_page = folder, pages, is_on_page
        self.names, self.commands, self.kinds = (
            words.get(key, folder).split() for key in ("names", "commands", "kinds")
        )

    def module(self, name: str) -> ModuleType:
        return import_module(f"simdom.questions.{self.folder}.{name}")

    def page(self, kind: str) -> ModuleType:
        return import_module(f"simdom.{self._pages}.{kind}") if self._pages else self.module("page")


QUESTIONS = (
    Question("card", is_on_page=True),
    Question("explain", kinds="explanation", is_on_page=True),
    Question("find", kinds="search", is_on_page=True),
    Question("check", is_on_page=True),
    Question("run", names="simulate Run"),
    Question("compare", names="compare sweep Comparison", commands="compare sweep", kinds="comparison sweep"),
    Question("tournament", names="tournament Tournament"),
    Question("study"),
    Question("equity"),
    Question("replay", names="", pages="deals.pages"),
    Question("analyse", names="analyse analyse_hand", kinds="analysis advice", pages="deals.pages"),
    Question("solve", commands="", kinds="solution", pages="deals.pages"),
)


def question_of(kind: object) -> Question:
    for question in (own for own in QUESTIONS if kind in own.kinds):
        return question
    raise SimdomError(f"This version of simdom knows no kind of result called {quote(kind)}")
