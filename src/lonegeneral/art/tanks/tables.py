"""Pictures for a battle with miniatures: the measured map, the roll call, and a tank's arcs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from markupsafe import Markup, escape

from lonegeneral.art.tanks import vehicles
from lonegeneral.art.tanks.maps import flag_svg, placed_tank
from lonegeneral.art.tanks.terrain import (
    FIELDS,
    UNIT_X,
    UNIT_Y,
    disc,
    fill,
    landscape_svg,
    outline,
    place,
    stroke,
)
from lonegeneral.art.tanks.vehicles import INK, PEN, SIDE_COLOURS, at
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.platoons import Design
from lonegeneral.rules.tanks.state import Tank
from lonegeneral.rules.tanks.table.layout import Layout
from lonegeneral.rules.tanks.victory import FLAG_RANGE

HEX = 2 * UNIT_Y
LEFT, TOP = -2 * UNIT_X, -UNIT_Y
MOST_RULES = 14
PLACE_WIDTH, ROW_HEIGHT = 60, 66


def measured_map(battlefield: Battlefield, tanks: Sequence[Tank], label: str) -> Markup:
    """The table from above, with a tape along its north and west edges. A reserve is faded."""
    layout = Layout(battlefield.board, battlefield.scale)
    unit = HEX / layout.scale.length
    width, height = (round(length * unit, 1) for length in layout.size)
    edge = f"M{LEFT:g},{TOP:g}h{width:g}v{height:g}h{-width:g}z"
    box = f"{LEFT - 26:g} {TOP - 18:g} {width + 38:g} {height + 26:g}"
    drawing = [
        fill(f"M{LEFT - 26:g},{TOP - 18:g}h{width + 38:g}v{height + 26:g}H{LEFT - 26:g}z", "#fff"),
        fill(edge, FIELDS[0]),
        fill(outline(layout.gaps), "#55574a"),
        landscape_svg(battlefield.board),
        *_tapes(layout, unit),
        stroke(edge, "#3b3d2c", 2),
        *_goals(battlefield),
    ]
    for tank in tanks:
        fade = 0.5 if tank.status == "reserve" else 1
        drawing.append(f'<g opacity="{fade}">{placed_tank(battlefield, tank, ())}</g>')
    return _picture(box, label, "".join(drawing))


def _tapes(layout: Layout, unit: float) -> Iterator[str]:
    across, down = layout.size
    steps = (1, 2, 3, 6, 12, 24) if layout.scale.unit == "in" else (1, 2, 5, 10, 20, 50)
    step = next(step for step in steps if max(layout.size) / step <= MOST_RULES)
    look, rules = f'font-size="10" fill="{INK}"', ""
    for length in range(step, across + 1, step):
        x = round(LEFT + length * unit, 1)
        rules += f"M{x:g},{TOP - 3:g}V{TOP + down * unit:.1f}"
        yield f'<text x="{x:g}" y="{TOP - 6:g}" {look}>{length}</text>'
    for length in range(step, down + 1, step):
        y = round(TOP + length * unit, 1)
        rules += f"M{LEFT - 3:g},{y:g}H{LEFT + across * unit:.1f}"
        yield f'<text x="{LEFT - 14:g}" y="{y + 3.5:g}" {look}>{length}</text>'
    yield f'<text x="{LEFT - 12:g}" y="{TOP - 6:g}" {look}>{layout.scale.unit}</text>'
    yield stroke(rules, "#3b3d2c", 0.6, 'opacity=".45"')


def _goals(battlefield: Battlefield) -> Iterator[str]:
    flags = battlefield.scenario.flags
    for number, flag in enumerate(flags, 1):
        zone = stroke(disc(0, 0, FLAG_RANGE * HEX), "#8f1d1d", 1.6, 'stroke-dasharray="4 4"')
        name = at(5, -10, vehicles.letter(str(number), "#fff")) if flags[1:] else ""
        yield at(*place(flag), zone + flag_svg() + name)
    for side, goal in enumerate(battlefield.goals):
        colours = SIDE_COLOURS[side]
        word = f'<text y="3.5" font-size="10" font-weight="700" fill="{colours.letter}">EXIT</text>'
        for spot in goal.hexes if goal.kind in ("escape", "rescue") else ():
            yield at(
                *place(spot), fill(disc(0, 0, HEX / 2), colours.hull, f'stroke="{INK}"') + word
            )


def roll_call(battlefield: Battlefield, tanks: Sequence[Tank], label: str) -> Markup:
    """Each platoon in a row, with its damage and its wrecks. One that is off the table is faded."""
    width = PLACE_WIDTH * max(4, *(len(force.tank) for force in battlefield.forces))
    drawing = fill(f"M0,0H{width}V{2 * ROW_HEIGHT}H0z", FIELDS[0])
    for side in (0, 1):
        row = [tank for tank in tanks if tank.side == side]
        for number, tank in enumerate(row):
            x = width / 2 + PLACE_WIDTH * (number - (len(row) - 1) / 2)
            fade = 0.35 if tank.status in ("reserve", "escaped") else 1
            paraded = _upright(battlefield, replace(tank, facing="S" if side else "N"))
            drawing += at(x, ROW_HEIGHT * (1.5 - side), paraded, f'opacity="{fade}"')
    return _picture(f"0 0 {width} {2 * ROW_HEIGHT}", label, drawing)


def _upright(battlefield: Battlefield, tank: Tank) -> str:
    design, leads = battlefield.designs[tank.name], tank.name in battlefield.leaders
    return vehicles.tank_svg(tank, design, battlefield.tags[tank.name], None, leads)


def arcs_svg(design: Design, side: int, tag: str = "") -> Markup:
    """A tank inside its arcs, each with its armour. The lines are true, to sight along."""
    colours = SIDE_COLOURS[side]
    front, rear = "M0,0L-43.3,-25A50,50 0 0 1 43.3,-25z", "M0,0L25,43.3A50,50 0 0 1 -25,43.3z"
    edge = f'stroke="{INK}" stroke-width=".8"'
    places = ((0, -39, design.front), (-35, 9, design.side), (35, 9, design.side))
    numbers = "".join(
        f'<text x="{x}" y="{y + 5}" font-size="15" font-weight="700" fill="{INK}">{armour}</text>'
        for x, y, armour in (*places, (0, 37, design.rear))
    )
    tank = vehicles.hull(design, side, colours) + vehicles.turret(design, side, colours)
    ground = fill(disc(0, 0, 50), "#ecebdc", edge) + fill(front, "#c9cc9b", edge)
    ground += fill(rear, "#fff", edge)
    return vehicles.icon(ground + tank + vehicles.letter(tag, colours.letter) + numbers, 120, 51)


def _picture(box: str, label: str, drawing: str) -> Markup:
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="table-map" viewBox="{box}" width="400" '
        f'role="img" aria-label="{escape(label)}" {PEN}>{drawing}</svg>'
    )
