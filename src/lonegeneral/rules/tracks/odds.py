"""The exact odds of an activation, as fractions.

Manual: tracks.md, "Odds".
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb

from lonegeneral.rules.tracks.attempt import MOST_DICE, count_successes, discards, is_turnover


@dataclass(frozen=True)
class Odds:
    dice: tuple[Fraction, ...]
    """The chances that one, two and three d6 count."""
    earned: tuple[Fraction, ...]
    """The chances of no action, then of one, two and three."""
    turnover: Fraction

    @property
    def actions(self) -> Fraction:
        """The mean number of actions."""
        return sum((count * chance for count, chance in enumerate(self.earned)), Fraction())


def binomial(tries: int, chance: Fraction) -> tuple[Fraction, ...]:
    """The chances of no success, one success, and so on."""
    return tuple(comb(tries, n) * chance**n * (1 - chance) ** (tries - n) for n in range(tries + 1))


def success_chance(quality: int, bonus: int = 0) -> Fraction:
    return Fraction(count_successes(range(1, 7), quality, bonus), 6)


@cache
def chosen_odds(dice: int, quality: int, bonus: int = 0) -> Odds:
    """The odds when the suit is on the track, and the player picks this many dice."""
    counts = tuple(Fraction(count == dice) for count in range(1, MOST_DICE + 1))
    return _odds(counts, success_chance(quality, bonus))


@cache
def off_track_odds(aggressiveness: int, quality: int, bonus: int = 0) -> Odds:
    """The odds when the suit is not on the track, and the card's number is `aggressiveness`."""
    stays = Fraction(sum(not discards(d10, aggressiveness) for d10 in range(1, 11)), 10)
    return _odds(binomial(MOST_DICE - 1, stays), success_chance(quality, bonus))


def _odds(counts: tuple[Fraction, ...], success: Fraction) -> Odds:
    earned = [Fraction()] * (MOST_DICE + 1)
    turnover = Fraction()
    for dice, weight in enumerate(counts, 1):
        for actions, chance in enumerate(binomial(dice, success)):
            earned[actions] += weight * chance
            if is_turnover(dice - actions):
                turnover += weight * chance
    return Odds(counts, tuple(earned), turnover)
