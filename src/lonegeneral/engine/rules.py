"""What a game must provide."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from lonegeneral.engine.commands import Action, Command
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Answer, Over, Prompt

Setup = TypeVar("Setup")
State = TypeVar("State")


class Rules(ABC, Generic[Setup, State]):
    """The rules of one game, bound to its set-up.

    The set-up is everything fixed at the start, content included, and is stored once. The state
    is what play still needs, and is stored at every step. Both are frozen dataclasses.
    """

    setup_type: type[Setup]
    state_type: type[State]

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    @abstractmethod
    def start(self, dice: Dice) -> tuple[State, Sequence[Event]]:
        """The opening state."""

    @abstractmethod
    def prompt(self, state: State) -> Prompt | Over:
        """The one thing that the state is asking for."""

    @abstractmethod
    def answer(self, state: State, answer: Answer, dice: Dice) -> tuple[State, Sequence[Event]]:
        """Apply an answer that the prompt has already read. May raise InputError for a Text."""

    @abstractmethod
    def commands(self, state: State) -> Sequence[Command]:
        """What else the player may do now, beside notes and the card and dice switches."""

    @abstractmethod
    def do(
        self, state: State, name: str, args: tuple[str, ...], dice: Dice
    ) -> tuple[State, Sequence[Event]]:
        """Apply a command on offer, with one argument per parameter. May raise InputError."""

    @abstractmethod
    def bot(self, state: State, tie_breaks: Stream) -> Action:
        """What the built-in player does at a Choice or a Text.

        It knows only what a player would: `tie_breaks` tells nothing of the dice.
        """

    @abstractmethod
    def summary(self, state: State) -> dict[str, object]:
        """The `state` that scripts see. Every key is a promise, so offer few."""

    def headless_prompt(self, state: State) -> Prompt | Over | None:
        """The prompt in a playtest. None may stand for a Choice or Text, which the policy answers.

        Nobody reads the words of a question there, so a game can skip those that are slow to write.
        """
        return self.prompt(state)

    @property
    def has_end(self) -> bool:
        """Whether the built-in player can bring this game to an end."""
        return True
