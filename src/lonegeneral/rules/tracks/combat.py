"""The opposed roll and the morale test.

Manual: tracks.md, "Attacks", "Morale".
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import product

from lonegeneral.rules.tracks.attempt import count_successes

MORALE_DICE = 3


@dataclass(frozen=True)
class Modifier:
    name: str
    value: int


class Margin(StrEnum):
    """How badly one score beat another."""

    NONE = "none"
    ODD = "odd"
    """Beaten, and the winner's die is odd."""
    EVEN = "even"
    DOUBLED = "doubled"
    TREBLED = "trebled"


def score(die: int, bonus: int) -> int:
    """A d6 plus everything that is added to it. It is at least 1, so that it can be doubled."""
    return max(1, die + bonus)


def margin(die: int, bonus: int, other_die: int, other_bonus: int) -> Margin:
    """What the first roller does to the other: nothing, unless their score is the higher."""
    ours, theirs = score(die, bonus), score(other_die, other_bonus)
    if ours <= theirs:
        return Margin.NONE
    if ours >= 3 * theirs:
        return Margin.TREBLED
    if ours >= 2 * theirs:
        return Margin.DOUBLED
    return Margin.ODD if die % 2 else Margin.EVEN


def margin_odds(bonus: int, other_bonus: int) -> dict[Margin, Fraction]:
    """The chance of each margin for the first roller, over all 36 rolls."""
    rolls = product(range(1, 7), repeat=2)
    seen = Counter(margin(die, bonus, other_die, other_bonus) for die, other_die in rolls)
    return {beaten_by: Fraction(seen[beaten_by], 36) for beaten_by in Margin}


def morale_failures(faces: Sequence[int], quality: int, bonus: int = 0) -> int:
    """How many of a morale test's three d6 fail against Quality."""
    return len(faces) - count_successes(faces, quality, bonus)
