"""The orders, what each does to an exchange, and the manners in which commanders give them.

Manual: battle.md, "Orders", "Foiling an order".
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

OrderName = Literal[
    "seize", "draw", "pin", "mark", "ground", "all-out", "bring", "withdraw", "hold"
]
Manner = Literal["steady", "aggressive", "defensive", "rash", "idle"]
Policy = Literal["best", "random"]
CARE = 0.2
"""The chance of winning that the built-in player would give for the lives of its whole army."""
SETTLED = 0.03
"""A battle is as good as won, or lost, once the other result is no likelier than this."""
SEIZED = "Ground seized"
SEIZE_BONUS = 2
SEIZE_SHARE = 0.5
BROUGHT_IN_RATE = 1
WITHDRAW_SHARE = 0.8
"""An army with more than this standing must fight on, so that no pay is had for nothing."""
INITIATIVE = "Initiative"
INITIATIVE_BONUS = 2
"""What the enemy adds to win, for having to give its orders first."""


@dataclass(frozen=True)
class OrderKind:
    """One order. It is given `on` a squad with its heroes, or else to the whole army.

    That squad does not strike if it `halts`, and takes every attack if it `draws`. `hit` is added
    to the attacks on it, and `save` to its saves, or else to the army's own attacks and to every
    save. `aim` is added to all the attacks of the army that gives the order.
    """

    label: str
    brief: str
    rule: str
    on: Literal["own", "enemy", "army"] = "army"
    halts: bool = False
    draws: bool = False
    hit: int = 0
    save: int = 0
    aim: int = 0


ORDERS: dict[OrderName, OrderKind] = {
    "seize": OrderKind(
        "Seize the ground",
        "no strike; +2 if half of it lasts",
        "A squad does not strike, and draws fire from then on. "
        "+2 to win if it ends the fight with half its strength",
        "own",
        halts=True,
    ),
    "draw": OrderKind(
        "Draw their fire",
        "takes every attack until it falls",
        "One squad takes every enemy attack, until it falls",
        "own",
        draws=True,
    ),
    "pin": OrderKind(
        "Pin them",
        "it cannot strike; you have −1 to hit",
        "An enemy squad does not strike, but the whole army has −1 to hit",
        "enemy",
        halts=True,
        aim=-1,
    ),
    "mark": OrderKind(
        "Mark the target",
        "all attack it, with +2 to hit",
        "Every attack goes to one enemy squad, with +2 to hit",
        "enemy",
        draws=True,
        hit=2,
    ),
    "ground": OrderKind(
        "Go to ground",
        "+2 to saves, −1 to be hit",
        "One squad has +2 to saves, and is −1 to be hit",
        "own",
        hit=-1,
        save=2,
    ),
    "all-out": OrderKind(
        "All out",
        "+1 to hit; all have −1 to saves",
        "The army has +1 to hit, and both armies have −1 to saves",
        hit=1,
        save=-1,
    ),
    "bring": OrderKind(
        "Bring them in",
        "no strike; the downed die only on a 1",
        "A squad does not strike. Those who are down so far die only on a 1, "
        "and are not left behind",
        "own",
        halts=True,
    ),
    "withdraw": OrderKind(
        "Withdraw",
        "lose now; nobody is left behind",
        "The battle is lost now, and nobody is left behind",
    ),
    "hold": OrderKind("No order", "keep your hand for later", "Keep your orders for later"),
}
TAUGHT: tuple[OrderName, ...] = ("seize", "draw", "pin", "mark", "ground", "all-out")
"""The orders that win battles. Each army has only some of them."""
MERCIES: tuple[OrderName, ...] = ("bring", "withdraw")
"""The orders that spare lives. A player always has both."""
FOILS: dict[OrderName, OrderName] = {
    "pin": "all-out",
    "all-out": "ground",
    "ground": "pin",
    "mark": "seize",
    "seize": "draw",
    "draw": "mark",
}
"""Each order that wins battles foils one that was given before it, on whichever squads."""


@dataclass(frozen=True)
class Order:
    """An order as it is given. `group` is an index of the `groups` of the side that it is on."""

    name: OrderName = "hold"
    group: int | None = None

    @property
    def kind(self) -> OrderKind:
        return ORDERS[self.name]

    @property
    def value(self) -> str:
        """As it is typed: "pin:2" is on the enemy's second squad."""
        return self.name if self.group is None else f"{self.name}:{self.group + 1}"

    def side(self, giver: int) -> int:
        """The side that it is on."""
        return 1 - giver if self.kind.on == "enemy" else giver

    def foils(self, other: "Order") -> bool:
        return FOILS.get(self.name) == other.name


HOLD = Order()


class Edge(NamedTuple):
    """What one order adds to an attack's rolls to hit, and to the saves against it."""

    order: OrderName
    hit: int
    save: int


def drawn_to(defender: Order) -> int | None:
    """The group that takes every attack on its army, for as long as it stands."""
    return defender.group if defender.kind.draws and defender.kind.on == "own" else None


def aimed(attacker: Order, defender: Order, group: int, target: int) -> int | None:
    """Whom a group strikes that meant to strike `target`, unless its fire is drawn."""
    ours, theirs = ORDERS[attacker.name], ORDERS[defender.name]
    if ours.halts and ours.on == "own" and attacker.group == group:
        return None
    if theirs.halts and theirs.on == "enemy" and defender.group == group:
        return None
    return attacker.group if ours.draws and ours.on == "enemy" else target


def edges(attacker: Order, defender: Order, target: int) -> list[Edge]:
    """What both armies' orders do to an attack on this group."""
    ours, theirs = ORDERS[attacker.name], ORDERS[defender.name]
    named = ours.on == "army" or (ours.on == "enemy" and attacker.group == target)
    found = [Edge(attacker.name, ours.aim + ours.hit * named, ours.save * named)]
    if theirs.on == "army":
        found.append(Edge(defender.name, 0, theirs.save))
    elif theirs.on == "own" and defender.group == target:
        found.append(Edge(defender.name, theirs.hit, theirs.save))
    return [edge for edge in found if edge.hit or edge.save]


@dataclass(frozen=True)
class MannerKind:
    """A commander who `favours` an order gives it even where another is a little better."""

    summary: str
    favours: tuple[OrderName, ...] = ()


MANNERS: dict[Manner, MannerKind] = {
    "steady": MannerKind("gives whichever order looks best"),
    "aggressive": MannerKind("favours orders that attack", ("seize", "mark", "all-out")),
    "defensive": MannerKind("favours orders that protect", ("draw", "pin", "ground")),
    "rash": MannerKind("gives orders without a thought"),
    "idle": MannerKind("gives no orders"),
}
