"""The journal of any game: what happened, the player's notes, and marks for undos."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal

from lonegeneral.engine.events import Event, Noted, Switched
from lonegeneral.story.blocks import Block, Bullets, Quote
from lonegeneral.story.teller import Teller


@dataclass(frozen=True)
class Entry:
    step: int
    kind: Literal["event", "note", "undo"]
    text: str


def entries(teller: Teller[Any, Any], events: Iterable[tuple[int, Event]]) -> Iterator[Entry]:
    for step, event in events:
        if isinstance(event, Noted):
            yield Entry(step, "note", event.text)
        elif isinstance(event, Switched):
            whose = "real" if event.real else "the app’s"
            yield Entry(step, "event", f"Play goes on with {whose} {event.what}.")
        else:
            yield from (Entry(step, "event", line) for line in teller.tell(event))


def undo_entry(step: int, label: str) -> Entry:
    return Entry(step, "undo", f"Undone after its result was seen: {label}.")


def journal_blocks(journal: Iterable[Entry]) -> list[Block]:
    blocks: list[Block] = []
    for is_note, run in groupby(journal, lambda entry: entry.kind == "note"):
        texts = [entry.text for entry in run]
        blocks += map(Quote, texts) if is_note else [Bullets(texts)]
    return blocks
