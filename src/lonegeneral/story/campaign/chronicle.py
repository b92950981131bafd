"""The chronicle: a campaign as one story, with the player's notes where they were written."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from lonegeneral.art.charts import line_chart
from lonegeneral.campaign import events as facts
from lonegeneral.campaign import scenes, victory
from lonegeneral.campaign.deployment import battle_setup
from lonegeneral.campaign.roster import worth
from lonegeneral.campaign.setup import CampaignSetup
from lonegeneral.campaign.slots import capital, inline
from lonegeneral.campaign.state import CampaignState
from lonegeneral.story.battle import Account
from lonegeneral.story.battle.report import picture
from lonegeneral.story.blocks import Block, Heading, Paragraph, Picture, Quote
from lonegeneral.story.campaign import lines
from lonegeneral.story.campaign.fighting import Narrator
from lonegeneral.story.campaign.records import Record, Records, epitaph, memorial, roll_of_honour
from lonegeneral.table.events import Event, Noted
from lonegeneral.table.text import counted, listing
from lonegeneral.warfare import events as battle_facts

E = TypeVar("E", bound=Event)
EPITAPHS = 3
_BAR = 24
_GAPS = (
    "{} came up to fill the gaps.",
    "We added {} to the roll.",
    "The empty blankets went to {}.",
)


def chronicle(setup: CampaignSetup, state: CampaignState, events: Sequence[Event]) -> list[Block]:
    records = Records(state, events)
    blocks: list[Block] = [Paragraph(_preface(setup, events))]
    narrator = Narrator(state.salt)
    for chapter in chapters(events):
        blocks += _chapter(setup, records, narrator, chapter)
        narrator.known |= {event.soldier for event in _of(chapter, facts.Promoted)}
        narrator.known |= {w.id for e in _of(chapter, facts.Told) for w in e.scene.cast.values()}
    if state.phase == "over":
        blocks += [Heading("The end"), Paragraph(_ending(setup, state, records))]
    if state.fought:
        blocks += [Heading("Strength"), strength_chart(setup, state, events)]
    return [*blocks, *roll_of_honour(records), *memorial(records)]


def chapters(events: Sequence[Event]) -> list[list[Event]]:
    """The events of each battle, from its muster to the next."""
    found: list[list[Event]] = []
    for event in events:
        if isinstance(event, facts.Mustered):
            found.append([])
        if found:
            found[-1].append(event)
    return found


def _of(events: Sequence[Event], kind: type[E]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


def _preface(setup: CampaignSetup, events: Sequence[Event]) -> str:
    army = setup.army
    squads = [event.squad for event in _of(events, facts.Enlisted) if event.how == "founded"]
    commander = _of(events, facts.Mustered)[0].commander
    foe = inline(setup.theirs.name) + (f", under {inline(commander)}" if commander else "")
    length = (
        f"a war of {counted(setup.battles, 'battle')}" if setup.battles else "a war without end"
    )
    points = counted(army.points, "point")
    return (
        f"We were {inline(army.name)}: {counted(army.models, 'soldier')} and {points}, "
        f"mustered as the {lines.several(squads, 8)}. Ahead of us lay {length} "
        f"against {foe}. (Rules: {setup.options.title}; difficulty: {setup.difficulty}.)"
    )


def _chapter(
    setup: CampaignSetup, records: Records, narrator: Narrator, events: list[Event]
) -> Iterator[Block]:
    (mustered,) = _of(events, facts.Mustered)
    marched, fought = _of(events, facts.Marched), _of(events, facts.Fought)
    if _of(events, facts.Ended) and not marched:
        yield from _notes(events)
        return
    result = (": victory" if fought[0].report.won else ": defeat") if fought else ""
    yield Heading(f"{mustered.battle}. {capital(mustered.place)}{result}")
    yield from _paragraph(lines.word(mustered))
    start = events.index(marched[0]) if marched else len(events)
    camp = [at for at, event in enumerate(events) if isinstance(event, facts.Told)]
    end = camp[0] if camp else len(events)
    yield from _paragraph(*_muster(events[:start], marched[0].rested if marched else 0))
    yield from _notes(events[:start])
    if marched:
        yield from _battle(setup, records, narrator, marched[0], events[start:end])
    for at, until in zip(camp, [*camp[1:], len(events)], strict=False):
        yield from _story(setup, events[at:until])


def _muster(events: Sequence[Event], rested: int) -> Iterator[str]:
    enlisted = _of(events, facts.Enlisted)
    if fresh := [s.name for e in enlisted if e.how == "replaced" for s in e.soldiers]:
        yield _GAPS[len(fresh) % len(_GAPS)].format(lines.several(fresh, 2))
    if raised := [lines.the(event.squad) for event in enlisted if event.how == "bought"]:
        yield f"We were joined by {listing(raised)}."
    for squad, _ in groupby(_of(events, facts.Lost), lambda event: event.squad):
        yield f"We disbanded {lines.the(squad)}."
    if rested:
        yield f"We rested {rested:,} of the injured."


def _battle(
    setup: CampaignSetup,
    records: Records,
    narrator: Narrator,
    march: facts.Marched,
    events: Sequence[Event],
) -> Iterator[Block]:
    yield Paragraph(narrator.meeting(march))
    reports = [fought.report for fought in _of(events, facts.Fought)]
    for fight in (event.fight for event in _of(events, battle_facts.Fought)):
        *blows, result = narrator.fight(march, fight)
        deeds = [
            lines.distinguished(deed)
            for deed in _of(events, facts.Distinguished)
            if not any(deed.name in blow and deed.feat != "alone" for blow in blows)
        ]
        yield from _paragraph(*blows, *deeds)
        yield from _paragraph(result, *map(lines.confronted, _of(events, facts.Confronted)))
        yield picture(Account(battle_setup(setup, march.battle, march.forces), events), 0)
        toll = narrator.toll(march, fight, reports[0].left if reports else ())
        yield from _paragraph(toll, *losses(events, records))
    paid = [lines.pay(setup, report) for report in reports if report.battle != setup.battles]
    yield from _paragraph(*laurels(events), *paid)
    yield from _notes(events)


def debrief(setup: CampaignSetup, events: Sequence[Event]) -> list[str]:
    """What a battle has just done to the army, for the screen."""
    (fought,) = _of(events, facts.Fought)
    healed = any(ended.outcome.sides[0].healed for ended in _of(events, battle_facts.Ended))
    dead = sorted(_of(events, facts.Lost), key=lambda event: -event.soldier.merit)
    names = [lines.titled(event.soldier) for event in dead if event.how == "dead"]
    told = [
        *map(lines.confronted, _of(events, facts.Confronted)),
        " ".join([f"We buried {lines.several(names)}."] * bool(names) + losses(events)),
        lines.pay(setup, fought.report) + " All the injured are healed." * healed,
        " ".join([*map(lines.distinguished, _of(events, facts.Distinguished)), *laurels(events)]),
    ]
    return [line for line in told if line]


def losses(events: Sequence[Event], records: Records | None = None) -> list[str]:
    """Those left behind, and a word for the best known of all who were lost."""
    lost = _of(events, facts.Lost)
    told = []
    if left := [event.soldier.name for event in lost if event.how == "left"]:
        told.append(f"We left behind {lines.several(left)}.")
    known = [event for event in lost if event.soldier.rank or event.soldier.fame]
    known.sort(key=lambda event: (event.soldier.rank, event.soldier.fame), reverse=True)
    for event in known[:EPITAPHS]:
        record = records.gone.get(event.soldier.id) if records else None
        if record is None or record.end is not event:
            record = Record(event.soldier, event.squad, (), (), event)
        told.append(epitaph(record))
    return told


def laurels(events: Sequence[Event]) -> list[str]:
    told = [
        *map(lines.scarred, _of(events, facts.Scarred)),
        *map(lines.honoured, _of(events, facts.Honoured)),
        *map(lines.promoted, _of(events, facts.Promoted)),
    ]
    return [line for line in told if line]


def _story(setup: CampaignSetup, events: Sequence[Event]) -> Iterator[Block]:
    (told,) = _of(events, facts.Told)
    yield Heading(setup.tale[told.scene.tale].title, 3)
    yield Paragraph(scenes.opening(setup, told.scene))
    chosen = lines.choice(setup, told)
    yield from _paragraph(f"▸ {chosen}" if chosen else "")
    promotions = map(lines.promoted, _of(events, facts.Promoted))
    yield from _paragraph(lines.outcome(setup, told)[0], *promotions)
    yield from _notes(events)


def _ending(setup: CampaignSetup, state: CampaignState, records: Records) -> str:
    over = victory.verdict(setup, state)
    founders = [r.soldier for r in records.living.values() if r.soldier.id <= setup.army.models]
    founders.sort(key=lambda soldier: (soldier.rank, soldier.fame, soldier.kills), reverse=True)
    if setup.army.models == 1 or not state.fought:
        left = ""
    elif founders:
        names = lines.several([soldier.name for soldier in founders])
        left = f" Of the {setup.army.models:,} who set out, {len(founders):,} saw the end: {names}."
    else:
        left = f" Of the {setup.army.models:,} who set out, not one saw the end."
    return f"The campaign is {over.result}. {over.reason}{left}"


def strength_chart(setup: CampaignSetup, state: CampaignState, events: Sequence[Event]) -> Picture:
    """The roster's points going into each battle and as it stands now, beside the enemy's."""
    marches = _of(events, facts.Marched)
    labels = [*(str(march.battle) for march in marches), "end" if state.ending else "now"]
    ours = [*(march.roster_points for march in marches), worth(setup, state)]
    theirs = [march.forces[1].points for march in marches]
    caption = "Our strength in points, battle by battle"
    top = max(1, *ours)
    bars = (
        f"{label:>4} {'█' * round(_BAR * points / top)} {points:,}"
        for label, points in zip(labels, ours, strict=True)
    )
    chart = line_chart(caption, labels, {"Our roster": ours, "The enemy": theirs})
    return Picture(chart, caption, "\n".join(bars))


def _notes(events: Sequence[Event]) -> list[Block]:
    return [Quote(note.text) for note in _of(events, Noted)]


def _paragraph(*sentences: str) -> list[Block]:
    text = " ".join(filter(None, sentences))
    return [Paragraph(text)] if text else []
