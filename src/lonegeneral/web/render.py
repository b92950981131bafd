"""Pages and other responses."""

import re
from pathlib import Path
from urllib.parse import quote

import jinja2
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from lonegeneral.art.cards import card_svg, suit_svg
from lonegeneral.art.dice import die_svg
from lonegeneral.art.icons import icon
from lonegeneral.content.problems import collected
from lonegeneral.engine import text
from lonegeneral.engine.cards import SUITS
from lonegeneral.engine.errors import LoneGeneralError, StaleError, StorageError
from lonegeneral.play import photographs
from lonegeneral.play.catalog import SYSTEMS
from lonegeneral.play.reports import day_and_time
from lonegeneral.saves import image_files
from lonegeneral.saves.store import Store
from lonegeneral.story.html import html_blocks
from lonegeneral.web.forms import stamp
from lonegeneral.web.once import with_tokens


def elided(name: str) -> Markup:
    """A name for a line that may be too short for it. A number or short word at its end stays."""
    end = re.search(r"(?<=\S)(\s\S{1,4}|\W?\d{1,4})$", name)
    parts = (name[: end.start()], end[0]) if end else (name, "")
    return Markup('<span class="elided"><span>{}</span><span>{}</span></span>').format(*parts)


TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals.update(
    card_svg=card_svg,
    suit_svg=suit_svg,
    die_svg=die_svg,
    icon=icon,
    stamp_of=stamp,
    skipped_content=collected,
    photographs=photographs,
    image_files=image_files,
    SYSTEMS=SYSTEMS,
    SUITS=SUITS,
    MAX_NAME=text.MAX_NAME,
    MAX_TEXT=text.MAX_TEXT,
)
TEMPLATES.filters.update(
    blocks=html_blocks,
    elided=elided,
    percent=text.percent,
    signed=text.signed,
    counted=text.counted,
    listing=text.listing,
    when=day_and_time,
)


def store_of(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


def page(
    request: Request, template: str, /, error: Exception | None = None, **context: object
) -> Response:
    """A page or a fragment. An `error` is shown at the top, and sets the status."""
    body = TEMPLATES.get_template(template).render(request=request, error=error, **context)
    return HTMLResponse(with_tokens(body), status_for(error))


def status_for(error: Exception | None) -> int:
    if isinstance(error, StaleError):
        return 409
    if isinstance(error, StorageError):
        return 503
    return 400 if isinstance(error, LoneGeneralError) else 200


def redirect(path: str) -> Response:
    """To one of our own pages, and nowhere else."""
    return RedirectResponse(path if re.match(r"/(?![/\\\s])", path) else "/", 303)


def download(body: str, filename: str, media_type: str) -> Response:
    return Response(body, media_type=media_type, headers=attachment(filename))


def attachment(filename: str) -> dict[str, str]:
    """The header of a file to save. Its name may be a player's text."""
    safe = re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', "_", filename).lstrip(". ")
    plain = re.sub(r"[^A-Za-z0-9 ._-]", "_", safe)
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(safe, safe='')}"
    return {"Content-Disposition": disposition}
