"""The journal and the report of a game with miniatures."""

from collections.abc import Sequence

from lonegeneral.engine.events import Event
from lonegeneral.engine.runner import Step
from lonegeneral.engine.text import counted
from lonegeneral.rules.tracks.events import (
    Added,
    Attacked,
    Corrected,
    Ended,
    ObjectiveRolled,
    Removed,
    Tested,
)
from lonegeneral.rules.tracks.forces import Forces
from lonegeneral.rules.tracks.objectives import Objective
from lonegeneral.rules.tracks.rules import over
from lonegeneral.rules.tracks.state import TracksState
from lonegeneral.story.blocks import Block, Heading, Paragraph
from lonegeneral.story.teller import Teller
from lonegeneral.story.tracks import report, turning_points
from lonegeneral.story.tracks.activation import tell_activation, track_words
from lonegeneral.story.tracks.aids import tell_attack, tell_morale
from lonegeneral.story.turning import ShortReport

_CORRECTIONS = {
    "mark": "{subject} is marked.",
    "unmark": "{subject} is no longer marked.",
    "rename": "{subject} is now called {value}.",
    "quality": "{subject} now has Quality {value}.",
    "combat": "{subject} now has Combat {value}.",
    "leader": "{subject}’s leader is {value} range.",
    "suits": "The command track of {subject} now has {value}.",
    "aggressiveness": "The aggressiveness of {subject} is now {value}.",
    "initiative": "The initiative is handed to {subject}.",
    "turnovers": "Turnovers are now {value}.",
}


class TracksTeller(Teller[Forces, TracksState]):
    def sides(self, state: TracksState) -> str:
        return " against ".join(self.setup.names)

    def progress(self, state: TracksState) -> str:
        names, field = self.setup.names, state.field
        if state.ended:
            return "Drawn" if state.ended.winner is None else f"{names[state.ended.winner]} won"
        return f"Turn {field.turn}, {names[field.side]} to act"

    def tell(self, event: Event) -> Sequence[str]:
        return tell_tracks(event, self.setup.names)

    def report(
        self, steps: Sequence[Step[TracksState]], journal: Sequence[Block]
    ) -> Sequence[Block]:
        game, names = steps[-1].state, self.setup.names
        events = [event for step in steps for event in step.events]
        return [
            self._standing(game),
            *self._objective(game),
            *report.forces(self.setup, events),
            *report.sides(events, names),
            *report.models(events, names),
            Heading("Journal"),
            *journal,
        ]

    def short_report(self, steps: Sequence[Step[TracksState]]) -> ShortReport:
        game = steps[-1].state
        forces = [
            f"{name} ({counted(len(steps[0].state.field.models_of(side)), 'model')})"
            for side, name in enumerate(self.setup.names)
        ]
        closing = Heading("The end" if game.ended else "So far"), self._standing(game)
        points = turning_points.turning_points(self.setup.names, steps)
        opening = [Paragraph(f"{' against '.join(forces)}."), *self._objective(game)]
        return ShortReport(opening, points, closing)

    def when(self, state: TracksState) -> str:
        return turning_points.when(state.field.turn)

    def _objective(self, game: TracksState) -> list[Paragraph]:
        rolled = game.objective
        return [Paragraph(objective_words(rolled, self.setup.names))] if rolled else []

    def _standing(self, game: TracksState) -> Paragraph:
        names = self.setup.names
        standing = " ".join(
            f"{name}: {len(game.field.models_of(side))} of "
            f"{counted(game.fielded[side], 'model')} left."
            for side, name in enumerate(names)
        )
        result = f"{over(game.ended, names).reason} " if game.ended else ""
        return Paragraph(result + standing)


def objective_words(objective: Objective, names: Sequence[str]) -> str:
    return f"Objective: {objective.title}. {objective.text(names)}"


def tell_tracks(event: Event, names: Sequence[str]) -> Sequence[str]:
    """The sentences for an event of this game between these sides, and none for any other."""
    match event:
        case Removed(model, side, halved):
            half = f" That leaves {names[side]} at half strength." if halved else ""
            return [f"{model} is removed.{half}"]
        case Added(model, side, unit, quality):
            return [f"{model}, Quality {quality}, joins {unit} for {names[side]}."]
        case Corrected("rename", old, new) if old == new:
            return []
        case Corrected(what, subject, value):
            if what == "suits":
                value = track_words(value)
            elif what == "leader" and value == "out":
                value = "out of"
            return [_CORRECTIONS[what].format(subject=subject, value=value)]
        case Attacked(attack):
            return [tell_attack(attack)]
        case Tested(morale):
            return [tell_morale(morale)]
        case ObjectiveRolled(objective):
            return [objective_words(objective, names)]
        case Ended():
            return [over(event, names).reason]
    return tell_activation(event, names)
