"""Phrases that the journal, the screens and the report share."""

from collections.abc import Mapping, Sequence

from lonegeneral.engine.text import counted, listing, signed
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.board import Terrain
from lonegeneral.rules.tanks.events import Fired, MoraleTested
from lonegeneral.rules.tanks.platoons import CREWS, Design, Platoon
from lonegeneral.rules.tanks.scenario import Force, Scenario
from lonegeneral.rules.tanks.shots import Modifiers, total
from lonegeneral.rules.tanks.state import Tank, TanksState
from lonegeneral.rules.tanks.victory import escaped, standing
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
_DAMAGE = {"tracks": "track damage (Move 1)", "gun": "gun damage (Gun −1)"}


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


def goals(scenario: Scenario) -> list[tuple[str, str]]:
    """Who, and their goal. A goal that the sides share is given once."""
    ours, theirs = (goal_words(force, scenario.turns) for force in scenario.side)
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


def design_words(design: Design) -> str:
    armour = "/".join(map(str, design.armour))
    turret = "" if design.turret else ", no turret"
    return f"Move {design.move}, Gun {design.gun}, armour {armour}{turret}"


def crew_words(quality: int) -> str:
    return f"{CREWS[quality]} ({quality}+)"


def conditions(tank: Tank) -> list[str]:
    if tank.status != "active":
        return [_STATUS[tank.status]]
    flags = {"crippled": tank.crippled, "rattled": tank.rattled, "exposed": tank.exposed}
    return [word for word, on in flags.items() if on] + (
        [_DAMAGE[tank.damage]] if tank.damage else []
    )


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
    hexes = counted(shot.range, "hex", "hexes")
    return f"{shot.shooter} {verb} at {shot.target}'s {shot.arc} from {hexes}"


def morale_words(test: MoraleTested) -> str:
    dice = f" ({', '.join(map(str, test.faces))})" if test.faces else ""
    if not test.failures:
        return f"{test.tank} passes its morale test{dice}."
    two = f"is rattled, and reverses to {test.reversed_to}" if test.reversed_to else "is rattled"
    outcome = ("is rattled", two, "bails out")[test.failures - 1]
    failures = counted(test.failures, "failure")
    return f"{test.tank} tests morale{dice}: with {failures}, its crew {outcome}."


def effect_words(fired: Fired) -> str:
    target = fired.shot.target
    if fired.damage:
        return f"{target} takes {_DAMAGE[fired.damage]}."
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
    platoon: Platoon, fates: Sequence[str] = (), tags: Mapping[str, str] | None = None
) -> Table:
    """The tanks with their prices and, where given, what became of them."""
    rows = [
        [
            tagged(member.name, tags or {}) + (" ★" if member is platoon.tank[0] else ""),
            f"{platoon.design_of(member).name}: {design_words(platoon.design_of(member))}",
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
