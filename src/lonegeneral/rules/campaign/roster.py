"""Reading the roster: what soldiers are worth, where the gaps are, and who takes the field.

Manual: campaign.md, "The gauntlet", "The refined economy".
"""

from collections.abc import Collection

from lonegeneral.armies.model import Unit
from lonegeneral.rules.campaign.operations.field import share_fielded
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, Soldier, Squad


def unit_of(setup: CampaignSetup, squad: Squad) -> Unit:
    return setup.recruits[squad.recruit].unit


def is_named(setup: CampaignSetup, squad: Squad) -> bool:
    """Whether it is no squad but a named hero, or one's successor."""
    unit = unit_of(setup, squad)
    return unit.size == 1 and unit.name in setup.ours.heroes


def on_foot(setup: CampaignSetup, squad: Squad) -> bool:
    return setup.recruits[squad.recruit].on_foot


def cost_of(setup: CampaignSetup, squad: Squad, slot: int) -> int:
    """A crew on foot is worth no points."""
    return 0 if squad.tank == "lost" else setup.recruits[squad.recruit].costs[slot]


def worth(setup: CampaignSetup, state: CampaignState, ids: Collection[int] | None = None) -> int:
    """The points of these soldiers, or of the whole roster."""
    total = 0
    for squad in (squad for squad in state.squads if squad.tank != "lost"):
        costs = setup.recruits[squad.recruit].costs
        total += sum([costs[s.slot] for s in squad.soldiers if ids is None or s.id in ids])
    return total


def gaps(setup: CampaignSetup, squad: Squad) -> list[int]:
    filled = {soldier.slot for soldier in squad.soldiers}
    return [slot for slot in range(unit_of(setup, squad).size) if slot not in filled]


def field_limit(setup: CampaignSetup, state: CampaignState) -> int | None:
    """The points that may take the field in the next battle. An operation has room for somebody."""
    share = share_fielded(setup, state)
    if share == 1:
        return setup.limit(state.battle)
    ready = (cost_of(setup, q, s.slot) for q, s in state.roll_call() if s.orders != "away")
    return max(round(share * setup.size * setup.growth(state.battle)), min(ready, default=0))


def fielded(setup: CampaignSetup, state: CampaignState) -> set[int]:
    """The ids of those who take the field.

    Where not all fit, those ordered to the field come first, then the fit, the promoted,
    the large and the longest serving. Soldiers who are away are recalled if there is nobody else.
    """
    ready = [pair for pair in state.mounted() if pair[1].orders not in ("reserve", "away")]
    ready = ready or [pair for pair in state.mounted() if pair[1].orders == "away"]
    room = field_limit(setup, state)
    most = setup.most_fielded if setup.has_missions else len(ready)
    if room is None or (worth(setup, state) <= room and len(ready) <= most):
        return {soldier.id for _, soldier in ready}

    def precedence(pair: tuple[Squad, Soldier]) -> tuple[bool, bool, int, bool, int]:
        squad, soldier = pair
        unordered, small = soldier.orders != "field", on_foot(setup, squad)
        return unordered, soldier.injured, -soldier.rank, small, -soldier.battles

    chosen: set[int] = set()
    for squad, soldier in sorted(ready, key=precedence):
        if (cost := cost_of(setup, squad, soldier.slot)) <= room and len(chosen) < most:
            room -= cost
            chosen.add(soldier.id)
    return chosen
