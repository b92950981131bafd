"""The three exchanges, in many battles at once.

The dice of one volley are independent and alike, so each handful is one binomial draw.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from lonegeneral.lab.battle.batch_army import BatchArmy
from lonegeneral.lab.battle.openings import Array, Openings
from lonegeneral.rules.battle.compiled import CompiledBattle, Volley
from lonegeneral.rules.battle.effects import Mode
from lonegeneral.rules.battle.exchanges import EXCHANGES
from lonegeneral.rules.battle.forces import SIDES
from lonegeneral.rules.battle.shot import NEVER, Shot

_FACES = np.arange(NEVER + 1)
_AT_LEAST = np.minimum(NEVER - _FACES, 6) / 6
"""The chance that a d6 shows each number or more."""


def fight_exchanges(
    compiled: CompiledBattle, opening: Openings, rng: np.random.Generator
) -> list[Array]:
    """Each side's wounds, by model and battle."""
    games = len(opening.chance)
    armies = [BatchArmy(side, games, rng) for side in compiled.sides]
    live = np.arange(games)
    for exchange in compiled.exchanges:
        for wave in EXCHANGES[exchange]:
            if not len(live) or not any(side.waves[wave] for side in compiled.sides):
                continue
            at_start = [
                _WaveStart(armies[n], live, opening.attack[n], opening.defense[n]) for n in SIDES
            ]
            for n in SIDES:
                for volley in compiled.sides[n].waves[wave]:
                    _Attack(compiled, volley, at_start[n], at_start[1 - n], rng).fire()
        quarry: Array | int = 0
        if compiled.quarry:
            side, squad = compiled.quarry
            quarry = armies[side].alive[armies[side].place[squad]]
        live = np.flatnonzero(~compiled.stops((armies[0].share(), armies[1].share()), quarry))
    return [army.wounds() for army in armies]


class _WaveStart:
    """An army as it stood when a wave began, in the battles that are still being fought."""

    def __init__(self, army: BatchArmy, live: Array, attack: Array, defense: Array) -> None:
        self.army, self.live = army, live
        self.attack, self.defense = attack[live], defense[live]
        self.place = army.place.take(live, axis=1)
        self.alive = army.alive[self.place]
        self._groups = [list(group.squads) for group in army.side.groups]
        self._columns = np.arange(len(live))
        self._targets: dict[Mode, Array] = {}

    def target(self, mode: Mode, rng: np.random.Generator) -> Array:
        """A group in each battle, weighted by its standing points."""
        if mode not in self._targets:
            points = self.army.points[self.place]
            weights = np.array([points[squads].sum(axis=0) for squads in self._groups])
            weights *= np.array([group.lure for group in self.army.side.groups])[:, None]
            hidden = np.array([mode in group.hidden for group in self.army.side.groups])
            if hidden.any():
                weights[hidden] *= ~weights[~hidden].any(axis=0)
            for row in range(1, len(weights)):
                weights[row] += weights[row - 1]
            self._targets[mode] = weights
        totals = self._targets[mode]
        passed = totals[:-1] <= rng.random(len(self.live)) * totals[-1]
        return np.asarray(passed.sum(axis=0, dtype=np.int16), np.intp)

    def pick(self, table: Array, rows: Array) -> Array:
        """One row's entry for each battle."""
        return np.asarray(table.take(rows * len(self.live) + self._columns))

    @cached_property
    def first_standing(self) -> Array:
        """Each group's first squad with anyone standing."""
        return self._first_standing(self._groups)

    @cached_property
    def last_standing(self) -> Array:
        return self._first_standing([squads[::-1] for squads in self._groups])

    @cached_property
    def group_sizes(self) -> Array:
        return np.array([self.alive[squads].sum(axis=0) for squads in self._groups])

    @cached_property
    def save_bonuses(self) -> dict[int, tuple[int, ...]]:
        return _models_by_modifier(enumerate(model.save_bonus for model in self.army.side.models))

    def _first_standing(self, groups: list[list[int]]) -> Array:
        first = np.empty((len(groups), len(self.live)), np.intp)
        for row, squads in zip(first, groups, strict=True):
            row[:] = squads[-1]
            for squad in squads[-2::-1]:
                row[self.alive[squad] > 0] = squad
        return first


