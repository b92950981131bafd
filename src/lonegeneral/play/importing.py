"""Import. All of a file is checked first, a game at a time, and then added in one transaction."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Any, TypeVar

from lonegeneral.codec import dump, load
from lonegeneral.content.files import read_content
from lonegeneral.engine.errors import InputError, StorageError
from lonegeneral.engine.text import (
    MAX_NAME,
    clean_name,
    counted,
    decode,
    find,
    fold,
    listing,
    numbered,
    quote,
)
from lonegeneral.play import copies
from lonegeneral.play.exporting import export_everything
from lonegeneral.play.own_content import vetted_file
from lonegeneral.play.shelves import SHELVES, read_stored
from lonegeneral.play.vetting import vetted, vetted_picture
from lonegeneral.saves import games, photographs, shelf
from lonegeneral.saves.archive import Archive, ContentFile, read_archive
from lonegeneral.saves.files import DamagedFileError, explained, write_whole
from lonegeneral.saves.records import GameRecord, Header, ShelfRecord, Status
from lonegeneral.saves.rows import DamagedError, UnreadableError
from lonegeneral.saves.spool import spool
from lonegeneral.saves.store import Store
from lonegeneral.saves.upgrades import upgraded_item

T = TypeVar("T")
MOST_NAMED = 20
_SQLITE = b"SQLite format 3\0"


class DamagedPartsError(InputError):
    """An export has damaged parts beside sound ones, which could be imported without them."""


@dataclass(frozen=True)
class Choices:
    """How to import.

    A lone game is called `name`; if its own name is taken it is refused, unless `renumber`.
    With `update`, a later state of a game that is here takes its place. Without, it is added
    beside it, and `Imported.offers` has it.
    """

    name: str | None = None
    renumber: bool = False
    update: bool = False
    skip_damaged: bool = False


@dataclass
class Imported:
    """What an import did. `others` counts stored things and files; `mended`, pictures."""

    games: list[Header] = field(default_factory=list)
    updated: list[Header] = field(default_factory=list)
    offers: list[tuple[Header, Header]] = field(default_factory=list)
    others: int = 0
    mended: int = 0
    notes: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        added = [_named(self.games), counted(self.others, "stored item") if self.others else ""]
        said = [f"Imported {listing(filter(None, added))}."] if any(added) else []
        said += [f"Brought {_named(self.updated)} up to date."] if self.updated else []
        said += [f"Mended {counted(self.mended, 'photograph')}."] if self.mended else []
        return " ".join(said) or "There was nothing new to import."


def import_file(store: Store, file: IO[bytes], source: str, choices: Choices) -> Imported:
    """Import all of a file, or none of it; or with `skip_damaged`, all that is sound."""
    if file.seekable():
        is_a_save_file = file.read(len(_SQLITE)) == _SQLITE
        file.seek(0)
        if is_a_save_file:
            return _import_save_file(store, file, source, choices)
    with read_archive(file, source) as archive, spool() as records, spool() as pictures:
        count, damaged = len(archive.games), list(archive.breaks)
        if choices.name is not None and count != 1:
            raise InputError(f"A name needs a file of one game; {source} has {count}.")
        names: dict[str, str] = {}
        for name, data in _sound(
            archive.pictures, lambda v: vetted_picture(*archive.picture(v), source), damaged
        ):
            pictures.add(data)
            names[name] = photographs.name_of(data)
        for checked in _sound(
            archive.games, lambda v: vetted(archive.game(v), source, names), damaged
        ):
            records.add(checked)
        items = list(_sound(archive.shelf, lambda v: _vetted_item(archive, v), damaged))
        files = list(_sound(archive.content, lambda v: vetted_file(archive, v), damaged))
        _refuse_damage(damaged, bool(records or items or files), choices)
        if files and not (archive.everything or count):
            from lonegeneral.play.editor import sharing  # few imports need all that it loads

            files = sharing.fitted(store, files, source)
        done = Imported(notes=[f"Skipped: {cause}" for cause in damaged])
        is_lone = count == 1 and not archive.everything
        with _removed_on_failure() as written, store.database.writing() as db:
            done.mended = sum(photographs.put_picture(db, data) for data in pictures)
            for record, status in records:
                _add_game(db, record, status, choices, is_lone, done)
            photographs.drop_unused_pictures(db)
            for item in items:
                _add_item(db, item, done)
            for content in files:
                _add_file(store, content, done, written)
    return done


def _import_save_file(store: Store, file: IO[bytes], source: str, choices: Choices) -> Imported:
    """A backup, or what a phone that could not start has saved. It goes by way of an export."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as export:
        other = Store(folder)
        with explained(other.home), other.database.path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        try:
            damaged = export_everything(other, export).damaged
        except StorageError as error:
            cause = error.cause if isinstance(error, DamagedFileError) else str(error)
            told = cause.replace(f"The save file {other.database.path}", "it").rstrip(".")
            raise InputError(f"{source} cannot be imported: {told}.") from error
        _refuse_damage([f"{source}: {damage}" for damage in damaged], True, choices)
        export.seek(0)
        done = import_file(store, export, source, choices)
    done.notes += [f"Skipped: {damage}" for damage in damaged]
    return done


