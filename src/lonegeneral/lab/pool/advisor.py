"""The advisor. It sees which cards are left, as a player could, and never their order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from lonegeneral.engine.cards import Card, without
from lonegeneral.engine.dice import Dice
from lonegeneral.lab.pool import racing, solver
from lonegeneral.lab.pool.rehearsal import Race, rehearse
from lonegeneral.lab.pool.results import Advice, DiceChoice
from lonegeneral.lab.pool.solver import Floats, Ints
from lonegeneral.rules.pool import loop
from lonegeneral.rules.pool.rules import PoolRules, unlocked
from lonegeneral.rules.pool.state import WINS, PoolSetup, PoolState

_EFFORT, _CHART_EFFORT = 28_000, 4_000
"""Rehearsed exchanges times figures, for one piece of advice and for one point of a chart."""
_ROUGH = 0.04
"""A chance whose standard error is above this is said to be rough."""
_EXACT_CARDS = 4
"""With this few cards left, the chances are worked out from the very cards."""
_USUAL_GOAL = 15


@dataclass(frozen=True)
class _Outlook:
    """The chance of winning before the next card, its standard error, and the races behind it."""

    state: PoolState
    races: list[Race]
    chance: float
    error: float

    def with_pools(self, pools: Ints) -> Floats:
        """The chance with other numbers of dice: they change its odds as they do the table's."""
        table = _from_table(self.state.cards, np.append(pools, self.state.pool), self.races)
        if not self.state.figures:
            return table[:-1]
        odds = _odds(table[:-1]) * _odds(np.array(self.chance)) / _odds(table[-1])
        moved: Floats = np.where(table[:-1] % 1, odds / (1 + odds), table[:-1])
        return moved


def advise(setup: PoolSetup, state: PoolState, needed: int | None = None) -> Advice:
    """Advice on a game under way. `needed` is the player's guess, for an objective of their own."""
    needed = _needed(setup, state, needed)
    picks: tuple[DiceChoice, ...] = ()
    if state.phase == "soften":
        return _on_softening(setup, state, needed)
    if state.phase in ("dice", "roll"):
        won, lost = (_after_roll(setup, state, needed, success) for success in (True, False))
        dice = np.arange(1, unlocked(state) + 1) if unlocked(state) else np.array([0])
        pools = state.pool - dice
        chances = _rolling(dice + state.free, won.with_pools(pools), lost.with_pools(pools))
        picks = tuple(
            DiceChoice(n, float(chance), float(loop.lockout_chance(state.pool - n, state.cards)))
            for n, chance in zip(dice.tolist(), chances, strict=True)
        )
        best = picks[(state.rolling or best_dice(chances)) - 1]
        outlook, error = lost, (won.error + lost.error) / 2
        if state.phase == "roll":
            best, picks = replace(best, dice=0), ()
    else:
        outlook = _outlook(setup, state, needed, _EFFORT)
        best = DiceChoice(0, outlook.chance, float(loop.lockout_chance(state.pool, state.cards)))
        error = outlook.error
    typical = round(float(np.median([race.needed for race in outlook.races])))
    to_go = typical if typical <= len(loop.DECK) else None
    rough = error > _ROUGH or bool(setup.scenario and setup.miniatures)
    estimate = bool(setup.setting)
    return Advice(best.dice or None, best.chance, best.lockout, to_go, estimate, picks, rough)


def _on_softening(setup: PoolSetup, state: PoolState, needed: int | None) -> Advice:
    """The better of taking the blow and softening it. A blow meets no contact."""

    def after(answer: str) -> Advice:
        then, _ = PoolRules(setup).answer(state, answer, Dice(0))
        if then.ending:
            return Advice(None, float(then.ending in WINS), 0, None, True, ())
        return advise(setup, then, needed)

    taken, softened = after("take"), after("soften")
    soften = softened.chance > taken.chance
    return replace(softened if soften else taken, soften=soften)


def history(setup: PoolSetup, states: Sequence[PoolState]) -> list[float]:
    """The chance of winning at each of these states, which stand between exchanges."""
    last = states[-1]
    goal = last.successes if last.ending in WINS else max(_USUAL_GOAL, last.successes + 1)

    def chance(state: PoolState) -> float:
        needed = _needed(setup, state, max(1, goal - state.successes))
        return _outlook(setup, state, needed, _CHART_EFFORT).chance

    return [float(state.ending in WINS) if state.ending else chance(state) for state in states]


def chances_by_dice(state: PoolState, found: Sequence[Race]) -> Floats:
    """The table's chance in these races with 1 die, 2 dice and so on, up to all unlocked."""
    dice = np.arange(1, unlocked(state) + 1)
    won = [Race(race.needed - 1, race.fatal) for race in found]
    lost = [Race(race.needed, race.fatal - 1) for race in found]
    after = (_from_table(state.cards, state.pool - dice, races) for races in (won, lost))
    return _rolling(dice + state.free, *after)


def best_dice(chances: Floats) -> int:
    return int(chances.argmax()) + 1


def _needed(setup: PoolSetup, state: PoolState, guess: int | None) -> int | None:
    if setup.scenario:
        return None
    if setup.goal:
        return setup.goal - state.successes
    return guess or max(1, _USUAL_GOAL - state.successes)


def _outlook(setup: PoolSetup, state: PoolState, needed: int | None, effort: int) -> _Outlook:
    rehearsed = rehearse(setup, state, needed, effort)
    if setup.setting:
        chances = racing.chances(setup, state, rehearsed)
    else:
        chances = _from_table(state.cards, np.array([state.pool]), rehearsed.races)
    error = float(chances.std() / len(chances) ** 0.5)
    return _Outlook(state, rehearsed.races, float(chances.mean()), error)


def _after_roll(setup: PoolSetup, state: PoolState, needed: int | None, success: bool) -> _Outlook:
    """The outlook once the built-in player's number of dice has shown a six, or none."""
    pool, failures = state.pool - PoolRules(setup).usual_dice(state), state.failures + (not success)
    after = replace(state, phase="fight", pool=pool, success=success, failures=failures)
    return _outlook(setup, after, needed and needed - success, _EFFORT // 2)


def _rolling(dice: Ints, won: Floats, lost: Floats) -> Floats:
    mixed: Floats = lost + solver.SUCCESS[dice] * (won - lost)
    return mixed


def _odds(chances: Floats) -> Floats:
    uncertain = np.clip(chances, 1e-4, 1 - 1e-4)
    return uncertain / (1 - uncertain)


def _from_table(cards: tuple[Card, ...], pools: Ints, races: Sequence[Race]) -> Floats:
    """The mean chance in these races under best play, for each of these pools."""
    counted = Counter(races)
    chances = [_before_card(cards, pools, race) for race in counted]
    mean: Floats = np.average(chances, axis=0, weights=list(counted.values()))
    return mean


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
