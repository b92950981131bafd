"""The list of saved games: adding, finding, renaming, deleting and bringing back."""

import secrets
import sqlite3
from dataclasses import asdict, replace
from datetime import datetime

from lonegeneral.engine.errors import InputError, NotFoundError
from lonegeneral.engine.text import clean_name, fold, numbered, quote, suggest
from lonegeneral.saves import photographs, steps
from lonegeneral.saves.formats import current_version
from lonegeneral.saves.records import GameRecord, Header, Status, now
from lonegeneral.saves.rows import UnreadableError, checksum, parsed, to_json, verify

_SELECT = "SELECT * FROM games"
_BODY_TABLES = ("setups", "steps", "undos", "undone")
UNKNOWN_TIME = "2000-01-01T12:00:00.000000+00:00"
_COLUMN_WORDS = {
    "created": "the date on which it began",
    "updated": "the date on which it was last played",
    "deleted": "the date on which it was deleted",
}


def list_games(db: sqlite3.Connection, deleted: bool = False) -> list[Header]:
    """The saved games, or the deleted ones, latest first."""
    rows = db.execute(
        f"{_SELECT} WHERE (deleted IS NOT NULL) = ? ORDER BY deleted DESC, updated DESC", (deleted,)
    )
    return [_header(row) for row in rows]


def outline(db: sqlite3.Connection) -> list[tuple[object, ...]]:
    """Something cheap to read that changes whenever the list of saved games does."""
    query = "SELECT id, name, revision FROM games WHERE deleted IS NULL ORDER BY id"
    return [tuple(row) for row in db.execute(query)]


def with_id(db: sqlite3.Connection, game: str) -> Header | None:
    """The game, deleted or not, or None."""
    row = db.execute(f"{_SELECT} WHERE id = ?", (game,)).fetchone()
    return _header(row) if row else None


def by_id(db: sqlite3.Connection, game: str, deleted: bool = False) -> Header:
    header = with_id(db, game)
    if header is None or (deleted and not header.deleted):
        raise NotFoundError("There is no such game. The home page lists the saved ones.")
    if header.deleted and not deleted:
        raise NotFoundError(f"{quote(header.name)} was deleted. The Saves page can bring it back.")
    return header


def by_name(db: sqlite3.Connection, name: str, deleted: bool = False) -> Header:
    """The game with this name. Of deleted games that share one, the last to be deleted."""
    where = "deleted IS NOT NULL ORDER BY deleted DESC" if deleted else "deleted IS NULL"
    row = db.execute(f"{_SELECT} WHERE name_key = ? AND {where}", (fold(name),)).fetchone()
    if row is None:
        names = [header.name for header in list_games(db, deleted)]
        what = "deleted game" if deleted else "game"
        raise NotFoundError(f"There is no {what} called {quote(name)}. {suggest(name, names)}")
    return _header(row)


def is_taken(db: sqlite3.Connection, name: str, other_than: str = "") -> bool:
    query = "SELECT 1 FROM games WHERE name_key = ? AND deleted IS NULL AND id != ?"
    return db.execute(query, (fold(name), other_than)).fetchone() is not None


def with_seed(db: sqlite3.Connection, kind: str, seed: int) -> list[Header]:
    """The games of one kind and seed, deleted ones too. Any copy of a game is among them."""
    rows = db.execute(f"{_SELECT} WHERE kind = ? AND seed = ? ORDER BY updated DESC", (kind, seed))
    return [_header(row) for row in rows]


def free_name(db: sqlite3.Connection, name: str) -> str:
    """The name itself or, where it is taken, "name 2", "name 3" and so on."""
    return numbered(name, lambda candidate: is_taken(db, candidate))


def add_game(db: sqlite3.Connection, record: GameRecord, status: Status) -> Header:
    name = record.name if record.deleted else checked_name(db, record.name)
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
    del values["fault"]
    db.execute(f"INSERT INTO games ({', '.join(values)}) VALUES (:{', :'.join(values)})", values)
    _write_body(db, header, record)
    return header


def replace_game(
    db: sqlite3.Connection, game: Header, record: GameRecord, status: Status
) -> Header:
    """Give a game another history. It keeps its name, its address and its photographs."""
    header = replace(
        game,
        kind=record.kind,
        seed=record.seed,
        revision=game.revision + 1,
        created=record.created,
        updated=record.updated,
        format=record.format,
        fault="",
        **asdict(status),
    )
    values = asdict(header)
    del values["fault"]
    columns = ", ".join(f"{column} = :{column}" for column in values)
    db.execute(f"UPDATE games SET {columns} WHERE id = :id", values)
    for table in _BODY_TABLES:
        db.execute(f"DELETE FROM {table} WHERE game = ?", (game.id,))
    _write_body(db, header, record)
    return header


