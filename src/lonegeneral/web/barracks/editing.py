"""Changing a stored army: its name and look, its units, and picking more from a catalogue."""

from dataclasses import replace

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.armies.editing import with_changed, with_copy, with_units, without
from lonegeneral.armies.kinds import KINDS
from lonegeneral.armies.model import Army, Unit
from lonegeneral.content.factions import faction_of, load_factions
from lonegeneral.engine.errors import InputError, StaleError
from lonegeneral.play.armies import (
    Entry,
    find_catalogue,
    free_name,
    list_catalogues,
    remove_army,
    store_army,
)
from lonegeneral.story import armies as words
from lonegeneral.web.barracks.browsing import army_page
from lonegeneral.web.barracks.shared import barracks_page, check_if_stamped, link, own_entry, save
from lonegeneral.web.barracks.unit_form import read_unit, unit_form, weapon_rows
from lonegeneral.web.barracks.unit_keys import unit_keys, unit_names, unit_places
from lonegeneral.web.forms import Form, StaleFormError, read_form, stamp
from lonegeneral.web.render import redirect, store_of

BLANK = Unit("", 5, 4, 4, 100)
_KINDS = {f"kind/{kind}": kind for kind in KINDS}
"""As they stand among the factions, whose keys are file names."""


async def identity(request: Request) -> Response:
    """An army's name, and its faction or kind. With no army named, it starts an empty one."""
    form, store = await read_form(request), store_of(request)
    error: Exception | None = None
    entry = own_entry(request) if "army" in request.query_params else None
    army = entry.army if entry else Army(free_name(store, "New army"), ())
    factions = load_factions(store.content)
    if form.posted:
        try:
            key = form.text("faction") and form.one_of("faction", "faction", [*factions, *_KINDS])
            kind = _KINDS.get(key)
            changed = replace(army, name=form.text("name"), faction="" if kind else key, kind=kind)
            if entry:
                check_if_stamped(form, army, "army")
                return redirect(link("show", save(request, entry, changed).key))
            return redirect(link("pick", store_army(store, changed).key))
        except (InputError, StaleError) as refused:
            error = refused
    unclaimed = replace(army, faction="", kind=None)
    return barracks_page(
        request,
        "identity",
        error,
        form=form,
        entry=entry,
        army=army,
        factions=factions,
        guess=words.guessed(unclaimed),
        kinds={key: faction_of(replace(unclaimed, kind=k)).look for key, k in _KINDS.items()},
    )


async def delete(request: Request) -> Response:
    form, entry = await read_form(request), own_entry(request)
    try:
        check_if_stamped(form, entry.army, "army")
    except StaleError as stale:
        return army_page(request, entry, stale)
    remove_army(store_of(request), entry.key)
    return redirect("/armies")


async def unit(request: Request) -> Response:
    """One unit's form. With no unit named, it writes a new one."""
    form, entry = await read_form(request), own_entry(request)
    army, key = entry.army, request.query_params.get("unit")
    is_current = not form.posted or form.text("stamp") == stamp(army)
    place = unit_places(army, is_current).get(key or "")
    if key is not None and place is None:
        return _unit_is_gone(request, entry, form)
    if not form.posted:
        if place is not None and key != (own_key := unit_keys(army)[place]):
            return redirect(link("unit", entry.key, unit=own_key))
        shown = unit_form(BLANK if place is None else army.units[place], army)
        return _unit_page(request, entry, place, shown)
    try:
        if place is not None:
            form.check_stamp(army, "army")
        save(request, entry, _edited(army, place, form))
    except (InputError, StaleError) as refused:
        shown = form if place is None or "name" in form else unit_form(army.units[place], army)
        return _unit_page(request, entry, place, shown, refused)
    return redirect(link("show", entry.key))


def _unit_is_gone(request: Request, entry: Entry, form: Form) -> Response:
    """Nothing is done to any other unit, and what was typed can still be saved as a new one."""
    if not form.posted:
        return army_page(request, entry, remark="That unit has since been changed or removed.")
    if "name" not in form or "copy" in form:
        return army_page(request, entry, StaleFormError("unit"))
    return _unit_page(request, entry, None, form, StaleFormError("unit"), gone=True)


def _unit_page(
    request: Request,
    entry: Entry,
    place: int | None,
    form: Form,
    error: Exception | None = None,
    gone: bool = False,
) -> Response:
    army = entry.army
    choices = zip(unit_keys(army), unit_names(army), army.units, strict=True)
    squads = [
        (key, name)
        for at, (key, name, other) in enumerate(choices)
        if at != place and other.joined_to is None
    ]
    context = {"place": place, "squads": squads, "weapons": weapon_rows(form), "gone": gone}
    return barracks_page(request, "unit", error, form=form, entry=entry, **context)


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
    old = army.units[place]
    unit = replace(read_unit(form, army), xp=old.xp, book_name=old.book_name)
    return with_changed(army, place, unit)


def _picked(army: Army, catalogue: Army, form: Form) -> Army:
    place = unit_places(catalogue, by_number=True).get(form.text("more") or form.text("fewer"))
    if place is None:
        raise StaleFormError("book")
    offered = _unjoined(catalogue)[place]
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
    folder = store_of(request).content
    own, factions = faction_of(entry.army, folder), load_factions(folder).values()
    return own.key or max(factions, key=lambda f: (f.kind == own.kind, f.genre == own.genre)).key


def _unjoined(army: Army) -> list[Unit]:
    return [replace(unit, joined_to=None) for unit in army.units]
