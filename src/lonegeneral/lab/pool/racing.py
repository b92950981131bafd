"""The built-in player's chance in each rehearsed race, from many quick games with no figures."""

import numpy as np

from lonegeneral.lab.pool import goal, solver
from lonegeneral.lab.pool.rehearsal import Rehearsed
from lonegeneral.lab.pool.solver import Floats, Ints
from lonegeneral.rules.pool import loop
from lonegeneral.rules.pool.state import PoolSetup, PoolState

_GAMES = 4000


def chances(setup: PoolSetup, state: PoolState, rehearsed: Rehearsed) -> Floats:
    """A race is won by those games that have its successes within needed + fatal − 1 cards."""
    successes = _successes(setup, state, rehearsed)
    needed, fatal = np.array([(race.needed, race.fatal) for race in rehearsed.races]).T
    cards = np.minimum(len(state.cards), needed + fatal - 1)
    won: Floats = (successes[cards] >= needed[:, None]).mean(axis=1)
    return won


def _successes(setup: PoolSetup, state: PoolState, rehearsed: Rehearsed) -> Ints:
    """By (cards played, game). Like a rehearsal's, their luck is the same from any position."""
    random = np.random.default_rng(0)
    left = sorted(map(loop.DECK.index, state.cards))
    decks = random.permuted(np.tile(np.array(left, np.int64), (_GAMES, 1)), axis=1).T
    pool, pips = np.full(_GAMES, state.pool), np.full(_GAMES, goal.ADDED[left].sum())
    successes = np.zeros((len(left) + 1, _GAMES), np.int64)
    for played, cards in enumerate(decks):
        pool, pips = pool + goal.ADDED[cards], pips - goal.ADDED[cards]
        to_come = len(left) - played - 1
        exchanges = np.full(_GAMES, to_come + 1)
        if setup.scenario:
            clock = state.clock + rehearsed.ticks * (played - successes[played])
            ticks = np.maximum(1, np.rint(setup.scenario.clock.limit - clock))
            exchanges = np.minimum(exchanges, loop.EXCHANGES_A_TICK * ticks)
        unlocked = np.maximum(0, pool - goal.LOCKED[cards])
        free = np.zeros(_GAMES, np.int64)
        if rehearsed.free:
            free = random.choice(len(rehearsed.free), _GAMES, p=rehearsed.free)
        share = goal.even_shares(pool + free, pips, to_come, exchanges)
        dice = np.minimum(np.maximum(1, share - free), unlocked)
        sixes = random.random(_GAMES) < solver.SUCCESS[dice + free]
        successes[played + 1] = successes[played] + sixes
        change = np.floor(rehearsed.dice + random.random(_GAMES)).astype(np.int64)
        pool = np.clip(pool - dice + change, 0, loop.LARGEST_POOL)
    return successes
