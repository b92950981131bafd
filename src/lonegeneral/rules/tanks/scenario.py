"""A scenario: a map, two platoons, and what each is fighting for.

Manual: tanks.md, "Winning".
"""

from dataclasses import dataclass, field
from typing import Literal

from lonegeneral.engine.checks import PlacedError, check_range, check_unique, within
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name, find, quote
from lonegeneral.rules.tanks.board import Board, board_of
from lonegeneral.rules.tanks.hexes import Hex
from lonegeneral.rules.tanks.platoons import Platoon
from lonegeneral.rules.tanks.scale import Scale

Damage = Literal["tracks", "gun"]
GoalKind = Literal["destroy", "hold", "escape", "rescue", "hunt", "delay"]
Moment = Literal[
    "start",
    "clear",
    "skewed",
    "face_card",
    "orders",
    "turnover",
    "first_joker",
    "second_joker",
    "shot",
    "turn",
    "leader_lost",
]
"""When a lesson is shown: the first time that this happens."""

TURNOVER_PRICE = 1
GOAL_KEYS: dict[GoalKind, tuple[str, ...]] = {
    "destroy": (),
    "hold": ("hexes", "count"),
    "escape": ("hexes", "count"),
    "rescue": ("hexes", "tank"),
    "hunt": ("tank",),
    "delay": (),
}
"""What each kind of goal needs."""
_MISSING = {
    "hexes": "This goal needs its flags or exits. Mark them on the map.",
    "count": "This goal needs a number: the points to score, or the tanks to get out.",
    "tank": "This goal needs a tank. Pick one.",
}


@dataclass(frozen=True)
class Goal:
    """A side's way to win, beside breaking the enemy."""

    kind: GoalKind = "destroy"
    hexes: tuple[Hex, ...] = ()
    count: int = 0
    tank: str = ""

    def __post_init__(self) -> None:
        spots = dict.fromkeys(spot.strip().upper() for spot in self.hexes)
        object.__setattr__(self, "hexes", tuple(spots))
        for key in ("hexes", "count", "tank"):
            if bool(getattr(self, key)) != (key in GOAL_KEYS[self.kind]):
                verb = "needs" if key in GOAL_KEYS[self.kind] else "has no use for"
                raise PlacedError(
                    f"a goal of the kind {self.kind} {verb} the key {quote(key)}.",
                    key,
                    plain=_MISSING[key] if verb == "needs" else "",
                )
        if self.count:
            check_range("The count", self.count, 1, 99)

    def lets_out(self, tank: str) -> bool:
        """Whether this tank may leave by an exit."""
        return self.kind == "escape" or (self.kind == "rescue" and tank == self.tank)

    def is_exit(self, tank: str, spot: Hex) -> bool:
        """Whether this tank leaves the map by ending a move here."""
        return spot in self.hexes and self.lets_out(tank)


@dataclass(frozen=True)
class Force(Platoon):
    """A platoon in a scenario."""

    goal: Goal = field(default_factory=Goal)


@dataclass(frozen=True)
class Lesson:
    when: Moment
    title: str
    text: str


@dataclass(frozen=True)
class Scenario:
    """`order` places it in the list of scenarios. `first` names the side that starts."""

    title: str
    map: str
    side: tuple[Force, ...]
    briefing: str = ""
    turns: int = 12
    first: str = ""
    order: int = 100
    lesson: tuple[Lesson, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", clean_name(self.title, "the title"))
        check_range("The number of turns", self.turns, 1, 40)
        if len(self.side) != 2:
            raise InputError(f"a scenario has two sides, not {len(self.side)}.")
        check_unique("sides", self.names)
        check_unique("tanks", (m.name for force in self.side for m in force.tank))
        if self.first:
            object.__setattr__(self, "first", find(self.first, self.names, "side called"))
        if all(force.goal.kind == "delay" for force in self.side):
            raise PlacedError(
                "only one side can win by delay. Give the other another goal.",
                "side",
                1,
                "goal",
                "kind",
            )
        self._check_places()
        for n, (force, enemy) in enumerate((self.side, self.side[::-1])):
            with within("side", n, "goal"):
                self._check_goal(force, enemy)

    @property
    def board(self) -> Board:
        return board_of(self.map)

    @property
    def names(self) -> list[str]:
        return [force.name for force in self.side]

    @property
    def flags(self) -> tuple[Hex, ...]:
        held = (force.goal for force in self.side if force.goal.kind == "hold")
        return tuple(dict.fromkeys(flag for goal in held for flag in goal.hexes))

    def flag_name(self, flag: Hex) -> str:
        """What a flag is called on a table, which has no hexes."""
        return f"flag {self.flags.index(flag) + 1}" if self.flags[1:] else "the flag"

    def _check_places(self) -> None:
        taken: dict[Hex, str] = {}
        with within("map"):
            board_of(self.map)
        for side, force in enumerate(self.side):
            if force.tank[0].reserve:
                raise PlacedError(
                    f"{force.tank[0].name} leads, so it cannot be in reserve.",
                    "side",
                    side,
                    "tank",
                    0,
                    "reserve",
                )
            for n, member in enumerate(force.tank):
                with within("side", side, "tank", n, "at"):
                    self._check_hex(member.at, f'{member.name}\'s "at"', member.name)
                    if taken.setdefault(member.at, member.name) != member.name:
                        raise InputError(
                            f"{taken[member.at]} and {member.name} are both at {member.at}. "
                            "A hex holds one tank."
                        )

    def _check_goal(self, force: Force, enemy: Force) -> None:
        goal = force.goal
        for spot in goal.hexes:
            with within("hexes"):
                self._check_hex(spot, f"A hex of {force.name}'s goal", f"{force.name}'s goal")
        if goal.kind == "escape":
            check_range(f"The count of {force.name}'s goal", goal.count, 1, len(force.tank))
        if goal.tank:
            owner = enemy if goal.kind == "hunt" else force
            names = [member.name for member in owner.tank]
            object.__setattr__(goal, "tank", find(goal.tank, names, f"tank of {owner.name} called"))

    def _check_hex(self, spot: Hex, what: str, who: str) -> None:
        if not self.board.passable(spot):
            cause = "water" if spot in self.board.terrain else "not on the map"
            raise PlacedError(
                f"{what} is {quote(spot)}, which is {cause}. Name a dry hex by its column's "
                'letter and its row\'s number, such as "C4".',
                plain=f"{who} is at {quote(spot)}, which is {cause}. Move it to a dry hex.",
            )


@dataclass(frozen=True)
class TanksSetup:
    """`bots` are the sides that the app plays at the start. `turnover_price` is what a shot at
    an exposed tank adds. With a `scale`, the battle is fought with miniatures. The `damaged` tanks
    start so."""

    scenario: Scenario
    bots: tuple[int, ...] = ()
    turnover_price: int = TURNOVER_PRICE
    scale: Scale | None = None
    damaged: tuple[tuple[str, Damage], ...] = ()

    def __post_init__(self) -> None:
        if self.scale and self.bots:
            raise InputError("The bot cannot see your table. With miniatures, you play both sides.")
        check_range("The turnover price", self.turnover_price, 0, 6)
        for side in self.bots:
            check_range("A bot's side", side, 0, 1)
