"""Finding, listing and storing armies and army books."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lonegeneral.armies.assembly import in_list_order
from lonegeneral.armies.factions import SYSTEMS
from lonegeneral.armies.guesses import few
from lonegeneral.armies.model import MAX_BYTES, Army, Reading, Rule
from lonegeneral.armies.names import plain, tidy_name
from lonegeneral.armies.reading import read_army, refuse_link
from lonegeneral.armies.writing import write_army
from lonegeneral.content.factions import asking_for_army, demo_armies, faction_of, load_factions
from lonegeneral.content.files import read_file
from lonegeneral.engine.errors import InputError, NotFoundError
from lonegeneral.engine.text import MAX_NAME, clean_name, fold, numbered, quote, shortened, suggest
from lonegeneral.play.damage import Damage, damaged_items
from lonegeneral.play.shelves import shelf_of
from lonegeneral.play.traits import trait_book
from lonegeneral.saves.shelf import Shelf
from lonegeneral.saves.store import Store
from lonegeneral.story.traits import army_traits


@dataclass(frozen=True)
class Entry:
    """An army or a book that can be named. `key` is a stored one's name, or like "vigil-750"."""

    key: str
    army: Army
    builtin: bool = False
    is_book: bool = False


def resolve_army(store: Store, text: str | os.PathLike[str], code_page: str = "") -> Reading:
    """An ARMY of the command line: a file, `-` for standard input, or a name."""
    given = os.fspath(text)
    if given == "-":
        return read_army(sys.stdin.buffer.read(MAX_BYTES + 1), code_page=code_page)
    if _is_file(given):
        return read_army_file(Path(given), code_page)
    try:
        entry = find_entry(store, given)
    except NotFoundError:
        refuse_link(given)
        raise _missing(store, given, "file or army", demo_armies(store.content)) from None
    return Reading(_with_units(entry.army), is_book=entry.is_book)


def read_army_file(path: Path, code_page: str = "") -> Reading:
    data = read_file(path, MAX_BYTES)
    try:
        return read_army(data, path.stem, code_page)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def find_army(store: Store, name: str) -> Army:
    """A stored or built-in army that can take the field. The name is never taken as a path."""
    return _with_units(find_entry(store, name).army)


def list_text(store: Store, name: str) -> str:
    """The army as a list that says what kind it is, for rules that cannot look up a faction."""
    army = find_army(store, name)
    return write_army(replace(army, kind=faction_of(army, store.content).kind))


def find_entry(store: Store, name: str) -> Entry:
    """A stored army or book, or a built-in army by its key or its name."""
    for is_book in (False, True):
        shelf = _shelf(store, is_book)
        if plain(name) in shelf:
            army = shelf.get(plain(name))
            return Entry(army.name, army, is_book=is_book)
    with asking_for_army(name):
        for entry in _built_in(store):
            if fold(plain(name)) in (fold(entry.key), fold(entry.army.name)):
                return entry
        raise _missing(store, name, "army", (entry.army.name for entry in _built_in(store)))


def list_armies(store: Store) -> list[Entry]:
    """The player's armies by name, then the built-in ones."""
    return [*(Entry(*item) for item in _shelf(store).all().items()), *_built_in(store)]


def list_catalogues(store: Store) -> list[Entry]:
    """What units can be picked from: the player's books, then each faction's catalogue."""
    books = [Entry(*item, is_book=True) for item in _shelf(store, True).all().items()]
    return books + [
        Entry(key, Army(faction.name, faction.catalogue, SYSTEMS[faction.genre], key), True, True)
        for key, faction in load_factions(store.content).items()
    ]


def find_catalogue(store: Store, name: str) -> Army:
    """A stored book, or a faction's catalogue by its key or its name."""
    with asking_for_army(name):
        entries = list_catalogues(store)
        for entry in entries:
            if fold(plain(name)) in (fold(entry.key), fold(entry.army.name)):
                return entry.army
        advice = suggest(name, (entry.army.name for entry in entries))
        raise NotFoundError(f"There is no army book or faction called {quote(name)}. {advice}")


