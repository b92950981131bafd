"""Changing a stored army: its name and look, its units, and picking more from a catalogue."""

from dataclasses import replace

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.armies.editing import with_changed, with_copy, with_units, without
from lonegeneral.armies.model import Army, Unit
from lonegeneral.content.factions import faction_of, load_factions
from lonegeneral.engine.errors import InputError, NotFoundError, StaleError
from lonegeneral.engine.text import whole_number
from lonegeneral.play.armies import (
    Entry,
    find_catalogue,
    free_name,
    list_catalogues,
    remove_army,
    store_army,
)
from lonegeneral.web.barracks.shared import barracks_page, link, own_entry, save
from lonegeneral.web.barracks.unit_form import read_unit, unit_form, weapon_rows
from lonegeneral.web.forms import Form, read_form, stamp
from lonegeneral.web.render import redirect, store_of

BLANK = Unit("", 5, 4, 4, 100)


async def identity(request: Request) -> Response:
    """An army's name and faction. With no army named, it starts an empty one."""
    form, store, error = await read_form(request), store_of(request), None
    entry = own_entry(request) if "army" in request.query_params else None
    army = entry.army if entry else Army(free_name(store, "New army"), ())
    factions = load_factions(store.content)
    if form.posted:
        try:
            key = form.text("faction") and form.one_of("faction", "faction", factions)
            changed = replace(army, name=form.text("name"), faction=key)
            if entry:
                return redirect(link("show", save(request, entry, changed).key))
            return redirect(link("pick", store_army(store, changed).key))
        except InputError as refused:
            error = refused
    return barracks_page(
        request, "identity", error, form=form, entry=entry, army=army, factions=factions
    )


async def delete(request: Request) -> Response:
    remove_army(store_of(request), own_entry(request).key)
    return redirect("/armies")


async def unit(request: Request) -> Response:
    """One unit's form. With no unit named, it writes a new one."""
    form, entry = await read_form(request), own_entry(request)
    army = entry.army
    error: Exception | None = None
    place = _place(army, request.query_params["unit"]) if "unit" in request.query_params else None
    if not form.posted:
        form = unit_form(BLANK if place is None else army.units[place])
        form.values["stamp"] = [stamp(army)]
    else:
        try:
            if place is not None:
                form.check_stamp(entry.army, "army")
            save(request, entry, _edited(army, place, form))
            return redirect(link("show", entry.key))
        except (InputError, StaleError) as refused:
            error = refused
    squads = [
        (at, f"{other.name} (unit {at + 1})")
        for at, other in enumerate(army.units)
        if at != place and other.joined_to is None
    ]
    rows = weapon_rows(form)
    return barracks_page(
        request, "unit", error, form=form, entry=entry, place=place, squads=squads, weapons=rows
    )


async def pick(request: Request) -> Response:
    form, store, entry = await read_form(request), store_of(request), own_entry(request)
    error: Exception | None = None
    catalogues = list_catalogues(store)
    chosen = request.query_params.get("catalogue") or _likeliest(request, entry, catalogues)
    catalogue = find_catalogue(store, chosen)
    if form.posted:
        try:
            form.check_stamp(entry.army, "army")
            save(request, entry, _picked(entry.army, catalogue, form))
            return redirect(link("pick", entry.key, catalogue=chosen))
        except (InputError, StaleError) as refused:
            error = refused
    alone = _unjoined(entry.army)
    return barracks_page(
        request,
        "pick",
        error,
        entry=entry,
        catalogues=catalogues,
        chosen=chosen,
        catalogue=catalogue,
        held=[alone.count(offered) for offered in _unjoined(catalogue)],
    )


def _edited(army: Army, place: int | None, form: Form) -> Army:
    if place is None:
        return with_units(army, read_unit(form, army))
    if "remove" in form:
        return without(army, place)
    if "copy" in form:
        return with_copy(army, place)
    return with_changed(army, place, read_unit(form, army))


def _picked(army: Army, catalogue: Army, form: Form) -> Army:
    offered = _unjoined(catalogue)[_place(catalogue, form.text("more") or form.text("fewer"))]
    if "more" in form:
        if not army.units:  # its first pick says what kind of army it is
            army = replace(army, system=catalogue.system, faction=army.faction or catalogue.faction)
        return with_units(army, offered)
    held = [place for place, unit in enumerate(_unjoined(army)) if unit == offered]
    return without(army, held[-1]) if held else army


def _likeliest(request: Request, entry: Entry, catalogues: list[Entry]) -> str:
    """A book that shares a unit's name with the army, else its faction, else any book."""
    names = {unit.name for unit in entry.army.units}
    books = [book for book in catalogues if not book.builtin]
    for book in books:
        if any(unit.name in names for unit in book.army.units):
            return book.key
    if books and not entry.army.faction:
        return books[0].key
    return faction_of(entry.army, store_of(request).content).key


def _unjoined(army: Army) -> list[Unit]:
    return [replace(unit, joined_to=None) for unit in army.units]


def _place(army: Army, typed: str) -> int:
    try:
        return whole_number(typed, "the unit", 0, len(army.units) - 1)
    except InputError:
        raise NotFoundError(f"{army.name} has no such unit. It may have been removed.") from None
