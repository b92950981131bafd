"""The player's rolls against expectation."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.lab.fairness import fairness
from lonegeneral.saves import games
from lonegeneral.saves.steps import count_faces
from lonegeneral.story.fairness import fairness_blocks
from lonegeneral.web.render import page, store_of


async def dice(request: Request) -> Response:
    with store_of(request).database.reading() as db:
        chosen = request.query_params.get("game")
        game = games.by_id(db, chosen) if chosen else None
        counted = count_faces(db, chosen or None)
    blocks = [
        block
        for (source, _), counts in sorted(counted.items())
        for block in fairness_blocks(source == "real", fairness(counts))
    ]
    return page(request, "dice.html", header=game, blocks=blocks)


ROUTES = [Route("/dice", dice)]
