"""A scenario's map as places on a table, measured from its north-west corner.

Manual: tanks.md, "With miniatures".
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, sqrt

from lonegeneral.rules.tanks.board import Board, Terrain
from lonegeneral.rules.tanks.hexes import Hex, centre, hex_at
from lonegeneral.rules.tanks.scale import Scale

_HALF_SIDE = 1 / (2 * sqrt(3))
"""Half a hex's side, in hexes: the unit of a centre's x."""
_MARGIN = 0.48
"""The least table beyond the outer centres, in hexes."""


@dataclass(frozen=True)
class Layout:
    """Every length is in the scale's unit."""

    board: Board
    scale: Scale

    def point(self, spot: Hex) -> tuple[float, float]:
        """How far across a hex's centre is, and how far down."""
        x, y = centre(spot)
        return (x + 2) * _HALF_SIDE * self.scale.length, (y + 1) / 2 * self.scale.length

    @property
    def size(self) -> tuple[int, int]:
        """The table, in whole units. The tips of the outer hexes may overhang it."""
        across, down = map(max, zip(*map(self.point, self.board.terrain), strict=True))
        length = self.scale.length
        return ceil(across + _MARGIN * length), ceil(down + _MARGIN * length)

    @property
    def gaps(self) -> list[Hex]:
        """The places on the table where the map has no hex, and no tank can go."""
        columns, rows = map(max, zip(*map(centre, self.board.terrain), strict=True))
        every = (hex_at(c, r) for c in range(columns // 3 + 1) for r in range(rows // 2 + 1))
        return [s for s in every if s not in self.board.terrain and centre(s)[1] <= rows]

    def patches(self, kind: Terrain) -> Iterator[list[Hex]]:
        """Each piece of one terrain: hexes that touch."""
        left = [spot for spot, terrain in self.board.terrain.items() if terrain == kind]
        while left:
            patch = [left.pop(0)]
            for spot in patch:
                patch += [near for near in self.board.neighbours[spot] if near in left]
                left = [other for other in left if other not in patch]
            yield patch
