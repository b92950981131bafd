"""Checking an imported game against its rules and its story. Its screens are not tried."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from lonegeneral.codec import dump
from lonegeneral.engine.checks import check_range
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Over
from lonegeneral.engine.runner import Runner
from lonegeneral.engine.text import clean_name, quote
from lonegeneral.play.catalog import game_kind
from lonegeneral.play.photographs import clean_caption
from lonegeneral.play.playable import Playable, playable_for
from lonegeneral.saves.image_files import cleaned
from lonegeneral.saves.photographs import name_of
from lonegeneral.saves.records import GameRecord, PhotographRecord, Status, stamp
from lonegeneral.saves.rows import UnreadableError, to_json
from lonegeneral.saves.upgrades import upgraded_game
from lonegeneral.story.journal import entries

MAX_ROLLS_IN_A_STEP = 10_000_000
_SCALARS = frozenset((int, str, bool, float, type(None)))


def vetted(game: GameRecord, source: str, pictures: Mapping[str, str]) -> tuple[GameRecord, Status]:
    """The game as this version would have stored it, and how it stands.

    `pictures` has the name that each picture in the file took once it was cleaned.
    """
    try:
        _check_frame(game)
        game = replace(game, photographs=tuple(_photograph(p, pictures) for p in game.photographs))
        game = upgraded_game(replace(game, kind=game_kind(game.kind).name))
        return _tried(game, playable_for(game.kind, to_json(game.setup)))
    except UnreadableError as error:
        raise InputError(f"{source}, game {quote(game.name)}: {error}.") from error
    except InputError as error:
        raise InputError(f"{source}, game {quote(game.name)}: {error}") from None
    # Rules trust their states. Whatever a file's states make them raise, the file is at fault.
    except Exception as error:
        raise InputError(
            f"{source}, game {quote(game.name)}: its steps do not fit its set-up. "
            "The file has been edited or damaged."
        ) from error


def vetted_picture(name: str, data: bytes, source: str) -> tuple[str, bytes]:
    place = f"{source}: the picture {quote(name)}"
    if name_of(data) != name:
        raise InputError(f"{place} has changed since it was exported.")
    return name, cleaned(data, place)


def _photograph(photo: PhotographRecord, pictures: Mapping[str, str]) -> PhotographRecord:
    if photo == PhotographRecord.lost(photo.id):
        return photo
    if not re.fullmatch(r"([0-9a-f]{32}\.(jpg|png)|lost)?", photo.picture):
        raise InputError(f"{quote(photo.picture)} is not the name of a picture.")
    picture = pictures.get(photo.picture, photo.picture)
    return PhotographRecord(photo.id, picture, clean_caption(photo.caption), _stamp(photo.changed))


def _check_frame(game: GameRecord) -> None:
    if not game.steps or any(step.number != at for at, step in enumerate(game.steps)):
        raise InputError("its steps must be numbered from 0, with none missing.")
    if any(step.number < 1 for step in game.undone):
        raise InputError("the start of a game cannot have been undone.")
    if any(not 0 <= mark.step < len(game.steps) + len(game.undone) for mark in game.undos):
        raise InputError("an undo mark stands after a step that is not there.")
    for step in (*game.steps, *game.undone):
        for counts in step.rolls.values():
            for sides, faces in counts.items():
                possible = all(0 <= count <= MAX_ROLLS_IN_A_STEP for count in faces)
                if sides != str(len(faces)) or len(faces) < 2 or not possible:
                    raise InputError(f"step {step.number} has an impossible count of rolls.")


def _stamp(text: str) -> str:
    """A time in the one form that is stored, since games are sorted and matched by it."""
    try:
        return stamp(datetime.fromisoformat(text).astimezone())
    except (ValueError, OverflowError, OSError):
        raise InputError(f"{quote(text)} is not a date and time.") from None


def _check_faces(value: object) -> None:
    """In every game's states and events, a field called `faces` holds dice as they were rolled."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list | tuple):
            waiting += value
        elif isinstance(value, dict):  # its keys may be a player's names
            waiting += value.values()
        elif hasattr(value, "__dataclass_fields__"):
            for face in getattr(value, "faces", None) or ():
                check_range("A die's face", face, 1, 10)
            waiting += [part for part in vars(value).values() if type(part) not in _SCALARS]


def _tried(game: GameRecord, playable: Playable[Any, Any]) -> tuple[GameRecord, Status]:
    """Read and tell every step, write the report, and try one more step. Nothing is replayed."""
    steps = [playable.step(record) for record in game.steps]
    runner = Runner(playable.rules, game.seed)
    undone = [playable.step(record) for record in game.undone]
    for step in (*undone, *steps):
        _check_faces([step.state, *step.events])
        status = playable.status(step.state)
        playable.rules.summary(step.state)
        runner.commands(step.state)
        list(entries(playable.teller, ((step.number, event) for event in step.events)))
    playable.teller.report(steps, [])
    if not isinstance(playable.rules.prompt(steps[-1].state), Over):
        runner.act(steps[-1], runner.suggest(steps[-1]))
    clean = replace(
        game,
        name=clean_name(game.name, "its name"),
        created=_stamp(game.created),
        updated=_stamp(game.updated),
        deleted=_stamp(game.deleted) if game.deleted else None,
        setup=dump(playable.rules.setup),
        steps=tuple(map(playable.record, steps)),
        undone=tuple(map(playable.record, undone)),
    )
    return clean, status
