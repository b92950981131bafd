"""Mending what is damaged: by playing its spoilt steps again, or from a backup."""

import sqlite3
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from lonegeneral.codec import dump, load
from lonegeneral.engine.commands import PHOTOGRAPH, Action, Do
from lonegeneral.engine.errors import InputError, StaleError
from lonegeneral.engine.runner import Runner, Step
from lonegeneral.engine.text import counted
from lonegeneral.play.backups import last_sound_backup
from lonegeneral.play.damage import Damage
from lonegeneral.play.playable import Playable, playable_for
from lonegeneral.play.reports import day_and_time
from lonegeneral.play.shelves import read_stored
from lonegeneral.play.stored import as_stored_today, status_of, whole_game
from lonegeneral.saves import games, photographs, shelf, steps
from lonegeneral.saves.database import Database
from lonegeneral.saves.files import explained, write_whole
from lonegeneral.saves.formats import current_version
from lonegeneral.saves.records import (
    GameRecord,
    Header,
    PhotographRecord,
    ShelfRecord,
    StepRecord,
    now,
    stamp,
)
from lonegeneral.saves.rows import UnreadableError, parsed, to_json
from lonegeneral.saves.store import Store
from lonegeneral.saves.upgrades import upgraded_game

_UNREADABLE = (UnreadableError, InputError)


def mend(store: Store, damage: Damage) -> str:
    """Mend it, and say what came back. If nothing can, it raises InputError."""
    backup = last_sound_backup(store, damage)
    origin = f"from the backup of {day_and_time(stamp(backup.made))}" if backup else ""
    if damage.game and not damage.photograph:
        return _mend_game(store, damage, damage.game, backup.path if backup else None, origin)
    if not backup:
        raise _beyond_mending(damage)
    if damage.photograph:
        _mend_photograph(store, damage, backup.path)
    else:
        _mend_item(store, damage, backup.path)
    return f"{damage.title} is back, {origin}."


def remove(store: Store, damage: Damage) -> str:
    """Give up a damaged photograph or stored thing. A game is deleted in the usual way."""
    with store.database.writing() as db:
        if damage.game and damage.photograph:
            photographs.put(db, damage.game, PhotographRecord(damage.photograph.id, "", "", now()))
            photographs.drop_unused_pictures(db)
        else:
            shelf.remove_item(db, damage.kind, damage.name)
    return f"{damage.title} is removed."


def _mend_photograph(store: Store, damage: Damage, backup: Path) -> None:
    with Database(backup).as_it_is() as db:
        sound = damage.sound_photograph_in(db)
    if not sound or not damage.game:
        raise _beyond_mending(damage)
    with store.database.writing() as db:
        photographs.merge(db, damage.game, [sound[0]])
        photographs.put_picture(db, sound[1])
        photographs.drop_unused_pictures(db)


def _mend_item(store: Store, damage: Damage, backup: Path) -> None:
    with Database(backup).as_it_is() as db:
        item = ShelfRecord(
            damage.kind, damage.name, dump(read_stored(db, damage.kind, damage.name))
        )
    with store.database.writing() as db:
        _set_aside(store, {"shelf": shelf.raw_rows(db, damage.kind, damage.name)})
        shelf.remove_item(db, damage.kind, damage.name)
        shelf.add_item(db, item)


def _mend_game(store: Store, damage: Damage, game: Header, backup: Path | None, origin: str) -> str:
    copy = None
    if backup:
        with Database(backup).as_it_is() as db:
            copy = whole_game(db, games.with_id(db, game.id) or game)
    with store.database.reading() as db:
        rows = games.raw_rows(db, game)
        rebuilt = _rebuilt(db, game, rows, copy)
    record = max(filter(None, (rebuilt, copy)), key=lambda each: len(each.steps), default=None)
    if record is None:
        raise _beyond_mending(damage)
    with store.database.writing() as db:
        current = games.with_id(db, game.id)
        if not current or current.revision != game.revision:
            raise StaleError()
        kept = _set_aside(store, rows)
        games.replace_game(db, current, record, status_of(record))
    numbers = (row["number"] for row in rows["steps"] if isinstance(row["number"], int))
    lost = max(numbers, default=0) + 1 - len(record.steps)
    said = f"{damage.title} is mended{'' if record is rebuilt else f', {origin}'}"
    if lost <= 0:
        return f"{said}, with all its steps."
    return f"{said}. {counted(lost, 'step')} could not be recovered; what was left is in {kept}."


