"""A table for miniatures, from above: deployment zones, terrain and markers."""

from markupsafe import Markup

from lonegeneral.art.svg import picture, tag
from lonegeneral.art.zones import TERRAIN
from lonegeneral.rules.campaign.table.missions import Layout, Piece

_WIDTH, _FOOT = 360, 12
_FONT = {"font_family": "system-ui, sans-serif", "text_anchor": "middle", "fill": "currentColor"}
_COLOURS = {"woods": "#4f8f4a", "building": "#a9784b", "rocks": "#8a8f98", "water": "#4b93c9"}
_NAMES = {"woods": "Woods", "building": "Ruins", "rocks": "Rocks", "water": "Marsh"}


def layout_svg(layout: Layout, label: str = "") -> Markup:
    """The enemy's edge is at the top, and each square of the grid is a foot across."""
    inch = _WIDTH / layout.width
    depth, zone = layout.depth * inch, layout.zone * inch
    grid = [f"M{x * inch:g} 0V{depth:g}" for x in range(0, layout.width + 1, _FOOT)]
    grid += [f"M0 {y * inch:g}H{_WIDTH}" for y in range(0, layout.depth + 1, _FOOT)]
    parts = [tag("path", d="".join(grid), stroke="currentColor", stroke_opacity=0.3, fill="none")]
    for ink, top, line, words in ((1, 0, -5, "The enemy"), (0, depth - zone, depth + 14, "You")):
        look = {"fill": "currentColor", "fill_opacity": 0.16}
        strip = tag("rect", y=top, width=_WIDTH, height=zone, **look)
        text = f"{words}, within {layout.zone}″ of this edge"
        name = tag("text", text, x=_WIDTH / 2, y=line, font_size=12, font_weight=700, **_FONT)
        parts.append(tag("g", strip, name, class_=f"ink-{ink}"))
    parts += [_piece(piece, inch) for piece in layout.pieces]
    parts += [_marker(n, x * inch, y * inch) for n, (x, y) in enumerate(layout.markers, 1)]
    table = tag("g", *parts, transform="translate(1 19)")
    return picture(_WIDTH + 2, depth + 38, label, table, css="layout")


def layout_text(layout: Layout) -> str:
    """The same in words."""
    things = [(f"Marker {n}", *marker) for n, marker in enumerate(layout.markers, 1)]
    things += [(_NAMES[piece.terrain], piece.x, piece.y) for piece in layout.pieces]
    lines = (f"{name}: {x}″ from your left, {layout.depth - y}″ in." for name, x, y in things)
    return "\n".join([f"Each army deploys within {layout.zone}″ of its own edge.", *lines])


def _piece(piece: Piece, inch: float) -> Markup:
    colour, size = _COLOURS[piece.terrain], 7 * inch
    ground = tag(
        "rect",
        x=-size / 2,
        y=-size / 2,
        width=size,
        height=size,
        rx=3 if piece.terrain == "building" else size / 2.4,
        fill=colour,
        fill_opacity=0.35,
        stroke=colour,
    )
    line = {"fill": "none", "stroke": "currentColor", "stroke_linejoin": "round"}
    icon = tag("path", d=TERRAIN[piece.terrain], transform="translate(-7 -13)", **line)
    name = tag("text", _NAMES[piece.terrain], y=11, font_size=9, **_FONT)
    at = f"translate({piece.x * inch:g} {piece.y * inch:g})"
    return tag("g", ground, icon, name, transform=at)


def _marker(number: int, x: float, y: float) -> Markup:
    disc = tag("circle", cx=x, cy=y, r=10, fill="#f4cf5d", stroke="#201b26", stroke_width=1.5)
    font = {**_FONT, "fill": "#201b26", "font_size": 12, "font_weight": 700}
    return disc + tag("text", str(number), x=x, y=y + 4, **font)
