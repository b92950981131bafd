"""A scenario's table or map, drawn from as much of it as makes sense yet."""

from contextlib import suppress

from markupsafe import Markup

from lonegeneral.art.tanks import vehicles
from lonegeneral.art.tanks.maps import goals_svg
from lonegeneral.art.tanks.terrain import place, terrain_svg
from lonegeneral.art.zones import sketch_svg
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import fold
from lonegeneral.play import pool
from lonegeneral.play.editor.outline import Entry
from lonegeneral.play.editor.tank_scenario import all_tanks, board_in
from lonegeneral.rules.pool.field import Field, deploy
from lonegeneral.rules.pool.state import PoolSetup
from lonegeneral.rules.tanks.board import Board
from lonegeneral.rules.tanks.hexes import bearings
from lonegeneral.rules.tanks.platoons import STANDARD
from lonegeneral.rules.tanks.state import Tank
from lonegeneral.rules.tanks.tags import tags_for


def sketch(root: Entry) -> Markup:
    with suppress(InputError):
        scenario = root.loaded()
        setup = PoolSetup(setting=pool.setting_of(scenario, root.store), scenario=scenario)
        goals = [stage.zone for stage in scenario.stage]
        return sketch_svg(scenario, Field(setup, deploy(setup)).figures, goals)
    return Markup()


def map_layers(root: Entry) -> Markup:
    """To go inside an `<svg>`. A tank in the water is shown there."""
    board = board_in(root)
    if board is None:
        return Markup()
    goals = [
        (goal["kind"], [spot for spot in map(str.upper, goal["hexes"]) if spot in board.terrain])
        for side in root.children("side")
        for goal in side.children("goal")
    ]
    return Markup(terrain_svg(board) + goals_svg(board, goals) + _tanks(root, board))


def _tanks(root: Entry, board: Board) -> str:
    placed = {entry: entry["at"].strip().upper() for entry in all_tanks(root)}
    tags, drawn = tags_for(entry.name for entry in placed), []
    for entry, spot in ((entry, spot) for entry, spot in placed.items() if spot in board.terrain):
        with suppress(InputError):
            member, side = entry.loaded(), int(entry.place[1])
            own = [
                d.loaded()
                for d in entry.owner.children("design")
                if fold(d.name) == fold(member.design)
            ]
            design = next(
                (d for d in (*own, *STANDARD) if fold(d.name) == fold(member.design)), STANDARD[1]
            )
            foes = [
                at
                for e, at in placed.items()
                if e.place[1] != side and at in board.terrain and at != spot
            ]
            facing = member.facing or (bearings(spot, foes[0])[0] if foes else "N")
            tank = Tank(member.name, side, spot, facing, "active", crippled=member.crippled)
            picture = vehicles.tank_svg(tank, design, tags[entry.name], None, entry.place[-1] == 0)
            drawn.append(
                vehicles.at(*place(spot), picture, 'opacity=".6"' if member.reserve else "")
            )
    return "".join(drawn)
