"""The table is the truth: commands that bring the app into line with it.

Manual: tanks.md, "With miniatures".
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, get_args

from lonegeneral.engine.commands import Command, Param
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Option
from lonegeneral.rules.tanks import events as ev
from lonegeneral.rules.tanks import victory
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.state import LOST, Status, Tank, TanksState
from lonegeneral.rules.tanks.table.resolution import TableResolution
from lonegeneral.rules.tracks import activation
from lonegeneral.rules.tracks.attempt import MOST_DICE
from lonegeneral.rules.tracks.events import Corrected

MOST_POINTS = 99
STATUSES: dict[str, Status] = {status: status for status in get_args(Status)}
CONDITIONS: dict[str, dict[str, Any]] = {
    "undamaged": {"damage": None},
    "tracks": {"damage": "tracks"},
    "gun": {"damage": "gun"},
    "rattled": {"rattled": True},
    "steady": {"rattled": False},
    "exposed": {"exposed": True},
    "unexposed": {"exposed": False},
    "crippled": {"crippled": True},
    "mobile": {"crippled": False},
}
SMOKE = ("smoke-ready", "smoke-laid", "smoke-spent")
MARKS = ("marked", "unmarked")


def _one_of(name: str, values: Iterable[object]) -> Param:
    return Param(name, tuple(Option(str(value)) for value in values))


def offered(battlefield: Battlefield, state: TanksState) -> list[Command]:
    field, sides = state.field, battlefield.scenario.names
    tank = _one_of("tank", battlefield.members)
    fact = _one_of("fact", (*STATUSES, *CONDITIONS, *SMOKE, *MARKS))
    where = _one_of("range", ("in", "out"))
    points = (_one_of("side", sides), _one_of("number", range(MOST_POINTS + 1)))
    actions = (_one_of("number", range(MOST_DICE + 1)),)
    commands = [
        (True, Command("correct", "Correct a tank", (tank, fact), "{0}: {1}")),
        (True, Command("leader", "Leader in range", (tank, where), "{0}: leader {1}")),
        (battlefield.scenario.flags, Command("points", "Correct the points", points)),
        (field.phase == "act", Command("actions", "Correct the actions left", actions)),
        (
            not field.attempt and field.unmarked(1 - field.side),
            Command("pass", "Pass the initiative"),
        ),
    ]
    return [command for possible, command in commands if possible]


def facts_of(state: TanksState, tank: Tank) -> set[str]:
    """The words of `correct` that are true of a tank."""
    facts = {tank.status, *(f for f, now in CONDITIONS.items() if replace(tank, **now) == tank)}
    facts.add(SMOKE[0 if tank.has_smoke else 1 if tank.name in state.smoke else 2])
    marks = (model.marked for model in state.field.models if model.name == tank.name)
    return facts | {"marked" if marked else "unmarked" for marked in marks}


class Correction(TableResolution):
    """A correction has the consequences that play would have had: a lost leader tests morale."""

    def apply(self, name: str, args: tuple[str, ...]) -> None:
        state, sides = self.state, self.battlefield.scenario.names
        match name, args:
            case "correct", (tank, fact):
                self._correct(state.tank(tank), fact)
            case "leader", (tank, where):
                others = tuple(led for led in state.on_table.led if led != tank)
                self.change_table(led=(*others, tank) if where == "in" else others)
                self.events.append(Corrected("leader", tank, where))
            case "points", (side, number):
                self._points(sides.index(side), int(number))
            case "actions", (number,):
                self.change(actions=int(number))
                self.events.append(ev.ActionsCorrected(state.acting.name, int(number)))
            case "pass", _:
                self.change(field=replace(state.field, side=1 - state.field.side))
                self.events.append(Corrected("initiative", sides[self.state.field.side]))

    def _points(self, side: int, points: int) -> None:
        scores = (points if n == side else old for n, old in enumerate(self.state.points))
        self.change(points=tuple(scores))
        self.events.append(ev.PointsCorrected(side, points))
        if result := victory.decided(self.battlefield, self.state):
            self.end(result)

    def _correct(self, tank: Tank, fact: str) -> None:
        if fact in facts_of(self.state, tank):
            raise InputError(f"The app already has {tank.name} as {fact}.")
        if fact in STATUSES:
            self._status(tank, STATUSES[fact])
        elif fact in MARKS:
            self._mark(tank, fact == "marked")
        else:
            self._condition(tank, fact)

    def _condition(self, tank: Tank, fact: str) -> None:
        if fact in SMOKE:
            self.change(smoke={by: end for by, end in self.state.smoke.items() if by != tank.name})
            if fact == "smoke-laid":
                self.change(smoke={**self.state.smoke, tank.name: self.smoke_ends})
        self.change_tank(tank, **CONDITIONS.get(fact, {"has_smoke": fact == "smoke-ready"}))
        self.events.append(ev.TankCorrected(tank.name, fact, self.state.tank(tank.name)))

    def _is_acting(self, tank: Tank) -> bool:
        return self.state.field.attempt is not None and self.state.acting.name == tank.name

    def _mark(self, tank: Tank, marked: bool) -> None:
        if tank.status != "active":
            raise InputError(f"{tank.name} is not in play, so it has no go.")
        if self._is_acting(tank):
            raise InputError(f"{tank.name} is having its go. Finish that, or undo it.")
        self.events.append(Corrected("mark" if marked else "unmark", tank.name))
        self.follow(activation.settle(self.state.field.with_model(tank.name, marked=marked)))

    def _status(self, tank: Tank, status: Status) -> None:
        if status == "escaped" and not self.battlefield.goals[tank.side].lets_out(tank.name):
            raise InputError(f"{tank.name} has no exit in this scenario.")
        self.events.append(ev.TankCorrected(tank.name, status, replace(tank, status=status)))
        if tank.lost and status in LOST:
            self.change_tank(tank, status=status)
            return
        if tank.lost and tank.name == self.battlefield.leaders[tank.side]:
            suits = self.battlefield.forces[tank.side].suits
            self.change(field=self.state.field.with_suits(tank.side, suits))
        if self._is_acting(tank):
            self.change(actions=0)
        if status == "active":
            self.bring_on(tank, tank.at)
        elif status in LOST:
            self.lose(tank, status)
        else:
            self.remove(tank, status)
