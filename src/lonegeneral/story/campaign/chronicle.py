"""The chronicle: a campaign as one story, with the player's notes where they were written."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import groupby, pairwise
from typing import TypeVar

from lonegeneral.art.charts import line_chart
from lonegeneral.engine.events import Event
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import capital, counted, listing
from lonegeneral.rules.battle import events as battle_facts
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign import scenes, victory
from lonegeneral.rules.campaign.deployment import battle_setup
from lonegeneral.rules.campaign.enemy import is_guest
from lonegeneral.rules.campaign.grimdark import our_casualties
from lonegeneral.rules.campaign.missions.events import (
    CameBack,
    FateRolled,
    Mended,
    Remounted,
    SetOut,
    TankHarmed,
)
from lonegeneral.rules.campaign.operations.events import Concluded, Undertaken
from lonegeneral.rules.campaign.roster import worth
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState
from lonegeneral.story.battle import Account
from lonegeneral.story.battle.orders import remembered
from lonegeneral.story.battle.report import picture
from lonegeneral.story.blocks import Block, Heading, Paragraph, Picture
from lonegeneral.story.campaign import lines, operations
from lonegeneral.story.campaign.fighting import MOST_BURIED, Narrator
from lonegeneral.story.campaign.missions import MissionNarrator, sentences
from lonegeneral.story.campaign.missions import picture as mission_picture
from lonegeneral.story.campaign.phrasebook import Phrasebook
from lonegeneral.story.campaign.records import (
    Record,
    Records,
    epitaph,
    last_word,
    memorial,
    roll_of_honour,
    their_heroes,
)
from lonegeneral.story.campaign.renames import net_renames, under_new_names
from lonegeneral.story.campaign.table import on_the_table, table_blows
from lonegeneral.story.campaign.table_briefing import layout_picture
from lonegeneral.story.journal import note_blocks

E = TypeVar("E", bound=Event)
EPITAPHS = 3
_BAR = 24
_DEPARTURES = (facts.Marched, SetOut)
RESULTS = {"won": "victory", "drawn": "a draw", "lost": "defeat"}


def chronicle(setup: CampaignSetup, state: CampaignState, events: Sequence[Event]) -> list[Block]:
    return retell(setup, state, events, Records(setup, state, events))


def retell(
    setup: CampaignSetup, state: CampaignState, events: Sequence[Event], records: Records
) -> list[Block]:
    """The chronicle. Afterwards the phrasebook of the `records` knows which wordings it used."""
    narrator = Narrator(records.words)
    missions = MissionNarrator(setup, records.words) if setup.has_missions else None
    preface = _preface(
        setup, records.words, under_new_names(events[: _first(events, *_DEPARTURES)])
    )
    blocks: list[Block] = [Paragraph(preface)]
    narrator.told.append(preface)
    for chapter in chapters(events):
        for block in _chapter(setup, records, narrator, missions, chapter):
            blocks.append(block)
            narrator.told += [block.text] if isinstance(block, Paragraph) else []
        narrator.known |= {event.soldier for event in _of(chapter, facts.Promoted)}
        narrator.known |= {w.id for e in _of(chapter, facts.Told) for w in e.scene.cast.values()}
    if state.phase == "over":
        blocks += [Heading("The end"), Paragraph(_ending(setup, state, records))]
    if state.fought and not setup.warband:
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


def _departures(events: Sequence[Event]) -> list[facts.Marched | SetOut]:
    return [event for event in events if isinstance(event, _DEPARTURES)]


def _first(events: Sequence[Event], *kind: type[Event]) -> int:
    """The index of the first event of these kinds or, with none, of the end."""
    return next((at for at, event in enumerate(events) if isinstance(event, kind)), len(events))


def battle_events(chapter: Sequence[Event]) -> list[Event]:
    """A chapter's events from its march to its first story, under the names of that day."""
    return under_new_names(chapter[_first(chapter, *_DEPARTURES) : _first(chapter, facts.Told)])


def _preface(setup: CampaignSetup, words: Phrasebook, events: Sequence[Event]) -> str:
    army = setup.army
    founded = [event.squad for event in _of(events, facts.Enlisted) if event.how == "founded"]
    squads = [words.squad(name) for name in founded]
    commander = _of(events, facts.Mustered)[0].commander
    foe = inline(setup.theirs.name) + (f", under {inline(commander)}" if commander else "")
    war = f"a war of {counted(setup.battles, 'battle')}" if setup.battles else "a war without end"
    if setup.has_missions:
        return _mission_preface(setup, words, list(map(inline, founded)), commander)
    we_were = words.say(
        "we-were",
        army=inline(army.name),
        soldiers=counted(army.models, "soldier"),
        points=counted(army.points, "point"),
        squads=lines.several(squads, 8),
    )
    return (
        f"{we_were} {words.say('ahead', war=war, foe=foe)} "
        f"(Rules: {setup.options.title}; difficulty: {setup.difficulty}.)"
    )


