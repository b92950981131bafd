"""Photographs: each game's captions, and the pictures, which are named by their own hash.

So copies of a game share their pictures, and a name is also a checksum.
"""

import hashlib
import sqlite3
from collections.abc import Iterable
from dataclasses import astuple

from lonegeneral.saves.image_files import suffix_of
from lonegeneral.saves.records import Header, PhotographRecord
from lonegeneral.saves.rows import UnreadableError, checksum, verify

_COLUMNS = ("id", "picture", "caption", "changed")


def name_of(data: bytes) -> str:
    return f"{hashlib.sha256(data).hexdigest()[:32]}.{suffix_of(data)}"


def read_picture(db: sqlite3.Connection, name: str) -> bytes:
    """No bytes where it is missing or damaged."""
    row = db.execute("SELECT data FROM pictures WHERE name = ?", (name,)).fetchone()
    return row[0] if row and isinstance(row[0], bytes) and name_of(row[0]) == name else b""


def put_picture(db: sqlite3.Connection, data: bytes) -> bool:
    """Store bytes that `image_files` has cleaned. True if a photograph was waiting for them."""
    name = name_of(data)
    if read_picture(db, name):
        return False
    db.execute("INSERT OR REPLACE INTO pictures VALUES (?, ?)", (name, data))
    return bool(db.execute("SELECT 1 FROM photographs WHERE picture = ?", (name,)).fetchone())


def drop_unused_pictures(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM pictures WHERE name NOT IN (SELECT picture FROM photographs)")


def of_game(db: sqlite3.Connection, game: Header) -> dict[str, PhotographRecord]:
    """By id, removed ones too, in the order that they came. A damaged one is `lost`."""
    if game.format == 1:
        return {}
    rows = db.execute("SELECT * FROM photographs WHERE game = ? ORDER BY rowid", (game.id,))
    return {record.id: record for record in map(_record, rows)}


def put(db: sqlite3.Connection, game: Header, record: PhotographRecord) -> None:
    values = astuple(record)
    db.execute(
        "INSERT INTO photographs VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (game, id) DO UPDATE SET "
        + ", ".join(f"{column} = excluded.{column}" for column in (*_COLUMNS[1:], "checksum")),
        (game.id, *values, checksum(values)),
    )


def merge(db: sqlite3.Connection, game: Header, records: Iterable[PhotographRecord]) -> None:
    """Take in those that are new or newer. No other is touched."""
    here = of_game(db, game)
    for record in records:
        if record.is_newer_than(here.get(record.id)):
            put(db, game, record)


def _record(row: sqlite3.Row) -> PhotographRecord:
    try:
        verify(row, _COLUMNS, "a photograph")
    except UnreadableError:
        return PhotographRecord.lost(str(row["id"]))
    return PhotographRecord(*(str(row[column]) for column in _COLUMNS))
