"""A faction: its look, its names and its catalogue, and how an army is drafted from one."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from lonegeneral.armies.heroes import is_hero
from lonegeneral.armies.kinds import Kind
from lonegeneral.armies.model import Army, Unit
from lonegeneral.engine.dice import Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name, fold, quote

Genre = Literal["future", "fantasy"]
Style = Literal[
    "lantern", "moth", "miner", "drowned", "antler", "bell",
    "human", "brute", "machine", "swarm", "undead",
]  # fmt: skip

SYSTEMS: dict[Genre, str] = {"future": "GF", "fantasy": "AOF"}
DRAFT_CLOSE_ENOUGH = 0.98
MAX_DRAFTED_UNITS = 400
_DRAFT_TRIES = 12
_UNITS_PER_HERO = 4


def genre_of(army: Army) -> Genre:
    """Age of Fantasy lists are fantasy, and all others far-future."""
    return "fantasy" if fold(army.system).startswith(("aof", "age of fantasy")) else "future"


@dataclass(frozen=True)
class Look:
    """How a faction's soldiers and emblem are drawn, and what kind of thing they are.

    A `genre` arms the style of a kind. A faction's style has weapons of its own.
    """

    style: Style
    colour: str
    accent: str
    kind: Kind = "human"
    genre: Genre | None = None

    def __post_init__(self) -> None:
        for colour in (self.colour, self.accent):
            if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
                raise InputError(f'{quote(colour)} is not a colour. Write one like "#3f7fc4".')

    def apart_from(self, other: "Look") -> "Look":
        """With its colours changed over, if it would otherwise be the same."""
        return replace(self, colour=self.accent, accent=self.colour) if self == other else self


@dataclass(frozen=True)
class Names:
    """Name tables. A soldier has a given name and a family name."""

    given: tuple[str, ...]
    family: tuple[str, ...]
    commanders: tuple[str, ...]
    places: tuple[str, ...]
    warbands: tuple[str, ...]

    def __post_init__(self) -> None:
        for table, names in vars(self).items():
            if not names:
                raise InputError(f"{table} is empty. Give at least one name.")
            for name in names:
                clean_name(name, f"a name in {table}", 36)

    def soldiers(self, count: int, stream: Stream, taken: Collection[str] = ()) -> tuple[str, ...]:
        """Distinct names. No given name comes twice while the table has one that is unused."""
        used = set(taken)
        heard = {word for name in used for word in name.split()}
        given = sorted(stream.shuffled(self.given), key=heard.__contains__)
        family = sorted(stream.shuffled(self.family), key=heard.__contains__)
        names: list[str] = []
        attempt = 0
        while len(names) < count:
            lap, first = divmod(attempt, len(given))
            generation, shift = divmod(lap, len(family))
            name = f"{given[first]} {family[(first + shift) % len(family)]}"
            name += f" {generation + 1}" if generation else ""
            if name not in used:
                used.add(name)
                names.append(name)
            attempt += 1
        return tuple(names)


@dataclass(frozen=True)
class Faction:
    """`plays` says in a line how it fights, and `traits` names the traits that are its own."""

    key: str
    name: str
    setting: str
    genre: Genre
    motto: str
    background: str
    plays: str
    look: Look
    names: Names
    catalogue: tuple[Unit, ...]
    traits: tuple[str, ...] = ()
    armies: tuple[Army, ...] = ()

    @property
    def system(self) -> str:
        return SYSTEMS[self.genre]

    @property
    def kind(self) -> Kind:
        return self.look.kind


def resized(unit: Unit, size: int) -> Unit:
    """The same squad with more or fewer models. Cost, weapons and rules go pro rata."""

    def share(number: int) -> int:
        return (2 * number * size + unit.size) // (2 * unit.size)

    return replace(
        unit,
        size=size,
        cost=share(unit.cost),
        rules=tuple(replace(r, count=share(r.count)) for r in unit.rules if share(r.count)),
        weapons=tuple(replace(w, count=share(w.count)) for w in unit.weapons if share(w.count)),
    )


def with_heroes_joined(units: Sequence[Unit]) -> tuple[Unit, ...]:
    """The units, with each hero joined to a squad of its own while there are any."""
    squads = (index for index, unit in enumerate(units) if unit.size > 1)
    return tuple(
        replace(unit, joined_to=next(squads, None) if is_hero(unit) else None) for unit in units
    )


def draft(catalogue: Sequence[Unit], points: int, stream: Stream) -> tuple[Unit, ...]:
    """A varied army that comes close to `points` without going over.

    Where the points buy nothing at all, it is the catalogue's cheapest single model.
    """
    priced = [unit for unit in catalogue if unit.cost > 0]
    if not priced:
        raise InputError("No army can be drafted from these units: none of them has a cost.")
    best: list[Unit] = []
    for _ in range(_DRAFT_TRIES):
        best = max(best, _spend(priced, points, stream), key=_cost)
        if _cost(best) >= DRAFT_CLOSE_ENOUGH * points:
            break
    best = best or [resized(min(priced, key=lambda unit: unit.cost / unit.size), 1)]
    return with_heroes_joined(sorted(best, key=lambda u: (not is_hero(u), u.size == 1, u.name)))


def _spend(catalogue: Sequence[Unit], points: int, stream: Stream) -> list[Unit]:
    """Whole units while any fit, then part of a squad with the change."""
    bought: list[Unit] = []
    copies, heroes, left = [0] * len(catalogue), [is_hero(unit) for unit in catalogue], points
    while True:
        leaders = sum(count for count, hero in zip(copies, heroes, strict=True) if hero)
        room_for_hero = leaders * _UNITS_PER_HERO < len(bought) or all(heroes)
        # Squads are the backbone, and each copy makes the next less likely.
        weights = [
            min(2, unit.size) / (1 + n) ** 2
            if unit.cost <= left and (room_for_hero or not hero)
            else 0.0
            for unit, hero, n in zip(catalogue, heroes, copies, strict=True)
        ]
        if not any(weights) or len(bought) == MAX_DRAFTED_UNITS:
            break
        chosen = stream.weighted(weights)
        copies[chosen] += 1
        bought.append(catalogue[chosen])
        left -= catalogue[chosen].cost
    sizes = ((unit, left * unit.size // unit.cost) for unit in catalogue if unit.cost > left)
    parts = [resized(unit, size) for unit, size in sizes if size >= (2 if bought else 1)]
    return [*bought, stream.pick(parts)] if parts else bought


def _cost(units: Sequence[Unit]) -> int:
    return sum(unit.cost for unit in units)
