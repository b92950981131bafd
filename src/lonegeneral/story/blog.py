"""Blocks as a blog post: HTML to paste into Blogger or WordPress, and the pictures to upload.

Those editors drop styles, scripts, SVG, folds and pictures held in an address, and give a picture
its address only once it is uploaded. So the HTML is bare tags, and each picture is a marked line.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from markupsafe import escape

from lonegeneral.engine.text import printable
from lonegeneral.story import blocks as b
from lonegeneral.story.standalone import standalone

PLACE = "Picture goes here:"
_LONGEST_STEM = 40
# WordPress runs a [shortcode], and embeds the page at an address that stands alone.
_ACTIVE = str.maketrans({"[": "&#91;", "]": "&#93;"})


@dataclass(frozen=True)
class PictureFile:
    """A file to upload: the player's photograph, or a drawing's SVG that is to become a PNG."""

    name: str
    caption: str
    source: b.Photograph | str


@dataclass(frozen=True)
class Post:
    html: str
    pictures: Sequence[PictureFile]


def blog_post(name: str, blocks: Iterable[b.Block], suffix: str = "") -> Post:
    """The files are called after `name`. The post has no title, which a blog asks for apart."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", letters))[:_LONGEST_STEM].strip("-") or "report"
    writer = _Writer(stem + suffix)
    html = "".join(f"{part}\n" for part in writer.parts(blocks))
    return Post(html, list(writer.pictures.values()))


class _Writer:
    """A picture that is shown twice is one file."""

    def __init__(self, stem: str) -> None:
        self.stem = stem
        self.pictures: dict[str, PictureFile] = {}

    def parts(self, blocks: Iterable[b.Block], level: int = 2) -> Iterator[str]:
        for block in blocks:
            match block:
                case b.Heading(text, own):
                    yield _tag(f"h{min(6, max(own, level))}", text)
                case b.Paragraph(text):
                    yield _tag("p", text)
                case b.Quote(text):
                    yield f"<blockquote>{_tag('p', text)}</blockquote>"
                case b.Bullets(items):
                    yield f"<ul>{''.join(_tag('li', item) for item in items)}</ul>"
                case b.Table():
                    yield _table(block)
                case b.Picture(svg, caption, _):
                    yield self._place(svg, ".png", caption, standalone(svg))
                case b.Photograph():
                    yield self._photograph(block)
                case b.Details(summary, inner):
                    yield _tag(f"h{level}", summary)
                    yield from self.parts(inner, level + 1)

    def _photograph(self, photo: b.Photograph) -> str:
        if not photo.read():
            return _tag("p", photo.in_words)
        return self._place(photo.picture, PurePath(photo.picture).suffix, photo.caption, photo)

    def _place(self, key: str, suffix: str, caption: str, source: b.Photograph | str) -> str:
        name = f"{self.stem}-{len(self.pictures) + 1:02}{suffix}"
        picture = self.pictures.setdefault(key, PictureFile(name, caption, source))
        place = f"<p><strong>{PLACE} {picture.name}</strong></p>"
        return f"{place}\n<p>{_tag('em', caption)}</p>" if caption else place


def _table(table: b.Table) -> str:
    head = "".join(_tag("th", text) for text in table.header)
    rows = (
        "".join(
            f"<td>{_tag('strong', text)}</td>" if at == table.lit else _tag("td", text)
            for text in row
        )
        for at, row in enumerate(table.rows)
    )
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _tag(name: str, text: str) -> str:
    inert = str(escape(printable(text))).translate(_ACTIVE).replace("://", "&#58;//")
    return f"<{name}>{'<br>'.join(inert.splitlines())}</{name}>"
