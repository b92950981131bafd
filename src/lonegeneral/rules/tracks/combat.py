"""The opposed roll and the morale test."""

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


class Blow(StrEnum):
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


def blow(die: int, bonus: int, other_die: int, other_bonus: int) -> Blow:
    """What the first roller does to the other: nothing, unless their score is the higher."""
    ours, theirs = score(die, bonus), score(other_die, other_bonus)
    if ours <= theirs:
        return Blow.NONE
    if ours >= 3 * theirs:
        return Blow.TREBLED
    if ours >= 2 * theirs:
        return Blow.DOUBLED
    return Blow.ODD if die % 2 else Blow.EVEN


def blow_odds(bonus: int, other_bonus: int) -> dict[Blow, Fraction]:
    """The chance of each blow by the first roller, over all 36 rolls."""
    rolls = product(range(1, 7), repeat=2)
    seen = Counter(blow(die, bonus, other_die, other_bonus) for die, other_die in rolls)
    return {kind: Fraction(seen[kind], 36) for kind in Blow}


def morale_failures(faces: Sequence[int], quality: int, bonus: int = 0) -> int:
    """How many of a morale test's three d6 fail against Quality."""
    return len(faces) - count_successes(faces, quality, bonus)
