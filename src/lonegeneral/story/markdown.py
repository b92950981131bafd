"""Blocks as Markdown. Text is escaped, so a name can never become a link, a tag or a heading."""

import re
from collections.abc import Iterable, Sequence

from lonegeneral.engine.text import printable
from lonegeneral.story import blocks as b

_INLINE = re.compile(r"[\\`*_\[\]|~^]|(?<!\S)#|&(?=#?\w+;)")
_OPENING = re.compile(r"^(\d*)((?<=\d)[.)](?=\s|$)|(?<!\d)[-+=])")
_PHOTOGRAPH = re.compile(r"^!\[.*", re.MULTILINE)
_SOURCE = re.compile(r"\n\n\[[\w.]+\]: data:.*")
_JOINED_LINES = re.compile(r"(?<!>)\n(?=> )")


def markdown_document(title: str, blocks: Iterable[b.Block]) -> str:
    """Photographs are in the file itself, at its end, so that the text above stays readable."""
    blocks = [b.Heading(title, 1), *blocks]
    sources = {photo.picture: photo.data_url() for photo in b.photographs_in(blocks)}
    pictures = [f"[{name}]: {source}" for name, source in sources.items() if source]
    return "\n\n".join([_render(blocks), *pictures]) + "\n"


def without_pictures(document: str) -> str:
    """For a terminal, where their bytes would flood the screen. Each leaves its caption."""
    return _PHOTOGRAPH.sub("[Photograph]", _SOURCE.sub("", document))


def _escape(text: str) -> str:
    line = _INLINE.sub(r"\\\g<0>", " ".join(printable(text).split()))
    return _OPENING.sub(r"\1\\\2", line.replace("<", "&lt;").replace(">", "&gt;"))


def _render(blocks: Iterable[b.Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks)))


def _block(block: b.Block) -> str:
    match block:
        case b.Heading(text, level):
            return f"{'#' * level} {_escape(text)}"
        case b.Paragraph(text):
            return _escape(text)
        case b.Quote(text):
            quoted = "\n".join(f"> {_escape(line)}".rstrip() for line in text.split("\n"))
            return _JOINED_LINES.sub("  \n", quoted)  # two spaces keep a line break
        case b.Bullets(items):
            return "\n".join(f"- {_escape(item)}" for item in items)
        case b.Table(header, rows, lit):
            lines = [_row(row, at == lit) for at, row in enumerate(rows)]
            return "\n".join([_row(header, False), "|" + "---|" * len(header), *lines])
        case b.Picture(_, caption, plain):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", plain))])
            drawing = f"{fence}\n{printable(plain).rstrip()}\n{fence}"
            return f"{_escape(caption)}\n\n{drawing}".lstrip() if plain else ""
        case b.Photograph():
            return _photograph(block)
        case b.Details(summary, inner):
            return f"**{_escape(summary)}**\n\n{_render(inner)}"


def _photograph(photo: b.Photograph) -> str:
    if not photo.read():
        return f"{_escape(photo.in_words)} (damaged)"
    return f"![{_escape(photo.in_words)}][{photo.picture}]\n\n{_escape(photo.caption)}".rstrip()


def _row(cells: Sequence[str], lit: bool) -> str:
    texts = (f"**{_escape(cell)}**" if lit and cell else _escape(cell) for cell in cells)
    return f"| {' | '.join(texts)} |"
