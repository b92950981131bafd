"""Blocks as HTML: a part of a page, or one self-contained, printable file."""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from markupsafe import Markup, escape

from lonegeneral.story import blocks as b

STYLES = Path(__file__).parent / "styles"
"""The colours and the look of blocks, which the app's pages share with reports."""


def html_blocks(blocks: Iterable[b.Block], embedding: bool = False) -> Markup:
    """Photographs are fetched from the app or, with `embedding`, are in the HTML itself."""
    return Markup("\n").join(_block(block, embedding) for block in blocks)


def html_document(title: str, blocks: Iterable[b.Block], mood: str = "") -> str:
    body = html_blocks(blocks, embedding=True)
    return Markup(
        '<!doctype html>\n<html lang="en" data-mood="{mood}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        "<title>{title}</title>\n<style>{style}</style>\n</head>\n<body>\n"
        '<main class="prose document">\n<h1>{title}</h1>\n{body}\n</main>\n</body>\n</html>\n'
    ).format(mood=mood, policy=_policy(), title=title, style=_style(), body=body)


def _policy() -> str:
    """A content security policy that allows only a document's own styles and pictures."""
    digest = base64.b64encode(hashlib.sha256(_style().encode()).digest()).decode()
    return f"default-src 'none'; img-src data:; style-src 'sha256-{digest}'"


@cache
def _style() -> Markup:
    return Markup(
        "".join((STYLES / name).read_text("utf-8") for name in ("theme.css", "prose.css"))
    )


def _block(block: b.Block, embedding: bool) -> Markup:
    match block:
        case b.Heading(text, level):
            return Markup("<h{0}>{1}</h{0}>").format(level, text)
        case b.Paragraph(text):
            return Markup("<p>{}</p>").format(text)
        case b.Quote(text):
            return Markup("<blockquote>{}</blockquote>").format(text)
        case b.Bullets(items):
            return Markup("<ul>{}</ul>").format(_each("li", items))
        case b.Table(header, rows, lit):
            return _table(header, rows, lit)
        case b.Picture(svg, caption, _):
            return Markup("<figure>{}<figcaption>{}</figcaption></figure>").format(svg, caption)
        case b.Photograph():
            return _photograph(block, embedding)
        case b.Details(summary, inner):
            folded = Markup("<details><summary>{}</summary>{}</details>")
            return folded.format(summary, html_blocks(inner, embedding))


def _photograph(photo: b.Photograph, embedding: bool) -> Markup:
    source = photo.data_url() if embedding else photo.picture and f"/pictures/{photo.picture}"
    if not source:
        return Markup("<p>{} (damaged)</p>").format(photo.in_words)
    return Markup('<figure class="{}"><img src="{}" alt="{}"{}>{}</figure>').format(
        "photograph small" if photo.is_portrait else "photograph",
        source,
        photo.in_words,
        Markup("" if embedding else ' loading="lazy"'),
        _each("figcaption", filter(None, [photo.caption])),
    )


def _table(header: Sequence[str], rows: Sequence[Sequence[str]], lit: int | None) -> Markup:
    head = Markup().join(_each("th" if text else "td", [text]) for text in header)
    opening = {lit: '<tr aria-current="true">'}
    lines = (f"{opening.get(at, '<tr>')}{_each('td', row)}</tr>" for at, row in enumerate(rows))
    body = Markup("".join(lines))
    return Markup(
        '<div class="scroll" tabindex="0"><table><thead><tr>{}</tr></thead>'
        "<tbody>{}</tbody></table></div>"
    ).format(head, body)


def _each(tag: str, texts: Iterable[str]) -> Markup:
    return Markup("".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts))
