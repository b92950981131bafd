"""The advisor. It sees which cards are left, as a player could, and never their order."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lonegeneral.engine.cards import Card, without
from lonegeneral.lab.pool import solver
from lonegeneral.lab.pool.rehearsal import Race, races
from lonegeneral.lab.pool.results import Advice, DiceChoice
from lonegeneral.lab.pool.solver import Floats, Ints
from lonegeneral.rules.pool import loop
from lonegeneral.rules.pool.rules import unlocked
from lonegeneral.rules.pool.state import WINS, PoolSetup, PoolState

_REHEARSED_EXCHANGES = 160
_EXACT_CARDS = 4
"""With this few cards left, the chances are worked out from the very cards."""
_USUAL_GOAL = 15


def advise(setup: PoolSetup, state: PoolState, needed: int | None = None) -> Advice:
    """Advice on a game under way. `needed` is the player's guess, for an objective of their own."""
    needed = _needed(setup, state, needed)
    found = races(setup, state, needed, _REHEARSED_EXCHANGES)
    picks: tuple[DiceChoice, ...] = ()
    if state.phase == "dice":
        chances = chances_by_dice(state, found)
        picks = tuple(
            DiceChoice(
                dice, float(chance), float(loop.lockout_chance(state.pool - dice, state.cards))
            )
            for dice, chance in enumerate(chances, 1)
        )
        best = picks[best_dice(chances) - 1]
    else:
        pool = state.pool - (state.rolling if state.phase == "roll" else 0)
        lockout = float(loop.lockout_chance(pool, state.cards))
        best = DiceChoice(0, _chance(state, found), lockout)
    typical = needed or round(float(np.median([race.needed for race in found])))
    to_go = typical if typical <= len(loop.DECK) else None
    return Advice(best.dice or None, best.chance, best.lockout, to_go, bool(setup.setting), picks)


def history(setup: PoolSetup, states: Sequence[PoolState]) -> list[float]:
    """The chance of winning at each of these states, which stand between exchanges."""
    last = states[-1]
    goal = last.successes if last.ending in WINS else max(_USUAL_GOAL, last.successes + 1)
    return [
        float(state.ending in WINS)
        if state.ending
        else advise(setup, state, max(1, goal - state.successes)).chance
        for state in states
    ]


def chances_by_dice(state: PoolState, found: Sequence[Race]) -> Floats:
    """The chance of winning with 1 die, 2 dice and so on, up to all that are unlocked."""
    dice = np.arange(1, unlocked(state) + 1)
    return _rolling(state, found, dice)


def best_dice(chances: Floats) -> int:
    return int(chances.argmax()) + 1


def _needed(setup: PoolSetup, state: PoolState, guess: int | None) -> int | None:
    if setup.scenario:
        return None
    if setup.goal:
        return max(1, setup.goal - state.successes)
    return guess or max(1, _USUAL_GOAL - state.successes)


def _chance(state: PoolState, found: Sequence[Race]) -> float:
    if state.phase == "roll":
        return float(_rolling(state, found, np.array([state.rolling]))[0])
    if state.phase == "fight":
        found = [_after(race, bool(state.success)) for race in found]
    return float(np.mean([_before_card(state.cards, np.array(state.pool), r) for r in found]))


def _rolling(state: PoolState, found: Sequence[Race], dice: Ints) -> Floats:
    pools = state.pool - dice
    won, lost = (
        np.mean([_before_card(state.cards, pools, _after(race, success)) for race in found], axis=0)
        for success in (True, False)
    )
    mixed: Floats = lost + solver.SUCCESS[dice] * (won - lost)
    return mixed


def _after(race: Race, success: bool) -> Race:
    return Race(race.needed - success, race.fatal - (not success))


def _before_card(cards: tuple[Card, ...], pools: Ints, race: Race) -> Floats:
    """A race is settled within needed + fatal − 1 cards, so it is played on a deck that short."""
    if race.needed <= 0 or race.fatal <= 0 or race.needed > len(cards):
        return np.full(pools.shape, race.needed <= 0, dtype=np.float32)
    length = min(len(cards), race.needed + race.fatal - 1)
    if length == len(cards) <= _EXACT_CARDS:
        exact: Floats = _exact(cards)[np.minimum(pools, solver.POOLS[-1]), race.needed]
        return exact
    values = [card.value for card in cards if card.is_red]
    fewer, part = divmod(len(values) * length, len(cards))
    total = np.zeros(pools.shape, dtype=np.float32)
    for reds, weight in ((fewer, len(cards) - part), (fewer + 1, part)):
        if weight:
            pips = np.array(sum(values) * reds / (len(values) or 1))
            blacks, needed = np.array(length - reds), np.array(race.needed)
            total += (
                weight / len(cards) * solver.chances(np.array(reds), blacks, pips, pools, needed)
            )
    return total


@lru_cache(maxsize=64)
def _exact(cards: tuple[Card, ...]) -> Floats:
    """The chances by (pool, needed) with exactly these cards left."""
    if not cards:
        return solver.finished(_EXACT_CARDS)
    draws = [
        (solver.after_red if card.is_red else solver.after_black)(
            solver.best_by_dice(_exact(without(cards, card))), np.array([card.value])
        )[0]
        for card in cards
    ]
    mean: Floats = np.mean(draws, axis=0)
    mean[:, 0] = 1
    return mean
