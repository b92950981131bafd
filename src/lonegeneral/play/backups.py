"""Backing up: when, what is said of it, and the copies that a damaged game still needs."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from lonegeneral.engine.errors import StorageError
from lonegeneral.engine.text import counted, listing, quote
from lonegeneral.play.damage import Damage, find_damage
from lonegeneral.play.reports import day_and_time
from lonegeneral.saves import backups, games
from lonegeneral.saves.backups import Backup, Contents
from lonegeneral.saves.database import Database
from lonegeneral.saves.records import stamp
from lonegeneral.saves.store import Store

OFFERED_FOR = timedelta(days=7)


def back_up(store: Store, upgrading: bool = True) -> tuple[str, str]:
    """Make a backup and thin out the old ones. Returns its name, and any warning."""
    damaged = find_damage(store, upgrading)
    name = backups.make(store.database)
    needed, warnings = [], []
    for damage in damaged:
        if sound := last_sound_backup(store, damage):
            needed.append(sound)
            made = day_and_time(stamp(sound.made))
            warnings.append(f"{damage} The backup of {made} has a sound copy, and will be kept.")
        else:
            warnings.append(f"{damage} No backup has a sound copy.")
    backups.thin_out(store.database, needed)
    if warnings:
        warnings.append("Mend it on the Saves page, or run: lonegeneral mend")
    return name, " ".join(warnings)


def keep_up(store: Store) -> str:
    """Back up if it is time to. Returns any warning."""
    try:
        return back_up(store, upgrading=False)[1] if backups.is_due(store.database) else ""
    except StorageError as error:
        return f"No backup could be made. {error}"


def last_sound_backup(store: Store, damage: Damage) -> Backup | None:
    for backup in backups.list_backups(store.database):
        with suppress(StorageError), Database(backup.path).as_it_is() as db:
            if damage.is_sound_in(db):
                return backup
    return None


def lost_file_offer(store: Store) -> str:
    """Where the save file went missing and its backups did not, a sentence that says so."""
    since = backups.restarted(store.database)
    if not since:
        return ""
    with store.database.reading() as db:
        if since < stamp(datetime.now(UTC) - OFFERED_FOR) and games.list_games(db):
            return ""
    for backup, contents in _with_something(backups.of_a_lost_file(store.database)):
        return (
            "The save file had gone, so a new one was begun. The backup of "
            f"{day_and_time(stamp(backup.made))} can be restored: it holds {describe(contents)}."
        )
    return ""


def describe(contents: Contents | None) -> str:
    """What a backup holds: '3 games and 1 stored thing; last played "raid", Exchange 4'."""
    if contents is None:
        return "nothing that can be read"
    counts = {"game": contents.games, "deleted game": contents.deleted}
    counts["stored thing"] = contents.stored
    held = listing(counted(count, what) for what, count in counts.items() if count) or "nothing"
    last = contents.last_played
    return f"{held}; last played {quote(last.name)} ({last.progress})" if last else held


def _with_something(found: list[Backup]) -> Iterator[tuple[Backup, Contents]]:
    return ((b, contents) for b in found if (contents := b.contents) and not contents.is_empty)
