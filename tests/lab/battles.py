"""Armies that use every effect, and a measure of how far two forecasts are apart."""

import math
from dataclasses import replace

from lonegeneral.armies.model import Army, Rule, Unit, Weapon
from lonegeneral.content.factions import demo_armies
from lonegeneral.content.traits import load_traits
from lonegeneral.rules.battle.effects import EFFECT_KINDS, Effect
from lonegeneral.rules.battle.forces import BattleSetup, RollModifier, force_of
from lonegeneral.rules.battle.options import PRESETS, read_options
from lonegeneral.rules.battle.traits import Trait, TraitBook

LIMIT = 4.5
"""Standard errors. Over a thousand figures are compared, so a smaller gap is only chance."""
AMOUNTS = {"hits_on": 2, "armor": 2, "regeneration": 4, "transport": 6, "survive": 2}
EFFECTS = {
    name: Effect(name, AMOUNTS.get(name, min(3, kind.high))) for name, kind in EFFECT_KINDS.items()
}
BOOK = TraitBook(
    (
        *(Trait(name, (effect,)) for name, effect in EFFECTS.items()),
        Trait(
            "slayer", (Effect("deadly", 2, against="tough"), Effect("blast", 2, against="light"))
        ),
        Trait("reaper", (Effect("bane", against="armored"), Effect("shred", against="midsize"))),
        Trait("veiled", (Effect("hidden", when="barrage"), Effect("evade", when="melee"))),
    )
)
MIXED_GAMES = 500
MIXES = [
    read_options(preset, changes)
    for preset, changes in [
        ("refined", {}),
        ("original", {}),
        ("refined", {"success": "above", "breaking": "off", "fates": "per-hit", "winner": "roll"}),
        ("refined", {"combat": "single"}),
        ("refined", {"tough": "off", "traits": "off"}),
        ("original", {"tough": "on", "traits": "on", "winner": "weighed"}),
    ]
]


def unit(name, size, stats, cost, rules="", weapons=(), tough=0, joined_to=None):
    """Weapons are (range, attacks, rules), one of each for every model."""
    own = [Rule(rule, count=size) for rule in rules.split()]
    if tough:
        own.append(Rule("Tough", tough, size))
    arms = (
        Weapon(f"Weapon {n}", size, reach, attacks, tuple(map(Rule, words.split())))
        for n, (reach, attacks, words) in enumerate(weapons)
    )
    return Unit(name, size, *stats, cost, tuple(own), tuple(arms), joined_to)


def scarred(force):
    """A force some way into a campaign: under strength, part injured and part promoted."""
    gifts = [(), ("tough", "fear"), ("hit", "steady"), ("save", "survive"), ("attacks",)]

    def veteran(soldier):
        effects = tuple(Effect(kind) for kind in gifts[soldier.id % len(gifts)])
        return replace(soldier, injured=soldier.id % 3 == 0, effects=effects)

    squads = (replace(s, soldiers=tuple(map(veteran, s.soldiers[:5]))) for s in force.squads)
    return replace(force, squads=tuple(squads), modifiers=(RollModifier("Map", "combat", 1),))


def every_effect(options):
    red = (
        unit("Line", 6, (4, 4), 130, "scout steady", [(24, 1, "six_hit bane"), (0, 1, "")]),
        unit("Chief", 1, (3, 3), 70, "fear spells", [(0, 3, "ap shred")], 3, joined_to=0),
        unit("Guns", 2, (4, 5), 110, "veiled slow", [(36, 1, "blast sure"), (0, 1, "")], 2),
        unit("Truck", 1, (4, 3), 150, "transport fortified impact", [(12, 3, "six_ap")], 6),
        unit("Eyes", 3, (5, 5), 60, "hidden slippery", [(30, 1, "hits_on takedown limited")]),
    )
    blue = (
        unit("Mob", 7, (5, 6), 120, "fast regeneration", [(0, 1, "six_attack versatile")]),
        unit("Seer", 1, (4, 5), 60, "tough survive attacks", [(18, 1, "slayer")], joined_to=0),
        unit("Brutes", 2, (4, 5), 170, "armor first ravage", [(0, 2, "deadly")], 3),
        unit("Guard", 4, (4, 6), 150, "save hit", [(18, 1, "assault reaper no_regeneration")]),
        unit("Ghosts", 3, (4, 5), 70, "evade", [(12, 2, "")]),
    )
    forces = (
        scarred(force_of(Army("Red", red))),
        force_of(Army("Blue", blue), doctrine="aggressive"),
    )
    return BattleSetup(forces, options, BOOK)


def demo(first, second, options=PRESETS["refined"]):
    armies = demo_armies()
    return BattleSetup((force_of(armies[first]), force_of(armies[second])), options, load_traits())


def gap(sample, reference):
    """The largest difference between two forecasts, in standard errors, and what it is in."""
    found = gaps(sample, reference)
    worst = max(found, key=found.get)
    return found[worst], worst


def gaps(sample, reference):
    """Each figure's difference between two forecasts, in standard errors."""
    scale = math.sqrt(1 / sample.games + 1 / reference.games)
    found = {}

    def chance(name, a, b):
        found[name] = abs(a - b) / (scale * math.sqrt(b * (1 - b)) + 1 / sample.games)

    for n in (0, 1):
        losses = reference.losses[n]
        spread = math.sqrt(sum(p * (k - losses.dead) ** 2 for k, p in enumerate(losses.spread)))
        found[f"dead {n}"] = abs(sample.dead[n] - losses.dead) / (scale * spread + 1e-9)
        # Counts of the injured are taken to vary as a Poisson count does, with some room.
        spread = 1.3 * math.sqrt(reference.injured[n]) + 1e-9
        found[f"injured {n}"] = abs(sample.injured[n] - reference.injured[n]) / (scale * spread)
        found[f"standing {n}"] = abs(sample.standing[n] - reference.standing[n]) / (scale * 0.25)
        chance(f"wins {n}", sample.wins[n], reference.wins[n])
        chance(f"none dead {n}", sample.losses[n].spread[0], losses.spread[0])
        for a, b in zip(sample.losses[n].units, losses.units, strict=True):
            chance(f"{a.name} {n} survives", a.survives, b.survives)
            chance(f"{a.name} {n} dead", a.dead / a.size, b.dead / b.size)
    return found
