"""Why a row is left out. They are `Phrase`s, since errors give them too."""

from simdom.errors import Phrase

# Those that other rules might not give.
AGAINST_THE_RULES = {
    "short": Phrase("nobody reaches the target"),
    "level": Phrase("the scores are level, so the match would go on"),
    "both_past": Phrase("both sides reach the target, though only one can score in a deal"),
    "not_wiped": Phrase("the losers have points, though these rules wipe them"),
    "too_high": Phrase("a score is higher than these rules allow"),
    "goes_on": Phrase("the match goes on after it is won"),
    "falls": Phrase("a running total goes down"),
}
REASONS = AGAINST_THE_RULES | {
    "no_score": Phrase("a score is missing"),
    "not_a_number": Phrase("a score is not a whole number"),
    "itself": Phrase("the same name is on both sides"),
    "twice": Phrase("a player is their own partner"),
    "total": Phrase("it is a total or an average"),
    "headings": Phrase("it repeats the headings"),
}
