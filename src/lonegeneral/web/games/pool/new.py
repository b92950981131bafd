"""Starting a game: the plain loop, a scenario, or two warbands."""

from contextlib import suppress
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import fold
from lonegeneral.play import pool
from lonegeneral.rules.pool.loop import DECK
from lonegeneral.saves.store import Store
from lonegeneral.story.pool import briefing, words
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.games.pool.playing import Game
from lonegeneral.web.playing import start_game
from lonegeneral.web.render import page, redirect, store_of

MISSION = "/new/pool/mission"
_RULES = ("stats", "special_rules", "outnumbering", "softening")
_GOALS = (
    ("", "My word", "I say when"),
    ("12", "12", "easy"),
    ("15", "15", "normal"),
    ("18", "18", "hard"),
)


def again(game: Game) -> dict[str, str]:
    """`plain` passes these on to the page that they belong to."""
    setup, goal = game.setup, str(game.setup.goal or "")
    fields = {"goal" if any(goal == chip[0] for chip in _GOALS) else "other_goal": goal}
    if setup.scenario and setup.balance:
        fields = dict(zip(("warband", "enemy"), setup.warbands, strict=False))
        fields["difficulty"] = setup.scenario.difficulty
    elif setup.scenario:
        table = "miniatures" if setup.miniatures else "app"
        fields = {"scenario": setup.scenario.title, "table": table}
    elif setup.setting:
        fields |= zip(("warband", "enemy"), setup.warbands or ("", ""), strict=True)
    if setup.setting:
        fields |= {rule: "1" if getattr(setup, rule) else "" for rule in _RULES}
    return fields


async def plain(request: Request) -> Response:
    form, error, store = await read_form(request), None, store_of(request)
    try:
        if form.posted:
            return start_game(request, "pool", pool.setup(_goal(form)), form)
        if "scenario" in form:
            name = quote(pool.scenario_key(form.text("scenario"), store))
            return redirect(f"/new/pool/scenarios/{name}?{request.url.query}")
        if "difficulty" in form:
            return redirect(f"{MISSION}?{request.url.query}")
        if "warband" in form:
            return redirect(f"/new/pool/warbands?{request.url.query}")
    except InputError as refused:
        error = refused
    content = {"scenarios": pool.scenarios(store), "settings": pool.settings(store)}
    return page(
        request,
        "pool/new.html",
        error,
        form=form,
        mood="pool",
        goals=_GOALS,
        words=words,
        **content,
    )


async def scenario(request: Request) -> Response:
    form, error, store = await read_form(request), None, store_of(request)
    name = request.path_params["name"]
    if form.posted:
        try:
            chosen = pool.setup(
                scenario=name,
                stats=form.flag("stats"),
                special_rules=form.flag("special_rules"),
                outnumbering=form.flag("outnumbering"),
                softening=form.flag("softening"),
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
                outnumbering=form.flag("outnumbering"),
                softening=form.flag("softening"),
                store=store,
            )
            return start_game(request, "pool", setup, form)
        except InputError as refused:
            error = refused
    name_by_keys(form, store)
    shown = {"bands": band_options(store), "goals": _GOALS}
    return page(request, "pool/skirmish.html", error, form=form, mood="pool", **shown)


def name_by_keys(form: Form, store: Store) -> None:
    """`again` names warbands by their titles."""
    for side in ("warband", "enemy"):
        with suppress(InputError):
            form.values[side] = [pool.warband_key(form.text(side), store)]


def band_options(store: Store) -> list[tuple[str, str, list[str]]]:
    """Each warband's key and label, and the keys of those that it can meet."""
    bands, files = pool.warbands(store), pool.file_warbands(store)
    options = []
    for name, setting in pool.settings(store).items():
        keys = [key for key, band in bands.items() if fold(band.setting) == fold(name)]
        for key in keys:
            whose = "" if key in files else "yours, "
            options.append((key, f"{bands[key].title} ({whose}{setting.title})", keys))
    return options


def _goal(form: Form) -> int | None:
    """pool.js keeps just one of the two filled in: whichever was chosen last."""
    field = "goal" if form.text("goal") else "other_goal"
    return form.optional_number(field, "the goal", 1, len(DECK))


ROUTES = [
    Route("/new/pool", plain, methods=["GET", "POST"]),
    Route("/new/pool/warbands", skirmish, methods=["GET", "POST"]),
    Route("/new/pool/scenarios/{name}", scenario, methods=["GET", "POST"]),
]
