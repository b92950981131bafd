"""What the app is told of a battle on the table, and the fates that it then rolls.

Manual: campaign.md, "On the table".
"""

from dataclasses import dataclass

from lonegeneral.engine.events import Event
from lonegeneral.rules.battle.state import Fight
from lonegeneral.rules.campaign.table.missions import Layout, Mission
from lonegeneral.rules.campaign.table.state import Way


@dataclass(frozen=True)
class TableSet(Event, tag="campaign.table.set"):
    way: Way
    mission: Mission
    layout: Layout
    second_wave: bool = False


@dataclass(frozen=True)
class Marked(Event, tag="campaign.table.marked"):
    """`who` now has `wounds` of the `tough` that bring them down. With none, they stand again.

    A whole `squad` is marked only as down, or as standing.
    """

    side: int
    who: str
    wounds: int
    tough: int
    squad: bool = False


@dataclass(frozen=True)
class Credited(Event, tag="campaign.table.credited"):
    """Somebody of this `side` was brought down `by` an opponent, or with "" by nobody known."""

    side: int
    who: str
    by: str
    squad: bool = False


@dataclass(frozen=True)
class FatesRolled(Event, tag="campaign.table.fates"):
    fight: Fight