def _mission_preface(
    setup: CampaignSetup, words: Phrasebook, names: Sequence[str], commander: str
) -> str:
    battle, count = setup.vocabulary.battle, setup.battles
    war = (
        f"{lines.number(count)} {battle}{'s' * (count > 1)}" if count else f"{battle}s without end"
    )
    return (
        f"{words.say('we-were', army=inline(setup.army.name), names=listing(names))} "
        f"{words.say('ahead', war=war, foe=inline(commander))} (Difficulty: {setup.difficulty}.)"
    )


def _chapter(
    setup: CampaignSetup,
    records: Records,
    narrator: Narrator,
    missions: MissionNarrator | None,
    events: list[Event],
) -> Iterator[Block]:
    (mustered,), words = _of(events, facts.Mustered), narrator.words
    marched, fought = _departures(events), _of(events, facts.Fought)
    if _of(events, facts.Ended) and not marched:
        yield from _paragraph(*_renames(narrator, events), *_muster(setup, words, events, 0))
        yield from _notes(events)
        return
    result = f": {RESULTS[fought[0].summary.outcome]}" if fought else ""
    yield Heading(f"{mustered.battle}. {capital(mustered.place)}{result}")
    yield from _paragraph(lines.commander_says(words, mustered))
    for chosen in _of(events, Undertaken):
        for told in operations.undertaken(setup, words, chosen):
            yield from _paragraph(told)
    muster = events[: _first(events, *_DEPARTURES)]
    renames = _renames(narrator, muster) if mustered.battle > 1 else []
    rested = marched[0].rested if marched else 0
    yield from _paragraph(*renames, *_muster(setup, words, muster, rested))
    yield from _notes(muster)
    if battle := battle_events(events):
        yield from _paragraph(*_renames(narrator, battle))
        if missions:
            yield from _mission(setup, records, missions, battle)
        else:
            yield from _battle(setup, records, narrator, _of(battle, facts.Marched)[0], battle)
    camp = [at for at, event in enumerate(events) if isinstance(event, facts.Told)]
    for at, until in pairwise([*camp, len(events)]):
        yield from _story(setup, narrator, under_new_names(events[at:until]))


def _renames(narrator: Narrator, events: Sequence[Event]) -> list[str]:
    """A sentence for each new name, where the reader has met the old one."""
    changes = (change for change in net_renames(events) if narrator.has_said(change.old))
    return [lines.renamed(narrator.words, change) for change in changes]


def _muster(
    setup: CampaignSetup, words: Phrasebook, muster: Sequence[Event], rested: int
) -> Iterator[str]:
    events = under_new_names(muster)
    enlisted = _of(events, facts.Enlisted)
    if fresh := [s.name for e in enlisted if e.how == "replaced" for s in e.soldiers]:
        yield words.say("gaps", names=lines.several(fresh, 2))
    yield from sentences(words, events, Mended, Remounted)
    hirelings = {recruit.unit.name for recruit in setup.recruits if recruit.hireling}
    bought = [event for event in enlisted if event.how == "bought"]
    for topic, hired in (("raised", False), ("hired", True)):
        if names := [lines.newcomer(words, e) for e in bought if (e.squad in hirelings) == hired]:
            yield words.say(topic, names=listing(names))
    yield from (operations.equipped(words, event) for event in _of(events, facts.Equipped))
    for squad, lost in groupby(_of(events, facts.Lost), lambda event: event.squad):
        if setup.has_missions:
            yield words.say("released", name=next(lost).soldier.name)
            continue
        topic = "released" if squad in words.heroes else "disbanded"
        yield words.say(topic, name=squad, squad=lines.the(squad))
    if rested:
        yield words.say("rested", count=lines.number(rested))


