"""The advisor's dynamic programme: the chance of winning from any position, under best play.

A position is (red cards left, black cards left, pool, successes needed). Tracking the cards'
values would make the table too large, so it is solved for red cards that run low, average and
high, and `chances` reads between those by the red pips that are really left.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from lonegeneral.rules.pool import loop

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
REDS = sum(card.is_red for card in loop.DECK)
BLACKS = len(loop.DECK) - REDS
VALUES = np.unique([card.value for card in loop.DECK])
MOST_ROLLED = 20
"""More dice than this are never worth planning for: they already succeed 97% of the time."""
SUCCESS = np.array([float(loop.success_chance(n)) for n in range(1000)], dtype=np.float32)
POOLS = np.arange(loop.MOST_DICE + 1)
_MEANS = (3.7, 5.5, 7.3)


def best_by_dice(after: Floats) -> Floats:
    """From chances by (pool, needed) after an exchange, those before it with so many unlocked.

    With none unlocked the exchange fails; otherwise at least one die must be rolled.
    """
    gain = np.zeros_like(after)
    gain[:, 1:] = after[:, :-1] - after[:, 1:]
    best = np.zeros((MOST_ROLLED + 1, *after.shape), dtype=np.float32)
    best[0] = after
    for dice in range(1, MOST_ROLLED + 1):
        best[dice, dice:] = after[:-dice] + SUCCESS[dice] * gain[:-dice]
        if dice > 1:
            np.maximum(best[dice], best[dice - 1], out=best[dice])
    return best


def after_red(best: Floats, values: Ints) -> Floats:
    """The chances by (value, pool, needed) once a red card of each of these values is drawn."""
    pools = np.minimum(POOLS + values[:, None], POOLS[-1])
    drawn: Floats = best[np.minimum(pools, MOST_ROLLED), pools]
    return drawn


def after_black(best: Floats, values: Ints) -> Floats:
    drawn: Floats = best[np.clip(POOLS - values[:, None], 0, MOST_ROLLED), POOLS]
    return drawn


def finished(most_needed: int) -> Floats:
    """With no card left, only a position that needs nothing is won."""
    chances = np.zeros((len(POOLS), most_needed + 1), dtype=np.float32)
    chances[:, 0] = 1
    return chances


@cache
def solved() -> Floats:
    """The whole table, by (mean red value, reds, blacks, pool, needed), before the next card."""
    shape = (len(_MEANS), REDS + 1, BLACKS + 1, len(POOLS), len(loop.DECK) + 2)
    table = np.zeros(shape, dtype=np.float32)
    for layer, mean in zip(table, _MEANS, strict=True):
        _solve(layer, _weights(mean))
    return table


def _weights(mean: float) -> Floats:
    """Odds for each red value, tilted so as to have this mean."""
    off = VALUES - VALUES.mean()
    weights: Floats = (1 + off * (mean - VALUES.mean()) / off.var()) / len(VALUES)
    return weights.astype(np.float32)


def _solve(table: Floats, weights: Floats) -> None:
    table[..., 0] = 1
    for reds in range(REDS + 1):
        for blacks in range(BLACKS + 1):
            cards = reds + blacks + 1
            best = best_by_dice(table[reds, blacks, :, : cards + 1])[:, :, 1:]
            if reds < REDS:
                red = np.einsum("v,vpn->pn", weights, after_red(best, VALUES))
                table[reds + 1, blacks, :, 1 : cards + 1] += (reds + 1) / cards * red
            if blacks < BLACKS:
                black = after_black(best, VALUES).mean(axis=0)
                table[reds, blacks + 1, :, 1 : cards + 1] += (blacks + 1) / cards * black


def chances(reds: Ints, blacks: Ints, red_pips: Ints | Floats, pool: Ints, needed: Ints) -> Floats:
    """The chance of winning before the next card, for arrays of positions."""
    table = solved()
    place = np.interp(red_pips / np.maximum(reds, 1), _MEANS, np.arange(len(_MEANS)))
    low = np.minimum(place.astype(np.int64), len(_MEANS) - 2)
    at = np.ravel_multi_index((low, reds, blacks, pool, needed), table.shape, mode="clip")
    below, above = table.reshape(-1)[at], table.reshape(-1)[at + table[0].size]
    mixed: Floats = below + (place - low) * (above - below)
    return mixed


def chances_by_dice(
    reds: Ints, blacks: Ints, red_pips: Ints | Floats, pool: Ints, needed: Ints, dice: Ints
) -> Floats:
    """The chance of winning after choosing to roll `dice`. The card is already out of the deck."""
    won = chances(reds, blacks, red_pips, pool - dice, needed - 1)
    lost = chances(reds, blacks, red_pips, pool - dice, needed)
    mixed: Floats = lost + SUCCESS[dice] * (won - lost)
    return mixed
