"""A campaign's content: story events from `events/*.toml`, and the rest from `campaign/*.toml`."""

from dataclasses import dataclass, field
from pathlib import Path

from lonegeneral.armies.factions import Genre
from lonegeneral.content.files import load_topic
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name, quote
from lonegeneral.rules.campaign.lore import Benefit, Lore, Voice
from lonegeneral.rules.campaign.tales import Tale, chain_lengths


@dataclass(frozen=True)
class EventFile:
    """A chain stays within its file, so that each file can be checked and shared on its own."""

    event: tuple[Tale, ...] = ()

    def __post_init__(self) -> None:
        tales: dict[str, Tale] = {}
        for tale in self.event:
            if tales.setdefault(tale.id, tale) is not tale:
                raise InputError(f"two events have the id {quote(tale.id)}. Give each its own.")
        chain_lengths(tales)
        reached = {key for tale in self.event for key in tale.sequels}
        for tale in self.event:
            if tale.follows and tale.id not in reached:
                raise InputError(
                    f"the event {quote(tale.id)} has follows = true, but no next leads to it."
                )


@dataclass(frozen=True)
class Idiom:
    """A faction's own scars and words, where those of its setting would not suit it."""

    scars: tuple[str, ...] = ()
    words: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for text in (*self.scars, *self.words.values()):
            clean_name(text, "a scar or a word")


@dataclass(frozen=True)
class LoreFile:
    benefit: tuple[Benefit, ...] = ()
    voice: tuple[Voice, ...] = ()
    scars: tuple[str, ...] = ()
    words: dict[Genre, dict[str, str]] = field(default_factory=dict)
    faction: dict[str, Idiom] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for text in (*self.scars, *(w for words in self.words.values() for w in words.values())):
            clean_name(text, "a scar or a word")


def load_tales(folder: Path | None = None) -> tuple[Tale, ...]:
    """Our story events and the player's."""
    found: dict[str, tuple[str, Tale]] = {}
    for stem, file in load_topic("events", EventFile, folder).items():
        for tale in file.event:
            first, _ = found.setdefault(tale.id, (stem, tale))
            if first != stem:
                raise InputError(
                    f"events/{stem}.toml: the id {quote(tale.id)} is taken by an event in "
                    f"{first}.toml. Choose another."
                )
    return tuple(tale for _, tale in found.values())


def load_lore(genre: Genre, folder: Path | None = None, faction: str = "") -> Lore:
    """A player's benefit or word replaces one of ours that has the same name."""
    files = load_topic("campaign", LoreFile, folder).values()
    idioms = [file.faction[faction] for file in files if faction in file.faction]
    tables = [*(file.words.get(genre, {}) for file in files), *(idiom.words for idiom in idioms)]
    return Lore(
        benefits=tuple({b.name: b for file in files for b in file.benefit}.values()),
        scars=tuple(scar for idiom in idioms for scar in idiom.scars)
        or tuple(scar for file in files for scar in file.scars),
        voices=tuple(voice for file in files for voice in file.voice),
        words={slot: word for table in tables for slot, word in table.items()},
    )