def read_setup(db: sqlite3.Connection, game: str) -> str:
    row = db.execute("SELECT * FROM setups WHERE game = ?", (game,)).fetchone()
    if row is None:
        raise UnreadableError("its set-up is missing")
    verify(row, ("setup",), "its set-up")
    return str(row["setup"])


def setup_has(db: sqlite3.Connection, game: str, table: str) -> bool:
    """Whether its set-up has a table with this key. That is quicker than reading the set-up."""
    query = "SELECT 1 FROM setups WHERE game = ? AND instr(setup, ?)"
    return db.execute(query, (game, f"{to_json(table)}:{{")).fetchone() is not None


def read_game(db: sqlite3.Connection, header: Header) -> GameRecord:
    """The whole game, in the format that it is stored in. Raises UnreadableError."""
    if header.fault:
        raise UnreadableError(header.fault)
    history = steps.read_steps(db, header.id)
    steps.check_numbers([step.number for step in history])
    return GameRecord(
        name=header.name,
        kind=header.kind,
        seed=header.seed,
        created=header.created,
        updated=header.updated,
        setup=parsed(read_setup(db, header.id), "its set-up"),
        steps=tuple(history),
        undos=tuple(steps.read_undos(db, header.id)),
        deleted=header.deleted,
        undone=tuple(steps.read_undone(db, header.id)) if header.format > 1 else (),
        format=header.format,
        photographs=tuple(photographs.of_game(db, header).values()),
    )


def raw_rows(db: sqlite3.Connection, game: Header) -> dict[str, list[sqlite3.Row]]:
    """All that is stored of a game, by table, unchecked."""
    rows = {"games": db.execute(f"{_SELECT} WHERE id = ?", (game.id,)).fetchall()}
    for table in _BODY_TABLES:
        query = f"SELECT * FROM {table} WHERE game = ? ORDER BY rowid"
        rows[table] = db.execute(query, (game.id,)).fetchall()
    return rows


def set_later_than(db: sqlite3.Connection, game: Header, other: Header | None) -> None:
    db.execute("UPDATE games SET later_than = ? WHERE id = ?", (other and other.id, game.id))


def rename(db: sqlite3.Connection, game: Header, name: str) -> str:
    name = checked_name(db, name, game.id)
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
    photographs.drop_unused_pictures(db)


def _write_body(db: sqlite3.Connection, header: Header, record: GameRecord) -> None:
    game, setup = header.id, to_json(record.setup)
    db.execute("INSERT INTO setups VALUES (?, ?, ?)", (game, setup, checksum([setup])))
    steps.add_steps(db, game, record.steps)
    steps.add_undone(db, game, record.undone)
    steps.add_undos(db, game, record.undos)
    photographs.merge(db, header, record.photographs)


def _header(row: sqlite3.Row) -> Header:
    """Whatever the row holds, a header that can be listed. Its `fault` names what was spoilt."""
    values = {"format": 1, "later_than": None} | dict(row)
    del values["name_key"]
    spoilt = []
    for column, value in values.items():
        if value is None and column in ("result", "deleted", "later_than"):
            continue
        sound = _sound(column, value)
        if sound != value:
            values[column] = sound
            spoilt.append(_COLUMN_WORDS.get(column, f"its {column}"))
    fault = f"{spoilt[0]} cannot be read" if spoilt else ""
    return Header(**values, fault=fault)  # type: ignore[arg-type]


def _sound(column: str, value: object) -> object:
    """The value, or one of the right type to stand in for it."""
    if column in ("created", "updated", "deleted"):
        try:
            datetime.fromisoformat(str(value)).astimezone()
        except (ValueError, OverflowError, OSError):
            return UNKNOWN_TIME
        return value
    if column == "format":
        return value if value in range(1, current_version() + 1) else current_version()
    if column in ("seed", "revision"):
        return value if isinstance(value, int) else 0
    return value if isinstance(value, str) else "?"


def checked_name(db: sqlite3.Connection, name: str, game: str = "") -> str:
    name = clean_name(name, "the game's name")
    if is_taken(db, name, game):
        raise InputError(
            f"There is already a game called {quote(name)}. "
            f"Choose another name, such as {quote(free_name(db, name))}."
        )
    return name
