"""The map: its terrain, what can be seen across it, and where a tank can drive.

Manual: tanks.md, "Terrain and sight".
"""

from collections.abc import Collection, Iterable
from functools import lru_cache
from heapq import heappop, heappush
from typing import Literal

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import listing, quote
from lonegeneral.rules.tanks.hexes import STEPS, Hex, between, hex_at, shifted

Terrain = Literal["open", "woods", "ruins", "hill", "road", "water"]
Path = tuple[Hex, ...]
"""The hexes of a move, from where it starts to where it ends."""

SIGNS: dict[str, Terrain] = {
    ".": "open",
    "w": "woods",
    "r": "ruins",
    "h": "hill",
    "=": "road",
    "~": "water",
}
NO_HEX = "-"
SMALLEST, MOST_COLUMNS, MOST_ROWS = 5, 13, 15
ROUGH: tuple[Terrain, ...] = ("woods", "ruins")
"""Terrain that ends a move and gives cover."""


class Board:
    """A map, which remembers the lines and routes that it has worked out."""

    def __init__(self, drawing: str) -> None:
        self.terrain = _read(drawing)
        self.rough = frozenset(spot for spot, kind in self.terrain.items() if kind in ROUGH)
        self.neighbours = {
            spot: tuple(
                near
                for near in (shifted(spot, step) for step in STEPS.values())
                if near in self.terrain
            )
            for spot in self.terrain
        }
        self._gaps: dict[tuple[Hex, Hex], list[frozenset[Hex]] | None] = {}
        self._paths: dict[tuple[Hex, int], list[Path]] = {}
        self._drive_lengths: dict[tuple[Hex, ...], dict[Hex, int]] = {}

    def passable(self, spot: Hex) -> bool:
        return self.terrain.get(spot, "water") != "water"

    def sees(self, start: Hex, end: Hex, smoke: Collection[Hex] = ()) -> bool:
        """Whether nothing in between blocks the line. Along an edge, one open side is enough."""
        try:
            gaps = self._gaps[start, end]
        except KeyError:
            gaps = self._gaps[start, end] = self._open_hexes(start, end)
        if gaps is None:
            return False
        return not smoke or not any(gap.issubset(smoke) for gap in gaps)

    def _open_hexes(self, start: Hex, end: Hex) -> list[frozenset[Hex]] | None:
        """At each step of a line, the hexes that terrain leaves open; None if a step has none."""
        from_hill = "hill" in (self.terrain[start], self.terrain[end])
        blocking = ("ruins", "hill") if from_hill else ("ruins", "hill", "woods")
        gaps = [
            frozenset(spot for spot in step if self.terrain.get(spot) not in blocking)
            for step in between(start, end)
        ]
        return gaps if all(gaps) else None

    def moves(
        self, start: Hex, move: int, friends: Collection[Hex], enemies: frozenset[Hex]
    ) -> dict[Hex, Path]:
        """Where one move can end, and by which way. It may pass friends, but not enemies."""
        found: dict[Hex, Path] = {}
        for path in self._routes(start, move):
            end = path[-1]
            if end not in found and end not in friends and enemies.isdisjoint(path):
                found[end] = path
        return found

    def _routes(self, start: Hex, move: int) -> list[Path]:
        """Every way to drive on an empty map, shortest first."""
        if (start, move) not in self._paths:
            paths: list[Path] = [(start,)]
            for path in paths:
                if len(path) > 1 and path[-1] in self.rough:
                    continue
                for near in self.neighbours[path[-1]]:
                    longer = (*path, near)
                    by_road = all(self.terrain[spot] == "road" for spot in longer)
                    if self.passable(near) and near not in path and len(path) <= move + by_road:
                        paths.append(longer)
            self._paths[start, move] = paths
        return self._paths[start, move]

    def drive_lengths(self, goals: Iterable[Hex]) -> dict[Hex, int]:
        """The drive from each hex to the nearest goal, in hexes. Rough ground counts double."""
        key = tuple(goals)
        if key not in self._drive_lengths:
            found: dict[Hex, int] = {}
            queue = [(0, goal) for goal in sorted(key)]
            while queue:
                length, spot = heappop(queue)
                if spot not in found:
                    found[spot] = length
                    further = length + 1 + (length > 0 and spot in self.rough)
                    for near in self.neighbours[spot]:
                        if near not in found and self.passable(near):
                            heappush(queue, (further, near))
            self._drive_lengths[key] = found
        return self._drive_lengths[key]


@lru_cache(maxsize=16)
def board_of(drawing: str) -> Board:
    return Board(drawing)


def _read(drawing: str) -> dict[Hex, Terrain]:
    """One line a row and one sign a hex. Spaces are for the eye."""
    rows = ["".join(line.split()).lower() for line in drawing.splitlines() if line.strip()]
    width = len(rows[0]) if rows else 0
    if not (SMALLEST <= width <= MOST_COLUMNS and SMALLEST <= len(rows) <= MOST_ROWS):
        raise InputError(
            f"the map is {width} hexes wide and {len(rows)} high. Use {SMALLEST} to "
            f"{MOST_COLUMNS} columns and {SMALLEST} to {MOST_ROWS} rows."
        )
    terrain = {}
    for row, signs in enumerate(rows):
        if len(signs) != width:
            raise InputError(
                f"row {row + 1} of the map has {len(signs)} signs, but row 1 has {width}. "
                f"Write {NO_HEX} where there is no hex."
            )
        for column, sign in enumerate(signs):
            if sign in SIGNS:
                terrain[hex_at(column, row)] = SIGNS[sign]
            elif sign != NO_HEX:
                known = [*(f"{key} ({name})" for key, name in SIGNS.items()), f"{NO_HEX} (no hex)"]
                raise InputError(
                    f"the map has {quote(sign)} at {hex_at(column, row)}. "
                    f"Use {listing(known, 'or')}."
                )
    return terrain
