"""Many battles at once, from the numbers that the step engine also rolls against.

This and `exchanges.py` are a second rulebook. A rule changed here must change in `rules/battle/`
too, and needs a guard: see docs/lab.md.
"""

from dataclasses import dataclass

import numpy as np

from lonegeneral.lab.battle.batch_army import mixed_squads
from lonegeneral.lab.battle.exchanges import fight_exchanges
from lonegeneral.lab.battle.openings import Array, Openings
from lonegeneral.rules.battle import verdict
from lonegeneral.rules.battle.compiled import CompiledBattle, CompiledSide
from lonegeneral.rules.battle.forces import SIDES
from lonegeneral.rules.battle.options import Options

_CHUNK_GAMES = 8192
_CHUNK_CELLS = 1_000_000
_SURE_DEATH = 255
_DEATH_CHANCE = 1 - (1 - np.arange(6)[:, None] / 6) ** np.arange(_SURE_DEATH + 1)
"""The chance of dying, by death rate and number of death dice."""


@dataclass(frozen=True)
class SideResults:
    """How one side fared: `dead` and `stranded` by model and battle, and the others by battle.

    The `stranded` are those whom it would leave behind, if it lost and the Aftermath said so.
    """

    won: Array
    standing: Array
    dead: Array
    injured: Array
    stranded: Array


