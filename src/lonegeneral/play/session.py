"""A saved game in play. Every action is on the disk before its call returns."""

import secrets
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from typing import Any, Generic, Self, TypeVar

from lonegeneral.codec import dump
from lonegeneral.engine.commands import NOTES, Action, Command, Do
from lonegeneral.engine.errors import InputError, StaleError
from lonegeneral.engine.events import Event, Photographed
from lonegeneral.engine.prompts import Over, Prompt
from lonegeneral.engine.rules import Setup, State
from lonegeneral.engine.runner import Runner, Step
from lonegeneral.engine.text import fold, quote
from lonegeneral.play.playable import Playable, events_in, playable_for
from lonegeneral.play.stored import reading_game, upgrade_in_place
from lonegeneral.saves import games, photographs, steps
from lonegeneral.saves.formats import current_version
from lonegeneral.saves.records import GameRecord, Header, PhotographRecord, now
from lonegeneral.saves.rows import UnreadableError, to_json
from lonegeneral.saves.store import Store

E = TypeVar("E", bound=Event)
MAX_SEED = 2**63 - 1


def checked_seed(seed: int | None) -> int:
    """The seed as given, or a fresh one."""
    if seed is None:
        return secrets.randbits(48)
    if type(seed) is not int or abs(seed) > MAX_SEED:
        raise InputError(f"The seed must be a whole number from -{MAX_SEED} to {MAX_SEED}.")
    return seed


def check_new_name(store: Store, name: str) -> None:
    """Refuse a name that a new game could not have, before its set-up is worked out."""
    with store.database.reading() as db:
        games.checked_name(db, name)


