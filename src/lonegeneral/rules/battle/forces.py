"""The two forces that take the field, soldier by soldier, and the set-up of their battle.

Manual: battle.md, "The original fight", "One attack".
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Literal

from lonegeneral.armies.factions import Look, resized
from lonegeneral.armies.kinds import HARM, Harm, Kind
from lonegeneral.armies.model import MAX_ATTACKS, Army, Unit
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote
from lonegeneral.rules.battle.effects import EFFECT_KINDS, Effect
from lonegeneral.rules.battle.ground import Ground, Objective
from lonegeneral.rules.battle.options import Options
from lonegeneral.rules.battle.orders import CARE, Manner, OrderName
from lonegeneral.rules.battle.tables import DoctrineName, Phase
from lonegeneral.rules.battle.traits import TraitBook

SIDES: tuple[Literal[0], Literal[1]] = (0, 1)
MOST_HEROES = 4
MOST_ATTACKS = 4 * MAX_ATTACKS
"""More than a list may have, since an army can grow in a campaign."""


@dataclass(frozen=True)
class Soldier:
    """One model. `slot` says which of its unit's models it is, and so what its Tough is."""

    id: int
    name: str
    slot: int = 0
    injured: bool = False
    effects: tuple[Effect, ...] = ()

    def __post_init__(self) -> None:
        for effect in self.effects:
            if not EFFECT_KINDS[effect.kind].personal:
                raise InputError(f"the effect {effect.kind} needs a squad, not one soldier.")


@dataclass(frozen=True)
class Squad:
    """The soldiers of one unit who are present. A hero's `joined_to` is a squad's index."""

    unit: Unit
    soldiers: tuple[Soldier, ...]
    name: str = ""
    effects: tuple[Effect, ...] = ()
    joined_to: int | None = None

    def __post_init__(self) -> None:
        size = self.unit.size
        if not 0 < len(self.soldiers) <= size or not all(0 <= s.slot < size for s in self.soldiers):
            raise InputError(f"the squad {quote(self.title)} does not fit its unit.")

    @property
    def title(self) -> str:
        return self.name or self.unit.name

    @property
    def is_named(self) -> bool:
        """Whether it is no squad but a named hero."""
        return self.title == self.soldiers[0].name

    @property
    def share(self) -> float:
        """What each soldier costs: an equal share of the squad."""
        return self.unit.cost / self.unit.size


@dataclass(frozen=True)
class RollModifier:
    """A named modifier to one of an army's three 2d6 rolls."""

    name: str
    roll: Phase
    amount: int


