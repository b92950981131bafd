"""How a count of dice faces compares with what a fair die would give."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Fairness:
    """A fair die keeps every face's count within `low` to `high` at least 95% of the time."""

    counts: tuple[int, ...]
    low: int
    high: int

    @property
    def rolls(self) -> int:
        return sum(self.counts)

    @property
    def expected(self) -> float:
        return self.rolls / len(self.counts)

    @property
    def unusual_faces(self) -> list[int]:
        return [face for face, n in enumerate(self.counts, 1) if not self.low <= n <= self.high]


def fairness(counts: Sequence[int]) -> Fairness:
    """The range is exact (binomial), and shares its 5% between the faces.

    A 95% range for each face alone would accuse a fair d6 about one time in four.
    """
    rolls, chance = sum(counts), 1 / len(counts)
    tail = (1 - CONFIDENCE) / len(counts) / 2
    reach = 10 * math.sqrt(rolls) + 10  # further from the mean, nothing is left to add up
    near = range(max(0, int(rolls * chance - reach)), min(rolls, int(rolls * chance + reach)) + 1)
    at_most = list(accumulate(_binomial(rolls, count, chance) for count in near))
    low, high = (near[bisect_left(at_most, level)] for level in (tail, 1 - tail))
    return Fairness(tuple(counts), low, high)


def _binomial(rolls: int, count: int, chance: float) -> float:
    ways = math.lgamma(rolls + 1) - math.lgamma(count + 1) - math.lgamma(rolls - count + 1)
    return math.exp(ways + count * math.log(chance) + (rolls - count) * math.log1p(-chance))
