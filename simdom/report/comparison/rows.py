"""Finding and naming the rows of a comparison's document."""

from collections.abc import Sequence

from simdom.language import Language
from simdom.report.digits import short
from simdom.report.method import sample_size
from simdom.report.page import Document
from simdom.rules.fields import TOPICS
from simdom.runs.metrics import METRICS


def where(rows: Sequence[Document], **wanted: object) -> list[Document]:
    return [row for row in rows if all(row[key] == value for key, value in wanted.items())]


def estimated(result: Document, metric: str, **wanted: object) -> list[Document]:
    """The rows that can share an axis: defined, and in the first variant's units."""
    rows = where(result["table"], metric=metric, **wanted)
    return [row for row in rows if row["estimate"] is not None and row["note"] != "different units"]


def contrasted(rows: Sequence[Document]) -> list[Document]:
    return [row for row in rows if row["diff"] is not None]


def rare_cases(result: Document, by: str) -> list[Document]:
    """The deals that a redeal or tie rule hits, under the first variant with each form of that rule."""
    is_redeal = by == "most_doubles_dealt"
    fields, levels = (
        (TOPICS["dealing"], dict(result["doubles"])) if is_redeal else (TOPICS["blocks"], ["tied"])
    )
    firsts = {
        tuple(own["rules"][field] for field in fields): own["label"] for own in reversed(result["variants"])
    }
    return [
        row
        for row in result["breakdowns"][by]
        if row["level"] in levels and row["variant"] in firsts.values()
    ]


def baseline(result: Document) -> str:
    return result["variants"][0]["label"]


def top_lineup(result: Document) -> str:
    """Sentences quote the last line-up, which by custom is the strongest."""
    return result["lineups"][-1]


def amount(size: str, metric: str, say: Language) -> str:
    """A difference with its unit."""
    return say("compare.points", size=size) if METRICS[metric].is_share else size


def matters(result: Document, metric: str, say: Language) -> str:
    return amount(
        short(result["matters"][metric] * (100 if METRICS[metric].is_share else 1), say), metric, say
    )


def sample_line(result: Document, say: Language, lineups: Sequence[str] = ()) -> str:
    size, bots = sample_size(result["unit"], result["count"], say), "; ".join(lineups or result["lineups"])
    line = say("compare.sample", size=size, bots=bots, seed=result["seed"])
    name = result["base"] or (baseline(result) if len(result["variants"]) == 1 else "")
    return f"{name}. {line}" if name else line
