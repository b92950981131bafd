"""Who won, and what became of the fallen.

This is plain arithmetic, without branches, so that it works alike on the numbers of one battle and
on arrays of many.

Manual: battle.md, "The winner", "Fates".
"""

from typing import Any

Number = Any
"""An int, a float or a bool, or an array of them."""

EPSILON = 1e-9
"""Shares are sums of fractions, so two that differ by less than this are equal."""
SHAKEN_ON = 5
BREAKING_SHARE = 0.5


def broken(share: Number) -> Number:
    """Whether an army has half or less of its points standing."""
    return share <= BREAKING_SHARE + EPSILON


def lead_bonus(share: Number, enemy_share: Number, step: int = 10) -> Number:
    """+1 for each full `step` percentage points of lead in share still standing."""
    return (share > enemy_share) * (((share - enemy_share) * (100 / step) + EPSILON) // 1)


def size_bonus(points: float, enemy_points: float) -> int:
    """+1 for each full quarter more points fielded."""
    return max(0, int((points / enemy_points - 1) * 4 + EPSILON))


def fear_bonus(fear: Number, enemy_fear: Number) -> Number:
    """+1 for the side with more Fear still standing."""
    return (fear > enemy_fear) * 1


def wins(
    score: Number,
    enemy_score: Number,
    tie_break: Number,
    remains: Number,
    enemy_remains: Number,
) -> Number:
    """Whether an army wins: it remains, and the enemy does not or has the lower score.

    On level scores it needs a `tie_break` above zero: its lead in share standing under
    winner=weighed, or how many fewer points it lost under winner=roll.
    """
    ahead = (score > enemy_score) | ((score == enemy_score) & (tie_break > EPSILON))
    return (remains > 0) & ((enemy_remains <= 0) | ahead)


def dies_on(death_rate: Number, modifier: Number) -> Number:
    """The highest death die that kills one model: kept within 1 to 5."""
    rate = death_rate + modifier
    return rate + (rate < 1) * (1 - rate) - (rate > 5) * (rate - 5)


def injured_standing(wounds: Number, tough: Number) -> Number:
    """Whether a model still stands but has lost half its wounds, and so is injured."""
    return (wounds < tough) & (2 * wounds >= tough)
