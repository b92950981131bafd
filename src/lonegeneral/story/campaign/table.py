"""A battle on the table, told from what the player entered and nothing more."""

from collections import Counter
from collections.abc import Iterator, Sequence

from lonegeneral.engine.events import Event
from lonegeneral.engine.text import capital, counted, listing
from lonegeneral.rules.battle.forces import Force
from lonegeneral.rules.battle.state import UNKNOWN, Fight
from lonegeneral.rules.campaign.events import Marched
from lonegeneral.rules.campaign.table.activating import ARMIES
from lonegeneral.rules.campaign.table.events import Credited, FatesRolled, Marked, TableSet
from lonegeneral.rules.campaign.table.state import SECOND_WAVE
from lonegeneral.rules.campaign.table.ways import POOL, WAYS
from lonegeneral.story.blocks import Block, Bullets, Heading, Paragraph, Table
from lonegeneral.story.campaign.lines import number, several, the
from lonegeneral.story.campaign.phrasebook import Phrasebook
from lonegeneral.story.campaign.table_briefing import layout_picture
from lonegeneral.story.pool.teller import PoolTeller
from lonegeneral.story.tracks.teller import tell_tracks

MOST_BLOWS = 3
VERDICTS = {0: "We hold the field.", 1: "The enemy holds the field.", None: "It is a draw."}


def tell_table(event: Event) -> Sequence[str]:
    """The journal's sentences for anything that happens at the table, and none for the rest."""
    match event:
        case TableSet(way, mission):
            how = "" if way == "own" else f", with {WAYS[way][0]}"
            return [f"It is fought on the table{how}. The mission is “{mission.name}”."]
        case Marked(wounds=0):
            return [f"{capital(_who(event))}: not down, and no wounds."]
        case Marked(squad=True):
            return [f"{capital(_who(event))}: wiped out."]
        case Marked(_, _, wounds, tough):
            state = "is down" if wounds >= tough else f"has {wounds} of {counted(tough, 'wound')}"
            return [f"{capital(_who(event))} {state}."]
        case Credited(side, _, by):
            credit = (by if side else f"their {_bare(by)}") if by else "nobody known"
            return [f"{capital(_who(event))} fell to {credit}."]
        case FatesRolled(fight):
            return [f"{VERDICTS[fight.winner]} {toll(fight)}"]
    return tell_tracks(event, ARMIES) or PoolTeller(POOL.setup).tell(event)


def _who(event: Marked | Credited) -> str:
    return (
        f"their {_bare(event.who)}" if event.side else the(event.who) if event.squad else event.who
    )


def _bare(name: str) -> str:
    return the(name).removeprefix("the ")


def toll(fight: Fight) -> str:
    ours, theirs = (sum(hurt.down for hurt in side.casualties) for side in fight.sides)
    if not (ours or theirs):
        return "Nobody was marked as down."
    ours_said, theirs_said = (number(n) if n else "none" for n in (ours, theirs))
    return f"Of ours, {ours_said} went down, and of theirs {theirs_said}."


def on_the_table(events: Sequence[Event]) -> tuple[TableSet | None, Fight | None]:
    """How one battle's table was set, if it had one, and its fates once they are rolled."""
    laid = next((event for event in events if isinstance(event, TableSet)), None)
    return laid, next((event.fight for event in events if isinstance(event, FatesRolled)), None)


def table_blows(words: Phrasebook, march: Marched, laid: TableSet, fight: Fight) -> list[str]:
    """For the chronicle: the mission, the toll, and who was said to have done what."""
    told = [words.say("table-aim", aim=f"“{laid.mission.aim}”")]
    if any(hurt.down for side in fight.sides for hurt in side.casualties):
        told += [toll(fight), *_credits(words, march, fight, 1), *_credits(words, march, fight, 0)]
        told += _wiped_out(march, fight)
    return told


def _credits(words: Phrasebook, march: Marched, fight: Fight, side: int) -> Iterator[str]:
    """The few who brought down the most of this side."""
    ours = march.forces[0].by_id
    victims: dict[str, list[int]] = {}
    for hurt in fight.sides[side].casualties:
        if hurt.down and hurt.by != UNKNOWN:
            by = ours[hurt.by][0].name if side else _enemy(march, hurt.by)[0]
            victims.setdefault(by, []).append(hurt.soldier)
    for by, ids in sorted(victims.items(), key=lambda pair: -len(pair[1]))[:MOST_BLOWS]:
        whom = _enemies(march, ids) if side else several([ours[n][0].name for n in ids])
        yield words.say("table-blow", by=by, victims=whom)


def _enemy(march: Marched, soldier_id: int) -> tuple[str, bool]:
    """What we call one of theirs, and whether that is a name for many. One unit has one name."""
    theirs = march.forces[1]
    soldier, squad = theirs.by_id[soldier_id]
    if march.showdown and soldier is next(theirs.soldiers):
        return "their commander", False
    name = squad.title if squad.is_named else f"their {_bare(squad.unit.name)}"
    return name, len(squad.soldiers) > 1


def _enemies(march: Marched, ids: Sequence[int]) -> str:
    """By unit or, where that would be a long or a clumsy list, as a number."""
    counts = Counter(_enemy(march, soldier) for soldier in ids)
    if len(counts) > MOST_BLOWS or any(n > 1 and not many for (_, many), n in counts.items()):
        return f"{number(len(ids))} of the enemy"
    return listing(f"{number(n)} of {name}" if many else name for (name, many), n in counts.items())


def _wiped_out(march: Marched, fight: Fight) -> Iterator[str]:
    for side, whose in ((1, "their"), (0, "our")):
        down = {hurt.soldier for hurt in fight.sides[side].casualties if hurt.down}
        gone = [
            f"second wave of {name}" if name != _bare(squad.title) else name
            for squad in march.forces[side].squads
            if squad.soldiers[1:] and all(soldier.id in down for soldier in squad.soldiers)
            for name in [_bare(squad.title).removesuffix(SECOND_WAVE)]
        ]
        if gone:
            yield f"Of {whose} {listing(gone)}, not one was left standing."


def table_blocks(march: Marched, events: Sequence[Event]) -> list[Block]:
    """All that is known of a battle on the table, with every death die. For another, nothing."""
    laid, fight = on_the_table(events)
    if laid is None:
        return []
    told = [line for event in events for line in tell_table(event)]
    fates = fate_blocks(march.forces, fight) if fight else ()
    return [Paragraph(laid.mission.aim), layout_picture(laid, march.place), Bullets(told), *fates]


def fate_blocks(forces: Sequence[Force], fight: Fight) -> Iterator[Block]:
    for force, side in zip(forces, fight.sides, strict=False):
        rows = [
            (
                squad.title if force.automatic else f"{soldier.name} ({squad.title})",
                dice and f"{dice}, {force.harm.dead} on {hurt.dies_on} or less",
                force.harm.word(hurt.fate),
            )
            for hurt in side.casualties
            for soldier, squad in [force.by_id[hurt.soldier]]
            for dice in [", ".join(map(str, hurt.death_dice))]
        ]
        if rows:
            yield Heading(f"Fates: {force.name}")
            yield Table(("Who", "Death die", "Fate"), rows)
