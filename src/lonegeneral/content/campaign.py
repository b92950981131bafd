"""A campaign's content: story events from `events/*.toml`, and the rest from `campaign/*.toml`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from lonegeneral.armies.factions import Genre
from lonegeneral.armies.kinds import Kind
from lonegeneral.content.files import load_topic
from lonegeneral.content.kinds import load_kind
from lonegeneral.content.retellings import Outcome, retold
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name, quote
from lonegeneral.rules.campaign.content import Benefit, CampaignContent, Voice
from lonegeneral.rules.campaign.story_events import StoryEvent, chain_lengths
from lonegeneral.rules.campaign.vocabulary import SystemName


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
    """A faction's or a kind's own scars and words, where its setting's would not suit it."""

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
    kind: dict[Kind, FactionWords] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for text in (*self.scars, *(w for words in self.words.values() for w in words.values())):
            clean_name(text, "a scar or a word")
        for benefit in self.benefit:
            if benefit.perk:
                raise InputError(
                    f"at benefit {quote(benefit.name)}: a perk does nothing for an army. Put a "
                    "warband's or a platoon's benefit in jobs/."
                )


def load_stories(folder: Path | None = None) -> tuple[StoryEvent, ...]:
    """Our story events and the player's."""
    files = load_topic("events", EventFile, folder, _check_ids)
    return tuple(event for file in files.values() for event in file.event)


def stories_for(
    ours: Kind, theirs: Collection[Kind], folder: Path | None = None, system: SystemName = "army"
) -> tuple[StoryEvent, ...]:
    """The events that suit both sides. One of ours that does not is retold, so that it does."""
    built_in = {story.id: story for story in load_stories()}
    suited = [
        story if story.suits(ours, theirs) else retold(story, ours)
        for story in load_stories(folder)
        if system in story.systems
        if story.suits(ours, theirs) or story == built_in.get(story.id)
    ]
    ids = {story.id for story in suited}
    return tuple(story if ids >= set(story.sequels) else _cut_short(story, ids) for story in suited)


def _cut_short(story: StoryEvent, ids: Collection[str]) -> StoryEvent:
    """The story without the sequels that are not among these."""

    def kept(outcome: Outcome) -> Outcome:
        return replace(outcome, next=tuple(key for key in outcome.next if key in ids))

    choices = (replace(kept(old), fail=old.fail and kept(old.fail)) for old in story.choice)
    return replace(story, choice=tuple(choices))


def _check_ids(name: str, files: Mapping[str, EventFile]) -> None:
    taken = {e.id: other for other, file in files.items() if other != name for e in file.event}
    for event in files[name].event:
        if event.id in taken:
            raise InputError(
                f"the id {quote(event.id)} is taken by an event in {taken[event.id]}.toml. "
                "Choose another."
            )


def load_content(
    genre: Genre,
    folder: Path | None = None,
    faction: str = "",
    kind: Kind = "human",
    enemy: Kind = "human",
    orders: bool = False,
) -> CampaignContent:
    """A player's benefit or word replaces one of ours that has the same name.

    A benefit that teaches an order is left out unless there are `orders`.
    """
    ours = load_topic("campaign", ContentFile)

    def merged(files: Collection[ContentFile]) -> CampaignContent:
        kinds = [file.kind[kind] for file in files if kind in file.kind]
        factions = [file.faction[faction] for file in files if faction in file.faction]
        tables = [file.words.get(genre, {}) for file in files] + [o.words for o in kinds + factions]
        voices = tuple(voice for file in files for voice in file.voice)
        called = load_kind(kind).benefits
        benefits = (replace(b, name=called.get(b.name, b.name)) for f in files for b in f.benefit)
        return CampaignContent(
            benefits=tuple({b.name: b for b in benefits if orders or not b.order}.values()),
            scars=_scars(factions) or _scars(kinds) or _scars(files),
            voices=tuple(voice for voice in voices if enemy in (voice.kinds or [enemy])) or voices,
            words={slot: word for table in tables for slot, word in table.items()},
        )

    def check(name: str, files: Mapping[str, ContentFile]) -> None:
        """A file that replaces one of ours must leave nothing lacking that ours gave."""
        merged([*(file for other, file in ours.items() if other != name), *files.values()])

    return merged(load_topic("campaign", ContentFile, folder, check).values())


def _scars(holders: Collection[FactionWords] | Collection[ContentFile]) -> tuple[str, ...]:
    return tuple(scar for holder in holders for scar in holder.scars)
