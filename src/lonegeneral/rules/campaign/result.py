"""The result of a battle, however it was fought. It is all that a campaign learns of one.

Whatever was not recorded is left at its default: the campaign then credits and tells nothing.

Manual: campaign.md, "The gauntlet", "Soldiers".
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from lonegeneral.engine.errors import InputError

Winner = Literal["us", "enemy", "nobody"]
Fate = Literal["unhurt", "shaken", "injured", "dead"]


@dataclass(frozen=True)
class OurCasualty:
    """One of our soldiers, by id, who went `down` or was only wounded.

    `by` names the enemy unit that did it, with this `weapon` and in this `exchange` of the fight.
    One who `nearly_died` can be scarred.
    """

    soldier: int
    fate: Fate
    down: bool = True
    by: str = ""
    weapon: str = ""
    exchange: str = ""
    nearly_died: bool = False


@dataclass(frozen=True)
class EnemyCasualty:
    """An enemy model that went down: its unit's name, its own points, and whose doing it was.

    `by` is our soldier's id. A `giant` is a machine or a monster that is a unit by itself.
    """

    unit: str
    points: int
    fate: Fate
    by: int | None = None
    giant: bool = False
    commander: bool = False


@dataclass(frozen=True)
class BattleResult:
    """`fielded` and `left_behind` hold our soldiers' ids. Those who fought and have no entry in
    `ours` are unhurt. `rp` is all that the battle pays but salvage, and with `healed` every
    injury on the roster heals. `gambled` says that we fought without quarter.
    """

    winner: Winner
    enemy: str
    enemy_points: int
    fielded: tuple[int, ...]
    ours: tuple[OurCasualty, ...] = ()
    theirs: tuple[EnemyCasualty, ...] = ()
    left_behind: tuple[int, ...] = ()
    rp: int = 0
    healed: bool = False
    gambled: bool = False

    def __post_init__(self) -> None:
        if not self.fielded:
            raise InputError("A battle's result needs somebody who fought it.")
        credited = (hurt.by for hurt in self.theirs if hurt.by is not None)
        if absent := {*self.casualties, *self.left_behind, *credited} - set(self.fielded):
            raise InputError(f"Soldier {min(absent)} is in the result, but did not fight.")
        fates = Counter(hurt.soldier for hurt in self.ours)
        fates.update(self.dead.intersection(self.left_behind))
        if twice := [soldier for soldier, count in fates.items() if count > 1]:
            raise InputError(f"Soldier {twice[0]} has two fates in the result.")

    @property
    def won(self) -> bool:
        return self.winner == "us"

    @cached_property
    def fought(self) -> frozenset[int]:
        return frozenset(self.fielded)

    @cached_property
    def casualties(self) -> dict[int, OurCasualty]:
        return {hurt.soldier: hurt for hurt in self.ours}

    @cached_property
    def down(self) -> set[int]:
        return {hurt.soldier for hurt in self.ours if hurt.down}

    @cached_property
    def dead(self) -> set[int]:
        return {hurt.soldier for hurt in self.ours if hurt.fate == "dead"}

    @cached_property
    def enemy_dead(self) -> list[EnemyCasualty]:
        return [hurt for hurt in self.theirs if hurt.fate == "dead"]

    @cached_property
    def kills(self) -> Counter[int]:
        """By soldier. A kill is an enemy whom they brought down, and who then died."""
        return Counter(hurt.by for hurt in self.enemy_dead if hurt.by is not None)

    def casualty(self, soldier: int) -> OurCasualty:
        return self.casualties.get(soldier) or OurCasualty(soldier, "unhurt", down=False)
