"""A fight under orders as it waits for one: who means to strike whom, and what could be done."""

from dataclasses import dataclass
from functools import cached_property

from lonegeneral.engine.dice import Stream
from lonegeneral.engine.text import signed
from lonegeneral.rules.battle.combat import conclude
from lonegeneral.rules.battle.command import Commanders, Use
from lonegeneral.rules.battle.exchanges import EXCHANGES
from lonegeneral.rules.battle.orders import (
    FOILS,
    HOLD,
    ORDERS,
    SEIZED,
    Order,
    aimed,
    drawn_to,
)
from lonegeneral.rules.battle.questions import (
    AS_GOOD_AS,
    chance_text,
    group_title,
    order_brief,
    order_figures,
    order_label,
)
from lonegeneral.rules.battle.state import BattleState
from lonegeneral.rules.battle.tables import recon_modifiers
from lonegeneral.story.battle.account import Account

BUTTONS = 3
MOST_INTENTIONS = 50
"""Of each army's attacks, only so many of the heaviest are told."""
_WORTH_A_BUTTON = 0.01, 0.2
"""How much surer, or how many lives cheaper, an order must be than the best, to stand beside it."""
_AGAINST_YOU = {
    "seize": "They add 2 if that squad ends with half its strength.",
    "draw": "All your attacks go to that squad, until it falls.",
    "pin": "That squad cannot strike, but the enemy has −1 to hit.",
    "mark": "All their attacks go to that squad, with +2 to hit.",
    "ground": "That squad has +2 to saves, and is −1 to be hit.",
    "all-out": "They have +1 to hit, and both armies have −1 to saves.",
}
_BADGES = {
    "draw": "Draws fire",
    "pin": "Pinned",
    "mark": "Marked",
    "ground": "In cover",
    "bring": "Fetching",
}


@dataclass(frozen=True)
class Intention:
    """A group's attack, once the orders given so far are obeyed. `share` is the harm to expect."""

    side: int
    group: int
    target: int
    share: float
    sentence: str


@dataclass(frozen=True)
class Offer:
    """One use of an order, in words. `squad` is the side and the group that it is on."""

    order: Order
    label: str
    brief: str
    on: str
    squad: tuple[int, int] | None
    figures: tuple[str, str]
    change: str
    foils_theirs: bool

    @property
    def foils(self) -> str:
        return ORDERS[FOILS[self.order.name]].label if self.order.name in FOILS else ""


