"""Serves the page to this machine alone."""

import errno
import logging
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import waitress

from simdom.errors import SimdomError
from simdom.serve.app import LARGEST_REQUEST, create_app
from simdom.serve.jobs import Jobs

HOST = "127.0.0.1"


@contextmanager
def listening(port: int) -> Iterator[tuple[str, Any]]:
    """Its address, and a server whose `run()` answers until Ctrl-C. Port 0 takes any that is free."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise SimdomError(
                f"Port {port} cannot be used: {error.strerror}. Choose another with --port."
            ) from None
        raise SimdomError(
            f"Port {port} is in use. If the page is running already, open http://{HOST}:{port}/\n"
            "If not, choose another with --port, or let --port 0 find one."
        ) from None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue of requests is no news
    with listener, closing(Jobs()) as jobs:
        # The application refuses a large request in words, and the server one that is far larger.
        server = waitress.create_server(
            create_app(jobs), sockets=[listener], threads=8, max_request_body_size=10 * LARGEST_REQUEST
        )
        yield f"http://{HOST}:{listener.getsockname()[1]}/", server
