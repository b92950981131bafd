"""Where a battle stands.

Manual: tanks.md, "A turn", "Tanks".
"""

import dataclasses
from dataclasses import dataclass, replace
from typing import Any, Literal

from lonegeneral.rules.tanks.hexes import Facing, Hex
from lonegeneral.rules.tanks.scenario import Damage as Damage
from lonegeneral.rules.tanks.scenario import Moment
from lonegeneral.rules.tanks.shots import Sighting
from lonegeneral.rules.tracks.events import TurnEnded
from lonegeneral.rules.tracks.field import Field

Status = Literal["active", "reserve", "wrecked", "abandoned", "escaped"]
LOST: tuple[Status, ...] = ("wrecked", "abandoned")
Ending = Literal[
    "broken", "held", "escaped", "rescued", "hunted", "foiled", "time", "conceded", "agreed"
]


@dataclass(frozen=True)
class Tank:
    """A tank in play. `target` is the tank that it last fired at.

    With miniatures, `at` and `facing` stay as the tank was deployed.
    """

    name: str
    side: int
    at: Hex
    facing: Facing
    status: Status = "active"
    damage: Damage | None = None
    rattled: bool = False
    exposed: bool = False
    crippled: bool = False
    has_smoke: bool = True
    target: str = ""

    @property
    def lost(self) -> bool:
        return self.status in LOST


@dataclass(frozen=True)
class PendingShot:
    """A shot that waits for its dice. It has a `sighting` where the player gave that."""

    target: str
    aimed: bool
    sighting: Sighting | None = None


@dataclass(frozen=True)
class Table:
    """What the player has said of a battle with miniatures, and has yet to say."""

    led: tuple[str, ...] = ()
    """The tanks within range of their leader."""
    target: str = ""
    """A target that waits for its sighting."""
    unmeasured: tuple[str, ...] = ()
    """The friends that may be near a tank that has exploded."""
    closing: TurnEnded | None = None
    """The end of a turn, which waits until each flag has one of `holders`."""
    holders: tuple[int | None, ...] = ()


@dataclass(frozen=True)
class Result:
    winner: int | None
    ending: Ending


@dataclass(frozen=True)
class TanksState:
    field: Field
    tanks: tuple[Tank, ...]
    bots: tuple[int, ...] = ()
    smoke: dict[Hex, int] = dataclasses.field(default_factory=dict)
    """Each cloud, by its hex or, on a table, its tank; and the turn at whose end it clears."""
    points: tuple[int, ...] = (0, 0)
    actions: int = 0
    """What the acting tank has left."""
    fired: bool = False
    aim: PendingShot | None = None
    testing: tuple[str, ...] = ()
    """The tanks that still owe a morale test."""
    tests: int = 0
    """Morale tests so far, which gives each its place among the dice."""
    taught: tuple[Moment, ...] = ()
    result: Result | None = None
    table: Table | None = None

    @property
    def turn(self) -> int:
        """A turn lasts until its flags are scored, though the field is ready for the next."""
        return self.table.closing.turn if self.table and self.table.closing else self.field.turn

    @property
    def on_table(self) -> Table:
        assert self.table, "the battle is on hexes"
        return self.table

    def tank(self, name: str) -> Tank:
        for tank in self.tanks:
            if tank.name == name:
                return tank
        raise KeyError(name)

    def active(self, side: int) -> list[Tank]:
        return [tank for tank in self.tanks if tank.side == side and tank.status == "active"]

    @property
    def acting(self) -> Tank:
        assert self.field.attempt, "no tank is activating"
        return self.tank(self.field.attempt.model)

    @property
    def occupied(self) -> set[Hex]:
        return {tank.at for tank in self.tanks if tank.status == "active"}

    @property
    def wrecks(self) -> set[Hex]:
        return {tank.at for tank in self.tanks if tank.lost}

    def with_tank(self, name: str, /, **changes: Any) -> "TanksState":
        tanks = (replace(t, **changes) if t.name == name else t for t in self.tanks)
        return replace(self, tanks=tuple(tanks))
