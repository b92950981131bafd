"""Rolling backups of the save file, and restoring one."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from lonegeneral.engine.errors import StorageError
from lonegeneral.engine.text import find
from lonegeneral.saves.database import DamagedError, Database, explained

INTERVAL = timedelta(hours=1)
KEPT_LATEST, KEPT_DAYS, KEPT_MONTHS = 6, 7, 12
_STAMP = "%Y-%m-%d-%H%M%S-%f"
_REPLACED = "-replaced"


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


def back_up(database: Database) -> str:
    """Make a checked copy, thin out the old ones, and return the new one's name."""
    name = _copy(database)
    backups = _rolling(database)
    kept = set(backups[:KEPT_LATEST])
    for period, count in (("%Y%m%d", KEPT_DAYS), ("%Y%m", KEPT_MONTHS)):
        last_of_each = {f"{backup.made:{period}}": backup for backup in reversed(backups)}
        kept.update(list(last_of_each.values())[-count:])
    with explained(database.backups):
        for backup in set(backups) - kept:
            backup.path.unlink(missing_ok=True)
    return name


def keep_up(database: Database) -> str:
    """Back up if the save has changed and the last backup is old. Returns any warning."""
    try:
        with explained(database.path):
            if _is_due(database):
                back_up(database)
    except StorageError as error:
        return f"No backup could be made. {error}"
    return ""


def restore(database: Database, name: str) -> Path | None:
    """Put a backup in place of the save file. Returns where the file that it replaces is kept."""
    backups = {backup.name: backup for backup in list_backups(database)}
    chosen = Database(backups[find(name, backups, "backup called")].path)
    staged = Database(database.path.with_name(f".restoring-{secrets.token_hex(4)}.db"))
    try:
        chosen.copy_to(staged.path)
        with staged.writing() as db:
            # Revisions only rise, so that no page left open can continue an older history.
            db.execute("UPDATE games SET revision = max(revision + 1, ?)", [time.time_ns() // 1000])
        kept = _set_aside(database)
        with staged.connected() as source, database.connected() as live:
            source.backup(live)
    finally:
        with suppress(OSError):
            staged.path.unlink()
    return kept


def _rolling(database: Database) -> list[Backup]:
    """Those that take turns. One dated ahead, by a clock that was wrong, must not hold them up."""
    found, now = list_backups(database), datetime.now(UTC)
    return [backup for backup in found if backup.made <= now and not backup.replaced]


def _copy(database: Database, suffix: str = "") -> str:
    name = f"{datetime.now(UTC):{_STAMP}}{suffix}"
    with database.reading():
        pass  # a file that cannot be opened is never backed up
    database.copy_to(database.backups / f"{name}.db")
    return name


def _is_due(database: Database) -> bool:
    if not database.path.exists():
        return False
    changed = datetime.fromtimestamp(database.path.stat().st_mtime, UTC)
    return all(
        last.made < changed and datetime.now(UTC) - last.made > INTERVAL
        for last in _rolling(database)[:1]
    )


def _set_aside(database: Database) -> Path | None:
    if not database.path.exists():
        return None
    try:
        return database.backups / f"{_copy(database, _REPLACED)}.db"
    except DamagedError:
        aside = database.path.with_name(f"damaged-{datetime.now(UTC):{_STAMP}}.db")
        with explained(database.path):
            return database.path.rename(aside)
