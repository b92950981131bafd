"""The enemy: how strong each army is, and the commander behind them all.

Manual: campaign.md, "Matched enemies", "The commander".
"""

import math
from dataclasses import replace
from functools import reduce

from lonegeneral.armies.factions import resized, with_heroes_joined
from lonegeneral.armies.heroes import is_hero
from lonegeneral.armies.model import MAX_ATTACKS, MAX_MODELS, Army, Unit
from lonegeneral.engine.slots import after, fill, inline
from lonegeneral.rules.battle.orders import Manner
from lonegeneral.rules.campaign.content import Mood
from lonegeneral.rules.campaign.events import Confronted
from lonegeneral.rules.campaign.freshness import staleness
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.naming import nth, place
from lonegeneral.rules.campaign.operations.sequels import enemy_size
from lonegeneral.rules.campaign.setup import CampaignSetup, EnemyList, FactionStyle
from lonegeneral.rules.campaign.state import BattleSummary, CampaignState, Commander

DIFFICULTY = {"easy": 0.8, "normal": 1.0, "hard": 1.15}
MISSION_DIFFICULTY = {"easy": 0.7, "normal": 1.0, "hard": 1.3}
"""A handful of figures or tanks is luckier than an army, so it takes more to tell."""
COMMANDER_BONUS = 0.5
"""What the commander's own army has over an ordinary one, before anything weakens it."""
BONUS_BESIDE_ASSETS = 0.3
"""The same under operations, where the commander has assets too."""
VICTORIES_WORTH = 0.24
"""What winning every earlier battle takes off that."""
WEAKEST = 0.5
NEMESIS_KILLS = 2
_MANNERS: tuple[Manner, ...] = ("steady", "aggressive", "defensive")
SOLDIER = "{soldier}"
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
    return [gain for gain, first in HARDENING.items() if setup.grows and battle >= first]


def enemy_list(setup: CampaignSetup, battle: int) -> EnemyList:
    return setup.enemies[(battle - 1) % len(setup.enemies)]


def enemy_style(setup: CampaignSetup, battle: int) -> FactionStyle:
    return enemy_list(setup, battle).style or setup.theirs


def is_guest(setup: CampaignSetup, battle: int, name: str) -> bool:
    """Whether the army of this name was a list that the player brought to that battle's table."""
    own = (*setup.theirs.names.warbands, *(listed.name for listed in setup.enemies))
    return not (setup.has_missions or is_showdown(setup, battle) or name in own)


def manner(state: CampaignState) -> Manner:
    """How the commander, and so every army of theirs, gives orders."""
    number = state.commander.number if state.commander else state.fought
    return _MANNERS[(state.shuffle_seed + number) % len(_MANNERS)]


def _met(setup: CampaignSetup, state: CampaignState, battle: int) -> EnemyList:
    """Each operation has a drafted army of its own. The player's lists are still met in turn."""
    listed, offer = enemy_list(setup, battle), state.war.chosen(battle)
    return setup.enemies[offer.enemy] if offer and not listed.name else listed


def _bonus(setup: CampaignSetup) -> float:
    return BONUS_BESIDE_ASSETS if setup.theatre else COMMANDER_BONUS


def _usual(setup: CampaignSetup, state: CampaignState, battle: int) -> float:
    even = _met(setup, state, battle).even_points
    difficulty = MISSION_DIFFICULTY if setup.has_missions else DIFFICULTY
    return even * difficulty[setup.difficulty] * setup.growth(battle)


def points_in(setup: CampaignSetup, state: CampaignState, battle: int) -> int:
    """The enemy's points in the next battle, or as things stand in the commander's."""
    usual = points = _usual(setup, state, battle)
    if (commander := state.commander) and is_showdown(setup, battle):
        earlier = setup.showdown_every - 1
        if earlier:
            points *= 1 + _bonus(setup) - VICTORIES_WORTH * commander.defeats / earlier
            points -= commander.killed_points / earlier
        points *= 1 + commander.story_percent / 100
    if battle == state.battle:
        points *= 1 + state.modifiers.enemy / 100
    return max(1, round(max(points, usual * WEAKEST) * enemy_size(setup, state, battle)))


