"""The list of armies, an army's page, its export, and what its traits do."""

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.armies.writing import write_army
from lonegeneral.engine.errors import InputError, StaleError
from lonegeneral.engine.text import find
from lonegeneral.play.armies import Entry, damaged_armies, list_armies, list_catalogues
from lonegeneral.play.traits import map_trait, trait_book, unmap_trait
from lonegeneral.story.traits import army_traits, known_traits
from lonegeneral.web.barracks.shared import barracks_page, check_if_stamped, link, named_entry
from lonegeneral.web.forms import read_form
from lonegeneral.web.render import download, redirect, store_of


async def barracks(request: Request) -> Response:
    store = store_of(request)
    books = [entry for entry in list_catalogues(store) if not entry.builtin]
    armies, damaged = list_armies(store), damaged_armies(store)
    return barracks_page(request, "barracks", armies=armies, books=books, damaged=damaged)


async def show(request: Request) -> Response:
    return army_page(request, named_entry(request))


def army_page(
    request: Request, entry: Entry, error: Exception | None = None, remark: str = ""
) -> Response:
    traits = army_traits(entry.army, trait_book(store_of(request)))
    return barracks_page(request, "army", error, entry=entry, traits=traits, remark=remark)


async def export(request: Request) -> Response:
    form, entry = await read_form(request), named_entry(request)
    text = write_army(entry.army, entry.is_book)
    if "download" in form:
        return download(text, f"{entry.army.name}.txt", "text/plain")
    return barracks_page(request, "export", entry=entry, text=text)


async def trait(request: Request) -> Response:
    """Saying which known trait one of the army's rules plays as."""
    form, store, entry = await read_form(request), store_of(request), named_entry(request)
    error: Exception | None = None
    book = trait_book(store)
    lines = {line.name: line for line in army_traits(entry.army, book)}
    line = lines[find(request.query_params.get("trait", ""), lines, "trait in this army called")]
    if form.posted:
        try:
            check_if_stamped(form, line.mapped_to, "rule's effect")
            if "forget" in form:
                unmap_trait(store, line.name)
            else:
                map_trait(store, line.name, form.text("known"))
            return redirect(link("show", entry.key) + "#traits")
        except (InputError, StaleError) as refused:
            error = refused
    known = [trait for trait in known_traits(book) if not book.mapped(trait.name)]
    return barracks_page(request, "trait", error, form=form, entry=entry, line=line, known=known)
