"""How a route asks for slow work."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ParamSpec, TypeVar

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from lonegeneral.story.blocks import Block
from lonegeneral.web.host import host_of
from lonegeneral.web.render import redirect
from lonegeneral.web.worker import Worker

P = ParamSpec("P")
T = TypeVar("T")


def worker_of(request: Request) -> Worker:
    return host_of(request).worker


async def ask(
    request: Request, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
) -> T:
    """A forecast or a piece of advice. It is skipped if its page has moved on while it waited."""
    worker = worker_of(request)
    async with worker.turn:
        if request.method == "GET" and await host_of(request).is_abandoned(request):
            raise ClientDisconnect()
        return await worker.call(function, *args, **kwargs)


def start_job(
    request: Request, title: str, function: Callable[..., Sequence[Block]], /, *args: object
) -> Response:
    """Run `function(*args, progress=...)`, and go to the page that follows it."""
    back = f"{request.url.path}?{request.state.form.as_query()}"
    job = worker_of(request).start(title, back, partial(function, *args))
    return redirect(f"/lab/jobs/{job.id}")
