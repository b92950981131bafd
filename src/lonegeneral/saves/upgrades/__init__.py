"""The way from each older format to today's, for the save file and for imports alike.

A module here is named after a kind of game, or is `shelf`. Its `to_format_N` takes a whole game,
or one stored thing, in format N - 1, as plain JSON values, and returns it in format N. Where
there is no such function, the values stand as they are, and new fields take their defaults.

An upgrade imports no rules: they will change, and it must not.
"""

import pkgutil
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Any, TypeVar

from lonegeneral.saves.formats import current_version
from lonegeneral.saves.records import GameRecord, ShelfRecord
from lonegeneral.saves.rows import UnreadableError

R = TypeVar("R", GameRecord, ShelfRecord)


def upgraded_game(game: GameRecord) -> GameRecord:
    """Raises UnreadableError."""
    return _upgraded(game, game.kind)


def upgraded_item(item: ShelfRecord) -> ShelfRecord:
    """Raises UnreadableError."""
    return _upgraded(item, "shelf")


def upgrade_to(version: int, module: str) -> Callable[[Any], Any] | None:
    if module not in (found.name for found in pkgutil.iter_modules(__path__)):
        return None
    return getattr(import_module(f"{__name__}.{module}"), f"to_format_{version}", None)


def _upgraded(record: R, module: str) -> R:
    if record.format not in range(1, current_version() + 1):
        raise UnreadableError(f"there is no format {record.format}")
    for version in range(record.format + 1, current_version() + 1):
        upgrade = upgrade_to(version, module)
        try:
            record = replace(upgrade(record) if upgrade else record, format=version)
        # An upgrade trusts the format. Whatever the values make it raise, only they are affected.
        except Exception as error:
            raise UnreadableError(f"it cannot be upgraded from format {version - 1}") from error
    return record
