"""The one seam between the app and where it runs: on a computer, or inside a browser."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.routing import BaseRoute

from lonegeneral.web.worker import Worker


class Host(ABC):
    """What differs: storage, slow work, static files, and who else can reach the app."""

    in_browser: bool
    """Then there is no data folder to show, no backup beside it and no phone to pair."""
    worker: Worker
    routes: Sequence[BaseRoute] = ()
    middleware: Sequence[Middleware] = ()

    def storing(self, request: Request) -> AbstractAsyncContextManager[None]:
        """A block whose changes are stored for good when it ends, or it raises StorageError."""
        return nullcontext()

    @abstractmethod
    async def is_abandoned(self, request: Request) -> bool:
        """Whether the page that asked has moved on."""

    @asynccontextmanager
    async def lifespan(self, app: Starlette) -> AsyncIterator[None]:
        yield


def host_of(request: Request) -> Host:
    host: Host = request.app.state.host
    return host
