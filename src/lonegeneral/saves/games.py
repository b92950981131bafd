"""The list of saved games: adding, finding, renaming, deleting and bringing back."""

import json
import secrets
import sqlite3
from dataclasses import asdict, fields

from lonegeneral.engine.errors import InputError, NotFoundError
from lonegeneral.engine.text import clean_name, fold, numbered, quote, suggest
from lonegeneral.saves.database import to_json
from lonegeneral.saves.records import GameRecord, Header, Status, now
from lonegeneral.saves.steps import add_steps, read_steps, read_undos

_SELECT = f"SELECT {', '.join(field.name for field in fields(Header))} FROM games"


def list_games(db: sqlite3.Connection, deleted: bool = False) -> list[Header]:
    """The saved games, or the deleted ones, latest first."""
    rows = db.execute(
        f"{_SELECT} WHERE (deleted IS NOT NULL) = ? ORDER BY deleted DESC, updated DESC", (deleted,)
    )
    return [Header(*row) for row in rows]


def by_id(db: sqlite3.Connection, game: str, deleted: bool = False) -> Header:
    row = db.execute(f"{_SELECT} WHERE id = ?", (game,)).fetchone()
    if row is None or (deleted and not row["deleted"]):
        raise NotFoundError("There is no such game. The home page lists the saved ones.")
    if row["deleted"] and not deleted:
        raise NotFoundError(f"{quote(row['name'])} was deleted. The Saves page can bring it back.")
    return Header(*row)


def by_name(db: sqlite3.Connection, name: str, deleted: bool = False) -> Header:
    """The game with this name. Of deleted games that share one, the last to be deleted."""
    where = "deleted IS NOT NULL ORDER BY deleted DESC" if deleted else "deleted IS NULL"
    row = db.execute(f"{_SELECT} WHERE name_key = ? AND {where}", (fold(name),)).fetchone()
    if row is None:
        names = [header.name for header in list_games(db, deleted)]
        what = "deleted game" if deleted else "game"
        raise NotFoundError(f"There is no {what} called {quote(name)}. {suggest(name, names)}")
    return Header(*row)


def is_taken(db: sqlite3.Connection, name: str, other_than: str = "") -> bool:
    query = "SELECT 1 FROM games WHERE name_key = ? AND deleted IS NULL AND id != ?"
    return db.execute(query, (fold(name), other_than)).fetchone() is not None


def has_twin(db: sqlite3.Connection, game: GameRecord) -> bool:
    """Whether this very game, at this very point, is already saved under any name."""
    query = (
        "SELECT 1 FROM games WHERE kind = ? AND seed = ? AND created = ? AND updated = ? "
        "AND (deleted IS NULL OR ?)"
    )
    marks = (game.kind, game.seed, game.created, game.updated, game.deleted is not None)
    return db.execute(query, marks).fetchone() is not None


def free_name(db: sqlite3.Connection, name: str) -> str:
    """The name itself or, where it is taken, "name 2", "name 3" and so on."""
    return numbered(name, lambda candidate: is_taken(db, candidate))


def add_game(db: sqlite3.Connection, record: GameRecord, status: Status) -> Header:
    name = record.name if record.deleted else _checked_name(db, record.name)
    header = Header(
        id=secrets.token_hex(6),
        name=name,
        kind=record.kind,
        seed=record.seed,
        revision=1,
        created=record.created,
        updated=record.updated,
        deleted=record.deleted,
        **asdict(status),
    )
    values = {**asdict(header), "name_key": fold(name)}
    db.execute(f"INSERT INTO games ({', '.join(values)}) VALUES (:{', :'.join(values)})", values)
    db.execute("INSERT INTO setups VALUES (?, ?)", (header.id, to_json(record.setup)))
    add_steps(db, header.id, record.steps)
    marks = [(header.id, mark.step, mark.label) for mark in record.undos]
    db.executemany("INSERT INTO undos VALUES (?, ?, ?)", marks)
    return header


def read_setup(db: sqlite3.Connection, game: str) -> str:
    row = db.execute("SELECT setup FROM setups WHERE game = ?", (game,)).fetchone()
    return str(row[0]) if row else ""


def read_game(db: sqlite3.Connection, header: Header) -> GameRecord:
    return GameRecord(
        name=header.name,
        kind=header.kind,
        seed=header.seed,
        created=header.created,
        updated=header.updated,
        setup=json.loads(read_setup(db, header.id)),
        steps=tuple(read_steps(db, header.id)),
        undos=tuple(read_undos(db, header.id)),
        deleted=header.deleted,
    )


def rename(db: sqlite3.Connection, game: Header, name: str) -> str:
    name = _checked_name(db, name, game.id)
    db.execute("UPDATE games SET name = ?, name_key = ? WHERE id = ?", (name, fold(name), game.id))
    return name


def delete(db: sqlite3.Connection, game: Header) -> None:
    db.execute("UPDATE games SET deleted = ? WHERE id = ?", (now(), game.id))


def undelete(db: sqlite3.Connection, game: Header) -> str:
    """Bring a game back, under a numbered name if its own has been taken since."""
    name = rename(db, game, free_name(db, game.name))
    db.execute("UPDATE games SET deleted = NULL WHERE id = ?", (game.id,))
    return name


def erase(db: sqlite3.Connection, game: Header) -> None:
    """Remove a deleted game for good."""
    db.execute("DELETE FROM games WHERE id = ? AND deleted IS NOT NULL", (game.id,))


def _checked_name(db: sqlite3.Connection, name: str, game: str = "") -> str:
    name = clean_name(name, "the game's name")
    if is_taken(db, name, game):
        raise InputError(
            f"There is already a game called {quote(name)}. "
            f"Choose another name, such as {quote(free_name(db, name))}."
        )
    return name
