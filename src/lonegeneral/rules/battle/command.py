"""Running a fight under orders: whose order is due, what each would come to, and the next step.

Manual: battle.md, "Orders", "The enemy's orders".
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.events import Event
from lonegeneral.rules.battle import engagement
from lonegeneral.rules.battle.blows import Blows
from lonegeneral.rules.battle.combat import conclude
from lonegeneral.rules.battle.compiled import CompiledBattle
from lonegeneral.rules.battle.events import Aimed, FightResolved, Ordered
from lonegeneral.rules.battle.fighting_army import Armies
from lonegeneral.rules.battle.forces import SIDES, BattleSetup
from lonegeneral.rules.battle.hand import hand
from lonegeneral.rules.battle.orders import FOILS, HOLD, MANNERS, SETTLED, TAUGHT, Order, OrderName
from lonegeneral.rules.battle.reckoning import Hands, Reckoning
from lonegeneral.rules.battle.state import BattleState, Engagement, Exchange, Line

Change = tuple[BattleState, Sequence[Event]]
_FAVOUR = 0.04
"""The chance of winning that a commander gives up for an order that suits their manner."""
_WARINESS = 0.5
"""How often the enemy expects to be foiled, where the player holds the order that would do it."""


@dataclass(frozen=True)
class Use:
    """An order that could be given, its outlook, and what the built-in player makes of that."""

    order: Order
    chance: float
    dead: float
    kills: float
    merit: float


class Commanders:
    """Both commanders of one battle. The enemy's order is given first, and the player's last."""

    def __init__(self, setup: BattleSetup, compiled: CompiledBattle) -> None:
        self.setup, self.compiled, self._blows = setup, compiled, Blows(compiled)
        first, second = (hand(setup.forces[n], compiled.sides[n]) for n in SIDES)
        self.hands: Hands = first, second
        self._weighed: tuple[BattleState, list[Use]] | None = None

    def due(self, state: BattleState) -> int:
        assert state.engagement
        return 1 if state.engagement.lines[1].order is None else 0

    def armies(self, state: BattleState) -> Armies:
        assert state.engagement
        return engagement.armies_of(self.compiled, state.sides, state.engagement.lines)

    def reckoning(self, state: BattleState) -> Reckoning:
        assert state.engagement
        first, second = (
            () if self.setup.forces[n].manner == "idle" else self.hands[n] for n in SIDES
        )
        return Reckoning(
            self._blows, self.armies(state), state.sides, state.engagement, (first, second)
        )

    def uses(self, state: BattleState) -> list[Use]:
        """What the side that is due could order, the best first."""
        if self._weighed and self._weighed[0] is state:
            return self._weighed[1]
        assert state.engagement
        reckoning = self.reckoning(state)
        side, armies, now = self.due(state), reckoning.armies, state.engagement
        care, uses = self.setup.forces[side].care / len(armies[side].wounds), []
        for order in engagement.uses(self.compiled, armies, now, side, self.hands[side]):
            chance, dead, kills = reckoning.outlook(side, order)
            # Rounding keeps the last digits, which differ between machines, out of every choice.
            merit = round(chance - care * dead, 6)
            uses.append(Use(order, round(chance, 4), round(dead, 4), round(kills, 4), merit))
        uses.sort(key=lambda use: (-use.merit, use.order != HOLD))
        self._weighed = state, uses
        return uses

    def settled(self, state: BattleState) -> Literal["won", "lost", ""]:
        """Whether the side that is due is as good as sure to win, or to lose, whatever it does."""
        uses = self.uses(state)
        if all(use.chance <= SETTLED for use in uses):
            return "lost"
        return "won" if any(u.order == HOLD and u.chance >= 1 - SETTLED for u in uses) else ""

    def by_manner(self, state: BattleState, tie_breaks: Stream | None = None) -> Order:
        """The order of whoever is due. The player's own commander gives the best."""
        side = self.due(state)
        force = self.setup.forces[side]
        manner = force.manner or force.doctrine
        if manner == "idle":
            return HOLD
        if manner == "rash" and tie_breaks:
            return self.at_random(state, tie_breaks)
        favours, uses = MANNERS[manner].favours, self.uses(state)
        feared = self._foilable(state) if side else ()
        foiled = next(use.merit for use in uses if use.order == HOLD)

        def appeal(use: Use) -> float:
            risk = _WARINESS * (use.merit - foiled) * (use.order.name in feared)
            return use.merit - max(0, risk) + _FAVOUR * (use.order.name in favours)

        return max(uses, key=appeal).order

    def _foilable(self, state: BattleState) -> list[OrderName]:
        """The enemy's orders that the player still has the means to foil."""
        assert state.engagement
        spent = state.engagement.lines[0].spent
        return [FOILS[name] for name in self.hands[0] if name in FOILS and name not in spent]

    def at_random(self, state: BattleState, stream: Stream) -> Order:
        """Any order that could help to win, on any squad where it would do something."""
        uses = [use.order for use in self.uses(state) if use.order.name in TAUGHT]
        names = [name for name in TAUGHT if any(order.name == name for order in uses)]
        name = stream.pick(names) if names else None
        return stream.pick([order for order in uses if order.name == name] or [HOLD])

    def begin(self, state: BattleState, dice: Dice) -> Change:
        """The Combat totals are known, and the fight opens."""
        opening = Engagement(self.compiled.exchanges[0])
        return self._go_on(replace(state, phase="orders", engagement=opening), dice, None)

    def give(self, state: BattleState, order: Order, dice: Dice, unasked: bool = False) -> Change:
        """The order that is due, and all that follows until another is the player's to give."""
        now, side, uses = state.engagement, self.due(state), self.uses(state)
        assert now
        by_order = {use.order: use for use in uses}
        surest = max(uses, key=lambda use: use.chance)
        ordered = Ordered(
            now.exchange,
            side,
            order,
            hand=tuple(o for o in self.hands[side] if o not in now.lines[side].spent),
            chance=by_order[order].chance,
            unordered=by_order[HOLD].chance,
            surest=surest.order,
            surest_chance=surest.chance,
            unasked=unasked,
        )
        now = engagement.given(now, side, self.armies(state)[side], order)
        state, events = replace(state, engagement=now), list[Event]()
        if order.name == "withdraw":
            state, more = self._end(state, dice, side)
        elif side:
            state, more = self._unasked(state, dice)
        else:
            stream = dice.at(*self.setup.place, "fight", now.exchange)
            now, events = engagement.fight(self.compiled, self.armies(state), now, stream)
            state, more = self._go_on(replace(state, engagement=now), dice, now.exchange)
        return state, (ordered, *events, *more)

    def _go_on(self, state: BattleState, dice: Dice, after: Exchange | None) -> Change:
        now, armies = state.engagement, self.armies(state)
        assert now
        exchange = engagement.next_exchange(self.compiled, armies, after)
        if exchange is None:
            return self._end(state, dice)
        stream = dice.at(*self.setup.place, "targets", exchange)
        ours, theirs = (engagement.intentions(armies, n, exchange, stream) for n in SIDES)
        lines: tuple[Line, Line] = (
            replace(now.lines[0], targets=ours),
            replace(now.lines[1], targets=theirs),
        )
        state = replace(state, engagement=Engagement(exchange, lines, now.fought))
        state, events = self._unasked(state, dice)
        return state, (Aimed(exchange, (ours, theirs)), *events)

    def _unasked(self, state: BattleState, dice: Dice) -> Change:
        """Give the order that is due, if it is the app's to give or it would decide nothing.

        The first order of a battle is always the player's, and so is the order to withdraw.
        """
        assert state.engagement
        side = self.due(state)
        if self.setup.forces[side].automatic:
            whim = dice.at(*self.setup.place, "order", state.engagement.exchange, side)
            return self.give(state, self.by_manner(state, whim), dice)
        best, *others = self.uses(state)
        if not others:
            return self.give(state, HOLD, dice)
        if state.engagement.fought and self.settled(state) and best.order.name != "withdraw":
            return self.give(state, best.order, dice, unasked=True)
        return state, ()

    def _end(self, state: BattleState, dice: Dice, withdrew: int | None = None) -> Change:
        assert state.engagement
        stream, fought = dice.at(*self.setup.place, "fates"), state.engagement.fought
        armies = self.armies(state)
        fight = conclude(self.compiled, armies, state.sides, fought, stream, withdrew)
        resolved = FightResolved(fight, state.renamed)
        return replace(state, phase="aftermath", fight=fight, engagement=None), (resolved,)
