"""The muster: resting the injured, choosing reserves, and spending RP.

Manual: campaign.md, "The gauntlet", "The refined economy".
"""

from dataclasses import replace

from lonegeneral.armies.factions import is_hero
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name
from lonegeneral.rules.campaign.events import Joining, Renamed
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.naming import place
from lonegeneral.rules.campaign.roster import cost_of, fielded, gaps, unit_of, worth
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, Orders, Soldier, Squad

ROSTER_CAP = 2
"""Where there is a limit on the points fielded, the roster holds at most this many times it."""


def found(ledger: Ledger) -> None:
    """Enlist the starting army."""
    units = [recruit.unit for recruit in ledger.setup.recruits]
    for unit in ledger.setup.army.units:
        joined_to = None if unit.joined_to is None else unit.joined_to + 1
        squad = ledger.raise_squad(units.index(replace(unit, joined_to=None)), joined_to)
        ledger.enlist(squad, list(range(unit.size)), "founded")


def headroom(setup: CampaignSetup, state: CampaignState, points: int) -> int:
    """As many of these points as the roster has room for."""
    limit = setup.limit(state.battle)
    return points if limit is None else min(points, ROSTER_CAP * limit - worth(setup, state))


def replacements(
    setup: CampaignSetup, state: CampaignState, points: int, only: int | None = None
) -> list[tuple[Squad, list[int]]]:
    """The gaps that these points fill, in every squad or in the one with the id `only`.

    The costliest models come first, so that the change goes on the cheapest.
    """
    left = headroom(setup, state, points)
    refills = []
    squads = [squad for squad in state.squads if only in (None, squad.id)]
    for squad in sorted(squads, key=lambda squad: -cost_of(setup, squad, 0)):
        slots = []
        for slot in gaps(setup, squad):
            if (cost := cost_of(setup, squad, slot)) <= left:
                left -= cost
                slots.append(slot)
        if slots:
            refills.append((squad, slots))
    return refills


def price(setup: CampaignSetup, refills: list[tuple[Squad, list[int]]]) -> int:
    return sum(cost_of(setup, squad, slot) for squad, slots in refills for slot in slots)


def fill_gaps(ledger: Ledger, points: int, how: Joining, only: int | None = None) -> None:
    for squad, slots in replacements(ledger.setup, ledger.state, points, only):
        ledger.enlist(squad, slots, how)


def affordable(setup: CampaignSetup, state: CampaignState) -> list[int]:
    """The indexes of the new units that can be bought, and whose models could be fielded."""
    points = headroom(setup, state, state.purse)
    limit = setup.limit(state.battle) or points
    return [
        index
        for index, recruit in enumerate(setup.recruits)
        if 0 < recruit.unit.cost <= points and recruit.costs[0] <= limit
    ]


def buy(ledger: Ledger, recruit: int) -> None:
    """Raise a new unit. A hero joins the first squad that has none."""
    setup, squads = ledger.setup, ledger.state.squads
    unit = setup.recruits[recruit].unit
    led = {squad.joined_to for squad in squads}
    free = (s.id for s in squads if unit_of(setup, s).size > 1 and s.id not in led)
    squad = ledger.raise_squad(recruit, next(free, None) if is_hero(unit) else None)
    ledger.enlist(squad, list(range(unit.size)), "bought")


def is_wiped_out(setup: CampaignSetup, state: CampaignState) -> bool:
    """Nobody is left, and nothing can be bought."""
    if any(squad.soldiers for squad in state.squads):
        return False
    return not (replacements(setup, state, state.purse) or affordable(setup, state))


def restable(setup: CampaignSetup, state: CampaignState) -> set[int]:
    """The injured in the field, provided that somebody fit is left to fight."""
    field = fielded(setup, state)
    ready = [s for _, s in state.roll_call() if s.orders not in ("reserve", "away")]
    if all(soldier.injured for soldier in ready):
        return set()
    return {soldier.id for soldier in ready if soldier.injured and soldier.id in field}


def rest(ledger: Ledger) -> None:
    injured = {s.id for _, s in ledger.state.roll_call() if s.injured and s.orders != "away"}
    ledger.change(injured, orders="reserve")


def may_withhold(setup: CampaignSetup, soldier: Soldier) -> bool:
    return soldier.orders != "away" and (soldier.injured or setup.options.reserves == "any")


def order(ledger: Ledger, soldiers: tuple[Soldier, ...], orders: Orders) -> None:
    """Send soldiers to the reserve or to the field."""
    setup = ledger.setup
    ids = {soldier.id for soldier in soldiers if may_withhold(setup, soldier)}
    ledger.change(ids, orders=orders)
    field = fielded(setup, ledger.state)
    if not field:
        raise InputError("Somebody must fight. Send another soldier to the field first.")
    if orders == "field" and not ids <= field:
        raise InputError(
            f"That would field more than the limit of {setup.limit(ledger.state.battle):,} "
            "points. Send others to the reserve first."
        )


def rename(ledger: Ledger, who: Squad | Soldier, typed: str) -> None:
    name = clean_name(typed)
    if isinstance(who, Squad):
        ledger.change_squad(who.id, name=name)
    else:
        ledger.change({who.id}, name=name, short=name)
    ledger.log(Renamed(who.name, name))


def disband(ledger: Ledger, squad: Squad) -> None:
    """Send a squad home. Nothing is refunded."""
    setup, state = ledger.setup, ledger.state
    where = place(setup, state, max(1, state.fought))
    for soldier in squad.soldiers:
        ledger.strike_off(soldier.id, how="discharged", battle=state.fought, place=where)
    ledger.set(squads=tuple(other for other in ledger.state.squads if other.id != squad.id))
    if squad.soldiers and not fielded(setup, ledger.state):
        raise InputError("Somebody must fight. Field another squad before disbanding this one.")
