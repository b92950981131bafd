"""The factions: their stories, their catalogues and their demo armies."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.armies.factions import Faction
from lonegeneral.armies.writing import rule_label, weapon_label
from lonegeneral.art import soldiers
from lonegeneral.content.factions import army_key, find_faction, load_factions
from lonegeneral.engine.dice import Stream
from lonegeneral.play.traits import trait_book
from lonegeneral.web.render import TEMPLATES, page, store_of

TEMPLATES.filters.update(
    silhouette_of=soldiers.silhouette_of, rule_label=rule_label, weapon_label=weapon_label
)


async def index(request: Request) -> Response:
    settings: dict[str, list[Faction]] = {}
    for one in load_factions(store_of(request).content).values():
        settings.setdefault(one.setting, []).append(one)
    return page(request, "factions/index.html", settings=settings, art=soldiers, mood="warfare")


async def faction(request: Request) -> Response:
    store = store_of(request)
    found, book = find_faction(request.path_params["faction"], store.content), trait_book(store)
    return page(
        request,
        "factions/faction.html",
        faction=found,
        traits={name: book.find(name) for name in found.traits},
        soldiers=found.names.soldiers(3, Stream((found.key,))),
        army_key=army_key,
        art=soldiers,
        mood="warfare",
    )


ROUTES = [Route("/factions", index), Route("/factions/{faction}", faction)]
