"""Phrases that the journal, the screens and the report share."""

from collections.abc import Mapping, Sequence

from lonegeneral.engine.text import counted, listing, signed
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.board import Terrain
from lonegeneral.rules.tanks.events import Fired, MoraleTested, TankCorrected
from lonegeneral.rules.tanks.hexes import Hex
from lonegeneral.rules.tanks.platoons import CREWS, Design, Platoon
from lonegeneral.rules.tanks.scale import Scale
from lonegeneral.rules.tanks.scenario import Force, Scenario
from lonegeneral.rules.tanks.shots import RANGE_BANDS, Modifiers, total
from lonegeneral.rules.tanks.state import Damage, Tank, TanksState
from lonegeneral.rules.tanks.victory import FLAG_RANGE, escaped, standing
from lonegeneral.rules.tracks.combat import score
from lonegeneral.story.blocks import Table
from lonegeneral.story.tracks.activation import track_words

TERRAIN: dict[Terrain, str] = {
    "open": "open ground",
    "woods": "woods: cover, blocks sight, ends a move",
    "ruins": "ruins: cover, blocks sight, ends a move",
    "hill": "hill: +1 front armour, sees over woods",
    "road": "road: a move along it goes a hex further",
    "water": "water: no tank can enter",
}
_STATUS = {
    "reserve": "in reserve until the first Joker",
    "wrecked": "knocked out",
    "abandoned": "abandoned",
    "escaped": "safely away",
}
_FACTS = {
    **{status: f"is {told}" for status, told in _STATUS.items()},
    "tracks": "has track damage",
    "gun": "has gun damage",
    **{fact: f"is {fact}" for fact in ("undamaged", "rattled", "exposed", "crippled")},
    "active": "is in play",
    "steady": "is not rattled",
    "unexposed": "is not exposed",
    "mobile": "can move",
    "smoke-ready": "still has its smoke",
    "smoke-laid": "has just laid its smoke",
    "smoke-spent": "has no smoke left, and no cloud",
}


def flag_words(scenario: Scenario, flags: Sequence[Hex], scale: Scale | None) -> str:
    if scale and flags[1:]:
        return f"flags {listing(str(scenario.flags.index(flag) + 1) for flag in flags)}"
    if scale:
        return scenario.flag_name(flags[0])
    return f"the {'flags' if flags[1:] else 'flag'} at {listing(flags)}"


def goal_words(force: Force, turns: int) -> str:
    goal = force.goal
    flags = f"the {'flags' if goal.hexes[1:] else 'flag'} at {listing(goal.hexes)}"
    exits = listing(goal.hexes, "or")
    return {
        "destroy": "Bring the enemy under half strength.",
        "hold": f"Hold {flags} at the end of a turn to score. The first to {goal.count} wins.",
        "escape": f"Get {counted(goal.count, 'tank')} out through {exits}.",
        "rescue": f"Bring {goal.tank} out through {exits}.",
        "hunt": f"Knock out {goal.tank}.",
        "delay": f"Hold the enemy off until the end of turn {turns}.",
    }[goal.kind]


def side_goal(force: Force, scenario: Scenario, scale: Scale | None) -> str:
    """On a table a goal has lengths in place of hexes."""
    goal, told = force.goal, goal_words(force, scenario.turns)
    if not scale or not goal.hexes:
        return told
    if goal.kind == "hold":
        return (
            f"Hold {flag_words(scenario, goal.hexes, scale)} at the end of a turn to score: have "
            f"more tanks within {scale.of(FLAG_RANGE)}. The first to {goal.count} wins."
        )
    if goal.kind == "escape":
        return f"Get {counted(goal.count, 'tank')} out by ending a move on an exit."
    return f"Bring {goal.tank} out by ending a move on an exit."


def goals(scenario: Scenario, scale: Scale | None = None) -> list[tuple[str, str]]:
    """Who, and their goal. A goal that the sides share is given once."""
    ours, theirs = (side_goal(force, scenario, scale) for force in scenario.side)
    if ours == theirs:
        return [("Both sides", ours)]
    return list(zip(scenario.names, (ours, theirs), strict=True))


def score_words(battlefield: Battlefield, state: TanksState, side: int) -> str:
    """How a side is doing, in a few letters."""
    goal = battlefield.goals[side]
    if goal.kind == "hold":
        return f"{state.points[side]}/{goal.count} points"
    if goal.kind == "escape":
        return f"{escaped(state, side)}/{goal.count} out"
    return f"{standing(state, side)}/{len(battlefield.forces[side].tank)} tanks"


def design_words(design: Design, scale: Scale | None = None) -> str:
    armour = "/".join(map(str, design.armour))
    turret = "" if design.turret else ", no turret"
    move = scale.of(design.move) if scale else design.move
    return f"Move {move}, Gun {design.gun}, armour {armour}{turret}"


