"""A game's photographs: adding one, the page of each, and their pictures."""

from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.engine.errors import InputError, LoneGeneralError, NotFoundError
from lonegeneral.engine.text import quote
from lonegeneral.play.photographs import Album, read_picture
from lonegeneral.play.session import AnySession
from lonegeneral.story.blocks import Photograph
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.playing import game_page, session_of, url_of
from lonegeneral.web.render import redirect, store_of

_FOR_EVER = "private, max-age=31536000, immutable"  # a picture is named by its hash


async def photographs(request: Request) -> Response:
    form, session, error = await read_form(request), session_of(request), None
    album = Album(session)
    if form.posted:
        try:
            return redirect(_add(session, album, form))
        except LoneGeneralError as refusal:
            error = refusal
    shown = {"in_play": album.in_play(), "taken_back": album.taken_back()}
    return game_page(request, session, "photographs.html", error, **shown)


def _add(session: AnySession, album: Album, form: Form) -> str:
    """Where to go next. It needs no revision: a photograph fits wherever the game has got to."""
    back = form.text("next") or url_of(session)
    if form.request_id and form.request_id == session.header.request:
        return back  # its first answer was lost
    session.request = form.request_id
    upload = next(iter(form.uploads.values()), None)
    if upload is None:
        raise InputError("Choose a picture first.")
    of = form.text("of")
    key = album.add(upload.data, quote(upload.filename), form.text("caption"), of)
    return back if of else f"{url_of(session)}/photographs/{key}?{urlencode({'next': back})}"


async def photograph(request: Request) -> Response:
    form, session, error = await read_form(request), session_of(request), None
    album, key = Album(session), request.path_params["photograph"]
    record = album.record(key)
    back = request.query_params.get("next", f"{url_of(session)}/photographs")
    if form.posted:
        try:
            form.check_stamp(record, "photograph")
            if "remove" in form:
                album.remove(key)
            else:
                album.set_caption(key, form.text("caption"))
            return redirect(back)
        except LoneGeneralError as refusal:
            error = refusal
    shown = {"record": record, "is_damaged": album.is_damaged(key)}
    return game_page(request, session, "photograph.html", error, form=form, **shown)


async def picture(request: Request) -> Response:
    photo = Photograph("", picture=request.path_params["picture"])
    if not (data := read_picture(store_of(request), photo.picture)):
        raise NotFoundError("That picture has been removed, or is damaged.")
    return Response(data, media_type=photo.media_type, headers={"Cache-Control": _FOR_EVER})


ROUTES = [
    Route("/games/{game}/photographs", photographs, methods=["GET", "POST"]),
    Route("/games/{game}/photographs/{photograph}", photograph, methods=["GET", "POST"]),
    Route("/pictures/{picture}", picture),
]
