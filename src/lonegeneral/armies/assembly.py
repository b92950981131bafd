"""Putting what a reader found into the one form that every format shares."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from lonegeneral.armies.model import MAX_WARNINGS, Rule, Unit, Weapon, check_models, tough_ratings
from lonegeneral.armies.names import plain
from lonegeneral.armies.notation import Equipment
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote

MAX_DOUBTFUL = 30_000

# Rules whose ratings add up when a model has them twice, as from its mount.
STACKING = frozenset({"Impact", "Fear", "Caster", "Defense", "Transport", "Ravage"})


class Warnings:
    """The first warnings in full, and a count of the rest."""

    def __init__(self) -> None:
        self._kept: list[str] = []
        self._more = self._given = 0

    def add(self, warning: str) -> None:
        self._given += 1
        if self._given > MAX_DOUBTFUL:
            raise InputError(f"The list is over the limit of {MAX_DOUBTFUL:,} unreadable lines.")
        if len(self._kept) < MAX_WARNINGS:
            self._kept.append(warning)
        else:
            self._more += 1

    def skipped(self, number: int, line: str) -> None:
        self.add(f"Skipped line {number}: {quote(line)}" if len(self._kept) < MAX_WARNINGS else "")

    def count(self, lines: int) -> None:
        """Lines that were passed over in bulk, and so cost no time."""
        self._more += lines

    def all(self) -> tuple[str, ...]:
        more = [f"And {self._more:,} more like these."] if self._more else []
        return (*self._kept, *more)


def equipped(
    unit: Unit, rules: Iterable[Rule], weapons: Iterable[Weapon], gear: Iterable[Rule] = ()
) -> Unit:
    """The unit with its rules, weapons and gear, each rule and item listed once."""
    return replace(
        unit, rules=_stacked(list(rules), unit.size), weapons=tuple(weapons), gear=_summed(gear)
    )


def typed_equipment(size: int, rules: str, weapons: str = "") -> Equipment:
    """Rules and weapons from the fields of a form or the cells of a table."""
    equipment = Equipment(size)
    equipment.add_rules(_one_line(rules))
    equipment.add_weapons(_one_line(weapons))
    return equipment


def combined(halves: Sequence[Unit]) -> Unit:
    """Units that fight as one."""
    size = sum(half.size for half in halves)
    check_models(size)
    return replace(
        halves[0],
        size=size,
        cost=sum(half.cost for half in halves),
        rules=_stacked([rule for half in halves for rule in half.rules], size),
        weapons=merged_weapons(weapon for half in halves for weapon in half.weapons),
        gear=_summed(item for half in halves for item in half.gear),
    )


def merged_weapons(weapons: Iterable[Weapon]) -> tuple[Weapon, ...]:
    counts: Counter[Weapon] = Counter()
    for weapon in weapons:
        counts[replace(weapon, count=1)] += weapon.count
    return tuple(replace(weapon, count=count) for weapon, count in counts.items())


def list_order(units: Sequence[Unit]) -> list[int]:
    """The units' places, with each hero just before the squad that it has joined."""
    heroes = defaultdict(list)
    for place, unit in enumerate(units):
        heroes[unit.joined_to].append(place)
    order = [place for squad in heroes[None] for place in (*heroes[squad], squad)]
    if len(order) != len(units):
        raise InputError("A hero can only join another unit of its army that has joined nobody.")
    return order


def in_list_order(units: Sequence[Unit]) -> tuple[Unit, ...]:
    """The units as a list prints them."""
    moved = {old: new for new, old in enumerate(list_order(units))}
    ordered = (units[old] for old in moved)
    return tuple(
        unit if unit.joined_to is None else replace(unit, joined_to=moved[unit.joined_to])
        for unit in ordered
    )


def _stacked(rules: Sequence[Rule], size: int) -> tuple[Rule, ...]:
    groups: dict[tuple[str, object], list[Rule]] = defaultdict(list)
    for rule in rules:
        if rule.name == "Tough" and not (isinstance(rule.rating, int) and rule.rating > 0):
            raise InputError("Tough needs a number of 1 or more, as in Tough(3).")
        shared = rule.name in STACKING and isinstance(rule.rating, int) and rule.count >= size
        groups[rule.name, ... if shared or rule.name == "Tough" else rule.rating].append(rule)
    stacked = []
    for (name, rating), group in groups.items():
        if name == "Tough":
            toughs = Counter(tough_ratings(group, size))
            stacked += [Rule(name, tough, count) for tough, count in toughs.items() if tough]
        elif rating is ...:
            stacked.append(Rule(name, sum(int(rule.rating or 0) for rule in group), size))
        else:
            stacked.append(replace(group[0], count=min(size, sum(rule.count for rule in group))))
    # Adding up counts can make a rule the whole unit's, and so ready to stack.
    return tuple(stacked) if len(stacked) >= len(rules) else _stacked(stacked, size)


def _summed(gear: Iterable[Rule]) -> tuple[Rule, ...]:
    counts: Counter[str] = Counter()
    for item in gear:
        counts[item.name] += item.count
    return tuple(Rule(name, None, count) for name, count in counts.items())


def _one_line(text: str) -> str:
    return " ".join(plain(text).replace("\n", ", ").split())
