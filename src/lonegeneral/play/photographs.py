"""A game's photographs: adding, captioning and removing them, and filling them into documents.

A step marks where each was taken. Its caption and its picture are stored apart from the steps,
so that no tap reads them.
"""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from lonegeneral.engine.errors import InputError, NotFoundError
from lonegeneral.engine.events import Photographed
from lonegeneral.engine.text import clean_text
from lonegeneral.play.session import AnySession
from lonegeneral.saves import photographs
from lonegeneral.saves.image_files import cleaned
from lonegeneral.saves.records import PhotographRecord, now
from lonegeneral.saves.store import Store
from lonegeneral.story.blocks import Block, Details, Photograph
from lonegeneral.story.journal import Entry, photograph_of

MOST_IN_A_GAME = 200
MAX_CAPTION = 300


class Album:
    """One game's photographs, as they stood when they were first asked for."""

    def __init__(self, session: AnySession) -> None:
        self._session = session

    def add(self, data: bytes, source: str, caption: str = "", of: str = "") -> str:
        """Add one at this step, and return its id. A portrait is `of` a number or a name."""
        if sum(not each.is_removed for each in self._records.values()) >= MOST_IN_A_GAME:
            raise InputError(
                f"This game has {MOST_IN_A_GAME} photographs, which is the limit. "
                "Remove one to make room."
            )
        data, key = cleaned(data, source), secrets.token_hex(6)
        record = PhotographRecord(key, photographs.name_of(data), clean_caption(caption), now())
        self._session.add_photograph(record, data, self._sitter(of) if of else ())
        self._records[key] = record
        return key

    def add_file(self, path: Path, caption: str = "", of: str = "") -> str:
        """The same, of a picture that no browser has shrunk."""
        from lonegeneral.play.shrinking import shrunk  # a browser's Python has no Pillow

        return self.add(shrunk(path), str(path), caption, of)

    def set_caption(self, key: str, caption: str) -> None:
        self._change(replace(self.record(key), caption=clean_caption(caption)))

    def remove(self, key: str) -> None:
        """For good. Only a record of its going stays, so that no import brings it back."""
        self._change(replace(self.record(key), picture="", caption=""))

    def record(self, key: str) -> PhotographRecord:
        is_known = key in self._records or any(event.id == key for event in self._taken)
        if not is_known or self._record(key).is_removed:
            raise NotFoundError("This game has no such photograph. It may have been removed.")
        return self._record(key)

    def is_damaged(self, key: str) -> bool:
        return not read_picture(self._session.store, self._record(key).picture)

    def in_play(self) -> list[Photograph]:
        """Those that are in the journal, in its order."""
        return list(filter(None, (self.filled(photograph_of(event)) for event in self._taken)))

    def taken_back(self) -> list[Photograph]:
        """Those whose step has been undone."""
        played = {event.id for event in self._taken}
        found = (self.filled(Photograph(key)) for key in self._records if key not in played)
        return list(filter(None, found))

    @cached_property
    def portraits(self) -> dict[str, Photograph]:
        """The latest of everybody who has one, by their id."""
        found = (self.filled(Photograph(e.id, portrait_of=e.subject)) for e in self._taken)
        return {photo.portrait_of: photo for photo in found if photo and photo.portrait_of}

    def filled(self, photo: Photograph) -> Photograph | None:
        """With its picture, and the player's caption after any that it has. None once removed."""
        found = photo if photo.id else self.portraits.get(photo.portrait_of)
        if found is None or (record := self._record(found.id)).is_removed:
            return None
        if photo.picture:
            return photo
        return replace(
            photo,
            id=record.id,
            caption=": ".join(filter(None, (photo.caption, record.caption))),
            picture=record.picture,
            read=partial(read_picture, self._session.store, record.picture),
        )

    def in_blocks(self, blocks: Iterable[Block]) -> list[Block]:
        """A teller's blocks, with their photographs filled in."""
        return list(filter(None, map(self._in_block, blocks)))

    def in_journal(self, entries: Iterable[Entry]) -> list[Entry]:
        found = []
        for entry in entries:
            if entry.photograph is None:
                found.append(entry)
            elif photo := self.filled(entry.photograph):
                found.append(replace(entry, text=photo.in_words, photograph=photo))
        return found

    def _sitter(self, soldier: str) -> tuple[str, str]:
        if self._session.kind.name != "campaign":
            raise InputError("Only a campaign’s soldiers have portraits.")
        from lonegeneral.play.campaign_views import soldier_called

        found = soldier_called(self._session, soldier)
        return str(found.id), found.name

    def _in_block(self, block: Block) -> Block | None:
        if isinstance(block, Details):
            return replace(block, blocks=self.in_blocks(block.blocks))
        return self.filled(block) if isinstance(block, Photograph) else block

    def _record(self, key: str) -> PhotographRecord:
        return self._records.get(key) or PhotographRecord.lost(key)

    def _change(self, record: PhotographRecord) -> None:
        record = replace(record, changed=now())
        self._session.change_photograph(record)
        self._records[record.id] = record

    @cached_property
    def _records(self) -> dict[str, PhotographRecord]:
        with self._session.store.database.reading() as db:
            return photographs.of_game(db, self._session.header)

    @cached_property
    def _taken(self) -> list[Photographed]:
        return self._session.photographed()


def clean_caption(text: str) -> str:
    return " ".join(clean_text(text, "the caption", MAX_CAPTION).split())


def read_picture(store: Store, name: str) -> bytes:
    with store.database.reading() as db:
        return photographs.read_picture(db, name)
