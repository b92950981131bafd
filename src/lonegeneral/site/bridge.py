"""Calling the app with no server: what the network and the browser's cookie jar would do."""

import json
import re
import traceback
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from starlette.types import ASGIApp, Message

from lonegeneral.web.headers import HEADERS

MOST_REDIRECTS = 5
# Players' text is escaped, so it holds no quotation mark and cannot match.
_ADDRESS = re.compile(rb' (href|src|action|formaction)="/(?!/)(static/)?')


class Bridge:
    def __init__(self, app: ASGIApp, pages: str, files: str) -> None:
        self._app, self._pages, self._files = app, pages.encode(), files.encode()

    async def answer(self, request: str, body: Any) -> tuple[str, bytes]:
        """From a request as JSON and its body, to the same of the answer after any redirects.

        Addresses are the app's own, from its root. `cookies` goes there and back.
        """
        asked, sent = json.loads(request), body.to_bytes()
        is_redirected = False
        for _ in range(MOST_REDIRECTS):
            status, headers, content = await self._call(asked, sent)
            if status not in (303, 307):
                break
            address, is_redirected = urljoin(asked["address"], headers["location"]), True
            asked["address"] = urlsplit(address)._replace(scheme="", netloc="").geturl()
            if status == 303:
                asked["method"], asked["headers"], sent = "GET", {}, b""
        headers = {name.lower(): value for name, value in HEADERS.items()} | headers
        policy = headers["content-security-policy"]
        headers["content-security-policy"] = policy.replace("ancestors 'none'", "ancestors 'self'")
        if "text/html" in headers.get("content-type", "") and "content-disposition" not in headers:
            content = _ADDRESS.sub(self._placed, content)
        headers.pop("content-length", None)
        told = {"status": status, "headers": headers, "redirected": is_redirected}
        return json.dumps(asked | told), content

    def _placed(self, found: re.Match[bytes]) -> bytes:
        return b' %s="%s' % (found[1], self._files + found[2] if found[2] else self._pages)

    async def _call(self, asked: dict[str, Any], body: bytes) -> tuple[int, dict[str, str], bytes]:
        address, jar = urlsplit(asked["address"]), asked["cookies"]
        cookies = (cookie for place, cookie in jar.items() if _is_within(address.path, place))
        sent = {**asked["headers"], "host": "localhost", "cookie": "; ".join(cookies)}
        scope = {
            "type": "http",
            "asgi": {"version": "3.0", "spec_version": "2.4"},
            "method": asked["method"],
            "path": unquote(address.path),
            "query_string": address.query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in sent.items()],
            "number": asked["number"],
        }
        messages: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        async def send(message: Message) -> None:
            messages.append(message)

        try:
            await self._app(scope, receive, send)
        except Exception:  # it has sent its page about a fault, and raises for the log
            traceback.print_exc()
        headers = {}
        for name, value in messages[0]["headers"]:
            if name == b"set-cookie":
                _keep(jar, value.decode("latin-1"))
            else:
                headers[name.decode()] = value.decode("latin-1")
        return messages[0]["status"], headers, b"".join(m.get("body", b"") for m in messages[1:])


def _keep(jar: dict[str, str], header: str) -> None:
    for name, cookie in SimpleCookie(header).items():
        place = f"{name} {cookie['path']}"
        jar.pop(place, None)
        if cookie["max-age"] != "0":
            jar[place] = f"{name}={cookie.coded_value}"


def _is_within(path: str, place: str) -> bool:
    return f"{path}/".startswith(f"{place.partition(' ')[2].rstrip('/')}/")
