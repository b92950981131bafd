"""Two copies of one game, as when it is carried to a phone and back: which has gone further?"""

import sqlite3
from dataclasses import replace
from typing import Literal

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote
from lonegeneral.play.stored import as_stored_today, reading_game, status_of, whole_game
from lonegeneral.saves import games
from lonegeneral.saves.records import GameRecord, Header, StepRecord
from lonegeneral.saves.store import Store

Relation = Literal["same", "later", "earlier", "diverged"]


def comparable(db: sqlite3.Connection, header: Header) -> GameRecord:
    """The game as an import would write it, with any field that was added since it was saved."""
    with reading_game(header):
        return as_stored_today(whole_game(db, header))


def relation(copy: GameRecord, game: GameRecord) -> Relation:
    """How `copy` stands to `game`. It is later only if it has every step that `game` has."""
    is_later, is_earlier = _holds(copy, game), _holds(game, copy)
    is_earlier = is_earlier and not _has_newer_photographs(copy, game)
    if is_later and is_earlier:  # they differ at most by undos, and only the clock can tell
        if len(copy.steps) == len(game.steps) and not _other_notes(copy, game):
            return "same"
        return "later" if copy.updated > game.updated else "earlier"
    return "later" if is_later else "earlier" if is_earlier else "diverged"


def update(db: sqlite3.Connection, header: Header, game: GameRecord, later: GameRecord) -> Header:
    """Give `game` the history of its later copy. Notes that only it had undone stay undone."""
    merged = replace(later, undone=(*_other_notes(game, later), *later.undone))
    return games.replace_game(db, header, merged, status_of(merged))


def offers(db: sqlite3.Connection) -> list[tuple[Header, Header]]:
    """Each imported copy that could bring a game up to date, with that game."""
    saved = {game.id: game for game in games.list_games(db)}
    return [(copy, saved[copy.later_than]) for copy in saved.values() if copy.later_than in saved]


def answer_offer(store: Store, copy_id: str, accepted: bool) -> str:
    """Fold an imported copy into the game that it continues, or keep both. Says which."""
    with store.database.writing() as db:
        offer = next((offer for offer in offers(db) if offer[0].id == copy_id), None)
        if offer is None:
            raise InputError("That has been answered already.")
        copy, header = offer
        both = f"{quote(header.name)} and {quote(copy.name)}"
        games.set_later_than(db, copy, None)
        if not accepted:
            return f"Both {both} are kept."
        later, game = comparable(db, copy), comparable(db, header)
        if relation(later, game) not in ("later", "same"):
            return f"{both} have each been played their own way since, so both are kept."
        update(db, header, game, later)
        games.delete(db, copy)
        games.erase(db, copy)
    return f"{quote(header.name)} is up to date."


def _holds(game: GameRecord, other: GameRecord) -> bool:
    """Whether every step of `other` is in `game`, in order, played or waiting for redo."""
    line = (*game.steps, *reversed(game.undone))
    moves, others = ([_told(s) for s in steps if not s.is_note] for steps in (line, other.steps))
    notes = [step.action for step in line if step.is_note]
    return moves[: len(others)] == others and all(
        step.action in notes for step in other.steps if step.is_note
    )


def _has_newer_photographs(copy: GameRecord, game: GameRecord) -> bool:
    """Whether `copy` has changed a caption, or removed a photograph, since `game` did."""
    here = {photo.id: photo for photo in game.photographs}
    return any(each.is_newer_than(here[each.id]) for each in copy.photographs if each.id in here)


def _told(step: StepRecord) -> object:
    return step.action, step.events, step.state


def _other_notes(game: GameRecord, other: GameRecord) -> list[StepRecord]:
    """The undone notes of `game` that `other` has nowhere."""
    known = [step.action for step in (*other.steps, *other.undone) if step.is_note]
    return [step for step in game.undone if step.is_note and step.action not in known]
