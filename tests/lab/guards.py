"""A battle for each effect and rule, built so that it alone moves one figure a long way.

A guard's name begins with the effect or the house rule (`key=value`) that it guards.
"""

from dataclasses import dataclass, replace

from lonegeneral.armies.model import Army
from lonegeneral.rules.battle.forces import BattleSetup, RollModifier, force_of
from lonegeneral.rules.battle.options import HOUSE_RULES, read_options
from lonegeneral.rules.battle.traits import TraitBook
from tests.lab.battles import BOOK, EFFECTS, unit

AFTERMATH_EFFECTS = {"slippery"}
AFTERMATH_RULES = {"left_behind", "pay"}
"""These change no figure of the fight. Of the Aftermath, the batch has only who is left behind."""


@dataclass(frozen=True)
class Guard:
    """`figure` is a key of `gaps`, and `games` is how many the step engine plays."""

    setup: BattleSetup
    figure: str = "dead 1"
    games: int = 150


def without(setup, rule):
    """The same battle with an effect taken from everyone, or a house rule set the other way."""
    key, _, value = rule.partition("=")
    if value:
        typed = {name: setup.options.value(name) for name in HOUSE_RULES}
        (typed[key],) = set(HOUSE_RULES[key].values) - {value}
        return replace(setup, options=read_options("refined", typed))

    def bare(holder):
        return replace(holder, effects=tuple(e for e in holder.effects if e.kind != rule))

    def bare_force(force):
        squads = (replace(bare(s), soldiers=tuple(map(bare, s.soldiers))) for s in force.squads)
        return replace(force, squads=tuple(squads))

    book = TraitBook(tuple(map(bare, setup.traits.traits)))
    return replace(setup, forces=tuple(map(bare_force, setup.forces)), traits=book)


def army(*units, high=("recon", "combat"), **every_other):
    """A force whose `high` rolls are always 10 or more, so that they add no noise.

    `every_other` changes every other soldier.
    """
    modifiers = tuple(RollModifier("Loaded", roll, 20) for roll in high)
    force = force_of(Army("Army", units), modifiers=modifiers)

    def changed(squad):
        soldiers = (replace(s, **every_other) if s.id % 2 else s for s in squad.soldiers)
        return replace(squad, soldiers=tuple(soldiers))

    return replace(force, squads=tuple(map(changed, force.squads)))


def guard(red, blue, figure="dead 1", games=150, **house_rules):
    """Each side is a force, or one unit."""
    forces = tuple(side if hasattr(side, "squads") else army(side) for side in (red, blue))
    return Guard(BattleSetup(forces, read_options("refined", house_rules), BOOK), figure, games)


def guns(rules="", quality=4, reach=18, attacks=3, size=10):
    return unit("Guns", size, (quality, 6), 100, rules, [(reach, attacks, "")])


def swords(rules="", size=10, attacks=2):
    return unit("Swords", size, (3, 6), 100, rules, [(0, attacks, "")])


def crowd(rules="", quality=4, defense=6, size=40, tough=0, cost=100):
    """Unarmed."""
    return unit("Crowd", size, (quality, defense), cost, rules, tough=tough)


def hero(tough=0):
    return unit("Hero", 1, (4, 6), 20, tough=tough, joined_to=0)


def unloaded(*units, **every_other):
    return army(*units, high=(), **every_other)


def some(kind, one):
    """Every other soldier has the effect, as promotions give it."""
    return army(one, effects=(EFFECTS[kind],))


SINGLE = {"combat": "single"}
POOR, CROWD, ARMORED = 6, crowd(), crowd(defense=3)
FEW, LONER = crowd(size=20), crowd(size=1)
TOUGH = crowd(size=10, tough=3)

