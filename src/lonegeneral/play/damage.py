"""Finding the games, photographs and stored things that are damaged. Nothing here changes them."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lonegeneral.engine.text import quote
from lonegeneral.play.catalog import GAME_KINDS
from lonegeneral.play.shelves import read_stored
from lonegeneral.play.stored import upgrade_in_place, whole_game
from lonegeneral.saves import games, photographs, shelf, steps
from lonegeneral.saves.formats import current_version
from lonegeneral.saves.records import Header, PhotographRecord
from lonegeneral.saves.rows import DamagedError, UnreadableError
from lonegeneral.saves.store import Store


@dataclass(frozen=True)
class Damage:
    """A damaged game, with its header; one `photograph` of it; or a thing on a `kind` of shelf."""

    name: str
    cause: str
    game: Header | None = None
    kind: str = ""
    photograph: PhotographRecord | None = None

    @property
    def title(self) -> str:
        what = f"stored {self.kind}"
        if self.game:
            what = "deleted game" if self.game.deleted else "game"
        if self.photograph:
            caption = self.photograph.caption
            which = f"The photograph {quote(caption)}" if caption else "A photograph"
            return f"{which} of the {what} {quote(self.name)}"
        return f"The {what} {quote(self.name)}"

    def __str__(self) -> str:
        return f"{self.title} is damaged ({self.cause.rstrip('.')})."

    def is_sound_in(self, db: sqlite3.Connection) -> bool:
        """Whether another file, such as a backup, holds a sound copy."""
        if self.photograph:
            return self.sound_photograph_in(db) is not None
        try:
            if not self.game:
                read_stored(db, self.kind, self.name)
            elif copy := games.with_id(db, self.game.id):
                whole_game(db, copy)
            else:
                return False
        except (DamagedError, UnreadableError):
            return False
        return True

    def sound_photograph_in(self, db: sqlite3.Connection) -> tuple[PhotographRecord, bytes] | None:
        game = self.game and games.with_id(db, self.game.id)
        photo = game and self.photograph and photographs.of_game(db, game).get(self.photograph.id)
        data = photographs.read_picture(db, photo.picture) if photo else b""
        return (photo, data) if photo and data else None


def marked(db: sqlite3.Connection, game: Header, last_steps: int = 1) -> Header:
    """The header, with its `fault` if its row, its set-up or its last steps are damaged."""
    if game.fault:
        return game
    try:
        if game.kind not in GAME_KINDS:
            raise UnreadableError("its kind cannot be read")
        games.read_setup(db, game.id)
        steps.check_steps(db, game, last_steps)
    except UnreadableError as error:
        return replace(game, fault=str(error))
    return game


def find_damage(store: Store, upgrading: bool = False) -> list[Damage]:
    """Check everything against its checksum, holding the file for one game at a time.

    A game of format 1 has none, so only `upgrading` it shows all that can be wrong with it.
    """
    found = (game_damage(store, game.id, upgrading) for game in every_game(store))
    damaged = list(filter(None, found))
    for game in every_game(store):
        damaged += damaged_photographs(store, game.id)
    with store.database.reading() as db:
        return [*damaged, *damaged_items(db)]


def game_damage(store: Store, game_id: str, upgrading: bool = True) -> Damage | None:
    with store.database.reading() as db:
        game = games.with_id(db, game_id)
        if game is None:
            return None
        fault = marked(db, game, steps.ALL).fault
    if upgrading and not fault and game.format < current_version():
        fault = _upgrade_fault(store, game)
    return Damage(game.name, fault, game) if fault else None


def damaged_photographs(store: Store, game_id: str) -> list[Damage]:
    with store.database.reading() as db:
        game = games.with_id(db, game_id)
        return (
            [
                photograph_damage(game, photo)
                for photo in photographs.of_game(db, game).values()
                if not photo.is_removed and not photographs.read_picture(db, photo.picture)
            ]
            if game
            else []
        )


def photograph_damage(game: Header, photo: PhotographRecord) -> Damage:
    return Damage(game.name, "its picture is missing, or has changed", game, photograph=photo)


def every_game(store: Store) -> list[Header]:
    with store.database.reading() as db:
        return games.list_games(db) + games.list_games(db, deleted=True)


def damaged_items(db: sqlite3.Connection, *kinds: str) -> Iterator[Damage]:
    """The damaged things on these shelves, or on all."""
    for kind, name in shelf.list_items(db):
        try:
            if kind in kinds or not kinds:
                read_stored(db, kind, name)
        except UnreadableError as error:
            yield Damage(name, str(error), kind=kind)


def _upgrade_fault(store: Store, game: Header) -> str:
    try:
        with store.database.writing() as db:
            if current := games.with_id(db, game.id):
                upgrade_in_place(db, current)
    except DamagedError as error:
        return error.cause
    return ""
