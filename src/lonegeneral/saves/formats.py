"""The save format's version, and the way from each older version to this one.

To change anything that is stored, append a Migration. The same one upgrades the save file and
exported games, and covers every earlier state that undo can return to.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from lonegeneral.engine.errors import StorageError

Rewrite = Callable[[str, Any], Any]
"""From the kind of game (or of shelf) and an old JSON value to the new value."""


@dataclass(frozen=True)
class Migration:
    """One version's changes: SQL for the tables, and rewrites for the JSON that they hold.

    `rewrites` is keyed by column: setup, state, events or body.
    """

    statements: tuple[str, ...] = ()
    rewrites: dict[str, Rewrite] = field(default_factory=dict)


MIGRATIONS: list[Migration] = []

# Format 1. Never edit it: a new file starts from here and is migrated like any other.
SCHEMA = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, name_key TEXT NOT NULL, kind TEXT NOT NULL,
        seed INTEGER NOT NULL, revision INTEGER NOT NULL, sides TEXT NOT NULL,
        progress TEXT NOT NULL, result TEXT, created TEXT NOT NULL, updated TEXT NOT NULL,
        deleted TEXT)""",
    "CREATE UNIQUE INDEX games_by_name ON games (name_key) WHERE deleted IS NULL",
    """CREATE TABLE setups (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, setup TEXT NOT NULL)""",
    """CREATE TABLE steps (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
        action TEXT NOT NULL, label TEXT NOT NULL, real_cards INTEGER NOT NULL,
        real_dice INTEGER NOT NULL, revealed INTEGER NOT NULL, rolls TEXT NOT NULL,
        events TEXT NOT NULL, state TEXT NOT NULL, PRIMARY KEY (game, number))""",
    """CREATE TABLE undos (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, step INTEGER NOT NULL,
        label TEXT NOT NULL)""",
    "CREATE INDEX undos_by_game ON undos (game, step)",
    """CREATE TABLE shelf (
        kind TEXT NOT NULL, name_key TEXT NOT NULL, name TEXT NOT NULL, body TEXT NOT NULL,
        PRIMARY KEY (kind, name_key))""",
)


def current_version() -> int:
    return 1 + len(MIGRATIONS)


def migrations_from(version: int, source: str) -> list[Migration]:
    """What a save of this version still needs. One from a newer release is refused."""
    if version > current_version():
        raise StorageError(
            f"{source} was saved by a newer version of Lone General (format {version}; this one "
            f"reads up to {current_version()}). Update Lone General to open it. "
            "The file was left as it was."
        )
    return MIGRATIONS[version - 1 :]
