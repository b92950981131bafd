"""Seeded chance.

There is no single stream. Each roll derives from the game's seed and its place in the game, so
undo brings the same dice back. Only SHA-256 and `random.Random.random` are used, because their
output is promised to be the same on every Python version.
"""

import hashlib
import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TypeVar

T = TypeVar("T")
Place = tuple[str | int, ...]
FaceCounts = Counter[tuple[int, int]]
"""How often each (sides, face) came up."""


class Dice:
    """All the chance in one game, and a record of what it has shown."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.faces: FaceCounts = Counter()
        self.revealed = False

    def at(self, *place: str | int) -> "Stream":
        """The dice of one place in the game, such as ("battle", 3, "recon", 0)."""
        self.revealed = True
        return Stream((self.seed, *place), self.faces)

    def within(self, *place: str | int) -> "Dice":
        """The dice of a game inside this one. Each of its places begins with this."""
        return _Within(self, place)


class _Within(Dice):
    def __init__(self, outer: Dice, place: Place) -> None:
        self.seed, self._outer, self._place = outer.seed, outer, place

    def at(self, *place: str | int) -> "Stream":
        return self._outer.at(*self._place, *place)


class Stream:
    """A run of rolls. Taking five shows the same first three as taking three."""

    def __init__(self, place: Place, faces: FaceCounts | None = None) -> None:
        digest = hashlib.sha256("/".join(map(str, place)).encode()).digest()
        self.random = random.Random(int.from_bytes(digest[:16], "big")).random
        self._faces = faces

    def die(self, sides: int = 6) -> int:
        """One die. It counts on the honest-dice page, so use `below` for other chance."""
        face = int(self.random() * sides) + 1
        if self._faces is not None:
            self._faces[sides, face] += 1
        return face

    def dice(self, count: int, sides: int = 6) -> tuple[int, ...]:
        return tuple([self.die(sides) for _ in range(count)])

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def weighted(self, weights: Iterable[float]) -> int:
        """An index, with a chance in step with its weight. Some weight must be above zero."""
        totals = list(accumulate(weights))
        return bisect_right(totals, self.random() * totals[-1])

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())


class _TieBreaks(Stream):
    """It is seeded at its first use, because seeding is slow and most choices have no tie."""

    def __init__(self, place: Place) -> None:
        self._place = place

    def __getattr__(self, name: str) -> object:
        super().__init__(object.__getattribute__(self, "_place"))
        return object.__getattribute__(self, name)


def tie_breaks_at(seed: int, *place: str | int) -> Stream:
    """The chance with which a bot chooses between equals. It is apart from every roll and draw."""
    return _TieBreaks((seed, "whim", *place))  # the word is hashed: another changes every seed
