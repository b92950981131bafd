"""Pairing a phone, and revoking one. Only the computer itself can hand out a code."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from lonegeneral.engine.errors import InputError
from lonegeneral.saves.devices import CODE_MINUTES, Devices
from lonegeneral.web.forms import read_form, stamp
from lonegeneral.web.guard import COOKIE, is_local, remember_device
from lonegeneral.web.render import page, redirect

_DEVICE_WORDS = ("iPhone", "iPad", "Android", "Windows", "Macintosh", "Linux")


async def phone(request: Request) -> Response:
    from lonegeneral.web.pairing import pairing_urls, qr_svg

    devices: Devices = request.app.state.host.devices
    form = await read_form(request)
    if not is_local(request):
        refused = InputError("Only the computer can revoke a device.") if form.posted else None
        return page(request, "phone.html", refused, local=False)
    if form.posted:
        devices.revoke(form.text("revoke"))
        return redirect("/phone")
    lan = request.app.state.host.lan
    urls = pairing_urls(devices.new_code(), request.scope["server"][1]) if lan else []
    return page(
        request,
        "phone.html",
        local=True,
        lan=lan,
        codes=[(url, qr_svg(url)) for url in urls],
        minutes=CODE_MINUTES,
        devices=devices.all(),
    )


async def revision(request: Request) -> Response:
    """What the computer's open Phone page asks, to catch up with a pairing."""
    devices: Devices = request.app.state.host.devices
    return PlainTextResponse(stamp(devices.all()) if is_local(request) else "")


async def pair(request: Request) -> Response:
    devices: Devices = request.app.state.host.devices
    if devices.knows(request.cookies.get(COOKIE, "")):
        return redirect("/")
    # Camera apps fetch a link to preview it, so only the button spends the code.
    if request.method != "POST":
        return page(request, "pair.html")
    agent = request.headers.get("user-agent", "")
    name = next((word for word in _DEVICE_WORDS if word in agent), "Device")
    try:
        secret = devices.pair(request.path_params["code"], name)
    except InputError as error:
        return page(request, "unpaired.html", error)
    return remember_device(redirect("/"), secret)


ROUTES = [
    Route("/phone", phone, methods=["GET", "POST"]),
    Route("/phone/revision", revision),
    Route("/pair/{code}", pair, methods=["GET", "POST"]),
]
