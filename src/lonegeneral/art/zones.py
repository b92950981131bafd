"""A sketch of a Deck and Pool table: zones, the inches between them, and who stands where."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import count

from markupsafe import Markup

from lonegeneral.art.svg import picture, tag
from lonegeneral.rules.pool.field import Figure
from lonegeneral.rules.pool.scenario import Scenario, Terrain, Zone

_WIDTH, _BOX_WIDE, _BOX_HIGH = 400, 104, 50
_FONT = {"font_family": "system-ui, sans-serif", "text_anchor": "middle", "fill": "currentColor"}
# Each fills a square from 0 to 14.
TERRAIN: dict[Terrain, str] = {
    "open": "M1 12h12M4 12L3 7M7 12V5M10 12l1-5",
    "woods": "M7 1L3 7h2l-3 4h10L9 7h2ZM7 11v3",
    "water": "M1 4q2-3 4 0t4 0t4 0M1 8q2-3 4 0t4 0t4 0M1 12q2-3 4 0t4 0t4 0",
    "rocks": "M0 12L5 3l3 5l2-3l4 7Z",
    "building": "M1 7L7 1l6 6M3 6v7h8V6M6 13V9h2v4",
    "tower": "M3 13L4 5L3 4V1h2v2h4V1h2v3l-1 1l1 8ZM7 7v2",
    "machine": "M7 3a4 4 0 1 0 .01 0M7 0v3M7 11v3M0 7h3M11 7h3M2 2l2 2m6 6l2 2M12 2l-2 2M2 12l2-2",
    "graves": "M3 13V5a4 4 0 0 1 8 0v8M1 13h12M7 4v6M5 6h4",
}
Point = tuple[float, float]


def marks(figures: Sequence[Figure]) -> dict[str, str]:
    """Each name's letters, no two alike on a side: "Dame Orla" is DO, "Brann" Br, "Orc 12" O12."""
    mine, theirs = ([f.name for f in figures if f.mine == side] for side in (True, False))
    return _distinct_initials(mine) | _distinct_initials(theirs)


def _distinct_initials(names: Sequence[str]) -> dict[str, str]:
    """Names that would share their letters are numbered."""
    wanted = {name: _initials(name) for name in names}
    uses = Counter(wanted.values())
    given = {name: mark for name, mark in wanted.items() if uses[mark] == 1}
    for name in (name for name in names if name not in given):
        numbered = (f"{wanted[name][0]}{number}" for number in count(1))
        given[name] = next(mark for mark in numbered if mark not in given.values())
    return given


def _initials(name: str) -> str:
    first, *others = re.sub(r"(?i)^the\s+(?=\S)", "", name).split()
    if number := re.search(r"(?<=.)[0-9]{1,2}$", name):
        return first[0] + number[0]
    return first[0] + others[-1][0] if others else first[:2]


def token_svg(figure: Figure, mark: str) -> Markup:
    return picture(22, 22, "", _token(mark, 11, 11, figure.mine), css="token")


def counter_svg(name: str, size: int, is_gone: bool = False) -> Markup:
    """The token of one of the player's figures, away from any table."""
    token = _token(_initials(name), 11, 11, mine=True, is_dashed=is_gone)
    return picture(size, size, "", tag("g", token, transform=f"scale({size / 22:.3f})"))


def sketch_svg(
    scenario: Scenario,
    figures: Sequence[Figure],
    goals: Sequence[str] = (),
    height: int = 240,
    contacts: Sequence[str] = (),
) -> Markup:
    """The table, with the figures that can act. Zones in `goals` are ringed and flagged, and
    those in `contacts` hold a question mark."""
    at, marked = _places(scenario, height), marks(figures)
    parts = [
        _path(at[start], at[end], inches)
        for start, paths in scenario.paths.items()
        for end, inches in paths.items()
        if start < end
    ]
    for zone in scenario.zone:
        here: list[tuple[Figure | None, str]] = [
            (figure, marked[figure.name])
            for figure in figures
            if figure.zone == zone.name and figure.status == "active"
        ]
        if zone.name in contacts:
            here.append((None, "?"))
        parts.append(_zone(zone, at[zone.name], here, zone.name in goals))
    return picture(_WIDTH, height, sketch_text(scenario, figures, contacts), *parts, css="sketch")


