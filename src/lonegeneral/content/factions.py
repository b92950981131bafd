"""Factions and their demo armies, from `factions/*.toml`."""

import re
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from lonegeneral.armies.factions import (
    SYSTEMS,
    Faction,
    Genre,
    Look,
    Names,
    genre_of,
    resized,
    with_heroes_joined,
)
from lonegeneral.armies.kind_guess import guess_kind
from lonegeneral.armies.kinds import KINDS, Kind
from lonegeneral.armies.model import Army, Rule, Unit, Weapon
from lonegeneral.content.files import load_topic
from lonegeneral.content.kinds import load_kind
from lonegeneral.content.problems import asking_for
from lonegeneral.engine.checks import check_range
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name, find, fold, quote

_RULE = re.compile(r"([^()]+?)\s*(?:\(\+?([0-9]{1,2})\))?")
_KIND_OF_STYLE: dict[str, Kind] = {"moth": "swarm", "drowned": "undead", **{k: k for k in KINDS}}
"""For a faction that does not say what it is. Any other style is human."""


def _within(entry: object, **limits: tuple[int, int]) -> None:
    for key, (low, high) in limits.items():
        check_range(key, getattr(entry, key), low, high)


def _rules(names: tuple[str, ...], count: int = 1) -> tuple[Rule, ...]:
    rules = []
    for name in names:
        match = _RULE.fullmatch(clean_name(name, "a rule"))
        if not match:
            raise InputError(f'{quote(name)} is not a rule. Write one like "Fast" or "Tough(3)".')
        rules.append(Rule(match[1], int(match[2]) if match[2] else None, count))
    return tuple(rules)


@dataclass(frozen=True)
class WeaponEntry:
    """Without a `count`, every model carries one. Without a `range`, it is a melee weapon."""

    name: str
    attacks: int
    range: int = 0
    count: int | None = None
    rules: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        clean_name(self.name)
        _within(self, attacks=(1, 50), range=(0, 120), count=(1, 100))
        _rules(self.rules)

    def weapon(self, size: int) -> Weapon:
        return Weapon(self.name, self.count or size, self.range, self.attacks, _rules(self.rules))


@dataclass(frozen=True)
class UnitEntry:
    name: str
    size: int
    quality: int
    defense: int
    cost: int
    rules: tuple[str, ...] = ()
    weapons: tuple[WeaponEntry, ...] = ()

    def __post_init__(self) -> None:
        clean_name(self.name)
        _within(self, size=(1, 50), quality=(2, 6), defense=(2, 6), cost=(self.size, 5000))
        _rules(self.rules)

    @property
    def unit(self) -> Unit:
        rules = _rules(self.rules, self.size)
        weapons = tuple(entry.weapon(self.size) for entry in self.weapons)
        return Unit(self.name, self.size, self.quality, self.defense, self.cost, rules, weapons)


@dataclass(frozen=True)
class ArmyUnit:
    """A catalogue unit in an army, at its usual size unless another is given."""

    unit: str
    size: int | None = None

    def __post_init__(self) -> None:
        _within(self, size=(1, 50))


@dataclass(frozen=True)
class ArmyEntry:
    name: str
    units: tuple[ArmyUnit, ...]

    def __post_init__(self) -> None:
        clean_name(self.name)
        if not 1 <= len(self.units) <= 40:
            raise InputError(f"an army needs 1 to 40 units, not {len(self.units)}.")


@dataclass(frozen=True)
class FactionFile:
    name: str
    setting: str
    genre: Genre
    look: Look
    names: Names
    unit: tuple[UnitEntry, ...]
    kind: Kind | None = None
    motto: str = ""
    background: str = ""
    plays: str = ""
    traits: tuple[str, ...] = ()
    army: tuple[ArmyEntry, ...] = ()

    def __post_init__(self) -> None:
        clean_name(self.name)
        clean_name(self.setting, "the setting")
        names = [entry.name for entry in self.unit]
        if not names:
            raise InputError("the catalogue is empty. Add at least one [[unit]].")
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise InputError(f"two units are called {quote(twice)}. Give each its own name.")
        sizes = [self.army_of(entry, "").points for entry in self.army]
        if len(set(sizes)) < len(sizes):
            raise InputError("two armies have the same points. Give each its own size.")

    def army_of(self, entry: ArmyEntry, key: str) -> Army:
        catalogue = {unit.name: unit.unit for unit in self.unit}
        units = []
        for pick in entry.units:
            unit = catalogue[find(pick.unit, catalogue, "[[unit]] called")]
            units.append(resized(unit, pick.size or unit.size))
        return Army(entry.name, with_heroes_joined(units), SYSTEMS[self.genre], key)


@lru_cache(maxsize=64)
def _faction(key: str, file: FactionFile) -> Faction:
    kind = file.kind or _KIND_OF_STYLE.get(file.look.style, "human")
    return Faction(
        key=key,
        name=file.name,
        setting=file.setting,
        genre=file.genre,
        motto=file.motto,
        background=" ".join(file.background.split()),
        plays=file.plays,
        look=replace(file.look, kind=kind, genre=file.genre if file.look.style in KINDS else None),
        names=file.names,
        catalogue=tuple(entry.unit for entry in file.unit),
        traits=file.traits,
        armies=tuple(file.army_of(entry, key) for entry in file.army),
    )


def load_factions(folder: Path | None = None) -> dict[str, Faction]:
    """Every faction by its key, setting by setting, the far future first."""
    files = load_topic("factions", FactionFile, folder)
    factions = (_faction(key, file) for key, file in files.items())
    ordered = sorted(factions, key=lambda f: (f.genre != "future", f.setting, f.name))
    return {faction.key: faction for faction in ordered}


def find_faction(name: str, folder: Path | None = None) -> Faction:
    """The faction with this key or name."""
    with asking_for("factions", name):
        factions = load_factions(folder)
        named = (faction for faction in factions.values() if fold(faction.name) == fold(name))
        return next(named, None) or factions[find(name, factions, "faction")]


def faction_of(army: Army, folder: Path | None = None) -> Faction:
    """The army's own faction or, for one without, the plain names and look of its kind.

    An army that is said to be of another kind than its faction keeps only its colours and units.
    """
    own = load_factions(folder).get(army.faction)
    if own and army.kind in (None, own.kind):
        return own
    kind = army.kind or guess_kind(army).kind
    plain, genre = load_kind(kind), own.genre if own else genre_of(army)
    look = replace(own.look if own else plain.look, style=kind, kind=kind, genre=genre)
    if own:
        return replace(own, look=look, names=plain.names)
    return Faction("", army.name, "", genre, "", "", "", look, plain.names, ())


def army_key(faction: Faction, army: Army) -> str:
    return f"{faction.key}-{army.points}"


def asking_for_army(key: str) -> AbstractContextManager[None]:
    """As `asking_for`, where the name is a faction's key or an `army_key`."""
    return asking_for("factions", key, key.rpartition("-")[0])


def demo_armies(folder: Path | None = None) -> dict[str, Army]:
    """The built-in armies, under keys such as "vigil-750"."""
    return {
        army_key(faction, army): army
        for faction in load_factions(folder).values()
        for army in faction.armies
    }
