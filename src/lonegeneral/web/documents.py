"""Whatever reads a whole game: written by the worker, so that no other game's tap waits."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.play.session import AnySession, Session
from lonegeneral.saves.store import Store
from lonegeneral.story.blocks import Block
from lonegeneral.story.html import html_blocks, html_document
from lonegeneral.story.markdown import markdown_document
from lonegeneral.web.playing import game_page
from lonegeneral.web.render import download
from lonegeneral.web.slow import ask

T = TypeVar("T")
Document = tuple[str, Sequence[Block]]
"""A title, and what stands under it."""
FILE_TYPES = {"html": "text/html", "md": "text/markdown"}


async def ask_about(
    request: Request, session: AnySession, function: Callable[..., T], /, *args: object
) -> T:
    """`function(session, ...)` in the worker, which opens the game for itself."""
    return await ask(request, _on_game, session.store, session.header.id, function, args)


async def document(
    request: Request,
    session: AnySession,
    write: Callable[..., Document],
    /,
    *args: object,
    suffix: str = "",
    template: str = "document.html",
) -> Response:
    """`write(session, *args)` as a page with a way back or, with a suffix, as a file."""
    suffix = suffix or request.query_params.get("save", "")
    title, text = await ask_about(request, session, _written, suffix, write, args)
    if suffix in FILE_TYPES:
        return download(text, f"{title}.{suffix}", FILE_TYPES[suffix])
    return game_page(request, session, template, title=title, body=text)


def _on_game(store: Store, game: str, function: Callable[..., T], args: Sequence[object]) -> T:
    return function(Session.with_id(store, game), *args)


def _written(
    session: AnySession, suffix: str, write: Callable[..., Document], args: Sequence[object]
) -> tuple[str, str]:
    title, blocks = write(session, *args)
    if suffix == "html":
        return title, html_document(title, blocks, session.kind.system.name)
    return title, markdown_document(title, blocks) if suffix == "md" else html_blocks(blocks)