@dataclass(frozen=True)
class Force:
    """One side. If it is `automatic`, its doctrine makes its choices; if not, the player does.

    Under orders it holds those that it was `taught` beside its own, and one more if it has
    `veterans`. The app gives them in its `manner`, or else as its doctrine would, and `care` is
    how much its soldiers' lives weigh against winning.
    """

    name: str
    squads: tuple[Squad, ...]
    faction: str = ""
    doctrine: DoctrineName = "steady"
    automatic: bool = False
    modifiers: tuple[RollModifier, ...] = ()
    look: Look | None = None
    taught: tuple[OrderName, ...] = ()
    veterans: bool = False
    manner: Manner | None = None
    care: float = CARE

    def __post_init__(self) -> None:
        if not self.squads:
            raise InputError(f"{quote(self.name)} has nobody to fight with.")
        if sum(squad.unit.attacks for squad in self.squads) > MOST_ATTACKS:
            raise InputError(f"{quote(self.name)} has more than {MOST_ATTACKS:,} attacks.")
        if len(self.by_id) != sum(len(squad.soldiers) for squad in self.squads):
            raise InputError(f"two soldiers of {quote(self.name)} have the same id.")

    @cached_property
    def by_id(self) -> dict[int, tuple[Soldier, Squad]]:
        return {s.id: (s, squad) for squad in self.squads for s in squad.soldiers}

    @cached_property
    def groups(self) -> list[tuple[int, ...]]:
        """Each squad's index, then its heroes'. A hero whose squad is absent or full is alone."""
        groups = {n: [n] for n, squad in enumerate(self.squads) if squad.joined_to is None}
        alone = []
        for n, squad in enumerate(self.squads):
            if squad.joined_to in groups and len(groups[squad.joined_to]) <= MOST_HEROES:
                groups[squad.joined_to].append(n)
            elif squad.joined_to is not None:
                alone.append([n])
        return sorted(map(tuple, (*groups.values(), *alone)))

    @cached_property
    def titles(self) -> list[str]:
        """Its squads' names, numbered where two are alike."""
        copies = Counter(squad.title for squad in self.squads)
        numbers = {title: count(1) for title in copies}

        def numbered(title: str) -> str:
            return next(new for n in numbers[title] if (new := f"{title} {n}") not in copies)

        return [numbered(s.title) if copies[s.title] > 1 else s.title for s in self.squads]

    @property
    def kind(self) -> Kind:
        return self.look.kind if self.look else "human"

    @property
    def harm(self) -> Harm:
        return HARM[self.kind]

    @property
    def soldiers(self) -> Iterator[Soldier]:
        return (soldier for squad in self.squads for soldier in squad.soldiers)

    @property
    def points(self) -> int:
        return sum(model_cost(q.unit, s.slot) for q in self.squads for s in q.soldiers)

    @property
    def units(self) -> tuple[Unit, ...]:
        return tuple(squad.unit for squad in self.squads)

    def as_army(self) -> Army:
        """Those who are present, as a list. A squad's weapons and rules shrink with it."""
        units = (
            replace(
                resized(squad.unit, len(squad.soldiers)),
                name=squad.title,
                cost=sum(model_cost(squad.unit, soldier.slot) for soldier in squad.soldiers),
                joined_to=squad.joined_to,
            )
            for squad in self.squads
        )
        return Army(self.name, tuple(units))


@dataclass(frozen=True)
class BattleSetup:
    """Side 0 is the player's. `place` keeps this battle's dice apart from any other's.

    `warnings` are what was doubtful in the lists that the armies were read from.
    """

    forces: tuple[Force, Force]
    options: Options = field(default_factory=Options)
    traits: TraitBook = field(default_factory=TraitBook)
    place: tuple[str | int, ...] = ("battle",)
    warnings: tuple[str, ...] = ()
    ground: Ground = field(default_factory=Ground)
    objective: Objective | None = None

    def __post_init__(self) -> None:
        for side, force in enumerate(self.forces):
            quarry = self.objective.quarry(side) if self.objective else None
            if quarry is not None and not 0 <= quarry < len(force.squads):
                raise InputError(f"the objective marks a squad that {quote(force.name)} lacks.")


def model_cost(unit: Unit, slot: int) -> int:
    """One model's share of its squad's cost, in whole points that add up to that cost."""
    each, odd = divmod(unit.cost, unit.size)
    return each + 1 if slot < odd else each


def force_of(
    army: Army,
    names: Iterable[str] = (),
    *,
    name: str = "",
    faction: str = "",
    doctrine: DoctrineName = "steady",
    automatic: bool = False,
    modifiers: tuple[RollModifier, ...] = (),
    look: Look | None = None,
) -> Force:
    """A whole army on the field. Once `names` run out, soldiers are called after their units."""
    supply, squads, first = iter(names), [], 0
    for unit in army.units:
        soldiers = tuple(
            Soldier(first + slot, next(supply, "") or f"{unit.name} {slot + 1}", slot)
            for slot in range(unit.size)
        )
        squads.append(Squad(unit, soldiers, joined_to=unit.joined_to))
        first += unit.size
    name, faction = name or army.name, faction or army.faction
    return Force(name, tuple(squads), faction, doctrine, automatic, modifiers, look)
