"""The original rules' casualty odds in icepool, written from the manual, as a peer for the lab."""

from collections import Counter
from functools import cache

import icepool
from icepool import Die, d6

from lonegeneral.armies.model import Army


def _row(total: int) -> int:
    return (total >= 10) - (total <= 6)


@cache
def conditions() -> Die:
    """The enemy's attack modifier, our defence modifier and our death rate, with no 7-9 bonus."""

    def combat(ours: int, theirs: int) -> Die:
        own, enemy = 2 @ d6 + (ours > theirs), 2 @ d6 + (theirs > ours)
        rate = 2 + (own <= 6) + (enemy >= 10)
        return rate.map(lambda rate: (_row(theirs), _row(ours), rate))

    return icepool.map(combat, 2 @ d6, 2 @ d6).simplify()


def dead(army: Army, enemy: Army) -> Die:
    """The number of dead in `army`. Every die that is needed twice is worked out once."""
    qualities = Counter(unit.quality for unit in enemy.units for _ in range(unit.size))
    defenses = Counter(unit.defense for unit in army.units for _ in range(unit.size))

    @cache
    def hits(modifier: int) -> Die:
        return sum(n @ icepool.coin(max(0, 6 + modifier - q), 6) for q, n in qualities.items())

    @cache
    def failures(modifier: int) -> Die:
        return sum(n @ icepool.coin(min(6, d - modifier), 6) for d, n in defenses.items())

    @cache
    def killed(soldiers: int, dice: int, rate: int) -> Die:
        if not soldiers or not dice:
            return Die([0])
        one = icepool.coin(6**dice - (6 - rate) ** dice, 6**dice).simplify()
        return killed(soldiers - 1, dice, rate) + one

    def dealt(hit: int, failed: int, rate: int) -> Die | int:
        if not failed:
            return 0
        each, spare = divmod(hit, failed)
        return killed(spare, each + 1, rate) + killed(failed - spare, each, rate)

    def counts(attack: int, defense: int, rate: int) -> Die:
        return Die([icepool.tupleize(hits(attack), failures(defense), rate)])

    return conditions().map(counts, star=True).map(dealt, star=True)


def spread(army: Army, enemy: Army) -> list[float]:
    die = dead(army, enemy)
    return [float(die.probability(count)) for count in range(army.models + 1)]
