"""The facts of missions, beside those of the games themselves.

Manual: histories.md, "A mission", "Fates", "The muster".
"""

from dataclasses import dataclass
from typing import Literal

from lonegeneral.engine.events import Event
from lonegeneral.rules.campaign.missions.state import Mission
from lonegeneral.rules.campaign.state import TankState

Verdict = Literal["dead", "taken", "scarred", "injured", "shaken"]


@dataclass(frozen=True)
class SetOut(Event, tag="campaign.set_out"):
    """A mission begins. Its game's events follow, as far as `CameBack`.

    `names` has that of each soldier who goes, by what the game calls them or their tank.
    """

    mission: Mission
    place: str
    roster_points: int
    rested: int
    names: dict[str, str]

    @property
    def battle(self) -> int:
        return self.mission.number


@dataclass(frozen=True)
class CameBack(Event, tag="campaign.came_back"):
    """The mission, as its game ended."""

    mission: Mission


@dataclass(frozen=True)
class FateRolled(Event, tag="campaign.fate_rolled"):
    soldier: int
    name: str
    die: int
    modifier: int
    verdict: Verdict


@dataclass(frozen=True)
class Mended(Event, tag="campaign.mended"):
    """A soldier is healed or, if `tank` names it, their tank is repaired."""

    soldier: int
    name: str
    tank: str = ""
    paid: int = 0


@dataclass(frozen=True)
class TankHarmed(Event, tag="campaign.tank_harmed"):
    """A tank is left in this `state`. One that is lost takes its `worth` and `wargear` with it.

    One that was `towed` home had been abandoned.
    """

    soldier: int
    name: str
    tank: str
    state: TankState
    towed: bool = False
    worth: int = 0
    wargear: tuple[str, ...] = ()


@dataclass(frozen=True)
class Remounted(Event, tag="campaign.remounted"):
    """A crew on foot gets a new tank, which is worth what was `paid`."""

    soldier: int
    name: str
    tank: str
    design: str
    paid: int
