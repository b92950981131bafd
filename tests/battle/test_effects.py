"""Each effect moves the odds the right way."""

from dataclasses import replace
from functools import cache
from statistics import mean, stdev

import pytest

from lonegeneral.engine.dice import Dice
from lonegeneral.rules.battle.effects import EFFECT_KINDS, Effect
from lonegeneral.rules.battle.rules import BattleRules, play_battle
from tests.battle.field import battle, force, unit, weapon

BATTLES = 150


def riflemen(*rules, reach=24, **more):
    return unit(10, weapon(reach, *rules, count=10, attacks=2), **more)


SWORDS, WALL = riflemen(reach=0), unit(40)
TANK = unit(rules=[("Tough", 60)])
HERO = unit(joined_to=0, cost=300)


def dealt(state):
    return 1 - state.fight.sides[1].standing


def kept(state):
    return state.fight.sides[0].standing


def won(state):
    return state.fight.sides[0].score - state.sides[0].combat


def spared(*fates):
    return lambda state: -sum(c.fate in fates for c in state.fight.sides[0].casualties)


def first_squad_spared(state):
    return -sum(casualty.soldier < 40 for casualty in state.fight.sides[0].casualties)


# The effect and its amount, the army whose first squad gets it, the enemy, and what should rise.
CASES = {
    "hit": (1, riflemen(), WALL, dealt),
    "hits_on": (2, riflemen(), WALL, dealt),
    "ap": (1, riflemen(), WALL, dealt),
    "versatile": (1, riflemen(), WALL, dealt),
    "sure": (1, riflemen(), unit(40, rules=["Evasive"]), dealt),
    "six_hit": (1, riflemen(), WALL, dealt),
    "six_attack": (2, riflemen(), WALL, dealt),
    "six_ap": (4, riflemen(), unit(40, defense=2), dealt),
    "blast": (3, riflemen(), WALL, dealt),
    "deadly": (3, riflemen(), TANK, dealt),
    "bane": (1, riflemen(("Blast", 3), ("AP", 3)), unit(99), dealt),
    "shred": (1, riflemen(), WALL, dealt),
    "no_regeneration": (1, riflemen(), unit(40, rules=["Regeneration"]), dealt),
    "takedown": (1, riflemen(), [WALL, HERO], dealt),
    "limited": (1, riflemen(reach=30), WALL, lambda state: -dealt(state)),
    "assault": (1, riflemen(), WALL, dealt),
    "attacks": (1, riflemen(), WALL, dealt),
    "impact": (1, riflemen(), WALL, dealt),
    "ravage": (2, riflemen(), WALL, dealt),
    "spells": (1, riflemen(), WALL, dealt),
    "tough": (1, WALL, riflemen(), kept),
    "save": (1, WALL, riflemen(), kept),
    "armor": (2, WALL, riflemen(), kept),
    "fortified": (1, WALL, riflemen(("AP", 1)), kept),
    "evade": (1, WALL, riflemen(), kept),
    "regeneration": (5, WALL, riflemen(), kept),
    "hidden": (1, [WALL, WALL], riflemen(), first_squad_spared),
    "fast": (1, SWORDS, SWORDS, kept),
    "first": (1, SWORDS, SWORDS, kept),
    "slow": (1, SWORDS, SWORDS, lambda state: -dealt(state)),
    "transport": (10, [unit(), SWORDS], SWORDS, kept),
    "scout": (1, WALL, WALL, lambda state: state.sides[0].recon),
    "slippery": (1, WALL, riflemen(), lambda state: -len(state.outcome.sides[0].left_behind)),
    "steady": (1, WALL, riflemen(), spared("injured")),
    "fear": (1, WALL, WALL, won),
    "survive": (1, WALL, riflemen(), spared("dead")),
}


@cache
def played(red, blue):
    rules = BattleRules(battle(red, blue))
    return [play_battle(rules, Dice(seed))[0] for seed in range(BATTLES)]


@pytest.mark.parametrize("kind", EFFECT_KINDS)
def test_the_effect_moves_the_odds_the_right_way(kind):
    amount, ours, theirs, measure = CASES[kind]
    red, blue = (force(*(s if isinstance(s, list) else [s])) for s in (ours, theirs))
    honoured = replace(red.squads[0], effects=(Effect(kind, amount),))
    changed = replace(red, squads=(honoured, *red.squads[1:]))
    pairs = zip(played(changed, blue), played(red, blue), strict=True)
    gains = [measure(after) - measure(before) for after, before in pairs]
    assert mean(gains) > 3 * stdev(gains) / BATTLES**0.5
