"""Exact casualty odds, where every soldier rolls two dice and one hit brings anyone down.

The dead then depend on three counts alone: the enemy's hits, the failed defences and the death
rate. Hits are dealt evenly, so with h hits on f soldiers, h % f of them roll h // f + 1 death dice
and the others h // f: the dead are a sum of two binomials. Those are added as polynomials, by
multiplying their values at the roots of unity.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lonegeneral.lab.battle.openings import Array, Openings
from lonegeneral.lab.battle.results import Losses, UnitOdds
from lonegeneral.rules.battle.compiled import CompiledBattle
from lonegeneral.rules.battle.forces import Force
from lonegeneral.rules.battle.verdict import dies_on

MAX_SOLDIERS = 400
"""The work grows with the cube of an army's size, so larger ones are sampled."""
_MODIFIERS = (-1, 0, 1)


def is_exact(compiled: CompiledBattle) -> bool:
    """Whether these rules and soldiers have exact odds."""
    return compiled.options.combat == "single" and all(
        len(side.models) <= MAX_SOLDIERS
        and all((model.tough, model.death) == (1, side.models[0].death) for model in side.models)
        for side in compiled.sides
    )


def exact_spread(compiled: CompiledBattle, opening: Openings, side: int) -> Array:
    """The chance of each number of dead."""
    return _Odds.of(compiled, opening, side).spread()


def exact_losses(compiled: CompiledBattle, opening: Openings, side: int, force: Force) -> Losses:
    odds = _Odds.of(compiled, opening, side)
    compiled_squads = (squad.models for squad in compiled.sides[side].squads)
    units = (
        UnitOdds(squad.title, len(models), *odds.unit(models))
        for squad, models in zip(force.squads, compiled_squads, strict=True)
    )
    return Losses(tuple(odds.spread().tolist()), tuple(units))


@dataclass(frozen=True)
class _Odds:
    """By Recon's defence modifier: each model's chance to fail, and the dead for f failures.

    `dead[modifier, f]` is a polynomial's values, weighted by that modifier's own chance.
    """

    fails: Array
    dead: Array

    @staticmethod
    def of(compiled: CompiledBattle, opening: Openings, side: int) -> "_Odds":
        ours, theirs = compiled.sides[side].models, compiled.sides[1 - side].models
        rates, weights = _conditions(opening, side)
        hits = _counts(_chances(compiled, [model.attack_on for model in theirs]))
        lives = 1 - np.array([dies_on(rate, ours[0].death) for rate in rates]) / 6
        dead = _dead(weights @ hits, lives, len(ours), compiled.options.fates == "one-die")
        return _Odds(1 - _chances(compiled, [model.defense_on for model in ours]), dead)

    def spread(self) -> Array:
        values = np.einsum("mf,mfz->z", _counts(self.fails), self.dead)
        return _coefficients(values, self.fails.shape[1])

    def unit(self, models: range) -> tuple[float, float]:
        """Its chance to survive, and its mean dead. The dead are any of those who failed, alike."""
        soldiers, size = self.fails.shape[1], len(models)
        dead = _coefficients(self.dead, soldiers)
        own, others = _counts(self.fails[:, models]), _counts(np.delete(self.fails, models, axis=1))
        counts = np.arange(soldiers + 1)
        each = dead @ counts / np.maximum(counts, 1)
        mean = sum(
            k * own[:, k] @ (others * each[:, k : k + others.shape[1]]).sum(axis=1)
            for k in range(1, size + 1)
        )
        # The chance that d dead among f failures take in all of this unit.
        covers = np.ones((soldiers + 1 - size, soldiers + 1))
        for k in range(size):
            covers *= np.clip((counts - k) / (counts[size:, None] - k), 0, 1)
        wiped = own[:, size] @ (others * (dead[:, size:] * covers).sum(axis=2)).sum(axis=1)
        return float(min(1, max(0, 1 - wiped))), float(mean)


@lru_cache(maxsize=256)
def _conditions(opening: Openings, side: int) -> tuple[list[int], Array]:
    """The death rates, and the chance of each [rate, defence modifier, enemy attack modifier]."""
    rates, rate = np.unique(opening.death_rate[side], return_inverse=True)
    weights = np.zeros((len(rates), len(_MODIFIERS), len(_MODIFIERS)))
    at = rate, opening.defense[side] + 1, opening.attack[1 - side] + 1
    np.add.at(weights, at, opening.chance)
    return rates.tolist(), weights


def _chances(compiled: CompiledBattle, stats: Sequence[int]) -> Array:
    """Each model's chance to succeed, for each Recon modifier."""
    raw = np.array(stats) - np.array(_MODIFIERS)[:, None]
    chances: Array = (7 - np.maximum(np.minimum(raw, compiled.highest), compiled.lowest)) / 6
    return chances


@lru_cache(maxsize=64)
def _roots(degree: int) -> Array:
    """The roots of unity that fix a real polynomial of this degree, less one."""
    roots: Array = np.exp(-2j * np.pi * np.arange((degree + 1) // 2 + 1) / (degree + 1)) - 1
    return roots


def _coefficients(values: Array, degree: int) -> Array:
    chances: Array = np.maximum(np.fft.irfft(values, degree + 1), 0)
    return chances


def _counts(chances: Array) -> Array:
    """The chance of each number of successes, for each row of independent chances."""
    degree = chances.shape[1]
    return _coefficients((1 + chances[:, :, None] * _roots(degree)).prod(axis=1), degree)


def _dead(hits: Array, lives: Array, soldiers: int, one_die: bool) -> Array:
    """`hits[rate, modifier, h]` is a chance, and `lives[rate]` that of surviving one death die."""
    most, roots = hits.shape[2] - 1, _roots(soldiers)
    # No more than most // dice soldiers can be rolling so many dice each, so keep one ragged
    # table of powers: powers[first[dice] + n] is n soldiers who each roll that many.
    dice = np.arange(most + 2)
    lengths = np.minimum(most // np.maximum(dice, 1), soldiers) + 1
    lengths[0] = 1
    first = lengths.cumsum() - lengths
    dies = 1 - lives[:, None] ** (np.minimum(dice, 1) if one_die else dice)
    one = 1 + dies[:, :, None] * roots
    powers = (
        one[:, dice.repeat(lengths)] ** (np.arange(lengths.sum()) - first.repeat(lengths))[:, None]
    )
    dead = np.zeros((len(_MODIFIERS), soldiers + 1, len(roots)), complex)
    dead[:, 0] = hits.sum(axis=(0, 2))[:, None]
    block = max(1, 200_000 // (len(roots) * (most + 1)))
    for start in range(1, soldiers + 1, block):
        failed = np.arange(start, min(start + block, soldiers + 1))
        each, spare = np.divmod(np.arange(most + 1)[:, None], failed)
        values = powers.take(first[each + 1] + spare, axis=1)
        values *= powers.take(first[each] + (failed - spare) * (each > 0), axis=1)
        flat = values.view(float).reshape(len(lives) * (most + 1), -1)
        mixed = hits.transpose(1, 0, 2).reshape(len(_MODIFIERS), -1) @ flat
        dead[:, failed] = mixed.view(complex).reshape(len(_MODIFIERS), len(failed), -1)
    return dead
