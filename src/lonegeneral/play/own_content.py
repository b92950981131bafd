"""Adding and removing the player's own content files, for a device with no folder to open."""

import copy
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lonegeneral.content.files import MAX_CONTENT_BYTES, check_size, content_files
from lonegeneral.engine.errors import InputError, NotFoundError
from lonegeneral.engine.text import decode, find, quote
from lonegeneral.play.content import TOPICS, content_problems
from lonegeneral.play.exporting import CONTENT_PATH
from lonegeneral.saves.archive import Archive, ContentFile
from lonegeneral.saves.files import explained, write_whole
from lonegeneral.saves.store import Store


def own_files(store: Store) -> dict[str, Path]:
    """By their place in the content folder, such as `traits/mine.toml`."""
    return {p.relative_to(store.content).as_posix(): p for p in content_files(store.content)}


def own_file(store: Store, place: str) -> Path:
    if path := own_files(store).get(place):
        return path
    raise NotFoundError(f"You have no content file called {quote(place)}.")


def add_file(store: Store, topic: str, filename: str, data: bytes, replacing: bool) -> str:
    """Store a file, if it passes the checks that it will be loaded with. Returns its place."""
    topic = find(topic, TOPICS, "kind of content called")
    stem = filename.removesuffix(".txt")  # which a phone adds to a file of a type it does not know
    place = f"{topic}/{stem[:-5] if stem.lower().endswith('.toml') else stem}.toml"
    if not CONTENT_PATH.fullmatch(place) or not place.isprintable():
        raise InputError(f"{quote(filename)} will not do as a name. Use one such as mine.toml.")
    text = decode(data)
    check_size(text.encode(), MAX_CONTENT_BYTES, quote(filename))
    taken = [other for other in own_files(store) if other.lower() == place.lower()]
    if taken and not replacing:
        raise InputError(f"You already have {taken[0]}. Tick “Replace”, or rename the new file.")
    place = taken[0] if taken else place
    try_out(store, {place: text})
    write_file(store.content / place, text)
    return place


def vetted_file(archive: Archive, values: Any) -> ContentFile:
    """One of an export's, which has a proper place and size."""
    file = archive.content_file(values)
    if not CONTENT_PATH.fullmatch(file.path):
        raise InputError(f"{archive.source}: {quote(file.path)} is no place for a content file.")
    check_size(file.text.encode(), MAX_CONTENT_BYTES, f"{archive.source}: {file.path}")
    return file


def remove_file(store: Store, place: str) -> None:
    path = own_file(store, place)
    with explained(path):
        path.unlink()


def try_out(store: Store, texts: Mapping[str, str]) -> None:
    """Load files, by place, among copies of the others: a bad file never replaces a good one."""
    trial = copy.copy(store)
    with tempfile.TemporaryDirectory() as folder:
        trial.content = Path(folder)
        for other, path in own_files(store).items():
            if path.is_file():
                with explained(path):
                    (trial.content / other).parent.mkdir(exist_ok=True)
                    shutil.copyfile(path, trial.content / other)
        for place, text in texts.items():
            write_file(trial.content / place, text)
        problems = {problem.path: problem for problem in content_problems(trial)}
        for place in texts:
            if problem := problems.get(trial.content / place):
                raise InputError(problem.error.replace(str(problem.path), place))


def write_file(path: Path, text: str) -> None:
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, text)
