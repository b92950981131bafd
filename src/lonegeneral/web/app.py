"""The browser app, put together."""

from collections.abc import Callable
from functools import wraps

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from lonegeneral.engine.errors import LoneGeneralError, NotFoundError, StorageError
from lonegeneral.saves.rows import DamagedError
from lonegeneral.saves.store import Store
from lonegeneral.web.host import Host, host_of
from lonegeneral.web.once import Answers, Endpoint
from lonegeneral.web.playing import seen_of
from lonegeneral.web.render import page, store_of
from lonegeneral.web.routing import FindRoute, Routes
from lonegeneral.web.skipped import CollectSkipped


def create_app(
    store: Store, lan: bool = False, when_loaded: Callable[[], None] | None = None
) -> Starlette:
    """The app as a computer serves it.

    With `when_loaded` it starts sooner, imports its pages between requests, and then calls that.
    """
    from lonegeneral.web.computer import Computer

    app = app_on(Computer(store, lan, when_loaded), store)
    if not when_loaded:
        app.state.routes.find()
    return app


def app_on(host: Host, store: Store) -> Starlette:
    app = Starlette(
        middleware=[*host.middleware, Middleware(FindRoute), Middleware(CollectSkipped)],
        exception_handlers={
            LoneGeneralError: _refused,
            HTTPException: _refused,
            ClientDisconnect: _nobody_listening,
            Exception: _broken,
        },
        lifespan=host.lifespan,
    )
    answers = Answers()
    app.state.routes = Routes(app.router.routes, lambda endpoint: answers.once(_stored(endpoint)))
    app.state.routes.add(host.routes)
    app.state.store, app.state.host, app.state.worker = store, host, host.worker
    app.state.backup_fault, app.state.saves_notes = "", ()
    return app


def _stored(endpoint: Endpoint) -> Endpoint:
    """Nothing is answered, or remembered as answered, until what it changed is stored."""

    @wraps(endpoint)
    async def storing(request: Request) -> Response:
        try:
            async with host_of(request).storing(request):
                return await endpoint(request)
        except StorageError:
            request.app.state.saves_notes = ()
            raise

    return storing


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
    log = "browser’s console" if host_of(request).in_browser else "terminal"
    message = f"Lone General hit a fault of its own. Your games are saved; the {log} has details."
    return await _refused(request, HTTPException(500, message))


async def _nobody_listening(request: Request, error: Exception) -> Response:
    return Response(status_code=204)
