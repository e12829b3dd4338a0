"""What a check says. Each finding is a phrase with no capital and no full stop."""

from collections.abc import Iterator, Sequence

from simdom.language import Language
from simdom.questions.check.reasons import AGAINST_THE_RULES, REASONS
from simdom.questions.check.result import RARE, SHARES, CheckResult, ClubFigure, SheetAsRead, Skill
from simdom.report.words import method
from simdom.report.words.digits import figure, short

_FEW = 30  # matches
_MOST_LISTED = 8
_MINUTES_TO_FIT = 30  # in the command that is offered


def spelt(own: ClubFigure, say: Language) -> list[str]:
    """The club's figure and both ends of its range, with enough digits to show on which side it is."""
    values = [own.observed, own.low, own.high]
    if own.metric in SHARES:
        return [short(value * own.n, say) for value in values]
    for decimals in range(own.high - own.low < 10, 6):
        texts = [say.number(value, decimals) for value in values]
        if own.verdict == "usual" or texts[0] not in texts[1:]:
            break
    return texts


def verdict(result: CheckResult, say: Language) -> str:
    n = len(result.sheet.matches)
    if odd := _unusual(result):
        ways = (f"check.{'higher' if own.observed > own.high else 'lower'}.{own.metric}" for own in odd)
        return say("check.unusual", n=n, ways=say.listed(map(say, ways)))
    return say("check.usual" if n >= _FEW else "check.few", n=n)


def on_the_figures(result: CheckResult, say: Language) -> list[str]:
    """The unusual ones or, to show how little "usual" says, those that clubs argue about."""
    odd = _unusual(result)
    argued = [own for own in map(result.figure, ("loser_score", SHARES[1])) if own and not own.is_fixed]
    told = [_against_its_range(own, say) for own in odd or argued]
    return [*told, say("check.causes" if odd else "check.no_proof")]


def _unusual(result: CheckResult) -> list[ClubFigure]:
    return [own for own in result.table if own.verdict == "unusual"]


def _against_its_range(own: ClubFigure, say: Language) -> str:
    observed, low, high = spelt(own, say)
    finding = say(f"check.finding.{own.metric}", x=observed, of=say.number(own.n))
    return say("check.against", finding=finding, span=_span(low, high, say))


def _span(low: str, high: str, say: Language) -> str:
    return low if low == high else say("check.span", low=low, high=high)


def luck_or_skill(skill: Skill, say: Language) -> str:
    if skill.has_best:
        return say(f"check.best.{skill.of}", name=skill.ratings[0].name)
    return say("check.uneven" if skill.luck < RARE else "check.luck")


def how_often_by_luck(skill: Skill, say: Language) -> str:
    times = round(100 * skill.luck) if skill.luck >= 0.01 else 0
    key = "rarely" if not times else "always" if times == 100 else "sometimes"
    return say(f"check.by_luck.{key}", equals=say(f"check.equal.{skill.of}"), n=times)


def on_skill(skill: Skill, has_draws: bool, say: Language) -> Iterator[str]:
    top, second, *_ = skill.ratings
    yield f"{luck_or_skill(skill, say)}: {how_often_by_luck(skill, say)}"
    record = {"name": top.name, "won": say.number(top.won), "of": say.number(top.matches)}
    if skill.has_best and not skill.ratings[2:]:  # an average opponent would be nobody whom they know
        yield say("check.record", **record)
    elif skill.has_best:
        low, high = (figure(own, True, 0, say) for own in (top.low, top.high))
        chance = say(f"check.would_win.{skill.of}", **record, low=low, high=high)
        yield say("check.but_for_draws", finding=chance) if has_draws else chance
    elif skill.groups > 1:
        yield say("check.groups", n=skill.groups)
    elif skill.luck < RARE:
        yield say("check.no_best", **record, second=second.name)


def on_pace(result: CheckResult, say: Language) -> list[str]:
    if not (pace := result.pace):
        return []
    minutes = round(pace.minutes, 1)
    return [say("check.pace" + "_assumed" * pace.deals_assumed, x=short(minutes, say), n=minutes)]


def find_command(result: CheckResult, say: Language) -> str:
    """One that uses the club's pace, if that is known."""
    if not result.pace:
        return ""
    words = ["find", method.rules_word(result.rules, result.name), "--pace", f"{result.pace.minutes:.2g}"]
    words += ["--need", f"minutes <= {_MINUTES_TO_FIT}", "--best", "better_pair_match_share"]
    return say("check.find", n=_MINUTES_TO_FIT, command=method.to_paste(words, say))


def warnings(result: CheckResult, say: Language) -> Iterator[str]:
    """What a reader must know before trusting the figures."""
    sheet = result.sheet
    if sheet.left_out:
        misfits = sum(own.reason in AGAINST_THE_RULES for own in sheet.left_out)
        text = say("check.left_out", n=len(sheet.left_out))
        yield say("check.misfits", left_out=text, n=misfits) if misfits else text
    if sheet.has_draws and result.figure(SHARES[1]):
        yield say("check.draws_half")
    if sheet.other_tabs:
        yield say(
            "check.one_tab", tab=sheet.tab, others=_some([_quoted(own, say) for own in sheet.other_tabs], say)
        )
    if result.rules.block_points == "both" and (result.skill or result.figure(SHARES[1])):
        yield say("check.higher_wins")


def on_the_sheet(result: CheckResult, say: Language) -> Iterator[str]:
    """How it was read, and what could not be made of it."""
    sheet = result.sheet
    taken = ", ".join(f"{role} = {_quoted(heading, say)}" for role, heading in sheet.columns.items())
    yield say(f"check.layout.{sheet.layout}", columns=taken)
    if sheet.unused:
        yield say("check.unused", columns=say.listed(_quoted(own, say) for own in sheet.unused))
    for role, lines in sheet.unread.items():
        yield say("check.unread", detail=say(f"check.detail.{role}"), lines=_lines(lines, say))
    if unnamed := [own.line for own in sheet.matches if not all(own.names)]:
        yield say("check.unnamed", lines=_lines(unnamed, say))
    if not result.figure("winner_score"):
        yield say("check.at_the_target")
    if not result.pace and any(own.time and "T00:00:00" not in own.time for own in sheet.matches):
        yield say("check.no_pace")


def on_rows_left_out(sheet: SheetAsRead, say: Language) -> Iterator[str]:
    for key in dict.fromkeys(own.reason for own in sheet.left_out):
        lines = [own.line for own in sheet.left_out if own.reason == key]
        yield say("check.left_out_for", lines=_lines(lines, say), reason=say.translated(REASONS[key]))


def _quoted(text: str, say: Language) -> str:
    return say("check.quoted", text=text)


def _lines(lines: Sequence[int], say: Language) -> str:
    return say("check.lines", n=len(lines), lines=_some([*map(str, lines)], say))


def _some(items: Sequence[str], say: Language) -> str:
    more = len(items) - _MOST_LISTED
    return say.listed([*items[:_MOST_LISTED], say("check.more", n=more)] if more > 1 else items)
