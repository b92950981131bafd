"""The routes of `pages/` and `games/`. A module is imported only once an address may need it."""

import asyncio
import pkgutil
import sys
from collections.abc import Callable, Iterable
from importlib import import_module

from starlette.routing import BaseRoute, Match, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from lonegeneral.web import games, pages
from lonegeneral.web.once import Endpoint

_FIRST = ("home", "game")


class Routes:
    """`found` is the router's own list, which grows."""

    def __init__(self, found: list[BaseRoute], wrap: Callable[[Endpoint], Endpoint]) -> None:
        self._found, self._wrap = found, wrap
        self._waiting = [
            module.name
            for package in (pages, games)
            for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
        ]

    def add(self, routes: Iterable[BaseRoute]) -> None:
        self._found += [
            Route(route.path, self._wrap(route.endpoint), methods=route.methods)
            if isinstance(route, Route)
            else route
            for route in routes
        ]

    def find(self, scope: Scope | None = None) -> None:
        """Import until a route takes this request or, with none, import everything."""
        path = scope["path"] if scope else ""
        while self._waiting and not (scope and self._takes(scope)):
            self._import_next(path)

    async def find_between_requests(self) -> None:
        """Import everything, so that no later page waits for its module."""
        while self._waiting:
            self._import_next("")
            await asyncio.sleep(0.02)

    def _import_next(self, path: str) -> None:
        name = min(self._waiting, key=lambda name: _unlikeliness(name, path))
        self.add(import_module(name).ROUTES)
        self._waiting.remove(name)

    def _takes(self, scope: Scope) -> bool:
        return any(route.matches(scope)[0] == Match.FULL for route in self._found)


class FindRoute:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            scope["app"].state.routes.find(scope)
        await self.app(scope, receive, send)


def _unlikeliness(module: str, path: str) -> tuple[bool, bool, bool]:
    """One that play has imported already costs nothing; then one that the address names."""
    name = module.rpartition(".")[2]
    return module not in sys.modules, name not in path, name not in _FIRST