def _named(found: list[Header]) -> str:
    return quote(found[0].name) if len(found) == 1 else counted(len(found), "game") if found else ""


def _sound(parts: Iterable[Any], check: Callable[[Any], T], damaged: list[str]) -> Iterator[T]:
    for part in parts:
        try:
            yield check(part)
        except InputError as error:
            damaged.append(str(error))


def _refuse_damage(damaged: list[str], has_sound_parts: bool, choices: Choices) -> None:
    more = [f"And {len(damaged) - MOST_NAMED:,} more."] if len(damaged) > MOST_NAMED else []
    named = "\n".join([*damaged[:MOST_NAMED], *more])
    if damaged and not has_sound_parts:
        raise InputError(named)
    if damaged and not choices.skip_damaged:
        raise DamagedPartsError(f"{named}\nNothing was imported, but the rest of it is sound.")


@contextmanager
def _removed_on_failure() -> Iterator[list[Path]]:
    written: list[Path] = []
    try:
        yield written
    except BaseException:
        for path in written:
            with suppress(OSError):
                path.unlink()
        raise


def _vetted_item(archive: Archive, values: Any) -> ShelfRecord:
    item, source = archive.item(values), archive.source
    place = f"{source}, stored {item.kind} {quote(item.name)}"
    kind = find(item.kind, SHELVES, f"kind of stored thing, as in {source}, called")
    try:
        body = dump(load(upgraded_item(item).body, SHELVES[kind], place))
    except UnreadableError as error:
        raise InputError(f"{place}: {error}.") from error
    return ShelfRecord(kind, clean_name(item.name, f"a name in {source}"), body)


def _add_game(
    db: sqlite3.Connection,
    game: GameRecord,
    status: Status,
    choices: Choices,
    is_lone: bool,
    done: Imported,
) -> None:
    if choices.name is not None:
        done.games.append(
            games.add_game(db, replace(game, name=choices.name, deleted=None), status)
        )
        return
    game = replace(game, deleted=None) if is_lone else game
    standing, header, here = _nearest_copy(db, game, done)
    has_mended = done.mended and standing == "same"
    if standing == "later" and choices.update and header and here:
        done.updated.append(copies.update(db, header, here, game))
    elif is_lone and not (choices.renumber or choices.update or has_mended):
        _refuse_taken_name(db, game, standing)
        done.games.append(games.add_game(db, game, status))
    elif standing == "same":
        done.notes.append(f"The game {quote(game.name)} is already here.")
    elif standing == "earlier" and (choices.update or not is_lone):
        done.notes.append(f"The game {quote(game.name)} is already here, and has gone further.")
    else:
        name = game.name if game.deleted else games.free_name(db, game.name)
        added = games.add_game(db, replace(game, name=name), status)
        done.games.append(added)
        if header and standing == "later":
            games.set_later_than(db, added, header)
            done.offers.append((added, header))
        elif header and standing:
            done.notes.append(_KEPT_BOTH[standing].format(quote(header.name), quote(name)))
        elif name != game.name:
            done.notes.append(f"The name {quote(game.name)} is taken, so it is {quote(name)}.")


