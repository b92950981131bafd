"""Several ways to put one thing, some of them for one setting or one kind of army.

Manual: campaign.md, "Operations".
"""

from collections.abc import Collection
from typing import Literal, get_args

from lonegeneral.armies.factions import Genre
from lonegeneral.armies.kinds import KINDS, Kind
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.slots import check_slots
from lonegeneral.engine.text import MAX_NAME, clean_name

Audience = Literal["any", "future", "fantasy", "human", "brute", "machine", "swarm", "undead"]
Wordings = dict[Audience, tuple[str, ...]]


def suited(wordings: Wordings, kind: Kind, genre: Genre) -> tuple[str, ...]:
    """Those for any army, and those for its kind or, if there are none, for its setting."""
    return wordings.get("any", ()) + (wordings.get(kind) or wordings.get(genre, ()))


def check_wordings(
    key: str, wordings: Wordings, slots: Collection[str] = (), longest: int = MAX_NAME
) -> None:
    for text in (text for texts in wordings.values() for text in texts):
        clean_name(text, f"a wording of {key}", longest)
        check_slots(text, slots)
    for genre in get_args(Genre):
        for kind in KINDS:
            if not suited(wordings, kind, genre):
                raise InputError(
                    f"{key} has no wording for a {kind} army in a {genre} setting. "
                    f'Add one, as {key}.any = ["…"].'
                )
