"""Painting a tank scenario's map. `editor-map.js` fills in the form as the thumb moves."""

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from lonegeneral.art.tanks.maps import MARGIN, view_box_of
from lonegeneral.art.tanks.terrain import FIELDS, GROUND, UNIT_X, UNIT_Y, terrain_svg
from lonegeneral.art.tanks.vehicles import PEN
from lonegeneral.engine.errors import LoneGeneralError, NotFoundError
from lonegeneral.play.editor import pictures, tank_scenario
from lonegeneral.play.editor.outline import Entry
from lonegeneral.play.editor.works import Work
from lonegeneral.rules.tanks import board
from lonegeneral.web.editor.shared import address, editor_page, work_of
from lonegeneral.web.forms import read_form
from lonegeneral.web.render import redirect

_WET_PAINT = {"open": FIELDS[0], "road": "#e9dfc2", **GROUND}


async def painter(request: Request) -> Response:
    form, work, error = await read_form(request), _tank_work(request), None
    if form.posted:
        try:
            form.check_stamp(_painted(work.root), "map")
            tank_scenario.paint(work.root, form.values)
            work.save()
            return redirect(address(work))
        except LoneGeneralError as refused:
            error, work = refused, _tank_work(request)
    brushes = [(sign, name, _WET_PAINT[name], _swatch(sign)) for sign, name in board.SIGNS.items()]
    return editor_page(
        request,
        work,
        "map",
        error,
        form=form,
        painted=_painted(work.root),
        layers=pictures.map_layers(work.root),
        brushes=brushes,
        board=board,
        pieces=tank_scenario,
        pen=Markup(PEN),
        units=[UNIT_X, UNIT_Y, MARGIN],
    )


async def picture(request: Request) -> Response:
    """The map as the form now has it. Nothing is stored."""
    root = _tank_work(request).root
    tank_scenario.paint(root, (await read_form(request)).values)
    return HTMLResponse(pictures.map_layers(root))


def map_svg(root: Entry) -> Markup:
    found = tank_scenario.board_in(root)
    if not found or not found.terrain:
        return Markup()
    return _svg(view_box_of(found), pictures.map_layers(root))


def _swatch(sign: str) -> Markup:
    """One hex of a terrain: C3, on a map that has no other."""
    rows = [board.NO_HEX * 5] * 5
    rows[2] = f"{board.NO_HEX * 2}{sign}{board.NO_HEX * 2}"
    alone = board.board_of("\n".join(rows))
    return _svg(view_box_of(alone), Markup(terrain_svg(alone)))


def _svg(box: str, layers: Markup) -> Markup:
    return Markup('<svg viewBox="{}" aria-hidden="true" {}>{}</svg>').format(
        box, Markup(PEN), layers
    )


def _painted(root: Entry) -> object:
    """All that the painter's form can change, and what it names."""
    tanks = [(tank.name, tank["at"]) for tank in tank_scenario.all_tanks(root)]
    return (
        root["map"],
        tanks,
        [(goal.place, goal["hexes"]) for goal in tank_scenario.marked_goals(root)],
    )


def _tank_work(request: Request) -> Work:
    work = work_of(request)
    if work.outline is not tank_scenario.TANK_SCENARIO:
        raise NotFoundError("Only a tank scenario has a map.")
    return work
