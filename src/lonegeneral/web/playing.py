"""What every game's pages share: starting a game, and its play screen."""

from importlib import import_module
from types import ModuleType
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.engine.errors import NotFoundError
from lonegeneral.play.reports import journal
from lonegeneral.play.session import AnySession, Session
from lonegeneral.saves import games
from lonegeneral.saves.records import Header
from lonegeneral.saves.store import Store
from lonegeneral.web.forms import Form, stamp
from lonegeneral.web.render import page, redirect, store_of

JOURNAL_STEPS_ON_SCREEN = 8


def start_game(request: Request, kind: str, setup: object, form: Form) -> Response:
    """Save a new game with the fields of `ui.table_fields`, and go to it."""
    session: AnySession = Session.create(
        store_of(request),
        kind,
        form.text("name").strip() or None,
        setup,
        form.seed(),
        form.flag("real_cards"),
        form.flag("real_dice"),
    )
    return redirect(url_of(session))


def session_of(request: Request, kind: str = "") -> AnySession:
    """The game named by a route's `{game}`. With a `kind`, a game of another is not found.

    A campaign's mission counts as a game of its own kind.
    """
    session: AnySession = Session.with_id(store_of(request), request.path_params["game"])
    if not kind or session.kind.name == kind:
        return session
    if (game := on_screen(session)).kind.name != kind:
        raise NotFoundError(f"A game of {session.kind.title} has no such page.")
    return game


def on_screen(session: AnySession) -> AnySession:
    """The game whose play screen is drawn: this one, or one that is being played inside it."""
    game: AnySession = getattr(pages_of(session), "shown", lambda same: same)(session)
    return game


def url_of(session: AnySession) -> str:
    return f"/games/{session.header.id}"


def seen(header: Header) -> str:
    """What a game's page shows of it. An open page that finds this changed catches up."""
    return f"{header.revision} {stamp((header.name, header.deleted))}"


def seen_of(store: Store, game: str) -> str:
    with store.database.reading() as db:
        header = games.with_id(db, game)
    return seen(header) if header else ""


def again_url(session: AnySession) -> str:
    """The New page, filled in as this game was played."""
    fields: dict[str, object] = getattr(pages_of(session), "again", lambda _: {})(session)
    real = {"real_cards": session.last.real_cards, "real_dice": session.last.real_dice}
    fields = {name: "1" for name, is_real in real.items() if is_real} | fields
    new_page = getattr(pages_of(session), "new_page", lambda _: session.kind.name)(session)
    return f"/new/{new_page}?{urlencode(fields, doseq=True)}".rstrip("?")


def pages_of(session: AnySession) -> ModuleType:
    return import_module(f"lonegeneral.web.games.{session.kind.name}")


def game_page(
    request: Request,
    session: AnySession,
    template: str,
    /,
    error: Exception | None = None,
    **context: object,
) -> Response:
    """A page about one game, with the names that `controls.html` needs."""
    shared = {
        "game": session,
        "url": url_of(session),
        "seen": seen(session.header),
        "again_url": lambda: again_url(session),
        "setup": session.setup,
        "state": session.state,
        "prompt": session.prompt,
        "over": session.over,
        "commands": session.commands,
        "mood": session.kind.system.name,
        "form": Form(),
    }
    return page(request, template, error, **(shared | context))


def play_screen(
    request: Request, session: AnySession, form: Form, error: Exception | None = None
) -> Response:
    game = on_screen(session)
    context = {
        "form": form,
        "recent": journal(session, session.last.number - JOURNAL_STEPS_ON_SCREEN),
        **pages_of(game).screen(game, form),
    }
    template = str(context.pop("template", f"{game.kind.name}/play.html"))
    return game_page(request, game, template, error, **context)
