"""What a campaign's set-up holds of a warband or a platoon.

Manual: histories.md, "A warband", "A platoon".
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from lonegeneral.rules.pool.missions.book import MissionBook
from lonegeneral.rules.pool.setting import Profile, Setting, Warband
from lonegeneral.rules.tanks.platoons import Design, Platoon

if TYPE_CHECKING:
    from lonegeneral.rules.pool.missions.balancing import Gauge


@dataclass(frozen=True)
class WarbandTerms:
    """`figures` has a profile for each of the set-up's recruits. `seed` draws the missions."""

    seed: int
    warband: Warband
    enemy: Warband
    setting: Setting
    book: MissionBook
    figures: tuple[Profile, ...]
    stats: bool = False

    @cached_property
    def gauges(self) -> dict[int, "Gauge"]:
        """By a mission's seed, the simulated games that have been played of it."""
        return {}


@dataclass(frozen=True)
class PlatoonTerms:
    """`designs` has one for each of the set-up's recruits, and `names` are for new tanks."""

    platoon: Platoon
    designs: tuple[Design, ...]
    names: tuple[str, ...]
