"""Tanks from above, nose up. The first side's are pale and angular, the second's dark and round."""

from typing import NamedTuple

from markupsafe import Markup, escape

from lonegeneral.art.tanks.terrain import disc, fill, stroke
from lonegeneral.rules.tanks.hexes import FACINGS
from lonegeneral.rules.tanks.platoons import Design
from lonegeneral.rules.tanks.state import Tank

INK = "#17191c"
ALARM = "#c81e1e"
PEN = 'stroke-linejoin="round" stroke-linecap="round" text-anchor="middle" font-family="sans-serif"'


class Colours(NamedTuple):
    hull: str
    turret: str
    trim: str
    letter: str


SIDE_COLOURS = (
    Colours("#f0a52c", "#ffd57a", "#8a4d08", INK),
    Colours("#27509f", "#16306b", "#9cc2ff", "#ffffff"),
)
BURNT = Colours("#45403c", "#2c2927", "#77706a", "#b9b1a8")
_WRECK_LETTERS = (SIDE_COLOURS[0].hull, SIDE_COLOURS[1].trim)
_EDGE = f'stroke="{INK}" stroke-width="1"'
_STAR = "M0,-5.6L1.6,-2 5.4,-1.7 2.5,.9 3.4,4.7 0,2.7 -3.4,4.7 -2.5,.9 -5.4,-1.7 -1.6,-2z"
_FLAME = "M0,-7C1,-3 5,-2 4.5,2A4.5,4.5 0 0 1 -4.5,2C-4.5,0 -3,-1 -2.5,-3C-1,-2 -1,-5 0,-7z"


def at(x: float, y: float, drawing: str, more: str = "") -> str:
    return f'<g transform="translate({x:g} {y:g})" {more}>{drawing}</g>'


def hull(design: Design, side: int, colours: Colours) -> str:
    """Thicker armour makes a bigger tank."""
    wide, long = 7.5 + 0.9 * design.side + 0.3 * design.front, 11.5 + 0.9 * design.front
    w, n = round(wide - 2, 1), round(long, 1)
    tracks = f"M{-wide:g},{3 - n:g}V{n - 1:g}M{wide:g},{3 - n:g}V{n - 1:g}"
    if side == 0:
        body = f"M0,{-n - 3:g}L{w + 1:g},{4 - n:g}V{n - 1:g}H{-w - 1:g}V{4 - n:g}z"
    else:
        nose = f"C{-w - 1:g},{-n - 5:g} {w + 1:g},{-n - 5:g} {w + 1:g},{6 - n:g}"
        body = f"M{-w - 1:g},{6 - n:g}{nose}V{n - 1:g}H{-w - 1:g}z"
    butt = 'stroke-linecap="butt"'
    return (
        stroke(tracks, INK, 5.4, butt)
        + stroke(tracks, "#70757a", 3.4, f'{butt} stroke-dasharray="1.2 1.8"')
        + fill(body, colours.hull, _EDGE)
        + stroke(f"M-4.5,{4 - n:g}L0,{0.6 - n:g}L4.5,{4 - n:g}", colours.trim, 1.5)
        + stroke(f"M-4,{n - 3:g}h8m-8,-2h8", colours.trim, 0.9)
    )


def turret(design: Design, side: int, colours: Colours) -> str:
    """A tank with no turret carries its gun in a long, square casemate."""
    reach = 15 + 2 * design.gun
    barrel = f"M0,0V{-reach}"
    if not design.turret:
        house = "M-5,-9h10l2.5,5v12h-15v-12z"
    else:
        house = disc(0, 0, 7.4) if side else "M-3.8,-7.6h7.6l3.8,5v7l-2.6,3h-10l-2.6,-3v-7z"
    rim = f'stroke="{colours.trim if side else INK}" stroke-width="1"'
    return (
        stroke(barrel, INK, 3.8, 'stroke-linecap="butt"')
        + stroke(barrel, "#e8e6df" if colours is not BURNT else colours.trim, 1.6)
        + fill(f"M-2.6,{-reach - 1}h5.2v3.4h-5.2z", INK)
        + fill(house, colours.turret, rim)
    )


def letter(tag: str, colour: str) -> str:
    """A longer tag is set smaller, to stay on the turret."""
    size = (10.5, 10.5, 9, 7)[len(tag)]
    look = f'font-size="{size}" font-weight="700" fill="{colour}"'
    return f'<text y="{size * 0.36:.1f}" {look}>{escape(tag)}</text>'


def armour_arcs(side: int) -> str:
    """A heavy line on the three front sides, a dotted one on the flanks, and none behind."""
    front, colour = "M-23.4,0L-11.7,-20.3H11.7L23.4,0", SIDE_COLOURS[side].hull
    flanks = "M-21.5,3.4L-12.5,19M21.5,3.4L12.5,19"
    return (
        stroke(front, "#fff" if side else INK, 4.4)
        + stroke(front, colour, 2.8)
        + stroke(
            flanks,
            SIDE_COLOURS[side].turret if side else SIDE_COLOURS[0].trim,
            1.6,
            'stroke-dasharray=".1 3.4"',
        )
    )


