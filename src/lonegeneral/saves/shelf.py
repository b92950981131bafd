"""Things that a player stores for reuse: armies, forces, warbands, platoons."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

from lonegeneral.codec import dump, load
from lonegeneral.engine.errors import InputError, NotFoundError
from lonegeneral.engine.text import clean_name, fold, numbered, quote, suggest
from lonegeneral.saves.database import Database
from lonegeneral.saves.records import ShelfRecord
from lonegeneral.saves.rows import (
    DamagedError,
    UnreadableError,
    checksum,
    parsed,
    to_json,
    verify,
)
from lonegeneral.saves.upgrades import upgraded_item

T = TypeVar("T")
_WHERE = "WHERE kind = ? AND name_key = ?"


@dataclass(frozen=True)
class Shelf(Generic[T]):
    """The stored values of one kind, by name, in any letter case."""

    database: Database
    kind: str
    value_type: type[T]

    def names(self) -> list[str]:
        with self.database.reading() as db:
            return [name for _, name in list_items(db, self.kind)]

    def all(self) -> dict[str, T]:
        """Those that can be read. `play.damage` names the others."""
        found = {}
        with self.database.reading() as db:
            for _, name in list_items(db, self.kind):
                with suppress(UnreadableError):
                    found[name] = read_value(db, self.kind, name, self.value_type)
        return found

    def get(self, name: str) -> T:
        with self.database.reading() as db:
            if has_item(db, self.kind, name):
                try:
                    return read_value(db, self.kind, name, self.value_type)
                except UnreadableError as error:
                    raise DamagedError(f"stored {self.kind}", name, str(error)) from None
        raise self._missing(name)

    def put(self, name: str, value: T, replacing: str | None = None) -> str:
        """Store a value. Only the one named in `replacing` is ever overwritten (or renamed)."""
        name = clean_name(name, f"the {self.kind}'s name")
        with self.database.writing() as db:
            if replacing is not None:
                remove_item(db, self.kind, replacing)
            if has_item(db, self.kind, name):
                raise InputError(
                    f"The name {quote(name)} is taken by a stored {self.kind}. "
                    f"Choose another, such as {quote(free_name(db, self.kind, name))}."
                )
            add_item(db, ShelfRecord(self.kind, name, dump(value)))
        return name

    def free_name(self, name: str) -> str:
        with self.database.reading() as db:
            return free_name(db, self.kind, name)

    def remove(self, name: str) -> None:
        with self.database.writing() as db:
            removed = remove_item(db, self.kind, name)
        if not removed:
            raise self._missing(name)

    def __contains__(self, name: str) -> bool:
        with self.database.reading() as db:
            return has_item(db, self.kind, name)

    def _missing(self, name: str) -> NotFoundError:
        advice = suggest(name, self.names())
        return NotFoundError(f"There is no stored {self.kind} called {quote(name)}. {advice}")


def list_items(db: sqlite3.Connection, kind: str | None = None) -> list[tuple[str, str]]:
    """The kind and name of each stored thing, damaged or not."""
    rows = db.execute(
        "SELECT kind, name, name_key FROM shelf WHERE kind = coalesce(?, kind) "
        "ORDER BY kind, name_key",
        (kind,),
    )
    # A name that was spoilt would find nothing, so its key stands in for it.
    return [(str(kind), name if fold(str(name)) == key else str(key)) for kind, name, key in rows]


def has_item(db: sqlite3.Connection, kind: str, name: str) -> bool:
    return db.execute(f"SELECT 1 FROM shelf {_WHERE}", (kind, fold(name))).fetchone() is not None


def raw_rows(db: sqlite3.Connection, kind: str, name: str) -> list[sqlite3.Row]:
    """The row of a stored thing, if there is one, unchecked."""
    return db.execute(f"SELECT * FROM shelf {_WHERE}", (kind, fold(name))).fetchall()


def read_value(db: sqlite3.Connection, kind: str, name: str, value_type: type[T]) -> T:
    """A stored thing as today's type, whatever its format. Raises UnreadableError."""
    row = next(iter(raw_rows(db, kind, name)), None)
    if row is None:
        raise UnreadableError("it is missing")
    verify(row, ("body",), "it")
    item = ShelfRecord(kind, name, parsed(row["body"], "it"), dict(row).get("format", 1))
    try:
        return load(upgraded_item(item).body, value_type, "it cannot be read")
    except InputError as error:
        raise UnreadableError(str(error)) from None


def add_item(db: sqlite3.Connection, item: ShelfRecord) -> None:
    body = to_json(item.body)
    db.execute(
        "INSERT INTO shelf (kind, name_key, name, body, format, checksum) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        (item.kind, fold(item.name), item.name, body, item.format, checksum([body])),
    )


def remove_item(db: sqlite3.Connection, kind: str, name: str) -> bool:
    return bool(db.execute(f"DELETE FROM shelf {_WHERE}", (kind, fold(name))).rowcount)


def free_name(db: sqlite3.Connection, kind: str, name: str) -> str:
    return numbered(name, lambda candidate: has_item(db, kind, candidate))
