"""The `lonegeneral` process: its standard streams, and how it ends."""

import codecs
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

_OWN_CODE_PAGE = "lonegeneral-code-page"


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
    """A closed stream stands for an empty one, and no character can stop the output.

    Files and pipes get UTF-8. Windows would give them a code page with no suits or minus sign.
    """
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "utf-8", "replace"))
        elif not isinstance(stream, io.TextIOWrapper):
            continue
        elif stream.isatty():
            stream.reconfigure(errors="replace")
        elif name != "stdin":
            stream.reconfigure(encoding="utf-8", errors="replace")
        elif stream.errors != _OWN_CODE_PAGE:  # once read from, a stream cannot be changed again
            codecs.register_error(_OWN_CODE_PAGE, partial(_read_as, stream.encoding))
            stream.reconfigure(encoding="utf-8-sig", errors=_OWN_CODE_PAGE)


def _read_as(encoding: str, error: UnicodeError) -> tuple[str, int]:
    """Piped input that is not UTF-8 is taken to be in the system's own encoding."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode(encoding, "replace"), error.end
