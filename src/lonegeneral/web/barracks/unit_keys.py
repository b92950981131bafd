"""How addresses and fields name a unit: by what it is, since places shift under an open page."""

from collections import Counter
from dataclasses import replace

from lonegeneral.armies.model import Army
from lonegeneral.web.forms import stamp


def unit_keys(army: Army) -> list[str]:
    """Each unit's key. It lapses when the unit changes, or when a twin of it comes or goes."""
    alone = [stamp(replace(unit, joined_to=None)) for unit in army.units]
    marks = [
        mark if unit.joined_to is None else stamp((mark, alone[unit.joined_to]))
        for mark, unit in zip(alone, army.units, strict=True)
    ]
    twins, seen = Counter(marks), Counter[str]()
    keys = []
    for mark in marks:
        seen[mark] += 1
        keys.append(f"{mark}-{seen[mark]}of{twins[mark]}")
    return keys


def unit_places(army: Army, by_number: bool = False) -> dict[str, int]:
    """The place of each key.

    Older pages name a unit by its number, which holds only while the army is as they saw it.
    """
    places = {key: place for place, key in enumerate(unit_keys(army))}
    return places | {str(place): place for place in places.values() if by_number}


def unit_names(army: Army) -> list[str]:
    """Each unit's name for a list of choices. Namesakes are told apart by their places."""
    names = Counter(unit.name for unit in army.units)
    return [
        f"{unit.name} (unit {number})" if names[unit.name] > 1 else unit.name
        for number, unit in enumerate(army.units, 1)
    ]
