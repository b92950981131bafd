"""Each game's rules, from the same Markdown as the docs."""

import re
from functools import cache
from pathlib import Path

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.play.catalog import GAME_KINDS, game_kind
from lonegeneral.web.render import page

_IN_WHEEL = Path(__file__).parents[1] / "manual"
_IN_CHECKOUT = Path(__file__).parents[4] / "docs" / "rules"


@cache
def _manual(kind: str) -> Markup:
    from markdown_it import MarkdownIt

    folder = _IN_WHEEL if _IN_WHEEL.is_dir() else _IN_CHECKOUT
    html = MarkdownIt("js-default").render((folder / f"{kind}.md").read_text("utf-8"))
    html = re.sub(r'<a href="([^"]*)">(.*?)</a>', _link, html, flags=re.DOTALL)
    html = re.sub(r' style="[^"]*"', "", html).replace("<th></th>", "<td></td>")
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>')
    return Markup(html.replace("</table>", "</table></div>"))


def _link(match: re.Match[str]) -> str:
    """Links between manuals work here too. Those to other docs become plain words."""
    kind = match[1].partition(".md")[0]
    return f'<a href="/rules/{kind}">{match[2]}</a>' if kind in GAME_KINDS else match[2]


async def rules(request: Request) -> Response:
    kind = game_kind(request.path_params["kind"])
    back = request.query_params.get("game", "")
    return page(
        request,
        "rules.html",
        kind=kind,
        mood=kind.system.name,
        manual=_manual(kind.name),
        back=back if back.isalnum() else "",
    )


ROUTES = [Route("/rules/{kind}", rules)]
