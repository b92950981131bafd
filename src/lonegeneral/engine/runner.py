"""Running any game: one player action, then everything that the app answers itself."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from lonegeneral.engine.commands import PHOTOGRAPH, Action, Command, Do, Param
from lonegeneral.engine.dealer import Dealer
from lonegeneral.engine.dice import Dice, FaceCounts, tie_breaks_at
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.events import Event, Noted, Photographed, Switched
from lonegeneral.engine.prompts import Draw, Option, Over, Roll
from lonegeneral.engine.rules import Rules, State
from lonegeneral.engine.text import find

_SOURCE = (Param("source", (Option("app"), Option("real"))),)
COMMON_COMMANDS = (
    Command("note", "Write a note", (Param("text"),), "Note"),
    Command("cards", "Switch cards", _SOURCE),
    Command("dice", "Switch dice", _SOURCE),
)


@dataclass(frozen=True)
class Step(Generic[State]):
    """One action and all that followed from it. Step 0 is the start of the game."""

    number: int
    state: State
    real_cards: bool = False
    real_dice: bool = False
    action: Action = ""
    label: str = ""
    events: tuple[Event, ...] = ()
    revealed: bool = False
    """Whether the app showed a card or dice, so that an undo is worth a mark in the journal."""
    app_rolls: FaceCounts = field(default_factory=Counter)
    real_rolls: FaceCounts = field(default_factory=Counter)


@dataclass(frozen=True)
class Runner(Generic[State]):
    """Rules with a seed. It holds no position and stores nothing."""

    rules: Rules[Any, State]
    seed: int

    def start(self, real_cards: bool = False, real_dice: bool = False) -> Step[State]:
        dice = Dice(self.seed)
        state, events = self.rules.start(dice)
        return self._settle(Step(0, state, real_cards, real_dice, events=tuple(events)), dice)

    def commands(self, state: State) -> tuple[Command, ...]:
        return (*self.rules.commands(state), *COMMON_COMMANDS)

    def act(self, last: Step[State], action: Action) -> Step[State]:
        """The step after `last`. Raises InputError where the action is not allowed."""
        dice = Dice(self.seed)
        step = Step(last.number + 1, last.state, last.real_cards, last.real_dice, action)
        if isinstance(action, Do):
            return self._settle(self._command(step, action, dice), dice)
        return self._settle(self._answer(step, action, dice), dice)

    def photograph(self, last: Step[State], *args: str) -> Step[State]:
        """The step that marks one. No game offers it as a command, since it needs a picture."""
        event = Photographed(*args[:3])
        return Step(
            last.number + 1,
            last.state,
            last.real_cards,
            last.real_dice,
            Do(PHOTOGRAPH, args),
            "Portrait" if event.subject else "Photograph",
            (event,),
        )

    def suggest(self, last: Step[State]) -> Action:
        """The built-in player's action. It rolls and draws for a player with real ones too."""
        prompt = self.rules.prompt(last.state)
        if isinstance(prompt, Roll):
            return Do("dice", ("app",))
        if isinstance(prompt, Draw):
            return Do("cards", ("app",))
        return self.rules.bot(last.state, tie_breaks_at(self.seed, last.number))

    def play_out(self, last: Step[State]) -> Iterator[Step[State]]:
        """The built-in player's steps, until the game is over."""
        while not isinstance(self.rules.prompt(last.state), Over):
            last = self.act(last, self.suggest(last))
            yield last

    def _answer(self, step: Step[State], text: str, dice: Dice) -> Step[State]:
        prompt = self.rules.prompt(step.state)
        if isinstance(prompt, Over):
            raise InputError("The game is over, so there is nothing to answer. Undo goes back.")
        value: Any = prompt.read(text)
        if isinstance(prompt, Roll):
            step.real_rolls.update(zip(prompt.dice, value.faces, strict=False))
        state, events = self.rules.answer(step.state, value, dice)
        typed = value if isinstance(value, str) else " ".join(text.split())
        label = prompt.describe(value)
        return replace(step, state=state, events=tuple(events), action=typed, label=label)

    def _command(self, step: Step[State], given: Do, dice: Dice) -> Step[State]:
        offered = {command.name: command for command in self.commands(step.state)}
        command = offered[find(given.name, offered, "command here called")]
        args = command.read(given.args)
        step = replace(step, action=Do(command.name, args), label=command.describe(args))
        if command.name == "note":
            return replace(step, events=(Noted(args[0]),))
        if command.name in ("cards", "dice"):
            real = args[0] == "real"
            step = replace(step, events=(Switched(command.name, real),))
            if command.name == "cards":
                return replace(step, real_cards=real)
            return replace(step, real_dice=real)
        state, events = self.rules.do(step.state, command.name, args, dice)
        return replace(step, state=state, events=tuple(events))

    def _settle(self, step: Step[State], dice: Dice) -> Step[State]:
        """Answer prompts until one is the player's, or the game is over."""
        state, events = step.state, list(step.events)
        dealer = Dealer(dice, step.real_cards, step.real_dice)
        while (answer := dealer.answer(self.rules, state, self.rules.prompt(state))) is not None:
            state, more = self.rules.answer(state, answer, dice)
            events += more
        return replace(
            step, state=state, events=tuple(events), revealed=dice.revealed, app_rolls=dice.faces
        )
