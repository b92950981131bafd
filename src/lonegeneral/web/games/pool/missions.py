"""A generated mission: asking for one, waiting while it is balanced, reading it and printing it.

A finished mission's address holds its request and its tuning, so it outlives a reload and the app.
"""

from dataclasses import astuple
from functools import partial
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.content.missions import mission_files
from lonegeneral.engine.errors import InputError, NotFoundError
from lonegeneral.engine.text import fold, percent, whole_number
from lonegeneral.play import pool, pool_missions
from lonegeneral.rules.pool.missions import balancing
from lonegeneral.rules.pool.missions.plan import MissionRequest
from lonegeneral.rules.pool.scenario import WIN_RATES
from lonegeneral.rules.pool.state import PoolSetup
from lonegeneral.saves.store import Store
from lonegeneral.story.pool import briefing, sheet
from lonegeneral.web.forms import Form, read_form, stamp
from lonegeneral.web.games.pool.new import MISSION, band_options, name_by_keys
from lonegeneral.web.playing import session_of, start_game, url_of
from lonegeneral.web.render import page, redirect, store_of
from lonegeneral.web.slow import worker_of

_ASKED = ("warband", "enemy", "difficulty", "objective", "seed", "table")
_FLAGS = {"stats": False, "special_rules": True, "outnumbering": True, "softening": False}


async def mission(request: Request) -> Response:
    form, error = await read_form(request), None
    query = Form({name: [value] for name, value in request.query_params.items()})
    try:
        if "tuning" in query:
            return _ready(request, query, form)
        if "job" in query:
            return _making(request, query, form)
        await worker_of(request).warm_up(pool_missions.tuned)
        if form.posted:
            return _start_making(request, form)
    except InputError as refused:
        error = refused
    return _ask(request, query if {"tuning", "job"} & query.values.keys() else form, error)


def _ask(request: Request, form: Form, error: InputError | None) -> Response:
    store = store_of(request)
    name_by_keys(form, store)
    bands = band_options(store)
    levels = [
        (level, level.capitalize(), f"won {percent(low)[:-1]}–{percent(high)}")
        for level, (low, high) in WIN_RATES.items()
    ]
    return page(
        request,
        "pool/mission_form.html",
        error,
        form=form,
        mood="pool",
        here=MISSION,
        bands=bands,
        enemies=[("", "Choose for me", None), *bands],
        objectives=[("", "Surprise me", None), *_objectives(store)],
        levels=levels,
    )


def _objectives(store: Store) -> list[tuple[str, str, list[str]]]:
    """Each kind of objective, and the warbands whose setting has it."""
    bands, fitting = pool.warbands(store), dict[str, list[str]]()
    for file in mission_files(store.content).values():
        keys = [key for key in bands if fold(file.setting) in ("", fold(bands[key].setting))]
        for objective in file.objective:
            fitting.setdefault(objective.name, []).extend(keys)
    return [(name, name.capitalize(), keys) for name, keys in sorted(fitting.items())]


def _fields(form: Form) -> dict[str, str]:
    """What was asked for."""
    flags = {name: "1" if form.flag(name, usual) else "" for name, usual in _FLAGS.items()}
    return {name: form.text(name) for name in _ASKED} | flags


def _request(form: Form, store: Store, miniatures: bool = False) -> MissionRequest:
    return pool_missions.request(
        form.seed(),
        form.text("warband"),
        form.text("enemy"),
        form.text("difficulty") or None,
        form.text("objective"),
        store=store,
        miniatures=miniatures,
        stats=form.flag("stats"),
        special_rules=form.flag("special_rules", True),
        outnumbering=form.flag("outnumbering", True),
        softening=form.flag("softening") or None,
    )


def _start_making(request: Request, form: Form) -> Response:
    asked = _request(form, store_of(request))
    back = f"{MISSION}?{urlencode(_fields(form))}"
    work = partial(pool_missions.tuned, asked)
    job = worker_of(request).start(f"A mission for {asked.warband.title}", back, work)
    fields = _fields(form) | {"seed": str(asked.seed), "made_from": stamp(asked), "job": job.id}
    return redirect(f"{MISSION}?{urlencode(fields)}")


def _making(request: Request, query: Form, form: Form) -> Response:
    job = worker_of(request).job(query.text("job"))
    if form.posted:
        job.cancel()
        return redirect(job.back)
    if job.running:
        return page(request, "pool/mission_making.html", job=job, mood="pool")
    if not (job.blocks and isinstance(result := job.blocks[0], pool_missions.Tuned)):
        raise InputError(job.failure or "That run made no mission.")
    tuning = "-".join(map(str, astuple(result.tuning)))
    return redirect(_address(query, tuning))


def _address(query: Form, tuning: str) -> str:
    made = {"made_from": query.text("made_from"), "tuning": tuning}
    return f"{MISSION}?{urlencode(_fields(query) | made)}"


def _ready(request: Request, query: Form, form: Form) -> Response:
    store, error = store_of(request), None
    if stamp(_request(query, store)) != query.text("made_from"):
        raise InputError("Its figures or its setting have changed since this mission was made.")
    numbers = (*query.text("tuning").split("-"), "", "", "")[:4]
    tuning = balancing.Tuning(*(whole_number(n, "the mission's tuning", 0, 999) for n in numbers))
    asked = _request(query, store, miniatures=form.text("table") == "miniatures")
    setup, here = balancing.mission(asked, tuning), _address(query, query.text("tuning"))
    if "sheet" in query:
        return _sheet(request, setup, here)
    if form.posted:
        try:
            form.values["seed"] = [form.text("seed").strip() or str(asked.seed)]
            return start_game(request, "pool", setup, form)
        except InputError as refused:
            error = refused
    return page(
        request,
        "pool/mission.html",
        error,
        form=form if form.posted else Form({"table": [query.text("table") or "app"]}),
        mood="pool",
        setup=setup,
        here=here,
        start=MISSION,
        asked=_fields(query) | {"seed": ""},
        briefing=briefing.briefing(setup),
        forces=briefing.forces(setup),
    )


async def game_sheet(request: Request) -> Response:
    game = session_of(request, "pool")
    if not game.setup.scenario:
        raise NotFoundError("This game has no scenario to print.")
    return _sheet(request, game.setup, url_of(game))


def _sheet(request: Request, setup: PoolSetup, back: str) -> Response:
    parts = sheet.sheet(setup)
    return page(request, "pool/sheet.html", mood="pool", setup=setup, back=back, parts=parts)


ROUTES = [
    Route(MISSION, mission, methods=["GET", "POST"]),
    Route("/games/{game}/sheet", game_sheet),
]
