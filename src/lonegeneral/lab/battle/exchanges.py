"""The three exchanges, in many battles at once.

The dice of one volley are independent and alike, so each handful is one binomial draw.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from lonegeneral.lab.battle.openings import Array, Openings
from lonegeneral.lab.battle.troops import Troops
from lonegeneral.rules.battle.effects import Mode
from lonegeneral.rules.battle.exchanges import EXCHANGES
from lonegeneral.rules.battle.forces import SIDES
from lonegeneral.rules.battle.plan import Plan, Volley
from lonegeneral.rules.battle.shot import NEVER, Shot
from lonegeneral.rules.battle.verdict import broken

_FACES = np.arange(NEVER + 1)
_LUCK = np.minimum(NEVER - _FACES, 6) / 6
"""The chance that a d6 shows each number or more."""


def fight_exchanges(plan: Plan, opening: Openings, rng: np.random.Generator) -> list[Array]:
    """Each side's wounds, by model and battle."""
    games = len(opening.chance)
    armies = [Troops(side, games, rng) for side in plan.sides]
    live = np.arange(games)
    for waves in EXCHANGES.values():
        for wave in waves:
            if not len(live) or not any(side.waves[wave] for side in plan.sides):
                continue
            ranks = [_Ranks(armies[n], live, opening.attack[n], opening.defense[n]) for n in SIDES]
            for n in SIDES:
                for volley in plan.sides[n].waves[wave]:
                    _Attack(plan, volley, ranks[n], ranks[1 - n], rng).fire()
        weaker = np.minimum(armies[0].share(), armies[1].share())
        live = np.flatnonzero(~broken(weaker) if plan.options.breaking else weaker)
    return [army.wounds() for army in armies]


