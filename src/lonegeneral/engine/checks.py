"""Checks on the values in set-ups, states and content files."""

from collections.abc import Iterable

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import fold, quote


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
