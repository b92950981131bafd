"""A shot: d6 + Gun against d6 + the armour that faces it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Literal

from lonegeneral.rules.tanks.hexes import Arc
from lonegeneral.rules.tracks.combat import Blow, Modifier, blow_odds

Effect = Literal["none", "rattled", "damaged", "knocked_out", "exploded"]
Armour = tuple[int, int, int]
Modifiers = tuple[Modifier, ...]

SHORT_RANGE = 4
LONGEST_RANGE = 12
ARCS: tuple[Arc, ...] = ("front", "side", "rear")
_EFFECTS: dict[Blow, Effect] = {
    Blow.NONE: "none",
    Blow.ODD: "rattled",
    Blow.EVEN: "damaged",
    Blow.DOUBLED: "knocked_out",
    Blow.TREBLED: "exploded",
}


@dataclass(frozen=True)
class Shot:
    """A shot before its dice. `damaged` says whether the target already is."""

    shooter: str
    target: str
    range: int
    arc: Arc
    aimed: bool
    damaged: bool
    attack: Modifiers
    defence: Modifiers

    @property
    def odds(self) -> dict[Effect, Fraction]:
        return effect_odds(total(self.attack), total(self.defence), self.damaged)

    @property
    def hit_chance(self) -> float:
        return float(1 - self.odds["none"])

    @property
    def kill_chance(self) -> float:
        return float(self.odds["knocked_out"] + self.odds["exploded"])


def total(modifiers: Modifiers) -> int:
    return sum(modifier.value for modifier in modifiers)


@cache
def attack(gun: int, hexes: int, cover: bool, exposure: int) -> Modifiers:
    """What the shooter adds. Each band of four hexes after the first costs 2."""
    extras = (
        Modifier("range", -2 * ((hexes - 1) // SHORT_RANGE)),
        Modifier("cover", -cover),
        Modifier("target exposed", exposure),
    )
    return Modifier("gun", gun), *(extra for extra in extras if extra.value)


@cache
def defence(armour: Armour, arc: Arc, on_hill: bool, aimed: bool) -> Modifiers:
    """What the target adds. A hill thickens only its front."""
    extras = (Modifier("hill", int(on_hill and arc == "front")), Modifier("aimed shot", -aimed))
    return Modifier(f"{arc} armour", armour[ARCS.index(arc)]), *(e for e in extras if e.value)


def effect(blow: Blow, damaged: bool) -> Effect:
    """What a blow does to a tank. A second damage knocks it out."""
    return "knocked_out" if blow == Blow.EVEN and damaged else _EFFECTS[blow]


@cache
def effect_odds(attack_bonus: int, defence_bonus: int, damaged: bool) -> dict[Effect, Fraction]:
    odds = dict.fromkeys(_EFFECTS.values(), Fraction())
    for blow, chance in blow_odds(attack_bonus, defence_bonus).items():
        odds[effect(blow, damaged)] += chance
    return odds
