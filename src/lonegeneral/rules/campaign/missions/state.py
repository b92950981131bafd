"""A mission in hand: a whole game of Deck and Pool, or a whole tank battle.

Manual: histories.md, "A mission".
"""

from dataclasses import dataclass, replace
from typing import Any

from lonegeneral.engine.errors import InputError
from lonegeneral.rules.pool.state import PoolSetup, PoolState
from lonegeneral.rules.tanks.scenario import TanksSetup
from lonegeneral.rules.tanks.state import TanksState


@dataclass(frozen=True)
class PoolGame:
    setup: PoolSetup
    state: PoolState


@dataclass(frozen=True)
class TankGame:
    setup: TanksSetup
    state: TanksState


@dataclass(frozen=True)
class Blow:
    """Who last put a figure or a tank out, if that is known. Both go by their names in the game."""

    victim: str
    by: str = ""
    exploded: bool = False


@dataclass(frozen=True)
class Mission:
    """`ours` has a soldier's id for each of our names in the game, and `commander` is the name of
    the enemy's, if they are there. `fates` are the dice rolled so far, once the game is left.
    """

    number: int
    enemy: str
    enemy_points: int
    ours: dict[str, int]
    commander: str = ""
    pool: PoolGame | None = None
    tanks: TankGame | None = None
    blows: tuple[Blow, ...] = ()
    fates: tuple[int, ...] | None = None

    def __post_init__(self) -> None:
        if (self.pool is None) == (self.tanks is None):
            raise InputError("A mission is either a game of Deck and Pool or a tank battle.")

    @property
    def kind(self) -> str:
        return "pool" if self.pool else "tanks"

    @property
    def game(self) -> PoolGame | TankGame:
        game = self.pool or self.tanks
        assert game
        return game

    @property
    def is_over(self) -> bool:
        return bool(self.pool.state.ending if self.pool else self.tanks and self.tanks.state.result)

    @property
    def conceded(self) -> bool:
        """By either side."""
        ended = self.pool.state if self.pool else self.tanks and self.tanks.state.result
        return bool(ended and ended.ending == "conceded")

    def at(self, state: Any) -> "Mission":
        """The mission, with its game in another state."""
        changed: dict[str, Any] = {self.kind: replace(self.game, state=state)}
        return replace(self, **changed)

    def blow(self, victim: str) -> Blow:
        return next((b for b in reversed(self.blows) if b.victim == victim), Blow(victim))
