"""The table is the truth: commands that set the app right.

Manual: pool.md, "Scenarios".
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from lonegeneral.engine.checks import check_unique
from lonegeneral.engine.commands import Command, Param
from lonegeneral.engine.dice import Dice
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Option
from lonegeneral.engine.text import whole_number
from lonegeneral.rules.pool import objective
from lonegeneral.rules.pool.checks import check_name
from lonegeneral.rules.pool.events import Corrected
from lonegeneral.rules.pool.field import Field, Figure
from lonegeneral.rules.pool.loop import MOST_DICE
from lonegeneral.rules.pool.setting import Setting
from lonegeneral.rules.pool.state import Declaration, PoolSetup, PoolState

_NUMBER = Param("number")


def commands(setup: PoolSetup, state: PoolState) -> list[Command]:
    """They are offered between exchanges: a declaration is fixed once it is made."""
    offered = [Command("pool", "Correct the pool", (_NUMBER,))]
    if setup.setting:
        figure = _param("figure", (f.name for f in state.figures if f.status in ("active", "out")))
        offered += [
            Command("wounds", "Correct wounds", (figure, _NUMBER)),
            Command("rename", "Rename a figure", (figure, Param("name"))),
        ]
        if scenario := setup.scenario:
            offered += [
                Command("place", "Place a figure", (figure, _param("zone", scenario.paths))),
                Command("clock", "Correct the clock", (_NUMBER,)),
            ]
            if tasks := [stage.name for stage in scenario.stage if stage.do in ("work", "hold")]:
                params = (_param("stage", tasks), _NUMBER)
                offered.append(Command("progress", "Correct progress", params))
    return offered


def correct(
    setup: PoolSetup, state: PoolState, what: str, args: tuple[str, ...], dice: Dice
) -> tuple[PoolState, Sequence[Event]]:
    if what == "pool":
        pool = whole_number(args[0], "the pool", 0, MOST_DICE)
        return replace(state, pool=pool), [Corrected(what, "", str(state.pool), str(pool))]
    field = Field(setup, state, dice)
    if what in ("clock", "progress"):
        was, now = _correct_scenario(field, what, args)
    else:
        was, now = _correct_figure(field, field.figure(args[0]), what, args[1])
    if what == "rename":
        state = _renamed(state, args[0], str(now), field.setting)
    ending = objective.update(field)
    corrected = Corrected(what, args[0] if len(args) > 1 else "", str(was), str(now))
    return replace(field.store(state), ending=ending), [corrected, *field.events]


def _correct_figure(field: Field, figure: Figure, what: str, text: str) -> tuple[object, object]:
    if what == "wounds":
        wounds = figure.wounds
        figure.wounds = whole_number(text, f"{figure.name}'s wounds", 0, figure.out_at)
        figure.status = "active" if figure.health else "out"
        return wounds, figure.wounds
    if what == "place":
        zone = figure.zone
        figure.put(text)
        return zone, text
    check_name("A figure's name", text)
    name, figure.name = figure.name, " ".join(text.split())
    check_unique("figures", (other.name for other in field.figures))
    return name, figure.name


def _renamed(state: PoolState, was: str, now: str, setting: Setting) -> PoolState:
    """The last declarations follow the figure, so that they can still be repeated."""

    def follow(declared: Declaration) -> Declaration:
        aims_at_it = declared.target == was and setting.acts[declared.action].aims_at_a_figure
        figure = now if declared.figure == was else declared.figure
        return Declaration(figure, declared.action, now if aims_at_it else declared.target)

    if state.my_deed:
        state = replace(state, my_deed=(mine := follow(state.my_deed)), mine=str(mine))
    if state.their_deed:
        state = replace(state, their_deed=(theirs := follow(state.their_deed)), theirs=str(theirs))
    return state


def _correct_scenario(field: Field, what: str, args: tuple[str, ...]) -> tuple[object, object]:
    assert field.scenario
    if what == "clock":
        was = field.clock
        field.clock = whole_number(args[0], "the clock", 0, field.scenario.clock.limit)
        return was, field.clock
    at = [stage.name for stage in field.stages].index(args[0])
    was = field.progress[at]
    field.progress[at] = whole_number(args[1], "the progress", 0, field.stages[at].total)
    return was, field.progress[at]


def _param(name: str, values: Iterable[str]) -> Param:
    return Param(name, tuple(Option(value) for value in values))