class Session(Generic[Setup, State]):
    """A game as it stood at one revision. A write continues that revision, or is refused."""

    request = ""
    """Stored with each write, as `Header.request`."""

    def __init__(self, store: Store, db: sqlite3.Connection, header: Header) -> None:
        self.store = store
        self.header = header
        with reading_game(header):
            if header.fault:
                raise UnreadableError(header.fault)
            self.playable: Playable[Setup, State] = playable_for(
                header.kind, games.read_setup(db, header.id)
            )
        self.kind, self.rules, self.teller = (
            self.playable.kind,
            self.playable.rules,
            self.playable.teller,
        )
        self.setup = self.rules.setup
        self.runner = Runner(self.rules, header.seed)
        self._read_position(db, header)

    @classmethod
    def create(
        cls,
        store: Store,
        kind: str,
        name: str | None,
        setup: Setup,
        seed: int | None = None,
        real_cards: bool = False,
        real_dice: bool = False,
    ) -> Self:
        """Start and save a game. With no name, it is called after its sides."""
        seed, stored = checked_seed(seed), dump(setup)
        playable = playable_for(kind, to_json(stored))
        first = Runner(playable.rules, seed).start(real_cards, real_dice)
        status = playable.status(first.state)
        with store.database.writing() as db:
            if name is None:
                name = games.free_name(db, status.sides or playable.kind.title)
            record = GameRecord(name, kind, seed, now(), now(), stored, (playable.record(first),))
            return cls(store, db, games.add_game(db, record, status))

    @classmethod
    def named(cls, store: Store, name: str) -> Self:
        return cls._opened(store, lambda db: games.by_name(db, name))

    @classmethod
    def with_id(cls, store: Store, game: str) -> Self:
        return cls._opened(store, lambda db: games.by_id(db, game))

    @classmethod
    def _opened(cls, store: Store, find: Callable[[sqlite3.Connection], Header]) -> Self:
        with store.database.reading() as db:
            header = find(db)
            if header.format == current_version():
                return cls(store, db, header)
        with store.database.writing() as db:
            return cls(store, db, upgrade_in_place(db, find(db)))

    def reopened(self) -> Self:
        """The game as it stands now, after whatever was played elsewhere."""
        return self.with_id(self.store, self.header.id)

    @property
    def name(self) -> str:
        return self.header.name

    @property
    def state(self) -> State:
        return self.last.state

    @property
    def is_new(self) -> bool:
        """Whether nothing has been played yet. Notes and photographs do not count."""
        return not self.last_move[0]

    @property
    def prompt(self) -> Prompt | None:
        return None if isinstance(self._asked, Over) else self._asked

    @property
    def over(self) -> Over | None:
        return self._asked if isinstance(self._asked, Over) else None

    @property
    def commands(self) -> dict[str, Command]:
        return {command.name: command for command in self.runner.commands(self.state)}

    def require(self, revision: int) -> None:
        """Refuse to go on unless the game is still at the revision that the player saw."""
        if revision != self.header.revision:
            raise StaleError()

    def act(self, *actions: Action) -> list[Step[State]]:
        """Apply answers and commands in order: all of them, or none."""
        played = [self.last]
        for number, action in enumerate(actions, 1):
            try:
                played.append(self.runner.act(played[-1], self._with_list(action)))
            except InputError as error:
                if len(actions) == 1:
                    raise
                place = f"Answer {number} of {len(actions)}"
                raise InputError(f"{place}: {error} None of them was applied.") from None
        return self._save(played[1:])

    def _with_list(self, action: Action) -> Action:
        """The action, with a list's text wherever it names an army. A name is one line."""
        if not (isinstance(action, Do) and action.args[1:]):
            return action
        command = self.commands.get(fold(action.name))
        if not (command and command.params and command.params[-1].is_army):
            return action
        *args, army = command.read(action.args)
        if not army or "\n" in army:
            return action
        from lonegeneral.play.armies import list_text

        return Do(action.name, (*args, list_text(self.store, army)))

    def auto(self) -> list[Step[State]]:
        """Let the built-in player finish the game."""
        if not self.rules.has_end and not self.over:
            raise InputError(
                f"{quote(self.name)} has no set end, so the built-in player cannot finish it."
            )
        return self._save(list(self.runner.play_out(self.last)))

    def add_photograph(self, record: PhotographRecord, picture: bytes, of: Sequence[str]) -> None:
        """Store it with the step that marks its place. `photographs.Album` checks it first."""
        with self._writing() as db:
            self._append(db, [self.runner.photograph(self.last, record.id, *of)])
            photographs.put_picture(db, picture)
            photographs.put(db, self.header, record)

    def change_photograph(self, record: PhotographRecord) -> None:
        with self._writing() as db:
            status = self.playable.status(self.state)
            self.header = steps.advance(db, self.header, status, self.request)
            photographs.put(db, self.header, record)
            photographs.drop_unused_pictures(db)

    def undo(self, keep_notes: bool = False) -> Step[State]:
        """Take back the last answer or command, and return it. Redo can put it back.

        With `keep_notes` it is the last move that goes, and the notes written since stay.
        """
        number = (self.last_move[0] if keep_notes else 0) or self.last.number
        if not number:
            raise InputError("There is nothing to undo: the game is at its start.")
        with self._rewriting(number) as (db, tail):
            undone = tail.pop(1)
            steps.add_undone(db, self.header.id, [self.playable.record(undone)])
        return undone

    def redo(self) -> Step[State]:
        """Put back what was undone last, as it was stored, and return it."""
        with self.store.database.reading() as db, reading_game(self.header):
            self.require(games.by_id(db, self.header.id).revision)
            found = [self.playable.step(r) for r in steps.read_undone(db, self.header.id, 1)]
        if not found:
            raise InputError("There is nothing to redo. Redo puts back what undo has taken.")
        # A move returns to its own place, before any notes that it left behind. A note goes last.
        end = self.last.number + 1
        number = end if _is_note(found[0]) else min(found[0].number, end)
        with self._rewriting(number) as (db, tail):
            tail.insert(1, found[0])
            steps.drop_last_undone(db, self.header.id)
        return replace(found[0], number=number)

    def undone_notes(self) -> list[str]:
        """The notes that undo has taken back, the next for redo first."""
        with self.store.database.reading() as db, reading_game(self.header):
            records = steps.read_undone(db, self.header.id)
        notes = (record.action for record in reversed(records) if record.is_note)
        return [note["args"][0] for note in notes if note["name"] == "note"]

    def steps(self, last: int = steps.ALL) -> list[Step[State]]:
        """Every step with its state, or the `last` few, oldest first."""
        with self.store.database.reading() as db:
            rows = steps.step_rows(db, self.header.id, last, self.last.number)
        with reading_game(self.header):
            return [self.playable.step(steps.step_in(row)) for row in rows]

    def history(self, first: int = 0) -> list[tuple[int, Event]]:
        """Every event from step `first` on, with its step's number."""
        return list(self._events(first, self.last.number, ()))

    def events(self, *types: type[E]) -> list[E]:
        """Every event of these types, oldest first. It reads the whole game."""
        return [event for _, event in self._events(0, self.last.number, types)]

    def photographed(self) -> list[Photographed]:
        """The same of `Photographed`, for which it reads only their own steps."""
        with self.store.database.reading() as db:
            rows = steps.read_photograph_events(db, self.header.id)
        with reading_game(self.header):
            tags = frozenset([Photographed.tag])
            found = [event for number, stored in rows for event in events_in(stored, tags, number)]
        return [event for event in found if isinstance(event, Photographed)]

    def latest(self, event_type: type[E]) -> E | None:
        """The last event of a type. It reads back only as far as it must."""
        for event in reversed(self.last.events):
            if isinstance(event, event_type):
                return event
        for end in range(self.last.number - 1, -1, -8):
            if found := list(self._events(end - 7, end, (event_type,))):
                latest: E = found[-1][1]
                return latest
        return None

    @cached_property
    def _asked(self) -> Prompt | Over:
        return self.rules.prompt(self.state)

    def _events(
        self, first: int, last: int, types: Sequence[type[Event]]
    ) -> Iterator[tuple[int, Any]]:
        tags = frozenset(event_type.tag for event_type in types)
        with self.store.database.reading() as db:
            rows = steps.read_events(db, self.header.id, first, last)
        with reading_game(self.header):
            for number, stored in rows:
                yield from ((number, event) for event in events_in(stored, tags, number))

    def _read_position(self, db: sqlite3.Connection, header: Header) -> None:
        with reading_game(header):
            records = steps.read_steps(db, header.id, 1)
            if not records:
                raise UnreadableError("its steps are missing")
            self._move_to(db, header, self.playable.position(records[0]))

    def _save(self, played: list[Step[State]]) -> list[Step[State]]:
        if played:
            with self._writing() as db:
                self._append(db, played)
        return played

    def _append(self, db: sqlite3.Connection, played: list[Step[State]]) -> None:
        status = self.playable.status(played[-1].state)
        header = steps.advance(db, self.header, status, self.request)
        if not all(map(_is_note, played)):
            steps.forget_undone_moves(db, header.id, self.last.number)
        steps.add_steps(db, header.id, map(self.playable.record, played))
        self._move_to(db, header, played[-1])

    @contextmanager
    def _rewriting(self, first: int) -> Iterator[tuple[sqlite3.Connection, list[Step[State]]]]:
        """The steps from `first` on, after the one before them, as a list to change and store."""
        with self._writing() as db:
            self.require(games.by_id(db, self.header.id).revision)
            with reading_game(self.header):
                records = steps.read_steps(db, self.header.id, self.last.number - first + 2)
                if records[0].number != first - 1:
                    raise UnreadableError(f"a step before step {self.last.number} is missing")
                tail = [self.playable.step(record) for record in records]
            yield db, tail
            tail = list(accumulate(tail, _following))
            status = self.playable.status(tail[-1].state)
            header = steps.advance(db, self.header, status, self.request)
            steps.drop_steps(db, header.id, first)
            steps.add_steps(db, header.id, map(self.playable.record, tail[1:]))
            self._move_to(db, header, tail[-1])

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction. If it is not committed, this session stays where it was."""
        before = dict(self.__dict__)
        try:
            with self.store.database.writing() as db:
                yield db
        except BaseException:
            self.__dict__ = before
            raise

    def _move_to(self, db: sqlite3.Connection, header: Header, last: Step[State]) -> None:
        self.header, self.last = header, last
        self.last_move = steps.last_move(db, header.id, last.number)
        """The number and label of the last step that is not a note."""
        self.to_redo = steps.next_to_redo(db, header.id)
        """The label of the step that redo would put back."""
        self.__dict__.pop("_asked", None)


def _is_note(step: Step[State]) -> bool:
    return isinstance(step.action, Do) and step.action.name in NOTES


def _following(before: Step[State], step: Step[State]) -> Step[State]:
    """A step, moved to just after another. A note changes nothing, so it takes that one's state."""
    if _is_note(step):
        step = replace(
            step, state=before.state, real_cards=before.real_cards, real_dice=before.real_dice
        )
    return replace(step, number=before.number + 1)


AnySession = Session[Any, Any]
