"""A campaign as it stands. It holds the living; the dead and the past are in the events.

Manual: campaign.md, "The gauntlet", "Soldiers", "Story events".
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote
from lonegeneral.rules.battle.forces import Force
from lonegeneral.rules.battle.state import BattleState
from lonegeneral.rules.campaign.content import RANKS
from lonegeneral.rules.campaign.missions.state import Mission
from lonegeneral.rules.campaign.operations.state import War
from lonegeneral.rules.campaign.table.state import TableBattle

PhaseName = Literal[
    "operation", "muster", "battle", "table", "mission", "debrief", "promotion", "story", "fortune",
    "over",
]  # fmt: skip
TankState = Literal["sound", "tracks", "gun", "lost"]
Orders = Literal["", "field", "reserve", "away"]
Leaving = Literal["dead", "left", "discharged"]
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
    wargear: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.rank >= len(RANKS) or self.slot < 0:
            raise InputError(f"{quote(self.name)} has a rank or a place that no soldier can have.")

    @property
    def rank(self) -> int:
        return len(self.benefits)

    @property
    def boons(self) -> tuple[str, ...]:
        """The names of its benefits and of its wargear."""
        return self.benefits + self.wargear


@dataclass(frozen=True)
class Squad:
    """`recruit` is its unit's index in the set-up, and `joined_to` a hero's squad's id.

    In a warband it is one figure. In a platoon it is a `tank`, whose one soldier is its crew.
    """

    id: int
    name: str
    recruit: int
    soldiers: tuple[Soldier, ...] = ()
    joined_to: int | None = None
    honours: tuple[str, ...] = ()
    empty_for: int = 0
    tank: TankState = "sound"

    @property
    def is_damaged(self) -> bool:
        return self.tank in ("tracks", "gun")


@dataclass(frozen=True)
class NamedSoldier:
    """A soldier as they were called at one moment. `place` is where they were lost."""

    id: int
    name: str
    short: str
    squad_id: int
    squad: str
    scar: str = ""
    place: str = ""


@dataclass(frozen=True)
class Gone:
    """Somebody off the roster, whom a story or the commander may yet speak of."""

    who: NamedSoldier
    how: Leaving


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

    `story_percent` is what stories have added to its size or, below zero, taken off. `says` is
    their last message, in which "{soldier}" stands for the soldier whose id is `about`.
    """

    name: str
    number: int = 0
    meetings: int = 0
    defeats: int = 0
    killed_points: int = 0
    story_percent: int = 0
    nemesis: int | None = None
    says: str = ""
    about: int | None = None
    dead: bool = False


@dataclass(frozen=True)
class StoryModifiers:
    """What stories have done to the next battle.

    `inspired` holds a squad's id for each +1 to hit, and `detached` those that miss the battle.
    """

    recon: int = 0
    combat: int = 0
    death: int = 0
    enemy: int = 0
    inspired: tuple[int, ...] = ()
    detached: tuple[int, ...] = ()


@dataclass(frozen=True)
class BattleSummary:
    """A battle as the campaign counts it. `aces` made kills, the most first.

    `streak` counts victories in a row, or below zero defeats. A `drawn` battle counts as one.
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
    drawn: bool = False

    @property
    def outcome(self) -> Literal["won", "drawn", "lost"]:
        return "won" if self.won else "drawn" if self.drawn else "lost"


@dataclass(frozen=True)
class Scene:
    """A story event and its cast, by their ids. `choice` is the index of one awaiting its die."""

    story: str
    cast: dict[str, int]
    choice: int | None = None


@dataclass(frozen=True)
class StagedScene:
    """A scene as it reads at one moment. `staging.stage` makes one from the state, when needed.

    `purse` is the most that it can cost, and `void` holds the effects that could do nothing.
    """

    story: str
    cast: dict[str, NamedSoldier]
    place: str
    next_place: str
    commander: str
    purse: int
    void: tuple[str, ...] = ()


@dataclass(frozen=True)
class FollowUp:
    """A story that goes on, as the first of `stories` that fits, once `due` battles are fought."""

    stories: tuple[str, ...]
    cast: dict[str, int]
    due: int


@dataclass(frozen=True)
class CurrentBattle:
    """The battle in hand. One on the `table` has a `state` of its own only for its Aftermath."""

    number: int
    forces: tuple[Force, Force]
    state: BattleState
    table: TableBattle | None = None
    operation: str = ""


@dataclass(frozen=True)
class CampaignState:
    """`shuffle_seed` orders names and benefits. `recent_wins` has an entry for each recent battle.

    `recent_draws` holds the numbers of the last few that were drawn.
    `told` holds the battle after which each story event last came, and `to_promote` the ids of
    those who wait to choose a benefit.
    """

    shuffle_seed: int
    phase: PhaseName = "muster"
    fought: int = 0
    won: int = 0
    recent_wins: tuple[bool, ...] = ()
    recent_draws: tuple[int, ...] = ()
    purse: int = 0
    squads: tuple[Squad, ...] = ()
    enlisted: int = 0
    raised: int = 0
    missing: tuple[Missing, ...] = ()
    gone: tuple[Gone, ...] = ()
    commander: Commander | None = None
    modifiers: StoryModifiers = StoryModifiers()
    current_battle: CurrentBattle | None = None
    last: BattleSummary | None = None
    to_promote: tuple[int, ...] = ()
    scene: Scene | None = None
    scenes_left: int = 0
    follow_ups: tuple[FollowUp, ...] = ()
    told: dict[str, int] = field(default_factory=dict)
    ending: Ending = ""
    war: War = field(default_factory=War)
    mission: Mission | None = None

    @property
    def battle(self) -> int:
        """The number of the next battle, or of the one that is being fought."""
        return self.fought + 1

    @property
    def operation(self) -> str:
        """The id of the operation that was chosen for that battle, if one was."""
        offer = self.war.chosen(self.battle)
        return offer.operation if offer else ""

    def roll_call(self) -> Iterator[tuple[Squad, Soldier]]:
        return ((squad, soldier) for squad in self.squads for soldier in squad.soldiers)

    def mounted(self) -> Iterator[tuple[Squad, Soldier]]:
        """All but crews on foot."""
        return (pair for pair in self.roll_call() if pair[0].tank != "lost")

    def find(self, soldier_id: int) -> tuple[Squad, Soldier] | None:
        return next((pair for pair in self.roll_call() if pair[1].id == soldier_id), None)

    def find_gone(self, soldier_id: int) -> Gone:
        return next(gone for gone in self.gone if gone.who.id == soldier_id)

    def named(self, soldier_id: int) -> NamedSoldier:
        """What a soldier and their squad are called now, or were last called."""
        if found := self.find(soldier_id):
            return as_named(*found)
        who = self.find_gone(soldier_id).who
        squad = next((squad.name for squad in self.squads if squad.id == who.squad_id), who.squad)
        return replace(who, squad=squad)

    @property
    def awaited(self) -> set[int]:
        """The ids of those in stories that are yet to go on."""
        return {soldier for follow_up in self.follow_ups for soldier in follow_up.cast.values()}


def as_named(squad: Squad, soldier: Soldier, place: str = "") -> NamedSoldier:
    scar = soldier.scars[-1] if soldier.scars else ""
    return NamedSoldier(soldier.id, soldier.name, soldier.short, squad.id, squad.name, scar, place)
