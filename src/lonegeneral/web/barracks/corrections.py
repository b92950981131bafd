"""Correcting a reader's guesses in the preview: the fields for each, and what they change."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from lonegeneral.armies.assembly import equipped, typed_equipment
from lonegeneral.armies.model import (
    MAX_ATTACKS,
    MAX_COST,
    MAX_MODELS,
    Army,
    Guess,
    Reading,
    Rule,
    Unit,
)
from lonegeneral.engine.errors import InputError
from lonegeneral.web.barracks.unit_form import read_weapon
from lonegeneral.web.forms import Form

_PROFILE = ("count", "range", "attacks", "rules")


@dataclass
class Doubts:
    """The guesses about one unit, as it was read, and about its copies."""

    unit: Unit
    places: tuple[int, ...]
    guesses: list[Guess] = field(default_factory=list)

    def about(self, what: str) -> bool:
        return any(guess.about == what for guess in self.guesses)

    def named(self, what: str) -> list[tuple[int, Rule]]:
        """The "rules" or the "gear" in question, each with its place among the unit's."""
        names = {name for guess in self.guesses if guess.about == what for name in guess.names}
        return [(at, one) for at, one in enumerate(getattr(self.unit, what)) if one.name in names]

    def key(self, *parts: object) -> str:
        """The name of one of its fields."""
        return "-".join(map(str, ("unit", self.places[0], *parts)))


def doubts_of(reading: Reading) -> dict[int, Doubts]:
    """By the place of each unit's first copy."""
    grouped = defaultdict(list)
    for guess in reading.guesses:
        if guess.places:
            grouped[guess.places[0]].append(guess)
    return {
        first: Doubts(reading.army.units[first], guesses[0].places, guesses)
        for first, guesses in grouped.items()
    }


def corrected(reading: Reading, form: Form) -> Army:
    """The army with the player's corrections. Every unit keeps its place."""
    units = list(reading.army.units)
    for doubts in doubts_of(reading).values():
        try:
            unit = _corrected(doubts, form, len(units))
        except InputError as error:
            raise InputError(f"{doubts.unit.name}: {error}") from None
        for place in doubts.places:
            units[place] = unit
    return replace(reading.army, units=tuple(units))


def _corrected(doubts: Doubts, form: Form, units: int) -> Unit:
    unit, key = doubts.unit, doubts.key
    size = form.number(key("size"), "the number of models", 1, MAX_MODELS, unit.size)
    cost = form.number(key("cost"), "the cost", 0, MAX_COST, unit.cost)
    squad = unit.joined_to
    if key("join") in form:
        squad = form.optional_number(key("join"), "the unit to join", 0, units - 1)

    def count(what: str, at: int, name: str, read: int, most: int) -> int:
        usual = size if read == unit.size else read
        return form.number(key(what, at), f"the count of {name}", 0, most, usual)

    rules = [
        replace(rule, count=holders)
        for at, rule in enumerate(unit.rules)
        if (holders := count("rule", at, rule.name, rule.count, size))
    ]
    weapons = [
        replace(weapon, count=carried)
        for at, weapon in enumerate(unit.weapons)
        if (carried := count("weapon", at, weapon.name, weapon.count, MAX_ATTACKS))
    ]
    gear = []
    for at, item in enumerate(unit.gear):
        typed = [form.text(key("gear", at, part)) for part in _PROFILE]
        if "".join(typed[1:]).strip():
            weapons.append(read_weapon(size, item.name, *typed))
        else:
            gear.append(item)
    more = typed_equipment(size, "", form.text(key("more")))
    if more.gear or more.rules:
        raise InputError('Write each new weapon with its attacks, like 5x Rifle (24", A1).')
    for weapon in more.weapons:
        weapons.append(replace(weapon, count=size) if weapon in more.uncounted_weapons else weapon)
    return equipped(replace(unit, size=size, cost=cost, joined_to=squad), rules, weapons, gear)
