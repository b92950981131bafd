"""The routes of a game in play: its screen, its actions and its journal."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from lonegeneral.engine.commands import Action, Do
from lonegeneral.engine.errors import InputError, LoneGeneralError
from lonegeneral.play.reports import journal
from lonegeneral.play.session import MAX_SEED, AnySession
from lonegeneral.saves import games
from lonegeneral.web.documents import ask_about
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.playing import (
    game_page,
    on_screen,
    pages_of,
    play_screen,
    seen_of,
    session_of,
    url_of,
)
from lonegeneral.web.render import redirect, store_of


async def screen(request: Request) -> Response:
    form = await read_form(request)
    session = session_of(request)
    if not form.posted:
        return play_screen(request, session, form)
    if form.request_id and form.request_id == session.header.request:
        return redirect(form.text("next") or url_of(session))  # its first answer was lost
    session.request = form.request_id
    try:
        session.require(form.number("revision", "the revision", 0, MAX_SEED))
        if "undo" in form:
            session.undo(keep_notes=form.text("undo") == "move")
        elif "redo" in form:
            session.redo()
        else:
            session.act(*_actions(on_screen(session), form))
    except LoneGeneralError as error:
        return play_screen(request, session.reopened(), form, error)
    return redirect(form.text("next") or url_of(session))


def _actions(session: AnySession, form: Form) -> list[Action]:
    if "compose" in form and hasattr(pages_of(session), "compose"):
        return list(pages_of(session).compose(session, form))
    if "command" in form:
        return [Do(form.text("command"), tuple(form.all("arg")))]
    if "answer" in form:
        return list(form.all("answer"))
    faces = [form.text(name) for name in form.values if name.startswith("face-")]
    if not faces:
        raise InputError("Nothing was chosen. Pick an answer first.")
    return [",".join(faces)]


async def seen(request: Request) -> Response:
    """What an open page asks every few seconds, to catch up with what happens elsewhere."""
    return PlainTextResponse(seen_of(store_of(request), request.path_params["game"]))


async def revision(request: Request) -> Response:
    with store_of(request).database.reading() as db:
        return PlainTextResponse(str(games.by_id(db, request.path_params["game"]).revision))


async def whole_journal(request: Request) -> Response:
    session = session_of(request)
    entries = await ask_about(request, session, journal)
    told = {"entries": entries, "undone_notes": session.undone_notes()}
    return game_page(request, session, "journal.html", None, **told)


ROUTES = [
    Route("/games/{game}", screen, methods=["GET", "POST"]),
    Route("/games/{game}/seen", seen),
    Route("/games/{game}/revision", revision),
    Route("/games/{game}/journal", whole_journal),
]
