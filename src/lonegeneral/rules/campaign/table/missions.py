"""The mission and the layout that a briefing suggests. The player judges who has won.

Lengths are in inches, from the far left corner: the enemy's edge is the far one.

Manual: campaign.md, "On the table".
"""

import math
from dataclasses import dataclass
from itertools import cycle
from typing import Literal

from lonegeneral.engine.dice import Stream

Terrain = Literal["woods", "building", "rocks", "water"]
ROUNDS = 4
TABLES = {300: (36, 36), 1000: (48, 48), math.inf: (72, 48)}
"""The width and depth for a battle of up to so many points a side."""
_ZONE = 0.25
_CELL = 12


@dataclass(frozen=True)
class Mission:
    """`markers` are shares of the table's width and depth. An operation's has its `ground`."""

    name: str
    aim: str
    markers: tuple[tuple[float, float], ...] = ()
    ground: str = ""
    terrain: tuple[Terrain, ...] = ()


@dataclass(frozen=True)
class Piece:
    terrain: Terrain
    x: int
    y: int


@dataclass(frozen=True)
class Layout:
    """Each army deploys within `zone` of its own edge."""

    width: int
    depth: int
    zone: int
    pieces: tuple[Piece, ...]
    markers: tuple[tuple[int, int], ...]


_MISSIONS = (
    Mission(
        "Hold the line",
        "Hold more of the three markers than the enemy at the end.",
        ((0.2, 0.5), (0.5, 0.5), (0.8, 0.5)),
    ),
    Mission("The high ground", "Hold the marker in the centre at the end.", ((0.5, 0.5),)),
    Mission(
        "Breakthrough",
        "End with more squads in the enemy’s deployment zone than they have in yours.",
    ),
    Mission(
        "Supplies",
        "A squad that touches a marker carries it until it is wiped out. Carry more at the end.",
        ((0.15, 0.4), (0.4, 0.6), (0.6, 0.4), (0.85, 0.6)),
    ),
    Mission(
        "Raid",
        "A squad that holds the other army’s marker as a round ends burns it. Burn theirs first.",
        ((0.7, 0.2), (0.3, 0.8)),
    ),
    Mission("Attrition", "Bring down a larger share of their points than you lose."),
    Mission(
        "The crossroads",
        "Score each marker that you hold as each round ends. Have the higher score.",
        ((0.25, 0.4), (0.75, 0.6)),
    ),
)
_SHOWDOWN = Mission(
    "The commander",
    "Bring down the commander, and hold the marker at the end. One without the other is a draw.",
    ((0.5, 0.4),),
)
_TERRAIN: tuple[Terrain, ...] = ("woods", "woods", "building", "building", "rocks", "water")


def mission_for(shuffle_seed: int, battle: int, showdown: bool) -> Mission:
    """Each campaign takes the missions in an order of its own."""
    order = Stream((shuffle_seed, "missions")).shuffled(_MISSIONS)
    return _SHOWDOWN if showdown else order[battle % len(order)]


def layout_for(mission: Mission, points: int, stream: Stream) -> Layout:
    """Terrain on most squares of the table, alike for both armies and clear of the markers."""
    width, depth = next(size for most, size in TABLES.items() if points <= most)
    markers = tuple((round(x * width), round(y * depth)) for x, y in mission.markers)
    squares = [(x, y) for y in range(0, depth, _CELL) for x in range(0, width, _CELL)]
    far_half = squares[: len(squares) // 2]
    chosen = stream.shuffled(far_half)[: math.ceil(0.7 * len(far_half))]
    pieces = list[Piece]()
    for (left, top), terrain in zip(chosen, cycle(stream.shuffled(mission.terrain or _TERRAIN))):
        x, y = (edge + _CELL // 2 - 2 + stream.below(5) for edge in (left, top))
        pair = (Piece(terrain, x, y), Piece(terrain, width - x, depth - y))
        if all(math.dist((p.x, p.y), marker) > 5 for p in pair for marker in markers):
            pieces += pair
    return Layout(width, depth, round(_ZONE * depth), tuple(pieces), markers)
