"""A campaign as it stands. It holds the living; the dead and the past are in the events.

Manual: campaign.md, "The gauntlet", "Soldiers", "Story events".
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote
from lonegeneral.rules.battle.forces import Force
from lonegeneral.rules.battle.state import BattleState
from lonegeneral.rules.campaign.content import RANKS

PhaseName = Literal["muster", "battle", "debrief", "promotion", "story", "fortune", "over"]
Orders = Literal["", "field", "reserve", "away"]
Ending = Literal["", "finished", "wiped-out", "retired"]


@dataclass(frozen=True)
class Soldier:
    """`slot` is which model of the unit they are, and `joined` how many battles came before.

    `short` is what they are called in passing.
    """

    id: int
    name: str
    short: str
    slot: int
    joined: int = 0
    injured: bool = False
    orders: Orders = ""
    battles: int = 0
    kills: int = 0
    merit: int = 0
    deed_count: int = 0
    benefits: tuple[str, ...] = ()
    scars: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.rank >= len(RANKS) or self.slot < 0:
            raise InputError(f"{quote(self.name)} has a rank or a place that no soldier can have.")

    @property
    def rank(self) -> int:
        return len(self.benefits)


@dataclass(frozen=True)
class Squad:
    """`recruit` is its unit's index in the set-up, and `joined_to` a hero's squad's id."""

    id: int
    name: str
    recruit: int
    soldiers: tuple[Soldier, ...] = ()
    joined_to: int | None = None
    honours: tuple[str, ...] = ()
    empty_for: int = 0


@dataclass(frozen=True)
class NamedSoldier:
    """A soldier as a story names them, which it can still do when they are gone."""

    id: int
    name: str
    short: str
    squad_id: int
    squad: str
    scar: str = ""
    place: str = ""


@dataclass(frozen=True)
class Missing:
    """Somebody left behind, so lately that a story may still bring them back."""

    soldier: Soldier
    squad_id: int
    squad: str
    recruit: int
    battle: int
    place: str


@dataclass(frozen=True)
class Commander:
    """The enemy commander, and what has weakened their army since the last meeting.

    `story_percent` is what stories have added to its size or, below zero, taken off.
    """

    name: str
    number: int = 0
    meetings: int = 0
    defeats: int = 0
    killed_points: int = 0
    story_percent: int = 0
    nemesis: NamedSoldier | None = None
    says: str = ""


@dataclass(frozen=True)
class StoryModifiers:
    """What stories have done to the next battle. `inspired` holds squads' ids."""

    recon: int = 0
    combat: int = 0
    death: int = 0
    enemy: int = 0
    inspired: tuple[int, ...] = ()


@dataclass(frozen=True)
class BattleSummary:
    """A battle as the campaign counts it. `aces` made kills, the most first.

    `streak` counts victories in a row, or below zero defeats.
    """

    battle: int
    place: str
    enemy: str
    won: bool
    streak: int
    gambled: bool
    fielded_points: int
    dead_points: int
    enemy_points: int
    killed_points: int
    kills: int
    rp: int
    salvage: int
    fallen: tuple[NamedSoldier, ...]
    left: tuple[int, ...]
    aces: tuple[int, ...]


@dataclass(frozen=True)
class Offer:
    """A promotion that waits for the choice of its benefit."""

    soldier: int
    benefits: tuple[str, ...]


@dataclass(frozen=True)
class Scene:
    """A story event, by id, with its cast. `choice` is the index of one that awaits its die."""

    story: str
    cast: dict[str, NamedSoldier]
    place: str
    next_place: str
    commander: str = ""
    choice: int | None = None


@dataclass(frozen=True)
class FollowUp:
    """A story that goes on, as the first of `stories` that fits, once `due` battles are fought."""

    stories: tuple[str, ...]
    cast: dict[str, NamedSoldier]
    due: int


@dataclass(frozen=True)
class CurrentBattle:
    """The battle in hand."""

    number: int
    forces: tuple[Force, Force]
    state: BattleState


@dataclass(frozen=True)
class CampaignState:
    """`shuffle_seed` orders names and benefits. `recent_wins` has an entry for each recent battle.

    `told` holds the battle after which each story event last came.
    """

    shuffle_seed: int
    phase: PhaseName = "muster"
    fought: int = 0
    won: int = 0
    recent_wins: tuple[bool, ...] = ()
    purse: int = 0
    squads: tuple[Squad, ...] = ()
    enlisted: int = 0
    raised: int = 0
    missing: tuple[Missing, ...] = ()
    commander: Commander | None = None
    modifiers: StoryModifiers = StoryModifiers()
    current_battle: CurrentBattle | None = None
    last: BattleSummary | None = None
    offers: tuple[Offer, ...] = ()
    scene: Scene | None = None
    scenes_left: int = 0
    follow_ups: tuple[FollowUp, ...] = ()
    told: dict[str, int] = field(default_factory=dict)
    ending: Ending = ""

    @property
    def battle(self) -> int:
        """The number of the next battle, or of the one that is being fought."""
        return self.fought + 1

    def roll_call(self) -> Iterator[tuple[Squad, Soldier]]:
        return ((squad, soldier) for squad in self.squads for soldier in squad.soldiers)

    def find(self, soldier_id: int) -> tuple[Squad, Soldier] | None:
        return next((pair for pair in self.roll_call() if pair[1].id == soldier_id), None)


def as_named(squad: Squad, soldier: Soldier, place: str = "") -> NamedSoldier:
    scar = soldier.scars[-1] if soldier.scars else ""
    return NamedSoldier(soldier.id, soldier.name, soldier.short, squad.id, squad.name, scar, place)
