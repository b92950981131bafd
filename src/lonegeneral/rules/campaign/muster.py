"""The muster: resting the injured, choosing reserves, and spending RP.

Manual: campaign.md, "The gauntlet", "The refined economy".
"""

from collections.abc import Iterable
from dataclasses import replace

from lonegeneral.armies.heroes import is_hero
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name
from lonegeneral.rules.campaign import market
from lonegeneral.rules.campaign.events import Joining, Renamed
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.naming import NewNames, place, with_new_names
from lonegeneral.rules.campaign.roster import (
    cost_of,
    field_limit,
    fielded,
    gaps,
    is_named,
    unit_of,
    worth,
)
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, Orders, Soldier, Squad
from lonegeneral.rules.campaign.table import activating

Refill = tuple[Squad, list[int]]
"""A squad, and the slots in it that are to be filled."""
ROSTER_CAP = 2
"""Where there is a limit on the points fielded, the roster holds at most this many times it."""


def found(ledger: Ledger) -> None:
    """Enlist the starting army. Each XP in its list is a point of merit."""
    units = {recruit.unit: index for index, recruit in enumerate(ledger.setup.recruits)}
    for unit in ledger.setup.army.units:
        joined_to = None if unit.joined_to is None else unit.joined_to + 1
        squad = ledger.raise_squad(units[replace(unit, joined_to=None)], joined_to)
        ledger.enlist(squad, list(range(unit.size)), "founded", merit=unit.xp)


def headroom(setup: CampaignSetup, state: CampaignState, points: int) -> int:
    """As many of these points as the roster has room for."""
    limit = setup.limit(state.battle)
    return points if limit is None else min(points, ROSTER_CAP * limit - worth(setup, state))


def replacements(setup: CampaignSetup, state: CampaignState, points: int) -> list[Refill]:
    """The gaps that these points fill. Nobody is hired to miss the last battle."""
    idle = state.modifiers.detached if state.battle == setup.battles else ()
    squads = (squad for squad in state.squads if squad.id not in idle)
    return _refills(setup, squads, headroom(setup, state, points))


def squad_refills(setup: CampaignSetup, state: CampaignState) -> dict[int, list[Refill]]:
    """By a squad's id, the gaps that the purse would fill if it went on that squad alone."""
    points = headroom(setup, state, state.purse)
    return {q.id: refills for q in state.squads if (refills := _refills(setup, [q], points))}


def _refills(setup: CampaignSetup, squads: Iterable[Squad], points: int) -> list[Refill]:
    """The costliest models come first, so that the change goes on the cheapest."""
    refills = []
    for squad in sorted(squads, key=lambda squad: -cost_of(setup, squad, 0)):
        slots = []
        for slot in gaps(setup, squad):
            if (cost := cost_of(setup, squad, slot)) <= points:
                points -= cost
                slots.append(slot)
        if slots:
            refills.append((squad, slots))
    return refills


def price(setup: CampaignSetup, refills: list[Refill]) -> int:
    return sum(cost_of(setup, squad, slot) for squad, slots in refills for slot in slots)


def fill_gaps(ledger: Ledger, refills: Iterable[Refill], how: Joining) -> None:
    for squad, slots in refills:
        ledger.enlist(squad, slots, how)


def affordable(setup: CampaignSetup, state: CampaignState) -> list[int]:
    """The indexes of the new units that can be bought, and whose models could be fielded."""
    points = headroom(setup, state, state.purse)
    limit = setup.limit(state.battle) or points
    in_camp = market.in_camp(setup, state)
    return [
        index
        for index, recruit in enumerate(setup.recruits)
        if 0 < recruit.unit.cost <= points
        and recruit.costs[0] <= limit
        and recruit.for_sale
        and (index in in_camp or not recruit.hireling)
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
    if any(state.mounted()):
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


def withholdable(setup: CampaignSetup, state: CampaignState) -> set[int]:
    """The ids of those who may stay back: the injured or, under a limit, anybody."""
    anybody = field_limit(setup, state) is not None
    return {s.id for _, s in state.mounted() if s.orders != "away" and (s.injured or anybody)}


def order(ledger: Ledger, soldiers: tuple[Soldier, ...], orders: Orders) -> None:
    """Send soldiers to the reserve or to the field."""
    setup = ledger.setup
    ids = {soldier.id for soldier in soldiers} & withholdable(setup, ledger.state)
    ledger.change(ids, orders=orders)
    field = fielded(setup, ledger.state)
    if not _can_fight(ledger.state, field):
        raise InputError(
            f"Somebody must fight. Send another {setup.vocabulary.soldier} to the field first."
        )
    if orders == "field" and not ids <= field:
        raise InputError(
            f"That would field more than the limit of {field_limit(setup, ledger.state):,} "
            f"{setup.vocabulary.money if setup.warband else 'points'}. "
            "Send others to the reserve first."
        )


def _can_fight(state: CampaignState, field: set[int]) -> bool:
    """Whether the field has anybody in it but those whom a story has sent away."""
    return any(s.id in field and s.orders != "away" for _, s in state.roll_call())


def rename(ledger: Ledger, who: Squad | Soldier, typed: str) -> None:
    name = clean_name(typed)
    if name == who.name:
        return
    squad = (
        who if isinstance(who, Squad) else next(q for q, s in ledger.state.roll_call() if s is who)
    )
    renamed: NewNames = {}
    if hero := is_named(ledger.setup, squad) and bool(squad.soldiers):
        who, renamed = squad.soldiers[0], {squad.name: name}
        ledger.change_squad(squad.id, name=name)
    soldier = None if isinstance(who, Squad) else who.id
    renamed[soldier or who.name] = name
    if soldier:
        ledger.change({soldier}, name=name, short=name)
    else:
        ledger.change_squad(who.id, name=name)
    if battle := ledger.state.current_battle:
        forces = with_new_names(battle.forces[0], renamed), battle.forces[1]
        table = battle.table
        if table and table.tracks:
            table = replace(table, tracks=activating.renamed(table.tracks, battle.forces, forces))
        ledger.set(current_battle=replace(battle, forces=forces, table=table))
    ledger.log(Renamed(who.name, name, soldier, hero))


def disband(ledger: Ledger, squad: Squad) -> None:
    """Send a squad home. Nothing is refunded."""
    setup, state = ledger.setup, ledger.state
    where = place(setup, state, max(1, state.fought))
    for soldier in squad.soldiers:
        ledger.strike_off(soldier.id, how="discharged", battle=state.fought, place=where)
    ledger.remove_squad(squad.id)
    if squad.soldiers and not _can_fight(ledger.state, fielded(setup, ledger.state)):
        raise InputError(
            f"Somebody must fight. Field another {setup.vocabulary.squad} before this one goes."
        )
