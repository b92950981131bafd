"""A document as plain blocks, which Markdown, HTML and the terminal each render.

Every string is text, never markup: the renderers do all the escaping.
"""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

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
class Photograph:
    """One of the player's. A teller gives only its `id`, and `play/` fills in the rest.

    `picture` names its bytes, as a file: "0a1b….jpg" or ".png". `read` fetches them, and gives
    none where they are damaged. With no `id`, it is the latest portrait of somebody, by their id.
    """

    id: str
    caption: str = ""
    picture: str = ""
    read: Callable[[], bytes] = field(default=bytes, compare=False)
    portrait_of: str = ""

    @property
    def is_portrait(self) -> bool:
        return bool(self.portrait_of)

    @property
    def media_type(self) -> str:
        return "image/png" if self.picture.endswith(".png") else "image/jpeg"

    @property
    def in_words(self) -> str:
        """What stands for it where no picture can be shown."""
        return f"Photograph: {self.caption}" if self.caption else "Photograph"

    def data_url(self) -> str:
        """The picture itself as an address, or "" where it is damaged."""
        data = self.read()
        return f"data:{self.media_type};base64,{b64encode(data).decode()}" if data else ""


@dataclass(frozen=True)
class Details:
    """Blocks that stay folded until they are asked for."""

    summary: str
    blocks: Sequence["Block"]


Block = Heading | Paragraph | Quote | Bullets | Table | Picture | Photograph | Details


def photographs_in(blocks: Iterable[Block]) -> Iterator[Photograph]:
    for block in blocks:
        if isinstance(block, Photograph):
            yield block
        elif isinstance(block, Details):
            yield from photographs_in(block.blocks)