def chunk_size(compiled: CompiledBattle) -> int:
    """How many battles to hold in memory at once."""
    cells = 0
    for side in compiled.sides:
        mixed = mixed_squads(side) if compiled.options.combat == "exchanges" else set()
        cells += sum(1 + model.tough if model.squad in mixed else 1 for model in side.models)
    return max(1, min(_CHUNK_GAMES, _CHUNK_CELLS // cells))


def fight(
    compiled: CompiledBattle, opening: Openings, rng: np.random.Generator
) -> list[SideResults]:
    """One battle for each opening."""
    engine = _fight_single if compiled.options.combat == "single" else fight_exchanges
    wounds = engine(compiled, opening, rng)
    fates = [
        _Fates(compiled, compiled.sides[n], wounds[n], opening.death_rate[n], rng) for n in SIDES
    ]
    scores = [opening.combat[n] for n in SIDES]
    if compiled.options.winner == "weighed":
        remains, tie_break = [side.share for side in fates], fates[0].share - fates[1].share
        scores = [scores[n] + _bonuses(fates[n], fates[1 - n], compiled.options) for n in SIDES]
    else:
        remains = [np.asarray(~side.dead.all(axis=0)) for side in fates]
        tie_break = fates[1].lost() - fates[0].lost()
    if aim := compiled.objective:
        quarry: Array | int = 0
        if compiled.quarry:
            hunted, squad = compiled.quarry
            quarry = (~fates[hunted].down[compiled.sides[hunted].squads[squad].models]).sum(axis=0)
        met = aim.met(fates[aim.side].share, quarry)
        scores = [scores[n] + aim.weight * (met == (n == aim.side)) for n in SIDES]
    return [
        SideResults(
            verdict.wins(
                scores[n], scores[1 - n], (tie_break, -tie_break)[n], remains[n], remains[1 - n]
            ),
            fates[n].share,
            fates[n].dead,
            fates[n].injured.sum(axis=0, dtype=np.int16),
            fates[n].stranded(compiled.options),
        )
        for n in SIDES
    ]


def _fight_single(
    compiled: CompiledBattle, opening: Openings, rng: np.random.Generator
) -> list[Array]:
    """Two dice for every soldier. Each side's wounds, by model and battle."""
    hits, exposed = [], []
    for n, side in enumerate(compiled.sides):
        attacks = _succeed(compiled, [m.attack_on for m in side.models], opening.attack[n], rng)
        hits.append(attacks.sum(axis=0, dtype=np.int16))
        exposed.append(
            ~_succeed(compiled, [m.defense_on for m in side.models], opening.defense[n], rng)
        )
    return [_deal(hits[1 - n], exposed[n], rng) for n in SIDES]


def _succeed(
    compiled: CompiledBattle, stats: list[int], modifier: Array, rng: np.random.Generator
) -> Array:
    needs = np.array(stats).clip(-9, 19).astype(np.int8)[:, None] - modifier.astype(np.int8)
    needs.clip(np.int8(compiled.lowest), np.int8(compiled.highest), out=needs)
    return rng.integers(1, 7, needs.shape, np.int16) >= needs


def _deal(hits: Array, exposed: Array, rng: np.random.Generator) -> Array:
    """Everyone exposed takes an equal share of the hits, and a random few take one more."""
    waiting = exposed.sum(axis=0, dtype=np.int16)
    each, spare = np.divmod(hits, np.maximum(waiting, 1))
    wounds: Array = exposed * each
    for row, failed, roll in zip(
        wounds, exposed, rng.random(exposed.shape, np.float32), strict=True
    ):
        extra = (roll * waiting < spare) & failed
        row += extra
        spare -= extra
        waiting -= failed
    return wounds


class _Fates:
    """What became of one side's models."""

    def __init__(
        self,
        compiled: CompiledBattle,
        side: CompiledSide,
        wounds: Array,
        rate: Array,
        rng: np.random.Generator,
    ) -> None:
        self.side = side
        models, games = side.models, wounds.shape[1]
        toughs = np.array([model.tough for model in models], np.int32)[:, None]
        self.down = wounds >= toughs
        self.dead = np.zeros_like(self.down)
        self.injured = np.zeros_like(self.down)
        taken = np.zeros(games)
        for n, model in enumerate(models):
            if model.tough > 1:
                self.injured[n] = verdict.injured_standing(wounds[n], model.tough)
                taken += np.minimum(wounds[n], np.int32(model.tough)) * (model.points / model.tough)
            else:
                taken += self.down[n] * model.points
        self.share = np.where(self.down.all(axis=0), 0, 1 - taken / side.points)
        rates = {d: verdict.dies_on(rate, d) for d in {model.death for model in models}}
        for n, model in enumerate(models):
            fallen = np.flatnonzero(self.down[n])
            roll, dies_on = rng.random(len(fallen)), rates[model.death][fallen]
            if compiled.options.fates == "one-die":
                dead = roll * 6 < dies_on
            else:
                dice = np.minimum(wounds[n][fallen] - np.int32(model.tough - 1), _SURE_DEATH)
                dead = roll < _DEATH_CHANCE.take(dies_on * (_SURE_DEATH + 1) + dice)
            self.dead[n][fallen] = dead
            self.injured[n][fallen] = ~dead & (roll * 6 < model.shaken_on - 1)

    def lost(self) -> Array:
        """The points dead or newly injured."""
        lost = np.zeros(self.dead.shape[1])
        for model, dead, injured in zip(self.side.models, self.dead, self.injured, strict=True):
            lost += (dead if model.injured else dead | injured) * model.points
        return lost

    def stranded(self, options: Options) -> Array:
        models = self.side.models
        if options.left_behind == "downed":
            at_risk = self.injured & self.down
        else:
            at_risk = self.injured | (np.array([m.injured for m in models])[:, None] & ~self.dead)
        at_risk[[m.slippery for m in models]] = False
        stranded: Array = at_risk
        return stranded

    def fear(self) -> Array | int:
        return sum(~self.down[n] * m.fear for n, m in enumerate(self.side.models) if m.fear)


def _bonuses(ours: _Fates, theirs: _Fates, options: Options) -> Array:
    bonuses: Array = (
        verdict.lead_bonus(ours.share, theirs.share, options.lead_step)
        + verdict.size_bonus(ours.side.points, theirs.side.points)
        + verdict.fear_bonus(ours.fear(), theirs.fear())
    )
    return bonuses
