"""The ground. Each layer is one path, so that a report with a dozen maps stays small."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

from lonegeneral.engine.dice import Stream
from lonegeneral.rules.tanks.board import Board, Terrain
from lonegeneral.rules.tanks.hexes import CORNERS, STEPS, Hex, centre, opposite, shifted

XY = tuple[float, float]
UNIT_X, UNIT_Y = 13.0, 22.5
FIELDS = ("#c9cc9b", "#c2c793", "#cfcfa0")
GROUND: dict[Terrain, str] = {
    "woods": "#8fa874",
    "ruins": "#b9b3a2",
    "hill": "#c7b784",
    "water": "#6fa7bd",
}


def place(spot: Hex) -> XY:
    x, y = centre(spot)
    return x * UNIT_X, y * UNIT_Y


def line(points: Iterable[XY]) -> str:
    """Path data through some points."""
    return "M" + " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in points)


def corners(spot: Hex, scale: float = 1) -> list[XY]:
    x, y = place(spot)
    return [(x + dx * UNIT_X * scale, y + dy * UNIT_Y * scale) for dx, dy in CORNERS]


def outline(spots: Iterable[Hex], scale: float = 1) -> str:
    return "".join(line(corners(spot, scale)) + "z" for spot in spots)


def border(spots: Iterable[Hex]) -> str:
    """The outer edges of a group of hexes."""
    inside = dict.fromkeys(spots)
    return "".join(
        line((corners(spot)[n], corners(spot)[(n + 1) % 6]))
        for spot in inside
        for n, step in enumerate(STEPS.values())
        if shifted(spot, step) not in inside
    )


def disc(x: float, y: float, radius: float) -> str:
    r = round(radius, 1)
    return line([(x - r, y)]) + f"a{r:g},{r:g} 0 1 0 {2 * r:g},0a{r:g},{r:g} 0 1 0 {-2 * r:g},0"


def fill(data: str, colour: str, more: str = "") -> str:
    return f'<path d="{data}" fill="{colour}" {more}/>' if data else ""


def stroke(data: str, colour: str, width: float, more: str = "") -> str:
    return fill(data, "none", f'stroke="{colour}" stroke-width="{width:g}" {more}')


@lru_cache(maxsize=16)
def terrain_svg(board: Board) -> str:
    """The ground as hexes, with their names."""
    bridges = _bridges(board)
    plain = [spot for spot in _of(board, "open", "road") if spot not in bridges]
    fields = {spot: Stream(("tint", spot)).pick(FIELDS) for spot in plain}
    layers = [
        stroke(border(board.terrain), "#3b3d2c", 5),
        *_ground(board, fields),
        stroke(outline(board.terrain), "#3b3d2c", 0.6, 'opacity=".28"'),
        *_features(board),
    ]
    names = "".join(
        f'<text x="{x:g}" y="{y - 15.5:g}">{spot}</text>'
        for spot in _of(board, "open", "road", "hill", "ruins", "woods")
        for x, y in [place(spot)]
    )
    labels = f'<g class="hex-names" font-size="7" fill="#4b5033">{names}</g>'
    return f'<g class="terrain">{"".join(layers)}{labels}</g>'


def landscape_svg(board: Board) -> str:
    """The terrain alone, to lie on a table's cloth."""
    return "".join([*_ground(board, {}), *_features(board)])


def _of(board: Board, *kinds: Terrain) -> list[Hex]:
    return [spot for spot, kind in board.terrain.items() if kind in kinds]


def _bridges(board: Board) -> list[Hex]:
    return [spot for spot in _of(board, "road") if _is_bridge(board, spot)]


def _ground(board: Board, fields: dict[Hex, str]) -> list[str]:
    tints = fields | {spot: GROUND[board.terrain[spot]] for spot in _of(board, *GROUND)}
    tints |= dict.fromkeys(_bridges(board), GROUND["water"])
    return [
        *(
            fill(outline(spot for spot in tints if tints[spot] == tint), tint)
            for tint in dict.fromkeys(tints.values())
        ),
        stroke("".join(map(_grass, _of(board, "open"))), "#8f9a62", 0.9, 'opacity=".7"'),
        stroke("".join(map(_waves, _of(board, "water"))), "#d6edf3", 1.2, 'opacity=".8"'),
    ]


def _features(board: Board) -> list[str]:
    bridges = _bridges(board)
    return [
        stroke(border([*_of(board, "water"), *bridges]), "#e6dfba", 2.2),
        *_roads(board, _of(board, "road"), bridges),
        *_hills(_of(board, "hill")),
        *_ruins(_of(board, "ruins")),
        *_woods(_of(board, "woods")),
    ]


def _is_bridge(board: Board, spot: Hex) -> bool:
    wet = {way for way, by in STEPS.items() if board.terrain.get(shifted(spot, by)) == "water"}
    return any(opposite(way) in wet for way in wet)


def _scatter(spot: Hex, count: int, reach: float) -> Iterator[tuple[float, float, float]]:
    """Points round a hex's centre, always the same for that hex, each with a number below 1."""
    x, y = place(spot)
    chance = Stream(("scatter", spot)).random
    turn = chance()
    for n in range(count):
        angle, far = (
            math.tau * (turn + (n + chance() * 0.4) / count),
            reach * (0.8 + chance() * 0.2),
        )
        yield x + far * math.cos(angle), y + far * math.sin(angle) * 0.9, chance()


