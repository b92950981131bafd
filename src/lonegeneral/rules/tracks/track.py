"""A unit's command track: four boxes, up to three of them filled with a suit.

Manual: tracks.md, "Setting up".
"""

from collections.abc import Iterable
from typing import Literal

from lonegeneral.engine.cards import SUITS, SYMBOLS
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import fold, quote

Gear = Literal["basic", "networked", "revolutionary"]
Leader = Literal["inept", "trained", "gifted"]
GEAR: dict[Gear, int] = {"basic": 0, "networked": 1, "revolutionary": 2}
LEADERS: dict[Leader, int] = {"inept": -1, "trained": 0, "gifted": 1}
MOST_SUITS = 3
_DEALT = ("H", "S", "D")
_SPELLINGS = {
    fold(spelling): suit
    for suit, name in SUITS.items()
    for spelling in (suit, name, name[:-1], SYMBOLS[suit], SYMBOLS[suit] + "\ufe0f")
}


def filled_boxes(gear: Gear, leader: Leader) -> int:
    """Gear fills up to two boxes; an inept leader empties one, and a gifted one fills another."""
    return max(0, GEAR[gear] + LEADERS[leader])


def command_track(gear: Gear, leader: Leader) -> tuple[str, ...]:
    """The suits of a unit whose player has not picked any."""
    return _DEALT[: filled_boxes(gear, leader)]


def read_suits(typed: Iterable[str]) -> tuple[str, ...]:
    """Suits given as letters, names or symbols, checked as one track."""
    suits: list[str] = []
    for text in typed:
        suit = _SPELLINGS.get(fold(text))
        if suit is None:
            raise InputError(f"{quote(text)} is not a suit. Use H, D, C or S.")
        if suit in suits:
            raise InputError(f"The track has {SUITS[suit]} twice. Give each suit once.")
        suits.append(suit)
    if len(suits) > MOST_SUITS:
        raise InputError("A track holds at most three suits. Leave one out.")
    return tuple(suits)
