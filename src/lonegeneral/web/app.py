"""The browser app, put together."""

import asyncio
import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route

from lonegeneral.engine.errors import LoneGeneralError, NotFoundError
from lonegeneral.play.backups import keep_up
from lonegeneral.saves.devices import Devices
from lonegeneral.saves.rows import DamagedError
from lonegeneral.saves.store import Store
from lonegeneral.story.html import STYLES
from lonegeneral.web import games, pages
from lonegeneral.web.guard import Guard
from lonegeneral.web.once import Answers
from lonegeneral.web.playing import seen_of
from lonegeneral.web.render import page, store_of
from lonegeneral.web.skipped import CollectSkipped
from lonegeneral.web.static_files import TypedFiles
from lonegeneral.web.worker import Worker


def create_app(store: Store, lan: bool = False) -> Starlette:
    devices = Devices(store.home)
    app = Starlette(
        routes=[
            *_routes(),
            Mount("/static/styles", TypedFiles(directory=STYLES)),
            Mount("/static", TypedFiles(directory=Path(__file__).parent / "static")),
        ],
        middleware=[Middleware(Guard, devices=devices, lan=lan), Middleware(CollectSkipped)],
        exception_handlers={
            LoneGeneralError: _refused,
            HTTPException: _refused,
            ClientDisconnect: _nobody_listening,
            Exception: _broken,
        },
        lifespan=_lifespan,
    )
    app.state.store, app.state.worker = store, Worker()
    app.state.devices, app.state.lan = devices, lan
    app.state.backup_fault, app.state.saves_notes = "", ()
    return app


def _routes() -> list[BaseRoute]:
    answers = Answers()
    return [
        Route(route.path, answers.once(route.endpoint), methods=route.methods)
        for package in (pages, games)
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
        for route in import_module(module.name).ROUTES
    ]


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    backing_up = asyncio.create_task(_keep_backups(app))
    yield
    backing_up.cancel()
    await app.state.worker.close()


async def _keep_backups(app: Starlette) -> None:
    await asyncio.sleep(3)  # the first page comes first
    while True:
        app.state.backup_fault = await app.state.worker.wait_for(keep_up, app.state.store)
        await asyncio.sleep(120)


async def _refused(request: Request, error: Exception) -> Response:
    status = None
    if isinstance(error, HTTPException):
        status = error.status_code
        error = LoneGeneralError("There is no such page." if status == 404 else error.detail)
    damaged = error.game if isinstance(error, DamagedError) else ""
    response = page(request, "error.html", error, damaged=damaged, watched=_watched(request, error))
    response.status_code = (
        404 if isinstance(error, NotFoundError) else status or response.status_code
    )
    return response


def _watched(request: Request, error: Exception) -> tuple[str, str] | None:
    """The page of a deleted game waits for it to be brought back."""
    game = request.path_params.get("game")
    if not game or request.method != "GET" or not isinstance(error, NotFoundError):
        return None
    return game, seen_of(store_of(request), game)


async def _broken(request: Request, error: Exception) -> Response:
    message = "Lone General hit a fault of its own. Your games are saved; the terminal has details."
    return await _refused(request, HTTPException(500, message))


async def _nobody_listening(request: Request, error: Exception) -> Response:
    return Response(status_code=204)
