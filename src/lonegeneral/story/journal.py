"""The journal of any game: what happened, the player's notes, and marks for undos."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal

from lonegeneral.engine.events import Event, Noted, Photographed, Switched
from lonegeneral.story.blocks import Block, Bullets, Photograph, Quote
from lonegeneral.story.teller import Teller

_ANY_GAME = (Noted, Photographed, Switched)


@dataclass(frozen=True)
class Entry:
    step: int
    kind: Literal["event", "note", "photograph", "undo"]
    text: str
    photograph: Photograph | None = None


def entries(teller: Teller[Any, Any], events: Iterable[tuple[int, Event]]) -> Iterator[Entry]:
    run = list(events)
    told = teller.tell_all([event for _, event in run if not isinstance(event, _ANY_GAME)])
    for step, event in run:
        if isinstance(event, Noted):
            yield Entry(step, "note", event.text)
        elif isinstance(event, Photographed):
            photo = photograph_of(event)
            yield Entry(step, "photograph", photo.in_words, photo)
        elif isinstance(event, Switched):
            whose = "real" if event.real else "the app’s"
            yield Entry(step, "event", f"Play goes on with {whose} {event.what}.")
        else:
            yield from (Entry(step, "event", line) for line in next(told))


def photograph_of(event: Photographed) -> Photograph:
    return Photograph(event.id, event.name, portrait_of=event.subject)


def note_blocks(events: Iterable[Event]) -> Iterator[Block]:
    """The player's notes and photographs among these events, but for portraits."""
    for event in events:
        if isinstance(event, Noted):
            yield Quote(event.text)
        elif isinstance(event, Photographed) and not event.subject:
            yield photograph_of(event)


def undo_entry(step: int, label: str) -> Entry:
    return Entry(step, "undo", f"Undone after its result was seen: {label}.")


def journal_blocks(journal: Iterable[Entry]) -> list[Block]:
    blocks: list[Block] = []
    for is_own, run in groupby(journal, lambda entry: entry.kind in ("note", "photograph")):
        if is_own:
            blocks += (entry.photograph or Quote(entry.text) for entry in run)
        else:
            blocks.append(Bullets([entry.text for entry in run]))
    return blocks
