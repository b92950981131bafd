"""What happens in a tank battle, beside the events of `tracks`.

Manual: tanks.md, "A turn", "Actions", "Shots", "Morale", "Winning".
"""

from dataclasses import dataclass

from lonegeneral.engine.events import Event
from lonegeneral.rules.tanks.hexes import Facing, Hex
from lonegeneral.rules.tanks.scenario import Moment
from lonegeneral.rules.tanks.shots import Shot, ShotResult
from lonegeneral.rules.tanks.state import Damage, Result, Tank


@dataclass(frozen=True)
class Moved(Event, tag="tanks.moved"):
    """`closed` is how many hexes nearer this left the nearest enemy, and `guns` how many enemies
    could then fire at the tank."""

    tank: str
    path: tuple[Hex, ...]
    facing: Facing
    closed: int
    guns: int


@dataclass(frozen=True)
class Fired(Event, tag="tanks.fired"):
    """`line` is the shooter's hex and the target's, and `dice` their dice in the same order.

    On a table there is no line.
    """

    shot: Shot
    line: tuple[Hex, ...]
    dice: tuple[int, ...]
    effect: ShotResult
    damage: Damage | None


@dataclass(frozen=True)
class MovedOnTable(Event, tag="tanks.moved_on_table"):
    tank: str


@dataclass(frozen=True)
class Rallied(Event, tag="tanks.rallied"):
    tank: str


@dataclass(frozen=True)
class Smoked(Event, tag="tanks.smoked"):
    """On a table, `at` is empty."""

    tank: str
    at: Hex


@dataclass(frozen=True)
class SmokeCleared(Event, tag="tanks.smoke_cleared"):
    """The cloud that this tank laid on the table is gone."""

    tank: str


@dataclass(frozen=True)
class Repaired(Event, tag="tanks.repaired"):
    tank: str
    by: str


@dataclass(frozen=True)
class Exposed(Event, tag="tanks.exposed"):
    """A turnover left the tank open to fire."""

    tank: str


@dataclass(frozen=True)
class MoraleTested(Event, tag="tanks.morale_tested"):
    """A morale test. `faces` is empty where only the failures were given."""

    tank: str
    faces: tuple[int, ...]
    failures: int
    reversed_to: Hex


@dataclass(frozen=True)
class LeaderLost(Event, tag="tanks.leader_lost"):
    """`suit` left the track; it is empty if the track already was."""

    side: int
    suit: str


@dataclass(frozen=True)
class Arrived(Event, tag="tanks.arrived"):
    tank: str
    at: Hex


@dataclass(frozen=True)
class Escaped(Event, tag="tanks.escaped"):
    tank: str


@dataclass(frozen=True)
class Scored(Event, tag="tanks.scored"):
    side: int
    flags: tuple[Hex, ...]
    points: int


@dataclass(frozen=True)
class Snapshot(Event, tag="tanks.stood"):
    """How things stood as a turn closed. Turn 0 is the deployment."""

    turn: int
    tanks: tuple[Tank, ...]
    smoke: tuple[Hex, ...]


@dataclass(frozen=True)
class Taught(Event, tag="tanks.taught"):
    moment: Moment


@dataclass(frozen=True)
class BotsChanged(Event, tag="tanks.handed"):
    """From now on the bot plays these sides."""

    bots: tuple[int, ...]


@dataclass(frozen=True)
class TankCorrected(Event, tag="tanks.tank_corrected"):
    """The player gave a `fact` about a tank, which left it as it is `now`."""

    tank: str
    fact: str
    now: Tank


@dataclass(frozen=True)
class PointsCorrected(Event, tag="tanks.points_corrected"):
    side: int
    points: int


@dataclass(frozen=True)
class ActionsCorrected(Event, tag="tanks.actions_corrected"):
    tank: str
    actions: int


@dataclass(frozen=True)
class Ended(Event, tag="tanks.ended"):
    result: Result
