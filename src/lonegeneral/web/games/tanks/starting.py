"""Choosing a scenario, to play it or to simulate it."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.art.tanks.maps import map_svg
from lonegeneral.content.tanks import SKIRMISH
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import shortened
from lonegeneral.play import tanks
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.platoons import LONGEST_NAME, Platoon
from lonegeneral.rules.tanks.rules import deployment
from lonegeneral.rules.tanks.scale import Scale, read_scale
from lonegeneral.rules.tanks.scenario import TanksSetup
from lonegeneral.saves.store import Store
from lonegeneral.story.tanks import words
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.playing import start_game
from lonegeneral.web.render import page, store_of
from lonegeneral.web.slow import start_job

MOST_GAMES = 2000


async def new(request: Request) -> Response:
    form, store, error = await read_form(request), store_of(request), None
    if form.posted:
        try:
            scenario, platoons, seed = _chosen(store, form)
            scale = _scale(form)
            bots = [side for side in form.all("bot") if side and not scale]
            setup = tanks.tanks_setup(store, scenario, platoons, bots, seed, scale)
            return start_game(request, "tanks", setup, form)
        except InputError as refused:
            error = refused
    return page(request, "tanks/new.html", error, form=form, usual=Scale(), **_offers(store))


async def lab(request: Request) -> Response:
    form, store, error = await read_form(request), store_of(request), None
    if form.posted:
        try:
            scenario, platoons, seed = _chosen(store, form)
            games = form.number("games", "the number of games", 1, MOST_GAMES, 200)
            maker = tanks.find_maker(store, scenario, platoons)
            return start_job(request, "Tank playtest", tanks.playtest_job, maker, games, seed)
        except InputError as refused:
            error = refused
    return page(request, "tanks/lab.html", error, form=form, most=MOST_GAMES, **_offers(store))


def again(session: tanks.Game) -> dict[str, str | list[str]]:
    """A scenario or a platoon that is no longer stored is left for the player to choose."""
    store, played, bots = session.store, session.setup.scenario, session.state.bots
    made = {name: maker(0) for name, maker in tanks.scenario_makers(store).items()}
    alike = [name for name, scenario in made.items() if scenario.title == played.title]
    fields = {"bot": str(bots[0] + 1) if len(bots) == 1 else ""}
    if scale := session.setup.scale:
        fields |= {"miniatures": "1", "length": f"{scale.length:g}", "unit": scale.unit}
    if alike:
        fields["scenario"] = min(alike, key=lambda name: made[name].names != played.names)
    if fields.get("scenario") == SKIRMISH:
        # A platoon that met itself has a number after its name.
        ours, theirs = played.names
        twin = theirs == f"{shortened(ours, LONGEST_NAME - 3)} 2"
        shelf = tanks.all_platoons(store)
        if ours in shelf:
            fields |= {"ours": ours, "theirs": theirs if theirs in shelf else ours * twin}
    return {key: value for key, value in fields.items() if value}


def _scale(form: Form) -> Scale | None:
    if not form.flag("miniatures"):
        return None
    usual = Scale()
    length, unit = form.text("length", str(usual.length)), form.text("unit", usual.unit)
    return read_scale(f"{length} {unit}")


def _chosen(store: Store, form: Form) -> tuple[str, list[Platoon], int]:
    """The scenario, its platoons and the seed. A page names only what is stored, never a file."""
    known = tanks.scenario_makers(store)
    scenario = form.one_of("scenario", "tank scenario called", known, next(iter(known)))
    names = [form.text(key) for key in ("ours", "theirs")]
    if names[1] and not names[0]:
        raise InputError("A second platoon is chosen, but no first. Choose the first one too.")
    platoons = [tanks.named_platoon(store, name) for name in names if name]
    return scenario, platoons, form.seed()


def _offers(store: Store) -> dict[str, object]:
    scenarios = []
    for name, maker in tanks.scenario_makers(store).items():
        battlefield = Battlefield(TanksSetup(maker(0)))
        scenarios.append(
            (name, battlefield.scenario, map_svg(battlefield, deployment(battlefield)))
        )
    stored = tanks.all_platoons(store)
    platoons = [(name, f"{name}, {platoon.price} points") for name, platoon in stored.items()]
    return {"scenarios": scenarios, "platoons": platoons, "words": words, "mood": "tracks"}


ROUTES = [
    Route("/new/tanks", new, methods=["GET", "POST"]),
    Route("/lab/tanks", lab, methods=["GET", "POST"]),
]
