"""A game's history: its steps and its undo marks."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import asdict, replace

from lonegeneral.engine.errors import StaleError
from lonegeneral.saves.database import to_json
from lonegeneral.saves.records import Header, Status, StepRecord, UndoMark, now

ALL = 2**62
_COLUMNS = "number, action, label, real_cards, real_dice, revealed, rolls, events, state"


def advance(db: sqlite3.Connection, game: Header, status: Status) -> Header:
    """Claim the revision after the one in `game`. Every write to a history begins here."""
    header = replace(game, revision=game.revision + 1, updated=now(), **asdict(status))
    claimed = db.execute(
        "UPDATE games SET revision = :revision, updated = :updated, sides = :sides, "
        "progress = :progress, result = :result "
        "WHERE id = :id AND revision = :revision - 1 AND deleted IS NULL",
        asdict(header),
    )
    if not claimed.rowcount:
        raise StaleError()
    return header


def add_steps(db: sqlite3.Connection, game: str, steps: Iterable[StepRecord]) -> None:
    db.executemany(
        f"INSERT INTO steps (game, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (
                game,
                s.number,
                to_json(s.action),
                s.label,
                s.real_cards,
                s.real_dice,
                s.revealed,
                to_json(s.rolls),
                to_json(s.events),
                to_json(s.state),
            )
            for s in steps
        ),
    )


def drop_step(db: sqlite3.Connection, game: str, number: int, mark: str | None) -> None:
    """Take back the last step. Marks outlive the steps that they stood after."""
    db.execute("DELETE FROM steps WHERE game = ? AND number = ?", (game, number))
    db.execute("UPDATE undos SET step = step - 1 WHERE game = ? AND step = ?", (game, number))
    if mark is not None:
        db.execute("INSERT INTO undos VALUES (?, ?, ?)", (game, number - 1, mark))


def read_steps(
    db: sqlite3.Connection, game: str, last: int = ALL, up_to: int = ALL
) -> list[StepRecord]:
    """The `last` steps up to a number, oldest first."""
    rows = db.execute(
        f"SELECT {_COLUMNS} FROM steps WHERE game = ? AND number <= ? ORDER BY number DESC LIMIT ?",
        (game, up_to, last),
    ).fetchall()
    return [
        StepRecord(
            number=row["number"],
            action=json.loads(row["action"]),
            label=row["label"],
            real_cards=bool(row["real_cards"]),
            real_dice=bool(row["real_dice"]),
            revealed=bool(row["revealed"]),
            rolls=json.loads(row["rolls"]),
            events=tuple(json.loads(row["events"])),
            state=json.loads(row["state"]),
        )
        for row in reversed(rows)
    ]


def read_events(db: sqlite3.Connection, game: str, first: int, last: int) -> list[tuple[int, str]]:
    """Each step's number and its events as JSON, without the cost of its state."""
    rows = db.execute(
        "SELECT number, events FROM steps WHERE game = ? AND number BETWEEN ? AND ? "
        "ORDER BY number",
        (game, first, last),
    )
    return [(number, events) for number, events in rows]


def read_undos(db: sqlite3.Connection, game: str, first: int = 0) -> list[UndoMark]:
    rows = db.execute(
        "SELECT step, label FROM undos WHERE game = ? AND step >= ? ORDER BY rowid", (game, first)
    )
    return [UndoMark(*row) for row in rows]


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
        for source, dice in json.loads(rolls).items():
            for faces in dice.values() if is_longest or source == "real" else ():
                total = totals.setdefault((source, len(faces)), [0] * len(faces))
                for face, count in enumerate(faces):
                    total[face] += count * times
    return totals
