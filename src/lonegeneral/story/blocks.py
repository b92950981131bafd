"""A document as plain blocks, which Markdown, HTML and the terminal each render.

Every string is text, never markup: the renderers do all the escaping.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Quote:
    """The player's own words."""

    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Table:
    """Rows of text. `lit` is the index of a row to mark, such as the one that was rolled."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    lit: int | None = None


@dataclass(frozen=True)
class Picture:
    """SVG from `art/`, and the plain drawing that stands for it in Markdown and the terminal."""

    svg: Markup
    caption: str
    plain: str = ""


@dataclass(frozen=True)
class Details:
    """Blocks that stay folded until they are asked for."""

    summary: str
    blocks: Sequence["Block"]


Block = Heading | Paragraph | Quote | Bullets | Table | Picture | Details
