import random
from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from lonegeneral.lab.fairness import fairness


@pytest.mark.parametrize("each", [1, 10, 50])
def test_the_range_is_the_narrowest_that_leaves_each_tail_its_share(each):
    rolls = 6 * each
    chances = [comb(rolls, k) * Fraction(5 ** (rolls - k), 6**rolls) for k in range(rolls + 1)]
    found, share = fairness([each] * 6), Fraction(5, 100) / 12
    assert sum(chances[: found.low]) <= share < sum(chances[: found.low + 1])
    assert sum(chances[found.high + 1 :]) <= share < sum(chances[found.high :])


def test_fair_dice_are_accused_at_most_one_time_in_twenty():
    roller = random.Random(1)
    sets = (Counter(int(roller.random() * 6) for _ in range(120)) for _ in range(1500))
    accused = sum(bool(fairness([c[f] for f in range(6)]).unusual_faces) for c in sets)
    assert 0 < accused <= 75


def test_a_loaded_die_is_caught():
    assert fairness([90, 90, 90, 90, 90, 150]).unusual_faces == [6]
