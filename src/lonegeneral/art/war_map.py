"""The map of a war: the road so far, the ways on from here, and the commander's seat."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup

from lonegeneral.art.svg import picture, tag
from lonegeneral.engine.dice import Stream
from lonegeneral.rules.campaign.operations.terms import Sign

Mark = Literal["won", "lost", "taken", "passed", "open", "asset", "unknown"]
Point = tuple[float, float]
WIDTH, HEIGHT = 360, 140
_MARGIN, _SEAT = 16, 38
_LINE = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}
_SIGNS: dict[str, str] = {
    "plain": "M-8 5h16M-5 2l-1-5M-3 2l1-4M4 2l-1-6M6 2l1-4",
    "tunnels": "M-8 6V0a8 8 0 0 1 16 0v6ZM-3.5 6V1a3.5 3.5 0 0 1 7 0v5",
    "ruins": "M-8 6h16M-6 6V-6l4 2V6M2 6V-1l4-2V6",
    "marsh": "M-8 3q2-2 4 0t4 0t4 0t4 0M-5 7h10M-3-1v-5M1-1v-7M4-1l1-4",
    "night": "M2-8a8 8 0 1 0 6 11a7 7 0 0 1-6-11Z",
    "woods": "M0 8V4M-6 4L-2-2h-2L0-8l4 6H2l4 6Z",
    "walls": "M-7 7V-6h3v3h2.5v-3h3v3H4v-3h3V7ZM-2 7V3h4v4",
    "hills": "M-9 6L-3-6L1 1L4-3L9 6Z",
    "wastes": "M-8 7h16M0 7V-7M0 1L-5-3v-3M0-2L5-6",
    "won": "M-4 0l3 3l5-6",
    "lost": "M-3-3l6 6M3-3l-6 6",
    "asset": "M0-6L2-2l4 2l-4 2L0 6L-2 2L-6 0l4-2Z",
    "camp": "M-9 7L0-7L9 7ZM-3 7L0 1L3 7M0-7v-5l6 2l-6 2",
    "seat": "M-15 13V-5h4v3h4v-3h2v-8h3v3h4v-3h3v8h2v3h4v-3h4v18ZM-4 13V7a4 4 0 0 1 8 0v6M0-10v-12",
    "pennant": "M0-22l10 3l-10 3Z",
}
_SCENERY = ("M-6 3L0-5L6 3M3-1L7-4L12 3", "M0 5V2M-4 2L0-6L4 2Z", "M-4 2h8M-2 0l-1-3M2 0l1-3")


@dataclass(frozen=True)
class Site:
    """One operation on the map. One that is `open` has the `number` of its card."""

    mark: Mark
    sign: Sign = "plain"
    number: int = 0
    strike: bool = False


def sign_svg(sign: Sign) -> Markup:
    return picture(22, 22, "", _sign(sign, (11, 11)), css="icon")


def war_map(
    turns: Sequence[Sequence[Site]], seat: bool, seed: int, first: int, label: str
) -> Markup:
    """`turns` run from left to right, beginning with battle `first`. The `seat` comes after."""
    step = (WIDTH - 2 * _MARGIN - (_SEAT if seat else 10)) / len(turns)
    start: Point = (_MARGIN, HEIGHT / 2 + 6)
    here, front, roads, sites = [start], start[0] + step / 2, list[Markup](), list[Markup]()
    for n, turn in enumerate(turns):
        stream = Stream((seed, "map", first + n))
        x = _MARGIN + step * (n + 0.9)
        points = [_spot(x, row, len(turn), step, stream) for row in range(len(turn))]
        onward = []
        for site, point in zip(turn, points, strict=True):
            roads += (_road(before, point, site.mark) for before in here)
            sites.append(_site(site, point))
            onward += [] if site.mark == "passed" else [point]
        front = x + step / 2 if any(s.mark in ("won", "lost") for s in turn) else front
        sites.append(tag("text", str(first + n), x=x, y=HEIGHT - 4, class_="turn"))
        here = onward
    if seat:
        keep = (WIDTH - 21, HEIGHT / 2)
        roads += (_road(before, keep, "unknown") for before in here)
        sites.append(tag("g", _sign("seat", keep), _sign("pennant", keep), class_="seat"))
    camp = tag("g", _sign("camp", start), class_="start")
    return picture(WIDTH, HEIGHT, label, *_land(seed, front), *roads, camp, *sites, css="war-map")


def _spot(x: float, row: int, rows: int, step: float, stream: Stream) -> Point:
    spread = (row - (rows - 1) / 2) * 39
    return x + (stream.random() - 0.5) * min(16, step / 4), 64 + spread + stream.random() * 6 - 3


def _land(seed: int, front: float) -> list[Markup]:
    """Our ground and theirs on either side of the front, a river, and scenery.

    It runs past every edge, so that it fills a frame of any shape.
    """
    stream = Stream((seed, "land"))
    bends = [stream.random() * 24 - 12 for _ in range(4)]
    line = (
        f"M{front:.0f} -140q{bends[0]:.0f} 35 0 70"
        + f"t{bends[1] / 4:.0f} 70t{-bends[1] / 4:.0f} 70" * 3
    )
    bank = 90 + stream.below(170)
    river = f"M{bank} -150q{20 + bends[2]:.0f} 26 0 52" + f"t{bends[3]:.0f} 50t-8 54" * 4
    scenery = (
        tag(
            "path",
            d=stream.pick(_SCENERY),
            transform=_at((x + stream.below(22), y + stream.below(18))),
        )
        for x in range(-60, WIDTH + 60, 30)
        for y in range(-44, HEIGHT + 40, 26)
        if stream.random() < 0.35
    )
    return [
        tag("path", d=f"{line}H-{WIDTH}V-140Z", class_="ours"),
        tag("path", d=f"{line}H{2 * WIDTH}V-140Z", class_="theirs"),
        tag("path", d=river, class_="river", **_LINE),
        tag("g", *scenery, class_="scenery", **_LINE),
        tag("path", d=line, class_="front", **_LINE),
    ]


def _road(start: Point, end: Point, mark: Mark) -> Markup:
    (x, y), (to_x, to_y) = start, end
    middle = (x + to_x) / 2
    d = f"M{x:.0f} {y:.0f}C{middle:.0f} {y:.0f} {middle:.0f} {to_y:.0f} {to_x:.0f} {to_y:.0f}"
    return tag("path", d=d, class_=f"road {mark}", **_LINE)


def _site(site: Site, point: Point) -> Markup:
    radius = {"open": 15, "taken": 15, "passed": 8, "unknown": 4}.get(site.mark, 10)
    parts = [tag("circle", r=radius)]
    if site.mark in ("open", "taken"):
        parts.append(_sign(site.sign, (0, 0)))
    elif site.mark == "passed":
        parts.append(tag("g", _sign(site.sign, (0, 0)), transform="scale(.55)"))
    elif site.mark != "unknown":
        parts.append(_sign(site.mark, (0, 0)))
    if site.strike:
        parts.append(
            tag("g", _sign("asset", (0, 0)), class_="strike", transform=_at((radius, radius * 0.6)))
        )
    if site.number:
        badge = tag("circle", r=7.5), tag("text", str(site.number), y=3.8)
        parts.append(tag("g", *badge, class_="number", transform=_at((-14, -10))))
    return tag("g", *parts, class_=f"site {site.mark}", transform=_at(point))


def _sign(name: str, point: Point) -> Markup:
    line = {"stroke": "currentColor", "stroke_width": 1.6, **_LINE}
    return tag("path", d=_SIGNS[name], transform=_at(point), **line)


def _at(point: Point) -> str:
    return f"translate({point[0]:.0f} {point[1]:.0f})"
