"""The assistant for a game with miniatures. Models take their actions on the player's table.

Manual: tracks.md, "At the table", "Ending the game".
"""

from collections.abc import Sequence
from dataclasses import replace

from lonegeneral.engine.commands import Action, Command
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Answer, Over, Prompt, Rolled
from lonegeneral.engine.rules import Rules
from lonegeneral.rules.tracks import activation, commands
from lonegeneral.rules.tracks.aids import Attack
from lonegeneral.rules.tracks.attempt import MOST_DICE
from lonegeneral.rules.tracks.events import Attacked, Ended, Tested
from lonegeneral.rules.tracks.field import Model, Side, Unit
from lonegeneral.rules.tracks.forces import DRAW, Forces
from lonegeneral.rules.tracks.state import TracksState


class TracksRules(Rules[Forces, TracksState]):
    setup_type = Forces
    state_type = TracksState

    def start(self, dice: Dice) -> tuple[TracksState, Sequence[Event]]:
        forces = self.setup
        sides = [Side(side.name, side.aggressiveness) for side in forces.side]
        units = [Unit(u.name, n, u.track) for n, side in enumerate(forces.side) for u in side.unit]
        models = [
            Model(name, n, unit.quality_of(name))
            for n, unit in enumerate(forces.units)
            for name in unit.models
        ]
        first = None if forces.first is None else forces.names.index(forces.first)
        field, events = activation.start(sides, units, models, dice, first, forces.harsh_turnovers)
        combat = {name: unit.combat_of(name) for unit in forces.units for name in unit.models}
        return TracksState(field, combat, tuple(len(side.models) for side in forces.side)), events

    def prompt(self, state: TracksState) -> Prompt | Over:
        if state.ended:
            return over(state.ended, self.setup.names)
        return prompt(state)

    def answer(
        self, state: TracksState, given: Answer, dice: Dice
    ) -> tuple[TracksState, Sequence[Event]]:
        return answer(state, given)

    def commands(self, state: TracksState) -> Sequence[Command]:
        return commands.offered(state)

    def do(
        self, state: TracksState, name: str, args: tuple[str, ...], dice: Dice
    ) -> tuple[TracksState, Sequence[Event]]:
        return commands.apply(self.setup, state, name, args, dice)

    def bot(self, state: TracksState, tie_breaks: Stream) -> Action:
        if state.field.phase == "dice":
            return str(MOST_DICE)
        return tie_breaks.pick(state.field.unmarked(state.field.side)).name

    def summary(self, state: TracksState) -> dict[str, object]:
        return state.field.summary()

    @property
    def has_end(self) -> bool:
        """The game is won on the table, which the app cannot see."""
        return False


def prompt(state: TracksState) -> Prompt:
    if state.aid:
        return state.aid.prompt(state.aids)
    return activation.prompt(state.field, state.acting_bonus)


def answer(state: TracksState, given: Answer) -> tuple[TracksState, Sequence[Event]]:
    if state.aid:
        assert isinstance(given, Rolled)
        rolled = state.aid.rolled(given)
        event = Attacked(rolled) if isinstance(rolled, Attack) else Tested(rolled)
        return replace(state, attack=None, morale=None, aids=state.aids + 1), [event]
    field, events = activation.answer(state.field, given, state.acting_bonus)
    if field.phase == "act":
        field, more = activation.finish(field)
        events += more
    return replace(state, field=field), events


def over(ended: Ended, sides: Sequence[str]) -> Over:
    if ended.winner is None:
        return Over(DRAW, "The game is a draw.")
    winner, loser = sides[ended.winner], sides[1 - ended.winner]
    cause = {"conceded": f"Conceded by {loser}. ", "wiped_out": f"No models are left for {loser}. "}
    return Over(winner, f"{cause.get(ended.cause, '')}Victory to {winner}.")
