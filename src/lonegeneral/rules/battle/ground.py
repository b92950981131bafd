"""Where a battle is fought, and what for. A campaign's operation sets both.

Manual: battle.md, "Ground and objective".
"""

from dataclasses import dataclass
from typing import Literal

from lonegeneral.engine.checks import check_range
from lonegeneral.engine.errors import InputError
from lonegeneral.rules.battle.state import Exchange
from lonegeneral.rules.battle.verdict import EPSILON, Number

EVERY_EXCHANGE: tuple[Exchange, ...] = ("barrage", "firefight", "assault")
LURE = 3
"""How much likelier a squad is to be picked as a target, once the battle turns on it."""
_OUTRIGHT = 1000


@dataclass(frozen=True)
class Ground:
    """Only these `exchanges` are fought."""

    name: str = ""
    exchanges: tuple[Exchange, ...] = EVERY_EXCHANGE

    def __post_init__(self) -> None:
        if not self.exchanges or not set(self.exchanges) <= set(EVERY_EXCHANGE):
            raise InputError("the ground needs one or more of barrage, firefight and assault.")


@dataclass(frozen=True)
class Objective:
    """What `side` must do: `hold` with `share` standing, or `strike` down the enemy's `squad`.

    It is the other side's if that is not done. Whoever has it adds its `worth` to their Combat
    total or, where it has none, wins outright.
    """

    kind: Literal["hold", "strike"]
    name: str = "Objective"
    side: int = 0
    share: float = 0.25
    squad: int = 0
    worth: int = 0

    def __post_init__(self) -> None:
        check_range("The objective's side", self.side, 0, 1)
        check_range("The objective's worth", self.worth, 0, 9)
        if not 0 < self.share <= 1:
            raise InputError(f"the share to hold cannot be {self.share}. Use above 0, up to 1.")

    @property
    def outright(self) -> bool:
        return not self.worth

    @property
    def weight(self) -> int:
        """What it counts for in the verdict."""
        return self.worth or _OUTRIGHT

    def quarry(self, side: int) -> int | None:
        """This side's squad that the other must bring down, if it has one."""
        return self.squad if self.kind == "strike" and side != self.side else None

    def met(self, share: Number, quarry_standing: Number) -> Number:
        """Whether it is done, given `side`'s share standing. It works on arrays too."""
        return share >= self.share - EPSILON if self.kind == "hold" else quarry_standing == 0

    def settled(self, share: Number, quarry_standing: Number) -> Number:
        """Whether more fighting could no longer change `met`."""
        return self.met(share, quarry_standing) == (self.kind == "strike")
