"""The three 2d6 tables, and the doctrines that choose on them.

Manual: battle.md, "The three phases", "The enemy's doctrine".
"""

from dataclasses import dataclass
from typing import Literal

Phase = Literal["recon", "combat", "aftermath"]
Stance = Literal["none", "attack", "defense"]
Reward = Literal["rp", "heal", "neither"]
DoctrineName = Literal["steady", "aggressive", "defensive"]

HIGH, MIDDLE, LOW = 0, 1, 2
BASE_DEATH_RATE = 2
_STANCES = {"none": (0, 0), "attack": (1, -1), "defense": (-1, 1)}


def row(total: int) -> int:
    """The row of a table: 10 or more, 7 to 9 (a choice), or 6 or less."""
    return HIGH if total >= 10 else MIDDLE if total >= 7 else LOW


def recon_modifiers(total: int, stance: Stance | None) -> tuple[int, int]:
    """What an army adds to its attack rolls and to its defence rolls."""
    return ((1, 1), _STANCES[stance or "none"], (-1, -1))[row(total)]


def recon_bonus(total: int, enemy_total: int) -> int:
    """The higher Recon total adds 1 to its army's Combat roll. A tie gives nobody the bonus."""
    return int(total > enemy_total)


def first_to_choose(totals: tuple[int, int]) -> int:
    """The lower roller chooses first, and the enemy on a tie."""
    return 0 if totals[0] < totals[1] else 1


def combat_effect(total: int, gamble: bool | None) -> tuple[int, int]:
    """What an army's Combat roll adds to its own death rate and to the enemy's."""
    return ((0, 1), (1, 1) if gamble else (0, 0), (1, 0))[row(total)]


def death_rate(total: int, gamble: bool | None, enemy_total: int, enemy_gamble: bool | None) -> int:
    """An army's death rate. Both armies' results stack."""
    own, _ = combat_effect(total, gamble)
    _, inflicted = combat_effect(enemy_total, enemy_gamble)
    return BASE_DEATH_RATE + own + inflicted


def aftermath_effect(total: int, won: bool, reward: Reward | None) -> tuple[int, bool, bool]:
    """The RP gained, whether all the injured heal, and whether they are left behind."""
    if row(total) == HIGH:
        return 1, won, False
    if row(total) == LOW:
        return 0, False, not won
    if reward == "rp":
        return 1, False, not won
    return 0, won, False


@dataclass(frozen=True)
class Doctrine:
    """How a commander chooses on a 7 to 9."""

    stance: Stance
    gamble: bool
    if_won: Reward
    if_lost: Reward
    summary: str


DOCTRINES: dict[DoctrineName, Doctrine] = {
    "steady": Doctrine(
        "none", False, "rp", "neither", "takes no risks, and never abandons the fallen by choice"
    ),
    "aggressive": Doctrine(
        "attack", True, "rp", "rp", "always attacks, always gambles, and takes the RP at any price"
    ),
    "defensive": Doctrine(
        "defense", False, "heal", "neither", "digs in, never gambles, and tends the fallen first"
    ),
}