def store_army(
    store: Store, army: Army, *, is_book: bool = False, replacing: str | None = None
) -> Entry:
    """Store an army or a book under its name. Only the one named in `replacing` is overwritten."""
    name = clean_name(plain(army.name), "the name")
    if name == "-":
        raise InputError('The name "-" stands for standard input. Choose another.')
    if fold(name) != fold(replacing or "") and fold(name) in _taken(store):
        raise InputError(
            f"There is already an army or book called {quote(name)}. "
            f"Choose another name, such as {quote(free_name(store, name))}."
        )
    army = replace(army, name=name)
    _shelf(store, is_book).put(name, army, replacing)
    return Entry(name, army, is_book=is_book)


def add_army(
    store: Store, reading: Reading, name: str | None = None, overwrite: bool = False
) -> Entry:
    """Store what was read. Given no name, it keeps its own, numbered if that is taken."""
    if name is None:
        own = shortened(reading.army.name, MAX_NAME)
        name = own if overwrite else free_name(store, own)
    replacing = plain(name) if overwrite and plain(name) in _shelf(store, reading.is_book) else None
    army = replace(reading.army, name=name)
    return store_army(store, army, is_book=reading.is_book, replacing=replacing)


def remove_army(store: Store, name: str) -> str:
    """Remove a stored army or book, even a damaged one, and return its name."""
    for shelf in (_shelf(store), _shelf(store, is_book=True)):
        for stored in shelf.names():
            if fold(stored) == fold(plain(name)):
                shelf.remove(stored)
                return stored
    built_in = find_entry(store, name).army.name
    raise InputError(f"{quote(built_in)} is built in, and cannot be removed.")


def damaged_armies(store: Store) -> list[Damage]:
    with store.database.reading() as db:
        return list(damaged_items(db, "army", "book"))


def free_name(store: Store, name: str) -> str:
    """The name, cut to what can be stored and numbered if it is taken."""
    taken = _taken(store)
    return numbered(shortened(tidy_name(name, "army"), MAX_NAME), lambda new: fold(new) in taken)


def unknown_rules(store: Store, army: Army) -> list[str]:
    """A sentence on the army's rules that the app does not know, if it has any."""
    names = [line.name for line in army_traits(army, trait_book(store)) if not line.known]
    advice = "An unknown rule does nothing until you choose its effect in the barracks."
    return [f"Unknown: {few(names)}. {advice}"] if names else []


def describe_army(reading: Reading) -> dict[str, Any]:
    """What `army show --json` prints."""
    army = reading.army
    units = [
        {
            "name": unit.name,
            "size": unit.size,
            "quality": unit.quality,
            "defense": unit.defense,
            "cost": unit.cost,
            "tough": unit.tough,
            "joined_to": unit.joined_to,
            "rules": _rules(unit.rules),
            "weapons": [{**vars(weapon), "rules": _rules(weapon.rules)} for weapon in unit.weapons],
            "gear": [{"name": item.name, "count": item.count} for item in unit.gear],
        }
        for unit in army.units
    ]
    totals = {"name": army.name, "points": army.points, "models": army.models}
    book = {"book": True} if reading.is_book else {}
    return {**totals, "warnings": list(reading.warnings), "units": units, **book}


def _rules(rules: tuple[Rule, ...]) -> list[dict[str, Any]]:
    return [dict(vars(rule)) for rule in rules]


def _shelf(store: Store, is_book: bool = False) -> Shelf[Army]:
    return shelf_of(store, "book" if is_book else "army")


def _built_in(store: Store) -> list[Entry]:
    return [
        Entry(key, replace(army, units=in_list_order(army.units)), builtin=True)
        for key, army in demo_armies(store.content).items()
    ]


def _taken(store: Store) -> set[str]:
    ours = (name for entry in _built_in(store) for name in (entry.key, entry.army.name))
    return set(map(fold, (*_shelf(store).names(), *_shelf(store, True).names(), *ours)))


def _with_units(army: Army) -> Army:
    if not army.units:
        raise InputError(f"{quote(army.name)} has no units yet. Add some in the barracks.")
    return army


def _is_file(text: str) -> bool:
    """Pipes count, so that `<(command)` works. Text that is too long for a path is a name."""
    try:
        return Path(text).exists() and not Path(text).is_dir()
    except (OSError, ValueError):
        return False


def _missing(store: Store, name: str, what: str, built_in: Iterable[str]) -> NotFoundError:
    known = (*_shelf(store).names(), *built_in)
    return NotFoundError(f"There is no {what} called {quote(name)}. {suggest(name, known)}")
