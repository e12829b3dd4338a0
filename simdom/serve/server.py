"""Serves the page to this machine and, if asked, on one more address."""

import errno
import logging
import secrets
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import NamedTuple

import waitress

from simdom.errors import SimdomError
from simdom.serve.app import LARGEST_QUESTION, create_app
from simdom.serve.guard import Shared
from simdom.serve.jobs import Jobs

HOST = "127.0.0.1"
# The application refuses a large request in words, and the server one that is far larger.
_FAR_LARGER = 3 * LARGEST_QUESTION
# Waitress would keep a large body in a temporary file, and a club's sheet is never put on disk.
_IN_MEMORY = {"inbuf_overflow": 2 * _FAR_LARGER, "outbuf_overflow": 2 * _FAR_LARGER}


class Listening(NamedTuple):
    url: str  # for this machine
    shared_url: str | None
    run: Callable[[], None]  # until Ctrl-C


@contextmanager
def listening(port: int, host: str | None = None) -> Iterator[Listening]:
    """Port 0 takes any that is free. Each address has its own application, so no header can skip the key."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue of requests is no news
    with ExitStack() as stack:
        sockets = {HOST: stack.enter_context(_bound(HOST, port))}
        port = sockets[HOST].getsockname()[1]
        if host and host != HOST:
            sockets[host] = stack.enter_context(_bound(host, port))
        shared = Shared(host, port, secrets.token_urlsafe(16)) if host else None
        jobs, one_loop = stack.enter_context(closing(Jobs())), dict[int, object]()
        for address, listener in sockets.items():
            server = waitress.create_server(
                create_app(jobs, shared if address == host else None),
                map=one_loop,
                sockets=[listener],
                threads=8,
                connection_limit=400,  # each browser keeps up to six open
                max_request_body_size=_FAR_LARGER,
                **_IN_MEMORY,
            )
        own = shared.url if shared and host == HOST else f"http://{HOST}:{port}/"
        yield Listening(own, shared.url if shared else None, server.run)


def _bound(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise SimdomError(f"{host} is not an address of this machine. --share finds one.") from None
        if error.errno != errno.EADDRINUSE:
            raise SimdomError(
                f"Port {port} cannot be used: {error.strerror}. Choose another with --port."
            ) from None
        raise SimdomError(
            f"Port {port} is in use. If the page is running already, open http://{host}:{port}/\n"
            "If not, choose another with --port, or let --port 0 find one."
        ) from None
