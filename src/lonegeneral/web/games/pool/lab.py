"""The advisor, the chance of winning over time, and the playtest page."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import whole_number
from lonegeneral.lab.pool.results import POLICIES, SCENARIO_POLICIES
from lonegeneral.play import pool, pool_lab
from lonegeneral.rules.pool.loop import DECK
from lonegeneral.story.pool import lab
from lonegeneral.story.pool.teller import between_exchanges
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.games.pool.playing import picked
from lonegeneral.web.playing import game_page, session_of, url_of
from lonegeneral.web.render import page, redirect, store_of
from lonegeneral.web.slow import ask, start_job

_COOKIE = "advisor"
"""Set for one game while its advisor is on: "on", or the successes thought needed."""


async def switch(request: Request) -> Response:
    form, url = await read_form(request), url_of(session_of(request, "pool"))
    response = redirect(form.text("next") or url)
    if form.text("advisor") == "off":
        response.delete_cookie(_COOKIE, path=url)
    else:
        total = form.optional_number("advisor", "the successes needed", 1, len(DECK))
        value = str(total or "on")
        response.set_cookie(_COOKIE, value, 30 * 24 * 3600, path=url, httponly=True)
    return response


async def advice(request: Request) -> Response:
    game = session_of(request, "pool")
    total, needed = request.cookies.get(_COOKIE, "on"), None
    if total != "on":
        needed = whole_number(total, "the successes needed", 1, len(DECK)) - game.state.successes
        needed = max(1, needed)
    found = await ask(
        request, pool_lab.advise, game.setup, picked(game, await read_form(request)), needed
    )
    told = lab.advice_text(found, len(game.state.cards))
    return page(request, "pool/advice.html", advice=found, told=told, pick_text=lab.pick_text)


async def chances(request: Request) -> Response:
    return game_page(request, session_of(request, "pool"), "pool/chances.html")


async def chart(request: Request) -> Response:
    game = session_of(request, "pool")
    states = between_exchanges(game.steps())
    found = await ask(request, pool_lab.chances_over_time, game.setup, states)
    blocks = lab.history_blocks(game.setup, [state.drawn for state in states], found)
    return page(request, "pool/blocks.html", blocks=blocks)


async def playtest(request: Request) -> Response:
    form, error = await read_form(request), None
    if form.posted:
        try:
            return _start(request, form)
        except InputError as refused:
            error = refused
    scenarios = pool.scenarios(store_of(request))
    return page(
        request,
        "pool/lab.html",
        error,
        form=form,
        mood="pool",
        scenarios=scenarios,
        policies=[("", "the usual way", None), ("every", "every policy, side by side", None)]
        + [
            (name, label, list(scenarios) if name in SCENARIO_POLICIES else None)
            for name, label in POLICIES.items()
        ],
        limits=pool_lab,
        odds=[lab.odds_table(12)],
    )


def _start(request: Request, form: Form) -> Response:
    if form.text("scenario"):
        layers = form.one_of(
            "layers", "layers", ("balanced", "none", "stats", "rules", "both"), "balanced"
        )
        chosen = layers != "balanced"
        setup = pool.setup(
            scenario=form.text("scenario"),
            stats=layers in ("stats", "both") if chosen else None,
            special_rules=layers in ("rules", "both") if chosen else None,
            store=store_of(request),
        )
    else:
        setup = pool.setup(form.number("goal", "the goal", 1, len(DECK)))
    known = pool_lab.policies(setup)
    policy = form.text("policy") or None
    policies = known if policy == "every" else [pool_lab.checked_policy(setup, policy)]
    games = form.optional_number("games", "the number of games", 1, pool_lab.MOST_GOAL_GAMES)
    seed = form.seed()
    title = f"Playtest: {setup.scenario.title if setup.scenario else f'a goal of {setup.goal}'}"
    games = pool_lab.checked_games(setup, games)
    return start_job(request, title, pool_lab.compare, setup, policies, games, seed)


ROUTES = [
    Route("/games/{game}/advisor", switch, methods=["POST"]),
    Route("/games/{game}/advice", advice),
    Route("/games/{game}/chances", chances),
    Route("/games/{game}/chances/chart", chart),
    Route("/lab/pool", playtest, methods=["GET", "POST"]),
]
