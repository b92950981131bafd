"""Finding and reading content files: ours in `data/`, the player's in their content folder."""

import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from lonegeneral.codec import load
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import decode

T = TypeVar("T")
BUILT_IN = Path(__file__).parent / "data"
MAX_CONTENT_BYTES = 1_000_000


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
    check_size(data, MAX_CONTENT_BYTES, source)
    try:
        tables = tomllib.loads(decode(data))
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise InputError(f"{source} is not valid TOML: {cause}.") from None
    return load(tables, kind, source)


def load_topic(topic: str, kind: type[T], folder: Path | None = None) -> dict[str, T]:
    """Every `<topic>/*.toml` by its file's stem: ours, then those in the player's `folder`.

    A player's file replaces one of ours that has the same name.
    """
    found = {}
    for root in (BUILT_IN, folder) if folder else (BUILT_IN,):
        for path in sorted((root / topic).glob("[!.]*.toml")):
            changed = path.stat().st_mtime_ns if path.exists() else 0
            found[path.stem] = _cached(path, changed, kind)  # type: ignore[arg-type]
    return found


@lru_cache(maxsize=512)
def _cached(path: Path, changed: int, kind: type) -> Any:
    return read_toml(read_file(path, MAX_CONTENT_BYTES), kind, str(path))
