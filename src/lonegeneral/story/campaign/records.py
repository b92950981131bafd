"""Service records, read back from the events: the roll of honour and the memorial."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from lonegeneral.engine.events import Event, Photographed
from lonegeneral.engine.slots import fill
from lonegeneral.engine.text import capital, counted, listing
from lonegeneral.rules.campaign import scenes
from lonegeneral.rules.campaign.events import (
    Distinguished,
    Enlisted,
    Honoured,
    Lost,
    Marched,
    Renamed,
    Returned,
    Scarred,
    Told,
)
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, Soldier
from lonegeneral.story.blocks import Block, Bullets, Heading, Paragraph, Photograph
from lonegeneral.story.campaign import lines
from lonegeneral.story.campaign.phrasebook import Phrasebook

RECORDED = (Distinguished, Honoured, Lost, Marched, Photographed, Returned, Scarred, Told)
ON_THE_ROLL = 10


@dataclass(frozen=True)
class Record:
    """One soldier's war. `end` is how it ended, for one who is no longer on the roster.

    `battle` is the campaign's word for one.
    """

    soldier: Soldier
    squad: str
    deeds: tuple[str, ...]
    scars: tuple[str, ...]
    end: Lost | None = None
    battle: str = "battle"

    @property
    def renown(self) -> tuple[int, int]:
        return 3 * self.soldier.rank + 2 * len(self.deeds), self.soldier.kills

    @property
    def story(self) -> str:
        """The record in a few short sentences."""
        soldier = self.soldier
        parts = [lines.service(soldier, self.battle), listing(soldier.benefits), *self.deeds]
        carried = listing(f"the {name}" for name in soldier.wargear)
        parts.append(carried and f"Carried {carried}")
        parts.append(f"Scars: {'; '.join(self.scars)}" if self.scars else "")
        return " ".join(f"{part}." for part in parts if part)


class Records:
    """Everybody who ever served, as of `state`, from events of the `RECORDED` types.

    A deed that names somebody else has their latest name, and is `reworded` if that is new.
    """

    def __init__(self, setup: CampaignSetup, state: CampaignState, events: Sequence[Event]) -> None:
        self.words = Phrasebook(setup, state)
        self.words.heroes |= _hero_names(events) | their_heroes(events)
        deeds, scars = defaultdict[int, list[str]](list), defaultdict[int, list[str]](list)
        gone: dict[int, Lost] = {}
        self.freed: set[int] = set()
        self.reworded: set[str] = set()
        self.honours: dict[int, list[Honoured]] = defaultdict(list)
        latest = {event.soldier.id: event.soldier for event in events if isinstance(event, Lost)}
        latest |= {soldier.id: soldier for _, soldier in state.roll_call()}
        self.pictured = {event.subject for event in events if isinstance(event, Photographed)}
        story_deeds: dict[int, str] = {}
        for event in events:
            match event:
                case Told():
                    story_deeds = _story_deeds(setup, event, latest)
                case Distinguished(kind="story"):
                    deeds[event.soldier].append(deed := story_deeds[event.soldier])
                    self.reworded |= {deed} - {event.detail}
                case Distinguished():
                    deeds[event.soldier].append(lines.deed(self.words, event))
                case Scarred():
                    where = f", from {event.place}" if event.place else ""
                    scars[event.soldier].append(event.scar + where)
                case Honoured():
                    self.honours[event.squad_id].append(event)
                case Lost():
                    gone[event.soldier.id] = event
                case Returned(soldier, ""):
                    self.freed.add(soldier.id)
                case Returned(soldier):
                    where = gone.pop(soldier.id).place
                    deeds[soldier.id].append(self.words.enter("record-returned", place=where))

        def record(soldier: Soldier, squad: str, end: Lost | None = None) -> Record:
            marks = tuple(deeds[soldier.id]), tuple(scars[soldier.id])
            return Record(soldier, squad, *marks, end, setup.vocabulary.battle)

        self.living = {s.id: record(s, squad.name) for squad, s in state.roll_call()}
        self.gone = {key: record(end.soldier, end.squad, end) for key, end in gone.items()}
        self.squad_names = {squad.id: squad.name for squad in state.squads}

    @property
    def renowned(self) -> list[Record]:
        """Those who have made a name, living or not, the greatest first."""
        everyone = [*self.living.values(), *self.gone.values()]
        return sorted((r for r in everyone if any(r.renown)), key=lambda r: r.renown, reverse=True)

    @property
    def mourned(self) -> list[tuple[Record, Lost]]:
        """The dead, and those left behind who never came back."""
        return [
            (record, record.end)
            for record in self.gone.values()
            if record.end and record.end.how != "discharged" and record.soldier.id not in self.freed
        ]

    def portraits(self, records: Iterable[Record]) -> list[Block]:
        return [
            Photograph("", lines.titled(record.soldier), portrait_of=str(record.soldier.id))
            for record in records
            if str(record.soldier.id) in self.pictured
        ]

    def deeds_on_the_day(self, lost: Lost) -> tuple[str, ...]:
        """What can be quoted of a soldier's record in the chapter in which they are lost."""
        record = self.gone.get(lost.soldier.id)
        if not (record and record.end and record.end.battle == lost.battle):
            return ()
        return tuple(deed for deed in record.deeds if deed not in self.reworded)

    def fate(self, record: Record) -> str:
        if record.end is None:
            return ""
        fate = lines.fate(self.words, record.end)
        return f"{fate}; escaped, and left the war" if record.soldier.id in self.freed else fate


