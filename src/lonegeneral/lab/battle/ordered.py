"""A forecast for a battle under orders, which the batch cannot give: a few are played in full.

So few are enough because their Recon and Combat rolls are spread evenly over what 2d6 can show.
"""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from lonegeneral.engine.dice import Dice
from lonegeneral.engine.prompts import Rolled
from lonegeneral.rules.battle.forces import SIDES, BattleSetup
from lonegeneral.rules.battle.rules import BattleRules
from lonegeneral.rules.battle.state import BattleState, Fight

MOST_GAMES, FEWEST_GAMES = 60, 4
ROUNDED_TO = 5
"""The chance is given to the nearest so many points, since it is no surer than that."""
_SQUAD_BATTLES = 900
_TOTALS = sorted(first + second for first in range(1, 7) for second in range(1, 7))


class OrderedOdds(NamedTuple):
    chance: float
    dead: tuple[float, float]


def ordered_odds(setup: BattleSetup, state: BattleState | None = None) -> OrderedOdds:
    """From `state` on, if the player gives the best orders. The chance is never a certainty."""
    rules, groups = BattleRules(setup), sum(len(force.groups) for force in setup.forces)
    games = max(FEWEST_GAMES, min(MOST_GAMES, _SQUAD_BATTLES // groups))
    fights = [
        _fought(rules, state or rules.opening(), rolls, Dice(game))
        for game, rolls in enumerate(_spread(games))
    ]
    won = ROUNDED_TO * round(100 * fmean(fight.winner == 0 for fight in fights) / ROUNDED_TO)
    ours, theirs = (fmean(fight.sides[n].count("dead") for fight in fights) for n in SIDES)
    return OrderedOdds(max(ROUNDED_TO, min(100 - ROUNDED_TO, won)) / 100, (ours, theirs))


def _spread(games: int) -> Iterator[dict[str, tuple[int, int]]]:
    """Halton's sequence, in which each set of rolls comes again with the armies changed about."""

    def total(index: int, base: int) -> int:
        place, step = 0.0, 1.0
        while index:
            index, digit = divmod(index, base)
            step /= base
            place += step * digit
        return _TOTALS[int(place * len(_TOTALS))]

    for index in range(1, games // 2 + 1):
        a, b, c, d = (total(index, base) for base in (2, 3, 5, 7))
        yield {"recon": (a, b), "combat": (c, d)}
        yield {"recon": (b, a), "combat": (d, c)}


def _fought(
    rules: BattleRules, state: BattleState, rolls: dict[str, tuple[int, int]], dice: Dice
) -> Fight:
    while state.fight is None:
        due = rules.waiting(state)
        if due and getattr(state.sides[due[1]], due[0]) is None:
            state, _ = rules.answer(state, Rolled(outcome=f"total:{rolls[due[0]][due[1]]}"), dice)
        else:
            state, _ = rules.answer(state, rules.by_doctrine(state), dice)
    return state.fight
