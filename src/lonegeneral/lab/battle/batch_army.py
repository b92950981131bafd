"""One army in many battles at once.

A squad's models fall in one random order, so its whole state is the damage that it has taken.
Each state is a place in a few flat tables, and a wound moves a squad one place on. A squad whose
models are all alike needs one order; any other has an order of its own in each battle.
"""

from collections.abc import Sequence

import numpy as np

from lonegeneral.lab.battle.openings import Array
from lonegeneral.rules.battle.compiled import CompiledSide

NOBODY = -1


def mixed_squads(side: CompiledSide) -> set[int]:
    """The squads in which it matters who falls first."""
    mixed = {
        index
        for index, squad in enumerate(side.squads)
        if len({side.models[n]._replace(id=0) for n in squad.models}) > 1
    }
    for volley in (volley for wave in side.waves for volley in wave):
        if len(set(volley.hit_bonus)) > 1 or volley.attackers != side.squads[volley.squad].models:
            mixed.add(volley.squad)
    return mixed


class _Squad:
    """One squad's part of the tables: a row for each order, a column for each amount of damage."""

    def __init__(self, toughs: Array, order: Array) -> None:
        self.order = order
        ordered = toughs[order]
        ends = ordered.cumsum(axis=1)
        rows, total = np.arange(len(order))[:, None], int(toughs.sum())
        self.width = total + 1
        falls = np.zeros((len(order), self.width), np.intp)
        falls[rows, ends] = 1
        self.fallen = falls.cumsum(axis=1)
        self.damage_before = np.empty_like(order)
        """For each model, the damage that the squad takes before that model's first wound."""
        self.damage_before[rows, order] = ends - ordered
        next_up = np.minimum(self.fallen, len(toughs) - 1)
        self.model_room = ends[rows, next_up] - np.arange(self.width)
        self.alive = len(toughs) - self.fallen
        self.strength = np.maximum(self.alive - 1, 0) + self.model_room / ordered[rows, next_up]

    def standing(self, values: Array) -> Array:
        """The sum of each model's value over those still standing."""
        gone = np.zeros((len(self.order), len(values) + 1), np.intp)
        values[self.order].cumsum(axis=1, out=gone[:, 1:])
        summed: Array = values.sum() - np.take_along_axis(gone, self.fallen, axis=1)
        return summed


class BatchArmy:
    """`place[squad, battle]` is where each squad stands in the tables."""

    def __init__(self, side: CompiledSide, games: int, rng: np.random.Generator) -> None:
        self.side = side
        self.toughs = np.array([model.tough for model in side.models])
        self._squads, starts, base = [], [], 0
        mixed = mixed_squads(side)
        for index, squad in enumerate(side.squads):
            size = len(squad.models)
            order = np.arange(size)[None]
            if index in mixed:
                order = rng.random((games, size)).argsort(axis=1)
            part = _Squad(self.toughs[squad.models], order)
            self._squads.append(part)
            starts.append(np.broadcast_to(base + part.width * np.arange(len(order)), games))
            base += part.fallen.size
        self._start = np.array(starts)
        self.place = self._start.copy()
        self.alive = _flat([part.alive for part in self._squads])
        self.points = _flat(
            [
                part.strength * side.models[squad.models[0]].points
                for part, squad in zip(self._squads, side.squads, strict=True)
            ]
        )
        self._model_room = _flat([part.model_room for part in self._squads])
        self._room = _flat(
            [np.tile(np.arange(part.width)[::-1], len(part.order)) for part in self._squads]
        )
        self._behind = np.full(len(side.squads), NOBODY)
        for group in side.groups:
            self._behind[list(group.squads[:-1])] = group.squads[1:]
        alike = {squad.profile: squad for squad in side.squads}
        self.targets = list(alike.values())
        """One squad for each profile. `target_of` gives any squad's place among them."""
        places = {profile: n for n, profile in enumerate(alike)}
        self.target_of = np.array([places[squad.profile] for squad in side.squads])
        self._counts: dict[tuple[int, ...], Array] = {}

    def count(self, models: tuple[int, ...]) -> Array:
        """A table of how many of these models are standing."""
        if models not in self._counts:
            among = np.zeros(len(self.toughs), np.intp)
            among[list(models)] = 1
            self._counts[models] = _flat(
                [
                    part.standing(among[squad.models])
                    if among[squad.models].any()
                    else np.zeros_like(part.alive)
                    for part, squad in zip(self._squads, self.side.squads, strict=True)
                ]
            )
        return self._counts[models]

    def share(self) -> Array:
        share: Array = self.points[self.place].sum(axis=0) / self.side.points
        return share

    def wound(
        self, battles: Array, squads: Array, wounds: Array, deadly: Array | int, spill: bool
    ) -> None:
        """Deal wounds of `deadly` damage each. With `spill`, they run on to a squad's heroes."""
        places, games = self.place.reshape(-1), self.place.shape[1]
        plain = isinstance(deadly, int) and deadly == 1
        going = np.flatnonzero(wounds)
        while len(going):
            battles, squads, wounds = battles[going], squads[going], wounds[going]
            cells = squads * games + battles
            here = places[cells]
            if plain:
                spent = damage = np.minimum(wounds, self._room[here])
            else:
                deadly = deadly if isinstance(deadly, int) else deadly[going]
                room = self._model_room[here]
                spent = np.minimum(wounds, -(-room // deadly))
                damage = np.minimum(spent * deadly, room)
            places[cells] = here = here + damage
            wounds = wounds - spent
            squads = np.where(self._room[here], squads, self._behind[squads] if spill else NOBODY)
            going = np.flatnonzero((wounds > 0) & (squads != NOBODY))

    def wounds(self) -> Array:
        """Each model's wounds in each battle."""
        wounds = np.empty((len(self.toughs), self.place.shape[1]), np.int32)
        damage = self.place - self._start
        for part, squad, taken in zip(self._squads, self.side.squads, damage, strict=True):
            wounds[squad.models.start : squad.models.stop] = taken - part.damage_before.T
        np.maximum(wounds, 0, out=wounds)
        np.minimum(wounds, self.toughs[:, None].astype(np.int32), out=wounds)
        return wounds


def _flat(parts: Sequence[Array]) -> Array:
    return np.concatenate([part.reshape(-1) for part in parts])
