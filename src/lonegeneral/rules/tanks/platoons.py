"""Tank designs, platoons, and what they cost.

Manual: tanks.md, "Tanks".
"""

from dataclasses import dataclass, replace
from typing import Self

from lonegeneral.engine.checks import check_range, check_unique
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name, find, fold, quote
from lonegeneral.rules.tanks.hexes import Facing, Hex
from lonegeneral.rules.tracks.track import Gear, Leader, command_track

MOST_TANKS = 8
LONGEST_NAME = 24
LIMITS = {"move": (1, 4), "gun": (1, 5), "front": (0, 5), "side": (0, 5), "rear": (0, 5)}
CREWS = {2: "elite", 3: "veteran", 4: "regular", 5: "green"}

HULL_PRICE = 22
MOVE_FACTOR = {1: 0.88, 2: 1.0, 3: 1.05, 4: 1.1}
GUN_FACTOR = {1: 0.55, 2: 0.76, 3: 1.0, 4: 1.27, 5: 1.48}
ARMOUR_FACTOR = {"front": 1.25, "side": 1.07, "rear": 1.02}
"""What each point of armour multiplies the price by."""
NO_TURRET_FACTOR = 0.97
CREW_FACTOR = {2: 1.65, 3: 1.37, 4: 1.0, 5: 0.63}
SUIT_SHARE = 0.05
"""Each suit on the command track adds this share of the tanks' price."""


def tidy_name(named: object, name: str, what: str) -> None:
    """Store a frozen dataclass's name in its clean form."""
    object.__setattr__(named, "name", clean_name(name, what, LONGEST_NAME))


@dataclass(frozen=True)
class Design:
    """A kind of tank. One with no turret fires only into its front arc."""

    name: str
    move: int
    gun: int
    front: int
    side: int
    rear: int
    turret: bool = True

    def __post_init__(self) -> None:
        tidy_name(self, self.name, "the design's name")
        for stat, (low, high) in LIMITS.items():
            check_range(f"{self.name}'s {stat}", getattr(self, stat), low, high)
        if not self.front >= self.side >= self.rear:
            raise InputError(
                f"{self.name}'s armour is {self.front}/{self.side}/{self.rear}. The side can be "
                "no thicker than the front, and the rear no thicker than the side."
            )

    @property
    def armour(self) -> tuple[int, int, int]:
        return self.front, self.side, self.rear

    def price(self, quality: int = 4) -> int:
        """Points for one tank and its crew. A gun is worth more in a hull that lasts."""
        price = HULL_PRICE * MOVE_FACTOR[self.move] * GUN_FACTOR[self.gun] * CREW_FACTOR[quality]
        for arc, factor in ARMOUR_FACTOR.items():
            price *= factor ** getattr(self, arc)
        return round(price * (1 if self.turret else NO_TURRET_FACTOR))


STANDARD = (
    Design("Light", 3, 3, 2, 1, 0),
    Design("Medium", 2, 3, 3, 2, 1),
    Design("Heavy", 2, 4, 4, 3, 1),
    Design("Destroyer", 2, 4, 3, 1, 1, turret=False),
)


@dataclass(frozen=True)
class Member:
    """One tank of a platoon. The keys from `at` onwards are for scenarios."""

    name: str
    design: str = "Medium"
    quality: int = 4
    at: Hex = ""
    facing: Facing | None = None
    reserve: bool = False
    crippled: bool = False

    def __post_init__(self) -> None:
        tidy_name(self, self.name, "a tank's name")
        object.__setattr__(self, "at", self.at.strip().upper())
        check_range(f"{self.name}'s quality", self.quality, min(CREWS), max(CREWS))


@dataclass(frozen=True)
class Platoon:
    """Tanks under one command track. The leader rides in the first."""

    name: str
    tank: tuple[Member, ...]
    gear: Gear = "networked"
    leader: Leader = "trained"
    aggressiveness: int = 5
    design: tuple[Design, ...] = ()

    def __post_init__(self) -> None:
        tidy_name(self, self.name, "the platoon's name")
        if fold(self.name) in ("draw", "none", "both"):
            raise InputError(f"A platoon cannot be called {quote(self.name)}. Choose another name.")
        check_range("The number of tanks", len(self.tank), 1, MOST_TANKS)
        check_range("The aggressiveness", self.aggressiveness, 1, 10)
        check_unique("tanks", (member.name for member in self.tank))
        check_unique("designs", (design.name for design in self.design))
        for member in self.tank:
            self.design_of(member)

    def design_of(self, member: Member) -> Design:
        """The platoon's own design of that name or, failing that, the standard one."""
        known = {design.name: design for design in (*self.design, *STANDARD)[::-1]}
        return known[find(member.design, list(known)[::-1], "design called")]

    def with_designs(self) -> Self:
        """The platoon with its own copy of every design that it uses."""
        return replace(self, design=tuple(dict.fromkeys(map(self.design_of, self.tank))))

    def refitted(self, old: Design, new: Design) -> Self:
        """The platoon with one design in place of another."""
        members = (
            replace(m, design=new.name) if self.design_of(m) == old else m for m in self.tank
        )
        designs = (new if design == old else design for design in self.with_designs().design)
        return replace(self, tank=tuple(members), design=tuple(designs))

    @property
    def suits(self) -> tuple[str, ...]:
        return command_track(self.gear, self.leader)

    def price_of(self, member: Member) -> int:
        return self.design_of(member).price(member.quality)

    @property
    def command_price(self) -> int:
        """Gear and leader are priced by the suits that they put on the track."""
        return round(sum(map(self.price_of, self.tank)) * SUIT_SHARE * len(self.suits))

    @property
    def price(self) -> int:
        return sum(map(self.price_of, self.tank)) + self.command_price
