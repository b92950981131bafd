"""A game's reports, full and short: to read, to save, or to post on a blog."""

import base64
import io
import zipfile
from collections.abc import Iterable, Mapping
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.engine.errors import InputError
from lonegeneral.play import reports
from lonegeneral.play.session import AnySession
from lonegeneral.story.blog import PLACE, PictureFile
from lonegeneral.web.documents import Document, ask_about, document
from lonegeneral.web.forms import read_form, stamp
from lonegeneral.web.playing import game_page, session_of
from lonegeneral.web.render import attachment

_Listed = tuple[str, str, str, str]
"""A picture's file name and caption, and then its SVG or else the name that it is stored under."""


async def report(request: Request, short: bool, suffix: str = "") -> Response:
    return await document(
        request, session_of(request), _report, short, suffix=suffix, template="report.html"
    )


def _report(session: AnySession, short: bool) -> Document:
    return session.name, reports.report_blocks(session, short)


async def post(request: Request, short: bool) -> Response:
    session = session_of(request)
    html, pictures = await ask_about(request, session, _post, short)
    return game_page(
        request,
        session,
        "post.html",
        short=short,
        html=html,
        pictures=pictures,
        stamp=stamp(pictures),
        place=PLACE,
    )


def _post(session: AnySession, short: bool) -> tuple[str, list[_Listed]]:
    written = reports.post(session, short)
    return written.html, _listed(written.pictures)


def _listed(pictures: Iterable[PictureFile]) -> list[_Listed]:
    return [
        (each.name, each.caption, each.source, "")
        if isinstance(each.source, str)
        else (each.name, each.caption, "", each.source.picture)
        for each in pictures
    ]


async def pictures(request: Request, short: bool) -> Response:
    """A zip of the stored photographs and the drawings, which the page sends as PNG in base64."""
    session, form = session_of(request), await read_form(request)
    sent = {name: form.text(name) for name in form.values}
    archive = await ask_about(request, session, _zipped, short, sent)
    headers = attachment(f"{session.name} pictures.zip")
    return Response(archive, media_type="application/zip", headers=headers)


def _zipped(session: AnySession, short: bool, sent: Mapping[str, str]) -> bytes:
    wanted = reports.post(session, short).pictures
    if sent.get("stamp") != stamp(_listed(wanted)):
        raise InputError("The game has moved on since this page was opened. Reload it.")
    with zipfile.ZipFile(written := io.BytesIO(), "w") as archive:
        for picture in wanted:
            source = picture.source
            data = _drawn(picture.name, sent) if isinstance(source, str) else source.read()
            archive.writestr(picture.name, data)
    return written.getvalue()


def _drawn(name: str, sent: Mapping[str, str]) -> bytes:
    try:
        return base64.b64decode(sent[name], validate=True)
    except (KeyError, ValueError):
        raise InputError(f"The picture {name} did not arrive. Reload the page.") from None


ROUTES = [
    route
    for path, short in (("/games/{game}/report", False), ("/games/{game}/short-report", True))
    for route in (
        Route(path, partial(report, short=short)),
        Route(f"{path}.html", partial(report, short=short, suffix="html")),
        Route(f"{path}.md", partial(report, short=short, suffix="md")),
        Route(f"{path}/post", partial(post, short=short)),
        Route(f"{path}/pictures.zip", partial(pictures, short=short), methods=["POST"]),
    )
]
