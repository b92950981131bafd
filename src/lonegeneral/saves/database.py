"""The SQLite file: opening it, transactions, copies, and bringing its tables up to date."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from lonegeneral.engine.errors import StorageError
from lonegeneral.saves.files import DamagedFileError, explained, partial_file, put_in_place
from lonegeneral.saves.formats import current_version, refuse_newer, statements_from
from lonegeneral.saves.records import now

APPLICATION_ID = 0x4C47454E  # "LGEN"
# A larger file is checked only when it is backed up, so that starting stays quick.
CHECKED_ON_OPENING_BYTES = 32_000_000
PATIENCE_SECONDS = 10.0


class Database:
    """One save file. Each transaction has its own connection, so nothing is held between taps.

    It uses SQLite's rollback journal: between actions, the one file is the whole save.
    """

    def __init__(self, path: Path, keeps_older_format: bool = True) -> None:
        self.path, self._keeps_older_format = path, keeps_older_format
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
            with closing(sqlite3.connect(self.path, PATIENCE_SECONDS, isolation_level=None)) as db:
                db.row_factory, db.text_factory = sqlite3.Row, _lenient_text
                db.execute("PRAGMA foreign_keys = ON")
                # A commit is the deletion of the journal, so the folder must be synced as well.
                db.execute("PRAGMA synchronous = EXTRA")
                db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain sync stops at the drive
                yield db

    @contextmanager
    def as_it_is(self) -> Iterator[sqlite3.Connection]:
        """A connection to a backup, in whatever format it was made. It is never upgraded."""
        with explained(self.path):
            self.path.stat()  # connecting would make a file where there is none
        with self.connected() as connection:
            if not self.version(connection):
                raise DamagedFileError(self.path, "it is empty")
            yield connection

    def shrink(self) -> None:
        """Give the space of what was erased back to the disk, if there is room to work in."""
        with suppress(StorageError), self.connected() as connection:
            connection.execute("VACUUM")

    def check(self, connection: sqlite3.Connection) -> None:
        """Read the whole file, and refuse it if its structure is broken."""
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise DamagedFileError(self.path, "it fails SQLite's own check")

    def version(self, connection: sqlite3.Connection) -> int:
        """The file's format, 0 for a new file. A foreign or newer file is refused."""
        version, owner, tables = connection.execute(
            "SELECT user_version, application_id, EXISTS (SELECT 1 FROM sqlite_master) "
            "FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if not tables and not version:
            return 0
        if owner != APPLICATION_ID or version < 1:
            raise DamagedFileError(self.path, "it is not a Lone General save")
        refuse_newer(version, f"The save file {self.path}")
        return int(version)

    def copy_to(self, target: Path) -> None:
        """Write a checked copy of the file. It appears whole or not at all."""
        with explained(target), partial_file(target) as partial:
            with Database(partial).connected() as copy, self.as_it_is() as source:
                copy_pages(source, copy)
                self.check(copy)
            put_in_place(partial, target)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with explained(self.path):
            # To SQLite an empty file is a new one. Beside backups, it is one that was wiped.
            if self.path.exists() and not self.path.stat().st_size and self._has_backups():
                raise DamagedFileError(self.path, "it is empty")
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
        """Bring the tables up to date. Each game is upgraded when it is next opened."""
        if seen and self._keeps_older_format:
            self.copy_to(self.path.with_name(f"{self.path.stem}.format-{seen}.db"))
        # With foreign keys on, rebuilding `games` would delete every step.
        connection.execute("PRAGMA foreign_keys = OFF")
        connection.execute("BEGIN IMMEDIATE")
        version = self.version(connection)  # another process may have got here first
        for statement in statements_from(version):
            connection.execute(statement)
        if not version and self._has_backups():
            connection.execute("INSERT INTO restarts VALUES (?)", [now()])
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {current_version()}")
        connection.execute("COMMIT")
        connection.execute("PRAGMA foreign_keys = ON")

    def _has_backups(self) -> bool:
        return any(self.backups.glob("[!.]*.db"))


def copy_pages(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """SQLite's own backup, which by itself would wait for ever for a file that is held."""
    last_progress = time.monotonic()

    def watch(status: int, remaining: int, total: int) -> None:
        nonlocal last_progress
        if status not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            last_progress = time.monotonic()
        elif time.monotonic() - last_progress > PATIENCE_SECONDS:
            held = sqlite3.OperationalError("database is locked")
            held.sqlite_errorname = "SQLITE_BUSY"
            raise held

    for connection in (source, target):
        connection.execute("PRAGMA busy_timeout = 100")  # short waits let Ctrl-C through
    source.backup(target, pages=512, progress=watch, sleep=0.01)


def _lenient_text(data: bytes) -> str:
    """Bytes that are no longer UTF-8 spoil their own row, and not the whole query."""
    return data.decode(errors="replace")
