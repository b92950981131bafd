"""What the advisor and a playtest report. Reading these needs no NumPy."""

from dataclasses import dataclass

from lonegeneral.lab.intervals import wilson

POLICIES = {
    "advisor": "the advisor's choice",
    "share": "the built-in player: an even share",
    "1": "always 1 die",
    "2": "always 2 dice",
    "3": "always 3 dice",
    "all": "all the unlocked dice",
    "banker": "banking dice on harmless actions",
}
SCENARIO_POLICIES = ("banker",)
"""Those that cannot play a goal."""


@dataclass(frozen=True)
class DiceChoice:
    """A number of dice, the chance of winning with it, and the risk of a lock-out next card."""

    dice: int
    chance: float
    lockout: float


@dataclass(frozen=True)
class Advice:
    """`dice` and `picks` are given when dice are to be chosen. Figures make it an `estimate`.

    `needed` is None where the advisor mostly finds no way to win. A `rough` chance is not to be
    trusted: the rehearsals were too few for how they differed, or the game is on a real table.
    Where a blow may be softened, `soften` says whether to, and `chance` is that after doing so.
    """

    dice: int | None
    chance: float
    lockout: float
    needed: int | None
    estimate: bool
    picks: tuple[DiceChoice, ...]
    rough: bool = False
    soften: bool | None = None


@dataclass(frozen=True)
class Playtest:
    """`endings` counts games by how they ended; `successes` is the mean over the games won."""

    policy: str
    games: int
    wins: int
    seconds: float
    endings: dict[str, int]
    successes: float | None

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.win_rate, self.games)
