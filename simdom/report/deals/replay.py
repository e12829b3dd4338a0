"""The report on refereed deals, or on one simulated match."""

from simdom.language import Language
from simdom.report.deals.telling import drawings, heading, team_name, verdict, written_out
from simdom.report.page import Block, Code, Document, Page, Section, Table

MOST_IN_FULL = 20
_MOST_OF_A_MATCH, _MOST_DRAWN = 500, 30


def page(replay: Document, say: Language) -> Page:
    deals, match = replay["deals"], replay.get("match")
    in_full = len(deals) <= (_MOST_OF_A_MATCH if match else MOST_IN_FULL)
    sections, glance = [], list[Block]()
    for index, deal in enumerate(deals if in_full else ()):
        told = [
            *written_out(deal, say),
            *[verdict(deal, deal["players"], say)] * (len(deals) > 1),
            *_by_rules(deal, say),
        ]
        if match:
            told.append(say("deals.score", a=match["scores"][index][0], b=match["scores"][index][1]))
        drawn = drawings(deal, replay["name"], say) if index < _MOST_DRAWN else []
        sections.append(Section(heading(deal, say), [*drawn, *told]))
        glance += ["", *[heading(deal, say)] * (len(deals) > 1 or "title" in deal), *told]
    if not in_full:
        lines = Code(
            "\n".join(f"{heading(deal, say)}. {verdict(deal, deal['players'], say)}" for deal in deals)
        )
        glance = [lines, *_totals(deals, say), say("deals.one_in_full")]
        sections.append(Section("", _totals(deals, say)))
    sections.append(Section("", [_results(deals, say)]))
    title = (
        say("deals.match_title", name=replay["name"], **match)
        if match
        else say("deals.title", name=replay["name"])
    )
    return Page(title, _answer(replay, say), sections, glance)


def _answer(replay: Document, say: Language) -> list[str]:
    deals, match = replay["deals"], replay.get("match")
    if match:
        (a, b), winner = match["scores"][-1], match["winner"]
        key = "unfinished" if not match["finished"] else "drawn" if winner is None else "won"
        team = team_name(deals[0]["players"], winner or 0, say)
        return [say(f"deals.match.{key}", team=team, high=max(a, b), low=min(a, b), n=len(deals))]
    if len(deals) == 1:
        return [verdict(deals[0], deals[0]["players"], say)]
    wins = [sum(deal["winner"] == team for deal in deals) for team in (0, 1)]
    return [say("deals.tally", n=len(deals), a=wins[0], b=wins[1])]


def _by_rules(deal: Document, say: Language) -> list[Table]:
    if "by_rules" not in deal or deal["ending"] is None:
        return []
    players, results = deal["players"], deal["by_rules"].items()
    rows = [
        [
            name,
            say("deals.no_team") if own["winner"] is None else team_name(players, own["winner"], say),
            *map(str, own["points"]),
        ]
        for name, own in results
    ]
    headings = [
        say("deals.column.rules"),
        say("deals.column.winner"),
        *(team_name(players, team, say) for team in (0, 1)),
    ]
    return [Table(f"deal{deal['place']}-rules", headings, rows, text_columns=2)]


def _totals(deals: list[Document], say: Language) -> list[Block]:
    """Under each of several rules, over all the finished deals."""
    finished, rows = [deal["by_rules"] for deal in deals if "by_rules" in deal and deal["ending"]], []
    for name in finished[0] if finished else ():
        wins = [sum(own[name]["winner"] == team for own in finished) for team in (0, 1)]
        points = [sum(own[name]["points"][team] for own in finished) for team in (0, 1)]
        rows.append([name, *map(str, (*wins, *points))])
    headings = [say(f"deals.column.{key}", team=team) for key in ("won", "points") for team in (0, 1)]
    return [Table("rules", [say("deals.column.rules"), *headings], rows)] if rows else []


def _results(deals: list[Document], say: Language) -> Table:
    records = [
        {key: deal.get(key) for key in ("place", "title", "ending", "winner")}
        | {f"{name}{i}": value for name in ("pips", "points") for i, value in enumerate(deal[name] or ())}
        for deal in deals
    ]
    rows = [[heading(deal, say), verdict(deal, deal["players"], say)] for deal in deals]
    return Table(
        "deals", ["", say("deals.column.result")], rows, records, say("deals.results"), 2, folded=True
    )
