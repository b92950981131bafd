"""The Saves page: export, import, deleted games and backups. It opens even on a damaged file."""

from datetime import date

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.engine.errors import InputError, LoneGeneralError, StorageError
from lonegeneral.engine.text import quote
from lonegeneral.play import transfer
from lonegeneral.saves import backups, games
from lonegeneral.web.forms import read_form
from lonegeneral.web.render import download, page, redirect, store_of
from lonegeneral.web.slow import ask, worker_of


def _done(request: Request, *notes: str) -> Response:
    """Say what happened on a page that can be reloaded without its happening again."""
    request.app.state.saves_notes = notes
    return redirect("/saves")


def _saves_page(request: Request, error: Exception | None = None) -> Response:
    notes, request.app.state.saves_notes = request.app.state.saves_notes, ()
    store, deleted = store_of(request), []
    try:
        with store.database.reading() as db:
            deleted = games.list_games(db, deleted=True)
    except StorageError as fault:
        error = error or fault
    return page(
        request,
        "saves.html",
        error,
        notes=notes,
        home=store.home,
        deleted=deleted,
        backups=backups.list_backups(store.database),
    )


async def saves(request: Request) -> Response:
    return _saves_page(request)


async def export_game(request: Request) -> Response:
    store = store_of(request)
    with store.database.reading() as db:
        header = games.by_id(db, request.path_params["game"])
    exported = await ask(request, transfer.export_game, store, header)
    return download(exported, f"{header.name}.json", "application/json")


async def export_everything(request: Request) -> Response:
    exported = await ask(request, transfer.export_everything, store_of(request))
    return download(exported, f"lonegeneral-{date.today()}.json", "application/json")


async def import_file(request: Request) -> Response:
    upload = (await read_form(request)).uploads.get("file")
    try:
        if upload is None:
            raise InputError("Choose an exported file first.")
        source = quote(upload.filename)
        done = await ask(
            request, transfer.import_file, store_of(request), upload.data, source, renumber=True
        )
    except LoneGeneralError as error:
        return _saves_page(request, error=error)
    return _done(request, done.summary, *done.notes)


async def deleted_game(request: Request) -> Response:
    erasing = "erase" in await read_form(request)
    with store_of(request).database.writing() as db:
        game = games.by_id(db, request.path_params["game"], deleted=True)
        if erasing:
            games.erase(db, game)
        else:
            games.undelete(db, game)
    return redirect("/saves" if erasing else "/#saved")


async def backup(request: Request) -> Response:
    form, database = await read_form(request), store_of(request).database
    wait_for = worker_of(request).wait_for
    try:
        if "restore" in form:
            kept = await wait_for(backups.restore, database, form.text("restore"))
            note = "The backup is restored."
            note += f" What it replaced is kept as {kept}." if kept else ""
        else:
            await wait_for(backups.back_up, database)
            note = "A backup has been made."
    except LoneGeneralError as error:
        return _saves_page(request, error=error)
    request.app.state.backup_fault = ""
    return _done(request, note)


ROUTES = [
    Route("/saves", saves),
    Route("/saves/export", export_everything),
    Route("/saves/import", import_file, methods=["POST"]),
    Route("/saves/deleted/{game}", deleted_game, methods=["POST"]),
    Route("/saves/backups", backup, methods=["POST"]),
    Route("/games/{game}/export", export_game),
]
