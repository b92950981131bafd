"""Export and import, of one game or of everything. An import never overwrites."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from lonegeneral.codec import dump, load
from lonegeneral.content.files import MAX_CONTENT_BYTES, check_size, read_file
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name, counted, decode, find, numbered, quote
from lonegeneral.play.shelves import SHELVES
from lonegeneral.play.vetting import vetted
from lonegeneral.saves import games, shelf
from lonegeneral.saves.archive import Archive, ContentFile, read_archive, write_archive
from lonegeneral.saves.database import explained, write_whole
from lonegeneral.saves.records import GameRecord, Header, ShelfRecord, Status
from lonegeneral.saves.store import Store

MAX_IMPORT_BYTES = 1_000_000_000
MAX_UPLOAD_BYTES = 100_000_000
_CONTENT_PATH = re.compile(r"[a-z_-]{1,40}/[^./\\:\x00-\x1f][^/\\:\x00-\x1f]{0,100}\.toml")


@dataclass
class Imported:
    """What an import added. `others` counts stored things and content files."""

    games: list[Header] = field(default_factory=list)
    others: int = 0
    notes: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        if not self.games and not self.others:
            return "There was nothing new to import."
        what = (
            quote(self.games[0].name) if len(self.games) == 1 else counted(len(self.games), "game")
        )
        others = f" and {counted(self.others, 'stored item')}" if self.others else ""
        return f"Imported {what}{others}."


def export_game(store: Store, header: Header) -> str:
    with store.database.reading() as db:
        return write_archive(Archive((games.read_game(db, header),)))


def export_everything(store: Store) -> str:
    """Every game, deleted ones too; everything stored for reuse; and the player's own content."""
    with store.database.reading() as db:
        headers = games.list_games(db) + games.list_games(db, deleted=True)
        records = tuple(games.read_game(db, header) for header in headers)
        items = tuple(shelf.read_shelf(db))
    paths = (path.relative_to(store.content).as_posix() for path in store.content.glob("*/*.toml"))
    content = tuple(
        ContentFile(path, _text_of(store.content / path))
        for path in sorted(paths)
        if _CONTENT_PATH.fullmatch(path)
    )
    return write_archive(Archive(records, items, content, everything=True))


def import_file(
    store: Store, data: bytes, source: str, name: str | None = None, renumber: bool = False
) -> Imported:
    """Import all of a file, or none of it.

    A lone game whose name is taken is refused, unless `renumber` allows a numbered name. From a
    file of everything, what is already here is skipped and other clashes are numbered.
    """
    archive = read_archive(data, source)
    lone = len(archive.games) == 1 and not archive.everything
    if name is not None and len(archive.games) != 1:
        raise InputError(f"A name needs a file of one game; {source} has {len(archive.games)}.")
    records = [vetted(game, source) for game in archive.games]
    items = [_vetted_item(item, source) for item in archive.shelf]
    for file in archive.content:
        if not _CONTENT_PATH.fullmatch(file.path):
            raise InputError(f"{source}: {quote(file.path)} is no place for a content file.")
        check_size(file.text.encode(), MAX_CONTENT_BYTES, f"{source}: {file.path}")
    done = Imported()
    with _removed_on_failure() as written, store.database.writing() as db:
        for record, status in records:
            if name is not None or (lone and not renumber):
                named = replace(record, name=record.name if name is None else name, deleted=None)
                done.games.append(games.add_game(db, named, status))
            else:
                _merge_game(db, record, status, done)
        for item in items:
            _merge_item(db, item, done)
        for file in archive.content:
            _merge_file(store, file, done, written)
    return done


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


def _vetted_item(item: ShelfRecord, source: str) -> ShelfRecord:
    place = f"{source}, stored {item.kind} {quote(item.name)}"
    kind = find(item.kind, SHELVES, f"kind of stored thing, as in {source}, called")
    body = dump(load(item.body, SHELVES[kind], place))
    return ShelfRecord(kind, clean_name(item.name, f"a name in {source}"), body)


def _merge_game(db: sqlite3.Connection, game: GameRecord, status: Status, done: Imported) -> None:
    if games.has_twin(db, game):
        done.notes.append(f"The game {quote(game.name)} is already here.")
        return
    name = game.name if game.deleted else games.free_name(db, game.name)
    if name != game.name:
        done.notes.append(f"The name {quote(game.name)} is taken, so that game is {quote(name)}.")
    done.games.append(games.add_game(db, replace(game, name=name), status))


def _merge_item(db: sqlite3.Connection, item: ShelfRecord, done: Imported) -> None:
    def is_another(name: str) -> bool:
        here = shelf.read_item(db, item.kind, name)
        return here is not None and here.body != item.body

    name = numbered(item.name, is_another)
    if shelf.read_item(db, item.kind, name):
        return
    if name != item.name:
        done.notes.append(
            f"The {item.kind} {quote(item.name)} differs from yours: it is {quote(name)}."
        )
    shelf.add_item(db, replace(item, name=name))
    done.others += 1


def _merge_file(store: Store, file: ContentFile, done: Imported, written: list[Path]) -> None:
    path = store.content / file.path
    with explained(path):
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, file.text)
            written.append(path)
            done.others += 1
        elif _text_of(path) != file.text:
            done.notes.append(f"Your content file {file.path} differs, and was kept as it is.")


def _text_of(path: Path) -> str:
    return decode(read_file(path, MAX_CONTENT_BYTES))
