"""A campaign's content: story events from `events/*.toml`, and the rest from `campaign/*.toml`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lonegeneral.armies.factions import Genre
from lonegeneral.content.files import load_topic
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name, quote
from lonegeneral.rules.campaign.content import Benefit, CampaignContent, Voice
from lonegeneral.rules.campaign.story_events import StoryEvent, chain_lengths


@dataclass(frozen=True)
class EventFile:
    """A chain stays within its file, so that each file can be checked and shared on its own."""

    event: tuple[StoryEvent, ...] = ()

    def __post_init__(self) -> None:
        stories: dict[str, StoryEvent] = {}
        for story in self.event:
            if stories.setdefault(story.id, story) is not story:
                raise InputError(f"two events have the id {quote(story.id)}. Give each its own.")
        chain_lengths(stories)
        reached = {key for story in self.event for key in story.sequels}
        for story in self.event:
            if story.follows and story.id not in reached:
                raise InputError(
                    f"the event {quote(story.id)} has follows = true, but no next leads to it."
                )


@dataclass(frozen=True)
class FactionWords:
    """A faction's own scars and words, where those of its setting would not suit it."""

    scars: tuple[str, ...] = ()
    words: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for text in (*self.scars, *self.words.values()):
            clean_name(text, "a scar or a word")


@dataclass(frozen=True)
class ContentFile:
    benefit: tuple[Benefit, ...] = ()
    voice: tuple[Voice, ...] = ()
    scars: tuple[str, ...] = ()
    words: dict[Genre, dict[str, str]] = field(default_factory=dict)
    faction: dict[str, FactionWords] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for text in (*self.scars, *(w for words in self.words.values() for w in words.values())):
            clean_name(text, "a scar or a word")


def load_stories(folder: Path | None = None) -> tuple[StoryEvent, ...]:
    """Our story events and the player's."""
    files = load_topic("events", EventFile, folder, _check_ids)
    return tuple(event for file in files.values() for event in file.event)


def _check_ids(name: str, files: Mapping[str, EventFile]) -> None:
    taken = {e.id: other for other, file in files.items() if other != name for e in file.event}
    for event in files[name].event:
        if event.id in taken:
            raise InputError(
                f"the id {quote(event.id)} is taken by an event in {taken[event.id]}.toml. "
                "Choose another."
            )


def load_content(genre: Genre, folder: Path | None = None, faction: str = "") -> CampaignContent:
    """A player's benefit or word replaces one of ours that has the same name."""
    ours = load_topic("campaign", ContentFile)

    def check(name: str, files: Mapping[str, ContentFile]) -> None:
        """A file that replaces one of ours must leave nothing lacking that ours gave."""
        rest = [file for other, file in ours.items() if other != name]
        _merged([*rest, *files.values()], genre, faction)

    return _merged(load_topic("campaign", ContentFile, folder, check).values(), genre, faction)


def _merged(files: Collection[ContentFile], genre: Genre, faction: str) -> CampaignContent:
    factions_own = [file.faction[faction] for file in files if faction in file.faction]
    tables = [*(file.words.get(genre, {}) for file in files), *(own.words for own in factions_own)]
    return CampaignContent(
        benefits=tuple({b.name: b for file in files for b in file.benefit}.values()),
        scars=tuple(scar for own in factions_own for scar in own.scars)
        or tuple(scar for file in files for scar in file.scars),
        voices=tuple(voice for file in files for voice in file.voice),
        words={slot: word for table in tables for slot, word in table.items()},
    )
