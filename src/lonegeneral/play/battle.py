"""Setting up a Grimdark Warfare battle, and fighting one without saving it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from lonegeneral.armies.factions import Faction
from lonegeneral.armies.heroes import named_heroes, with_heroes_named
from lonegeneral.armies.model import Army, Reading
from lonegeneral.content.factions import faction_of, load_factions
from lonegeneral.engine.dice import Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.events import Event
from lonegeneral.engine.text import find, fold, quote
from lonegeneral.play.session import AnySession
from lonegeneral.play.traits import trait_book
from lonegeneral.rules.battle.events import Clashed
from lonegeneral.rules.battle.forces import SIDES, BattleSetup, Force, force_of
from lonegeneral.rules.battle.options import PRESETS, Options, read_options
from lonegeneral.rules.battle.state import BattleState
from lonegeneral.rules.battle.tables import DOCTRINES, DoctrineName, recon_modifiers
from lonegeneral.saves.store import Store
from lonegeneral.story.battle import Account

PLAYER = "player"
"""In place of the enemy's doctrine: the player chooses for both armies."""
InPlay = tuple[BattleSetup, BattleState, Sequence[Event]]
"""A battle: its set-up, where it stands, and its events so far."""


def house_rules(preset: str, settings: Iterable[str]) -> Options:
    """A preset with any number of KEY=VALUE changes."""
    return read_options(preset, setting_pairs(settings))


def setting_pairs(settings: Iterable[str]) -> dict[str, str]:
    """What was given to `--set`, by key."""
    changes = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise InputError(
                f"{quote(setting)} is no house rule. Write KEY=VALUE, such as success=meets."
            )
        changes[key.strip()] = value
    return changes


def setup(
    store: Store,
    army: Army,
    enemy: Army,
    options: Options = PRESETS["refined"],
    *,
    seed: int = 0,
    doctrine: str = "steady",
    own_doctrine: str = "steady",
    warnings: Iterable[str] = (),
) -> BattleSetup:
    """A battle between two armies. The seed names their soldiers.

    `doctrine` makes the enemy's choices, and `own_doctrine` gives the player's defaults.
    """
    both = find(doctrine, (*DOCTRINES, PLAYER), "doctrine called") == PLAYER
    faction = faction_of(army, store.content)
    ours = _force(army, faction, seed, _doctrine(own_doctrine), None)
    faction = faction_of(enemy, store.content)
    theirs = _force(enemy, faction, seed, "steady" if both else _doctrine(doctrine), ours)
    traits = trait_book(store).only((*army.units, *enemy.units))
    forces = ours, replace(theirs, automatic=not both)
    return BattleSetup(forces, options, traits, warnings=tuple(warnings))


def list_warnings(*readings: Reading) -> list[str]:
    """What was doubtful in these lists, each under its army's name."""
    found = (f"{reading.army.name}: {text}" for reading in readings for text in reading.warnings)
    return list(dict.fromkeys(found))


def fair_enemy(home: Path, army: Army, options: Options, seed: int) -> Army:
    """An army of another faction that `army` beats half the time. It loads the lab."""
    from lonegeneral.lab.battle.matching import fair_opponent

    store = Store(home)
    own = faction_of(army, store.content)
    others = [f for f in load_factions(store.content).values() if f.key != own.key]
    rival = Stream((seed, "rival")).pick([f for f in others if f.genre == own.genre] or others)
    return fair_opponent(force_of(army), rival, options, trait_book(store), seed=seed)


def in_play(session: AnySession) -> InPlay:
    """A saved battle, as its screens want it."""
    return session.setup, session.state, [event for _, event in session.history()]


def battle_json(account: Account, state: BattleState) -> dict[str, Any]:
    """What `battle --json` prints, for a battle that is over."""
    assert state.fight is not None and state.outcome is not None
    sides = []
    for side in SIDES:
        rolls = state.sides[side]
        attack, defense = recon_modifiers(rolls.recon or 0, rolls.stance)
        sides.append(
            {
                "name": account.names[side],
                "recon": rolls.recon,
                "combat": rolls.combat,
                "aftermath": rolls.aftermath,
                "attack_modifier": attack,
                "defense_modifier": defense,
                "death_rate": state.fight.sides[side].death_rate,
                "rp": state.outcome.sides[side].rp,
                "soldiers": _soldiers(account, side),
            }
        )
    return {"winner": state.fight.winner, "sides": sides}


def _soldiers(account: Account, side: int) -> list[dict[str, Any]]:
    clashed = next((event for event in account.of(Clashed) if event.side == side), None)
    soldiers = []
    for n, (soldier, squad) in enumerate(account.setup.forces[side].by_id.values()):
        entry: dict[str, Any] = {
            "name": soldier.name,
            "quality": squad.unit.quality,
            "defense": squad.unit.defense,
            "fate": account.fate(side, soldier.id),
        }
        if clashed:
            casualty = account.casualties[side].get(soldier.id)
            entry["attack_die"] = int(clashed.attack_dice[n])
            entry["defense_die"] = int(clashed.defense_dice[n])
            entry["death_dice"] = list(casualty.death_dice if casualty else ())
        soldiers.append(entry)
    return soldiers


def _doctrine(name: str) -> DoctrineName:
    found = find(name, DOCTRINES, "doctrine called")
    return next(known for known in DOCTRINES if known == found)


def _force(
    army: Army, faction: Faction, seed: int, doctrine: DoctrineName, rival: Force | None
) -> Force:
    """An army in its faction's names and look, told apart from its rival."""
    name, look = army.name, faction.look
    if fold(name) == "draw":  # a result is the winner's name, or this word
        name += " (army)"
    if rival and fold(name) == fold(rival.name):
        name += " II"
    if rival and rival.look:
        look = look.apart_from(rival.look)
    taken = [soldier.name for soldier in rival.soldiers] if rival else []
    names = faction.names.soldiers(army.models, Stream((seed, "names", len(taken))), taken)
    names = with_heroes_named(army, named_heroes(army, faction.catalogue, faction.kind), names)
    return force_of(army, names, name=name, faction=faction.key, doctrine=doctrine, look=look)
