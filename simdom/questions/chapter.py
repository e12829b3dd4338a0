"""What a result says within a study. The modules that `pages.py` describes each make their own."""

from collections.abc import Sequence
from typing import NamedTuple

from simdom.language import Language
from simdom.report.page import Block, Code, Page, PageSection
from simdom.report.words import method
from simdom.report.words.voice import Conclusion
from simdom.results.sampled import Stamped


class Chapter(NamedTuple):
    question: str
    conclusion: Conclusion  # for a reader who has the question before them
    sections: Sequence[PageSection]
    method: Sequence[Block]  # without the limits and the versions, which a study gives once
    cautions: Sequence[str] = ()
    in_a_line: str = ""  # if not its first sentence
    command: Sequence[str] = ()  # the words of one that asks this alone

    def alone(self, result: Stamped, say: Language) -> Page:
        """As a report of its own."""
        how = method.section([*self.method, *method.closing(result, self.command, say)], say)
        glance: list[Block] = ["", Code(method.to_paste(self.command, say))]
        return Page(self.question, self.conclusion.findings, [*self.sections, how], glance)