def _grass(spot: Hex) -> str:
    tufts = (line([(x, y + 3)]) for x, y, luck in _scatter(spot, 3, 13) if luck < 0.4)
    return "".join(f"{start}l-1.6,-2.6m1.6,2.6v-3.4m0,3.4l1.6,-2.6" for start in tufts)


def _waves(spot: Hex) -> str:
    return "".join(line([(x - 6, y)]) + "q3,-3 6,0t6,0" for x, y, _ in _scatter(spot, 3, 11))


def _woods(spots: list[Hex]) -> list[str]:
    trees = [(x, y + 2, 6.2 + 2 * size) for spot in spots for x, y, size in _scatter(spot, 6, 14.5)]
    trees += [(x, y + 2, 7.5) for x, y in map(place, spots)]
    return [
        fill("".join(disc(x + 1.5, y + 2, r) for x, y, r in trees), "#24391f", 'opacity=".55"'),
        fill("".join(disc(x, y, r) for x, y, r in trees), "#3f6b3a"),
        fill("".join(disc(x - 1, y - 1.2, r * 0.68) for x, y, r in trees), "#568747"),
        fill("".join(disc(x - 2, y - 2.4, r * 0.3) for x, y, r in trees), "#79a45a"),
    ]


def _hills(spots: list[Hex]) -> list[str]:
    def contour(spot: Hex, reach: float, rise: float) -> str:
        ring = [(x, y - rise) for x, y, _ in _scatter(spot, 8, reach)]
        mids = [
            ((x + u) / 2, (y + v) / 2)
            for (x, y), (u, v) in zip(ring, ring[1:] + ring, strict=False)
        ]
        curves = ("Q" + line(pair)[1:] for pair in zip(ring, mids, strict=True))
        return line(mids[-1:]) + "".join(curves) + "z"

    edge = 'stroke="#8a7040" stroke-width=".8"'
    bands = ((26, -2, "#9c8450"), (25, 0, "#d3b877"), (18, 1, "#e2cb8f"), (10, 2, "#f1e2b1"))
    return [
        fill("".join(contour(spot, reach, rise) for spot in spots), colour, edge)
        for reach, rise, colour in bands
    ]


def _ruins(spots: list[Hex]) -> list[str]:
    floors = "".join(line([place(s)]) + "m-17,-10h15v13h-15zm19,4h14v19h-14z" for s in spots)
    plan = "m-9,3h-8v-13h15v6m4,5v-7h9m5,5v14h-9m-10,3h-9v-5"
    walls = "".join(line([place(spot)]) + plan for spot in spots)
    rubble = "".join(disc(x, y, 0.8 + n) for s in spots for x, y, n in _scatter(s, 7, 19))
    square = 'stroke-linecap="butt" stroke-linejoin="miter"'
    return [
        fill(floors, "#9c8f80"),
        fill(rubble, "#7a7166"),
        stroke(walls, "#3f3a35", 3.6, f'{square} transform="translate(1.2 1.6)"'),
        stroke(walls, "#ece4d4", 2.8, square),
    ]


def _roads(board: Board, spots: list[Hex], bridges: list[Hex]) -> list[str]:
    links = _links(board, spots)
    data = {spot: _road(board, spot, links[spot]) for spot in spots}
    spans, whole = "".join(data[spot] for spot in bridges), "".join(data.values())
    butt = 'stroke-linecap="butt"'
    return [
        stroke(spans, "#4a4238", 19, butt),
        stroke(spans, "#cfc6b2", 15.5, butt),
        stroke(whole, "#8d8467", 12.5, butt),
        stroke(whole, "#e9dfc2", 10, butt),
        stroke(whole, "#b3a783", 1, 'stroke-dasharray="3 5"'),
    ]


def _links(board: Board, spots: list[Hex]) -> dict[Hex, list[Hex]]:
    """Which road hexes are drawn joined. Straight runs come first, and triangles are left open."""

    def straightness(pair: tuple[Hex, Hex]) -> int:
        (x, y), (u, v) = map(centre, pair)
        beyond = shifted(pair[0], (x - u, y - v)), shifted(pair[1], (u - x, v - y))
        return sum(spot in spots for spot in beyond)

    links: dict[Hex, list[Hex]] = {spot: [] for spot in spots}
    pairs = [(a, b) for a in spots for b in board.neighbours[a] if b in links and a < b]
    for a, b in sorted(pairs, key=straightness, reverse=True):
        if not set(links[a]) & set(links[b]):
            links[a].append(b)
            links[b].append(a)
    return links


def _road(board: Board, spot: Hex, links: list[Hex]) -> str:
    """One hex of road, from edge to edge. A road that ends at the map's edge runs off it."""
    x, y = here = place(spot)
    edges = [((x + u) / 2, (y + v) / 2) for u, v in map(place, links)]
    if len(links) == 1:
        (column, row), (from_column, from_row) = centre(spot), centre(links[0])
        if shifted(spot, (column - from_column, row - from_row)) not in board.terrain:
            edges.append((2 * x - edges[0][0], 2 * y - edges[0][1]))
    if len(edges) == 2:
        return line(edges[:1]) + "Q" + line([here, edges[1]])[1:]
    return "".join(line([edge, here]) for edge in edges or [(x, y - 12), (x, y + 12)])
