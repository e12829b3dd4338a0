from simdom.questions import arguments
from simdom.questions.output import print_json, print_view


def command(as_json: arguments.Json = False) -> None:
    """List the facts of a deal and of a match, from which you can write measures of your own."""
    from simdom.measures.deal_facts import OF_EACH_HAND, POSITIONS
    from simdom.measures.formula import FACTS
    from simdom.report.formats.terminal import page_view
    from simdom.report.page import DataTable, Page

    if as_json:
        print_json(
            {"facts": [{"name": name, "of": own.subject, "is": own.meaning} for name, own in FACTS.items()]}
        )
        return
    like_the_openers = {f"{whose}_{name}" for whose in POSITIONS[1:] for name in OF_EACH_HAND}
    deals, matches = (
        DataTable(
            subject,
            [heading, "Is"],
            [
                [name, own.meaning]
                for name, own in FACTS.items()
                if own.subject == subject and name not in like_the_openers
            ],
            text_columns=2,
        )
        for subject, heading in (("deals", "Of a deal"), ("matches", "Of a finished match"))
    )
    others = "For the other three hands, write next_, partner_ or previous_ in place of opener_."
    usage = (
        "A measure is VALUE [where CONDITION] [by LEVEL], with + - *, comparisons, and, or, not, abs, "
        "min and max:\n"
        'simdom run --measure "strong lead = opener_share where lead_suit_held >= 4"'
    )
    print_view(page_view(Page("The facts", [], [], [deals, others, matches, usage])))
