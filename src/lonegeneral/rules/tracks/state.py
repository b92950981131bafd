"""The assistant's state: the field, and what only a game with miniatures adds to it.

Manual: tracks.md, "Ending the game", "Optional aids".
"""

from dataclasses import dataclass

from lonegeneral.engine.text import fold
from lonegeneral.rules.tracks.aids import LEADER_BONUS, Attack, Morale
from lonegeneral.rules.tracks.events import Ended
from lonegeneral.rules.tracks.field import Field
from lonegeneral.rules.tracks.objectives import Objective


@dataclass(frozen=True)
class TracksState:
    field: Field
    combat: dict[str, int]
    fielded: tuple[int, ...]
    """How many models each side has had in all, for telling when it is at half strength."""
    led: tuple[str, ...] = ()
    """The models with a leader in range."""
    attack: Attack | None = None
    morale: Morale | None = None
    """An attack or a morale test that waits for its dice. It interrupts the order of play."""
    aids: int = 0
    """Attacks and morale tests so far, which gives each roll its place."""
    ended: Ended | None = None
    objective: Objective | None = None
    objectives: int = 0
    """Objectives rolled so far, which gives each roll its place."""

    @property
    def aid(self) -> Attack | Morale | None:
        return self.attack or self.morale

    def bonus(self, model: str) -> int:
        return LEADER_BONUS if model in self.led else 0

    @property
    def acting_bonus(self) -> int:
        return self.bonus(self.field.attempt.model) if self.field.attempt else 0

    @property
    def unit_names(self) -> tuple[str, ...]:
        """A name for each unit, with its side's where both sides have one of that name."""
        units, sides = self.field.units, self.field.sides
        plain = [fold(unit.name) for unit in units]
        return tuple(
            f"{unit.name} ({sides[unit.side].name})" if plain.count(name) > 1 else unit.name
            for unit, name in zip(units, plain, strict=True)
        )

    def side_called(self, name: str) -> int:
        return [side.name for side in self.field.sides].index(name)