_KEPT_BOTH = {
    "earlier": "{0} is already here, and has gone further. The earlier state is {1}.",
    "diverged": "{0} has been played one way here and another in the file, so both are kept. "
    "The one from the file is {1}.",
}


def _nearest_copy(
    db: sqlite3.Connection, game: GameRecord, done: Imported
) -> tuple[copies.Relation | None, Header | None, GameRecord | None]:
    """How the game stands to the copy of it here that is most like it. Damaged ones give way."""
    found: list[tuple[copies.Relation, Header, GameRecord]] = []
    # What a file of everything holds twice, it holds on purpose.
    from_this_file = {added.id for added in (*done.games, *done.updated)}
    for header in games.with_seed(db, game.kind, game.seed):
        if header.id in from_this_file:
            continue
        has_its_name = fold(header.name) == fold(game.name)
        if header.created != game.created and not (header.fault and has_its_name):
            continue
        try:
            here = copies.comparable(db, header)
        except DamagedError:
            if not header.deleted and not game.deleted:
                _give_way(db, header, done)
            continue
        standing = copies.relation(game, here) if here.setup == game.setup else "diverged"
        if standing == "same" if game.deleted else not header.deleted:
            found.insert(0 if has_its_name else len(found), (standing, header, here))
    nearest = ("same", "earlier", "later", "diverged")
    return min(found, key=lambda each: nearest.index(each[0]), default=(None, None, None))


def _give_way(db: sqlite3.Connection, damaged: Header, done: Imported) -> None:
    name = games.free_name(db, f"{damaged.name[: MAX_NAME - 10]} (damaged)")
    games.rename(db, damaged, name)
    games.delete(db, damaged)
    done.notes.append(
        f"The copy of {quote(damaged.name)} that was here is damaged. "
        f"It waits among the deleted games as {quote(name)}."
    )


def _refuse_taken_name(db: sqlite3.Connection, game: GameRecord, standing: str | None) -> None:
    advice = {
        "later": "The file holds a later state of it: add --update to bring it up to date, "
        "or --name to keep both.",
        "diverged": "It has been played one way here and another in the file: add --name to "
        "keep both.",
        "earlier": "The file holds an earlier state of it: add --name to keep that too.",
        "same": "The file holds nothing new: add --name to make a copy.",
    }
    if standing and games.is_taken(db, game.name):
        raise InputError(f"There is already a game called {quote(game.name)}. {advice[standing]}")


def _add_item(db: sqlite3.Connection, item: ShelfRecord, done: Imported) -> None:
    def is_another(name: str) -> bool:
        try:
            return bool(dump(read_stored(db, item.kind, name)) != item.body)
        except UnreadableError:
            return name != item.name and shelf.has_item(db, item.kind, name)

    name = numbered(item.name, is_another)
    with suppress(UnreadableError):
        read_stored(db, item.kind, name)
        return
    if shelf.remove_item(db, item.kind, name):
        done.notes.append(f"Your {item.kind} {quote(name)} was damaged, and is now the file’s.")
    elif name != item.name:
        done.notes.append(
            f"The {item.kind} {quote(item.name)} differs from yours: it is {quote(name)}."
        )
    shelf.add_item(db, replace(item, name=name))
    done.others += 1


def _add_file(store: Store, file: ContentFile, done: Imported, written: list[Path]) -> None:
    path = store.content / file.path
    with explained(path):
        if not path.exists() and not path.is_symlink():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, file.text)
            written.append(path)
            done.others += 1
            return
    with suppress(InputError):
        if decode(read_content(path)) == file.text:
            return
    done.notes.append(f"Your content file {file.path} differs, and was kept as it is.")
