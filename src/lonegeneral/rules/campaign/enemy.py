"""The enemy: how strong each army is, and the commander behind them all.

Manual: campaign.md, "Matched enemies", "The commander".
"""

import math
from dataclasses import replace

from lonegeneral.armies.factions import is_hero, resized, with_heroes_joined
from lonegeneral.armies.model import MAX_ATTACKS, MAX_MODELS, Army, Unit
from lonegeneral.rules.campaign.content import Mood
from lonegeneral.rules.campaign.events import Confronted
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.naming import nth, place
from lonegeneral.rules.campaign.setup import CampaignSetup, EnemyList
from lonegeneral.rules.campaign.slots import fill, inline
from lonegeneral.rules.campaign.state import CampaignState, Commander, as_named

DIFFICULTY = {"easy": 0.8, "normal": 1.0, "hard": 1.15}
COMMANDER_BONUS = 0.5
"""What the commander's own army has over an ordinary one, before anything weakens it."""
VICTORIES_WORTH = 0.24
"""What winning every earlier battle takes off that."""
WEAKEST = 0.5
NEMESIS_KILLS = 2
HARDENING = {"recon": 6, "combat": 9, "hit": 12, "save": 18}
"""Once armies have stopped growing, the enemy gains +1 to each of these from that battle on."""


def scaled(units: tuple[Unit, ...], points: int) -> tuple[Unit, ...]:
    """The same kind of army at another size. What a large model rounds off goes to smaller."""
    whole = Army("enemy", tuple(replace(unit, joined_to=None) for unit in units))
    attacks = max(1, sum(unit.attacks for unit in units))
    ratio = min(points / whole.points, MAX_MODELS / whole.models / 2, MAX_ATTACKS / attacks / 2)
    largest_first = sorted(whole.units, key=lambda unit: -unit.cost / unit.size)
    squads: list[Unit] = []
    owed = 0.0
    for unit in largest_first:
        owed += unit.cost * ratio
        models = max(0, round(unit.size * (owed / unit.cost if unit.cost else ratio)))
        owed -= models * unit.cost / unit.size
        copies = max(1, models // unit.size)
        sizes = (math.ceil((models - copy) / copies) for copy in range(copies))
        squads += (resized(unit, size) for size in sizes if size)
    squads = squads or [resized(largest_first[-1], 1)]
    return with_heroes_joined(sorted(squads, key=lambda unit: not is_hero(unit)))


def is_showdown(setup: CampaignSetup, battle: int) -> bool:
    return setup.extras.commander and setup.showdown(battle) == battle


def hardening(setup: CampaignSetup, battle: int) -> list[str]:
    return [gain for gain, first in HARDENING.items() if setup.extras.matching and battle >= first]


def enemy_list(setup: CampaignSetup, battle: int) -> EnemyList:
    return setup.enemies[(battle - 1) % len(setup.enemies)]


def _usual(setup: CampaignSetup, battle: int) -> float:
    even = enemy_list(setup, battle).even_points
    return even * DIFFICULTY[setup.difficulty] * setup.growth(battle)


def points_in(setup: CampaignSetup, state: CampaignState, battle: int) -> int:
    """The enemy's points in the next battle, or as things stand in the commander's."""
    usual = points = _usual(setup, battle)
    if (commander := state.commander) and is_showdown(setup, battle):
        earlier = setup.showdown_every - 1
        if earlier:
            points *= 1 + COMMANDER_BONUS - VICTORIES_WORTH * commander.defeats / earlier
            points -= commander.killed_points / earlier
        points *= 1 + commander.story_percent / 100
    if battle == state.battle:
        points *= 1 + state.modifiers.enemy / 100
    return max(1, round(max(points, usual * WEAKEST)))


def enemy_army(setup: CampaignSetup, state: CampaignState) -> Army:
    """The army to be met in the next battle."""
    listed = enemy_list(setup, state.battle)
    name = listed.name or nth(setup.theirs.names.warbands, state, state.battle)
    if state.commander and is_showdown(setup, state.battle):
        name = f"The host of {inline(state.commander.name)}"
    units = scaled(listed.units, points_in(setup, state, state.battle))
    return Army(name, units, faction=setup.theirs.key)


def appoint(ledger: Ledger, number: int) -> None:
    name = nth(ledger.setup.theirs.names.commanders, ledger.state, number)
    ledger.set(commander=Commander(name, number))


def remember(ledger: Ledger, won: bool, killed_points: int) -> None:
    """The commander counts the cost of a battle that somebody else led."""
    if commander := ledger.state.commander:
        defeats, killed_points = commander.defeats + won, commander.killed_points + killed_points
        ledger.set(commander=replace(commander, defeats=defeats, killed_points=killed_points))


def confront(ledger: Ledger, won: bool, killed: bool) -> None:
    """A commander who is beaten or killed is replaced. One who wins will be met again."""
    commander = ledger.state.commander
    assert commander
    says = "" if killed else _line(ledger, commander, "defeat" if won else "triumph")
    ledger.log(Confronted(commander.name, won, killed, says))
    if ledger.setup.battles:
        return
    if won or killed:
        appoint(ledger, commander.number + 1)
    else:
        again = replace(
            commander, meetings=commander.meetings + 1, defeats=0, killed_points=0, story_percent=0
        )
        ledger.set(commander=again)


def speak(ledger: Ledger) -> None:
    """The commander sends word before each battle, of whatever rankles most."""
    state = ledger.state
    if not (commander := state.commander):
        return
    nemesis = commander.nemesis
    if nemesis is None or not state.find(nemesis.id):
        deadliest = max(state.roll_call(), key=lambda pair: pair[1].kills, default=None)
        nemesis = (
            as_named(*deadliest) if deadliest and deadliest[1].kills >= NEMESIS_KILLS else None
        )
    mood, soldier = _mood(ledger.setup, state, commander, nemesis.name if nemesis else "")
    # A nemesis counts only once the commander has named them.
    kept = commander.nemesis if commander.nemesis and state.find(commander.nemesis.id) else None
    says = _line(ledger, commander, mood, soldier)
    ledger.set(
        commander=replace(commander, nemesis=nemesis if mood == "nemesis" else kept, says=says)
    )


def _mood(
    setup: CampaignSetup, state: CampaignState, commander: Commander, deadliest: str
) -> tuple[Mood, str]:
    last = state.last
    if last is None or is_showdown(setup, last.battle):
        return "again" if commander.meetings else "opening", ""
    if is_showdown(setup, state.battle):
        extra = points_in(setup, state, state.battle) / _usual(setup, state.battle) - 1
        worn = commander.defeats and extra < COMMANDER_BONUS / 2
        return "eve_weak" if worn else "eve_strong", ""
    if commander.nemesis and commander.nemesis.id in {fallen.id for fallen in last.fallen}:
        return "nemesis_fell", commander.nemesis.name
    if captives := [m.soldier for m in state.missing if m.battle == last.battle]:
        return "captives", max(captives, key=lambda soldier: soldier.merit).name
    if deadliest and not commander.nemesis:
        return "nemesis", deadliest
    return "beaten" if last.won else "gloating", ""


def _line(ledger: Ledger, commander: Commander, mood: Mood, soldier: str = "") -> str:
    setup, state = ledger.setup, ledger.state
    voices = setup.content.voices
    lines = voices[(state.shuffle_seed + commander.number) % len(voices)].says[mood]
    places = {"place": state.fought, "next_place": state.battle}
    slots = {slot: place(setup, state, battle) for slot, battle in places.items()}
    return fill(nth(lines, state, state.fought), {**slots, "soldier": soldier})
