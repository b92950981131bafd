"""The app inside a browser. `outside` is the worker's script, `files/app-worker.js`."""

import pickle
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import jinja2
from starlette.formparsers import MultiPartParser
from starlette.requests import Request

from lonegeneral.engine.errors import LoneGeneralError, StorageError
from lonegeneral.saves.store import Store
from lonegeneral.site.bridge import Bridge
from lonegeneral.story.blocks import Block
from lonegeneral.web.app import app_on
from lonegeneral.web.host import Host
from lonegeneral.web.render import TEMPLATES
from lonegeneral.web.worker import STOPPED, WARM_SECONDS, Report, Work, Worker

P = ParamSpec("P")
T = TypeVar("T")
COMPILED_TEMPLATES = Path(__file__).parent / "templates"


class Changes:
    """What one request has done to the files in memory since it last stored them."""

    def __init__(self, outside: Any, request: Request) -> None:
        self._outside, self._is_get = outside, request.method == "GET"
        self.begin()

    def begin(self) -> None:
        self._mark = self._outside.mark()

    async def store(self) -> None:
        fault = self._outside.isUnstored(self._mark) and await self._outside.store(self._mark)
        # What a GET changes is an upgrade, which can be made again, so its page still shows.
        if fault and not self._is_get:
            raise StorageError(fault)


_CHANGES: ContextVar[Changes] = ContextVar("changes")


class WebWorkers(Worker):
    def __init__(self, outside: Any) -> None:
        super().__init__()
        self._outside = outside

    async def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        sent = pickle.dumps(partial(function, *args, **kwargs))
        await _CHANGES.get().store()
        answer = await self._outside.call(sent)
        _CHANGES.get().begin()  # a tap that was refused meanwhile takes nothing of ours with it
        value: T = _outcome(answer)
        return value

    async def wait_for(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return function(*args, **kwargs)  # the files are in memory

    async def _keep_spare(self, module: str) -> None:
        self._outside.keepSpare(module, WARM_SECONDS)

    async def run_alone(self, work: Work, report: Report) -> Sequence[Block] | None:
        spare_seconds = WARM_SECONDS if self._suits_spare(work) else 0
        run = self._outside.start(pickle.dumps(work), spare_seconds)
        try:
            while (progress := await run.next()) < 1:
                report(progress)
            return list(_outcome(await run.answer))
        finally:
            run.stop()


def _outcome(answer: Any) -> Any:
    if answer.fault:
        raise StorageError(answer.fault)
    if not answer.pickled:
        raise LoneGeneralError(STOPPED)
    value, error = pickle.loads(answer.pickled.to_bytes())
    if error:
        raise error
    return value


class Browser(Host):
    in_browser = True

    def __init__(self, outside: Any) -> None:
        self._outside, self.worker = outside, WebWorkers(outside)

    @asynccontextmanager
    async def storing(self, request: Request) -> AsyncIterator[None]:
        _CHANGES.set(changes := Changes(self._outside, request))
        try:
            yield
        finally:
            await changes.store()

    async def is_abandoned(self, request: Request) -> bool:
        return bool(self._outside.isAbandoned(request.scope["number"]))


def start(outside: Any, home: str, pages: str, files: str) -> Bridge:
    """The app, whose pages are under the path `pages`, and whose static files under `files`."""
    MultiPartParser.spool_max_size = sys.maxsize  # a spooled upload would need a thread
    TEMPLATES.loader = jinja2.ModuleLoader(COMPILED_TEMPLATES)
    return Bridge(app_on(Browser(outside), Store(home)), pages, files)
