"""The order in which a campaign takes its words: by its seed, and the unseen before the seen.

Manual: campaign.md, "The chronicle".
"""

import zlib
from collections.abc import Mapping
from functools import lru_cache

from lonegeneral.engine.dice import Stream

Seen = Mapping[str, int]
"""By the `mark` of a line, a name or an event's id: the higher, the more lately it was met."""


def mark(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):x}"


def staleness(seen: Seen, text: str) -> int:
    return seen.get(mark(text), 0) if seen else 0


def in_turn(texts: tuple[str, ...], shuffle_seed: int, seen: Seen, turn: int) -> str:
    """Every text has a turn before any has a second."""
    order = _shuffled(texts, shuffle_seed)
    if seen:
        order = sorted(order, key=lambda text: staleness(seen, text))
    return order[turn % len(order)]


@lru_cache(maxsize=128)
def _shuffled(texts: tuple[str, ...], shuffle_seed: int) -> list[str]:
    return Stream((shuffle_seed, texts[0])).shuffled(texts)