class _Ranks:
    """An army as it stood when a wave began, in the battles that are still being fought."""

    def __init__(self, troops: Troops, live: Array, attack: Array, defense: Array) -> None:
        self.troops, self.live = troops, live
        self.attack, self.defense = attack[live], defense[live]
        self.place = troops.place.take(live, axis=1)
        self.alive = troops.alive[self.place]
        self._groups = [list(group.squads) for group in troops.side.groups]
        self._columns = np.arange(len(live))
        self._targets: dict[Mode, Array] = {}

    def target(self, mode: Mode, rng: np.random.Generator) -> Array:
        """A group in each battle, weighted by its standing points."""
        if mode not in self._targets:
            points = self.troops.points[self.place]
            weights = np.array([points[squads].sum(axis=0) for squads in self._groups])
            hidden = np.array([mode in group.hidden for group in self.troops.side.groups])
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
    def fronts(self) -> Array:
        """Each group's first squad with anyone standing."""
        return self._first_standing(self._groups)

    @cached_property
    def rears(self) -> Array:
        return self._first_standing([squads[::-1] for squads in self._groups])

    @cached_property
    def heads(self) -> Array:
        return np.array([self.alive[squads].sum(axis=0) for squads in self._groups])

    @cached_property
    def guards(self) -> dict[int, tuple[int, ...]]:
        return _sorted_by(enumerate(model.guard for model in self.troops.side.models))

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
        self, plan: Plan, volley: Volley, ours: _Ranks, theirs: _Ranks, rng: np.random.Generator
    ) -> None:
        self.volley, self.ours, self.theirs, self.rng = volley, ours, theirs, rng
        self.needs = np.array([plan.need(raw) for raw in range(NEVER + 1)])
        self.group = theirs.target(volley.mode, rng)
        self.face = theirs.pick(theirs.rears if volley.takedown else theirs.fronts, self.group)
        self.shots: Sequence[Shot] = [plan.shot(volley, body) for body in theirs.troops.targets]

    def number(self, field: str) -> Any:
        values = [int(getattr(shot, field)) for shot in self.shots]
        if len(set(values)) == 1:
            return values[0]
        return np.array(values)[self.theirs.troops.target_of][self.face]

    def fire(self) -> None:
        wounds = sum(self._unsaved(*hits) for hits in self._hits())
        spill = not self.volley.takedown
        deadly = self.number("deadly")
        self.theirs.troops.wound(self.theirs.live, self.face, np.asarray(wounds), deadly, spill)

    def _hits(self) -> list[tuple[Array, Any, str]]:
        """Handfuls of dice, each with its chance of being a hit and the save against it."""
        dice, hit, six = self._aim()
        blast: Any = 1
        if blasts := any(shot.blast > 1 for shot in self.shots):
            heads = self.theirs.pick(self.theirs.heads, self.group)
            blast = np.minimum(self.number("blast"), heads)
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

    def _aim(self) -> tuple[Array, Any, Any]:
        """The dice rolled, and each one's chance of a hit and of a 6 that hits."""
        volley, ours = self.volley, self.ours
        place, crew = ours.place[volley.squad], ours.alive[volley.squad]
        if volley.crew != ours.troops.side.squads[volley.squad].models:
            crew = ours.troops.count(tuple(volley.crew))[place]
        dice = (-(-volley.attacks * np.arange(len(volley.crew) + 1) // volley.size))[crew]
        hit_on = self.number("hit_on")
        if volley.strike.fixed:
            return dice, _LUCK[hit_on], _LUCK[6]
        aims = _sorted_by(zip(volley.crew, volley.aim, strict=True))
        tables = _LUCK[self.needs], (self.needs <= 6) / 6
        hit, six = _mean(tables, hit_on - ours.attack, aims, ours.troops, place)
        return dice, hit, six

    def _unsaved(self, dice: Array, hit: Any, save: str) -> Any:
        """The wounds that get past saves and regeneration."""
        stays = 1 - _LUCK[self.number("regeneration")]
        if self.volley.strike.no_save:
            return self.rng.binomial(dice, hit * stays)
        theirs, bane = self.theirs, self.number("bane")
        place = theirs.pick(theirs.place, self.face) if len(theirs.guards) > 1 else self.face
        # Failing by a die of 1 to 5, by a 6, and by a 1.
        tables = np.minimum(self.needs - 1, 5) / 6, (self.needs > 6) / 6, (self.needs > 1) / 6
        shreds = any(shot.shred for shot in self.shots)
        raw = self.number(save) - theirs.defense
        low, six, *one = _mean(tables[: 2 + shreds], raw, theirs.guards, theirs.troops, place)
        fails = low + six
        if any(shot.bane for shot in self.shots):
            fails = np.where(bane, low + fails / 6, fails)
        fails = np.minimum(fails, 1)
        if not shreds:
            return self.rng.binomial(dice, hit * fails * stays)
        failed = self.rng.binomial(dice, hit * fails)
        ones = self.rng.binomial(failed, np.minimum(one[0] * (1 + bane / 6) / (fails + 1e-300), 1))
        return self.rng.binomial(failed + ones * self.number("shred"), stays)


def _sorted_by(modifiers: Iterable[tuple[int, int]]) -> dict[int, tuple[int, ...]]:
    """The models that have each modifier."""
    models: dict[int, list[int]] = {}
    for model, modifier in modifiers:
        models.setdefault(modifier, []).append(model)
    return {modifier: tuple(those) for modifier, those in models.items()}


def _mean(
    tables: Sequence[Array],
    raw: Array,
    rollers: dict[int, tuple[int, ...]],
    troops: Troops,
    place: Array,
) -> list[Array]:
    """Chances, each looked up by the raw number needed, for a random one of those standing."""
    if len(rollers) == 1:
        return [table.take(raw - next(iter(rollers)), mode="clip") for table in tables]
    counts = {modifier: troops.count(models)[place] for modifier, models in rollers.items()}
    standing = np.maximum(sum(counts.values()), 1)
    return [
        sum(table.take(raw - modifier, mode="clip") * count for modifier, count in counts.items())
        / standing
        for table in tables
    ]