def _battle(
    setup: CampaignSetup,
    records: Records,
    narrator: Narrator,
    march: facts.Marched,
    events: Sequence[Event],
) -> Iterator[Block]:
    words = narrator.words
    guest = is_guest(setup, march.battle, march.forces[1].name)
    side = words.say("guests", foe=inline(setup.theirs.name)) if guest else ""
    yield from _paragraph(narrator.meeting(march), side)
    fought = next(iter(_of(events, facts.Fought)), None)
    fight = next((event.fight for event in _of(events, battle_facts.FightResolved)), None)
    laid, marked = on_the_table(events)
    if laid:
        yield layout_picture(laid, march.place)
    # A Grimdark battle's fates are known before its result.
    if fight:
        *blows, verdict = narrator.fight(march, fight)
        account = Account(battle_setup(setup, march.battle, march.forces, march.operation), events)
        blows += remembered(_as_ours(account))
        casualties = fought.result.ours if fought else our_casualties(march.forces[1], fight)
    elif fought:
        blows = table_blows(words, march, laid, marked) if laid and marked else []
        verdict, casualties = narrator.winner(fought.result), fought.result.ours
    else:
        yield from _notes(events)
        return
    deeds = [
        lines.distinguished(words, deed)
        for deed in _of(events, facts.Distinguished)
        if not any(deed.name in blow and deed.kind != "alone" for blow in blows)
    ]
    yield from _paragraph(*blows, *deeds)
    yield from _paragraph(verdict, *_showdown(words, events))
    if fight:
        yield picture(account, 0)
    yield from _paragraph(narrator.dead(march, casualties), *losses(words, events, records))
    told_of = [scar.soldier for scar in _of(events, facts.Scarred)]
    told_of += fought.result.left_behind if fought else ()
    lived = narrator.lived(march, casualties, told_of)
    paid = fought and march.battle != setup.battles and lines.pay(words, setup, fought.summary)
    yield from _paragraph(lived, *awards(words, events), paid or "")
    for told in _operation(setup, words, events):
        yield from _paragraph(told)
    yield from _notes(events)


def _as_ours(account: Account) -> Account:
    """The same battle, with our army as "we"."""
    ours = copy(account)
    ours.names = ("we", *account.names[1:])
    return ours


def _mission(
    setup: CampaignSetup, records: Records, narrator: MissionNarrator, events: Sequence[Event]
) -> Iterator[Block]:
    words, (start,) = narrator.words, _of(events, SetOut)
    yield from narrator.opening(start)
    for end in _of(events, CameBack):
        yield from _paragraph(*narrator.fight(start, end.mission))
        yield mission_picture(end.mission, events)
    yield from _notes(events)
    for fought in _of(events, facts.Fought):
        fates, goes_on = _of(events, FateRolled), start.battle != setup.battles
        told = {fate.soldier for fate in fates if fate.verdict in ("dead", "taken")}
        told |= {scar.soldier for scar in _of(events, facts.Scarred)}
        groups = {
            "buried": [fate.name for fate in fates if fate.verdict == "dead"],
            "hurt": [f.name for f in fates if f.soldier not in told and f.verdict != "shaken"],
            "lived": [f.name for f in fates if f.verdict == "shaken" and not setup.platoon],
        }
        said = {t: words.say(t, victims=listing(names)) for t, names in groups.items() if names}
        yield from _paragraph(
            *_showdown(words, events),
            said.pop("buried", ""),
            *losses(words, events, records),
            *said.values(),
            *(sentences(words, events, TankHarmed) if goes_on else ()),
        )
        paid = lines.pay(words, setup, fought.summary) if goes_on else ""
        yield from _paragraph(*awards(words, events), paid)
        for paragraph in _operation(setup, words, events):
            yield from _paragraph(paragraph)


def _operation(setup: CampaignSetup, words: Phrasebook, events: Sequence[Event]) -> list[str]:
    """What the operation came to, with its wargear and rescued, and then those passed over."""
    for event in _of(events, Concluded):
        outcome, passed = operations.concluded(setup, words, event)
        told = [outcome, *(operations.equipped(words, e) for e in _of(events, facts.Equipped))]
        if back := [e.soldier.name for e in _of(events, facts.Returned)]:
            told.append(words.say("got-back", names=lines.several(back, MOST_BURIED)))
        return [" ".join(told), passed]
    return []


def debrief(setup: CampaignSetup, state: CampaignState, events: Sequence[Event]) -> list[str]:
    """What a battle has just done to the army, for the screen."""
    (fought,) = _of(events, facts.Fought)
    result, battle = fought.result, fought.summary.battle
    words, harm = Phrasebook(setup, state).from_turn(battle - 1), setup.ours.harm
    words.heroes |= their_heroes(events)
    hurt = {s.id for m in _of(events, facts.Marched) for s in m.forces[0].soldiers if s.injured}
    hurt |= {casualty.soldier for casualty in result.ours if casualty.fate == "injured"}
    mended = result.healed and hurt - result.dead
    healed = f"All the {harm.injured} are {harm.healed}." if mended else ""
    paid = lines.pay(words, setup, fought.summary) if battle != setup.battles else ""
    dead = sorted(_of(events, facts.Lost), key=lambda event: -event.soldier.merit)
    names = [lines.titled(event.soldier) for event in dead if event.how == "dead"]
    buried = [f"We {harm.buried} {lines.several(list(map(inline, names)))}."] if names else []
    deeds = (lines.distinguished(words, deed) for deed in _of(events, facts.Distinguished))
    operation = _operation(setup, words.from_turn(battle), events)
    told = [
        *_showdown(words, events),
        *operation[:1],
        " ".join([*buried, *losses(words, events), *sentences(words, events, TankHarmed)]),
        f"{paid} {healed}".strip(),
        " ".join([*deeds, *awards(words, events)]),
        *operation[1:],
    ]
    return [line for line in told if line]


