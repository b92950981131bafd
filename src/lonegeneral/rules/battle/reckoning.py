"""What an order is likely to come to: the chance of winning, and the dead.

It knows only what the screen shows. The exchange in hand is reckoned squad by squad, and those
after it army by army. `scripts/figures/orders.py` holds its figures to simulated battles.

Manual: battle.md, "The figures on an order".
"""

import math
from functools import cached_property
from typing import NamedTuple

from lonegeneral.engine.arithmetic import add_up
from lonegeneral.rules.battle import verdict
from lonegeneral.rules.battle.blows import Blows, Standing, Toll, above, bell
from lonegeneral.rules.battle.engagement import affordable, needed_to_hold
from lonegeneral.rules.battle.fighting_army import Armies
from lonegeneral.rules.battle.forces import SIDES
from lonegeneral.rules.battle.ground import LURE
from lonegeneral.rules.battle.orders import (
    BROUGHT_IN_RATE,
    FOILS,
    HOLD,
    INITIATIVE_BONUS,
    SEIZE_BONUS,
    Order,
    OrderName,
    aimed,
    drawn_to,
    edges,
)
from lonegeneral.rules.battle.state import Engagement, Exchange, SideState
from lonegeneral.rules.battle.tables import death_rate

Hands = tuple[tuple[OrderName, ...], tuple[OrderName, ...]]
Wounds = tuple[float, float]
"""A mean and a variance."""

# These were fitted to simulated battles.
_LATER_FIRE = 0.85
"""What is left of a later attack, once others have thinned its target."""
_LATER_SPREAD = 1.8
"""Later orders widen what can happen."""
_LATER_ON_ONE = 0.45
"""What is left of the later attacks on a squad that its commander wants to keep."""
_LATER_DOWN = 0.7
"""How many models go down later, for each that the share lost would suggest."""
_LAST_WORD = 1.1
"""The player's orders are worth more, for being given after the enemy's."""
_KEPT: dict[OrderName, tuple[float, float, float]] = {
    "seize": (0, 0, 0.07),
    "draw": (0, 0.3, 0),
    "pin": (-0.2, 0.45, 0),
    "mark": (0.4, 0, 0),
    "ground": (0, 0.3, 0),
    "all-out": (0.55, -0.25, 0),
}
"""The lead that a kept order earns: a part of our fire, a part of theirs, and a flat sum."""
_OPENING = 0.1
"""The lead that a foil earns beyond another order, as a part of both armies' fire."""
_SECOND_CHOICE = 0.3
"""What each further order in hand adds, against the one before it."""
_MARKED = 0.6
"""The chance that a commander who can will mark a squad on which the battle turns."""
_ROUT = 0.42
"""The chance that a beaten army's Aftermath leaves its injured behind."""
_MOST_TARGETS = 12
"""Later attacks are reckoned against this many of an army's largest squads."""


class Outlook(NamedTuple):
    """`dead` is for the whole battle, and counts those who would be left behind."""

    chance: float
    dead: float
    kills: float


class _After(NamedTuple):
    """Each side after the exchange in hand. `wounds` and `tolls` are by group."""

    shares: list[float]
    hands: list[tuple[OrderName, ...]]
    seized: list[int | None]
    wounds: list[dict[int, Wounds]]
    tolls: list[dict[int, Toll]]


class _Course(NamedTuple):
    """One way for the fight to end: how likely it is, and each side's share with its variance."""

    weight: float
    shares: list[float]
    variances: list[float]
    exchanges: int


