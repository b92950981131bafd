"""The battle lab's forms. Each starts a job, whose page shows progress and the result."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.engine.errors import InputError
from lonegeneral.play import battle_lab as lab
from lonegeneral.play.armies import find_army, list_armies
from lonegeneral.play.content import check_topics
from lonegeneral.rules.battle.forces import BattleSetup
from lonegeneral.story.battle.report import cautions
from lonegeneral.web.army_picker import picked_army
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.house_rules import read_house_rules
from lonegeneral.web.render import page, store_of
from lonegeneral.web.slow import start_job


def _forecast(request: Request, form: Form) -> Response:
    setup, notes = _matchup(request, form)
    run = notes, _games(form, lab.GAMES), form.seed()
    return start_job(request, _title(setup), lab.forecast_job, setup, *run)


def _comparison(request: Request, form: Form) -> Response:
    (setup, notes), other = _matchup(request, form), read_house_rules(form, "b-")
    lab.check_different(setup.options, other)
    run = notes, _games(form, lab.GAMES), form.seed()
    return start_job(request, f"{_title(setup)}, two ways", lab.comparison_job, setup, other, *run)


def _policies(request: Request, form: Form) -> Response:
    setup, notes = _matchup(request, form)
    if not setup.options.orders:
        raise InputError("These rules have no orders to compare. Pick Command, or turn orders on.")
    run = notes, _games(form, lab.ORDERS_GAMES), form.seed()
    return start_job(request, f"{_title(setup)}, under orders", lab.policy_job, setup, *run)


def _table(request: Request, form: Form) -> Response:
    store = store_of(request)
    armies = [find_army(store, name) for name in dict.fromkeys(form.all("armies"))]
    forces, traits = lab.entrants(store, armies)
    games = lab.checked_games(_games(form, lab.LEAGUE_GAMES), lab.pairings(forces))
    run = read_house_rules(form), games, form.seed()
    return start_job(request, "Every army against every other", lab.table_job, forces, traits, *run)


def _matchup(request: Request, form: Form) -> tuple[BattleSetup, list[str]]:
    """The battle, and what the player should know about how its lists were read."""
    store = store_of(request)
    ours, theirs = [picked_army(store, form, name, unknown=False) for name in ("army", "enemy")]
    setup = lab.matchup(store, ours.army, theirs.army, read_house_rules(form))
    notes = [f"{read.army.name}: {note}" for read in (ours, theirs) for note in read.warnings]
    return setup, notes + cautions(setup)


def _title(setup: BattleSetup) -> str:
    return " against ".join(force.name for force in setup.forces)


def _games(form: Form, default: int) -> int:
    return form.number("games", "the number of battles", 1, lab.MAX_GAMES, default)


def _route(name: str, start: Callable[[Request, Form], Response]) -> Route:
    async def show(request: Request) -> Response:
        form, error, store = await read_form(request), None, store_of(request)
        check_topics(store, "traits")
        if form.posted:
            try:
                return start(request, form)
            except InputError as refused:
                error = refused
        ticked = (
            form.all("armies") if form.posted or "armies" in form else lab.usual_entrants(store)
        )
        context = {"armies": list_armies(store), "ticked": ticked, "lab": lab}
        return page(request, f"battle_lab/{name}.html", error, form=form, **context)

    return Route(f"/lab/{name}", show, methods=["GET", "POST"])


ROUTES = [
    _route("battle", _forecast),
    _route("rules", _comparison),
    _route("orders", _policies),
    _route("table", _table),
]