def _hero_names(events: Sequence[Event]) -> set[str]:
    """Every name that a named hero's place on the roster has had."""
    joined = (e for e in events if isinstance(e, Enlisted) and e.soldiers)
    renamed = {event.new for event in events if isinstance(event, Renamed) and event.hero}
    return renamed | {event.squad for event in joined if event.squad == event.soldiers[0].name}


def their_heroes(events: Sequence[Event]) -> set[str]:
    """The named heroes who were met. The set-up knows nothing of a list brought to the table."""
    met = (event.forces[1] for event in events if isinstance(event, Marched))
    return {squad.unit.name for force in met for squad in force.squads if squad.is_named}


def _story_deeds(setup: CampaignSetup, told: Told, latest: dict[int, Soldier]) -> dict[int, str]:
    cast = {
        role: replace(who, name=latest[who.id].name, short=latest[who.id].short)
        for role, who in told.scene.cast.items()
    }
    words = scenes.slots(setup, replace(told.scene, cast=cast))
    outcome = scenes.outcome_of(setup.story[told.scene.story].choice[told.choice], told.die)
    return {cast[role].id: fill(deed, words) for role, deed in outcome.deed.items()}


def last_word(records: Records) -> str:
    """Whose war it turned out to be."""
    if not records.renowned:
        return ""
    best = records.renowned[0]
    topic = "best-gone" if best.end else "best-present"
    return records.words.say(topic, name=lines.titled(best.soldier))


def roll_of_honour(records: Records) -> list[Block]:
    entries = [
        f"{records.words.posted(lines.titled(record.soldier), record.squad)}: {record.story}"
        + (f" {records.fate(record)}." if record.end else "")
        for record in records.renowned[:ON_THE_ROLL]
    ]
    blocks: list[Block] = [Heading("Roll of honour")]
    blocks.append(Bullets(entries) if entries else Paragraph("Nobody has made a name yet."))
    mourned = {record.soldier.id for record, _ in records.mourned}
    everyone = (*records.living.values(), *records.gone.values())
    blocks += records.portraits(record for record in everyone if record.soldier.id not in mourned)
    honours = [
        f"{records.squad_names.get(squad, won[-1].squad)}: {'; '.join(e.honour for e in won)}."
        for squad, won in records.honours.items()
    ]
    return [*blocks, Heading("Battle honours", 3), Bullets(honours)] if honours else blocks


def memorial(records: Records) -> list[Block]:
    if not records.mourned:
        return [Heading("Memorial"), Paragraph("There are no names on it yet.")]
    blocks: list[Block] = [Heading("Memorial"), Paragraph(toll(records))]
    for (_, place), run in groupby(records.mourned, lambda pair: (pair[1].battle, pair[1].place)):
        lost = list(run)
        names = [lines.loss(records.words, end, placed=False) for _, end in lost]
        blocks += [Heading(capital(place), 3), Bullets(names)]
        blocks += records.portraits(record for record, _ in lost)
    return blocks


def toll(records: Records) -> str:
    dead = sum(end.how == "dead" for _, end in records.mourned)
    left = len(records.mourned) - dead
    missing = f"{left:,} left behind" if left else "nobody missing"
    count = f"{dead:,}" if dead else "Nobody"
    return f"{count} {records.words.harm.dead}, and {missing}."


def epitaph(words: Phrasebook, record: Record) -> str:
    """A line for somebody whom the reader has come to know, on the day that they are lost."""
    soldier = record.soldier
    left = record.end is not None and record.end.how == "left"
    kills = f" and {counted(soldier.kills, 'kill')}" if soldier.kills else ""
    service = counted(soldier.battles, words.vocabulary.battle) + kills
    earlier = [deed for deed in record.deeds if not (record.end and record.end.place in deed)]
    told = words.say("missing" if left else "epitaph", name=lines.titled(soldier), service=service)
    return f"{told} {words.say('on-record', deed=earlier[-1])}" if earlier else told
