"""Showing beats on the map: what tanks-replay.js needs, and the page that goes through a battle."""

import json
from collections.abc import Sequence

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.art.tanks import maps, vehicles
from lonegeneral.art.tanks.terrain import place
from lonegeneral.engine.errors import NotFoundError
from lonegeneral.play import tanks
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.state import Tank
from lonegeneral.story.tanks import words
from lonegeneral.story.tanks.recap import Beat
from lonegeneral.story.tracks import activation
from lonegeneral.web.forms import read_form
from lonegeneral.web.playing import game_page, session_of


def map_context(
    battlefield: Battlefield, before: Sequence[Tank], beats: Sequence[Beat]
) -> dict[str, object]:
    """For `parts.map`. `before` is how the tanks stood ahead of the beats."""
    names = {beat.tank for beat in beats}
    changed = (tank for tank in before if tank.name in names and tank.status == "active")
    script = [
        {"kind": b.kind, "tank": b.tank, "path": [*map(place, getattr(b.event, "path", ()))]}
        for b in beats
    ]
    return {
        "words": words,
        "activation": activation,
        "vehicles": vehicles,
        "battlefield": battlefield,
        "view_box": maps.view_box(battlefield),
        "scenery": maps.scenery(battlefield),
        "earlier": Markup().join(maps.placed_tank(battlefield, t, before) for t in changed),
        "beats": beats,
        "beat_data": json.dumps(script, separators=(",", ":")),
    }


async def replay(request: Request) -> Response:
    """Go 0 is the deployment."""
    session, form = session_of(request, "tanks"), await read_form(request)
    if session.state.table:
        raise NotFoundError("A battle with miniatures has no replay. Its report tells it.")
    battlefield, (goes, positions) = Battlefield(session.setup), tanks.replay(session)
    number = form.number("go", "the go", 0, len(goes), 0)
    go = goes[number - 1] if number else None
    before, now = positions[max(number - 1, 0)], positions[number]
    turns = [position.turn for position in positions[:-1]]
    context = {
        **map_context(battlefield, before.tanks, go.beats if go else ()),
        "tanks_layer": maps.tanks_layer(battlefield, now.tanks, now.smoke, go.events if go else ()),
        "go": go,
        "number": number,
        "last": len(goes),
        "turn": before.turn,
        "turn_starts": {turn: turns.index(turn) + 1 for turn in turns},
    }
    return game_page(request, session, "tanks/replay.html", None, **context)


ROUTES = [Route("/games/{game}/replay", replay)]
