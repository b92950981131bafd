"""What the barracks' pages have in common."""

from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.armies.kinds import EXAMPLES
from lonegeneral.armies.model import Army
from lonegeneral.armies.writing import weapon_label
from lonegeneral.art.soldiers import emblem, figure, silhouette_of, sprites
from lonegeneral.content.factions import faction_of
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote, shortened
from lonegeneral.play.armies import Entry, find_entry, store_army
from lonegeneral.story import armies as words
from lonegeneral.web.barracks.unit_keys import unit_keys, unit_names
from lonegeneral.web.forms import Form
from lonegeneral.web.render import page, store_of


def link(view: str, army: str, **more: object) -> str:
    """An army's name can hold anything, so it travels in the query and never in the path."""
    return f"/armies/{view}?{urlencode({'army': army, **more})}"


def barracks_page(
    request: Request, template: str, error: Exception | None = None, **context: object
) -> Response:
    folder = store_of(request).content
    return page(
        request,
        f"armies/{template}.html",
        error,
        link=link,
        words=words,
        examples=EXAMPLES,
        shortened=shortened,
        unit_keys=unit_keys,
        unit_names=unit_names,
        weapon_label=weapon_label,
        faction_of=lambda army: faction_of(army, folder),
        art={
            "emblem": emblem,
            "figure": figure,
            "silhouette_of": silhouette_of,
            "sprites": sprites,
        },
        **context,
    )


def named_entry(request: Request) -> Entry:
    return find_entry(store_of(request), request.query_params.get("army", ""))


def own_entry(request: Request) -> Entry:
    entry = named_entry(request)
    if entry.builtin:
        raise InputError(f"{quote(entry.army.name)} is built in. Copy it to make changes.")
    return entry


def check_if_stamped(form: Form, value: object, what: str) -> None:
    """For the forms that were released without a stamp, and may still be sent so."""
    if "stamp" in form:
        form.check_stamp(value, what)


def save(request: Request, entry: Entry, army: Army) -> Entry:
    return store_army(store_of(request), army, is_book=entry.is_book, replacing=entry.key)
