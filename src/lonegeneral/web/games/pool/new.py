"""Starting a game: the plain loop, a scenario, or two warbands."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.engine.errors import InputError
from lonegeneral.play import pool
from lonegeneral.rules.pool.loop import DECK
from lonegeneral.story.pool import briefing, words
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.playing import start_game
from lonegeneral.web.render import page, store_of


async def plain(request: Request) -> Response:
    form, error, store = await read_form(request), None, store_of(request)
    if form.posted:
        try:
            return start_game(request, "pool", pool.setup(_goal(form)), form)
        except InputError as refused:
            error = refused
    content = {"scenarios": pool.scenarios(store), "settings": pool.settings(store)}
    return page(request, "pool/new.html", error, form=form, mood="pool", words=words, **content)


async def scenario(request: Request) -> Response:
    form, error, store = await read_form(request), None, store_of(request)
    name = request.path_params["name"]
    if form.posted:
        try:
            chosen = pool.setup(
                scenario=name,
                stats=form.flag("stats"),
                special_rules=form.flag("special_rules"),
                miniatures=form.text("table") == "miniatures",
                store=store,
            )
            return start_game(request, "pool", chosen, form)
        except InputError as refused:
            error = refused
    setup = pool.setup(scenario=name, store=store)
    blocks = {"briefing": briefing.briefing(setup), "forces": briefing.forces(setup)}
    return page(
        request,
        "pool/scenario.html",
        error,
        form=form,
        mood="pool",
        setup=setup,
        name=name,
        **blocks,
    )


async def skirmish(request: Request) -> Response:
    form, error, store = await read_form(request), None, store_of(request)
    if form.posted:
        try:
            setup = pool.setup(
                _goal(form),
                warband=form.text("warband"),
                enemy=form.text("enemy"),
                stats=form.flag("stats"),
                special_rules=form.flag("special_rules"),
                store=store,
            )
            return start_game(request, "pool", setup, form)
        except InputError as refused:
            error = refused
    bands = sorted(pool.warbands(store).items(), key=lambda entry: entry[1].setting)
    options = [(name, f"{band.title} ({band.setting})") for name, band in bands]
    return page(request, "pool/skirmish.html", error, form=form, mood="pool", bands=options)


def _goal(form: Form) -> int | None:
    """A number that was typed comes before the one that was tapped."""
    field = "other_goal" if form.text("other_goal").strip() else "goal"
    return form.optional_number(field, "the goal", 1, len(DECK))


ROUTES = [
    Route("/new/pool", plain, methods=["GET", "POST"]),
    Route("/new/pool/warbands", skirmish, methods=["GET", "POST"]),
    Route("/new/pool/scenarios/{name}", scenario, methods=["GET", "POST"]),
]
