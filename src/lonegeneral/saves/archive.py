"""The exported file: versioned JSON that holds one game, or everything."""

import json
from dataclasses import dataclass, replace
from typing import Any

from lonegeneral.codec import dump, load
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import decode
from lonegeneral.saves.database import to_json
from lonegeneral.saves.formats import Migration, current_version, migrations_from
from lonegeneral.saves.records import GameRecord, ShelfRecord

FORMAT = "lonegeneral"


@dataclass(frozen=True)
class ContentFile:
    """One of the player's own TOML files. `path` is within the content folder."""

    path: str
    text: str


@dataclass(frozen=True)
class Archive:
    games: tuple[GameRecord, ...] = ()
    shelf: tuple[ShelfRecord, ...] = ()
    content: tuple[ContentFile, ...] = ()
    everything: bool = False


def write_archive(archive: Archive) -> str:
    return to_json({"format": FORMAT, "version": current_version(), **dump(archive)}) + "\n"


def read_archive(data: bytes, source: str) -> Archive:
    """An export of this or any earlier version, in today's format."""
    try:
        parsed = json.loads(decode(data))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{source} is not an export from Lone General, or is cut short: it stops being JSON "
            f"at line {error.lineno}, column {error.colno}."
        ) from None
    except (ValueError, RecursionError):
        raise InputError(f"{source} has a number or a depth of nesting beyond reason.") from None
    if not isinstance(parsed, dict) or parsed.pop("format", None) != FORMAT:
        raise InputError(
            f"{source} is not an export from Lone General. An army list belongs in the barracks."
        )
    version = parsed.pop("version", None)
    if type(version) is not int or version < 1:
        raise InputError(f"{source}: its version must be a whole number from 1 up.")
    migrations = migrations_from(version, source)
    archive = load(parsed, Archive, source)
    try:
        for migration in migrations:
            archive = _migrated(archive, migration)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise InputError(f"{source} is not what format {version} looks like.") from None
    return archive


def _migrated(archive: Archive, migration: Migration) -> Archive:
    def new(column: str, kind: str, value: Any) -> Any:
        rewrite = migration.rewrites.get(column)
        return rewrite(kind, value) if rewrite else value

    games = []
    for game in archive.games:
        steps = tuple(
            replace(
                step,
                state=new("state", game.kind, step.state),
                events=tuple(new("events", game.kind, list(step.events))),
            )
            for step in game.steps
        )
        games.append(replace(game, setup=new("setup", game.kind, game.setup), steps=steps))
    shelf = (replace(item, body=new("body", item.kind, item.body)) for item in archive.shelf)
    return replace(archive, games=tuple(games), shelf=tuple(shelf))
