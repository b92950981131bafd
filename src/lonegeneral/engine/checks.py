"""Checks on the values in set-ups, states and content files."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import fold, quote

Place = tuple[str | int, ...]
"""The keys that lead to a value in some content. An entry of a list is counted from 0."""


class PlacedError(InputError):
    """A fault with its place, from the thing that was checked.

    Where the message speaks of a file's keys, `plain` says it to a player who sees a form.
    """

    def __init__(self, message: str, *place: str | int, plain: str = "") -> None:
        super().__init__(message)
        self.place, self.plain = place, plain or message


@contextmanager
def within(*place: str | int) -> Iterator[None]:
    """Whatever is refused inside this block is at this place."""
    try:
        yield
    except PlacedError as error:
        raise PlacedError(str(error), *place, *error.place, plain=error.plain) from None
    except InputError as error:
        raise PlacedError(str(error), *place) from None


def check_range(what: str, value: int | None, low: int, high: int) -> None:
    """A value that was left out, as None, passes."""
    if value is not None and not low <= value <= high:
        raise InputError(f"{what} must be from {low:,} to {high:,}, not {value:,}.")


def check_unique(what: str, names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise InputError(f"Two {what} are called {quote(name)}. Give each its own name.")
        seen.add(fold(name))