def sketch_text(scenario: Scenario, figures: Sequence[Figure], contacts: Sequence[str] = ()) -> str:
    """The same in words, one zone to a line."""
    lines = []
    for zone, paths in scenario.paths.items():
        ways = ", ".join(f"{inches}″ to {other}" for other, inches in paths.items())
        names = [p.name for p in figures if p.zone == zone and p.status == "active"]
        here = ", ".join([*names, "a contact"] if zone in contacts else names)
        lines.append(f"{zone} ({ways}): {here or 'nobody'}.")
    return "\n".join(lines)


def _places(scenario: Scenario, height: int) -> dict[str, Point]:
    def spread(values: list[int], size: int, box: int) -> list[float]:
        low, span = min(values), max(values) - min(values)
        shares = [(value - low) / span if span else 0.5 for value in values]
        return [box / 2 + 3 + share * (size - box - 6) for share in shares]

    xs = spread([zone.x for zone in scenario.zone], _WIDTH, _BOX_WIDE)
    ys = spread([zone.y for zone in scenario.zone], height, _BOX_HIGH)
    return {zone.name: (x, y) for zone, x, y in zip(scenario.zone, xs, ys, strict=True)}


def _path(start: Point, end: Point, inches: int) -> Markup:
    """A dotted line from one box's edge to the other's, broken for its length."""
    dx, dy = end[0] - start[0], end[1] - start[1]

    def along(share: float) -> str:
        return f"{start[0] + dx * share:.1f} {start[1] + dy * share:.1f}"

    edge = min(_BOX_WIDE / 2 / (abs(dx) or 0.01), _BOX_HIGH / 2 / (abs(dy) or 0.01))
    gap = max(edge, 0.5 - 11 / math.hypot(dx, dy))
    line = tag(
        "path",
        d=f"M{along(edge)}L{along(gap)}M{along(1 - gap)}L{along(1 - edge)}",
        stroke="currentColor",
        stroke_width=2,
        stroke_dasharray="0.1 4.5",
        stroke_linecap="round",
    )
    x, y = start[0] + dx / 2, start[1] + dy / 2 + 4
    return line + tag("text", f"{inches}″", x=x, y=y, font_size=12, **_FONT)


def _zone(zone: Zone, at: Point, here: Sequence[tuple[Figure | None, str]], goal: bool) -> Markup:
    left, top = -_BOX_WIDE / 2, -_BOX_HIGH / 2
    box = tag(
        "rect",
        x=left,
        y=top,
        width=_BOX_WIDE,
        height=_BOX_HIGH,
        rx=14,
        fill="currentColor",
        fill_opacity=0.12 if goal else 0.06,
        stroke="currentColor",
        stroke_width=2.5 if goal else 1,
        stroke_opacity=1 if goal else 0.45,
        class_="ink-3" if goal else None,
    )
    icon = tag(
        "path",
        d="M3 14V1h9L9.5 4.5L12 8H3" if goal else TERRAIN[zone.terrain],
        transform=f"translate({left + 8} {top + 6})",
        fill="currentColor" if goal else "none",
        stroke="currentColor",
        stroke_width=1.3,
        stroke_linejoin="round",
        stroke_linecap="round",
        class_="ink-3" if goal else None,
    )
    squeezed = {"textLength": 74, "lengthAdjust": "spacingAndGlyphs"} if len(zone.name) > 9 else {}
    name = tag(
        "text", zone.name, x=9, y=top + 18, font_size=13, font_weight=700, **_FONT, **squeezed
    )
    size = min(1.0, (_BOX_WIDE - 4) / (22 * len(here) or 1))
    tokens = [
        _token(mark, 22 * (n - (len(here) - 1) / 2), 0, bool(figure and figure.mine), not figure)
        for n, (figure, mark) in enumerate(here)
    ]
    row = tag("g", *tokens, transform=f"translate(0 11) scale({size:.2f})")
    return tag("g", box, icon, name, row, transform=f"translate({at[0]:.1f} {at[1]:.1f})")


def _token(mark: str, x: float, y: float, mine: bool, is_dashed: bool = False) -> Markup:
    """The player's figures are round, and the enemy's square. A contact is dashed."""
    look = {"fill": "currentColor", "fill_opacity": 0.16, "stroke": "currentColor"}
    if is_dashed:
        look |= {"fill_opacity": 0, "stroke_dasharray": "3 2"}
    corner = 10 if mine else 2
    base = tag("rect", x=x - 10, y=y - 10, width=20, height=20, rx=corner, stroke_width=1.5, **look)
    size = 10 if len(mark) < 3 else 8
    letters = tag("text", mark, x=x, y=y + 3.5, font_size=size, font_weight=700, **_FONT)
    return tag("g", base, letters, class_="ink-0" if mine else "ink-1")
