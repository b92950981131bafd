"""An army, as a list describes it, and how large one may be."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from lonegeneral.armies.kinds import Kind
from lonegeneral.engine.checks import check_range
from lonegeneral.engine.errors import InputError

MAX_BYTES = 5_000_000
MAX_MODELS = 5_000
MAX_ATTACKS = 100_000
MAX_RULES = 200_000
MAX_COST = 1_000_000
MAX_RATING = 1_000
MAX_RANGE = 1_000
MAX_WARNINGS = 20
BEST_STAT, WORST_STAT = 2, 6

# Rules whose rating is a number of extra dice: they count against the limit on attacks.
_DICE_RULES = frozenset({"Impact", "Ravage", "Caster", "Wizard", "Psychic"})


@dataclass(frozen=True)
class Rule:
    """A special rule. On a unit, `count` is how many of its models have it."""

    name: str
    rating: int | str | None = None
    count: int = 1

    def __post_init__(self) -> None:
        check_models(self.count)
        check_range(f"The count of {self.name}", self.count, 1, MAX_MODELS)
        if isinstance(self.rating, int):
            check_range(f"The rating of {self.name}", self.rating, -MAX_RATING, MAX_RATING)


@dataclass(frozen=True)
class Weapon:
    """One type of weapon. `count` is the whole unit's, `attacks` each one's; range 0 is melee."""

    name: str
    count: int
    range: int
    attacks: int
    rules: tuple[Rule, ...] = ()

    def __post_init__(self) -> None:
        check_attacks(self.count * self.attacks)
        check_range(f"The count of {self.name}", self.count, 1, MAX_ATTACKS)
        check_range(f"The attacks of {self.name}", self.attacks, 0, MAX_ATTACKS)
        check_range(f"The range of {self.name}", self.range, 0, MAX_RANGE)


@dataclass(frozen=True)
class Unit:
    """One squad. A hero's `joined_to` is the index, in its army, of the unit that it has joined.

    `gear` names its mounts, weapon teams and other items, for show: whatever they give is already
    in `rules` and `weapons`. `xp` is its experience in a campaign list, and `book_name` what its
    book calls a unit that the player has renamed. Neither makes it a different unit.
    """

    name: str
    size: int
    quality: int
    defense: int
    cost: int
    rules: tuple[Rule, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    joined_to: int | None = None
    gear: tuple[Rule, ...] = ()
    xp: int = field(default=0, compare=False)
    book_name: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        check_models(self.size)
        check_range("Size", self.size, 1, MAX_MODELS)
        check_range("Quality", self.quality, BEST_STAT, WORST_STAT)
        check_range("Defense", self.defense, BEST_STAT, WORST_STAT)
        check_range("Cost", self.cost, 0, MAX_COST)

    @property
    def model_toughs(self) -> tuple[int, ...]:
        """Each model's Tough, 1 for a plain one. Models with a Tough of their own come first."""
        return tuple(max(1, tough) for tough in tough_ratings(self.rules, self.size))

    @property
    def tough(self) -> int:
        """The Tough of the commonest model."""
        counts = Counter(self.model_toughs)
        return max(sorted(counts), key=counts.__getitem__)

    @property
    def attacks(self) -> int:
        """The dice of all its weapons, and of the rules that add dice."""
        return sum(weapon.count * weapon.attacks for weapon in self.weapons) + sum(
            rule.count * max(0, rule.rating)
            for rule in self.rules
            if rule.name in _DICE_RULES and isinstance(rule.rating, int)
        )


@dataclass(frozen=True)
class Army:
    """A list of units. `faction` names the faction whose names and look it takes on, if any.

    `kind` is what the player has said that it is, and `book` the books that its list named.
    """

    name: str
    units: tuple[Unit, ...]
    system: str = ""
    faction: str = ""
    kind: Kind | None = None
    book: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        limits = LimitCounter()
        for unit in self.units:
            limits.add(unit)
            squad = unit.joined_to
            if squad is not None and not (
                0 <= squad < len(self.units) and self.units[squad].joined_to is None
            ):
                raise InputError(
                    f"{unit.name} can only join another unit of its army that has joined nobody."
                )

    @property
    def points(self) -> int:
        return sum(unit.cost for unit in self.units)

    @property
    def models(self) -> int:
        return sum(unit.size for unit in self.units)


@dataclass(frozen=True)
class Guess:
    """Something that a list left open, and a sentence on how it was taken.

    `places` are those of the unit that it concerns and of its copies, or none for the whole list.
    `names` are the rules or gear in question, or the code page that was used.
    """

    about: Literal["weapons", "rules", "gear", "join", "size", "cost", "encoding", "book"]
    text: str
    names: tuple[str, ...] = ()
    places: tuple[int, ...] = ()


@dataclass(frozen=True)
class Reading:
    """What a file held. A book is a catalogue to pick from: its army has one of each unit.

    `remarks` tell of what was skipped or does not add up; `guesses` can be corrected.
    """

    army: Army
    remarks: tuple[str, ...] = ()
    is_book: bool = False
    guesses: tuple[Guess, ...] = ()

    @property
    def warnings(self) -> tuple[str, ...]:
        """All that a player should be told."""
        texts = list(dict.fromkeys(guess.text for guess in self.guesses))
        if len(texts) > MAX_WARNINGS:
            more = len(texts) - MAX_WARNINGS
            texts[MAX_WARNINGS:] = [f"And {more:,} more: see the preview in the barracks."]
        return (*self.remarks, *texts)


class LimitCounter:
    """Running totals, which refuse an army as soon as it passes a limit."""

    def __init__(self) -> None:
        self.models = self.attacks = self.rules = 0

    def add(self, unit: Unit, copies: int = 1) -> None:
        self.models += copies * unit.size
        self.attacks += copies * unit.attacks
        self.rules += copies * (
            len(unit.rules) + len(unit.gear) + sum(1 + len(w.rules) for w in unit.weapons)
        )
        check_models(self.models)
        check_attacks(self.attacks)
        check_rules(self.rules)


def tough_ratings(rules: Iterable[Rule], size: int) -> list[int]:
    """Each model's Tough ratings added up, highest first; 0 for a model with none.

    A Tough that the whole unit has, as from a mount, adds to every model's. One that only some
    have, as from a weapon team, goes to models that have no other such.
    """
    shared = 0
    some: Counter[int] = Counter()
    for rule in rules:
        if rule.name == "Tough" and isinstance(rule.rating, int):
            if rule.count >= size:
                shared += rule.rating
            else:
                some[rule.rating] += rule.count
    toughs = [shared] * size
    place = 0
    for rating, count in some.items():
        for _ in range(min(count, size)):
            toughs[place % size] += rating
            place += 1
    return sorted(toughs, reverse=True)


def check_models(models: int) -> None:
    _limit(models, MAX_MODELS, "models")


def check_attacks(attacks: int) -> None:
    _limit(attacks, MAX_ATTACKS, "attacks")


def check_rules(rules: int) -> None:
    _limit(rules, MAX_RULES, "rules and weapons")


def _limit(number: int, limit: int, what: str) -> None:
    if number > limit:
        raise InputError(f"The army is over the limit of {limit:,} {what}.")
