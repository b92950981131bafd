"""All that the player has made, starting something new, and taking in a shared file."""

import io

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.content.files import MAX_CONTENT_BYTES, check_size
from lonegeneral.engine.errors import InputError, LoneGeneralError
from lonegeneral.engine.text import quote
from lonegeneral.play.editor import sharing, works
from lonegeneral.play.editor.outline import Outline
from lonegeneral.saves.store import Store
from lonegeneral.web.editor.shared import address
from lonegeneral.web.forms import read_form
from lonegeneral.web.render import page, redirect, store_of

MAX_SHARED_BYTES = 10 * MAX_CONTENT_BYTES


async def index(request: Request) -> Response:
    form, store, error = await read_form(request), store_of(request), None
    if form.posted:
        try:
            if (upload := form.uploads.get("file")) is None:
                raise InputError("Choose a shared file first.")
            check_size(data := upload.data, MAX_SHARED_BYTES, source := quote(upload.filename))
            return redirect(address(sharing.take(store, io.BytesIO(data), source)))
        except LoneGeneralError as refused:
            error = refused
    made = [(outline, _made(store, outline)) for outline in works.OUTLINES.values()]
    return page(request, "editor/index.html", error, made=made, address=address)


def _made(store: Store, outline: Outline) -> list[works.Work | str]:
    """Each one, or why it cannot be opened."""
    found: list[works.Work | str] = []
    for name in works.names(store, outline):
        try:
            found.append(works.open_work(store, outline, name))
        except InputError as error:
            found.append(str(error))
    return found


async def new(request: Request) -> Response:
    form, store, error = await read_form(request), store_of(request), None
    outline = works.outline_of(request.path_params["topic"])
    if form.posted:
        try:
            return redirect(
                address(works.create(store, outline, form.text("title"), form.text("from")))
            )
        except LoneGeneralError as refused:
            error = refused
    sources = list(works.sources(store, outline).items())
    first = next(
        (
            k
            for k, s in outline.starters(store).items()
            if s.get("setting", "?") == form.text("setting")
        ),
        "",
    )
    shown = {"outline": outline, "sources": sources, "first": first}
    return page(request, "editor/new.html", error, form=form, mood=outline.mood, **shown)
