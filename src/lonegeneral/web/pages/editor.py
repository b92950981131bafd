"""Make your own: the addresses of the editor."""

from starlette.routing import Route

from lonegeneral.web.editor import entries, painting, shelf, whole

_BOTH = ["GET", "POST"]
_WORK = "/editor/{topic}/{name}"
ROUTES = [
    Route("/editor", shelf.index, methods=_BOTH),
    Route("/editor/{topic}", shelf.new, methods=_BOTH),
    Route(_WORK, whole.overview, methods=_BOTH),
    Route(f"{_WORK}/file", whole.share),
    Route(f"{_WORK}/map", painting.painter, methods=_BOTH),
    Route(f"{_WORK}/map/picture", painting.picture),
    Route(f"{_WORK}/{{place:path}}", entries.at_place, methods=_BOTH),
]
