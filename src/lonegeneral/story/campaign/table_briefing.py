"""The briefing for a battle on the table: the mission, the layout, the modifiers and both lists."""

from collections import Counter
from collections.abc import Iterable, Iterator

from lonegeneral.art.layouts import layout_svg, layout_text
from lonegeneral.engine.text import capital, counted, signed
from lonegeneral.rules.battle.effects import Effect, When, describe
from lonegeneral.rules.battle.forces import Force, RollModifier, Squad
from lonegeneral.rules.campaign.content import Benefit
from lonegeneral.rules.campaign.events import Marched
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.table.events import TableSet
from lonegeneral.rules.campaign.table.missions import ROUNDS
from lonegeneral.rules.campaign.table.state import Way
from lonegeneral.story.armies import army_lines
from lonegeneral.story.blocks import Block, Bullets, Heading, Paragraph, Picture
from lonegeneral.story.campaign.lines import several, the

HOLDING = "A marker is held by the only army with a squad within 3″ of it."
_RUNNING: dict[Way, str] = {
    "own": f"Play {ROUNDS} rounds, or as many as the mission says, by any rules that you like.",
    "tracks": (
        f"Play {ROUNDS} turns, or as many as the mission says. Each is a round. Pick a squad, and "
        "its card and dice say how many actions it has: each is a move or an attack, by your own "
        "rules. A hero goes with their squad. Two failures pass the initiative."
    ),
    "pool": (
        "Say what one of your squads will do, and what an enemy squad will do instead. Draw a "
        "card and spend dice: on any six yours acts, and otherwise theirs, by your own rules. "
        "A round is ten cards, and the battle ends with the deck."
    ),
}
_ON_THE_TABLE = {
    "hit": "{signed} to Quality rolls to hit",
    "save": "{signed} to Defense rolls",
    "ap": "AP({signed}) on its weapons",
    "tough": "Tough {signed}, which the casualty sheet counts",
    "attacks": "{signed} attacks with the main weapon",
    "survive": "death rate {opposite}, which the app counts afterwards",
    "slippery": "never left behind, which the app counts afterwards",
}
_WHEN: dict[When, str] = {
    "always": "",
    "shooting": ", for shooting only",
    "melee": ", in melee only",
    "distance": ", for shots from over 12″",
    "barrage": ", for shots in the first round",
}


def layout_picture(laid: TableSet, place: str) -> Picture:
    layout = laid.layout
    caption = f"The table for {place}, {layout.width}″ by {layout.depth}″"
    return Picture(layout_svg(layout, caption), caption, layout_text(layout))


def briefing_blocks(march: Marched, laid: TableSet, away: list[str]) -> list[Block]:
    """`away` names the squads and soldiers of ours that did not take the field."""
    ours, theirs = march.forces
    holding = f" {HOLDING}" if "hold" in laid.mission.aim.lower() else ""
    again = "A second wave comes on from the enemy’s edge when its first has been wiped out."
    return [
        Heading(f"Mission: {laid.mission.name}"),
        Paragraph(laid.mission.aim + holding),
        *([Paragraph(f"Ground: {laid.mission.ground}")] if laid.mission.ground else []),
        Paragraph(f"{_RUNNING[laid.way]} You judge who has won."),
        layout_picture(laid, march.place),
        Heading("On the table today"),
        Bullets(list(meanings(march, laid.way, away)) or ["No modifiers."]),
        *_list(theirs),
        *([Paragraph(again)] if laid.second_wave else []),
        *_list(ours),
    ]


