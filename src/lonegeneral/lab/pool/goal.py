"""Many games to a goal at once, in NumPy."""

from collections.abc import Callable

import numpy as np

from lonegeneral.lab.pool import solver
from lonegeneral.lab.pool.solver import Ints
from lonegeneral.rules.pool import loop

_BATCH = 10_000
ADDED = np.array([loop.added(card) for card in loop.DECK])
LOCKED = np.array([loop.MOST_DICE - loop.unlocked(loop.MOST_DICE, card) for card in loop.DECK])


def wins(goal: int, policy: str, games: int, seed: int, progress: Callable[[float], None]) -> int:
    """How many of `games` simulated games reach the goal."""
    random = np.random.default_rng(seed % 2**64)
    won = 0
    for start in range(0, games, _BATCH):
        count = min(_BATCH, games - start)
        won += _batch(goal, policy, count, random)
        progress((start + count) / games)
    return won


def _batch(goal: int, policy: str, games: int, random: np.random.Generator) -> int:
    decks = random.permuted(np.tile(np.arange(len(loop.DECK)), (games, 1)), axis=1).T
    pool = np.full(games, loop.STARTING_POOL)
    needed = np.full(games, goal)
    reds, pips = np.full(games, solver.REDS), np.full(games, ADDED.sum())
    for drawn, cards in enumerate(decks, 1):
        added, left = ADDED[cards], len(loop.DECK) - drawn
        pool, reds, pips = pool + added, reds - (added > 0), pips - added
        unlocked = np.maximum(0, pool - LOCKED[cards])
        if policy == "advisor":
            wanted = _advised(reds, left - reds, pips, pool, needed, unlocked)
        elif policy == "share":
            wanted = even_shares(pool, pips, left, left + 1)
        else:
            wanted = unlocked if policy == "all" else np.full(games, int(policy))
        dice = np.minimum(wanted, unlocked)
        pool = pool - dice
        needed = needed - (random.random(games) < solver.SUCCESS[dice])
    return int((needed <= 0).sum())


def even_shares(pool: Ints, pips: Ints, cards: int, exchanges: Ints | int) -> Ints:
    """`loop.even_share`, for many games that each have so many `cards` and red `pips` to come."""
    shares = np.rint((pool + pips * (exchanges - 1) / (cards or 1)) / exchanges)
    return np.maximum(1, shares.astype(np.int64))


def _advised(reds: Ints, blacks: Ints, pips: Ints, pool: Ints, needed: Ints, most: Ints) -> Ints:
    """The advisor's choice: the number of dice with the best chance."""
    best, chance = np.ones_like(pool), np.full(len(pool), -1.0)
    live = np.flatnonzero((needed > 0) & (needed <= reds + blacks + 1))
    dice = 1
    while len(live := live[most[live] >= dice]):
        position = (reds[live], blacks[live], pips[live], pool[live], needed[live])
        found = solver.chances_by_dice(*position, np.array(dice))
        better = found > chance[live]
        best[live[better]], chance[live[better]] = dice, found[better]
        dice += 1
    return best