def crew_words(quality: int) -> str:
    return f"{CREWS[quality]} ({quality}+)"


def damage_words(damage: Damage, scale: Scale | None) -> str:
    if damage == "gun":
        return "gun damage (Gun −1)"
    return f"track damage (Move {scale.of(1) if scale else 1})"


def conditions(tank: Tank, scale: Scale | None = None) -> list[str]:
    if tank.status != "active":
        return [_STATUS[tank.status]]
    flags = {"crippled": tank.crippled, "rattled": tank.rattled, "exposed": tank.exposed}
    return [word for word, on in flags.items() if on] + (
        [damage_words(tank.damage, scale)] if tank.damage else []
    )


def table_facts(battlefield: Battlefield, state: TanksState, tank: Tank) -> list[str]:
    """What a player at the table needs to know of a tank."""
    facts = conditions(tank, battlefield.scale)
    if tank.status == "active":
        if move := battlefield.move(tank):
            facts.insert(0, f"moves {battlefield.scale.of(move)}")
        if battlefield.leader_bonus(state, tank) and tank.name not in battlefield.leaders:
            facts.append("near its leader")
    if tank.name in state.smoke:
        facts.append(f"smoke until the end of turn {state.smoke[tank.name]}")
    return facts


def sum_words(modifiers: Modifiers) -> str:
    """Every modifier by name: "gun 3, cover −1"."""
    base, *extras = modifiers
    return ", ".join(
        [f"{base.name} {base.value}", *(f"{m.name} {signed(m.value)}" for m in extras)]
    )


def scores(fired: Fired) -> tuple[int, int]:
    shot, (die, other_die) = fired.shot, fired.dice
    return score(die, total(shot.attack)), score(other_die, total(shot.defence))


def shot_words(fired: Fired) -> str:
    shot = fired.shot
    verb = "aims and fires" if shot.aimed else "fires"
    if fired.line:
        far = counted(shot.range, "hex", "hexes")
    else:
        far = next(f"{band} range" for band, hexes in RANGE_BANDS.items() if shot.range <= hexes)
    return f"{shot.shooter} {verb} at {shot.target}'s {shot.arc} from {far}"


def morale_words(test: MoraleTested, scale: Scale | None = None) -> str:
    dice = f" ({', '.join(map(str, test.faces))})" if test.faces else ""
    if not test.failures:
        return f"{test.tank} passes its morale test{dice}."
    two = f"is rattled, and reverses to {test.reversed_to}" if test.reversed_to else "is rattled"
    if scale:
        two = f"is rattled, and reverses {scale.of(1)} if it can"
    outcome = ("is rattled", two, "bails out")[test.failures - 1]
    failures = counted(test.failures, "failure")
    return f"{test.tank} tests morale{dice}: with {failures}, its crew {outcome}."


def arrival_words(tank: str, spot: Hex, scale: Scale | None) -> str:
    return f"{tank} arrives from reserve{', at its place on the map' if scale else f' in {spot}'}."


def correction_words(corrected: TankCorrected) -> str:
    return f"A correction: {corrected.tank} {_FACTS[corrected.fact]}."


def effect_words(fired: Fired, scale: Scale | None = None) -> str:
    target = fired.shot.target
    if fired.damage:
        return f"{target} takes {damage_words(fired.damage, scale)}."
    return {
        "none": f"{target} is unharmed.",
        "rattled": f"{target} is rattled.",
        "knocked_out": f"{target} is knocked out!",
        "exploded": f"{target} explodes!",
    }[fired.effect]


def tagged(name: str, tags: Mapping[str, str]) -> str:
    """A tank's name with its sign on the map, unless that is its initial or its last word."""
    tag = tags.get(name)
    return name if tag in (None, name[0].upper(), name.split()[-1]) else f"{name} [{tag}]"


def platoon_table(
    platoon: Platoon,
    fates: Sequence[str] = (),
    tags: Mapping[str, str] | None = None,
    scale: Scale | None = None,
) -> Table:
    """The tanks with their prices and, where given, what became of them."""
    rows = [
        [
            tagged(member.name, tags or {}) + (" ★" if member is platoon.tank[0] else ""),
            f"{platoon.design_of(member).name}: {design_words(platoon.design_of(member), scale)}",
            crew_words(member.quality),
            fates[number] if fates else str(platoon.price_of(member)),
        ]
        for number, member in enumerate(platoon.tank)
    ]
    return Table(("Tank", "Design", "Crew", "Fate" if fates else "Points"), rows)


def command_words(platoon: Platoon) -> str:
    return (
        f"{platoon.gear.capitalize()} gear, {platoon.leader} leader: {track_words(platoon.suits)} "
        f"on the track. Aggressiveness {platoon.aggressiveness}; {platoon.price} points in all."
    )
