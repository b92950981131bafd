"""Copies of the save file: what each holds, which are kept, and restoring one."""

import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from lonegeneral.engine.errors import StorageError
from lonegeneral.engine.text import find
from lonegeneral.saves import games
from lonegeneral.saves.database import Database, copy_pages
from lonegeneral.saves.files import DamagedFileError, explained, partial_file, sweep
from lonegeneral.saves.records import Header, stamp

INTERVAL = timedelta(hours=1)
KEPT_LATEST, KEPT_HOURS, KEPT_DAYS, KEPT_MONTHS = 6, 6, 7, 12
_STAMP = "%Y-%m-%d-%H%M%S-%f"
_REPLACED = "-replaced"


@dataclass(frozen=True)
class Contents:
    """What a save file holds. Two that hold the same have the same `fingerprint`."""

    games: int
    deleted: int
    stored: int
    last_played: Header | None
    fingerprint: int

    @property
    def is_empty(self) -> bool:
        return not (self.games or self.deleted or self.stored)


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    size: int

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def replaced(self) -> bool:
        """Whether it is what a restore replaced. That may be the only copy, so it always stays."""
        return self.name.endswith(_REPLACED)

    @property
    def contents(self) -> Contents | None:
        """None where it cannot be read."""
        try:
            return _contents(Database(self.path))
        except StorageError:
            return None


def list_backups(database: Database) -> list[Backup]:
    """Newest first."""
    found = []
    for path in sorted(database.backups.glob("*.db"), reverse=True):
        try:
            made = datetime.strptime(path.stem.removesuffix(_REPLACED), _STAMP)
            found.append(Backup(path, made.replace(tzinfo=UTC), path.stat().st_size))
        except (ValueError, OSError):
            continue  # not one of ours, or pruned just now by another process
    return found


def restarted(database: Database) -> str:
    """When the save file was begun afresh beside the backups of one that had gone, or ""."""
    with database.reading() as db:
        return str(db.execute("SELECT max(time) FROM restarts").fetchone()[0] or "")


def of_a_lost_file(database: Database) -> list[Backup]:
    """The backups of a save file that went missing, newest first."""
    since = restarted(database)
    return [backup for backup in list_backups(database) if stamp(backup.made) < since]


def is_due(database: Database) -> bool:
    """Whether the save holds something, has changed, and was last backed up a while ago."""
    with explained(database.path):
        if not database.path.exists():
            return False
        changed = datetime.fromtimestamp(database.path.stat().st_mtime, UTC)
    for last in _rolling(database)[:1]:
        if last.made >= changed or datetime.now(UTC) - last.made <= INTERVAL:
            return False
    with database.reading():
        pass  # it may be new, or of an older format
    return not _contents(database).is_empty


def make(database: Database, suffix: str = "") -> str:
    """Make a checked copy, and return its name."""
    name = f"{datetime.now(UTC):{_STAMP}}{suffix}"
    with database.reading():
        pass  # a file that cannot be opened is never backed up
    sweep(database.backups)
    sweep(database.path.parent)
    database.copy_to(database.backups / f"{name}.db")
    return name


def thin_out(database: Database, needed: Iterable[Backup]) -> None:
    """Remove the backups that are neither `needed` nor kept by the schedule."""
    lost = of_a_lost_file(database)
    backups = [backup for backup in _rolling(database) if backup not in lost]
    kept = {*backups[:KEPT_LATEST], *needed}
    for period, count in (("%Y%m%d%H", KEPT_HOURS), ("%Y%m%d", KEPT_DAYS), ("%Y%m", KEPT_MONTHS)):
        kept.update(_last_of_each([(f"{b.made:{period}}", b) for b in backups], count))
    # Backing up again and again with nothing changed must not push out those that differ.
    differing = [(contents.fingerprint, b) for b in backups if (contents := b.contents)]
    kept.update(_last_of_each(differing, KEPT_LATEST))
    with explained(database.backups):
        for backup in set(backups) - kept:
            backup.path.unlink(missing_ok=True)


def restore(database: Database, name: str) -> Path | None:
    """Put a backup in place of the save file. Returns where the file that it replaces is kept."""
    backups = {backup.name: backup for backup in list_backups(database)}
    chosen = Database(backups[find(name, backups, "backup called")].path)
    with partial_file(database.path) as path:
        staged = Database(path, keeps_older_format=False)
        try:
            chosen.copy_to(path)
        except DamagedFileError as error:
            raise StorageError(
                f"The backup {name} is damaged ({error.cause}), so nothing was changed. "
                "Choose another."
            ) from error
        with staged.writing() as db:
            # Revisions only rise, so that no page left open can continue an older history.
            db.execute("UPDATE games SET revision = max(revision + 1, ?)", [time.time_ns() // 1000])
        kept = _set_aside(database)
        try:
            with staged.connected() as source, database.connected() as live:
                copy_pages(source, live)
        except BaseException:
            if kept and kept.parent == database.backups:
                with suppress(OSError):
                    kept.unlink()  # nothing was replaced
            raise
    return kept


def _contents(database: Database) -> Contents:
    with database.as_it_is() as db:
        saved, deleted = games.list_games(db), games.list_games(db, deleted=True)
        stored = [tuple(row) for row in db.execute("SELECT * FROM shelf ORDER BY kind, name_key")]
    fingerprint = zlib.crc32(repr((saved, deleted, stored)).encode())
    return Contents(len(saved), len(deleted), len(stored), next(iter(saved), None), fingerprint)


def _last_of_each(newest_first: Iterable[tuple[object, Backup]], count: int) -> list[Backup]:
    last: dict[object, Backup] = {}
    for key, backup in newest_first:
        last.setdefault(key, backup)
    return list(last.values())[:count]


def _rolling(database: Database) -> list[Backup]:
    """Those that take turns. One dated ahead, by a clock that was wrong, must not hold them up."""
    found, now = list_backups(database), datetime.now(UTC)
    return [backup for backup in found if backup.made <= now and not backup.replaced]


def _set_aside(database: Database) -> Path | None:
    if not database.path.exists():
        return None
    try:
        with database.writing():
            pass  # another program's write must be in the copy, or else be waited for
        return database.backups / f"{make(database, _REPLACED)}.db"
    except DamagedFileError:
        aside = database.path.with_name(f"damaged-{datetime.now(UTC):{_STAMP}}.db")
        with explained(database.path):
            return database.path.rename(aside)
