"""A game's history: its steps, those that were undone, and its undo marks."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from operator import add

from lonegeneral.engine.commands import NOTES, PHOTOGRAPH
from lonegeneral.engine.errors import StaleError
from lonegeneral.saves.records import Header, Status, StepRecord, UndoMark, now
from lonegeneral.saves.rows import UnreadableError, checksum, parsed, to_json, verify

ALL = 2**62
_COLUMNS = ("action", "label", "real_cards", "real_dice", "revealed", "rolls", "events", "state")
_IS_COMMAND = """action LIKE '{{"name":"{}",%'"""
_IS_NOTE = f"({' OR '.join(map(_IS_COMMAND.format, NOTES))})"


def advance(db: sqlite3.Connection, game: Header, status: Status, request: str) -> Header:
    """Claim the revision after the one in `game`. Every write to a history begins here."""
    header = replace(
        game, revision=game.revision + 1, updated=now(), request=request, **asdict(status)
    )
    claimed = db.execute(
        "UPDATE games SET revision = :revision, updated = :updated, sides = :sides, "
        "progress = :progress, result = :result, request = :request "
        "WHERE id = :id AND revision = :revision - 1 AND deleted IS NULL",
        asdict(header),
    )
    if not claimed.rowcount:
        raise StaleError()
    return header


def add_steps(db: sqlite3.Connection, game: str, steps: Iterable[StepRecord]) -> None:
    _insert(db, "steps", game, steps)


def drop_steps(db: sqlite3.Connection, game: str, first: int) -> None:
    db.execute("DELETE FROM steps WHERE game = ? AND number >= ?", (game, first))


def read_steps(
    db: sqlite3.Connection, game: str, last: int = ALL, up_to: int = ALL
) -> list[StepRecord]:
    """The `last` steps up to a number, oldest first."""
    return [step_in(row) for row in step_rows(db, game, last, up_to)]


def step_rows(db: sqlite3.Connection, game: str, last: int, up_to: int) -> list[sqlite3.Row]:
    """The same, unread, for reading after the transaction: no tap can be saved while it lasts."""
    rows = db.execute(
        "SELECT * FROM steps WHERE game = ? AND number <= ? ORDER BY number DESC LIMIT ?",
        (game, up_to, last),
    ).fetchall()
    return rows[::-1]


def last_move(db: sqlite3.Connection, game: str, up_to: int) -> tuple[int, str]:
    """The number and label of the last step that is not a note. It may be the start, step 0."""
    row = db.execute(
        f"SELECT number, label FROM steps WHERE game = ? AND number <= ? AND NOT {_IS_NOTE} "
        "ORDER BY number DESC LIMIT 1",
        (game, up_to),
    ).fetchone()
    return (row[0], str(row[1])) if row else (0, "")


def add_undone(db: sqlite3.Connection, game: str, steps: Iterable[StepRecord]) -> None:
    _insert(db, "undone", game, steps)


def read_undone(db: sqlite3.Connection, game: str, last: int = ALL) -> list[StepRecord]:
    """The steps that redo can put back, or the `last` few to be undone. The next one is last."""
    query = "SELECT * FROM undone WHERE game = ? ORDER BY id DESC LIMIT ?"
    return [step_in(row) for row in reversed(db.execute(query, (game, last)).fetchall())]


def next_to_redo(db: sqlite3.Connection, game: str) -> str | None:
    """Its label."""
    query = "SELECT label FROM undone WHERE game = ? ORDER BY id DESC LIMIT 1"
    row = db.execute(query, (game,)).fetchone()
    return str(row[0]) if row else None


def drop_last_undone(db: sqlite3.Connection, game: str) -> None:
    db.execute("DELETE FROM undone WHERE id = (SELECT max(id) FROM undone WHERE game = ?)", (game,))


def forget_undone_moves(db: sqlite3.Connection, game: str, last: int) -> None:
    """Play goes another way after step `last`. The notes stay, since they fit anywhere."""
    db.execute("UPDATE undos SET step = ? WHERE game = ? AND step > ?", (last, game, last))
    add_undos(db, game, _marks_of_undone(db, game, last))
    db.execute(f"DELETE FROM undone WHERE game = ? AND NOT {_IS_NOTE}", (game,))


def step_in(row: sqlite3.Row) -> StepRecord:
    """Raises UnreadableError."""
    part = f"step {row['number']}"
    verify(row, _COLUMNS, part)
    return StepRecord(
        number=row["number"],
        action=parsed(row["action"], part),
        label=row["label"],
        real_cards=bool(row["real_cards"]),
        real_dice=bool(row["real_dice"]),
        revealed=bool(row["revealed"]),
        rolls=parsed(row["rolls"], part, dict),
        events=tuple(parsed(row["events"], part, list)),
        state=parsed(row["state"], part),
    )


def check_steps(db: sqlite3.Connection, game: Header, last: int = ALL) -> None:
    """Raise UnreadableError unless the `last` steps are as they were written. This is quick."""
    query = "SELECT * FROM steps WHERE game = ? ORDER BY number DESC LIMIT ?"
    numbers = []
    for row in db.execute(query, (game.id, last)):
        numbers.append(row["number"])
        if not verify(row, _COLUMNS, f"step {row['number']}"):
            step_in(row)
    if last == ALL or not numbers:
        check_numbers(numbers[::-1])
    if last == ALL and game.format > 1:
        read_undone(db, game.id)


def check_numbers(numbers: Sequence[int]) -> None:
    for wanted, number in enumerate(numbers or [-1]):
        if number != wanted:
            raise UnreadableError(f"step {wanted} is missing")


def read_events(db: sqlite3.Connection, game: str, first: int, last: int) -> list[tuple[int, str]]:
    """Each step's number and its events as JSON, without the cost of its state."""
    rows = db.execute(
        "SELECT number, events FROM steps WHERE game = ? AND number BETWEEN ? AND ? "
        "ORDER BY number",
        (game, first, last),
    )
    return [(number, events) for number, events in rows]


