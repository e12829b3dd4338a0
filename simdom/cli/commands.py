"""The short commands that ask no question. Each imports what is slow only when it is run."""

import os
import threading
from typing import TYPE_CHECKING, Annotated, Any

from simdom.files import shown
from simdom.numbers import whole_number
from simdom.questions import arguments, output
from simdom.questions.arguments import argument, flag
from simdom.questions.output import print_json, print_notes, print_view

if TYPE_CHECKING:
    from simdom.report.page import Block

Folder = Annotated[str, argument("DIR", "A directory that --out or .report() wrote.")]
Elsewhere = Annotated[str | None, flag("--out DIR", "Write it here instead.")]
Port = Annotated[str, flag("--port N", "0 takes any that is free.")]
NoBrowser = Annotated[bool, flag("--no-browser", "Only print the address.")]
Share = Annotated[bool, flag("--share", "Let phones on this network in, with a key and its QR code.")]
Host = Annotated[str | None, flag("--host ADDRESS", "Also listen on this address, with a key.")]

_NOT_ENCRYPTED = (
    "Anybody with that address can use the page. The connection is not encrypted, so share it only on a "
    "network that the club trusts."
)


def bots(as_json: arguments.Json = False) -> None:
    """List the bots, from careless to perfect, with their options."""
    from simdom.bots.common_options import COMMON_OPTIONS
    from simdom.bots.ladder import ladder, recipe
    from simdom.report.page import DataTable

    options: dict[str, dict[str, Any]] = {
        owner: {key: {"default": o.default, "choices": o.choices, "help": o.help} for key, o in own.items()}
        for owner, own in [*((name, recipe(name).options) for name in ladder()), ("any bot", COMMON_OPTIONS)]
    }
    if as_json:
        listed = [{"name": name, "plays": recipe(name).plays, "options": options[name]} for name in ladder()]
        print_json({"bots": listed, "options": options["any bot"]})
        return
    choices = [
        [owner, f"{key}={o['default']}", o["help"] + f" ({', '.join(o['choices'])})" * bool(o["choices"])]
        for owner, own in options.items()
        for key, o in own.items()
    ]
    _print_listing(
        "The bots",
        DataTable("bots", ["Bot", "Plays"], [[own, recipe(own).plays] for own in ladder()], text_columns=2),
        DataTable("options", ["Bot", "Option", "Sets"], choices, text_columns=3),
        "Give options as partner:mistakes=0.1:lead=double, and your own bot as file.py:function.",
    )


def facts(as_json: arguments.Json = False) -> None:
    """List the facts of a deal and of a match, from which you can write measures of your own."""
    from simdom.measures.deal_facts import OF_EACH_HAND, POSITIONS
    from simdom.measures.formula import FACTS
    from simdom.report.page import DataTable

    if as_json:
        listed = [{"name": name, "of": own.subject, "is": own.meaning} for name, own in FACTS.items()]
        print_json({"facts": listed})
        return
    like_the_openers = {f"{whose}_{name}" for whose in POSITIONS[1:] for name in OF_EACH_HAND}
    rows: dict[str, list[list[str]]] = {"deals": [], "matches": []}
    for name in (name for name in FACTS if name not in like_the_openers):
        rows[FACTS[name].subject].append([name, FACTS[name].meaning])
    _print_listing(
        "The facts",
        DataTable("deals", ["Of a deal", "Is"], rows["deals"], text_columns=2),
        "For the other three hands, write next_, partner_ or previous_ in place of opener_.",
        DataTable("matches", ["Of a finished match", "Is"], rows["matches"], text_columns=2),
        "A measure is VALUE [where CONDITION] [by LEVEL], with + - *, comparisons, and, or, not, abs, min "
        'and max:\nsimdom run --measure "strong lead = opener_share where lead_suit_held >= 4"',
    )


def _print_listing(title: str, *blocks: "Block") -> None:
    from simdom.report.formats.terminal import page_view
    from simdom.report.page import Page

    print_view(page_view(Page(title, [], [], blocks)))


def report(
    folder: Folder,
    out: Elsewhere = None,
    compact: arguments.Compact = False,
    lang: arguments.Lang = "en",
    as_json: arguments.Json = False,
) -> None:
    """Draw a report again from its stored results, without simulating."""
    from simdom.questions.load import load
    from simdom.questions.publish import read_results
    from simdom.questions.result import Result
    from simdom.report.formats.folder import as_path

    output.log_notes_in(lang)
    result = load(folder, verify=False) if output.holds_stored_run(folder) else Result(read_results(folder))
    if out and os.path.realpath(as_path(out)) != os.path.realpath(as_path(folder)):
        output.check_no_stored_run(out)
    written = result.report(out or folder, lang=lang, compact=compact)
    output.print_result(result, as_json, lang)
    print_notes([f"The report is in {shown(written)}"])


def serve(
    port: Port = "8628",
    share: Share = False,
    host: Host = None,
    no_browser: NoBrowser = False,
    as_json: arguments.Json = False,
) -> None:
    """Open a page that answers a club's questions, for people who do not use a terminal."""
    import webbrowser

    from simdom.serve.network import local_addresses, qr_code, read_host

    number = whole_number(port, "--port", 0, 65535)
    hosts = [read_host(host)] if host is not None else local_addresses() if share else []
    from simdom.serve.server import listening

    with listening(number, *hosts[:1]) as (url, shared_url, run):
        if as_json:
            print_json({"url": shared_url or url, "local_url": url})
        else:
            print(f"The page is at {shared_url or url}")
            if share and shared_url:
                print_view(qr_code(shared_url))
        notes = [_NOT_ENCRYPTED] * bool(hosts)
        notes += [f"If phones cannot open it, try --share --host {other}" for other in hosts[1:]]
        print_notes([*notes, "Leave this running while the page is in use. Ctrl-C stops it."])
        if not no_browser:  # opening some browsers does not return until they close
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        run()
    raise SystemExit(output.INTERRUPTED)
