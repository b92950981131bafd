"""The home page, and renaming and deleting a saved game."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import fold
from lonegeneral.play.backups import lost_file_offer
from lonegeneral.play.catalog import OCCASIONS, GameKind, saved_kind
from lonegeneral.play.damage import marked
from lonegeneral.saves import games
from lonegeneral.saves.records import Header
from lonegeneral.web.forms import read_form, stamp
from lonegeneral.web.guard import COOKIE, remember_device
from lonegeneral.web.render import page, redirect, store_of

GAMES_ON_A_PAGE = 20
THEMES = ("auto", "light", "dark")


async def home(request: Request) -> Response:
    form = await read_form(request)
    with store_of(request).database.reading() as db:
        saved = games.list_games(db)
        deleted = form.text("deleted")
        just_deleted = [g for g in games.list_games(db, True) if g.id == deleted] if deleted else []
        outline = games.outline(db)
    words = fold(form.text("find")).split()
    first = form.number("from", "the first game to list", 0, 10**9, 0)
    with store_of(request).database.reading() as db:
        found = [g for g in saved if _has_all(g, saved_kind(db, g), words)] if words else saved
        listed = [marked(db, game) for game in found[first : first + GAMES_ON_A_PAGE]]
        kinds = {game.id: saved_kind(db, game) for game in listed}
        latest = [marked(db, game) for game in saved[:1] if game.result is None]
    returning = bool(saved or just_deleted)
    usual = None if returning else next(iter(OCCASIONS.values()))
    response = page(
        request,
        "home.html",
        form=form,
        games=listed,
        kinds=kinds,
        latest=next((game for game in latest if not game.fault), None),
        lost_file=lost_file_offer(store_of(request)),
        more=first + GAMES_ON_A_PAGE if len(found) > first + GAMES_ON_A_PAGE else 0,
        returning=returning,
        occasions=OCCASIONS.values(),
        chosen=OCCASIONS.get(form.text("play"), usual),
        revision=stamp(outline),
        just_deleted=just_deleted,
    )
    secret = request.cookies.get(COOKIE)
    return remember_device(response, secret) if secret else response


def _has_all(game: Header, kind: GameKind | None, words: list[str]) -> bool:
    known_as = f"{kind.title} {kind.system.title}" if kind else ""
    text = fold(f"{game.name} {game.sides} {game.kind} {known_as}")
    return all(word in text for word in words)


async def revision(request: Request) -> Response:
    """What an open home page asks every few seconds, to catch up with another screen."""
    with store_of(request).database.reading() as db:
        return PlainTextResponse(stamp(games.outline(db)))


async def manage(request: Request) -> Response:
    form, database, error = await read_form(request), store_of(request).database, None
    with database.reading() as db:
        game = marked(db, games.by_id(db, request.path_params["game"]))
        kind = saved_kind(db, game)
    if form.posted:
        try:
            with database.writing() as db:
                if "delete" in form:
                    games.delete(db, game)
                else:
                    games.rename(db, game, form.text("name"))
            return redirect(f"/?deleted={game.id}" if "delete" in form else "/#saved")
        except InputError as refused:
            error = refused
    return page(request, "manage.html", error, form=form, header=game, kind=kind)


async def theme(request: Request) -> Response:
    form = await read_form(request)
    response = redirect("/")
    chosen = form.one_of("theme", "theme called", THEMES)
    response.set_cookie("theme", chosen, max_age=400 * 86400, httponly=True)
    return response


ROUTES = [
    Route("/", home),
    Route("/revision", revision),
    Route("/games/{game}/manage", manage, methods=["GET", "POST"]),
    Route("/theme", theme, methods=["POST"]),
]
