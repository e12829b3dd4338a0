"""A bot as a stored run remembers it: enough to name it and to know it again, and nothing to run."""

from enum import Enum, auto

from msgspec import UNSET, Struct, UnsetType

from simdom.bots.base import Bot, Reads
from simdom.fingerprint import fingerprint


class StoredBot(Struct, frozen=True):
    name: str
    code: str | None  # None for a built-in bot
    sees_all_hands: bool
    reads_rules: bool
    reads_score: bool | UnsetType = UNSET
    revision: int = 1
    # Of a user's bot. None if it cannot be taken, and unset in a run stored in format 1.
    fingerprint: str | UnsetType | None = UNSET


class StandIn(Bot):
    """Takes a stored bot's seat in a result. It never plays."""

    def __init__(self, stored: StoredBot) -> None:
        self.stored, self.name, self.code, self.revision = stored, stored.name, stored.code, stored.revision
        reads_score = stored.reads_rules if stored.reads_score is UNSET else stored.reads_score
        read = Reads.RULES.value * stored.reads_rules | Reads.SCORE.value * reads_score
        self.reads = Reads(read | Reads.ALL_HANDS.value * stored.sees_all_hands)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StandIn) and self.stored == other.stored

    def __hash__(self) -> int:
        return hash(self.stored)


class Likeness(Enum):
    SAME = auto()
    SAME_DIGEST = auto()  # all that a run stored in format 1 can say of a user's bot
    UNKNOWN = auto()
    CHANGED = auto()  # a user's bot has other code or options
    REVISED = auto()  # a built-in bot, or the one behind a fast bot, has another revision
    ANOTHER = auto()


def store_bot(bot: Bot) -> StoredBot:
    """As it is now: a user's function may have changed since it was made a bot."""
    if isinstance(bot, StandIn):
        return bot.stored
    reads = bot.sees_all_hands, bot.reads_rules, Reads.SCORE in bot.reads
    traced = fingerprint(*bot.made_of()) if bot.code else UNSET
    return StoredBot(bot.name, bot.code, *reads, bot.revision, traced)


def likeness(then: StoredBot, now: StoredBot) -> Likeness:
    """A user's bot is known by what it does, whatever it is called."""
    if not (then.code and now.code) and (then.code or now.code or then.name != now.name):
        return Likeness.ANOTHER
    if then.revision != now.revision:
        return Likeness.REVISED
    if not now.code:
        return Likeness.SAME
    if then.fingerprint is UNSET:
        return Likeness.SAME_DIGEST if then.code == now.code else Likeness.CHANGED
    if then.fingerprint is None or now.fingerprint is None:
        return Likeness.UNKNOWN if then.code == now.code else Likeness.CHANGED
    return Likeness.SAME if then.fingerprint == now.fingerprint else Likeness.CHANGED
