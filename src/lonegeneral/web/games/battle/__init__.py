"""The battle's pages: its set-up form, its screen, its forecast and the list of traits."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.armies.model import Army, Reading
from lonegeneral.engine.errors import LoneGeneralError, NotFoundError
from lonegeneral.play import battle
from lonegeneral.play.armies import list_armies
from lonegeneral.play.content import check_topics
from lonegeneral.play.session import AnySession, Session
from lonegeneral.play.traits import trait_book
from lonegeneral.rules.battle.commands import with_names
from lonegeneral.rules.battle.tables import DOCTRINES
from lonegeneral.story.battle import Account, odds
from lonegeneral.story.traits import known_traits
from lonegeneral.web.army_picker import army_fields, picked_army
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.games.battle.view import battle_detail, battle_view
from lonegeneral.web.house_rules import house_rule_fields, read_house_rules
from lonegeneral.web.playing import pages_of, session_of, start_game, url_of
from lonegeneral.web.render import page, redirect, store_of
from lonegeneral.web.slow import ask

"""Two lists of this many characters still fit in an address."""


async def new(request: Request) -> Response:
    form, error = await read_form(request), None
    if form.posted:
        try:
            return await _start(request, form)
        except LoneGeneralError as refused:
            error = refused
    check_topics(store_of(request), "traits")
    armies = list_armies(store_of(request))
    return page(request, "battle/new.html", error, form=form, armies=armies, doctrines=DOCTRINES)


async def _start(request: Request, form: Form) -> Response:
    store, options = store_of(request), read_house_rules(form)
    seed = form.seed()
    ours = picked_army(store, form, "army", unknown=False)
    if "fair" in form:
        enemy = Reading(await ask(request, battle.fair_enemy, store.home, ours.army, options, seed))
    else:
        enemy = picked_army(store, form, "enemy", unknown=False)
    setup = battle.setup(
        store,
        ours.army,
        enemy.army,
        options,
        seed=seed,
        doctrine=form.text("doctrine", "steady"),
        warnings=battle.list_warnings(ours, enemy),
    )
    return start_game(request, "battle", setup, form)


async def rematch(request: Request) -> Response:
    """The same armies and rules, with new dice."""
    last = session_of(request, "battle")
    setup = with_names(last.setup, last.state.renamed)
    fresh: AnySession = Session.create(
        last.store, "battle", None, setup, real_dice=last.last.real_dice
    )
    return redirect(url_of(fresh))


def again(session: AnySession) -> dict[str, str | list[str]]:
    """The New page's fields, as this battle was set up."""
    ours, theirs = session.setup.forces
    known = list_armies(session.store)
    return {
        **army_fields("army", Army(ours.name, ours.units), known),
        **army_fields("enemy", Army(theirs.name, theirs.units), known),
        **house_rule_fields(session.setup.options),
        "doctrine": theirs.doctrine if theirs.automatic else battle.PLAYER,
    }


def battle_of(session: AnySession) -> battle.InPlay:
    return battle.in_play(session)


def screen(session: AnySession, form: Form) -> dict[str, object]:
    return {"battle": battle_view(*battle_of(session), fresh=session.last.events)}


def _in_play(request: Request) -> battle.InPlay:
    """The battle in any game whose pages have a `battle_of`."""
    session = session_of(request)
    found: battle.InPlay | None = getattr(pages_of(session), "battle_of", lambda _: None)(session)
    if found is None:
        raise NotFoundError("No battle is being fought in this game.")
    return found


async def detail(request: Request) -> Response:
    setup, _, events = _in_play(request)
    blocks = battle_detail(Account(setup, events), request.path_params["name"])
    return page(request, "battle/_detail.html", detail=blocks)


async def forecast(request: Request) -> Response:
    setup, state, _ = _in_play(request)
    stakes = await ask(request, odds.stakes, setup, state)
    outlook = "" if stakes or state.fight else await ask(request, odds.outlook, setup, state)
    return page(request, "battle/_forecast.html", stakes=stakes, outlook=outlook)


async def traits(request: Request) -> Response:
    return page(request, "battle/traits.html", traits=known_traits(trait_book(store_of(request))))


ROUTES = [
    Route("/new/battle", new, methods=["GET", "POST"]),
    Route("/games/{game}/battle-detail/{name}", detail),
    Route("/games/{game}/battle-forecast", forecast),
    Route("/games/{game}/rematch", rematch, methods=["POST"]),
    Route("/traits", traits),
]
