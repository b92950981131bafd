"""An army, as a list describes it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rule:
    """A special rule. On a unit, `count` is how many of its models have it."""

    name: str
    rating: int | str | None = None
    count: int = 1


@dataclass(frozen=True)
class Weapon:
    """One type of weapon. `count` is the whole unit's, `attacks` each one's; range 0 is melee."""

    name: str
    count: int
    range: int
    attacks: int
    rules: tuple[Rule, ...] = ()


@dataclass(frozen=True)
class Unit:
    """One squad. A hero's `joined_to` is the index, in its army, of the unit that it has joined."""

    name: str
    size: int
    quality: int
    defense: int
    cost: int
    rules: tuple[Rule, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    joined_to: int | None = None

    @property
    def model_toughs(self) -> tuple[int, ...]:
        """Each model's Tough, 1 for a plain one. Models with a Tough of their own come first."""
        toughs = [0] * self.size
        for rule in self.rules:
            if rule.name == "Tough" and isinstance(rule.rating, int):
                for model in range(min(rule.count, self.size)):
                    toughs[model] += rule.rating
        return tuple(max(1, tough) for tough in toughs)

    @property
    def tough(self) -> int:
        """The Tough of the commonest model."""
        toughs = self.model_toughs
        return max(sorted(set(toughs)), key=toughs.count)


@dataclass(frozen=True)
class Army:
    """A list of units. `faction` names the faction whose names and look it takes on, if any."""

    name: str
    units: tuple[Unit, ...]
    system: str = ""
    faction: str = ""

    @property
    def points(self) -> int:
        return sum(unit.cost for unit in self.units)

    @property
    def models(self) -> int:
        return sum(unit.size for unit in self.units)