def _rebuilt(
    db: sqlite3.Connection, header: Header, rows: dict[str, list[Any]], copy: GameRecord | None
) -> GameRecord | None:
    """The game from its own rows. A spoilt step is played again, from the step before it."""
    if copy and header.fault:
        header = replace(header, kind=copy.kind, seed=copy.seed, created=copy.created)
    sound = {record.number: record for record in _sound_records(rows["steps"])}
    try:
        game = _start_of(db, header, sound, copy)
        playable = playable_for(game.kind, to_json(game.setup))
    except _UNREADABLE:
        return None
    is_current = header.format == current_version()
    stored = sound if is_current else dict(enumerate(game.steps))
    played = _played(playable, game.seed, stored, {row["number"]: row for row in rows["steps"]})
    if not played:
        return None
    marks = steps.read_undos(db, header.id)
    undone = _sound_records(rows["undone"])
    is_whole = len(played) == len(rows["steps"]) and len(undone) == len(rows["undone"])
    return replace(
        game,
        setup=dump(playable.rules.setup),
        steps=tuple(map(playable.record, played)),
        undos=tuple(replace(mark, step=min(mark.step, len(played) - 1)) for mark in marks),
        undone=tuple(record for record in undone if is_current and (is_whole or record.is_note)),
    )


def _start_of(
    db: sqlite3.Connection, header: Header, sound: dict[int, StepRecord], copy: GameRecord | None
) -> GameRecord:
    """The set-up in today's format and, of an older game, as many steps as can be upgraded."""
    game = GameRecord(header.name, header.kind, header.seed, header.created, header.updated, {}, ())
    try:
        setup = parsed(games.read_setup(db, header.id), "its set-up")
    except UnreadableError:
        if copy is None:
            raise
        return replace(game, setup=copy.setup)
    if header.format == current_version():
        return replace(game, setup=setup)
    first = tuple(sound[number] for number in takewhile(sound.__contains__, count()))

    def upgraded(length: int) -> GameRecord | None:
        with suppress(*_UNREADABLE):
            old = replace(game, setup=setup, steps=first[:length], format=header.format)
            return as_stored_today(upgraded_game(old))
        return None

    longest = bisect_left(range(1, len(first) + 1), True, key=lambda length: not upgraded(length))
    if longest and (start := upgraded(longest)):
        return start
    if copy:
        return replace(game, setup=copy.setup)
    return upgraded_game(replace(game, setup=setup, format=header.format))


def _played(
    playable: Playable[Any, Any], seed: int, stored: dict[int, StepRecord], rows: dict[int, Any]
) -> list[Step[Any]]:
    """Steps from the start, for as long as each is sound or can be played again."""
    runner, played = Runner(playable.rules, seed), list[Step[Any]]()
    for number in takewhile(rows.__contains__, count()):
        row = rows[number]
        try:
            step = _readable(playable, stored.get(number))
            if step is None and not played:
                step = runner.start(bool(row["real_cards"]), bool(row["real_dice"]))
            played.append(step or _again(runner, played[-1], _action(row)))
        except _UNREADABLE:
            break
    return played


def _again(runner: Runner[Any], last: Step[Any], action: Action) -> Step[Any]:
    if isinstance(action, Do) and action.name == PHOTOGRAPH and action.args:
        return runner.photograph(last, *action.args)
    return runner.act(last, action)


def _readable(playable: Playable[Any, Any], record: StepRecord | None) -> Step[Any] | None:
    with suppress(InputError):
        return playable.step(record) if record else None
    return None


def _action(row: Any) -> Action:
    action = parsed(row["action"], "an action")
    return action if isinstance(action, str) else load(action, Do, "An action")


def _sound_records(rows: Sequence[Any]) -> list[StepRecord]:
    records = []
    for row in rows:
        with suppress(UnreadableError):
            records.append(steps.step_in(row))
    return records


def _set_aside(store: Store, tables: dict[str, list[Any]]) -> Path:
    """Keep the rows as they were found, so that mending itself can lose nothing."""
    path = store.home / "damaged" / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.json"
    values = {
        table: [{key: str(value) for key, value in dict(row).items()} for row in rows]
        for table, rows in tables.items()
    }
    with explained(path):
        path.parent.mkdir(exist_ok=True)
    write_whole(path, to_json(values))
    return path


def _beyond_mending(damage: Damage) -> InputError:
    return InputError(
        f"{damage} It cannot be mended, and no backup has a sound copy. "
        "Import an export of it if you have one, or else remove it."
    )
