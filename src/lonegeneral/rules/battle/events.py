"""What happened in a battle.

Soldiers are given by id and squads by index. Dice that come by the hundred are strings of digits.

Manual: battle.md, "The three phases", "One attack".
"""

from dataclasses import dataclass

from lonegeneral.engine.events import Event
from lonegeneral.rules.battle.orders import Order, OrderName
from lonegeneral.rules.battle.shot import Modifier
from lonegeneral.rules.battle.state import Bonus, Exchange, Fight, NewName, Outcome
from lonegeneral.rules.battle.tables import Phase


@dataclass(frozen=True)
class TableRolled(Event, tag="battle.rolled"):
    """An army's 2d6. There are no `faces` where the player gave only their sum."""

    phase: Phase
    side: int
    faces: tuple[int, ...]
    bonuses: tuple[Bonus, ...]
    total: int


@dataclass(frozen=True)
class Chose(Event, tag="battle.chose"):
    phase: Phase
    side: int
    choice: str


@dataclass(frozen=True)
class Aimed(Event, tag="battle.aimed"):
    """Before an exchange under orders: for each group of each side, whom it meant to strike."""

    exchange: Exchange
    targets: tuple[tuple[int | None, ...], tuple[int | None, ...]]


@dataclass(frozen=True)
class Ordered(Event, tag="battle.ordered"):
    """An order given from this `hand`, and the side's chance of winning as it was then reckoned.

    `unordered` is its chance with no order, and the `surest` order had the best chance of all.
    An order that was `unasked` was given for the player, the battle being settled.
    """

    exchange: Exchange
    side: int
    order: Order
    hand: tuple[OrderName, ...]
    chance: float
    unordered: float
    surest: Order
    surest_chance: float
    unasked: bool = False


@dataclass(frozen=True)
class Fall:
    """One soldier brought down by another."""

    soldier: int
    by: int


@dataclass(frozen=True)
class Fired(Event, tag="battle.fired"):
    """One weapon type of one squad, against one enemy squad.

    Each die has the face that it needed at the same place in the matching string. The last
    `bonus_attacks` attack dice were earned by sixes. The first `piercing` saves were against hits
    of 6, and those at `rerolled` first showed a 6. Saves stop when the target has nobody left.
    `hit_on` and the two saves are the squad's numbers with every modifier, and may pass 1 to 6.
    """

    exchange: Exchange
    wave: int
    side: int
    squad: int
    weapon: str
    melee: bool
    target: int
    modifiers: tuple[Modifier, ...]
    hit_on: int
    attack_dice: str
    attack_needs: str
    bonus_attacks: int
    hits: int
    save_on: int
    six_save_on: int
    save_dice: str
    save_needs: str
    piercing: int
    rerolled: tuple[int, ...]
    regeneration_dice: str
    wounds: int
    wounded: tuple[int, ...]
    falls: tuple[Fall, ...]


@dataclass(frozen=True)
class Exchanged(Event, tag="battle.exchanged"):
    """An exchange ended, with these shares of points standing."""

    exchange: Exchange
    standing: tuple[float, float]


@dataclass(frozen=True)
class Clashed(Event, tag="battle.clashed"):
    """Under combat=single: each soldier's two dice and what they needed, in the force's order."""

    side: int
    attack_dice: str
    attack_needs: str
    defense_dice: str
    defense_needs: str


@dataclass(frozen=True)
class FightResolved(Event, tag="battle.fought"):
    """This and `Ended` carry the names given so far, since each is told on its own."""

    fight: Fight
    renamed: tuple[NewName, ...] = ()


@dataclass(frozen=True)
class Ended(Event, tag="battle.ended"):
    outcome: Outcome
    renamed: tuple[NewName, ...] = ()


@dataclass(frozen=True)
class Renamed(Event, tag="battle.renamed"):
    was: str
    now: NewName


@dataclass(frozen=True)
class Conceded(Event, tag="battle.conceded"):
    side: int
