"""Finding and reading content files: ours in `data/`, the player's in their content folder."""

import os
import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from lonegeneral.codec import load
from lonegeneral.content.problems import Problem, report
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import decode, printable

T = TypeVar("T")
BUILT_IN = Path(__file__).parent / "data"
MAX_CONTENT_BYTES = 1_000_000
Check = Callable[[str, Mapping[str, T]], None]
"""Given a file's stem and all of its topic, raises an InputError if that file does not fit."""


@dataclass(frozen=True)
class _Loaded(Generic[T]):
    path: Path
    entry: T


def read_file(path: Path, limit: int) -> bytes:
    """A file that the player named. Nothing past the limit is read."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "that is no file name"
        raise InputError(f"Cannot read {path}: {reason.lower()}.") from None
    check_size(data, limit, str(path))
    return data


def check_size(data: bytes, limit: int, source: str) -> None:
    if len(data) > limit:
        raise InputError(f"{source} is over the limit of {limit / 1_000_000:g} MB.")


def read_toml(data: bytes, kind: type[T], source: str) -> T:
    """TOML as a dataclass. An error names `source` and the key."""
    return load(read_tables(data, source), kind, source)


def read_tables(data: bytes, source: str) -> dict[str, Any]:
    check_size(data, MAX_CONTENT_BYTES, source)
    try:
        return tomllib.loads(decode(data))
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise InputError(f"{source} is not valid TOML: {cause}.") from None


def content_files(folder: Path) -> list[Path]:
    """Every `TOPIC/NAME.toml` in a content folder, whether or not it can be used."""
    found: list[Path] = []
    with suppress(InputError):
        for topic in _listed(folder):
            with suppress(InputError):
                found += _toml_files(topic)
    return found


def file_named(folder: Path, name: str) -> Path | None:
    """The file of a topic's folder that goes by this name."""
    with suppress(InputError):
        return next((path for path in _toml_files(folder) if path.stem == name), None)
    return None


def read_content(path: Path) -> bytes:
    """One of `content_files`. A pipe or a device is never opened, as that could wait for ever."""
    if os.path.islink(path) and not os.path.exists(path):  # noqa: PTH110, PTH114 (never raise)
        raise InputError(f"Cannot read {path}: it is a link to nothing.")
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
        raise InputError(f"Cannot read {path}: it is not a file.")
    return read_file(path, MAX_CONTENT_BYTES)


def load_topic(
    topic: str, kind: type[T], folder: Path | None = None, check: Check[T] | None = None
) -> dict[str, T]:
    """Every `<topic>/*.toml` by its file's stem: ours, then those in the player's `folder`.

    A player's file replaces one of ours that has the same name. One that cannot be read, or that
    fails `check`, is reported and skipped, and then replaces nothing.
    """
    paths = _toml_files(BUILT_IN / topic)
    ours = {path.stem: _Loaded(path, _load(path, kind)) for path in paths}
    if folder is None:
        return _entries(ours)
    theirs = _players_files(topic, kind, folder)
    while check and (name := _first_misfit(topic, ours | theirs, [*ours, *theirs], check)):
        del (theirs if name in theirs else ours)[name]
    return _entries(ours | theirs)


def _entries(files: dict[str, _Loaded[T]]) -> dict[str, T]:
    return {name: file.entry for name, file in files.items()}


def _players_files(topic: str, kind: type[T], folder: Path) -> dict[str, _Loaded[T]]:
    found: dict[str, _Loaded[T]] = {}
    try:
        paths = _toml_files(folder / topic)
    except InputError as error:
        report(Problem(topic, folder / topic, str(error)))
        return found
    for path in paths:
        try:
            if path.stem != printable(path.stem):
                raise InputError(f"{path}: its name has a character that cannot be shown.")
            if path.stem in found:
                raise InputError(f"{path}: {found[path.stem].path.name} has the same name.")
            found[path.stem] = _Loaded(path, _load(path, kind))
        except InputError as error:
            report(Problem(topic, path, str(error)))
    return found


def _first_misfit(
    topic: str, files: dict[str, _Loaded[T]], order: list[str], check: Check[T]
) -> str | None:
    """Report a file that fails the check. Of two that clash, it is the later in `order`."""
    entries = _entries(files)
    for name in reversed(order):
        try:
            check(name, entries)
        except InputError as error:
            path = files[name].path
            report(Problem(topic, path, f"{path}: {error}"))
            return name
    return None


def _listed(folder: Path) -> list[Path]:
    """What is in a folder, but for what is hidden. It need not exist."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        if not isinstance(error, PermissionError) and not os.path.lexists(folder):
            return []
        raise InputError(f"Cannot read {folder}: {str(error.strerror).lower()}.") from None


def _toml_files(folder: Path) -> list[Path]:
    """In any letter case; `mine.toml` comes before `mine.TOML`."""
    paths = (path for path in _listed(folder) if path.suffix.lower() == ".toml")
    return sorted(paths, key=lambda path: (path.with_suffix(".toml"), path.suffix != ".toml"))


def _load(path: Path, kind: type[T]) -> T:
    try:
        status = path.stat()
        version = (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
    except OSError:
        version = None
    loaded: T | str = _cached(path, version, kind)  # type: ignore[arg-type]
    if isinstance(loaded, str):
        raise InputError(loaded)
    return loaded


@lru_cache(maxsize=512)
def _cached(path: Path, version: object, kind: type) -> Any:
    """The entry, or else why it cannot be read: a page may ask for a topic many times."""
    try:
        return read_toml(read_content(path), kind, str(path))
    except InputError as error:
        return str(error)
