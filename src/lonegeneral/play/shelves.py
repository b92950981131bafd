"""Every kind of thing that a player can store for reuse. The names are part of the save format."""

import sqlite3
from typing import Any

from lonegeneral.armies.model import Army
from lonegeneral.rules.pool.setting import HouseRule, Warband
from lonegeneral.rules.tanks.platoons import Design, Platoon
from lonegeneral.rules.tracks.forces import Forces
from lonegeneral.saves.rows import UnreadableError
from lonegeneral.saves.shelf import Shelf, read_value
from lonegeneral.saves.store import Store

SHELVES: dict[str, type] = {
    "army": Army,
    "warband": Warband,
    "house rule": HouseRule,
    "book": Army,
    "line-up": Forces,
    "trait mapping": str,
    "platoon": Platoon,
    "design": Design,
}


def shelf_of(store: Store, kind: str) -> Shelf[Any]:
    """The one way to a shelf, so that nothing can be stored that an import would not know."""
    return Shelf(store.database, kind, SHELVES[kind])


def read_stored(db: sqlite3.Connection, kind: str, name: str) -> object:
    """A thing from any shelf. Raises UnreadableError."""
    if kind not in SHELVES:
        raise UnreadableError("its kind cannot be read")
    return read_value(db, kind, name, SHELVES[kind])
