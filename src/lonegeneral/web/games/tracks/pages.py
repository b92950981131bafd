"""Pages around a game: choosing forces, building them, unit cards, and the odds."""

from contextlib import suppress
from typing import cast
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.content.files import read_toml
from lonegeneral.engine.dice import Dice
from lonegeneral.engine.errors import InputError, NotFoundError, StaleError
from lonegeneral.lab.activation import activation_odds
from lonegeneral.play import tracks
from lonegeneral.play.session import AnySession, Session
from lonegeneral.rules.tracks import forces as limits
from lonegeneral.rules.tracks.forces import Forces
from lonegeneral.rules.tracks.rules import TracksRules
from lonegeneral.rules.tracks.state import TracksState
from lonegeneral.rules.tracks.track import GEAR, LEADERS, command_track
from lonegeneral.saves.store import Store
from lonegeneral.story.tracks.odds import odds_blocks
from lonegeneral.web.editing import Editing
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.games.tracks import draft as drafts
from lonegeneral.web.games.tracks.playing import TracksSession, shown_units
from lonegeneral.web.playing import session_of, start_game, url_of
from lonegeneral.web.render import page, redirect, store_of


async def new_game(request: Request) -> Response:
    form, store, error = await read_form(request), store_of(request), None
    try:
        if form.posted:
            return start_game(request, "tracks", _chosen(store, form), form)
    except InputError as refused:
        error = refused
    context = {"form": form, "line_ups": tracks.line_ups(store), "played": _played(store, form)}
    return page(request, "tracks/new.html", error, mood="tracks", **context)


def again(session: TracksSession) -> dict[str, str | list[str]]:
    """Forces that came from a file, or have been edited since, are taken from the game itself."""
    known = [name for name, each in tracks.line_ups(session.store).items() if each == session.setup]
    return {"forces": known[0]} if known else {"like": session.header.id}


def _played(store: Store, form: Form) -> AnySession | None:
    """The game that `again` named, if it is still there."""
    if form.text("like"):
        with suppress(NotFoundError):
            session: AnySession = Session.with_id(store, form.text("like"))
            return session if isinstance(session.setup, Forces) else None
    return None


def _chosen(store: Store, form: Form) -> Forces:
    if upload := form.uploads.get("file"):
        return read_toml(upload.data, Forces, upload.filename)
    if not form.text("forces") and (played := _played(store, form)):
        return cast(Forces, played.setup)
    return tracks.named(store, form.text("forces", tracks.DEFAULT_FORCES))


async def builder(request: Request) -> Response:
    """Build a line-up, or edit the one named in `from`. Under a new name it is a copy."""
    form, store, error = await read_form(request), store_of(request), None
    editing = Editing(tracks.shelf(store), form, "from")
    if not form.posted:
        source = editing.asked
        draft = drafts.from_forces(tracks.named(store, source)) if source else drafts.blank()
    else:
        draft = drafts.from_form(form)
        try:
            editing.check()
            if "delete" in form:
                editing.shelf.remove(editing.asked)
                return redirect("/new/tracks")
            if "edit" not in form:
                title = form.text("title")
                name = tracks.save(store, title, draft.checked(), editing.replaced_by(title))
                return redirect("/new/tracks?" + urlencode({"forces": name}))
            draft.edit(form.text("edit"))
        except (InputError, StaleError) as refused:
            error = refused
    tracks_by_kit = {f"{g} {lead}": command_track(g, lead) for g in GEAR for lead in LEADERS}
    return page(
        request,
        "tracks/builder.html",
        error,
        mood="tracks",
        form=form,
        draft=draft,
        editing=editing,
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
