"""The Saves page: what is damaged, deleted games and backups. It opens even on a damaged file."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.engine.errors import LoneGeneralError, StorageError
from lonegeneral.play import copies, mending
from lonegeneral.play.backups import back_up, describe, lost_file_offer
from lonegeneral.play.content import TOPICS, check_topics
from lonegeneral.play.damage import damaged_items, damaged_photographs, find_damage, game_damage
from lonegeneral.saves import backups, games
from lonegeneral.saves.store import Store
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.render import page, redirect, store_of
from lonegeneral.web.slow import ask, worker_of


def done(request: Request, *notes: str) -> Response:
    """Say what happened on a page that can be reloaded without its happening again."""
    request.app.state.saves_notes = notes
    return redirect("/saves")


async def saves_page(request: Request, error: Exception | None = None) -> Response:
    notes, request.app.state.saves_notes = request.app.state.saves_notes, ()
    store = store_of(request)
    found: dict[str, object] = {"deleted": [], "offers": [], "damaged": [], "lost_file": ""}
    try:
        found = await worker_of(request).wait_for(_looked_over, store)
    except StorageError as fault:
        error = error or fault
    check_topics(store, *TOPICS)  # the page shows any content file that is skipped
    listed = [(each, describe(each.contents)) for each in backups.list_backups(store.database)]
    return page(
        request,
        "saves.html",
        error,
        form=Form(),
        notes=notes,
        home=store.home,
        backups=listed,
        **found,
    )


def _looked_over(store: Store) -> dict[str, object]:
    with store.database.reading() as db:
        deleted, offers = games.list_games(db, deleted=True), copies.offers(db)
    return {
        "deleted": deleted,
        "offers": offers,
        "damaged": find_damage(store),
        "lost_file": lost_file_offer(store),
    }


async def saves(request: Request) -> Response:
    return await saves_page(request)


async def deleted_game(request: Request) -> Response:
    erasing, database = "erase" in await read_form(request), store_of(request).database
    with database.writing() as db:
        game = games.by_id(db, request.path_params["game"], deleted=True)
        if erasing:
            games.erase(db, game)
        else:
            games.undelete(db, game)
    if erasing:
        await worker_of(request).wait_for(database.shrink)
    return redirect("/saves" if erasing else "/#saved")


async def damaged(request: Request) -> Response:
    """Mend a game, or mend or remove a photograph of it or a stored thing."""
    form, store = await read_form(request), store_of(request)
    with store.database.reading() as db:
        items = damaged_items(db, form.text("kind"))
        damage = next((item for item in items if item.name == form.text("name")), None)
    if "photograph" in form:
        found = await ask(request, damaged_photographs, store, form.text("game"))
        key = form.text("photograph")
        damage = next((d for d in found if d.photograph and d.photograph.id == key), None)
    elif "game" in form:
        damage = await ask(request, game_damage, store, form.text("game"))
    request.app.state.backup_fault = ""
    if damage is None:
        return done(request, "That is no longer damaged.")
    if "remove" in form and (damage.photograph or not damage.game):
        return done(request, mending.remove(store, damage))
    try:
        return done(request, await ask(request, mending.mend, store, damage))
    except LoneGeneralError as error:
        return await saves_page(request, error)


async def backup(request: Request) -> Response:
    form, store = await read_form(request), store_of(request)
    wait_for = worker_of(request).wait_for
    try:
        if "restore" in form:
            kept = await wait_for(backups.restore, store.database, form.text("restore"))
            note = "The backup is restored."
            note += f" What it replaced is kept as {kept}." if kept else ""
        else:
            _, warning = await wait_for(back_up, store)
            note = f"A backup has been made. {warning}"
    except LoneGeneralError as error:
        return await saves_page(request, error)
    request.app.state.backup_fault = ""
    return done(request, note)


ROUTES = [
    Route("/saves", saves),
    Route("/saves/deleted/{game}", deleted_game, methods=["POST"]),
    Route("/saves/damaged", damaged, methods=["POST"]),
    Route("/saves/backups", backup, methods=["POST"]),
]
