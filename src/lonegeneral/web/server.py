"""Serving the app: finding a port, and listening on it."""

import errno
import os
import socket

import uvicorn
from starlette.applications import Starlette

from lonegeneral.engine.errors import InputError

USUAL_PORT = 8426
_LOOPBACK, _EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"


def listen(port: int | None, lan: bool) -> socket.socket:
    """Listen on the port asked for or, with none, on the first free one from the usual."""
    for candidate in range(USUAL_PORT, USUAL_PORT + 20) if port is None else [port]:
        try:
            # Windows and macOS let one program hold a port on loopback and another on every
            # address, so both are tried, whichever is wanted.
            for address in (_LOOPBACK, _EVERY_ADDRESS) if candidate else ():
                _bound(address, candidate).close()
            return _bound(_EVERY_ADDRESS if lan else _LOOPBACK, candidate, listening=True)
        except OSError as error:
            cause = "is busy" if error.errno == errno.EADDRINUSE else "cannot be used"
    raise InputError(
        f"Port {candidate} {cause}. If Lone General is already running, open "
        f"http://127.0.0.1:{candidate}/ in your browser; otherwise choose another with --port."
    )


def _bound(address: str, port: int, listening: bool = False) -> socket.socket:
    bound = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # on Windows this option would share a busy port
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        bound.bind((address, port))
        if listening:
            bound.listen()
    except OSError:
        bound.close()
        raise
    return bound


def server_for(app: Starlette) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)
