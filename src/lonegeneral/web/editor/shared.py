"""What the editor's pages share: their addresses, and the work that one names."""

from urllib.parse import quote, urlencode

from starlette.requests import Request
from starlette.responses import Response

from lonegeneral.engine.checks import Place
from lonegeneral.engine.text import capital
from lonegeneral.play.editor import changes, works
from lonegeneral.play.editor.faults import Fault
from lonegeneral.play.editor.outline import Entry
from lonegeneral.play.editor.works import Work
from lonegeneral.web.render import page, store_of


def work_of(request: Request) -> Work:
    outline = works.outline_of(request.path_params["topic"])
    return works.open_work(store_of(request), outline, request.path_params["name"])


def address(work: Work, place: Place = ()) -> str:
    """Entries are counted from 1."""
    steps = (str(step + 1) if isinstance(step, int) else step for step in place)
    return "/".join(("/editor", work.outline.topic, quote(work.name, safe=""), *steps))


def form_address(work: Work, entry: Entry) -> str:
    """It gives the name too, by which the entry is found if its list has changed."""
    query = f"?{urlencode({'is': entry.name})}" if entry.part.noun and entry.name else ""
    return address(work, entry.place or ("about",)) + query


def fault_link(work: Work, fault: Fault) -> tuple[str, str]:
    """Where to put it right: an address, and what is there."""
    entry, part = fault.entry, fault.entry.part.part(fault.key)
    if fault.key in ("map", "hexes") or (fault.key == "at" and entry.part.key == "tank"):
        return address(work, ("map",)), "The map"
    if part and part.noun and not part.exactly:
        return address(work, fault.place), part.title
    name = capital(entry.name) if entry.part.noun else ""
    return form_address(work, entry), name or entry.part.title


def editor_page(
    request: Request, work: Work, template: str, error: Exception | None, **context: object
) -> Response:
    return page(
        request,
        f"editor/{template}.html",
        error,
        work=work,
        mood=work.outline.mood,
        address=lambda *place: address(work, place),
        form_address=lambda entry: form_address(work, entry),
        fault_link=lambda fault: fault_link(work, fault),
        changes=changes,
        capital=capital,
        **context,
    )
