"""A saved game in play. Every action is on the disk before its call returns."""

import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from json import JSONDecodeError
from typing import Any, Generic, Self, TypeVar

from lonegeneral.codec import dump
from lonegeneral.engine.commands import Action, Command
from lonegeneral.engine.errors import InputError, NotFoundError, StaleError
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Over, Prompt
from lonegeneral.engine.rules import Setup, State
from lonegeneral.engine.runner import Runner, Step
from lonegeneral.engine.text import quote
from lonegeneral.play.playable import Playable, events_in, playable_for
from lonegeneral.saves import games, steps
from lonegeneral.saves.database import DamagedError, to_json
from lonegeneral.saves.records import GameRecord, Header, now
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


class Session(Generic[Setup, State]):
    """A game as it stood at one revision. A write continues that revision, or is refused."""

    def __init__(self, store: Store, db: sqlite3.Connection, header: Header) -> None:
        self.store = store
        self.header = header
        with self._decoding():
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
        self.last = self._step_up_to(db, steps.ALL)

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
        with store.database.reading() as db:
            return cls(store, db, games.by_name(db, name))

    @classmethod
    def with_id(cls, store: Store, game: str) -> Self:
        with store.database.reading() as db:
            return cls(store, db, games.by_id(db, game))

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
                played.append(self.runner.act(played[-1], action))
            except InputError as error:
                if len(actions) == 1:
                    raise
                place = f"Answer {number} of {len(actions)}"
                raise InputError(f"{place}: {error} None of them was applied.") from None
        return self._save(played[1:])

    def auto(self) -> list[Step[State]]:
        """Let the built-in player finish the game."""
        if not self.rules.has_end and not self.over:
            raise InputError(
                f"{quote(self.name)} has no set end, so the built-in player cannot finish it."
            )
        return self._save(list(self.runner.play_out(self.last)))

    def undo(self) -> Step[State]:
        """Take back the last answer or command, and return it."""
        undone = self.last
        if not undone.number:
            raise InputError("There is nothing to undo: the game is at its start.")
        with self.store.database.writing() as db:
            earlier = self._step_up_to(db, undone.number - 1)
            header = steps.advance(db, self.header, self.playable.status(earlier.state))
            steps.drop_step(db, header.id, undone.number, undone.label if undone.revealed else None)
        self._move_to(header, earlier)
        return undone

    def steps(self, last: int = steps.ALL) -> list[Step[State]]:
        """Every step with its state, or the `last` few, oldest first."""
        with self.store.database.reading() as db:
            records = steps.read_steps(db, self.header.id, last, self.last.number)
        with self._decoding():
            return [self.playable.step(record) for record in records]

    def history(self, first: int = 0) -> list[tuple[int, Event]]:
        """Every event from step `first` on, with its step's number."""
        return list(self._events(first, self.last.number, ()))

    def events(self, *types: type[E]) -> list[E]:
        """Every event of these types, oldest first. It reads the whole game."""
        return [event for _, event in self._events(0, self.last.number, types)]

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
        with self._decoding():
            for number, stored in rows:
                yield from ((number, event) for event in events_in(stored, tags, number))

    def _step_up_to(self, db: sqlite3.Connection, number: int) -> Step[State]:
        with self._decoding():
            for record in steps.read_steps(db, self.header.id, 1, number):
                return self.playable.step(record)
            raise NotFoundError("its steps are missing")

    def _save(self, played: list[Step[State]]) -> list[Step[State]]:
        if played:
            status = self.playable.status(played[-1].state)
            records = [self.playable.record(step) for step in played]
            with self.store.database.writing() as db:
                header = steps.advance(db, self.header, status)
                steps.add_steps(db, header.id, records)
            self._move_to(header, played[-1])
        return played

    def _move_to(self, header: Header, last: Step[State]) -> None:
        self.header, self.last = header, last
        self.__dict__.pop("_asked", None)

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (InputError, JSONDecodeError) as error:
            cause = f"in the game {quote(self.header.name)}: {error}"
            raise DamagedError(self.store.database.path, cause) from error


AnySession = Session[Any, Any]
