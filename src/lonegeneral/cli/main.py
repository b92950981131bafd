"""The `lonegeneral` process: its standard streams, and how it ends."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress


def main(args: Sequence[str] | None = None) -> None:
    try:
        _prepare_streams()
        # Imported here, so that Ctrl-C is quiet while the app loads too.
        from lonegeneral.cli.root import run

        try:
            run(args)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        # Every file of ours is read and written with a message of its own; this is the output.
        if error.filename or not error.strerror:
            raise
        if not isinstance(error, BrokenPipeError):
            with suppress(OSError):
                print(
                    f"Error: The output is incomplete: {error.strerror.lower()}.", file=sys.stderr
                )
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting tries again
        sys.exit(1)


def _prepare_streams() -> None:
    """A closed stream stands for an empty one, and no character can stop the output."""
    for name in ("stdin", "stdout"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "utf-8"))
        elif isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            stream.reconfigure(errors="replace")
