"""Hex geometry, in whole numbers so that a line along an edge is exactly that.

A hex is named by its column's letter and its row's number: "E6". Hexes have flat tops, and
columns B, D, F and so on sit half a hex lower than their neighbours.

Manual: tanks.md, "Tanks", "Terrain and sight".
"""

from functools import cache
from typing import Literal

Hex = str
Facing = Literal["N", "NE", "SE", "S", "SW", "NW"]
Arc = Literal["front", "side", "rear"]
Point = tuple[int, int]
"""A centre: x counts halves of a hex's side, and y halves of a hex's height."""

FACINGS: tuple[Facing, ...] = ("N", "NE", "SE", "S", "SW", "NW")
STEPS: dict[Facing, Point] = dict(
    zip(FACINGS, ((0, -2), (3, -1), (3, 1), (0, 2), (-3, 1), (-3, -1)), strict=True)
)
CORNERS: tuple[Point, ...] = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))
"""Clockwise. Corners n and n + 1 bound the side that `FACINGS[n]` crosses."""


def hex_at(column: int, row: int) -> Hex:
    """The name of a hex, counting from 0."""
    return f"{chr(ord('A') + column)}{row + 1}"


@cache
def centre(spot: Hex) -> Point:
    column, row = ord(spot[0]) - ord("A"), int(spot[1:]) - 1
    return 3 * column, 2 * row + column % 2


@cache
def shifted(spot: Hex, by: Point) -> Hex:
    """The hex at an offset from this one. It may lie off the map."""
    x, y = centre(spot)
    return hex_at((x + by[0]) // 3, (y + by[1]) // 2)


def offset(start: Hex, end: Hex) -> Point:
    (x, y), (to_x, to_y) = centre(start), centre(end)
    return to_x - x, to_y - y


def opposite(facing: Facing) -> Facing:
    return FACINGS[(FACINGS.index(facing) + 3) % 6]


@cache
def distance(start: Hex, end: Hex) -> int:
    x, y = offset(start, end)
    columns = abs(x) // 3
    return columns + max(0, (abs(y) - columns) // 2)


def dot(a: Point, b: Point) -> int:
    """The dot product, corrected for y's longer unit."""
    return a[0] * b[0] + 3 * a[1] * b[1]


@cache
def arcs(spot: Hex, other: Hex) -> dict[Facing, Arc]:
    """For each way that a tank in `spot` could face, the arc in which `other` would lie."""
    return _arcs(offset(spot, other))


@cache
def _arcs(line: Point) -> dict[Facing, Arc]:
    return {facing: _arc(STEPS[facing], line) for facing in FACINGS}


def _arc(nose: Point, line: Point) -> Arc:
    """Front is within 60 degrees of the nose and rear within 30 of the tail, both inclusive."""
    along, lengths = dot(nose, line), dot(nose, nose) * dot(line, line)
    if along > 0 and 4 * along**2 >= lengths:
        return "front"
    if along < 0 and 4 * along**2 >= 3 * lengths:
        return "rear"
    return "side"


@cache
def bearings(spot: Hex, other: Hex) -> tuple[Facing, ...]:
    """The six facings, from the one that points most nearly at `other`."""
    line = offset(spot, other)
    return tuple(sorted(FACINGS, key=lambda facing: -dot(STEPS[facing], line)))


def between(start: Hex, end: Hex) -> list[tuple[Hex, ...]]:
    """What a line from centre to centre passes: single hexes, and pairs whose edge it follows."""
    return [tuple(shifted(start, by) for by in step) for step in _crossed(offset(start, end))]


@cache
def _crossed(line: Point) -> list[tuple[Point, ...]]:
    x, y = line
    sides = sorted(x * corner_y - y * corner_x for corner_x, corner_y in CORNERS)
    reach, has_edge = sides[-1], sides[-1] == sides[-2]
    through: list[tuple[Point, ...]] = []
    edges: dict[int, tuple[Point, ...]] = {}
    for column in range(min(0, x) - 3, max(0, x) + 4, 3):
        for row in range(min(0, y) - 1, max(0, y) + 2):
            along, aside = dot(line, (column, row)), abs(x * row - y * column)
            if (column + row) % 2 or not 0 < along < dot(line, line):
                continue
            if aside < reach:
                through.append(((column, row),))
            elif aside == reach and has_edge:
                edges[along] = (*edges.get(along, ()), (column, row))
    return through + list(edges.values())