class Reckoning:
    """One position, from the side whose order is due."""

    def __init__(
        self,
        blows: Blows,
        armies: Armies,
        sides: tuple[SideState, SideState],
        now: Engagement,
        hands: Hands,
    ) -> None:
        self.blows, self.armies, self.sides, self.now = blows, armies, sides, now
        compiled = self.compiled = blows.compiled
        self.hands = [
            tuple(o for o in hands[n] if o in _KEPT and o not in now.lines[n].spent) for n in SIDES
        ]
        self.groups = [
            {
                n: group
                for n in range(len(army.side.groups))
                if (group := Standing.of(army, n)).ranks
            }
            for army in armies
        ]
        self.shares = [army.share for army in armies]
        self.alive = [sum(group.alive for group in side.values()) for side in self.groups]
        self.fear = [sum(r.fear for g in side.values() for r in g.ranks) for side in self.groups]
        self.later = compiled.exchanges[compiled.exchanges.index(now.exchange) + 1 :]
        self._tolls: dict[tuple[int, int, float], Toll] = {}

    @cached_property
    def fire(self) -> list[list[dict[int, Wounds]]]:
        return [[self._later_fire(n, exchange) for exchange in self.later] for n in SIDES]

    def outlook(self, side: int, order: Order) -> Outlook:
        """If this side gives this order, and both then use what is left of their hands well."""
        enemy = 1 - side
        if order.name == "withdraw":
            kills = self._dead(enemy, self._down(enemy), HOLD)
            return Outlook(0, self._dead(side, self._down(side), order), kills)
        orders = [order if n == side else self.armies[n].order for n in SIDES]
        hands = [tuple(name for name in self.hands[n] if name != orders[n].name) for n in SIDES]
        seized = [
            orders[n].group if orders[n].name == "seize" else self.armies[n].seized for n in SIDES
        ]
        if order.foils(orders[enemy]):
            seized[enemy] = None if orders[enemy].name == "seize" else seized[enemy]
            orders[enemy] = HOLD
        wounds = [self._wounds(n, orders) for n in SIDES]
        tolls = [{g: self._toll(n, g, taken) for g, taken in wounds[n].items()} for n in SIDES]
        fire = [[_thinned(by_group, tolls[n]) for by_group in self.fire[n]] for n in SIDES]
        shares = [self.shares[n] - add_up(t.share for t in tolls[n].values()) for n in SIDES]
        variances = [add_up(t.variance for t in tolls[n].values()) for n in SIDES]
        after = _After(shares, hands, seized, wounds, tolls)
        courses = self._courses(shares, variances, fire, hands, 0 if side else _openings(hands))
        won = add_up(course.weight * self._first_wins(course, after) for course in courses)
        chance = 1 - won if side else won
        down = [self._down_by_the_end(n, after, courses) for n in SIDES]
        exposed, rate = down[side] - self._carried(side, order), self._rate(side)
        stranded = exposed * max(0, verdict.SHAKEN_ON - 1 - rate) / 6 * _ROUT * (1 - chance)
        dead = self._dead(side, down[side], order) + stranded
        return Outlook(chance, dead, self._dead(enemy, down[enemy], HOLD))

    def threat(self, side: int, group: int, target: int) -> float:
        """The share of the enemy that one group's attack would take, orders aside."""
        wounds = self._blow(side, self.now.exchange, group, target)
        return self.groups[1 - side][target].toll(*wounds).share

    def _down(self, side: int) -> int:
        return len(self.armies[side].wounds) - self.alive[side]

    def _carried(self, side: int, order: Order) -> int:
        return self._down(side) if order.name == "bring" else len(self.armies[side].carried)

    def _down_by_the_end(self, side: int, after: _After, courses: list[_Course]) -> float:
        left = add_up(course.weight * max(0, course.shares[side]) for course in courses)
        falling = add_up(toll.models for toll in after.tolls[side].values())
        later = _LATER_DOWN * max(0, 1 - left / max(after.shares[side], 1e-9))
        return self._down(side) + falling + (self.alive[side] - falling) * later

    def _dead(self, side: int, down: float, order: Order) -> float:
        rate = self._rate(side)
        return (down * rate - self._carried(side, order) * (rate - BROUGHT_IN_RATE)) / 6

    def _rate(self, side: int) -> int:
        own, enemy = self.sides[side], self.sides[1 - side]
        return death_rate(own.combat or 0, own.gamble, enemy.combat or 0, enemy.gamble)

    def _blow(
        self, side: int, exchange: Exchange, group: int, target: int, hit: int = 0, save: int = 0
    ) -> Wounds:
        ours, theirs = self.groups[side][group], self.groups[1 - side][target]
        hit, save = hit + self.armies[side].attack, save + self.armies[1 - side].defense
        return self.blows.on(side, exchange, ours, theirs, hit, save)

    def _wounds(self, side: int, orders: list[Order]) -> dict[int, Wounds]:
        """What each of this side's groups takes in the exchange in hand."""
        enemy, taken, decoy = 1 - side, dict[int, Wounds](), drawn_to(orders[side])
        for group, meant in enumerate(self.armies[enemy].targets):
            target = None if meant is None else aimed(orders[enemy], orders[side], group, meant)
            if target is None:
                continue
            drawn = 0.0
            if decoy is not None and decoy != target:
                # Each volley in turn goes to the decoy, if that still stands.
                blow = self._ordered(enemy, group, decoy, orders)
                volleys = self.blows.volleys(enemy, self.now.exchange, self.groups[enemy][group])
                mean, variance = taken.get(decoy, (0, 0))
                room = self.groups[side][decoy].wounds - 0.5 - mean
                for part in (n / volleys for n in range(volleys)):
                    drawn += above(room - part * blow[0], variance + part * blow[1]) / volleys
                taken[decoy] = mean + drawn * blow[0], variance + drawn * blow[1]
            blow, before = self._ordered(enemy, group, target, orders), taken.get(target, (0, 0))
            spread = (1 - drawn) * (blow[1] + drawn * blow[0] ** 2 / 2)
            taken[target] = before[0] + (1 - drawn) * blow[0], before[1] + spread
        return taken

    def _ordered(self, side: int, group: int, target: int, orders: list[Order]) -> Wounds:
        hit = save = 0
        for edge in edges(orders[side], orders[1 - side], target):
            hit, save = hit + edge.hit, save + edge.save
        return self._blow(side, self.now.exchange, group, target, hit, save)

    def _toll(self, side: int, group: int, wounds: Wounds) -> Toll:
        key = side, group, wounds[0]
        if key not in self._tolls:
            self._tolls[key] = self.groups[side][group].toll(*wounds)
        return self._tolls[key]

    def _pull(self, side: int, seized: int | None) -> dict[int, float]:
        """How likely each of this side's groups is to be picked as a target."""
        groups = self.compiled.sides[side].groups
        pull = {
            n: group.share * (LURE if n == seized else groups[n].lure)
            for n, group in self.groups[side].items()
        }
        total = add_up(pull.values())
        return {n: weight / total for n, weight in pull.items()}

    def _later_fire(self, side: int, exchange: Exchange) -> dict[int, Wounds]:
        """The share of the enemy that each of this side's groups would take in a later exchange."""
        pull = self._pull(1 - side, self.armies[1 - side].seized)
        most = affordable(_MOST_TARGETS, len(self.groups[side]))
        targets = sorted(pull, key=lambda n: -pull[n])[:most]
        total, fire = add_up(pull[n] for n in targets), {}
        for group in self.groups[side]:
            mean = square = 0.0
            for target in targets:
                wounds = self._blow(side, exchange, group, target)
                if not wounds[0]:
                    break
                toll = self.groups[1 - side][target].toll(*wounds)
                mean += pull[target] / total * toll.share
                square += pull[target] / total * (toll.variance + toll.share**2)
            if mean:
                fire[group] = mean * _LATER_FIRE, max(0, square - mean * mean) * _LATER_SPREAD
        return fire

    def _courses(
        self,
        shares: list[float],
        variances: list[float],
        fire: list[list[Wounds]],
        hands: list[tuple[OrderName, ...]],
        openings: float,
    ) -> list[_Course]:
        """The fight stops after this exchange, or after one of the later ones."""
        courses, weight, start = [], 1.0, shares
        kept = [_kept(hands[n], fire[n], fire[1 - n]) for n in SIDES]
        for step in range(len(self.later)):
            if self.compiled.breaking:
                stopped, going = _split(shares, variances, step)
                courses.append(stopped._replace(weight=weight * stopped.weight))
                weight, shares, variances = weight * going.weight, going.shares, going.variances
            vigour = [max(0, shares[n]) / max(start[n], 0.01) for n in SIDES]
            lead = (kept[0][step] * _LAST_WORD * vigour[0] - kept[1][step] * vigour[1]) / 2
            taken = [fire[1 - n][step][0] * vigour[1 - n] for n in SIDES]
            lead += openings * _OPENING * (taken[0] + taken[1]) / 2
            variances = [
                variances[n] * (1 + taken[1 - n] / max(shares[n], 0.2)) ** 2
                + fire[1 - n][step][1] * vigour[1 - n]
                for n in SIDES
            ]
            shares = [shares[0] - taken[0] + lead, shares[1] - taken[1] - lead]
        return [*courses, _Course(weight, shares, variances, len(self.later))]

    def _first_wins(self, course: _Course, after: _After) -> float:
        """Side 0's chance. A tie goes to whoever leads, so the lead need not be rounded."""
        if course.weight < 1e-4:
            return 0.5
        compiled, aim = self.compiled, self.compiled.objective
        if aim and aim.outright:
            return self._has_objective(course, after)
        margin: float = (self.sides[0].combat or 0) - (self.sides[1].combat or 0)
        scale = 0.1
        if compiled.options.winner == "weighed":
            margin, scale = margin + self._weighed(course, after), 100 / compiled.options.lead_step
        stakes = [(self._holds(n, course, after), SEIZE_BONUS * (1 - 2 * n)) for n in SIDES]
        if aim:
            margin -= aim.worth
            stakes.append((self._has_objective(course, after), 2 * aim.worth))
        ways = [(1.0, margin + scale * (course.shares[0] - course.shares[1]))]
        for chance, worth in (stake for stake in stakes if stake[0]):
            ways = [w for p, m in ways for w in ((p * chance, m + worth), (p * (1 - chance), m))]
        variance = scale**2 * (course.variances[0] + course.variances[1])
        return add_up(chance * above(margin, variance) for chance, margin in ways)

    def _weighed(self, course: _Course, after: _After) -> float:
        """What size, Fear and the initiative add for side 0, less what they add for side 1."""
        first, second = (side.points for side in self.compiled.sides)
        size = verdict.size_bonus(first, second) - verdict.size_bonus(second, first)
        fear = [
            (self.fear[n] - add_up(toll.fear for toll in after.tolls[n].values()))
            * max(0, min(1, course.shares[n] / max(after.shares[n], 0.01)))
            if self.fear[n]
            else 0
            for n in SIDES
        ]
        return size + max(-1, min(1, fear[0] - fear[1])) - INITIATIVE_BONUS

    def _holds(self, side: int, course: _Course, after: _After) -> float:
        """The chance that this side ends with ground that it has seized."""
        group, army = after.seized[side], self.compiled.sides[side]
        if group is None or group not in self.groups[side]:
            return 0
        needed = needed_to_hold(army, group) / army.points
        fatal = self.groups[side][group].wounds_to_fall_below(needed)
        return self._lasts(side, group, fatal, course, after) if fatal > 0 else 0

    def _has_objective(self, course: _Course, after: _After) -> float:
        """The chance that side 0 has it."""
        aim = self.compiled.objective
        assert aim
        if self.compiled.quarry:
            side, squad = self.compiled.quarry
            group = self.compiled.sides[side].group_of[squad]
            ranks = self.groups[side][group].ranks if group in self.groups[side] else ()
            upto = next((at + 1 for at, rank in enumerate(ranks) if rank.squad == squad), 0)
            fatal = sum(rank.wounds for rank in ranks[:upto])
            met = 1 - self._lasts(side, group, fatal, course, after) if upto else 1
        else:
            met = above(course.shares[aim.side] - aim.share, course.variances[aim.side])
        return 1 - met if aim.side else met

    def _lasts(self, side: int, group: int, fatal: float, course: _Course, after: _After) -> float:
        """The chance that a group takes fewer wounds than these, by the end."""
        mean, spread = after.wounds[side].get(group, (0, 0))
        enemy, exchanges = 1 - side, self.later[: course.exchanges]
        pull = self._pull(side, after.seized[side])[group] if exchanges else 0
        if exchanges and "mark" in after.hands[enemy]:
            pull += (1 - pull) * _MARKED / len(exchanges)
        for step, exchange in enumerate(exchanges):
            for attacker in self.fire[enemy][step]:
                vigour = (1 - after.tolls[enemy].get(attacker, Toll()).fire) * _LATER_ON_ONE
                blow, wide = self._blow(enemy, exchange, attacker, group)
                mean += pull * vigour * blow
                spread += pull * vigour * (wide + (1 - pull) * vigour * blow * blow)
        return above(fatal - 0.5 - mean, spread)


