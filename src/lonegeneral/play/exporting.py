"""Export, of one game or of everything."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import ceil
from typing import IO

from lonegeneral.codec import dump
from lonegeneral.content.files import MAX_CONTENT_BYTES, check_size, content_files, read_content
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import decode
from lonegeneral.play.damage import Damage, every_game, photograph_damage
from lonegeneral.play.photographs import read_picture
from lonegeneral.play.shelves import read_stored
from lonegeneral.play.stored import whole_game
from lonegeneral.saves import games, shelf
from lonegeneral.saves.archive import MAX_IMPORT_BYTES, MAX_UPLOAD_BYTES, ContentFile, write_archive
from lonegeneral.saves.records import GameRecord, Header, PhotographRecord, ShelfRecord
from lonegeneral.saves.rows import DamagedError, UnreadableError
from lonegeneral.saves.store import Store

CONTENT_PATH = re.compile(r"[a-z_-]{1,40}/[^./\\:\x00-\x1f][^/\\:\x00-\x1f]{0,100}\.(?i:toml)")


@dataclass
class LeftOut:
    """What an export could not take, and its size, which an import may not take."""

    damaged: list[Damage] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    size: int = 0

    @property
    def warnings(self) -> list[str]:
        return [f"{cause} It was left out." for cause in (*self.damaged, *self.files)]

    @property
    def too_large(self) -> str:
        """A warning, where the file cannot be imported everywhere."""
        if self.size <= MAX_UPLOAD_BYTES:
            return ""
        size = f"This export is {ceil(self.size / 1e6):,} MB"
        if self.size > MAX_IMPORT_BYTES:
            return (
                f"{size}, and no import takes over {MAX_IMPORT_BYTES / 1e6:,g} MB. "
                "Export games one at a time, or remove some photographs."
            )
        return (
            f"{size}, and the browser app imports up to {MAX_UPLOAD_BYTES / 1e6:g} MB. "
            "Import it on the command line, or make smaller exports, a game at a time."
        )


def export_game(store: Store, header: Header, file: IO[bytes]) -> LeftOut:
    with store.database.reading() as db:
        game = whole_game(db, games.by_id(db, header.id))
    left_out, photos = LeftOut(), [(header, photo) for photo in game.photographs]
    left_out.size = write_archive(file, [game], pictures=_pictures(store, photos, left_out))
    return left_out


def export_everything(store: Store, file: IO[bytes]) -> LeftOut:
    """Every sound game, deleted ones too; everything stored for reuse; and the player's content."""
    left_out, photos = LeftOut(), list[tuple[Header, PhotographRecord]]()
    left_out.size = write_archive(
        file,
        _games(store, photos, left_out),
        _items(store, left_out),
        _content(store, left_out),
        everything=True,
        pictures=_pictures(store, photos, left_out),
    )
    return left_out


def _games(
    store: Store, photos: list[tuple[Header, PhotographRecord]], left_out: LeftOut
) -> Iterator[GameRecord]:
    """Each game's photographs join `photos` as it goes by."""
    for listed in every_game(store):
        try:
            with store.database.reading() as db:  # one at a time, so that play can go on
                header = games.with_id(db, listed.id)
                game = header and whole_game(db, header)
        except DamagedError as error:
            left_out.damaged.append(Damage(listed.name, error.cause, listed))
        else:
            if game:
                photos += [(listed, photo) for photo in game.photographs]
                yield game


def _pictures(
    store: Store, photos: Iterable[tuple[Header, PhotographRecord]], left_out: LeftOut
) -> Iterator[tuple[str, bytes]]:
    written = set()
    for game, photo in photos:
        if photo.is_removed or photo.picture in written:
            continue
        if data := read_picture(store, photo.picture):
            written.add(photo.picture)
            yield photo.picture, data
        else:
            left_out.damaged.append(photograph_damage(game, photo))


def _items(store: Store, left_out: LeftOut) -> Iterator[ShelfRecord]:
    with store.database.reading() as db:
        for kind, name in shelf.list_items(db):
            try:
                yield ShelfRecord(kind, name, dump(read_stored(db, kind, name)))
            except UnreadableError as error:
                left_out.damaged.append(Damage(name, str(error), kind=kind))


def _content(store: Store, left_out: LeftOut) -> Iterator[ContentFile]:
    for path in content_files(store.content):
        place = path.relative_to(store.content).as_posix()
        try:
            if not CONTENT_PATH.fullmatch(place) or not place.isprintable():
                raise InputError(f"{path} has a name that not every computer allows.")
            text = decode(read_content(path))
            check_size(text.encode(), MAX_CONTENT_BYTES, str(path))
        except InputError as error:
            left_out.files.append(str(error))
        else:
            yield ContentFile(place, text)
