import threading
from typing import Annotated

from typer import Option

from simdom.numbers import whole_number
from simdom.questions import arguments
from simdom.questions.output import INTERRUPTED, print_json, print_notes

Port = Annotated[str, Option("--port", metavar="N", help="0 takes any that is free.")]
NoBrowser = Annotated[bool, Option("--no-browser", help="Only print the address.")]


def command(port: Port = "8628", no_browser: NoBrowser = False, as_json: arguments.Json = False) -> None:
    """Open a page that makes cards, for people who do not use a terminal."""
    import webbrowser

    number = whole_number(port, "--port", 0, 65535)
    from simdom.serve.server import listening

    with listening(number) as (address, server):
        if as_json:
            print_json({"url": address})
        else:
            print(f"The page is at {address}")
        print_notes(["Leave this running while the page is in use. Ctrl-C stops it."])
        if not no_browser:  # some browsers hold whoever opens them
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run()
    raise SystemExit(INTERRUPTED)
