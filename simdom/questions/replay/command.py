import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from simdom.errors import SimdomError, choose, fold
from simdom.files import explaining_os_errors, is_directory, shown
from simdom.language import Language
from simdom.questions import arguments
from simdom.questions.arguments import argument, flag
from simdom.questions.commands import with_flags
from simdom.questions.output import check_no_stored_run, compiling, print_notes, print_result, write_report
from simdom.questions.shorthands import read_chosen_deals, read_variant
from simdom.questions.streams import printing_to_stderr
from simdom.rules import PRESETS, NamedRules, resolve_rules
from simdom.rules.warnings import warn_if_endless

if TYPE_CHECKING:
    from simdom.deals.referee.deal import Deal
    from simdom.deals.results.replay import ReplayResult
    from simdom.questions.replay.api import Replay

Source = Annotated[str | None, argument("[FILE | DIR]", "Written deals, or a run stored with --out.")]
Rules = Annotated[str | None, flag("--rules RULES", "A preset, a TOML file, or all. [default: standard]")]
Match = Annotated[str | None, flag("--match N", "A simulated match, from 0: of DIR, or of --seed.")]
Variant = Annotated[str | None, flag("--variant LABEL", "Which variant of a stored comparison.")]
Seed = Annotated[str | None, flag("--seed N", "With --match, replay without a stored run.")]
AsMatch = Annotated[
    bool, flag("--as-match", "Score the file's deals in order as one match, with a running score.")
]
Export = Annotated[str | None, flag("--export FILE", "Also write the deals to a new text or .json file.")]


@with_flags
def replay(
    source: Source = None,
    rules: Rules = None,
    settings: arguments.Settings = None,
    deal: arguments.OneDeal = None,
    as_match: AsMatch = False,
    match: Match = None,
    variant: Variant = None,
    seed: Seed = None,
    bots: arguments.Bots = None,
    export: Export = None,
    out: arguments.Report = None,
    lang: arguments.Lang = "en",
    as_json: arguments.Json = False,
) -> None:
    """Referee and score written deals, or show one simulated match move by move."""
    from msgspec.structs import replace

    from simdom.deals.files import DealsRead, without_collector
    from simdom.deals.pages.narration import first_notes
    from simdom.deals.referee.account import account_of, first_to_score, match_account_of
    from simdom.questions.replay.api import replay_from_seed
    from simdom.questions.result import Result

    check_no_stored_run(out)
    result: Result
    exported: Iterable[Deal]
    notes: list[str] = []
    if source is not None and not is_directory(source) and match is None:
        _refuse("written deals", {"--variant": variant, "--seed": seed, "--bots": bots})
        is_all = fold(rules or "") == "all"
        if as_match:
            _refuse("--as-match, which scores every deal one way", {"--deal": deal, "--rules all": is_all})
        named = _presets(settings or ()) if is_all else [read_variant(rules or "standard", settings)]
        reading = read_chosen_deals(source, deal)
        reading = reading.without_refused(lambda own: first_to_score(own, named), source)
        with without_collector():
            deals = reading.deals
            account = match_account_of(deals, named[0]) if as_match else account_of(deals, named)
        if is_all:
            account = replace(account, left_out=_left_out(account, named))
        result = Result(replace(account, faults=reading.faults))
        exported = (own._under(first_to_score(own, named).rules) for own in reading.deals.values())
        notes = first_notes(account.deals, Language(lang))
    else:
        if match is None or (source is None and seed is None):
            raise SimdomError(
                "Give a FILE of written deals, a run's DIR with --match N, or --seed with --match N."
            )
        _refuse("a simulated match", {"--deal": deal, "--as-match": as_match})
        with compiling(), printing_to_stderr():
            if source is None:
                _note_unused(variant, "a match played from a seed")
                played = read_variant(rules or "standard", settings)
                warn_if_endless([played])
                result = replay_from_seed(played, bots, seed, match)
            else:
                stored_with_it = {"--rules": rules, "--set": settings, "--seed": seed}
                _refuse("a stored run, which has its own", stored_with_it)
                result = _from_store(source, variant, bots, match)
        reading, exported = DealsRead(dict(enumerate(result.deals)), []), result.deals
    if reading.deals or as_json:
        with without_collector():
            print_result(result, as_json, lang)
    print_notes(notes)
    if reading.deals:
        write_report(result, out, lang)
        _export(exported, export, lang)
    reading.raise_faults()


def _refuse(what: str, given: Mapping[str, object]) -> None:
    for option in (option for option, value in given.items() if value):
        raise SimdomError(f"{option} does not apply to {what}. Leave it out.")


def _note_unused(variant: str | None, what: str) -> None:
    """Released commands could give it here, so it cannot be refused."""
    if variant:
        print_notes([f"--variant does not apply to {what}, and was ignored."])


def _presets(settings: Sequence[str]) -> list[NamedRules]:
    """All that can take these settings: not every set allows every hand size."""
    named, errors = [], []
    for name in PRESETS:
        try:
            named.append(resolve_rules(name, settings))
        except SimdomError as error:
            errors.append(error)
    if not named:
        raise errors[0]
    return named


def _left_out(account: "ReplayResult", named: Sequence[NamedRules]) -> list[str]:
    scored = {name for deal in account.deals for name in deal.by_rules or [account.name]}
    used = {own.origin for own in named if own.name in scored}
    return [name for name in PRESETS if name not in used]


def _from_store(folder: str, variant: str | None, bots: str | None, match: str) -> "Replay":
    from simdom import Comparison, Run, load

    stored = load(folder, verify=False)
    if isinstance(stored, Comparison):
        runs = {key if isinstance(key, str) else " / ".join(key): run for key, run in stored.runs.items()}
        stored = runs[choose(variant or next(iter(runs)), runs, "a variant of this comparison")]
    elif isinstance(stored, Run):
        _note_unused(variant, "a single run")
    if not isinstance(stored, Run):
        raise SimdomError(
            f"{shown(folder)} holds no run or comparison. Replay its matches with --seed, --rules and --bots."
        )
    return stored.replay(match, bots=bots)


def _export(deals: "Iterable[Deal]", path: str | None, lang: str) -> None:
    if path is None:
        return
    is_json = path.lower().endswith((".json", ".jsonl"))
    text = "\n".join(json.dumps(deal.to_dict()) if is_json else deal.to_text(lang) for deal in deals)
    failure, advice = f"--export {shown(path)} cannot be written", " Choose a new file's name."
    with explaining_os_errors(failure, advice), Path(path).open("x", encoding="utf-8") as stream:
        stream.write(text.rstrip() + "\n")
    print_notes([f"The deals are in {shown(path)}"])
