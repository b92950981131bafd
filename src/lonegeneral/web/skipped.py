"""Lets a page show the content files that were skipped while it was made."""

from starlette.types import ASGIApp, Receive, Scope, Send

from lonegeneral.content.problems import collecting


class CollectSkipped:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with collecting():
            await self.app(scope, receive, send)
