from typing import Annotated

from typer import Argument, Option

import simdom
from simdom.errors import SimdomError
from simdom.language import Language
from simdom.questions import arguments
from simdom.questions.commands import with_flags
from simdom.questions.output import compiling, play_and_print, print_notes
from simdom.questions.shorthands import read_chosen_deals, read_variant

File = Annotated[str | None, Argument(metavar="[FILE]", help="Written deals, as text or JSON.")]
Hand = Annotated[
    str | None, Option("--hand", metavar="TILES", help='One hand in place of a file: "6-6 6-2 ..."')
]
Moves = Annotated[
    str | None,
    Option("--moves", metavar="TURNS", help='With --hand: every turn so far, as in "6-6 6-1 pass".'),
]
Samples = Annotated[
    str | None, Option("--samples", metavar="N", help="Layouts of the unseen tiles. [default: 20,000]")
]
Player = Annotated[
    str,
    Option(
        "--player",
        metavar="BOT",
        help="Who plays the layouts out: expert, tuned, or adept, which reads the rules.",
    ),
]


@with_flags
def analyse(
    file: File = None,
    hand: Hand = None,
    moves: Moves = None,
    deal: arguments.OneDeal = None,
    rules: arguments.RulesOption = "standard",
    settings: arguments.Settings = None,
    samples: Samples = None,
    seed: arguments.Seed = None,
    player: Player = "expert",
    out: arguments.Report = None,
    lang: arguments.Lang = "en",
    as_json: arguments.Json = False,
) -> None:
    """Say what each move of a written deal was worth, or what to do with one hand."""
    if (
        (file is None) == (hand is None)
        or (moves is not None and hand is None)
        or (deal is not None and file is None)
    ):
        raise SimdomError('Give either a FILE (with any --deal), or --hand "6-6 6-2 ..." (with any --moves).')
    named = read_variant(rules, settings)

    from simdom.deals.pages.narration import first_notes
    from simdom.deals.results.analysis import AnalysisResult
    from simdom.questions.analyse.api import analyse_placed

    with compiling():
        if file is None:
            play_and_print(
                lambda: simdom.analyse_hand(hand, moves, named, samples=samples, seed=seed, player=player),
                as_json,
                lang,
                out,
                stores=False,
            )
            return
        reading = read_chosen_deals(file, deal)
        reading = reading.without_refused(
            lambda own: next(own._under(named.rules)._positions(named.rules)), file
        )
        if reading.deals:
            analysis = play_and_print(
                lambda: analyse_placed(reading.deals, named, samples, seed, player),
                as_json,
                lang,
                out,
                stores=False,
            )
            assert isinstance(analysis._data, AnalysisResult)
            print_notes(first_notes(analysis._data.deals, Language(lang)))
    reading.raise_faults()
