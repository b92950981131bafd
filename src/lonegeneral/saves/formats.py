"""The save format's version, and the tables of each version.

What the tables hold is upgraded a game at a time, by `upgrades/`.
"""

from lonegeneral.engine.errors import StorageError

# Never edit a released format's statements: a new file is made by running them all in turn.
_FORMAT_1 = (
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
_FORMAT_2 = (
    "ALTER TABLE games ADD COLUMN format INTEGER NOT NULL DEFAULT 1",
    "ALTER TABLE games ADD COLUMN later_than TEXT",
    "ALTER TABLE games ADD COLUMN request TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE setups ADD COLUMN checksum INTEGER",
    "ALTER TABLE steps ADD COLUMN checksum INTEGER",
    "ALTER TABLE shelf ADD COLUMN format INTEGER NOT NULL DEFAULT 1",
    "ALTER TABLE shelf ADD COLUMN checksum INTEGER",
    """CREATE TABLE undone (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
        action TEXT NOT NULL, label TEXT NOT NULL, real_cards INTEGER NOT NULL,
        real_dice INTEGER NOT NULL, revealed INTEGER NOT NULL, rolls TEXT NOT NULL,
        events TEXT NOT NULL, state TEXT NOT NULL, checksum INTEGER)""",
    "CREATE INDEX undone_by_game ON undone (game, id)",
    "CREATE TABLE restarts (time TEXT NOT NULL)",
    """CREATE TABLE photographs (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, id TEXT NOT NULL,
        picture TEXT NOT NULL, caption TEXT NOT NULL, changed TEXT NOT NULL,
        checksum INTEGER NOT NULL, PRIMARY KEY (game, id))""",
    "CREATE INDEX photographs_by_picture ON photographs (picture)",
    "CREATE TABLE pictures (name TEXT PRIMARY KEY, data BLOB NOT NULL)",
)
TABLES: list[tuple[str, ...]] = [_FORMAT_1, _FORMAT_2]


def current_version() -> int:
    return len(TABLES)


def statements_from(version: int) -> list[str]:
    """The SQL that brings the tables of this version, 0 for none, up to date."""
    return [statement for statements in TABLES[version:] for statement in statements]


def refuse_newer(version: int, source: str) -> None:
    if version > current_version():
        raise StorageError(
            f"{source} was saved by a newer version of Lone General (format {version}; this one "
            f"reads up to {current_version()}). Update Lone General to open it. "
            "The file was left as it was."
        )
