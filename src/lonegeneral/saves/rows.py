"""What a row holds: JSON with a checksum, and what is said when it is no longer that."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from typing import Any

from lonegeneral.engine.errors import StorageError
from lonegeneral.engine.text import quote


class UnreadableError(Exception):
    """Part of one game or stored thing cannot be read. The message is a clause that says which."""


class DamagedError(StorageError):
    """One game or stored thing is damaged, and nothing else is. `game` is a game's id."""

    def __init__(self, what: str, name: str, cause: str, game: str = "") -> None:
        super().__init__(what, name, cause, game)  # as `args`, they survive the trip from a worker
        self.cause, self.game = cause, game

    def __str__(self) -> str:
        what, name, cause, _ = self.args
        return (
            f"The {what} {quote(name)} is damaged ({cause.rstrip('.')}). It was left as it "
            "was, and nothing else is harmed. Mend it in the app, or run: lonegeneral mend"
        )


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def parsed(text: object, part: str, shape: type = object) -> Any:
    try:
        value = json.loads(str(text))
    except (ValueError, RecursionError):
        raise UnreadableError(f"{part} cannot be read") from None
    if not isinstance(value, shape):
        raise UnreadableError(f"{part} cannot be read")
    return value


def checksum(values: Iterable[object]) -> int:
    return zlib.crc32("\n".join(map(str, values)).encode())


def verify(row: sqlite3.Row, columns: Sequence[str], part: str) -> bool:
    """Raise if these columns have changed. False for a row of format 1, which has no checksum."""
    stored = dict(row).get("checksum")
    if stored is not None and stored != checksum(row[column] for column in columns):
        raise UnreadableError(f"{part} has changed since it was saved")
    return stored is not None