class Situation:
    """For the side whose order is due."""

    def __init__(self, account: Account, state: BattleState) -> None:
        assert state.engagement
        self.account, self.state, self.now = account, state, state.engagement
        self._commanders = Commanders(account.setup, account.compiled)
        self.side = self._commanders.due(state)
        self._armies = self._commanders.armies(state)
        self._uses = self._commanders.uses(state)
        self._hold = next(use for use in self._uses if use.order == HOLD)
        self._settled = self._commanders.settled(state)
        self._theirs = self.now.lines[1 - self.side].order or HOLD

    @cached_property
    def intentions(self) -> list[Intention]:
        """The enemy's, the heaviest first, and then our own."""
        reckoning, found = self._commanders.reckoning(self.state), []
        for side in (1 - self.side, self.side):
            ours, theirs, attacks = self._armies[side], self._armies[1 - side], []
            for group, meant in enumerate(ours.targets):
                target = None if meant is None else aimed(ours.order, theirs.order, group, meant)
                if target is not None:
                    target = target if (decoy := drawn_to(theirs.order)) is None else decoy
                    attacks.append((reckoning.threat(side, group, target), group, target))
            found += [
                Intention(side, group, target, share, self._will(side, group, target))
                for share, group, target in sorted(attacks, key=lambda a: -a[0])[:MOST_INTENTIONS]
            ]
        return found

    def badges(self) -> dict[tuple[int, int], list[str]]:
        """What to write on a group: the order that is on it, its ground, or that it is hunted."""
        found: dict[tuple[int, int], list[str]] = {}
        compiled = self.account.compiled
        if compiled.quarry:
            side, squad = compiled.quarry
            found[side, compiled.sides[side].group_of[squad]] = ["Objective"]
        for side, army in enumerate(self._armies):
            if army.seized is not None:
                found.setdefault((side, army.seized), []).append("Seizing")
            if army.order.group is not None and army.order.name in _BADGES:
                on = army.order.side(side), army.order.group
                found.setdefault(on, []).append(_BADGES[army.order.name])
        return found

    def their_order(self) -> tuple[str, str] | None:
        """The enemy's order and its rule, if it has been given."""
        order = self.now.lines[1 - self.side].order
        if order is None:
            return None
        label = order_label(self.account.setup.forces, 1 - self.side, order)
        return label, _AGAINST_YOU.get(order.name, "")

    def opening(self) -> str:
        """The order of ours that foils the enemy's, and whether it can still be given."""
        name = next((name for name, other in FOILS.items() if other == self._theirs.name), None)
        if name is None or name not in self._commanders.hands[self.side]:
            return ""
        label = f"“{ORDERS[name].label}”"
        if any(use.order.name == name for use in self._uses):
            return f"{label} would foil it."
        spent = name in self.now.lines[self.side].spent
        return f"{label} would foil it, but is {'spent' if spent else 'of no use now'}."

    def if_foiled(self) -> list[str]:
        """The attacks that the enemy's order has changed, as they would be without it."""
        if not any(use.order.foils(self._theirs) for use in self._uses):
            return []
        shown = {one.sentence for one in self.intentions}
        return [
            sentence
            for side, army in enumerate(self._armies)
            for group, meant in enumerate(army.targets[:MOST_INTENTIONS])
            if meant is not None and (sentence := self._will(side, group, meant)) not in shown
        ]

    def their_hand(self) -> list[str]:
        """The orders that the enemy has yet to give."""
        enemy = 1 - self.side
        hand = self._commanders.hands[enemy]
        return [ORDERS[name].label for name in hand if name not in self.now.lines[enemy].spent]

    def spent(self) -> list[str]:
        return [ORDERS[name].label for name in self.now.lines[self.side].spent]

    def score(self) -> str:
        """The totals if the fight ended now, with what makes them up."""
        compiled, aim = self.account.compiled, self.account.setup.objective
        if aim and aim.outright:
            return ""
        fight = conclude(compiled, self._armies, self.state.sides, (), Stream(("as it stands",)))
        named = {SEIZED: "ground"} | ({aim.name: "objective"} if aim else {})

        def total(side: int) -> str:
            army = fight.sides[side]
            parts = "".join(
                f" {signed(b.amount)} {named.get(b.name, b.name.lower())}" for b in army.bonuses
            )
            return (
                f"{army.score} (roll {self.state.sides[side].combat}{parts})"
                if parts
                else str(army.score)
            )

        return f"As it stands: {total(self.side)} against {total(1 - self.side)}."

    def recon(self) -> str:
        """What the scouts did to the dice, which no screen has stopped to show."""
        told = []
        for name, side in zip(self.account.names, self.state.sides, strict=True):
            attack, defense = recon_modifiers(side.recon or 0, side.stance)
            if attack or defense:
                told.append(f"{name} has {signed(attack)} to hit and {signed(defense)} to saves")
        return f"After Recon, {'; '.join(told)}." if told else ""

    def offers(self) -> list[Offer]:
        """Every use, the best first."""
        return [self._offer(use) for use in self._uses]

    def buttons(self) -> list[Offer]:
        """The best use, one that foils theirs, the surest, the safest, and then other orders."""
        best, (surer, cheaper) = self._uses[0], _WORTH_A_BUTTON
        fighting = [use for use in self._uses if use.order.name != "withdraw"]
        surest = max(fighting, key=lambda use: use.chance)
        safest = min(fighting, key=lambda use: use.dead)
        picked = [best]
        if not best.order.foils(self._theirs):
            picked += [use for use in fighting if use.order.foils(self._theirs)][:1]
        picked += [surest] * (surest.chance >= best.chance + surer and surest not in picked)
        picked += [safest] * (safest.dead <= best.dead - cheaper and safest not in picked)
        for use in self._uses:
            if all(use.order.name != other.order.name for other in picked):
                picked.append(use)
        return [self._offer(use) for use in sorted(picked[:BUTTONS], key=self._uses.index)]

    def unordered(self) -> str:
        return chance_text(self._hold.chance)

    def prospect(self) -> str:
        """What stands under the question."""
        return (
            AS_GOOD_AS[self._settled] if self._settled else f"With none, you win {self.unordered()}"
        )

    def _offer(self, use: Use) -> Offer:
        order, forces = use.order, self.account.setup.forces
        squad = None if order.group is None else (order.side(self.side), order.group)
        fights = order.name != "withdraw" and not self._settled
        change = int(chance_text(use.chance)[:-1]) - int(self.unordered()[:-1])
        return Offer(
            order=order,
            label=order.kind.label,
            brief=order_brief(self.account.compiled, self.now.exchange, order),
            on=group_title(forces, *squad) if squad else "",
            squad=squad,
            figures=order_figures(use, forces[self.side], bool(self._settled)),
            change=signed(change) if change and fights else "",
            foils_theirs=order.foils(self._theirs),
        )

    def _will(self, side: int, group: int, target: int) -> str:
        sides, the = self.account.compiled.sides, self.account.the
        squads = sides[side].groups[group].squads
        volleys = [
            v
            for w in EXCHANGES[self.now.exchange]
            for v in sides[side].waves[w]
            if v.squad in squads
        ]
        charges = 2 * sum(v.attacks for v in volleys if v.mode == "melee") > sum(
            v.attacks for v in volleys
        )
        who, whom = the(side, squads[0]), the(1 - side, sides[1 - side].groups[target].squads[0])
        return f"{who[0].upper()}{who[1:]} will {'charge' if charges else 'fire on'} {whom}."