def meanings(march: Marched, way: Way, away: list[str]) -> Iterator[str]:
    """What each benefit, injury and story means with miniatures."""
    ours, theirs = march.forces
    if march.showdown:
        squad = theirs.squads[0]
        model = squad.title if squad.is_named else f"their {squad.title.removeprefix('The ')}"
        number = " no. 1" if squad.soldiers[1:] else ""
        yield f"{squad.soldiers[0].name} is here in person, as {model}{number}."
    for force, who in ((ours, "you"), (theirs, "the enemy")):
        for modifier in force.modifiers:
            yield f"{modifier.name}: {_roll_meaning(modifier, who, way)}."
        yield from _effects(force, "the enemy" if force is theirs else "your army")
    if injured := [soldier.name for soldier in ours.soldiers if soldier.injured]:
        named = f"{capital(ours.harm.injured)}: {several(injured, 20)}"
        yield f"{named}. −1 to Quality rolls to hit, and to Defense rolls."
    if away:
        yield f"Leave in the box: {several(away, 20)}."


def benefit_meaning(benefit: Benefit) -> str:
    """For a battle run by the player's own rules."""
    rolls = (RollModifier(benefit.name, roll, n) for roll, n in benefit.rolls.items() if n)
    parts = [
        _clauses(benefit.own),
        benefit.squad and f"for the squad, {_clauses(benefit.squad)}",
        *(_roll_meaning(roll, "you", "own") for roll in rolls),
        "nothing, since orders are given only on screen" if benefit.order else "",
    ]
    return capital("; ".join(part for part in parts if part))


def benefit_notes(setup: CampaignSetup, names: Iterable[str]) -> list[str]:
    """A sentence for each of these benefits that changes a roll which miniatures do not make."""
    return [
        f"{benefit.name}, on the table: {benefit_meaning(benefit)}."
        for benefit in (setup.benefit[name] for name in names)
        if benefit.rolls.get("recon") or benefit.rolls.get("combat")
    ]


def _roll_meaning(modifier: RollModifier, who: str, way: Way) -> str:
    amount, other = modifier.amount, "the enemy" if who == "you" else "you"
    named = f"{signed(amount)} {modifier.roll.title()}"
    gains, size = who if amount > 0 else other, abs(amount)
    if modifier.roll == "aftermath":
        return f"{named}, which the app adds after the battle"
    if modifier.roll == "combat":
        return f"{named}, so {gains} may re-roll {counted(size, 'whole attack')} in the battle"
    if way == "pool":
        dice = counted(size, "die", "dice")
        return f"{named}, so the pool starts with {dice} {'more' if gains == 'you' else 'fewer'}"
    roll = "the roll for who goes first" + (", which the app makes" if way == "tracks" else "")
    return f"{named}, so {gains} {'add' if gains == 'you' else 'adds'} {size} to {roll}"


def _effects(force: Force, army: str) -> Iterator[str]:
    """One line for each source and what it gives, naming all who have it."""
    holders: dict[tuple[str, str], list[str]] = {}
    for squad in force.squads:
        owners = [(_called(squad), squad.effects), *((s.name, s.effects) for s in squad.soldiers)]
        for owner, effects in owners:
            for source in dict.fromkeys(effect.source for effect in effects):
                given = _clauses(tuple(effect for effect in effects if effect.source == source))
                holders.setdefault((source, given), []).append(owner)
    everybody = [_called(squad) for squad in force.squads]
    for (source, given), names in holders.items():
        who = army if names == everybody and names[1:] else several(names, 20)
        yield f"{source} ({who}): {given}."


def _called(squad: Squad) -> str:
    return squad.title if squad.is_named else the(squad.title)


def _clauses(effects: tuple[Effect, ...]) -> str:
    plain, others = Counter[tuple[str, When]](), []
    for effect in effects:
        if effect.kind in _ON_THE_TABLE and not effect.aura and effect.against == "any":
            plain[effect.kind, effect.when] += effect.size
        else:
            others.append(describe(effect))
    worded = (
        _ON_THE_TABLE[kind].format(signed=signed(n), opposite=signed(-n)) + _WHEN[when]
        for (kind, when), n in plain.items()
    )
    return "; ".join([*worded, *others])


def _list(force: Force) -> Iterator[Block]:
    yield Heading(f"{force.name}, {counted(force.points, 'point')}")
    for heading, lines in army_lines(force.as_army()):
        yield Heading(heading, 3)
        if lines:
            yield Bullets(lines)
