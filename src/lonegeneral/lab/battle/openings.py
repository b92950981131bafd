"""Every way in which the 2d6 can still fall, and how likely each is."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lonegeneral.rules.battle.compiled import CompiledBattle, CompiledSide
from lonegeneral.rules.battle.forces import SIDES, BattleSetup, Force
from lonegeneral.rules.battle.state import BattleState, SideState
from lonegeneral.rules.battle.tables import (
    DOCTRINES,
    aftermath_effect,
    death_rate,
    recon_bonus,
    recon_modifiers,
)

Array = NDArray[Any]
Pair = tuple[int, int]
_TWO_DICE = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}


@dataclass(frozen=True, eq=False)
class Openings:
    """What the soldiers' dice depend on. All but `chance` have a row for each side."""

    chance: Array
    attack: Array
    defense: Array
    combat: Array
    death_rate: Array

    def sample(self, games: int, rng: np.random.Generator) -> "Openings":
        counts = rng.multinomial(games, self.chance)
        rows = (self.attack, self.defense, self.combat, self.death_rate)
        return Openings(np.full(games, 1 / games), *(row.repeat(counts, axis=1) for row in rows))


def openings(setup: BattleSetup, compiled: CompiledBattle, state: BattleState) -> Openings:
    """Rolls and choices that `state` holds are kept. Doctrines make the choices still to come."""
    sides = []
    for force, side in zip(setup.forces, state.sides, strict=True):
        doctrine = DOCTRINES[force.doctrine]
        gamble = doctrine.gamble if side.gamble is None else side.gamble
        sides.append(SideState(side.recon, side.stance or doctrine.stance, side.combat, gamble))
    first, second = compiled.sides
    return _enumerate(
        (sides[0], sides[1]),
        (first.bonus("recon"), second.bonus("recon")),
        (first.bonus("combat"), second.bonus("combat")),
    )


def rout_chance(force: Force, side: CompiledSide) -> float:
    """The chance that an army which has lost leaves its injured behind, going by its doctrine."""
    reward = DOCTRINES[force.doctrine].if_lost
    rolls = _totals(None, side.bonus("aftermath"))
    return sum(chance for total, chance in rolls if aftermath_effect(total, False, reward)[2])


@lru_cache(maxsize=256)
def _enumerate(sides: tuple[SideState, SideState], recon: Pair, combat: Pair) -> Openings:
    scouted: dict[tuple[int, ...], float] = defaultdict(float)
    for (a, p), (b, q) in product(*(_totals(sides[n].recon, recon[n]) for n in SIDES)):
        modifiers = (*recon_modifiers(a, sides[0].stance), *recon_modifiers(b, sides[1].stance))
        scouted[*modifiers, recon_bonus(a, b), recon_bonus(b, a)] += p * q
    rows, chances = [], []
    gambles = sides[0].gamble, sides[1].gamble
    for (attack, defense, enemy_attack, enemy_defense, *better), chance in scouted.items():
        totals = (_totals(sides[n].combat, combat[n] + better[n]) for n in SIDES)
        for (a, p), (b, q) in product(*totals):
            rates = (
                death_rate(a, gambles[0], b, gambles[1]),
                death_rate(b, gambles[1], a, gambles[0]),
            )
            rows.append((attack, enemy_attack, defense, enemy_defense, a, b, *rates))
            chances.append(chance * p * q)
    return Openings(np.array(chances) / sum(chances), *np.array(rows).T.reshape(4, 2, -1))


def _totals(rolled: int | None, bonus: int) -> list[tuple[int, float]]:
    if rolled is not None:
        return [(rolled, 1.0)]
    return [(total + bonus, chance) for total, chance in _TWO_DICE.items()]