def _showdown(words: Phrasebook, events: Sequence[Event]) -> list[str]:
    told = (lines.confronted(words, event) for event in _of(events, facts.Confronted))
    return [line for line in told if line]


def losses(words: Phrasebook, events: Sequence[Event], records: Records | None = None) -> list[str]:
    """A word for the best known of the dead, and then those left behind."""
    lost = _of(events, facts.Lost)
    told: dict[str, list[str]] = {"dead": [], "left": []}
    if left := [event.soldier.name for event in lost if event.how == "left"]:
        told["left"].append(words.say("left", names=lines.several(left)))
    known = [event for event in lost if event.soldier.rank or event.soldier.deed_count]
    known.sort(key=lambda event: (event.soldier.rank, event.soldier.deed_count), reverse=True)
    for event in known[:EPITAPHS]:
        deeds = records.deeds_on_the_day(event) if records else ()
        record = Record(event.soldier, event.squad, deeds, (), event)
        told[event.how].append(epitaph(words, record))
    return [*told["dead"], *told["left"]]


def awards(words: Phrasebook, events: Sequence[Event]) -> list[str]:
    told = [
        *(lines.scarred(words, event) for event in _of(events, facts.Scarred)),
        *(lines.honoured(words, event) for event in _of(events, facts.Honoured)),
        *(lines.promoted(words, event) for event in _of(events, facts.Promoted)),
    ]
    return [line for line in told if line]


def _story(setup: CampaignSetup, narrator: Narrator, events: Sequence[Event]) -> Iterator[Block]:
    (told,) = _of(events, facts.Told)
    yield Heading(setup.story[told.scene.story].title, 3)
    yield Paragraph(scenes.opening(setup, told.scene))
    chosen = lines.chosen(setup, told)
    yield from _paragraph(f"▸ {chosen}" if chosen else "")
    yield from _paragraph(lines.outcome(setup, told)[0])
    yield from _paragraph(*_renames(narrator, events), *_sequels(narrator.words, told, events))
    yield from _notes(events)


def _sequels(words: Phrasebook, told: facts.Told, events: Sequence[Event]) -> Iterator[str]:
    """What a story did that its own words cannot know."""
    cast = {who.id for who in told.scene.cast.values()}
    if back := [e.soldier.name for e in _of(events, facts.Returned) if e.soldier.id not in cast]:
        yield words.say("got-back", names=lines.several(back, MOST_BURIED))
    yield from (lines.returned(words, e) for e in _of(events, facts.Returned) if e.how == "formed")
    if joined := [s.name for event in _of(events, facts.Enlisted) for s in event.soldiers]:
        yield words.say("came-by", names=lines.several(joined, 2))
    yield from (lines.promoted(words, event) for event in _of(events, facts.Promoted))


def _ending(setup: CampaignSetup, state: CampaignState, records: Records) -> str:
    over = victory.verdict(setup, state)
    founders = [r.soldier for r in records.living.values() if r.soldier.id <= setup.army.models]
    founders.sort(
        key=lambda soldier: (soldier.rank, soldier.deed_count, soldier.kills), reverse=True
    )
    say = records.words.say
    everyone = lines.number(setup.army.models)
    if setup.army.models == 1 or not state.fought:
        left = ""
    elif founders:
        names = lines.several([soldier.name for soldier in founders])
        some = "all" if len(founders) == setup.army.models else lines.number(len(founders))
        left = " " + say("saw-the-end", all=everyone, some=some, names=names)
    else:
        left = " " + say("none-saw-the-end", all=everyone)
    return f"The campaign is {over.result}. {over.reason}{left} {last_word(records)}".strip()


def strength_chart(setup: CampaignSetup, state: CampaignState, events: Sequence[Event]) -> Picture:
    """The roster's points going into each battle and as it stands now, beside the enemy's."""
    marches = _departures(events)
    labels = [*(str(march.battle) for march in marches), "end" if state.ending else "now"]
    ours = [*(march.roster_points for march in marches), worth(setup, state)]
    theirs = [
        m.mission.enemy_points if isinstance(m, SetOut) else m.forces[1].points for m in marches
    ]
    caption = "Our strength in points, battle by battle"
    top = max(1, *ours)
    bars = (
        f"{label:>4} {'█' * round(_BAR * points / top)} {points:,}"
        for label, points in zip(labels, ours, strict=True)
    )
    chart = line_chart(caption, labels, {"Our roster": ours, "The enemy": theirs})
    return Picture(chart, caption, "\n".join(bars))


def _notes(events: Sequence[Event]) -> list[Block]:
    return list(note_blocks(events))


def _paragraph(*sentences: str) -> list[Block]:
    text = " ".join(filter(None, sentences))
    return [Paragraph(text)] if text else []
