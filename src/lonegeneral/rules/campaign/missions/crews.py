"""A platoon's crews: their Quality, their leader, and the command track that they make.

Manual: histories.md, "A platoon".
"""

from collections.abc import Sequence
from itertools import product

from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import Soldier, Squad
from lonegeneral.rules.tanks.platoons import CREWS
from lonegeneral.rules.tracks.track import GEAR, LEADERS, MOST_SUITS, Gear, Leader, filled_boxes

NEW_CREW = 4
"""The Quality of one that is hired."""
Crews = Sequence[tuple[Squad, Soldier]]


def trained_quality(setup: CampaignSetup, soldier: Soldier) -> int:
    assert setup.platoon
    founders = setup.platoon.platoon.tank
    began = founders[soldier.id - 1].quality if soldier.id <= len(founders) else NEW_CREW
    return max(min(CREWS), began - sum(perk.quality for perk in setup.perks(soldier)))


def quality(setup: CampaignSetup, soldier: Soldier, inspired: int = 0) -> int:
    """An injured crew is one worse."""
    changed = trained_quality(setup, soldier) + soldier.injured - inspired
    return max(min(CREWS), min(max(CREWS), changed))


def grade(setup: CampaignSetup, soldier: Soldier) -> Leader:
    """Anybody but the first leader is inept at leading, until they are promoted."""
    assert setup.platoon
    began = LEADERS["trained" if soldier.rank else "inept"]
    if soldier.id == 1:
        began = max(began, LEADERS[setup.platoon.platoon.leader])
    steps = min(LEADERS["gifted"], began + sum(perk.leader for perk in setup.perks(soldier)))
    return next(name for name, boxes in LEADERS.items() if boxes == steps)


def leader_first(setup: CampaignSetup, crews: Crews) -> list[tuple[Squad, Soldier]]:
    """The best leader leads, or of equals the longest serving."""
    leader = max(crews, key=lambda pair: (LEADERS[grade(setup, pair[1])], -pair[1].id))
    return [leader, *(pair for pair in crews if pair is not leader)]


def radios(setup: CampaignSetup, crews: Crews) -> int:
    return sum(perk.radios for _, soldier in crews for perk in setup.perks(soldier))


def command(setup: CampaignSetup, crews: Crews, combat: int = 0) -> tuple[Gear, Leader]:
    """The gear that these tanks' radios make, and their leader's grade.

    Each point of `combat` is a suit more, by the least change to those.
    """
    carried = radios(setup, crews)
    gear = next(name for name in reversed(GEAR) if GEAR[name] <= carried)
    leader = grade(setup, leader_first(setup, crews)[0][1])
    wanted = max(0, min(MOST_SUITS, filled_boxes(gear, leader) + combat))
    return min(
        (pair for pair in product(GEAR, LEADERS) if filled_boxes(*pair) == wanted),
        key=lambda p: (abs(GEAR[p[0]] - GEAR[gear]), abs(LEADERS[p[1]] - LEADERS[leader])),
    )
