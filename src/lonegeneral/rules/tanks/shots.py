"""A shot: d6 + Gun against d6 + the armour that faces it.

Manual: tanks.md, "Shots".
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Literal

from lonegeneral.rules.tanks.hexes import Arc
from lonegeneral.rules.tracks.combat import Margin, Modifier, margin_odds

ShotResult = Literal["none", "rattled", "damaged", "knocked_out", "exploded"]
Armour = tuple[int, int, int]
Modifiers = tuple[Modifier, ...]

SHORT_RANGE = 4
LONGEST_RANGE = 12
RANGE_BANDS = {"short": SHORT_RANGE, "long": 2 * SHORT_RANGE, "extreme": LONGEST_RANGE}
"""How far each band reaches, in hexes."""
ARCS: tuple[Arc, ...] = ("front", "side", "rear")
_RESULTS: dict[Margin, ShotResult] = {
    Margin.NONE: "none",
    Margin.ODD: "rattled",
    Margin.EVEN: "damaged",
    Margin.DOUBLED: "knocked_out",
    Margin.TREBLED: "exploded",
}


@dataclass(frozen=True)
class Sighting:
    """All that a shot needs of where two tanks stand. On a table, `range` is its band's limit."""

    range: int
    arc: Arc
    cover: bool
    on_hill: bool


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
    def odds(self) -> dict[ShotResult, Fraction]:
        return result_odds(total(self.attack), total(self.defence), self.damaged)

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


def result(margin: Margin, damaged: bool) -> ShotResult:
    """What a margin does to a tank. A second damage knocks it out."""
    return "knocked_out" if margin == Margin.EVEN and damaged else _RESULTS[margin]


@cache
def result_odds(attack_bonus: int, defence_bonus: int, damaged: bool) -> dict[ShotResult, Fraction]:
    odds = dict.fromkeys(_RESULTS.values(), Fraction())
    for margin, chance in margin_odds(attack_bonus, defence_bonus).items():
        odds[result(margin, damaged)] += chance
    return odds