EFFECT_GUARDS = {
    "hit": guard(guns("hit", POOR), CROWD),
    "hit for some": guard(some("hit", guns(quality=POOR)), CROWD),
    "hit in the single fight": guard(crowd("hit", POOR, size=20), FEW, **SINGLE),
    "hits_on": guard(guns("hits_on", POOR), CROWD),
    "ap": guard(guns("ap"), ARMORED),
    "versatile": guard(guns("versatile"), ARMORED),
    "sure": guard(guns("sure"), crowd("evade")),
    "six_hit": guard(guns("six_hit", POOR), CROWD),
    "six_attack": guard(guns("six_attack"), CROWD),
    "six_ap": guard(guns("six_ap", POOR), ARMORED),
    "blast": guard(guns("blast", attacks=1), CROWD),
    "deadly": guard(guns("deadly"), crowd(size=20, tough=4)),
    "bane": guard(guns("bane", 2, attacks=5), crowd(size=50), games=500),
    "bane with shred": guard(guns("bane shred", 2, attacks=8), crowd("armor", size=99), games=900),
    "shred": guard(guns("shred"), ARMORED),
    "no_regeneration": guard(guns("no_regeneration"), crowd("regeneration")),
    "takedown": guard(guns("takedown"), army(CROWD, hero())),
    "limited": guard(guns("limited", reach=30, attacks=2), CROWD),
    "assault": guard(guns("assault", attacks=2), CROWD),
    "attacks": guard(guns("attacks", attacks=1), CROWD),
    "impact": guard(crowd("impact", size=10), CROWD),
    "ravage": guard(crowd("ravage", size=10), ARMORED),
    "spells": guard(crowd("spells", size=10), CROWD),
    "tough": guard(guns(), crowd("tough")),
    "save": guard(guns(), crowd("save")),
    "save for some": guard(guns(), some("save", CROWD)),
    "save in the single fight": guard(FEW, crowd("save", size=20), **SINGLE),
    "armor": guard(guns(), crowd("armor")),
    "fortified": guard(guns("ap"), crowd("fortified", defense=3)),
    "evade": guard(guns(), crowd("evade")),
    "regeneration": guard(guns(), crowd("regeneration")),
    "hidden": guard(guns(reach=30), army(crowd("hidden"), crowd(size=1, cost=1)), breaking="off"),
    "fast": guard(swords("fast"), swords(), "dead 0"),
    "first": guard(swords("first"), swords(), "dead 0"),
    "slow": guard(swords("slow"), swords()),
    "transport": guard(army(crowd("transport", size=1), swords(size=6)), swords(size=6), "dead 0"),
    "scout": guard(army(guns("scout", 5), high=["combat"]), FEW, games=4000),
    "steady": guard(guns(), crowd("steady"), "injured 1"),
    "fear": guard(crowd("fear", size=1), LONER, "wins 0", 4000),
    "survive": guard(guns(), crowd("survive")),
}

HOUSE_RULE_GUARDS = {
    "success=above": guard(guns("hit"), ARMORED, success="above"),
    "success=meets": guard(guns("hit"), ARMORED),
    "success=meets with a natural 1": guard(guns("hit"), crowd("save armor")),
    "success=meets with a natural 6": guard(guns(quality=POOR), crowd("evade")),
    "success=meets with a natural 1 in the single fight": guard(
        FEW, crowd("save armor", size=20), **SINGLE
    ),
    "combat=single": guard(FEW, FEW, **SINGLE),
    "combat=exchanges": guard(guns(), CROWD),
    "tough=on": guard(guns(), TOUGH),
    "tough=off": guard(guns(), TOUGH, tough="off"),
    "traits=on": guard(guns("ap"), ARMORED),
    "traits=off": guard(guns("ap"), ARMORED, traits="off"),
    "breaking=on": guard(guns(reach=30), FEW),
    "breaking=off": guard(guns(reach=30), FEW, breaking="off"),
    "winner=weighed": guard(guns(), FEW, "wins 0", 300),
    "winner=roll": guard(guns(), FEW, "wins 0", 300, winner="roll"),
    "fates=one-die": guard(CROWD, crowd(size=6), **SINGLE),
    "fates=per-hit": guard(CROWD, crowd(size=6), fates="per-hit", **SINGLE),
}

GUARDS = EFFECT_GUARDS | HOUSE_RULE_GUARDS

FIXED_RULES = {
    "Recon modifies attacks": guard(guns(quality=POOR), CROWD),
    "Recon modifies saves": guard(guns(), ARMORED),
    "Recon modifies the single fight": guard(crowd(quality=POOR), FEW, **SINGLE),
    "the better Recon adds to Combat": guard(
        army(LONER, high=["recon"]), unloaded(LONER), games=2000
    ),
    "attacks shrink with the squad": guard(swords(), guns(attacks=1), breaking="off"),
    "targets are picked by points": guard(guns(), army(crowd(cost=10), crowd(size=1, tough=99))),
    "wounds run on to a hero": guard(guns(), army(LONER, hero())),
    "a Tough model at half its wounds is injured": guard(guns(attacks=2), crowd(size=1, tough=14)),
    "a lead adds to the total": guard(guns(), FEW),
    "more points add to the total": guard(crowd(size=1, cost=200), LONER),
    "a tie goes to the larger share": guard(guns(size=1), crowd(size=1, tough=40), games=3500),
    "a tie goes to fewer points lost": guard(guns(size=2), FEW, games=3500, winner="roll"),
}
"""Rules that cannot be switched off, and that each engine has its own code for."""
