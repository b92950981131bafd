"""What the player may do beside activating: keep the app true to the table, and use the aids."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from lonegeneral.engine.commands import Command, Param
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Option
from lonegeneral.engine.text import fold, quote
from lonegeneral.rules.tracks import activation
from lonegeneral.rules.tracks.aids import Fighter, Morale, plan_attack
from lonegeneral.rules.tracks.events import Added, Corrected, Ended, Removed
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
from lonegeneral.rules.tracks.game import Game
from lonegeneral.rules.tracks.track import read_suits

Change = tuple[Game, list[Event]]


def _one_of(name: str, values: Iterable[object], optional: bool = False) -> Param:
    return Param(name, tuple(Option(str(value)) for value in values), optional)


def offered(game: Game) -> list[Command]:
    """The commands that make sense now. A side that was wiped out can still be reinforced."""
    field = game.field
    unit = _one_of("unit", game.unit_names)
    stats = (_one_of("quality", QUALITY, True), _one_of("combat", COMBAT, True))
    add = Command("add", "Add a model", (unit, Param("name", optional=True), *stats))
    if game.ended:
        return [add] if game.ended.cause == "wiped_out" else []
    names = [model.name for model in field.models]
    model, side = _one_of("model", names), _one_of("side", (side.name for side in field.sides))
    acting = field.attempt and field.attempt.model
    unmarked = [m.name for m in field.models if not m.marked and m.name != acting]
    marked = [m.name for m in field.models if m.marked]
    attack = (_one_of("attacker", names), _one_of("target", names), Param("modifiers", (), True))
    commands = [
        (True, Command("remove", "Remove a model", (model,), "Remove {0}")),
        (True, add),
        (unmarked, Command("mark", "Mark a model", (_one_of("model", unmarked),), "Mark {0}")),
        (marked, Command("unmark", "Clear a mark", (_one_of("model", marked),), "Unmark {0}")),
        (not game.aid, Command("rename", "Rename a model", (model, Param("name")), "Rename {0}")),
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
        (not game.aid, Command("shoot", "Shoot", attack, "{0} shoots")),
        (not game.aid, Command("fight", "Fight", attack, "{0} fights")),
        (not game.aid, Command("morale", "Test morale", (model,), "{0}’s morale")),
        (True, Command("concede", "Concede", (replace(side, optional=True),))),
        (True, Command("end", "End the game", (Param("winner", (*side.options, Option(DRAW))),))),
    ]
    return [command for possible, command in commands if possible]


def apply(forces: Forces, game: Game, name: str, args: tuple[str, ...]) -> Change:
    if name == "add":
        return _add(forces, game, *args)
    if name in ("shoot", "fight"):
        return _attack(game, name == "shoot", *args)
    return _HANDLERS[name](game, *args)


def _remove(game: Game, name: str) -> Change:
    side = game.field.unit_of(game.field.model(name)).side
    field, events = activation.remove(game.field, name)
    combat = {model: value for model, value in game.combat.items() if model != name}
    game = replace(game, field=field, combat=combat, led=_but(game.led, name))
    if game.aid and name in game.aid.models:
        game = replace(game, attack=None, morale=None)
    left = len(field.models_of(side))
    if not left:
        return _finish(game, Ended(1 - side, "wiped_out"), Removed(name, side, halved=False))
    return game, [Removed(name, side, halved=left == game.fielded[side] // 2), *events]


def _add(forces: Forces, game: Game, unit: str, name: str, quality: str, combat: str) -> Change:
    index = game.unit_names.index(unit)
    plan, side = forces.units[index], game.field.units[index].side
    if len(game.field.models_of(side)) >= MOST_MODELS:
        raise InputError(f"A side has at most {MOST_MODELS} models. Remove one first.")
    taken = (model.name for model in game.field.models)
    name = _new_name(game, name or spare_name(forces.names[side], taken))
    model = Model(name, index, int(quality or plan.quality_of(name)))
    field, events = activation.add(game.field, model)
    return replace(
        game,
        field=field,
        combat={**game.combat, name: int(combat or plan.combat_of(name))},
        fielded=tuple(count + (n == side) for n, count in enumerate(game.fielded)),
        ended=None if field.models_of(1 - side) and field.models_of(side) else game.ended,
    ), [Added(name, side, plan.name, model.quality), *events]


def _new_name(game: Game, typed: str, replacing: str = "") -> str:
    name = read_name(typed, "the name")
    if any(fold(m.name) == fold(name) and m.name != replacing for m in game.field.models):
        raise InputError(f"There is already a model called {quote(name)}. Pick another name.")
    return name


def _but(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other != name)


def _mark(game: Game, name: str) -> Change:
    field, events = activation.settle(game.field.with_model(name, marked=True))
    return replace(game, field=field), [Corrected("mark", name), *events]


def _unmark(game: Game, name: str) -> Change:
    field = game.field.with_model(name, marked=False)
    return replace(game, field=field), [Corrected("unmark", name)]


def _rename(game: Game, old: str, typed: str) -> Change:
    new = _new_name(game, typed, old)
    field = game.field.with_model(old, name=new)
    attempt, last = (
        replace(a, model=new) if a and a.model == old else a for a in (field.attempt, field.last)
    )
    return replace(
        game,
        field=replace(field, attempt=attempt, last=last),
        combat={new if name == old else name: value for name, value in game.combat.items()},
        led=tuple(new if name == old else name for name in game.led),
    ), [Corrected("rename", old, new)]


def _quality(game: Game, name: str, value: str) -> Change:
    field = game.field.with_model(name, quality=int(value))
    if field.attempt and field.attempt.model == name:
        field = replace(field, attempt=replace(field.attempt, quality=int(value)))
    return replace(game, field=field), [Corrected("quality", name, value)]


def _combat(game: Game, name: str, value: str) -> Change:
    combat = {**game.combat, name: int(value)}
    return replace(game, combat=combat), [Corrected("combat", name, value)]


def _suits(game: Game, unit: str, typed: str) -> Change:
    """Suits as "H S", "HS" or "hearts, spades". None at all, or "none", empties the track."""
    words = re.findall(
        r"(?i)hearts?|diamonds?|clubs?|spades?|[HDCS](?=[HDCS]*\b)|\w+|[♥♦♣♠]", typed
    )
    suits = () if fold(typed) in ("", "none") else read_suits(words or [typed])
    field = game.field.with_suits(game.unit_names.index(unit), suits)
    return replace(game, field=field), [Corrected("suits", unit, "".join(suits))]


def _aggressiveness(game: Game, name: str, value: str) -> Change:
    sides = (
        replace(s, aggressiveness=int(value)) if s.name == name else s for s in game.field.sides
    )
    field = replace(game.field, sides=tuple(sides))
    return replace(game, field=field), [Corrected("aggressiveness", name, value)]


def _pass(game: Game) -> Change:
    field = replace(game.field, side=1 - game.field.side)
    return replace(game, field=field), [Corrected("initiative", field.sides[field.side].name)]


def _turnovers(game: Game, rule: str) -> Change:
    field = replace(game.field, harsh=rule == "harsh")
    return replace(game, field=field), [Corrected("turnovers", value=rule)]


def _leader(game: Game, name: str, where: str) -> Change:
    led = _but(game.led, name) + (name,) * (where == "in")
    return replace(game, led=led), [Corrected("leader", name, where)]


def _attack(game: Game, shot: bool, attacker: str, target: str, modifiers: str) -> Change:
    if attacker == target:
        raise InputError(f"{quote(attacker)} cannot attack itself. Pick another target.")
    ours, theirs = (Fighter(name, game.combat[name]) for name in (attacker, target))
    return replace(game, attack=plan_attack(ours, theirs, shot, modifiers)), []


def _morale(game: Game, name: str) -> Change:
    return replace(game, morale=Morale(name, game.field.model(name).quality, game.bonus(name))), []


def _concede(game: Game, name: str) -> Change:
    loser = game.side_called(name) if name else game.field.side
    return _finish(game, Ended(1 - loser, "conceded"))


def _end(game: Game, winner: str) -> Change:
    return _finish(game, Ended(None if winner == DRAW else game.side_called(winner), "agreed"))


def _finish(game: Game, ended: Ended, *before: Event) -> Change:
    return replace(game, ended=ended, attack=None, morale=None), [*before, ended]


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