def _thinned(fire: dict[int, Wounds], tolls: dict[int, Toll]) -> Wounds:
    """A side's later fire, from those who are left."""
    mean = variance = 0.0
    for group, (blow, wide) in fire.items():
        left = 1 - tolls[group].fire if group in tolls else 1
        mean, variance = mean + left * blow, variance + left * wide
    return mean, variance


def _openings(hands: list[tuple[OrderName, ...]]) -> float:
    """The share of the enemy's hand that the player's can foil."""
    return sum(FOILS[name] in hands[1] for name in hands[0]) / max(1, len(hands[1]))


def _kept(hand: tuple[OrderName, ...], ours: list[Wounds], theirs: list[Wounds]) -> list[float]:
    """The lead that these orders will earn in each later exchange. The fiercest has first pick."""
    worth, left = [0.0] * len(ours), list(hand)
    for step in sorted(range(len(ours)), key=lambda n: -ours[n][0] - theirs[n][0]):
        own, enemy = ours[step][0], theirs[step][0]
        gains = ((_KEPT[o][0] * own + _KEPT[o][1] * enemy + _KEPT[o][2], o) for o in left)
        ranked = sorted(gains, reverse=True)
        for place, (gain, _) in enumerate(ranked):
            worth[step] += max(0, gain) * _SECOND_CHOICE**place
        left = [name for _, name in ranked[1:]]
    return worth


def _split(shares: list[float], variances: list[float], step: int) -> tuple[_Course, _Course]:
    """The fights in which an army has now broken, and those in which neither has."""
    going, means, spreads = 1.0, [], []
    for share, variance in zip(shares, variances, strict=True):
        spread = math.sqrt(variance) + 1e-9
        z = max(-5, min(8, (share - verdict.BREAKING_SHARE) / spread))
        unbroken = above(z, 1)
        shift = bell(z) / unbroken
        going *= unbroken
        means.append(share + spread * shift)
        spreads.append(variance * max(0, 1 - shift * (shift + z)))
    stop = max(1 - going, 1e-9)
    stopped = [(shares[n] - going * means[n]) / stop for n in SIDES]
    squares = (variances[n] + shares[n] ** 2 - going * (spreads[n] + means[n] ** 2) for n in SIDES)
    wide = [max(0, square / stop - stopped[n] ** 2) for n, square in enumerate(squares)]
    return _Course(1 - going, stopped, wide, step), _Course(going, means, spreads, step)
