"""The whole map: terrain, goals, tanks, and the trails and shots of what has just happened."""

import math
from collections.abc import Collection, Iterable, Sequence

from markupsafe import Markup, escape

from lonegeneral.art.tanks import vehicles
from lonegeneral.art.tanks.terrain import (
    UNIT_X,
    UNIT_Y,
    border,
    disc,
    fill,
    line,
    outline,
    place,
    stroke,
    terrain_svg,
)
from lonegeneral.art.tanks.vehicles import INK, PEN, SIDE_COLOURS, at
from lonegeneral.engine.events import Event
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.board import Board
from lonegeneral.rules.tanks.events import Fired, Moved
from lonegeneral.rules.tanks.hexes import Hex
from lonegeneral.rules.tanks.state import Tank

MARGIN = 3
_BURST = "M0,-9L2,-3 8,-6 4,0 9,4 3,4 2,10 -2,4 -8,7 -4,1 -9,-4 -3,-3z"


def view_box(battlefield: Battlefield) -> str:
    return view_box_of(battlefield.board)


def view_box_of(board: Board) -> str:
    xs, ys = zip(*map(place, board.terrain), strict=True)
    pad_x, pad_y = 2 * UNIT_X + MARGIN, UNIT_Y + MARGIN
    width, height = max(xs) - min(xs) + 2 * pad_x, max(ys) - min(ys) + 2 * pad_y
    return f"{min(xs) - pad_x:g} {min(ys) - pad_y:g} {width:g} {height:g}"


def map_svg(
    battlefield: Battlefield,
    tanks: Sequence[Tank],
    smoke: Iterable[Hex] = (),
    events: Sequence[Event] = (),
    label: str = "",
) -> Markup:
    """A picture that stands alone, as in a report. With no label it is decoration."""
    role = f'role="img" aria-label="{escape(label)}"' if label else 'aria-hidden="true"'
    return Markup(
        '<svg xmlns="http://www.w3.org/2000/svg" class="tank-map" '
        f'viewBox="{view_box(battlefield)}" width="400" {role} {PEN}>'
        f"{scenery(battlefield)}{tanks_layer(battlefield, tanks, smoke, events)}</svg>"
    )


def scenery(battlefield: Battlefield) -> Markup:
    board, goals = battlefield.board, [(goal.kind, goal.hexes) for goal in battlefield.goals]
    return Markup(terrain_svg(board) + goals_svg(board, goals))


def tanks_layer(
    battlefield: Battlefield,
    tanks: Sequence[Tank],
    smoke: Iterable[Hex] = (),
    events: Sequence[Event] = (),
    marked: Collection[str] = (),
) -> Markup:
    """Everything that moves or changes. A tank that has had its go is faded and ticked."""
    sides = {tank.name: tank.side for tank in tanks}
    trails = "".join(_trail(e, sides[e.tank]) for e in events if isinstance(e, Moved))
    tracers = "".join(_tracer(event) for event in events if isinstance(event, Fired))
    clouds = "".join(at(*place(spot), vehicles.smoke_svg()) for spot in smoke)
    wrecks = "".join(placed_tank(battlefield, tank, tanks) for tank in tanks if tank.lost)
    fighting = (tank for tank in tanks if tank.status == "active")
    active = "".join(
        placed_tank(battlefield, tank, tanks, tank.name in marked) for tank in fighting
    )
    return Markup(
        f'<g class="past">{trails}</g>{wrecks}{clouds}{active}<g class="past">{tracers}</g>'
    )


def placed_tank(
    battlefield: Battlefield, tank: Tank, tanks: Sequence[Tank], marked: bool = False
) -> Markup:
    x, y = place(tank.at)
    aim = None
    for target in tanks:
        if target.name == tank.target and target.at != tank.at:
            to_x, to_y = place(target.at)
            aim = math.degrees(math.atan2(to_x - x, y - to_y))
    leads = tank.name == battlefield.leaders[tank.side]
    drawing = vehicles.tank_svg(
        tank, battlefield.designs[tank.name], battlefield.tags[tank.name], aim, leads
    )
    if marked:
        drawing = f'<g opacity=".78">{drawing}</g>{at(15, 14, vehicles.badge("marked"))}'
    return Markup(at(x, y, drawing, f'class="placed-tank" data-tank="{escape(tank.name)}"'))


def _trail(move: Moved, side: int) -> str:
    if len(move.path) < 2:
        return ""
    data = line(map(place, move.path))
    colour = SIDE_COLOURS[side].hull if side else SIDE_COLOURS[side].trim
    dashes = "1 5" if side else "5 5"
    start = fill(disc(*place(move.path[0]), 2.8), colour)
    return (
        f'<g opacity=".75">{start}{stroke(data, colour, 2.6, f"stroke-dasharray={dashes!r}")}</g>'
    )


def _tracer(fired: Fired) -> str:
    """From the muzzle to the target's edge. A hit ends in a burst; a miss is a broken line."""
    (x, y), (to_x, to_y) = map(place, fired.line)
    length = math.hypot(to_x - x, to_y - y)
    dx, dy = (to_x - x) / length, (to_y - y) / length
    end = round(to_x - 16 * dx, 1), round(to_y - 16 * dy, 1)
    data = line([(x + 20 * dx, y + 20 * dy), end])
    if fired.effect == "none":
        drawing = stroke(data, INK, 1.2, 'stroke-dasharray="2 4" opacity=".7"')
    else:
        burst = at(*end, fill(_BURST, "#ffd84a", 'stroke="#c2410c" stroke-width="1.2"'))
        drawing = stroke(data, "#c2410c", 2.8) + stroke(data, "#fff3b0", 1.1) + burst
    return f'<g class="tracer">{drawing}</g>'


def goals_svg(board: Board, goals: Sequence[tuple[str, Sequence[Hex]]]) -> str:
    """A flag has its zone outlined. An exit is striped in the colour of the side that uses it."""
    drawn = []
    flags = (spot for kind, hexes in goals if kind == "hold" for spot in hexes)
    for flag in dict.fromkeys(flags):
        zone = [flag, *filter(board.passable, board.neighbours[flag])]
        drawn += [
            fill(outline(zone), "#fff", 'opacity=".16"'),
            stroke(border(zone), "#8f1d1d", 1.6, 'stroke-dasharray="4 4" opacity=".85"'),
            at(*place(flag), flag_svg()),
        ]
    for side, (kind, hexes) in enumerate(goals):
        for spot in hexes if kind in ("escape", "rescue") else ():
            colours = SIDE_COLOURS[side]
            look = f'font-size="10" font-weight="700" fill="{colours.letter}"'
            word = f'<text y="3.5" {look}>EXIT</text>'
            drawn += [
                stroke(outline([spot], 0.86), INK, 3.4),
                stroke(
                    outline([spot], 0.86),
                    colours.hull,
                    3.4,
                    'stroke-dasharray="5 5" stroke-linecap="butt"',
                ),
                at(*place(spot), fill("M-15,-7h30v14h-30z", colours.hull) + word),
            ]
    return "".join(drawn)


def flag_svg() -> str:
    cloth = fill("M-4,-15q5,-3 9,0t9,0v11q-5,3 -9,0t-9,0z", "#d92d2d", f'stroke="{INK}"')
    return fill(disc(-4, 11, 3), INK) + stroke("M-4,11v-27", INK, 2) + cloth
