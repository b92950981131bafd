"""Who may talk to the app, and how much they may send."""

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lonegeneral.saves.archive import MAX_UPLOAD_BYTES
from lonegeneral.saves.devices import Devices
from lonegeneral.web.headers import HEADERS
from lonegeneral.web.render import page

COOKIE = "lonegeneral-device"
MAX_REQUEST_BYTES = 16_000_000  # a 5 MB list, pasted, can triple as it is encoded
_FORM_BYTES = 10_000  # what a form adds to its file
_LOCAL_NAMES = ("localhost", "127.0.0.1", "[::1]")


def is_local(request: Request) -> bool:
    """Whether this is a browser on the computer that runs the app."""
    here = request.client is not None and request.client.host in ("127.0.0.1", "::1")
    return here and _host_name(request) in _LOCAL_NAMES


def remember_device(response: Response, secret: str) -> Response:
    """Have the browser keep its secret for as long as browsers allow, from now."""
    response.set_cookie(COOKIE, secret, max_age=400 * 86400, httponly=True)
    return response


def _host_name(request: Request) -> str:
    host = request.headers.get("host", "").lower()
    name, _, port = host.rpartition(":")
    return name if name and port.isdigit() else host


class Guard:
    def __init__(self, app: ASGIApp, devices: Devices, lan: bool) -> None:
        self.app, self.devices, self.lan = app, devices, lan

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request = Request(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                headers.setdefault("Cache-Control", "no-cache" if "etag" in headers else "no-store")
            await send(message)

        answer = self._refusal(request) or self.app
        await answer(scope, _limited(request, receive), send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        # A name that is not ours means DNS rebinding. A phone uses the address that it reached.
        ours = {*_LOCAL_NAMES, *(request.scope["server"][:1] if self.lan else ())}
        if _host_name(request) not in ours:
            return PlainTextResponse("Refused: this is not Lone General's own address.", 400)
        own_origin = f"http://{request.headers['host']}".lower()
        from_elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        following_link = request.method == "GET" and (
            request.headers.get("sec-fetch-dest") == "document"
        )
        if request.headers.get("origin", own_origin).lower() != own_origin or (
            from_elsewhere and not following_link
        ):
            return PlainTextResponse("Refused: this request came from another site.", 403)
        if is_local(request) or request.scope["path"].startswith(("/static/", "/pair/")):
            return None
        if self.lan and self.devices.knows(request.cookies.get(COOKIE, "")):
            return None
        response = page(request, "unpaired.html")
        response.status_code = 403
        return response


def _limited(request: Request, receive: Receive) -> Receive:
    """Stop reading a body at its limit, or at once where it declares that it is over it."""
    importing = request.scope["path"] == "/saves/import"
    limit = MAX_UPLOAD_BYTES + _FORM_BYTES if importing else MAX_REQUEST_BYTES
    declared = int(request.headers.get("content-length") or 0)
    seen = 0

    async def limited() -> Message:
        nonlocal seen
        if declared <= limit:
            message = await receive()
            seen += len(message.get("body", b""))
            if seen <= limit:
                return message
        raise HTTPException(
            413,
            "That is too large. The limits are 5 MB for a list and 100 MB for an import. "
            "The command line imports larger files.",
        )

    return limited
