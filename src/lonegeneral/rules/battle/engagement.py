"""A fight under orders: it stops before each exchange, with both armies' targets in view.

Manual: battle.md, "Orders", "What each order does", "Foiling an order".
"""

from dataclasses import replace

from lonegeneral.engine.arithmetic import add_up
from lonegeneral.engine.dice import Stream
from lonegeneral.engine.events import Event
from lonegeneral.rules.battle.compiled import CompiledBattle, CompiledSide
from lonegeneral.rules.battle.effects import Mode
from lonegeneral.rules.battle.exchanges import (
    EXCHANGES,
    WaveStart,
    fight_exchange,
    quarry_standing,
)
from lonegeneral.rules.battle.fighting_army import Armies, FightingArmy
from lonegeneral.rules.battle.forces import SIDES
from lonegeneral.rules.battle.orders import (
    HOLD,
    SEIZE_SHARE,
    WITHDRAW_SHARE,
    Order,
    OrderName,
    aimed,
)
from lonegeneral.rules.battle.profile import has
from lonegeneral.rules.battle.state import Engagement, Exchange, Line, SideState, Wounded
from lonegeneral.rules.battle.tables import recon_modifiers
from lonegeneral.rules.battle.verdict import EPSILON

MOST_SQUADS = 24
"""An order can go to the first so many squads that it could be of use on."""
_MOST_WORK = 2000
"""Weighing one use goes over every squad of both armies, so vast armies are offered fewer."""


def armies_of(
    compiled: CompiledBattle, sides: tuple[SideState, SideState], lines: tuple[Line, Line]
) -> Armies:
    """Both armies as the last exchange left them."""

    def army(n: int) -> FightingArmy:
        state, line = sides[n], lines[n]
        found = FightingArmy(compiled.sides[n], *recon_modifiers(state.recon or 0, state.stance))
        for hurt in line.wounded:
            found.wounds[hurt.model] = hurt.wounds
            found.last_wounds[hurt.model] = hurt.by, hurt.weapon, hurt.exchange
        found.targets, found.order = line.targets, line.order or HOLD
        found.seized, found.carried = line.seized, line.carried
        return found

    return army(0), army(1)


def next_exchange(
    compiled: CompiledBattle, armies: Armies, after: Exchange | None
) -> Exchange | None:
    """The next in which anyone can strike, unless the fight is over."""
    shares = armies[0].share, armies[1].share
    if after and compiled.stops(shares, quarry_standing(compiled, armies)):
        return None
    ahead = compiled.exchanges[compiled.exchanges.index(after) + 1 if after else 0 :]
    return next((e for e in ahead if any(_modes(army, e) for army in armies)), None)


def intentions(
    armies: Armies, side: int, exchange: Exchange, stream: Stream
) -> tuple[int | None, ...]:
    """For each group of this side, the enemy group that it means to strike, if it can strike."""
    modes, enemy = _modes(armies[side], exchange), WaveStart(armies[1 - side])
    return tuple(
        enemy.target(modes[group], stream) if group in modes else None
        for group in range(len(armies[side].side.groups))
    )


def _modes(army: FightingArmy, exchange: Exchange) -> dict[int, Mode]:
    """How each group that can strike in this exchange makes its heaviest attack."""
    volleys = (volley for wave in EXCHANGES[exchange] for volley in army.side.waves[wave])
    return {
        army.side.group_of[volley.squad]: volley.mode
        for volley in sorted(volleys, key=lambda volley: volley.attacks)
        if army.standing(volley.attackers)
    }


def uses(
    compiled: CompiledBattle,
    armies: Armies,
    now: Engagement,
    side: int,
    hand: tuple[OrderName, ...],
) -> list[Order]:
    """Every way in which an order still in hand could do something, and then no order at all."""
    ours, theirs = armies[side], armies[1 - side]
    own, enemy = (
        [n for n in range(len(army.side.groups)) if army.strength(n)] for army in (ours, theirs)
    )
    striking, attackers = bool(_strikers(ours, theirs)), _strikers(theirs, ours)
    marked = {theirs.order.group} if theirs.order.name == "mark" else set(theirs.targets)
    scored = not (compiled.objective and compiled.objective.outright)
    anyone_down = len(ours.standing(ours.everyone)) < len(ours.wounds)
    where: dict[OrderName, list[int] | list[None]] = {
        "seize": [n for n in own if scored and holds_ground(ours, n)],
        "draw": own if attackers and len(own) > 1 else [],
        "pin": [n for n in attackers if not _scouts(theirs.side, n)],
        "mark": enemy if striking else [],
        "ground": [n for n in own if n in marked and attackers],
        "all-out": [None] * striking,
        "bring": own if anyone_down else [],
        "withdraw": [None] * (ours.share <= WITHDRAW_SHARE + EPSILON),
    }
    left = (name for name in hand if name not in now.lines[side].spent)
    most = affordable(MOST_SQUADS, len(own) + len(enemy))
    return [*(Order(name, group) for name in left for group in where[name][:most]), HOLD]


def affordable(most: int, groups: int) -> int:
    """So many passes over these groups, or as few as one where they number hundreds."""
    return max(1, min(most, _MOST_WORK // max(1, groups)))


def _strikers(army: FightingArmy, enemy: FightingArmy) -> list[int]:
    """The groups that will strike, as the orders stand."""
    meant = ((group, target) for group, target in enumerate(army.targets) if target is not None)
    return [n for n, target in meant if aimed(army.order, enemy.order, n, target) is not None]


def _scouts(side: CompiledSide, group: int) -> bool:
    return has(side.squads[side.groups[group].squads[0]].profile.shared, "scout")


def holds_ground(army: FightingArmy, group: int) -> bool:
    """Whether this group has the strength to hold what it seizes."""
    return army.strength(group) >= needed_to_hold(army.side, group) - EPSILON


def needed_to_hold(side: CompiledSide, group: int) -> float:
    squads = (side.squads[squad] for squad in side.groups[group].squads)
    return SEIZE_SHARE * add_up(side.models[n].points for squad in squads for n in squad.models)


def given(now: Engagement, side: int, army: FightingArmy, order: Order) -> Engagement:
    """The fight once this side has its order. One that it foils is spent, and does nothing."""
    ours, theirs = _ordered(now.lines[side], army, order), now.lines[1 - side]
    if theirs.order and order.foils(theirs.order):
        seized = None if theirs.order.name == "seize" else theirs.seized
        theirs = replace(theirs, order=HOLD, seized=seized)
    return replace(now, lines=(theirs, ours) if side else (ours, theirs))


def _ordered(line: Line, army: FightingArmy, order: Order) -> Line:
    line = replace(line, order=order, spent=line.spent + (order.name,) * (order != HOLD))
    if order.name == "seize":
        return replace(line, seized=order.group)
    if order.name == "bring":
        standing = set(army.standing(army.everyone))
        return replace(line, carried=tuple(n for n in army.everyone if n not in standing))
    return line


def fight(
    compiled: CompiledBattle, armies: Armies, now: Engagement, stream: Stream
) -> tuple[Engagement, list[Event]]:
    """Roll the exchange for which both armies have their orders."""
    events = fight_exchange(compiled, armies, now.exchange, stream)

    def after(line: Line, army: FightingArmy) -> Line:
        wounded = (
            Wounded(n, army.wounds[n], *army.last_wounds[n]) for n in sorted(army.last_wounds)
        )
        return replace(line, wounded=tuple(wounded), targets=(), order=None)

    first, second = (after(now.lines[n], armies[n]) for n in SIDES)
    return Engagement(now.exchange, (first, second), (*now.fought, now.exchange)), events
