"""Each game's rules, from the same Markdown as the docs."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lonegeneral.play.catalog import GAME_KINDS, HISTORIES, game_kind
from lonegeneral.web.render import page

_IN_WHEEL = Path(__file__).parents[1] / "manual"
_IN_CHECKOUT = Path(__file__).parents[3].parent / "docs" / "rules"
MANUALS = _IN_WHEEL if _IN_WHEEL.is_dir() else _IN_CHECKOUT
CONTENTS = "**Contents:**"
"""Begins a page's own line of links, in whose place the app draws a panel."""


class Manual(NamedTuple):
    """The title, each section's anchor and heading, and the text."""

    title: Markup
    contents: list[tuple[str, Markup]]
    text: Markup


@cache
def _manual(kind: str) -> Manual:
    from markdown_it import MarkdownIt

    lines = (MANUALS / f"{kind}.md").read_text("utf-8").splitlines(keepends=True)
    markdown = "".join(line for line in lines if not line.startswith(CONTENTS))
    html = MarkdownIt("js-default").render(markdown)
    html = re.sub(r'<a href="([^"]*)">(.*?)</a>', _link, html, flags=re.DOTALL)
    html = re.sub(r' style="[^"]*"', "", html).replace("<th></th>", "<td></td>")
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>")
    contents = [(anchor(text), Markup(text)) for text in re.findall("<h2>(.*?)</h2>", html)]
    html = re.sub("<(h[23])>(.*?)(?=</h)", lambda h: f'<{h[1]} id="{anchor(h[2])}">{h[2]}', html)
    title, end, rest = html.partition("</h1>")
    return Manual(Markup(title + end), contents, Markup(rest))


def anchor(heading: str) -> str:
    """As GitHub makes it, so that one link serves the docs and the app."""
    return re.sub(r"[^\w -]", "", Markup(heading).striptags().lower()).replace(" ", "-")


def _link(match: re.Match[str]) -> str:
    """Links within and between manuals work here too. Those to other docs become plain words."""
    file, mark, section = match[1].partition("#")
    kind = file.removesuffix(".md")
    if file and kind not in (*GAME_KINDS, HISTORIES):
        return match[2]
    path = f"/rules/{kind}" if file else ""
    return f'<a href="{path}{mark}{section}">{match[2]}</a>'


async def rules(request: Request) -> Response:
    name = request.path_params["kind"]
    kind = None if name == HISTORIES else game_kind(name)
    back = request.query_params.get("game", "")
    return page(
        request,
        "rules.html",
        kind=kind,
        mood=kind.system.name if kind else "",
        manual=_manual(kind.name if kind else HISTORIES),
        back=back if back.isalnum() else "",
    )


ROUTES = [Route("/rules/{kind}", rules)]
