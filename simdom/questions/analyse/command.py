from collections.abc import Callable
from typing import Annotated, Any

from simdom.errors import SimdomError
from simdom.language import Language
from simdom.questions import arguments
from simdom.questions.arguments import argument, flag
from simdom.questions.commands import with_flags
from simdom.questions.output import compiling, play_and_print, print_notes
from simdom.questions.shorthands import read_chosen_deals, read_variant

File = Annotated[str | None, argument("[FILE]", "Written deals, as text or JSON.")]
Hand = Annotated[str | None, flag("--hand TILES", 'One hand in place of a file: "6-6 6-2 ..."')]
Moves = Annotated[str | None, flag("--moves TURNS", 'With --hand: every turn so far, as in "6-6 6-1 pass".')]
Samples = Annotated[str | None, flag("--samples N", "Layouts of the unseen tiles. [default: 20,000]")]
Player = Annotated[
    str, flag("--player BOT", "Who plays the layouts out: expert, tuned, or adept, which reads the rules.")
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
    needed, unwanted = (hand, [deal]) if file is None else (file, [hand, moves])
    if needed is None or any(given is not None for given in unwanted):
        raise SimdomError('Give either a FILE (with any --deal), or --hand "6-6 6-2 ..." (with any --moves).')
    named = read_variant(rules, settings)

    from simdom.deals.pages.narration import first_notes
    from simdom.questions.analyse.api import analyse_hand, analyse_placed

    def show(ask: Callable[[], Any]) -> Any:
        with compiling():
            return play_and_print(ask, as_json, lang, out, stores=False)

    if file is None:
        show(lambda: analyse_hand(hand, moves, named, samples=samples, seed=seed, player=player))
        return
    reading = read_chosen_deals(file, deal)
    reading = reading.without_refused(lambda own: next(own._under(named.rules)._positions(named.rules)), file)
    if reading.deals:
        analysis = show(lambda: analyse_placed(reading.deals, named, samples, seed, player))
        print_notes(first_notes(analysis._data.deals, Language(lang)))
    reading.raise_faults()
