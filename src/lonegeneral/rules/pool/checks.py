"""Checks shared by settings, warbands and scenarios.

Manual: pool.md, "Figures".
"""

from collections.abc import Iterable

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote, suggest

LONGEST_NAME = 40


def check_name(what: str, name: str) -> None:
    """A name has to fit on a button, and inside a typed declaration."""
    if not name.strip() or len(name) > LONGEST_NAME or "|" in name or "\n" in name:
        raise InputError(
            f"{what} must be one line of 1 to {LONGEST_NAME} characters without a |, "
            f"not {quote(name)}."
        )


def check_known(owner: str, what: str, names: Iterable[str], known: Iterable[str]) -> None:
    choices = list(known)
    for name in names:
        if name not in choices:
            raise InputError(
                f"{owner} names the {what} {quote(name)}, which does not exist. "
                + suggest(name, choices)
            )
