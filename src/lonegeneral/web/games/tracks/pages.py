"""Pages around a game: choosing forces, building them, unit cards, and the odds."""

from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.content.files import read_toml
from lonegeneral.engine.dice import Dice
from lonegeneral.engine.errors import InputError
from lonegeneral.lab.activation import activation_odds
from lonegeneral.play import tracks
from lonegeneral.rules.tracks import forces as limits
from lonegeneral.rules.tracks.forces import Forces
from lonegeneral.rules.tracks.rules import TracksRules
from lonegeneral.rules.tracks.state import TracksState
from lonegeneral.rules.tracks.track import GEAR, LEADERS, command_track
from lonegeneral.saves.store import Store
from lonegeneral.story.tracks.odds import odds_blocks
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.games.tracks import draft as drafts
from lonegeneral.web.games.tracks.playing import shown_units
from lonegeneral.web.playing import session_of, start_game, url_of
from lonegeneral.web.render import page, redirect, store_of


async def new_game(request: Request) -> Response:
    form, store, error = await read_form(request), store_of(request), None
    try:
        if form.posted:
            return start_game(request, "tracks", _chosen(store, form), form)
    except InputError as refused:
        error = refused
    shelf, ready = tracks.shelf(store), tracks.ready_made(store)
    line_ups = shelf.all() | {name: each for name, each in ready.items() if name not in shelf}
    context = {"form": form, "line_ups": line_ups, "default": tracks.DEFAULT_FORCES}
    return page(request, "tracks/new.html", error, mood="tracks", **context)


def _chosen(store: Store, form: Form) -> Forces:
    if upload := form.uploads.get("file"):
        return read_toml(upload.data, Forces, upload.filename)
    return tracks.named(store, form.text("forces", tracks.DEFAULT_FORCES))


async def builder(request: Request) -> Response:
    """Build a line-up, or edit the one named in `from`. Editing a ready-made one makes a copy."""
    form, store, error = await read_form(request), store_of(request), None
    shelf, source = tracks.shelf(store), form.text("from")
    stored = source if source in shelf else None
    if not form.posted:
        draft = drafts.from_forces(tracks.named(store, source)) if source else drafts.blank()
    elif stored and "delete" in form:
        shelf.remove(stored)
        return redirect("/new/tracks")
    else:
        draft = drafts.from_form(form)
        try:
            if "edit" not in form:
                forces = draft.checked()
                name = form.text("title").strip() or shelf.free_name(" v ".join(forces.names)[:70])
                return redirect(
                    "/new/tracks?" + urlencode({"forces": shelf.put(name, forces, stored)})
                )
            draft.edit(form.text("edit"))
        except InputError as refused:
            error = refused
    tracks_by_kit = {f"{g} {lead}": command_track(g, lead) for g in GEAR for lead in LEADERS}
    return page(
        request,
        "tracks/builder.html",
        error,
        mood="tracks",
        form=form,
        draft=draft,
        stored=stored,
        limits=limits,
        gear=GEAR,
        leaders=LEADERS,
        tracks_by_kit=tracks_by_kit,
    )


async def line_up_cards(request: Request) -> Response:
    forces = tracks.named(store_of(request), (await read_form(request)).text("of"))
    game, _ = TracksRules(forces).start(Dice(0))
    return _cards(request, forces, game, "/new/tracks")


async def game_cards(request: Request) -> Response:
    session = session_of(request, "tracks")
    return _cards(request, session.setup, session.state, url_of(session))


def _cards(request: Request, forces: Forces, game: TracksState, back: str) -> Response:
    context = {"setup": forces, "state": game, "shown_units": shown_units(game), "back": back}
    return page(request, "tracks/cards.html", None, mood="tracks", **context)


async def lab(request: Request) -> Response:
    form, error, blocks = await read_form(request), None, []
    try:
        blocks = odds_blocks(
            activation_odds(form.text("aggressiveness", "5"), form.text("quality", "4"))
        )
    except InputError as refused:
        error = refused
    context = {"form": form, "blocks": blocks, "limits": limits}
    return page(request, "tracks/lab.html", error, mood="tracks", **context)
