"""The exported file: versioned JSON that holds one game, or everything.

It is written and read a game, or a picture, at a time.
"""

import base64
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import IO, Any, TypeVar

from lonegeneral.codec import dump, load
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote
from lonegeneral.saves.formats import current_version, refuse_newer
from lonegeneral.saves.json_stream import BrokenJsonError, JsonStream
from lonegeneral.saves.records import GameRecord, ShelfRecord
from lonegeneral.saves.rows import to_json
from lonegeneral.saves.spool import Spool, spool

T = TypeVar("T")
FORMAT = "lonegeneral"
MAX_IMPORT_BYTES = 1_000_000_000
MAX_UPLOAD_BYTES = 100_000_000
"""The most that the browser app imports."""
# Inside a JSON string every quotation mark is escaped, so no player's text can match these.
_GAME = r'\{\s*"name":\s*("(?:[^"\\]|\\.){0,400}"),\s*"kind":\s*"\w+",\s*"seed":'
_START_OF_GAME = re.compile(_GAME)
_GAME_OR_SHELF = re.compile(rf'{_GAME}|\]\s*,\s*"shelf":\s*\[')
_START_OF_PICTURE = re.compile(r'\{\s*"picture":\s*"[^"]{0,80}",\s*"base64":')


@dataclass(frozen=True)
class PictureFile:
    """A photograph's bytes, under the name by which games know them."""

    picture: str
    base64: str


@dataclass(frozen=True)
class ContentFile:
    """One of the player's own TOML files. `path` is within the content folder."""

    path: str
    text: str


@dataclass(frozen=True)
class _Rest:
    """An export but for its games and pictures. Each part of a list is checked on its own."""

    shelf: tuple[Any, ...] = ()
    content: tuple[Any, ...] = ()
    everything: bool = False


@dataclass(frozen=True)
class Archive:
    """An export whose parts are still plain values. `breaks` names those that are not JSON."""

    source: str
    version: int
    games: Spool[Any]
    pictures: Spool[Any]
    shelf: tuple[Any, ...]
    content: tuple[Any, ...]
    everything: bool
    breaks: tuple[str, ...]

    def game(self, values: Any) -> GameRecord:
        return self._part(values, GameRecord, "game")

    def item(self, values: Any) -> ShelfRecord:
        return self._part(values, ShelfRecord, "stored thing")

    def content_file(self, values: Any) -> ContentFile:
        return load(values, ContentFile, f"{self.source}, a content file")

    def picture(self, values: Any) -> tuple[str, bytes]:
        """Its name and its bytes, neither of them checked."""
        file = load(values, PictureFile, f"{self.source}, a picture")
        try:
            return file.picture, base64.b64decode(file.base64)
        except ValueError:
            return file.picture, b""

    def _part(self, values: Any, kind: type[T], what: str) -> T:
        place = f"{self.source}, a {what}"
        if isinstance(values, dict):
            values = {"format": self.version, **values}
            place = f"{self.source}, {what} {quote(str(values.get('name', '')))}"
            if type(values["format"]) is int:
                refuse_newer(values["format"], place)
        return load(values, kind, place)


def write_archive(
    file: IO[bytes],
    games: Iterable[GameRecord],
    shelf: Iterable[ShelfRecord] = (),
    content: Iterable[ContentFile] = (),
    everything: bool = False,
    pictures: Iterable[tuple[str, bytes]] = (),
) -> int:
    """Gives the size. The pictures come last, so that a file that is cut short keeps all else."""
    head = {"format": FORMAT, "version": current_version(), "everything": everything}
    size = file.write(to_json(head).removesuffix("}").encode())
    lists: dict[str, Iterable[object]] = {"games": games, "shelf": shelf, "content": content}
    lists["pictures"] = (PictureFile(name, base64.b64encode(d).decode()) for name, d in pictures)
    for key, parts in lists.items():
        size += file.write(f',"{key}":['.encode())
        for number, part in enumerate(parts):
            size += file.write(f"{',' if number else ''}\n{to_json(dump(part))}".encode())
        size += file.write(b"]")
    return size + file.write(b"}\n")


@contextmanager
def read_archive(file: IO[bytes], source: str) -> Iterator[Archive]:
    """An export of this or any earlier version."""
    stream, keys, breaks = JsonStream(file, source, MAX_IMPORT_BYTES), dict[str, Any](), list[str]()
    with spool() as games, spool() as pictures:
        lists: dict[str, Callable[[], None]] = {
            "games": lambda: _read_games(stream, games, breaks),
            "pictures": lambda: _read_pictures(stream, pictures, breaks),
        }
        try:
            _read_keys(stream, keys, lists)
        except BrokenJsonError as error:
            if keys.get("format") != FORMAT or not games:
                raise InputError(
                    f"{source} is not an export from Lone General, or is cut short: "
                    f"{breaks[0] if breaks else error}."
                ) from None
            breaks.append(f"it is cut short, or its end is damaged: {error}")
        if keys.pop("format", None) != FORMAT:
            raise InputError(
                f"{source} is not an export from Lone General. "
                "An army list belongs in the barracks."
            )
        version = keys.pop("version", None)
        if type(version) is not int or version < 1:
            raise InputError(f"{source}: its version must be a whole number from 1 up.")
        refuse_newer(version, source)
        rest = load(keys, _Rest, source)
        named = tuple(f"{source}: {each}." for each in breaks)
        yield Archive(
            source, version, games, pictures, rest.shelf, rest.content, rest.everything, named
        )


def _read_keys(
    stream: JsonStream, keys: dict[str, Any], lists: dict[str, Callable[[], None]]
) -> None:
    if not stream.take("{"):
        stream.value()
        return
    while stream.peek() == '"':
        key = stream.value()
        stream.expect(":")
        if key in lists:
            lists[key]()
        else:
            keys[key] = stream.value()
        if not stream.take(","):
            break
    stream.expect("}")
    stream.expect("")


def _read_games(stream: JsonStream, games: Spool[Any], breaks: list[str]) -> None:
    stream.expect("[")
    while not stream.take("]"):
        start = stream.match(_START_OF_GAME)
        try:
            games.add(stream.value())
        except BrokenJsonError as error:
            game = "a game"
            with suppress(ValueError):
                game = f"the game {quote(json.loads(start[1]))}" if start else game
            breaks.append(f"{game} is cut short or damaged: {error}")
            if not stream.skip_to(_GAME_OR_SHELF, at_least=1):
                raise
        stream.take(",")


def _read_pictures(stream: JsonStream, pictures: Spool[Any], breaks: list[str]) -> None:
    stream.expect("[")
    while not stream.take("]"):
        try:
            pictures.add(stream.value())
        except BrokenJsonError as error:
            if not stream.skip_to(_START_OF_PICTURE, at_least=1):
                raise
            breaks.append(f"a picture is damaged: {error}")
        stream.take(",")
