"""The set-up of a game, and where it stands."""

from dataclasses import dataclass
from typing import Literal

from lonegeneral.pool.loop import DECK, STARTING_POOL
from lonegeneral.table.cards import Card
from lonegeneral.table.errors import InputError

Phase = Literal["declare", "card", "dice", "roll", "fight"]
Ending = Literal["goal", "claimed", "objective", "deck", "conceded", "wiped", "alarm", "failed"]
WINS: tuple[Ending, ...] = ("goal", "claimed", "objective")


@dataclass(frozen=True)
class PoolSetup:
    """With no `goal`, the objective is done when the player says so."""

    goal: int | None = None

    def __post_init__(self) -> None:
        if self.goal is not None and not 1 <= self.goal <= len(DECK):
            raise InputError(
                f"The goal must be from 1 to {len(DECK)} successes, one for each card, "
                f"not {self.goal}."
            )


@dataclass(frozen=True)
class PoolState:
    """The declaration, card and roll are those of the latest exchange, finished or not."""

    phase: Phase = "declare"
    cards: tuple[Card, ...] = DECK
    pool: int = STARTING_POOL
    successes: int = 0
    failures: int = 0
    mine: str = ""
    theirs: str = ""
    card: Card | None = None
    rolling: int = 0
    faces: tuple[int, ...] = ()
    success: bool | None = None
    ending: Ending | None = None

    @property
    def drawn(self) -> int:
        return len(DECK) - len(self.cards)
