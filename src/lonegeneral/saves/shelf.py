"""Things that a player stores for reuse: armies, forces, warbands, platoons."""

import json
import sqlite3
from dataclasses import dataclass
from typing import Generic, TypeVar

from lonegeneral.codec import dump, load
from lonegeneral.engine.errors import InputError, NotFoundError
from lonegeneral.engine.text import clean_name, fold, numbered, quote, suggest
from lonegeneral.saves.database import Database, to_json
from lonegeneral.saves.records import ShelfRecord

T = TypeVar("T")


@dataclass(frozen=True)
class Shelf(Generic[T]):
    """The stored values of one kind, by name, in any letter case."""

    database: Database
    kind: str
    value_type: type[T]

    def names(self) -> list[str]:
        with self.database.reading() as db:
            rows = db.execute(
                "SELECT name FROM shelf WHERE kind = ? ORDER BY name_key", [self.kind]
            )
            return [row[0] for row in rows]

    def all(self) -> dict[str, T]:
        with self.database.reading() as db:
            return {item.name: self._value(item) for item in read_shelf(db, self.kind)}

    def get(self, name: str) -> T:
        with self.database.reading() as db:
            item = read_item(db, self.kind, name)
        if item is None:
            raise self._missing(name)
        return self._value(item)

    def put(self, name: str, value: T, replacing: str | None = None) -> str:
        """Store a value. Only the one named in `replacing` is ever overwritten (or renamed)."""
        name = clean_name(name, f"the {self.kind}'s name")
        with self.database.writing() as db:
            if replacing is not None:
                self._delete(db, replacing)
            if read_item(db, self.kind, name):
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
            removed = self._delete(db, name)
        if not removed:
            raise self._missing(name)

    def __contains__(self, name: str) -> bool:
        with self.database.reading() as db:
            return read_item(db, self.kind, name) is not None

    def _delete(self, db: sqlite3.Connection, name: str) -> int:
        query = "DELETE FROM shelf WHERE kind = ? AND name_key = ?"
        return db.execute(query, (self.kind, fold(name))).rowcount

    def _value(self, item: ShelfRecord) -> T:
        return load(item.body, self.value_type, f"The stored {self.kind} {quote(item.name)}")

    def _missing(self, name: str) -> NotFoundError:
        advice = suggest(name, self.names())
        return NotFoundError(f"There is no stored {self.kind} called {quote(name)}. {advice}")


def read_shelf(db: sqlite3.Connection, kind: str | None = None) -> list[ShelfRecord]:
    rows = db.execute(
        "SELECT kind, name, body FROM shelf WHERE kind = coalesce(?, kind) ORDER BY kind, name_key",
        (kind,),
    )
    return [ShelfRecord(row[0], row[1], json.loads(row[2])) for row in rows]


def read_item(db: sqlite3.Connection, kind: str, name: str) -> ShelfRecord | None:
    query = "SELECT name, body FROM shelf WHERE kind = ? AND name_key = ?"
    row = db.execute(query, (kind, fold(name))).fetchone()
    return ShelfRecord(kind, row[0], json.loads(row[1])) if row else None


def add_item(db: sqlite3.Connection, item: ShelfRecord) -> None:
    values = (item.kind, fold(item.name), item.name, to_json(item.body))
    db.execute("INSERT INTO shelf (kind, name_key, name, body) VALUES (?, ?, ?, ?)", values)


def free_name(db: sqlite3.Connection, kind: str, name: str) -> str:
    return numbered(name, lambda candidate: read_item(db, kind, candidate) is not None)
