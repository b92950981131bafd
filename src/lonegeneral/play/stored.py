"""Reading a whole stored game, in today's format whatever it was saved in."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from json import JSONDecodeError

from lonegeneral.codec import dump
from lonegeneral.engine.errors import InputError
from lonegeneral.play.playable import playable_for
from lonegeneral.saves import games
from lonegeneral.saves.formats import current_version
from lonegeneral.saves.records import GameRecord, Header, Status
from lonegeneral.saves.rows import DamagedError, UnreadableError, to_json
from lonegeneral.saves.upgrades import upgraded_game


@contextmanager
def reading_game(header: Header) -> Iterator[None]:
    """Whatever cannot be read in this block is damage to this one game."""
    try:
        yield
    except (UnreadableError, InputError) as error:
        raise DamagedError("game", header.name, str(error), header.id) from error
    except JSONDecodeError as error:
        raise DamagedError("game", header.name, "a step cannot be read", header.id) from error


def whole_game(db: sqlite3.Connection, header: Header) -> GameRecord:
    """Raises DamagedError. In today's format the checksums vouch for it; an older one is read."""
    with reading_game(header):
        game = games.read_game(db, header)
        if header.format == current_version():
            status_of(game)
            return game
        return as_stored_today(upgraded_game(game))


def upgrade_in_place(db: sqlite3.Connection, header: Header) -> Header:
    """Store a game in today's format. If that fails, it raises DamagedError and writes nothing."""
    if header.format == current_version():
        return header
    game = whole_game(db, header)
    return games.replace_game(db, header, game, status_of(game))


def as_stored_today(game: GameRecord) -> GameRecord:
    """Read every step into today's types and write it again, with the defaults of new fields."""
    playable = playable_for(game.kind, to_json(game.setup))
    steps, undone = (
        tuple(playable.record(playable.step(record)) for record in records)
        for records in (game.steps, game.undone)
    )
    game = replace(game, setup=dump(playable.rules.setup), steps=steps, undone=undone)
    status_of(game)
    return game


def status_of(game: GameRecord) -> Status:
    playable = playable_for(game.kind, to_json(game.setup))
    state = playable.step(game.steps[-1]).state
    try:
        return playable.status(state)
    except (LookupError, AssertionError) as error:  # rules trust their states
        raise UnreadableError("its last step does not fit its set-up") from error
