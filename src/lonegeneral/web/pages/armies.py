"""The barracks' addresses."""

from starlette.routing import Route

from lonegeneral.web.barracks import adding, browsing, editing, preview

_FORM = ["GET", "POST"]
ROUTES = [
    Route("/armies", browsing.barracks),
    Route("/armies/show", browsing.show),
    Route("/armies/export", browsing.export),
    Route("/armies/trait", browsing.trait, methods=_FORM),
    Route("/armies/add", preview.add, methods=_FORM),
    Route("/armies/trim", adding.trim, methods=_FORM),
    Route("/armies/copy", adding.copy, methods=["POST"]),
    Route("/armies/identity", editing.identity, methods=_FORM),
    Route("/armies/unit", editing.unit, methods=_FORM),
    Route("/armies/pick", editing.pick, methods=_FORM),
    Route("/armies/delete", editing.delete, methods=["POST"]),
]
