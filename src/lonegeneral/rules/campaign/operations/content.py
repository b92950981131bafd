"""A kind of operation: what it pays, what comes of passing it over, and how each is told.

Manual: campaign.md, "Operations".
"""

from dataclasses import dataclass
from functools import cached_property

from lonegeneral.armies.factions import Genre
from lonegeneral.engine.checks import check_range
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name
from lonegeneral.rules.campaign.operations.terms import (
    LONGEST_TEXT,
    Asset,
    GroundKind,
    ObjectiveKind,
    Terms,
)
from lonegeneral.rules.campaign.story_events import WORDS
from lonegeneral.rules.campaign.wordings import Wordings, check_wordings

MOMENTS = ("brief", "won", "lost", "passed")


@dataclass(frozen=True)
class Sequel:
    """RP, and changes to the next battle or, with `last`, to the commander's.

    `enemy` is a percentage of the enemy's size.
    """

    rp: float = 0
    recon: int = 0
    combat: int = 0
    enemy: int = 0
    last: bool = False

    def __post_init__(self) -> None:
        if not -5 <= self.rp <= 5:
            raise InputError(f"rp must be from -5 to 5, not {self.rp:g}.")
        check_range("recon", self.recon, -3, 3)
        check_range("combat", self.combat, -3, 3)
        check_range("enemy", self.enemy, -25, 25)


@dataclass(frozen=True)
class Reward(Sequel):
    wargear: bool = False
    hireling: bool = False
    order: bool = False
    promote: bool = False
    heal: bool = False
    rescue: bool = False


@dataclass(frozen=True)
class Consequence(Sequel):
    """With `abandon`, those who were left behind can no longer be brought back."""

    abandon: bool = False


@dataclass(frozen=True)
class Operation:
    """`enemy` is a percentage of the usual size. A `final` one is a way to meet the commander, and
    one with an `asset` is a strike at it. An `advance` is RP that are paid as soon as it is chosen.
    One that comes `after_defeat` is offered only then.
    """

    id: str
    name: str
    terms: Terms
    brief: Wordings
    won: Wordings
    lost: Wordings
    passed: Wordings
    enemy: int = 100
    advance: float = 0
    reward: Reward = Reward()
    consequence: Consequence = Consequence()
    asset: Asset | None = None
    final: bool = False
    weight: int = 2
    after_defeat: bool = False

    def __post_init__(self) -> None:
        clean_name(self.id, "the id")
        clean_name(self.name, "the name", 26)
        check_range("enemy", self.enemy, 25, 200)
        if not 0 <= self.advance <= 5:
            raise InputError(f"advance must be from 0 to 5, not {self.advance:g}.")
        check_range("weight", self.weight, 1, 20)
        slots = [*WORDS, "place", "commander", *(["asset"] if self.asset else [])]
        for moment in MOMENTS:
            check_wordings(moment, getattr(self, moment), slots, LONGEST_TEXT)
        if self.final and (self.asset or (self.reward, self.consequence) != _NOTHING):
            raise InputError("a final operation has no asset, reward or consequence.")
        if self.consequence.rp > 0 or self.reward.rp < 0:
            raise InputError("a reward cannot cost RP, and a consequence cannot pay any.")


_NOTHING = Reward(), Consequence()


@dataclass(frozen=True)
class Theatre:
    """All the operations that one campaign can offer."""

    genre: Genre
    operations: tuple[Operation, ...]
    grounds: dict[str, GroundKind]
    objectives: dict[str, ObjectiveKind]

    @cached_property
    def operation(self) -> dict[str, Operation]:
        return {operation.id: operation for operation in self.operations}
