"""What the battle lab finds, as plain numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate

from lonegeneral.lab.intervals import wilson
from lonegeneral.rules.battle.options import Options
from lonegeneral.rules.battle.orders import OrderName, Policy

CLEAR_LEAD = 0.25
"""A lead in share still standing that ought to win the battle."""
Progress = Callable[[float], None]


def part_of(progress: Progress | None, part: int, parts: int) -> Progress | None:
    """Progress through one of several equal parts of a run."""
    return None if progress is None else lambda done: progress((part + done) / parts)


@dataclass(frozen=True)
class UnitOdds:
    """`survives` is the chance that at least one of its soldiers lives; `dead` is a mean."""

    name: str
    size: int
    survives: float
    dead: float


@dataclass(frozen=True)
class Homecoming:
    """One unit after the Aftermath: means, and the chance that `anyone` in it comes home."""

    name: str
    size: int
    dead: float
    left: float
    anyone: float

    @property
    def each(self) -> float:
        """A soldier's chance to be neither dead nor left behind."""
        return 1 - (self.dead + self.left) / self.size


@dataclass(frozen=True)
class Losses:
    """One army's dead. `spread[n]` is the chance that exactly n are killed."""

    spread: tuple[float, ...]
    units: tuple[UnitOdds, ...]

    @property
    def dead(self) -> float:
        return sum(count * chance for count, chance in enumerate(self.spread))

    @property
    def soldiers(self) -> int:
        return len(self.spread) - 1

    def at_most(self, chance: float) -> int:
        """The fewest dead that are not exceeded with this chance."""
        reached = (n for n, total in enumerate(accumulate(self.spread)) if total >= chance)
        return next(reached, self.soldiers)


@dataclass(frozen=True)
class OrderCount:
    """How often the player gave one order of their hand, which is at most once a battle."""

    name: OrderName
    given: int


@dataclass(frozen=True)
class Forecast:
    """Many battles between two armies. Where it is `exact`, `losses` are worked out, not sampled.

    `standing` and `injured` are means. `clear_leads` counts the battles that one army ended a
    `CLEAR_LEAD` ahead, and `clear_wins` those of them that it won. Orders were given only where
    there is a `policy`, which is the first army's.
    """

    names: tuple[str, str]
    points: tuple[int, int]
    options: Options
    games: int
    seconds: float
    wins: tuple[float, float]
    losses: tuple[Losses, Losses]
    home: tuple[tuple[Homecoming, ...], tuple[Homecoming, ...]]
    standing: tuple[float, float]
    injured: tuple[float, float]
    clear_leads: int
    clear_wins: int
    exact: bool = False
    policy: Policy | None = None
    orders: tuple[OrderCount, ...] = ()

    @property
    def rules(self) -> str:
        return self.options.title

    @property
    def dead(self) -> tuple[float, float]:
        return self.losses[0].dead, self.losses[1].dead

    @property
    def draws(self) -> float:
        return max(0.0, round(1 - sum(self.wins), 12))

    def interval(self, side: int) -> tuple[float, float]:
        """The 95% confidence interval for one army's chance of winning."""
        return wilson(self.wins[side], self.games)


@dataclass(frozen=True)
class League:
    """Every army against every other. `wins[a][b]` is a's chance against b; None where a is b."""

    names: tuple[str, ...]
    points: tuple[int, ...]
    rules: str
    games: int
    seconds: float
    wins: tuple[tuple[float | None, ...], ...]
    orders_left_out: bool = False

    def average(self, army: int) -> float:
        chances = [chance for chance in self.wins[army] if chance is not None]
        return sum(chances) / len(chances)
