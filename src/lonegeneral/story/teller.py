"""What a game must provide to be told as a story."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Generic

from lonegeneral.engine.events import Event
from lonegeneral.engine.rules import Setup, State
from lonegeneral.engine.runner import Step
from lonegeneral.story.blocks import Block
from lonegeneral.story.turning import ShortReport


class Teller(ABC, Generic[Setup, State]):
    """The words for one game, bound to its set-up."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def at(self, state: State) -> "Teller[Setup, State]":
        """One that tells earlier events with what is known by now, such as people's new names."""
        return self

    def tell_all(self, events: Sequence[Event]) -> Iterator[Sequence[str]]:
        """The sentences for each of a run of events that ends at the present."""
        return map(self.tell, events)

    @abstractmethod
    def sides(self, state: State) -> str:
        """Who is fighting, for the list of saved games: "Red against Blue"."""

    @abstractmethod
    def progress(self, state: State) -> str:
        """How far it has come, or how it ended: "Turn 3, Blue to act"."""

    @abstractmethod
    def tell(self, event: Event) -> Sequence[str]:
        """The journal's sentences for one of this game's events; none for a minor one."""

    @abstractmethod
    def report(self, steps: Sequence[Step[State]], journal: Sequence[Block]) -> Sequence[Block]:
        """The body of the report, from every step of the game so far.

        `journal` is the whole journal, with the player's notes. Include it, or place the notes
        (`Noted` events) yourself. The title, the count of undos and the credit are added.
        """

    @abstractmethod
    def short_report(self, steps: Sequence[Step[State]]) -> ShortReport:
        """How the game stands, and its turning points. Notes and photographs are added."""

    @abstractmethod
    def when(self, state: State) -> str:
        """The part of the game that a note made now belongs to, as the turning points name it."""
