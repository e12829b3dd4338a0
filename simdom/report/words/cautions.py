"""What a reader must know before trusting a result's figures."""

from simdom.language import Language
from simdom.report.words.digits import percent
from simdom.report.words.subjects import Claim
from simdom.report.words.voice import state
from simdom.results.sampled import Sampled


def unfinished(share: float, say: Language) -> str:
    claim = Claim.of("summary.unfinished_share", "matches", say)
    return say("summary.none_finished") if share == 1 else state(claim, share, int(share < 0.01), say)


def on_the_players(result: Sampled, say: Language) -> list[str]:
    """What these bots cannot vouch for under these rules."""
    found = {"unseen": result.unseen, "outsized": result.outsized}
    return [
        say(f"summary.{key}", rules=say.listed(say(f"rules.field.{name}") for name in fields))
        for key, fields in found.items()
        if fields
    ]


def cautions(result: Sampled, say: Language) -> list[str]:
    found = [
        say(f"summary.caution.{key}", unfinished=say.number(result.unfinished)) for key in result.cautions
    ]
    found += on_the_players(result, say)[bool(result.unseen and "blind_to_scoring" in result.cautions) :]
    if result.stopped == "interrupted":
        found.append(say("summary.stopped.interrupted"))
    elif result.precision and result.stopped != "size":
        found.append(say(f"summary.stopped.{result.stopped}", precision=percent(result.precision, say)))
    return found
