"""Content files that were skipped, and how the player comes to hear of them.

The command line and the browser wrap their work in `collecting`. Anywhere else, such as in the
library, a problem is a Python warning.
"""

import inspect
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from lonegeneral.engine.errors import InputError, NotFoundError
from lonegeneral.engine.text import fold, printable


@dataclass(frozen=True)
class Problem:
    """A file of a topic that cannot be used. `error` names the file and the cause."""

    topic: str
    path: Path
    error: str

    def __str__(self) -> str:
        return f"A content file was skipped. {printable(self.error)}"


_collected: ContextVar[list[Problem] | None] = ContextVar("content problems", default=None)


def report(problem: Problem) -> None:
    found = _collected.get()
    if found is None:
        warnings.warn(str(problem), stacklevel=_depth_of_caller())
    elif problem not in found:
        found.append(problem)


@contextmanager
def collecting() -> Iterator[list[Problem]]:
    """The problems met inside this block, each once. They are reported nowhere else."""
    found: list[Problem] = []
    token = _collected.set(found)
    try:
        yield found
    finally:
        _collected.reset(token)


def collected(beside: Exception | None = None) -> list[Problem]:
    """What the block around this call has met so far, but for one that an error already tells."""
    return [p for p in _collected.get() or () if p.error not in str(beside or "")]


@contextmanager
def asking_for(topic: str, *names: str) -> Iterator[None]:
    """Load and look up inside this block: a name whose file was skipped gets that file's error."""
    found: list[Problem] = []
    try:
        with collecting() as found:
            yield
    except NotFoundError:
        if problem := _named(found, topic, names):
            found.remove(problem)
            raise InputError(problem.error) from None
        raise
    finally:
        for problem in found:
            report(problem)


def _named(found: Iterable[Problem], topic: str, names: Iterable[str]) -> Problem | None:
    wanted = set(map(fold, names))
    return next((p for p in found if p.topic == topic and fold(p.path.stem) in wanted), None)


def _depth_of_caller() -> int:
    """The `stacklevel` of the program that called the library."""
    frame, depth = inspect.currentframe(), 0
    while frame and frame.f_globals.get("__name__", "").startswith(("lonegeneral.", "contextlib")):
        frame, depth = frame.f_back, depth + 1
    return depth
