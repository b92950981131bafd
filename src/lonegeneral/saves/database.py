"""The SQLite file: opening it, transactions, migration, and plain words for what goes wrong."""

import errno
import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from lonegeneral.engine.errors import StorageError
from lonegeneral.saves.formats import SCHEMA, Migration, current_version, migrations_from

APPLICATION_ID = 0x4C47454E  # "LGEN"
# A larger file is checked only when it is backed up, so that starting stays quick.
CHECKED_ON_OPENING_BYTES = 32_000_000
_JSON_COLUMNS = {
    "setup": ("setups", "(SELECT kind FROM games WHERE id = game)"),
    "state": ("steps", "(SELECT kind FROM games WHERE id = game)"),
    "events": ("steps", "(SELECT kind FROM games WHERE id = game)"),
    "body": ("shelf", "kind"),
}


class DamagedError(StorageError):
    """The file is not what this app wrote."""

    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(path, str(cause))  # as `args`, they survive the trip from the worker

    def __str__(self) -> str:
        path, cause = self.args
        return (
            f"The save file {path} is damaged ({cause}). It was left as it was. "
            "Restore a backup from the Saves page, or run: lonegeneral backup list"
        )


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class Database:
    """One save file. Each transaction has its own connection, so nothing is held between taps.

    It uses SQLite's rollback journal: between actions, the one file is the whole save.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.backups = path.parent / "backups"
        self._checked = False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is on the disk, or not at all, by the time the block ends."""
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    @contextmanager
    def connected(self) -> Iterator[sqlite3.Connection]:
        """A bare connection: no transaction, and no check of the format."""
        with explained(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=15, isolation_level=None)) as db:
                db.row_factory = sqlite3.Row
                db.execute("PRAGMA foreign_keys = ON")
                db.execute("PRAGMA synchronous = FULL")
                yield db

    def check(self, connection: sqlite3.Connection) -> None:
        """Read the whole file, and refuse it if its structure is broken."""
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise DamagedError(self.path, "it fails SQLite's own check")

    def version(self, connection: sqlite3.Connection) -> int:
        """The file's format, 0 for a new file. A foreign or newer file is refused."""
        version, owner, tables = connection.execute(
            "SELECT user_version, application_id, EXISTS (SELECT 1 FROM sqlite_master) "
            "FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if not tables and not version:
            return 0
        if owner != APPLICATION_ID or version < 1:
            raise DamagedError(self.path, "it is not a Lone General save")
        migrations_from(version, f"The save file {self.path}")
        return int(version)

    def copy_to(self, target: Path) -> None:
        """Write a checked copy of the file. It appears whole or not at all."""
        with explained(target), _partial(target) as partial:
            with Database(partial).connected() as copy, self.connected() as source:
                self.version(source)
                source.backup(copy, pages=512, sleep=0.01)
                self.check(copy)
            partial.replace(target)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with explained(self.path):
            # To SQLite an empty file is a new one. Beside backups, it is one that was wiped.
            if self.path.exists() and not self.path.stat().st_size and any(self.backups.glob("*")):
                raise DamagedError(self.path, "it is empty")
        with self.connected() as connection:
            version = self.version(connection)
            if not self._checked and self.path.stat().st_size <= CHECKED_ON_OPENING_BYTES:
                self.check(connection)
            self._checked = True
            if version < current_version():
                self._upgrade(connection, version)
            connection.execute(begin)
            yield connection  # on an error, closing the connection rolls back
            connection.execute("COMMIT")

    def _upgrade(self, connection: sqlite3.Connection, seen: int) -> None:
        if seen:
            self.copy_to(self.path.with_name(f"{self.path.stem}.format-{seen}.db"))
        connection.execute("BEGIN IMMEDIATE")
        version = self.version(connection)  # another process may have got here first
        for statement in () if version else SCHEMA:
            connection.execute(statement)
        for migration in migrations_from(version or 1, str(self.path)):
            _migrate(connection, migration)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {current_version()}")
        connection.execute("COMMIT")


def _migrate(connection: sqlite3.Connection, migration: Migration) -> None:
    for statement in migration.statements:
        connection.execute(statement)
    for column, rewrite in migration.rewrites.items():
        table, kind = _JSON_COLUMNS[column]

        def rewritten(kind: str, text: str, rewrite: Any = rewrite) -> str:
            return to_json(rewrite(kind, json.loads(text)))

        connection.create_function(f"new_{column}", 2, rewritten)
        connection.execute(f"UPDATE {table} SET {column} = new_{column}({kind}, {column})")


def write_whole(path: Path, text: str) -> None:
    """Write a file so that a failure leaves the old one as it was."""
    with explained(path), _partial(path) as partial:
        with partial.open("w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)


@contextmanager
def _partial(target: Path) -> Iterator[Path]:
    partial = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        yield partial
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the failures of SQLite and of the disk into a StorageError that says what to do."""
    try:
        yield
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise DamagedError(path, "part of it cannot be read") from error
    except (sqlite3.Error, OSError) as error:
        name = getattr(error, "sqlite_errorname", "")
        number = getattr(error, "errno", None)
        if name.startswith("SQLITE_FULL") or number in (errno.ENOSPC, errno.EDQUOT):
            cause = "the disk is full. Free some space and try again"
        elif name.startswith("SQLITE_IOERR") or number == errno.EFBIG:
            cause = "the disk refused to read or write. Check whether it is full, and try again"
        elif name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")) or number in (
            errno.EACCES,
            errno.EPERM,
            errno.EROFS,
        ):
            cause = "the file or its folder is read-only. Make it writable, or choose another"
        elif name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            cause = "another program is holding it. Close that program and try again"
        elif isinstance(error, OSError):
            cause = str(error.strerror).lower()
        else:
            raise DamagedError(path, error) from error
        raise StorageError(f"Cannot use {path}: {cause}. Nothing was changed.") from error
