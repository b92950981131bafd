"""New armies: from a list after a preview, from nothing, or as a copy or a part of another."""

from dataclasses import replace

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.armies.editing import trimmed
from lonegeneral.armies.model import Army, Reading
from lonegeneral.armies.reading import read_army
from lonegeneral.armies.writing import write_army
from lonegeneral.engine.errors import InputError, StaleError
from lonegeneral.engine.text import fold
from lonegeneral.play.armies import add_army, free_name, store_army
from lonegeneral.web.army_picker import sent_list
from lonegeneral.web.barracks.shared import barracks_page, link, named_entry
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.render import redirect, store_of


async def add(request: Request) -> Response:
    form, error = await read_form(request), None
    if form.posted:
        try:
            if "previewed" in form:
                return _save_previewed(request, form)
            if reading := sent_list(form, "list"):
                return _preview(request, Form(), reading)
            raise InputError("Paste a list or choose a file first.")
        except InputError as refused:
            error = refused
    return barracks_page(request, "add", error, form=form)


async def trim(request: Request) -> Response:
    """The ticked units become a new army, or replace the old one if they keep its name."""
    form, store, entry = await read_form(request), store_of(request), named_entry(request)
    error: Exception | None = None
    if form.posted:
        try:
            form.check_stamp(entry.army, "army")
            same = fold(form.text("name")) == fold(entry.key)
            replacing = entry.key if same and not (entry.builtin or entry.is_book) else None
            saved = store_army(store, _ticked(entry.army, form), replacing=replacing)
            return redirect(link("show", saved.key))
        except InputError as refused:
            error = refused
        except StaleError as stale:
            error, form = stale, Form()
    name = free_name(store, entry.army.name)
    return barracks_page(request, "trim", error, form=form, entry=entry, name=name)


async def copy(request: Request) -> Response:
    entry = named_entry(request)
    saved = add_army(store_of(request), Reading(entry.army, is_book=entry.is_book))
    return redirect(link("show", saved.key))


def _save_previewed(request: Request, form: Form) -> Response:
    reading = replace(read_army(form.text("previewed")), is_book=form.flag("book"))
    try:
        army = _ticked(reading.army, form)
        saved = store_army(store_of(request), army, is_book=reading.is_book)
    except InputError as refused:
        return _preview(request, form, reading, refused)
    return redirect(link("show", saved.key))


def _preview(
    request: Request, form: Form, reading: Reading, error: Exception | None = None
) -> Response:
    name = free_name(store_of(request), reading.army.name)
    text = write_army(reading.army)
    return barracks_page(
        request, "preview", error, form=form, reading=reading, name=name, text=text
    )


def _ticked(army: Army, form: Form) -> Army:
    ticks = set(form.all("keep"))
    kept = {place for place in range(len(army.units)) if str(place) in ticks}
    if not kept:
        raise InputError("No unit is ticked. Tick at least one.")
    return replace(trimmed(army, kept), name=form.text("name"))
