"""An enemy army that the player has the miniatures for.

Manual: campaign.md, "On the table".
"""

from collections.abc import Sequence
from dataclasses import replace

from lonegeneral.armies.factions import genre_of, with_heroes_joined
from lonegeneral.armies.heroes import is_hero, named_heroes
from lonegeneral.armies.kind_guess import guess_kind
from lonegeneral.armies.model import Army, Unit
from lonegeneral.engine.dice import Stream
from lonegeneral.rules.campaign.setup import FactionStyle

TOUGHEST_TO_JOIN = 6
"""With miniatures, a hero with more Tough than this is a monster, and stands alone."""


def in_colours(owned: Army, scouted: FactionStyle) -> FactionStyle:
    """An owned list fights in the enemy's colours, but keeps its kind and its named heroes."""
    if owned.faction and owned.faction == scouted.key and owned.kind in (None, scouted.kind):
        return scouted
    kind = owned.kind or guess_kind(owned).kind
    look = replace(scouted.look, style=kind, kind=kind, genre=genre_of(owned))
    heroes = () if owned.faction else tuple(sorted(named_heroes(owned)))
    return replace(scouted, look=look, heroes=heroes)


def drawn_from(
    owned: Sequence[Unit], points: int, stream: Stream
) -> tuple[tuple[Unit, ...], tuple[int, ...]]:
    """Whole units as they are listed, close to these points, and `TableBattle.second_wave`.

    Where the whole list is too small, some of its squads come again.
    """
    order = stream.shuffled(owned)
    leader = next((unit for unit in order if is_hero(unit)), None)
    order.sort(key=lambda unit: unit is not leader)
    first = [order[n] for n in _within(order, points)] or [min(order, key=lambda unit: unit.cost)]
    first.sort(key=lambda unit: (not is_hero(unit), -unit.cost / unit.size))
    squads = [n for n, unit in enumerate(first) if not is_hero(unit) and len(first) == len(owned)]
    short = points - sum(unit.cost for unit in first)
    again = tuple(squads[n] for n in _within([first[n] for n in squads], short))
    joined = (
        replace(unit, joined_to=None) if unit.tough > TOUGHEST_TO_JOIN else unit
        for unit in with_heroes_joined(first)
    )
    return (*joined, *(replace(first[n], joined_to=None) for n in again)), again


def _within(units: Sequence[Unit], points: int) -> list[int]:
    """The units that fit, in turn, and then one more if that comes closer."""
    taken, passed = [], []
    for n, unit in enumerate(units):
        if unit.cost <= points:
            taken.append(n)
            points -= unit.cost
        else:
            passed.append(n)
    cheapest = sorted(passed, key=lambda n: units[n].cost)[:1]
    return sorted([*taken, *(n for n in cheapest if units[n].cost < 2 * points)])