def enemy_army(setup: CampaignSetup, state: CampaignState, battle: int = 0) -> Army:
    """The army to be met in the next battle or, as things stand, in a later `battle`."""
    battle = battle or state.battle
    listed, fork = _met(setup, state, battle), state.war.fork(battle)
    turn = battle * len(fork.offers) + (fork.taken or 0) if fork else battle
    name = listed.name or nth(setup, state, setup.theirs.names.warbands, turn)
    if state.commander and is_showdown(setup, battle):
        name = f"The host of {inline(state.commander.name)}"
    units = scaled(listed.units, points_in(setup, state, battle))
    return Army(name, units, faction=setup.theirs.key)


def appoint(ledger: Ledger, number: int) -> None:
    name = nth(ledger.setup, ledger.state, ledger.setup.theirs.names.commanders, number)
    ledger.set(commander=Commander(name, number))


def remember(ledger: Ledger, won: bool, killed_points: int) -> None:
    """The commander counts the cost of a battle that somebody else led."""
    if commander := ledger.state.commander:
        defeats, killed_points = commander.defeats + won, commander.killed_points + killed_points
        ledger.set(commander=replace(commander, defeats=defeats, killed_points=killed_points))


def confront(ledger: Ledger, battle: BattleSummary, killed: bool) -> None:
    """A commander who is beaten or killed is replaced. One who wins will be met again."""
    commander, won = ledger.state.commander, battle.won
    assert commander
    says = (
        "" if killed or battle.drawn else _line(ledger, commander, "defeat" if won else "triumph")
    )
    ledger.log(Confronted(commander.name, won, killed, says))
    if ledger.setup.battles:
        ledger.set(commander=replace(commander, dead=killed))
    elif won or killed:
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
    mood, about = _mood(ledger.setup, state, commander)
    # A nemesis counts only once the commander has named them, and while they are on the roster.
    nemesis = about if mood == "nemesis" else commander.nemesis
    nemesis = nemesis if nemesis and state.find(nemesis) else None
    says = _line(ledger, commander, mood) if mood else ""
    ledger.set(commander=replace(commander, nemesis=nemesis, says=says, about=about))


def message(state: CampaignState) -> str:
    """What the commander last said, with the name that its soldier has now."""
    commander = state.commander
    if commander and commander.about:
        name = state.named(commander.about).name
        first, *rest = commander.says.split(SOLDIER)
        return reduce(lambda said, more: said + after(said, name) + more, rest, first)
    return commander.says if commander else ""


def _mood(
    setup: CampaignSetup, state: CampaignState, commander: Commander
) -> tuple[Mood | None, int | None]:
    """The mood, and the id of the soldier whom it is about. A draw is nothing to write about."""
    last = state.last
    if last is None or is_showdown(setup, last.battle):
        return "again" if commander.meetings else "opening", None
    if is_showdown(setup, state.battle):
        extra = points_in(setup, state, state.battle) / _usual(setup, state, state.battle) - 1
        worn = commander.defeats and extra < _bonus(setup) / 2
        return "eve_weak" if worn else "eve_strong", None
    if commander.nemesis in {fallen.id for fallen in last.fallen}:
        return "nemesis_fell", commander.nemesis
    if captives := [m.soldier for m in state.missing if m.battle == last.battle]:
        return "captives", max(captives, key=lambda soldier: soldier.merit).id
    deadliest = max((s for _, s in state.roll_call()), key=lambda s: s.kills, default=None)
    if deadliest and deadliest.kills >= NEMESIS_KILLS and not commander.nemesis:
        return "nemesis", deadliest.id
    return "beaten" if last.won else None if last.drawn else "gloating", None


def _line(ledger: Ledger, commander: Commander, mood: Mood) -> str:
    setup, state = ledger.setup, ledger.state
    voices = setup.content.voices
    first = state.shuffle_seed % len(voices)
    order = sorted(voices[first:] + voices[:first], key=lambda v: staleness(setup.seen, v.name))
    lines = order[commander.number % len(order)].says[mood]
    lost = state.fought - state.won
    times = {"beaten": state.won, "gloating": lost, "captives": lost}
    turn = times[mood] - 1 if mood in times else (state.fought - 1) // setup.showdown_every
    places = {"place": state.fought, "next_place": state.battle}
    slots = {slot: place(setup, state, battle) for slot, battle in places.items()}
    return fill(nth(setup, state, lines, max(0, turn)), {**slots, "soldier": SOLDIER})
