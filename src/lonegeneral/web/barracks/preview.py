"""Adding a list: it is read, shown with what was guessed, corrected, and only then stored."""

import zlib
from base64 import b64decode, b64encode
from dataclasses import replace

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.armies.model import MAX_BYTES
from lonegeneral.engine.code_pages import CODE_PAGES
from lonegeneral.engine.errors import InputError
from lonegeneral.play.armies import free_name, store_army, unknown_rules
from lonegeneral.web.army_picker import SentList, sent_list
from lonegeneral.web.barracks.adding import ticked
from lonegeneral.web.barracks.corrections import corrected, doubts_of
from lonegeneral.web.barracks.shared import barracks_page, link
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.render import redirect, store_of


async def add(request: Request) -> Response:
    form, error = await read_form(request), None
    if form.posted:
        try:
            if "packed" in form or "previewed" in form:
                return _preview(request, form, _carried(form))
            if sent := sent_list(form, "list"):
                return _preview(request, Form(), sent)
            raise InputError("Paste a list or choose a file first.")
        except InputError as refused:
            error = refused
    return barracks_page(request, "add", error, form=form)


def _preview(request: Request, form: Form, sent: SentList) -> Response:
    """The list is read afresh each time, and the form's corrections are laid over it."""
    store, reading, error = store_of(request), sent.read(), None
    whole = {guess.about: guess for guess in reading.guesses if not guess.places}
    is_book, army = bool(form.text("book")) if "book" in form else reading.is_book, reading.army
    try:
        if form.text("encoding"):
            code_page = form.one_of("encoding", "encoding", CODE_PAGES)
            reading = sent.read(code_page)
            army = reading.army
        if form.all("name") == form.all("suggested"):
            form.values["name"] = [free_name(store, reading.army.name)]
        army = corrected(reading, form)
        if form.posted and "redraw" not in form:
            kept = replace(ticked(army, form), name=form.text("name"))
            return redirect(link("show", store_army(store, kept, is_book=is_book).key))
    except InputError as refused:
        error = refused
    return barracks_page(
        request,
        "preview",
        error,
        form=form,
        army=army,
        is_book=is_book,
        remarks=[*reading.remarks, *unknown_rules(store, army)],
        whole=whole,
        doubts=doubts_of(reading),
        code_pages=CODE_PAGES,
        suggested=free_name(store, army.name),
        packed=b64encode(zlib.compress(sent.data)).decode(),
        filename=sent.filename,
    )


def _carried(form: Form) -> SentList:
    """The very bytes that were sent, so that they can be read in another encoding."""
    if "previewed" in form:
        return SentList(form.text("previewed").encode(errors="replace"))
    try:
        data = zlib.decompressobj().decompress(b64decode(form.text("packed")), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise InputError("The preview has lost its list. Paste or choose it again.") from None
    return SentList(data, form.text("filename"))
