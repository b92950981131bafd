"""The player's own content files."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.content.files import read_content
from lonegeneral.engine.errors import InputError, LoneGeneralError
from lonegeneral.engine.text import decode
from lonegeneral.play import own_content
from lonegeneral.play.content import TOPICS, check_topics
from lonegeneral.saves.store import Store
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.render import download, page, redirect, store_of

TITLES = {
    "settings": "A Deck and Pool setting",
    "pool-scenarios": "A Deck and Pool scenario",
    "warbands": "A warband",
    "missions": "Objectives, twists and words for missions",
    "traits": "Traits",
    "factions": "A faction",
    "events": "Story events",
    "campaign": "Campaign benefits, scars or commanders",
    "operations": "Operations, wargear or hirelings",
    "jobs": "Jobs, gear or names for a warband or a platoon",
    "forces": "Forces for Tracks and Turrets",
    "tanks": "A tank scenario",
}


async def content(request: Request) -> Response:
    form, store, error = await read_form(request), store_of(request), None
    if form.posted:
        try:
            _change(store, form)
            return redirect("/content")
        except LoneGeneralError as refused:
            error = refused
    check_topics(store, *TOPICS)  # the page shows any file that is skipped
    files = {place: _version(path) for place, path in own_content.own_files(store).items()}
    topics = [(topic, TITLES[topic]) for topic in TOPICS]
    return page(request, "content.html", error, form=form, files=files, topics=topics)


def _change(store: Store, form: Form) -> None:
    if place := form.text("remove"):
        form.check_stamp(_version(own_content.own_file(store, place)), "file")
        own_content.remove_file(store, place)
    elif upload := form.uploads.get("file"):
        topic, replacing = form.text("topic"), form.flag("replace")
        own_content.add_file(store, topic, upload.filename, upload.data, replacing)
    else:
        raise InputError("Choose a file first.")


def _version(path: Path) -> bytes:
    try:
        return read_content(path)
    except InputError:
        return b""


async def save(request: Request) -> Response:
    path = own_content.own_file(store_of(request), request.query_params.get("file", ""))
    return download(decode(read_content(path)), path.name, "text/plain")


ROUTES = [Route("/content", content, methods=["GET", "POST"]), Route("/content/file", save)]
