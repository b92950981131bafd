"""What the player may do beside activating: keep the app true to the table, and use the aids.

Manual: tracks.md, "At the table", "Ending the game", "Optional aids".
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from lonegeneral.engine.commands import Command, Param
from lonegeneral.engine.dice import Dice
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Option
from lonegeneral.engine.text import fold, quote
from lonegeneral.rules.tracks import activation
from lonegeneral.rules.tracks.aids import Fighter, Morale, read_attack
from lonegeneral.rules.tracks.events import Added, Corrected, Ended, ObjectiveRolled, Removed
from lonegeneral.rules.tracks.field import Model
from lonegeneral.rules.tracks.forces import (
    AGGRESSIVENESS,
    COMBAT,
    DRAW,
    MOST_MODELS,
    QUALITY,
    Forces,
    read_name,
    spare_name,
)
from lonegeneral.rules.tracks.objectives import OBJECTIVES, TURNS, Objective
from lonegeneral.rules.tracks.state import TracksState
from lonegeneral.rules.tracks.track import read_suits

Change = tuple[TracksState, list[Event]]


def _one_of(name: str, values: Iterable[object], optional: bool = False) -> Param:
    return Param(name, tuple(Option(str(value)) for value in values), optional)


def offered(state: TracksState) -> list[Command]:
    """The commands that make sense now. A side that was wiped out can still be reinforced."""
    field = state.field
    unit = _one_of("unit", state.unit_names)
    stats = (_one_of("quality", QUALITY, True), _one_of("combat", COMBAT, True))
    add = Command("add", "Add a model", (unit, Param("name", optional=True), *stats))
    if state.ended:
        return [add] if state.ended.cause == "wiped_out" else []
    names = [model.name for model in field.models]
    model, side = _one_of("model", names), _one_of("side", (side.name for side in field.sides))
    acting = field.attempt and field.attempt.model
    unmarked = [m.name for m in field.models if not m.marked and m.name != acting]
    marked = [m.name for m in field.models if m.marked]
    attack = (_one_of("attacker", names), _one_of("target", names), Param("modifiers", (), True))
    d10 = _one_of("d10", range(1, len(OBJECTIVES) + 1), optional=True)
    commands = [
        (True, Command("remove", "Remove a model", (model,), "Remove {0}")),
        (True, add),
        (unmarked, Command("mark", "Mark a model", (_one_of("model", unmarked),), "Mark {0}")),
        (marked, Command("unmark", "Clear a mark", (_one_of("model", marked),), "Unmark {0}")),
        (not state.aid, Command("rename", "Rename a model", (model, Param("name")), "Rename {0}")),
        (True, Command("quality", "Change Quality", (model, _one_of("quality", QUALITY)))),
        (True, Command("combat", "Change Combat", (model, _one_of("combat", COMBAT)))),
        (True, Command("suits", "Change suits", (unit, Param("suits", (), True)))),
        (
            True,
            Command(
                "aggressiveness", "Change aggressiveness", (side, _one_of("number", AGGRESSIVENESS))
            ),
        ),
        (not acting and field.unmarked(1 - field.side), Command("pass", "Pass the initiative")),
        (True, Command("turnovers", "Change turnovers", (_one_of("rule", ("mild", "harsh")),))),
        (True, Command("leader", "Leader in range", (model, _one_of("range", ("in", "out"))))),
        (not state.aid, Command("shoot", "Shoot", attack, "{0} shoots")),
        (not state.aid, Command("fight", "Fight", attack, "{0} fights")),
        (not state.aid, Command("morale", "Test morale", (model,), "{0}’s morale")),
        (True, Command("objective", "Roll an objective", (d10,))),
        (True, Command("concede", "Concede", (replace(side, optional=True),))),
        (True, Command("end", "End the game", (Param("winner", (*side.options, Option(DRAW))),))),
    ]
    return [command for possible, command in commands if possible]


def apply(
    forces: Forces, state: TracksState, name: str, args: tuple[str, ...], dice: Dice
) -> Change:
    if name == "objective":
        return _objective(state, dice, *args)
    if name == "add":
        return _add(forces, state, *args)
    if name in ("shoot", "fight"):
        return _attack(state, name == "shoot", *args)
    return correct(state, name, args)


def correct(state: TracksState, name: str, args: tuple[str, ...]) -> Change:
    """A command that needs nothing of the set-up."""
    return _HANDLERS[name](state, *args)


def _remove(state: TracksState, name: str) -> Change:
    side = state.field.unit_of(state.field.model(name)).side
    field, events = activation.remove(state.field, name)
    combat = {model: value for model, value in state.combat.items() if model != name}
    state = replace(state, field=field, combat=combat, led=_but(state.led, name))
    if state.aid and name in state.aid.models:
        state = replace(state, attack=None, morale=None)
    left = len(field.models_of(side))
    if not left:
        return _finish(state, Ended(1 - side, "wiped_out"), Removed(name, side, halved=False))
    return state, [Removed(name, side, halved=left == state.fielded[side] // 2), *events]


def _add(
    forces: Forces, state: TracksState, unit: str, name: str, quality: str, combat: str
) -> Change:
    index = state.unit_names.index(unit)
    unit_setup, side = forces.units[index], state.field.units[index].side
    if len(state.field.models_of(side)) >= MOST_MODELS:
        raise InputError(f"A side has at most {MOST_MODELS} models. Remove one first.")
    taken = (model.name for model in state.field.models)
    name = _new_name(state, name or spare_name(forces.names[side], taken))
    model = Model(name, index, int(quality or unit_setup.quality_of(name)))
    field, events = activation.add(state.field, model)
    return replace(
        state,
        field=field,
        combat={**state.combat, name: int(combat or unit_setup.combat_of(name))},
        fielded=tuple(count + (n == side) for n, count in enumerate(state.fielded)),
        ended=None if field.models_of(1 - side) and field.models_of(side) else state.ended,
    ), [Added(name, side, unit_setup.name, model.quality), *events]


def _new_name(state: TracksState, typed: str, replacing: str = "") -> str:
    name = read_name(typed, "the name")
    if any(fold(m.name) == fold(name) and m.name != replacing for m in state.field.models):
        raise InputError(f"There is already a model called {quote(name)}. Pick another name.")
    return name


def _but(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other != name)


def _mark(state: TracksState, name: str) -> Change:
    field, events = activation.settle(state.field.with_model(name, marked=True))
    return replace(state, field=field), [Corrected("mark", name), *events]


def _unmark(state: TracksState, name: str) -> Change:
    field = state.field.with_model(name, marked=False)
    return replace(state, field=field), [Corrected("unmark", name)]


def _rename(state: TracksState, old: str, typed: str) -> Change:
    new = _new_name(state, typed, old)
    return replace(
        state,
        field=state.field.renamed({old: new}),
        combat={new if name == old else name: value for name, value in state.combat.items()},
        led=tuple(new if name == old else name for name in state.led),
    ), [Corrected("rename", old, new)]


def _quality(state: TracksState, name: str, value: str) -> Change:
    field = state.field.with_model(name, quality=int(value))
    if field.attempt and field.attempt.model == name:
        field = replace(field, attempt=replace(field.attempt, quality=int(value)))
    return replace(state, field=field), [Corrected("quality", name, value)]


def _combat(state: TracksState, name: str, value: str) -> Change:
    combat = {**state.combat, name: int(value)}
    return replace(state, combat=combat), [Corrected("combat", name, value)]


def _suits(state: TracksState, unit: str, typed: str) -> Change:
    """Suits as "H S", "HS" or "hearts, spades". None at all, or "none", empties the track."""
    words = re.findall(
        r"(?i)hearts?|diamonds?|clubs?|spades?|[HDCS](?=[HDCS]*\b)|\w+|[♥♦♣♠]", typed
    )
    suits = () if fold(typed) in ("", "none") else read_suits(words or [typed])
    field = state.field.with_suits(state.unit_names.index(unit), suits)
    return replace(state, field=field), [Corrected("suits", unit, "".join(suits))]


def _aggressiveness(state: TracksState, name: str, value: str) -> Change:
    sides = (
        replace(s, aggressiveness=int(value)) if s.name == name else s for s in state.field.sides
    )
    field = replace(state.field, sides=tuple(sides))
    return replace(state, field=field), [Corrected("aggressiveness", name, value)]


def _pass(state: TracksState) -> Change:
    field = replace(state.field, side=1 - state.field.side)
    return replace(state, field=field), [Corrected("initiative", field.sides[field.side].name)]


def _turnovers(state: TracksState, rule: str) -> Change:
    field = replace(state.field, harsh=rule == "harsh")
    return replace(state, field=field), [Corrected("turnovers", value=rule)]


def _leader(state: TracksState, name: str, where: str) -> Change:
    led = _but(state.led, name)
    if where == "in":
        led += (name,)
    return replace(state, led=led), [Corrected("leader", name, where)]


def _attack(state: TracksState, shot: bool, attacker: str, target: str, modifiers: str) -> Change:
    if attacker == target:
        raise InputError(f"{quote(attacker)} cannot attack itself. Pick another target.")
    ours, theirs = (Fighter(name, state.combat[name]) for name in (attacker, target))
    return replace(state, attack=read_attack(ours, theirs, shot, modifiers)), []


def _morale(state: TracksState, name: str) -> Change:
    return replace(
        state, morale=Morale(name, state.field.model(name).quality, state.bonus(name))
    ), []


def _objective(state: TracksState, dice: Dice, face: str) -> Change:
    """The player may give a real d10's face. The attacker is drawn by lot."""
    rolls = dice.at("objective", state.objectives)
    attacker, last_turn = rolls.below(2), state.field.turn + TURNS - 1
    objective = Objective(int(face or rolls.die(len(OBJECTIVES))), attacker, last_turn)
    state = replace(state, objective=objective, objectives=state.objectives + 1)
    return state, [ObjectiveRolled(objective)]


def _concede(state: TracksState, name: str) -> Change:
    loser = state.side_called(name) if name else state.field.side
    return _finish(state, Ended(1 - loser, "conceded"))


def _end(state: TracksState, winner: str) -> Change:
    return _finish(state, Ended(None if winner == DRAW else state.side_called(winner), "agreed"))


def _finish(state: TracksState, ended: Ended, *before: Event) -> Change:
    return replace(state, ended=ended, attack=None, morale=None), [*before, ended]


_HANDLERS: dict[str, Callable[..., Change]] = {
    "remove": _remove,
    "mark": _mark,
    "unmark": _unmark,
    "rename": _rename,
    "quality": _quality,
    "combat": _combat,
    "suits": _suits,
    "aggressiveness": _aggressiveness,
    "pass": _pass,
    "turnovers": _turnovers,
    "leader": _leader,
    "morale": _morale,
    "concede": _concede,
    "end": _end,
}
