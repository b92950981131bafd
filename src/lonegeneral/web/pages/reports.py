"""A game's report, to read or to save."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.play.reports import report
from lonegeneral.web.playing import session_of
from lonegeneral.web.render import document, download


async def report_page(request: Request) -> Response:
    return document(report(session_of(request), "html"))


async def report_html(request: Request) -> Response:
    session = session_of(request)
    return download(report(session, "html"), f"{session.name}.html", "text/html")


async def report_markdown(request: Request) -> Response:
    session = session_of(request)
    return download(report(session, "md"), f"{session.name}.md", "text/markdown")


ROUTES = [
    Route("/games/{game}/report", report_page),
    Route("/games/{game}/report.html", report_html),
    Route("/games/{game}/report.md", report_markdown),
]
