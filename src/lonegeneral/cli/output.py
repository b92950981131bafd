"""Writing to the terminal. A player's text is never read as markup or as control codes."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from lonegeneral.engine.cards import Card
from lonegeneral.engine.text import printable
from lonegeneral.story import blocks as b

console = Console(markup=False, emoji=False, highlight=False)
errors = Console(markup=False, emoji=False, highlight=False, stderr=True)


def text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def say(words: str, style: str = "") -> None:
    console.print(text(words, style), soft_wrap=not console.is_terminal)


def warn(words: str, style: str = "yellow") -> None:
    errors.print(text(words, style), soft_wrap=not errors.is_terminal)


def with_usage(error: Exception) -> str:
    """An error's message, and its notes on what to type, which a browser leaves out."""
    return " ".join([str(error), *getattr(error, "__notes__", ())])


def print_json(value: object) -> None:
    sys.stdout.write(json.dumps(value) + "\n")


def card_text(card: Card) -> Text:
    ink = "red3" if card.is_red else "black"
    return Text(f" {card.short} ", f"bold {ink} on bright_white")


def table(header: Sequence[str], rows: Iterable[Sequence[str]], lit: int | None = None) -> Table:
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in header:
        drawn.add_column(text(name), overflow="fold")
    for at, row in enumerate(rows):
        drawn.add_row(*map(text, row), style="bold reverse" if at == lit else None)
    return drawn


def drawn(blocks: Iterable[b.Block]) -> Group:
    """Blocks as something that Rich can print."""
    parts = [part for part in map(_block, blocks) if part is not None]
    return Group(*[piece for part in parts for piece in (Text(), part)][1:])


def _block(block: b.Block) -> RenderableType | None:
    match block:
        case b.Heading(words, _):
            return text(words, "bold")
        case b.Paragraph(words):
            return text(words)
        case b.Quote(words):
            return text(words, "italic")
        case b.Bullets(items):
            grid = Table.grid(padding=(0, 1))
            for item in items:
                grid.add_row("•", text(item))
            return grid
        case b.Table(header, rows, lit):
            return table(header, rows, lit)
        case b.Picture(_, caption, plain):
            return Group(text(caption, "dim"), text(plain.rstrip())) if plain else None
        case b.Photograph():
            return text(f"[{block.in_words}]", "italic")
        case b.Details(summary, inner):
            return Group(text(summary, "bold"), drawn(inner))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """A bar on standard error for a long run. It shows only in a terminal; Ctrl-C cancels."""
    if not errors.is_terminal:
        yield lambda _: None
        return
    from rich.progress import Progress

    with Progress(console=errors, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=1)
        yield lambda done: bar.update(task, completed=done)