def read_photograph_events(db: sqlite3.Connection, game: str) -> list[tuple[int, str]]:
    """The same, of the steps that mark a photograph."""
    query = f"SELECT number, events FROM steps WHERE game = ? AND {_IS_COMMAND.format(PHOTOGRAPH)}"
    return [(number, events) for number, events in db.execute(f"{query} ORDER BY number", (game,))]


def add_undos(db: sqlite3.Connection, game: str, marks: Iterable[UndoMark]) -> None:
    db.executemany("INSERT INTO undos VALUES (?, ?, ?)", [(game, m.step, m.label) for m in marks])


def read_undos(db: sqlite3.Connection, game: str, first: int = 0) -> list[UndoMark]:
    """The marks of undos that redo can no longer take back."""
    rows = db.execute(
        "SELECT step, label FROM undos WHERE game = ? AND step >= ? AND typeof(step) = 'integer' "
        "ORDER BY rowid",
        (game, first),
    )
    return [UndoMark(step, str(label)) for step, label in rows]


def undo_marks(db: sqlite3.Connection, game: str, first: int, last: int) -> list[UndoMark]:
    """Every mark from step `first` on, in a game whose last step is `last`."""
    marks = [*read_undos(db, game, first), *_marks_of_undone(db, game, last)]
    return [replace(mark, step=min(mark.step, last)) for mark in marks if mark.step >= first]


def count_faces(db: sqlite3.Connection, game: str | None) -> dict[tuple[str, int], list[int]]:
    """How often each face came up, by source and sides, in one game or in all not deleted.

    Games of one kind and seed share the app's rolls, and counting those again would make fair
    dice look loaded. So only the longest of them counts.
    """
    rows = db.execute(
        "WITH wanted AS (SELECT * FROM games WHERE deleted IS NULL AND id = coalesce(?, id)), "
        "longest AS (SELECT id, max((SELECT max(number) FROM steps WHERE game = id)) "
        "FROM wanted GROUP BY kind, seed) "
        "SELECT rolls, id IN (SELECT id FROM longest) AS counts, count(*) "
        "FROM wanted JOIN steps ON game = id WHERE rolls != '{}' GROUP BY rolls, counts",
        (game,),
    )
    totals: dict[tuple[str, int], list[int]] = {}
    for rolls, is_longest, times in rows:
        with suppress(ValueError, TypeError, AttributeError):  # a damaged step is not counted
            for source, dice in json.loads(rolls).items():
                for faces in dice.values() if is_longest or source == "real" else ():
                    counts = [int(count) * times for count in faces]
                    so_far = totals.get((source, len(faces)), [0] * len(faces))
                    totals[source, len(faces)] = list(map(add, so_far, counts))
    return totals


def _marks_of_undone(db: sqlite3.Connection, game: str, last: int) -> list[UndoMark]:
    query = "SELECT min(number - 1, ?), label FROM undone WHERE game = ? AND revealed ORDER BY id"
    return [UndoMark(step, str(label)) for step, label in db.execute(query, (last, game))]


def _insert(db: sqlite3.Connection, table: str, game: str, steps: Iterable[StepRecord]) -> None:
    columns = ("game", "number", *_COLUMNS, "checksum")
    query = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    for step in steps:
        flags = map(int, (step.real_cards, step.real_dice, step.revealed))
        parts = map(to_json, (step.rolls, step.events, step.state))
        values = (to_json(step.action), step.label, *flags, *parts)
        db.execute(query, (game, step.number, *values, checksum(values)))
