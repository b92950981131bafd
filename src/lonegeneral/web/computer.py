"""The app on a computer: its own files, other processes, hourly backups and paired phones."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.routing import Mount

from lonegeneral.play.backups import keep_up
from lonegeneral.saves.devices import Devices
from lonegeneral.saves.store import Store
from lonegeneral.story.html import STYLES
from lonegeneral.web import phone
from lonegeneral.web.guard import Guard
from lonegeneral.web.host import Host
from lonegeneral.web.processes import Processes
from lonegeneral.web.static_files import TypedFiles

STATIC = {"static/styles": STYLES, "static": Path(__file__).parent / "static"}


class Computer(Host):
    in_browser = False

    def __init__(self, store: Store, lan: bool, when_loaded: Callable[[], None] | None) -> None:
        self._when_loaded = when_loaded
        self.store, self.lan, self.devices = store, lan, Devices(store.home)
        self.worker = self.processes = Processes()
        files = [Mount(f"/{at}", TypedFiles(directory=folder)) for at, folder in STATIC.items()]
        self.routes = [*files, *phone.ROUTES]
        self.middleware = [Middleware(Guard, devices=self.devices, lan=lan)]

    async def is_abandoned(self, request: Request) -> bool:
        return await request.is_disconnected()

    @asynccontextmanager
    async def lifespan(self, app: Starlette) -> AsyncIterator[None]:
        chores = asyncio.create_task(self._chores(app))
        yield
        chores.cancel()
        await self.processes.close()

    async def _chores(self, app: Starlette) -> None:
        await asyncio.sleep(1)  # the first page comes first
        if self._when_loaded:
            await app.state.routes.find_between_requests()
            self._when_loaded()
        await asyncio.sleep(2)
        while True:
            app.state.backup_fault = await self.worker.wait_for(keep_up, self.store)
            await asyncio.sleep(120)
