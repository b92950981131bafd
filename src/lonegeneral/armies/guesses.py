"""What readers guess where a list leaves something open. Every format guesses alike."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from lonegeneral.armies.assembly import equipped, in_list_order, list_order
from lonegeneral.armies.model import Guess, Unit, Weapon
from lonegeneral.armies.notation import Equipment
from lonegeneral.engine.text import counted, listing

Found = tuple[Unit, Sequence[Guess]]
"""A unit as it was read, and what was guessed about it."""

_NAMES_SHOWN = 6


def read_equipment(bare: Unit, equipment: Equipment, uncounted_rules: int) -> Found:
    """The unit with what was written for it. `uncounted_rules` models have a rule with no count."""
    weapons, guesses = _weapons(bare, equipment)
    unit = equipped(bare, equipment.counted_rules(uncounted_rules), weapons, equipment.gear)
    return unit, [*guesses, *gear_guesses(unit, equipment.without_profile)]


def gear_guesses(unit: Unit, without_profile: Sequence[str]) -> list[Guess]:
    """Army Forge lists weapon teams among the weapons. Anything else there may be a weapon."""
    names = tuple(n for n in dict.fromkeys(without_profile) if not n.lower().endswith(" team"))
    text = f"{unit.name}: no attacks are given for {few(names)}. Kept as gear, which does nothing."
    return [Guess("gear", text, names)] if names else []


def arranged(found: Sequence[Found]) -> tuple[tuple[Unit, ...], tuple[Guess, ...]]:
    """The units in list order, and each guess with the places of the copies that it concerns."""
    units = [unit for unit, _ in found]
    places = defaultdict(list)
    for place, old in enumerate(list_order(units)):
        unit, guesses = found[old]
        if guesses := (*guesses, *_too_few_weapons(unit)):
            places[unit, guesses].append(place)
    placed = (replace(one, places=tuple(at)) for (_, some), at in places.items() for one in some)
    return in_list_order(units), tuple(placed)


def few(names: Sequence[str]) -> str:
    """The first of these names, as a phrase."""
    more = len(names) - _NAMES_SHOWN
    return listing([*names[:_NAMES_SHOWN], f"{more:,} more"] if more > 0 else names)


def _weapons(unit: Unit, equipment: Equipment) -> tuple[list[Weapon], list[Guess]]:
    """Army Forge leaves out a count of 1, and a player who types leaves out "one each".

    Army Forge also gives nearly every model a melee weapon, which tells the two apart.
    """
    weapons, name = equipment.weapons, unit.name
    uncounted = [weapon.name for weapon in equipment.uncounted_weapons]
    texts = [f"{name}: {taken}" for taken in equipment.loose_counts[:_NAMES_SHOWN]]
    melee = sum(weapon.count for weapon in weapons if not weapon.range)
    none_counted = len(uncounted) == len(weapons)
    if unit.size > 1 and uncounted and (none_counted or melee < unit.size):
        taken = "Taken as 1 in the whole unit."
        if none_counted and melee < unit.size:
            weapons = [replace(weapon, count=unit.size) for weapon in weapons]
            taken = f"Taken as one for each of its {unit.size:,} models."
        texts.append(f"{name}: no count is given for {few(uncounted)}. {taken}")
    return weapons, [Guess("weapons", text) for text in texts]


def _too_few_weapons(unit: Unit) -> list[Guess]:
    weapons = sum(weapon.count for weapon in unit.weapons)
    if unit.size == 1 or weapons >= unit.size:
        return []
    has = f"{counted(weapons, 'weapon')} for {unit.size:,}"
    return [Guess("weapons", f"{unit.name} has fewer weapons than models: {has}.")]
