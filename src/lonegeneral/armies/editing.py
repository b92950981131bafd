"""Changing an army. Each change gives a new one, with heroes still beside their squads."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from lonegeneral.armies.assembly import in_list_order
from lonegeneral.armies.model import Army, Unit
from lonegeneral.engine.errors import InputError


def with_units(army: Army, *units: Unit) -> Army:
    """The army with more units, each joined to what it names among those already there."""
    return _with(army, [*army.units, *units])


def with_changed(army: Army, index: int, unit: Unit) -> Army:
    if unit.joined_to is not None and any(other.joined_to == index for other in army.units):
        raise InputError(f"{unit.name} cannot join a unit while a hero is joined to it.")
    return _with(army, [unit if place == index else old for place, old in enumerate(army.units)])


def with_copy(army: Army, index: int) -> Army:
    """The copy stands after the original, and has joined nobody."""
    original = army.units[index]
    after = index if original.joined_to is None else original.joined_to
    longer = with_units(army, replace(original, joined_to=None))
    last = len(army.units)
    return _only(longer, [*range(after + 1), last, *range(after + 1, last)])


def without(army: Army, index: int) -> Army:
    return trimmed(army, set(range(len(army.units))) - {index})


def trimmed(army: Army, kept: Collection[int]) -> Army:
    """Only these units. A hero whose squad goes stays on alone."""
    return _only(army, [place for place in range(len(army.units)) if place in kept])


def _only(army: Army, places: Sequence[int]) -> Army:
    moved: dict[int | None, int] = {old: new for new, old in enumerate(places)}
    units = (army.units[place] for place in places)
    return _with(army, [replace(unit, joined_to=moved.get(unit.joined_to)) for unit in units])


def _with(army: Army, units: Sequence[Unit]) -> Army:
    return replace(army, units=in_list_order(units))