def tank_svg(tank: Tank, design: Design, tag: str, aim: float | None, leads: bool) -> str:
    """A tank about the origin. `aim` is its turret's bearing in degrees, if it has fired."""
    heading = 60 * FACINGS.index(tank.facing)
    if tank.lost:
        return _wreck(tank, design, tag, heading)
    colours = SIDE_COLOURS[tank.side]
    bearing = heading if aim is None or not design.turret else aim
    body = armour_arcs(tank.side) + hull(design, tank.side, colours)
    return (
        fill(disc(1.5, 2, 17), "#000", 'opacity=".2"')
        + (_crosshairs() if tank.exposed else "")
        + f'<g class="hull" transform="rotate({heading})">{body}</g>'
        + f'<g class="turret" transform="rotate({bearing:.0f})">'
        + turret(design, tank.side, colours)
        + "</g>"
        + letter(tag, colours.letter)
        + (at(-16, -13, badge("leader")) if leads else "")
        + (at(16, -13, badge("rattled")) if tank.rattled else "")
        + (at(-15, 14, badge(tank.damage)) if tank.damage else "")
        + (at(0, 18, badge("crippled")) if tank.crippled else "")
    )


def _crosshairs() -> str:
    ring = disc(0, 0, 21.5) + "M-27,0h9m36,0h9M0,-27v9m0,36v9"
    return fill(disc(0, 0, 21.5), ALARM, 'opacity=".3"') + stroke(ring, ALARM, 2)


def _wreck(tank: Tank, design: Design, tag: str, heading: int) -> str:
    body = f'<g transform="rotate({heading + 14})">{hull(design, tank.side, BURNT)}</g>'
    gun = f'<g transform="rotate({heading + 130})">{turret(design, tank.side, BURNT)}</g>'
    if tank.status == "abandoned":
        sign = stroke("M7,-3v-15", INK, 1.4) + fill("M7,-18h10v7h-10z", "#fff", _EDGE)
    else:
        plume = disc(9, -13, 4.5) + disc(14, -18, 5.5) + disc(21, -21, 4)
        sign = fill(plume, "#2a2725", 'opacity=".5"') + at(7, -7, flame())
    scorch = fill(disc(0, 0, 18), "#2a2018", 'opacity=".3"')
    name = letter(tag, _WRECK_LETTERS[tank.side])
    return f'{scorch}<g transform="scale(.82)">{body}{gun}{name}</g>{sign}'


def flame() -> str:
    return fill(_FLAME, "#f26a1b") + fill(_FLAME, "#ffd84a", 'transform="translate(0 2) scale(.5)"')


def badge(kind: str) -> str:
    """A small sign, told from the others by its shape."""
    white = 'stroke="#fff" stroke-width="1"'
    box = "M-6,-6h12v12h-12z"
    return {
        "leader": fill(disc(0, 0, 6.6), INK) + fill(_STAR, "#ffe066"),
        "rattled": fill("M0,-7.5L7.5,5.5h-15z", "#ffe14d", _EDGE)
        + stroke("M0,-2.6v3.4m0,2.6v.1", INK, 1.8),
        "tracks": fill(box, ALARM, white) + stroke(disc(0, 0, 3.4) + "M-4,4L4,-4", "#fff", 1.4),
        "gun": fill(box, ALARM, white) + stroke("M-2.4,4v-4.4l5,-3.4", "#fff", 2.2),
        "crippled": fill(disc(0, 0, 6.6), "#fff", _EDGE)
        + stroke("M-3.4,0h6.8M0,-3.4v6.8", ALARM, 2.4),
        "marked": fill(disc(0, 0, 6), INK, white) + stroke("M-3,0l2,2.4l4,-4.6", "#fff", 1.7),
        "exposed": f'<g transform="scale(.32)">{_crosshairs()}</g>',
    }[kind]


def smoke_svg() -> str:
    puffs = ((-12, 3, 11), (0, -9, 12), (12, 1, 11), (3, 10, 11), (-6, -1, 12))
    shade = "".join(disc(x + 1.5, y + 2, r) for x, y, r in puffs)
    curls = "M-15,3a6,6 0 0 1 9,-4M-3,-11a6,6 0 0 1 10,2M4,11a6,6 0 0 0 10,-5"
    cloud = fill(shade, "#70777c") + fill("".join(disc(*puff) for puff in puffs), "#eef0f1")
    return f'<g opacity=".9">{cloud}{stroke(curls, "#a4abb0", 1.3)}</g>'


def icon(drawing: str, size: int, reach: int = 28) -> Markup:
    """A drawing about the origin as a picture of its own, beside words that say the same."""
    box = f"{-reach} {-reach} {2 * reach} {2 * reach}"
    return Markup(
        f'<svg class="tank-icon" viewBox="{box}" width="{size}" height="{size}" '
        f'aria-hidden="true" {PEN}>{drawing}</svg>'
    )


def portrait(design: Design, side: int = 0, size: int = 48, tag: str = "") -> Markup:
    colours = SIDE_COLOURS[side]
    drawing = hull(design, side, colours) + turret(design, side, colours)
    return icon(at(0, 3, drawing + letter(tag, colours.letter)), size, 22)