class _Attack:
    """One volley. A number of its `Shot` is an int where it is the same against every target."""

    def __init__(
        self,
        compiled: CompiledBattle,
        volley: Volley,
        ours: _WaveStart,
        theirs: _WaveStart,
        rng: np.random.Generator,
    ) -> None:
        self.volley, self.ours, self.theirs, self.rng = volley, ours, theirs, rng
        self.needs = np.array([compiled.need(raw) for raw in range(NEVER + 1)])
        self.group = theirs.target(volley.mode, rng)
        self.target_squad = theirs.pick(
            theirs.last_standing if volley.takedown else theirs.first_standing, self.group
        )
        self.shots: Sequence[Shot] = [compiled.shot(volley, squad) for squad in theirs.army.targets]

    def number(self, field: str) -> Any:
        values = [int(getattr(shot, field)) for shot in self.shots]
        if len(set(values)) == 1:
            return values[0]
        return np.array(values)[self.theirs.army.target_of][self.target_squad]

    def fire(self) -> None:
        wounds = sum(self._unsaved(*hits) for hits in self._hits())
        spill = not self.volley.takedown
        deadly = self.number("deadly")
        self.theirs.army.wound(
            self.theirs.live, self.target_squad, np.asarray(wounds), deadly, spill
        )

    def _hits(self) -> list[tuple[Array, Any, str]]:
        """Handfuls of dice, each with its chance of being a hit and the save against it."""
        dice, hit, six = self._to_hit()
        blast: Any = 1
        if blasts := any(shot.blast > 1 for shot in self.shots):
            group_sizes = self.theirs.pick(self.theirs.group_sizes, self.group)
            blast = np.minimum(self.number("blast"), group_sizes)
        if not any(s.six_attacks or s.six_hits or s.six_save_on != s.save_on for s in self.shots):
            if blasts:
                return [(self.rng.binomial(dice, hit) * blast, 1, "save_on")]
            return [(dice, hit, "save_on")]
        sixes = self.rng.binomial(dice, six)
        if any(shot.six_attacks for shot in self.shots):
            extra = sixes * self.number("six_attacks")
            dice, sixes = dice + extra, sixes + self.rng.binomial(extra, six)
        plain = self.rng.binomial(dice - sixes, np.maximum(hit - six, 0) / (1 - six))
        plain += sixes * self.number("six_hits")
        if all(shot.six_save_on == shot.save_on for shot in self.shots):
            return [((sixes + plain) * blast, 1, "save_on")]
        return [(sixes * blast, 1, "six_save_on"), (plain * blast, 1, "save_on")]

    def _to_hit(self) -> tuple[Array, Any, Any]:
        """The dice rolled, and each one's chance of a hit and of a 6 that hits."""
        volley, ours = self.volley, self.ours
        place, attackers = ours.place[volley.squad], ours.alive[volley.squad]
        if volley.attackers != ours.army.side.squads[volley.squad].models:
            attackers = ours.army.count(tuple(volley.attackers))[place]
        dice = (-(-volley.attacks * np.arange(len(volley.attackers) + 1) // volley.size))[attackers]
        hit_on = self.number("hit_on")
        if volley.strike.fixed:
            return dice, _AT_LEAST[hit_on], _AT_LEAST[6]
        hit_bonuses = _models_by_modifier(zip(volley.attackers, volley.hit_bonus, strict=True))
        tables = _AT_LEAST[self.needs], (self.needs <= 6) / 6
        hit, six = _mean(tables, hit_on - ours.attack, hit_bonuses, ours.army, place)
        return dice, hit, six

    def _unsaved(self, dice: Array, hit: Any, save: str) -> Any:
        """The wounds that get past saves and regeneration."""
        not_ignored = 1 - _AT_LEAST[self.number("regeneration")]
        if self.volley.strike.no_save:
            return self.rng.binomial(dice, hit * not_ignored)
        theirs, bane = self.theirs, self.number("bane")
        place = (
            theirs.pick(theirs.place, self.target_squad)
            if len(theirs.save_bonuses) > 1
            else self.target_squad
        )
        # Failing by a die of 1 to 5, by a 6, and by a 1.
        tables = np.minimum(self.needs - 1, 5) / 6, (self.needs > 6) / 6, (self.needs > 1) / 6
        shreds = any(shot.shred for shot in self.shots)
        raw = self.number(save) - theirs.defense
        wanted = tables if shreds else tables[:2]
        low, six, *one = _mean(wanted, raw, theirs.save_bonuses, theirs.army, place)
        fails = low + six
        if any(shot.bane for shot in self.shots):
            fails = np.where(bane, low + fails / 6, fails)
        fails = np.minimum(fails, 1)
        if not shreds:
            return self.rng.binomial(dice, hit * fails * not_ignored)
        failed = self.rng.binomial(dice, hit * fails)
        ones = self.rng.binomial(failed, np.minimum(one[0] * (1 + bane / 6) / (fails + 1e-300), 1))
        return self.rng.binomial(failed + ones * self.number("shred"), not_ignored)


def _models_by_modifier(modifiers: Iterable[tuple[int, int]]) -> dict[int, tuple[int, ...]]:
    """The models that have each modifier."""
    models: dict[int, list[int]] = {}
    for model, modifier in modifiers:
        models.setdefault(modifier, []).append(model)
    return {modifier: tuple(those) for modifier, those in models.items()}


def _mean(
    tables: Sequence[Array],
    raw: Array,
    rollers: dict[int, tuple[int, ...]],
    army: BatchArmy,
    place: Array,
) -> list[Array]:
    """Chances, each looked up by the raw number needed, for a random one of those standing."""
    if len(rollers) == 1:
        return [table.take(raw - next(iter(rollers)), mode="clip") for table in tables]
    counts = {modifier: army.count(models)[place] for modifier, models in rollers.items()}
    standing = np.maximum(sum(counts.values()), 1)
    return [
        sum(table.take(raw - modifier, mode="clip") * count for modifier, count in counts.items())
        / standing
        for table in tables
    ]
