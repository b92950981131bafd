"""What an army, a warband and a platoon each call the parts of a campaign.

Manual: histories.md, "What carries over".
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from lonegeneral.engine.text import counted, signed

SystemName = Literal["army", "warband", "platoon"]
DICE_A_POINT = 3
"""In a warband's mission, the dice in the pool that +1 Combat stands for."""


@dataclass(frozen=True)
class Vocabulary:
    """Each field is named for the army's word. `recon` and `combat` word a modifier."""

    army: str
    unit: str
    squad: str
    soldier: str
    wargear: str
    battle: str
    operation: str
    commander: str
    war: str
    money: str
    inspired: str
    recon: Callable[[int], str]
    combat: Callable[[int], str]

    def amount(self, points: int) -> str:
        """Out of the purse, or into it: "40 points", "40 loot"."""
        return counted(points, "point" if self.money == "points" else self.money, self.money)

    def modifiers(self, recon: int, combat: int) -> list[str]:
        return [word(n) for word, n in ((self.recon, recon), (self.combat, combat)) if n]


def _recon(recon: int) -> str:
    return f"{signed(recon)} Recon"


def _combat(combat: int) -> str:
    return f"{signed(combat)} Combat"


def _clock(recon: int) -> str:
    return f"{signed(recon)} on the clock"


def _dice(combat: int) -> str:
    return f"{signed(combat * DICE_A_POINT)} dice"


def _reserves(recon: int) -> str:
    return f"{abs(recon)} of {'theirs' if recon > 0 else 'ours'} held up"


def _suits(combat: int) -> str:
    return f"{signed(combat)} {'suit' if abs(combat) == 1 else 'suits'}"


VOCABULARIES: dict[SystemName, Vocabulary] = {
    "army": Vocabulary(
        "army", "unit", "squad", "soldier", "wargear", "battle", "operation", "commander", "war",
        "points", "+1 to hit for {}", _recon, _combat,
    ),
    "warband": Vocabulary(
        "warband", "figure", "figure", "figure", "gear", "mission", "job", "villain", "tale",
        "loot", "{} can take 1 more wound", _clock, _dice,
    ),
    "platoon": Vocabulary(
        "platoon", "tank", "crew", "crew", "gear", "battle", "mission", "ace", "war", "salvage",
        "better Quality for {}", _reserves, _suits,
    ),
}  # fmt: skip
