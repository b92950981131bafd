"""The kills, flags and escapes that swung a tank battle, with a map of each turn that had one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from lonegeneral.engine.events import Event
from lonegeneral.engine.runner import Step
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import counted, percent
from lonegeneral.rules.tanks import events as ev
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.state import TanksState
from lonegeneral.story.blocks import Paragraph
from lonegeneral.story.tanks import words
from lonegeneral.story.tanks.replay import Position, after
from lonegeneral.story.tanks.turn_maps import turn_map, unfinished_turn
from lonegeneral.story.tracks.turning_points import when
from lonegeneral.story.turning import DECISIVE, TurningPoint, weightiest

LONG_SHOT = 0.15
_Moment = tuple[float, str, str]
"""A weight, a title and what happened."""


@dataclass
class _Course:
    """The battle as it stood before an event. `leading` last had more flag points."""

    battlefield: Battlefield
    position: Position
    points: list[int] = field(default_factory=lambda: [0, 0])
    leading: int | None = None

    def moments(self, event: Event) -> Iterator[_Moment]:
        scale = self.battlefield.setup.scale
        match event:
            case ev.Fired(shot, effect="knocked_out" | "exploded"):
                chance = float(shot.odds["knocked_out"] + shot.odds["exploded"])
                exposed = any(t.exposed for t in self.position.tanks if t.name == shot.target)
                told = f"A turnover has left {shot.target} exposed. " if exposed else ""
                told += f"{words.shot_words(event)}: {percent(chance)} to kill. "
                weight, title, told = self._loss(
                    shot.target, told + words.effect_words(event, scale)
                )
                is_long = chance <= LONG_SHOT and weight < 7
                yield weight + 1 - chance, "a long shot" if is_long else title, told
            case ev.Fired(effect="damaged"):
                told = f"{words.shot_words(event)}. {words.effect_words(event, scale)}"
                yield 1.5, "a damaging hit", told
            case ev.MoraleTested(tank, failures=3):
                yield self._loss(tank, f"{tank} fails its morale test, and its crew bails out.")
            case ev.Escaped(tank):
                yield self._escape(tank)
            case ev.Repaired(tank, by):
                yield 6, f"{tank} is repaired", f"{by} repairs {tank}, which can move again."
            case ev.Arrived(tank, spot):
                yield (
                    3,
                    "the reserves",
                    words.arrival_words(tank, spot, scale),
                )
            case ev.TankCorrected(tank, "wrecked" | "abandoned", now) if not self._is_lost(tank):
                yield self._loss(tank, f"{tank} is {words.conditions(now)[0]}.")
            case ev.TankCorrected(tank, "escaped"):
                yield self._escape(tank)

    def _escape(self, name: str) -> _Moment:
        side = self._side_of(name)
        goal = self.battlefield.goals[side]
        if goal.kind != "escape":
            ground = "table" if self.battlefield.setup.scale else "map"
            return 7, f"{name} gets away", f"{name} reaches the exit, and leaves the {ground}."
        out = 1 + sum(t.side == side and t.status == "escaped" for t in self.position.tanks)
        title = "the breakthrough" if out == goal.count else "through the line"
        return 7, title, f"{name} gets through: {out} of the {goal.count} needed."

    def _is_lost(self, name: str) -> bool:
        return any(tank.lost for tank in self.position.tanks if tank.name == name)

    def _side_of(self, name: str) -> int:
        return next(tank.side for tank in self.position.tanks if tank.name == name)

    def _loss(self, name: str, told: str) -> _Moment:
        tanks, names = self.position.tanks, self.battlefield.scenario.names
        side = self._side_of(name)
        left = counted(sum(tank.side == side and not tank.lost for tank in tanks) - 1, "tank")
        told += f" That leaves {inline(names[side])} with {left}"
        if name == self.battlefield.leaders[side]:
            return 8, "a leader is lost", f"{told}, and no leader."
        told += "."
        if not any(tank.lost for tank in tanks):
            return 7, "the first loss", told
        return 5, f"{name} is lost", told

    def scored(self, scores: Sequence[ev.Scored], is_won: bool) -> Iterator[_Moment]:
        """A turn's flags, if they put a side in the lead or won it the battle."""
        for score in scores:
            self.points[score.side] = score.points
        if self.points[0] == self.points[1]:
            return
        side = int(self.points[1] > self.points[0])
        flags = [flag for score in scores if score.side == side for flag in score.flags]
        if not flags:
            return
        scenario, (low, high) = self.battlefield.scenario, sorted(self.points)
        held = words.flag_words(scenario, flags, self.battlefield.setup.scale)
        told = f"{scenario.names[side]} held {held}, making it {high} to {low}."
        if is_won:
            yield DECISIVE, "the winning point", told
        elif self.leading is None:
            yield 5.5, "into the lead", told
        elif side != self.leading:
            yield 8, "the lead changes hands", told
        self.leading = side


def turning_points(
    battlefield: Battlefield, steps: Sequence[Step[TanksState]]
) -> list[TurningPoint]:
    last = steps[-1]
    ending = last.state.result and last.state.result.ending
    events = [(step.number, event) for step in steps for event in step.events]
    events += [(last.number, snapshot) for snapshot in unfinished_turn(last.state)]
    deployed = next(event for _, event in events if isinstance(event, ev.Snapshot))
    course = _Course(battlefield, Position(deployed.tanks))
    points: list[TurningPoint] = []
    turns: list[tuple[int, ev.Snapshot, list[Event]]] = []
    turn: list[Event] = []
    for step, event in events:
        moments = list(course.moments(event))
        if isinstance(event, ev.PointsCorrected):
            course.points[event.side] = event.points
        if isinstance(event, ev.Snapshot):
            is_won = ending == "held" and event.turn == last.state.field.turn
            moments += course.scored([e for e in turn if isinstance(e, ev.Scored)], is_won)
        points += [
            TurningPoint(step, when(len(turns)), [Paragraph(told)], title, weight)
            for weight, title, told in moments
        ]
        course.position = after(course.position, [event])
        turn.append(event)
        if isinstance(event, ev.Snapshot):
            turns.append((step, event, turn))
            turn = []
    if points and ending not in (None, "time", "conceded", "agreed"):
        points[-1] = replace(points[-1], weight=DECISIVE)
    chosen, told_of = weightiest(points), []
    for step, snapshot, turn in turns[1:]:
        own = [point for point in chosen if point.when == when(snapshot.turn)]
        if own or snapshot is turns[-1][1]:
            drawn = [turn_map(battlefield, snapshot, turn)]
            told_of += [*own, TurningPoint(step, when(snapshot.turn), drawn)]
    return told_of
