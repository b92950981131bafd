"""New armies: a copy of another, or a part of it."""

from dataclasses import replace

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.armies.editing import trimmed
from lonegeneral.armies.model import Army, Reading
from lonegeneral.engine.errors import InputError, StaleError
from lonegeneral.engine.text import fold
from lonegeneral.play.armies import add_army, free_name, store_army
from lonegeneral.web.barracks.shared import barracks_page, link, named_entry
from lonegeneral.web.barracks.unit_keys import unit_places
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.render import redirect, store_of


async def trim(request: Request) -> Response:
    """The ticked units become a new army, or replace the old one if they keep its name."""
    form, store, entry = await read_form(request), store_of(request), named_entry(request)
    error: Exception | None = None
    if form.posted:
        try:
            form.check_stamp(entry.army, "army")
            same = fold(form.text("name")) == fold(entry.key)
            replacing = entry.key if same and not (entry.builtin or entry.is_book) else None
            kept = replace(ticked(entry.army, form), name=form.text("name"))
            saved = store_army(store, kept, replacing=replacing)
            return redirect(link("show", saved.key))
        except (InputError, StaleError) as refused:
            error = refused
    name = free_name(store, entry.army.name)
    return barracks_page(request, "trim", error, form=form, entry=entry, name=name)


async def copy(request: Request) -> Response:
    entry = named_entry(request)
    saved = add_army(store_of(request), Reading(entry.army, is_book=entry.is_book))
    return redirect(link("show", saved.key))


def ticked(army: Army, form: Form) -> Army:
    """The units that are ticked. The caller knows that the form was drawn from this army."""
    places = unit_places(army, by_number=True)
    kept = {places[key] for key in form.all("keep") if key in places}
    if not kept:
        raise InputError("No unit is ticked. Tick at least one.")
    return trimmed(army, kept)
