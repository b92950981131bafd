"""A form takes effect once, however often it is sent: a repeat gets the first one's answer.

Every form carries a token from the page that it was drawn on. That token and the form's fields
name a request. Only a redirect is remembered, since any other answer has changed nothing.
"""

import asyncio
import re
import secrets
from collections.abc import Awaitable, Callable
from functools import wraps

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.web.forms import TOKEN, posted_form

Endpoint = Callable[[Request], Awaitable[Response]]
REMEMBERED = 200
_FORM = re.compile(r'<form method="post"[^>]*')  # players' text is escaped, so it holds no "<"


def with_tokens(html: str) -> str:
    """A page whose forms carry a token, and are filled by their drafts and not by the browser."""
    field = f'<input type="hidden" name="{TOKEN}" value="{secrets.token_hex(8)}"'
    return _FORM.sub(lambda form: f'{form[0]} autocomplete="off">{field}', html)


class Answers:
    """The answers to the latest requests, and those that are still being worked out."""

    def __init__(self) -> None:
        self._known: dict[str, asyncio.Future[Response | None]] = {}

    def once(self, endpoint: Endpoint) -> Endpoint:
        @wraps(endpoint)
        async def answering(request: Request) -> Response:
            if request.method != "POST":
                return await endpoint(request)
            async with posted_form(request) as form:
                response = await self._answer(form.request_id, lambda: endpoint(request))
            if _is_redirect(response) and request.headers.get("prefer") == "return=minimal":
                # A script cannot read a redirect, and this one will go there by itself.
                kept = {k: v for k, v in response.headers.items() if k != "content-length"}
                return Response(status_code=204, headers=kept)
            return response

        return answering

    async def _answer(self, request: str, work: Callable[[], Awaitable[Response]]) -> Response:
        while request in self._known:
            if first := await asyncio.shield(self._known[request]):
                return first
        if not request:
            return await work()
        self._known[request] = answer = asyncio.get_running_loop().create_future()
        kept = None
        try:
            response = await work()
            kept = response if _is_redirect(response) else None
            return response
        finally:
            answer.set_result(kept)
            if kept is None:
                del self._known[request]
            for old in [key for key, known in self._known.items() if known.done()][:-REMEMBERED]:
                del self._known[old]


def _is_redirect(response: Response) -> bool:
    return response.status_code == 303
