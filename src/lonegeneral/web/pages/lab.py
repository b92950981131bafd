"""The lab's front page, and the page that follows a long run."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.web.render import page, redirect
from lonegeneral.web.slow import worker_of


async def index(request: Request) -> Response:
    return page(request, "lab.html", jobs=list(worker_of(request).jobs.values())[::-1])


async def job(request: Request) -> Response:
    found = worker_of(request).job(request.path_params["job"])
    if request.method == "POST":
        found.cancel()
        return redirect(request.url.path)
    return page(request, "job.html", job=found)


ROUTES = [Route("/lab", index), Route("/lab/jobs/{job}", job, methods=["GET", "POST"])]
