"""A game's report, to read or to save."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.play.reports import report_blocks
from lonegeneral.play.session import AnySession
from lonegeneral.web.documents import Document, document
from lonegeneral.web.playing import session_of


async def report(request: Request, suffix: str = "") -> Response:
    return await document(request, session_of(request), _report, suffix=suffix)


def _report(session: AnySession) -> Document:
    return session.name, report_blocks(session)


ROUTES = [
    Route("/games/{game}/report", report),
    Route("/games/{game}/report.html", partial(report, suffix="html")),
    Route("/games/{game}/report.md", partial(report, suffix="md")),
]
