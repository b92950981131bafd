"""Where a battle stands, and how it came out.

Manual: battle.md, "The three phases", "The winner", "Fates".
"""

from dataclasses import dataclass, field
from typing import Literal

from lonegeneral.engine.checks import check_range
from lonegeneral.rules.battle.orders import Order, OrderName
from lonegeneral.rules.battle.tables import Reward, Stance

BattleStage = Literal["muster", "recon", "ready", "combat", "orders", "fought", "aftermath", "over"]
Fate = Literal["unhurt", "shaken", "injured", "dead"]
Exchange = Literal["barrage", "firefight", "assault", "combat"]
Reason = Literal["score", "tie", "level", "destroyed", "objective", "withdrew"]
"""A higher score; a tie that was broken; one that was not; an army that is no more; an objective
that decides outright; or an order to withdraw."""
UNKNOWN = -1
"""In place of a soldier's id, where a fight on the table did not say who did it."""


@dataclass(frozen=True)
class Bonus:
    """A named addition to a total."""

    name: str
    amount: int


@dataclass(frozen=True)
class SideState:
    """One army's totals, with modifiers, and its choices. Each is None until it is made."""

    recon: int | None = None
    stance: Stance | None = None
    combat: int | None = None
    gamble: bool | None = None
    aftermath: int | None = None
    reward: Reward | None = None


@dataclass(frozen=True)
class Casualty:
    """A soldier who was wounded. The enemy soldier `by` dealt the last wound that counted."""

    soldier: int
    fate: Fate
    wounds: int
    down: bool
    death_dice: tuple[int, ...]
    dies_on: int
    by: int
    weapon: str
    exchange: Exchange


@dataclass(frozen=True)
class FightSide:
    """`standing` is a share of its points; `lost` is the points dead or newly injured.

    An order saw to it that the `carried` are not left behind.
    """

    standing: float
    lost: float
    death_rate: int
    score: int
    bonuses: tuple[Bonus, ...]
    casualties: tuple[Casualty, ...]
    carried: tuple[int, ...] = ()

    def count(self, fate: Fate) -> int:
        return sum(casualty.fate == fate for casualty in self.casualties)


@dataclass(frozen=True)
class Fight:
    """The Combat phase's result. With no `winner`, both armies lose."""

    winner: int | None
    reason: Reason
    exchanges: tuple[Exchange, ...]
    sides: tuple[FightSide, FightSide]

    def __post_init__(self) -> None:
        check_range("The winning side", self.winner, 0, 1)


@dataclass(frozen=True)
class Wounded:
    """A model's wounds so far, by its index. The enemy soldier `by` dealt the last."""

    model: int
    wounds: int
    by: int
    weapon: str
    exchange: Exchange


@dataclass(frozen=True)
class Line:
    """One army between two exchanges. Groups and models are given by their index.

    `targets` has, for each of its groups, the enemy group that it means to strike. `order` is None
    until it is given. The group `seized` has the ground, and the `carried` were brought in.
    """

    wounded: tuple[Wounded, ...] = ()
    targets: tuple[int | None, ...] = ()
    order: Order | None = None
    spent: tuple[OrderName, ...] = ()
    seized: int | None = None
    carried: tuple[int, ...] = ()


@dataclass(frozen=True)
class Engagement:
    """A fight under orders, waiting for those of its next `exchange`."""

    exchange: Exchange
    lines: tuple[Line, Line] = (Line(), Line())
    fought: tuple[Exchange, ...] = ()


@dataclass(frozen=True)
class AftermathResult:
    """What the Aftermath gave and took. Healing covers the whole roster."""

    rp: int
    healed: bool
    left_behind: tuple[int, ...]


@dataclass(frozen=True)
class Outcome:
    sides: tuple[AftermathResult, AftermathResult]


@dataclass(frozen=True)
class NewName:
    """What the player now calls a soldier."""

    side: int
    soldier: int
    name: str


@dataclass(frozen=True)
class BattleState:
    """`conceded` is the side that gave up before the fight, if one did."""

    phase: BattleStage = "muster"
    sides: tuple[SideState, SideState] = field(default=(SideState(), SideState()))
    fight: Fight | None = None
    outcome: Outcome | None = None
    conceded: int | None = None
    renamed: tuple[NewName, ...] = ()
    engagement: Engagement | None = None

    @property
    def winner(self) -> int | None:
        if self.conceded is not None:
            return 1 - self.conceded
        return self.fight.winner if self.fight else None
