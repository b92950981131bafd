"""A battle on the table, as far as the app has been told of it. Side 0 is the player's.

Manual: campaign.md, "On the table".
"""

from dataclasses import dataclass
from typing import Literal

from lonegeneral.rules.campaign.table.missions import Layout, Mission
from lonegeneral.rules.pool.state import PoolState
from lonegeneral.rules.tracks.state import TracksState

Way = Literal["own", "tracks", "pool"]
"""The rules that run it: the player's own, Tracks and Turrets, or Deck and Pool."""
SECOND_WAVE = ", second wave"
"""What follows the name of a squad that comes again."""


@dataclass(frozen=True)
class Wounded:
    """A soldier's wounds. `by` is the id of the opponent who has the credit, if anybody has."""

    side: int
    soldier: int
    wounds: int
    by: int | None = None


@dataclass(frozen=True)
class TableBattle:
    """`wounded` is the casualty sheet, with the latest entry last.

    The enemy's last squads may be a second wave. `second_wave` has, for each of those, the index
    of the squad whose miniatures it uses.
    """

    way: Way
    mission: Mission
    layout: Layout
    second_wave: tuple[int, ...] = ()
    wounded: tuple[Wounded, ...] = ()
    tracks: TracksState | None = None
    pool: PoolState | None = None
