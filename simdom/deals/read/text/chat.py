"""The time and the sender that a chat program puts before a message, or on a line above it."""

import re
from typing import NamedTuple

from simdom.deals.read import vocabulary
from simdom.errors import fold

_LETTERS = r"[^\W\d_]{3,10}\.?"
_DAY = rf"""(?: \d{{1,4}} [-/.] \d\d? [-/.] \d{{1,4}} \.?
    | \d\d? [- ] (?:de[ ])? {_LETTERS} [- ] (?:de[ ])? \d{{2,4}} | {_LETTERS} [ ] \d\d? ,? [ ] \d{{4}}
    | today | yesterday | hoy | ayer | hoje | ontem | امروز | دیروز )"""
_HALF_OF_DAY = r"(?: [ ]? (?: [ap] \.? [ ]? m \b \.? | [قب] \.? ظ \.? | da[ ] (?:manhã|tarde|noite) ) )"
_CLOCK = rf"\d\d? : \d\d (?: :\d\d )? {_HALF_OF_DAY}?"
_DATED = (
    rf"{_DAY} (?: ,? [ ] (?: at | a[ ]las? | às | ساعت ) )? [ ,T]{{1,3}} (?: {_CLOCK} | \d\d? [.h] \d\d )"
)
_STAMP = rf"(?: {_DATED} | {_CLOCK} (?: ,? [ ] {_DAY} )? )"
_NICK = r"< [ @+]? (?P<nick> [^\W\d] [^\s<>]{0,39} ) >"
_SENDER = r"(?P<sender> \+ [-\d ()]{6,24} | [^\s\d:\[] (?: (?! \d[-|/]\d ) [^:] ){0,39} ) : (?: \s | $ )"
_NAME = r"(?P<sender> [^\W\d] [^\d:,;\t|\[\]]{0,39}? \d{0,4} )"
# A spreadsheet makes 1:05 of the tile 1:5, so "Ana 1:05" must not pass for a message's heading.
_NOT_A_TILE = r"(?! 0?\d : 0\d (?: :00 )? \s*+ $ )"

# Every repeat is bounded or gives nothing back, so a long line is read in one pass.
_FORMS = [
    re.compile(rf"\s*+ {form}", re.VERBOSE | re.IGNORECASE)
    for form in (
        rf"\[ {_STAMP} \] \s*+ (?: {_NICK} | {_SENDER} )?",  # WhatsApp on iOS, Signal, Telegram, IRC
        rf"{_STAMP} \s*+ -? \s*+ (?: {_NICK} | {_SENDER} )",  # WhatsApp on Android, IRC
        rf"{_DATED} [ ] - [ ]",  # WhatsApp's own announcements
        rf"{_NICK} (?= \s++ \S )",  # IRC
        rf"{_NAME} ,? \s*+ [\[(] {_STAMP} [\])] :?",  # Telegram, Slack
        rf"{_NAME} (?: [ ]-[ ] | [ ]{{1,4}} ) {_NOT_A_TILE} {_STAMP} \s*+ $",  # Discord, Slack
    )
]
_MAY_BE_CHAT = re.compile(r"\d[:.h]\d\d|<")


class Message(NamedTuple):
    sender: str
    text: str  # empty if the message is on the next line


def as_message(line: str) -> Message | None:
    """The line without its chat prefix, if it has one."""
    for form in _FORMS if _MAY_BE_CHAT.search(line) else ():
        if found := form.match(line):
            parts = found.groupdict()
            sender, text = (parts.get("sender") or parts.get("nick") or "").strip(), line[found.end() :]
            if fold(sender) in vocabulary.SETTINGS or fold(sender) in vocabulary.SCORES:
                return Message("", f"{sender}: {text}")  # "[21:41] Mano: 3" has no sender
            return Message(sender, text.strip())
    return None
