"""Tracks and Turrets on the table: each army is one unit, and its squads are the models.

Manual: campaign.md, "On the table".
"""

from collections.abc import Sequence
from dataclasses import replace

from lonegeneral.armies.heroes import is_hero
from lonegeneral.engine.dice import Dice, Place
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.events import Event
from lonegeneral.engine.text import fold, numbered
from lonegeneral.rules.battle.forces import Force
from lonegeneral.rules.campaign.table.sheet import Sheet
from lonegeneral.rules.tracks import activation
from lonegeneral.rules.tracks.field import Model, Side, Unit
from lonegeneral.rules.tracks.forces import MOST_MODELS, USUAL_AGGRESSIVENESS
from lonegeneral.rules.tracks.state import TracksState
from lonegeneral.rules.tracks.track import command_track

ARMIES = ("our army", "the enemy")
UNITS = ("ours", "theirs")
CORRECTIONS = ("mark", "unmark", "pass", "suits", "aggressiveness", "turnovers")
"""The commands of Tracks and Turrets that the casualty sheet does not stand in for."""
Change = tuple[TracksState, Sequence[Event]]


def models_of(forces: tuple[Force, Force]) -> list[tuple[str, int, tuple[int, ...]]]:
    """Each model's name, side and squads: a joined hero goes with their squad."""
    found, taken = [], set[str]()
    for side, force in enumerate(forces):
        for group in force.groups:
            squad = force.squads[group[0]]
            name = f"Enemy {squad.title}" if side and fold(squad.title) in taken else squad.title
            name = numbered(name, lambda name: fold(name) in taken)
            taken.add(fold(name))
            found.append((name, side, group))
    return found


def start(forces: tuple[Force, Force], sheet: Sheet, recon: int, dice: Dice, at: Place) -> Change:
    """`recon` is how much more Recon we have than the enemy."""
    for force in forces:
        if len(force.groups) > MOST_MODELS:
            raise InputError(
                f"Tracks and Turrets activates at most {MOST_MODELS} squads a side, and "
                f"{force.name} has more. Run this battle another way."
            )
    sides = [Side(name, USUAL_AGGRESSIVENESS) for name in ARMIES]
    units = [
        Unit(UNITS[side], side, command_track("networked", "gifted" if led else "trained"))
        for side, force in enumerate(forces)
        for led in [any(map(is_hero, force.units))]
    ]
    models = _on_the_table(forces, sheet)
    field, events = activation.start(sides, units, models, dice, place=at, lead=recon)
    return TracksState(field, {}, ()), events


def following(game: TracksState, forces: tuple[Force, Force], sheet: Sheet) -> Change:
    """The game less the squads that are wiped out, and with those that have come on."""
    wanted = {model.name: model for model in _on_the_table(forces, sheet)}
    present = [model.name for model in game.field.models]
    field, events = activation.add(game.field, *(m for n, m in wanted.items() if n not in present))
    field, more = activation.remove(field, *(name for name in present if name not in wanted))
    for name, model in wanted.items():
        field = field.with_model(name, quality=model.quality)
    return replace(game, field=field), [] if sheet.wiped_out else [*events, *more]


def renamed(game: TracksState, was: tuple[Force, Force], now: tuple[Force, Force]) -> TracksState:
    pairs = zip(models_of(was), models_of(now), strict=True)
    return replace(game, field=game.field.renamed({a: b for (a, *_), (b, *_) in pairs}))


def _on_the_table(forces: tuple[Force, Force], sheet: Sheet) -> list[Model]:
    """Each has the best Quality of those still standing in it.

    A squad of the second wave comes on when its miniatures are free.
    """
    standing = [[bool(sheet.standing(line.squad)) for line in sheet.side(n)] for n in (0, 1)]
    second_wave = sheet.table.second_wave
    for squad, first in enumerate(second_wave, len(standing[1]) - len(second_wave)):
        standing[1][squad] = standing[1][squad] and not standing[1][first]
    return [
        Model(name, side, min(squad.unit.quality for squad in left))
        for name, side, group in models_of(forces)
        if (left := [forces[side].squads[n] for n in group if standing[side][n]])
    ]
