"""Export and import. The file waits on the disk, so neither needs memory for all of it."""

import tempfile
from collections.abc import AsyncIterator
from datetime import date
from pathlib import Path
from shutil import copyfileobj
from urllib import parse

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from lonegeneral.engine.errors import InputError, LoneGeneralError
from lonegeneral.engine.text import quote
from lonegeneral.play import copies, exporting, importing
from lonegeneral.saves import games
from lonegeneral.saves.files import explained
from lonegeneral.saves.records import Header
from lonegeneral.saves.store import Store
from lonegeneral.web.forms import read_form
from lonegeneral.web.pages.saves import done, saves_page
from lonegeneral.web.render import attachment, store_of
from lonegeneral.web.slow import ask

_CHUNK = 1 << 20


async def export_game(request: Request) -> Response:
    with store_of(request).database.reading() as db:
        header = games.by_id(db, request.path_params["game"])
    return await _exported(request, header, f"{header.name}.json")


async def export_everything(request: Request) -> Response:
    return await _exported(request, None, f"lonegeneral-{date.today()}.json")


async def _exported(request: Request, game: Header | None, filename: str) -> Response:
    folder = tempfile.TemporaryDirectory(prefix="lonegeneral-")  # it goes when nothing holds it
    path = Path(folder.name) / "export.json"
    try:
        warning = await ask(request, _export, store_of(request), game, path)
    except BaseException:
        folder.cleanup()
        raise

    async def chunks() -> AsyncIterator[bytes]:
        with folder, path.open("rb") as file:
            while chunk := file.read(_CHUNK):
                yield chunk

    headers = {"Content-Length": str(path.stat().st_size), **attachment(filename)}
    if warning:
        headers["Lone-General-Warning"] = parse.quote(warning, errors="replace")
    return StreamingResponse(chunks(), media_type="application/json", headers=headers)


def _export(store: Store, game: Header | None, path: Path) -> str:
    """Gives what the player must be told."""
    with explained(path), path.open("wb") as file:
        if game is None:
            left_out = exporting.export_everything(store, file)
        else:
            left_out = exporting.export_game(store, game, file)
    warnings = left_out.warnings
    more = f"So were {len(warnings) - 3} more." if len(warnings) > 3 else ""
    return " ".join(filter(None, [left_out.too_large, *warnings[:3], more]))


async def import_file(request: Request) -> Response:
    with tempfile.TemporaryDirectory(prefix="lonegeneral-") as folder:
        form = await read_form(request)
        choices = importing.Choices(renumber=True, skip_damaged=form.flag("skip_damaged"))
        try:
            if (upload := form.uploads.get("file")) is None:
                raise InputError("Choose an exported file first.")
            source, path = quote(upload.filename), Path(folder) / "import.json"
            with explained(path), path.open("wb") as file:
                copyfileobj(upload.file, file)
            imported = await ask(request, _import, store_of(request), path, source, choices)
        except importing.DamagedPartsError as error:
            advice = "To take that, tick “Skip what is damaged” and import it again."
            return await saves_page(request, InputError(f"{error} {advice}"))
        except LoneGeneralError as error:
            return await saves_page(request, error)
    return done(request, imported.summary, *imported.notes)


def _import(
    store: Store, path: Path, source: str, choices: importing.Choices
) -> importing.Imported:
    with path.open("rb") as file:
        return importing.import_file(store, file, source, choices)


async def answer_offer(request: Request) -> Response:
    accepted, copy = "update" in await read_form(request), request.path_params["game"]
    try:
        return done(
            request, await ask(request, copies.answer_offer, store_of(request), copy, accepted)
        )
    except LoneGeneralError as error:
        return await saves_page(request, error)


ROUTES = [
    Route("/saves/export", export_everything),
    Route("/saves/import", import_file, methods=["POST"]),
    Route("/saves/offers/{game}", answer_offer, methods=["POST"]),
    Route("/games/{game}/export", export_game),
]
