"""The field: who is on it, who is marked, whose initiative it is, and what is left in the deck.

Manual: tracks.md, "Setting up", "The initiative".
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from lonegeneral.engine.cards import Card, deck
from lonegeneral.engine.checks import check_range
from lonegeneral.rules.tracks.attempt import Attempt, CardMeaning

DECK = deck(jokers=2)
Phase = Literal["model", "card", "dice", "roll", "act"]


@dataclass(frozen=True)
class Side:
    name: str
    aggressiveness: int


@dataclass(frozen=True)
class Unit:
    name: str
    side: int
    suits: tuple[str, ...]

    def __post_init__(self) -> None:
        check_range("The side", self.side, 0, 1)


@dataclass(frozen=True)
class Model:
    """A model in play. Its name is unique on the field, and `unit` is an index into the units."""

    name: str
    unit: int
    quality: int
    marked: bool = False


@dataclass(frozen=True)
class Field:
    sides: tuple[Side, ...]
    units: tuple[Unit, ...]
    models: tuple[Model, ...]
    side: int
    """The side with the initiative."""
    harsh: bool = False
    """Whether a turnover costs the side's unmarked models their go."""
    turn: int = 1
    deck: tuple[Card, ...] = DECK
    draws: int = 0
    """Cards drawn in the whole game, which gives each card and roll its place."""
    attempt: Attempt | None = None
    last: Attempt | None = None
    """The latest attempt that was rolled, or cut short by the second Joker."""

    @property
    def phase(self) -> Phase:
        """The prompt that is due, or "act" while a model takes the actions that it earned."""
        attempt = self.attempt
        if attempt is None:
            return "model"
        if attempt.card is None:
            return "card"
        if attempt.reading == CardMeaning.ON_TRACK and not attempt.chosen:
            return "dice"
        return "act" if attempt.dice else "roll"

    @property
    def joker_seen(self) -> bool:
        """Whether the first Joker has been drawn since the last shuffle."""
        return sum(card.is_joker for card in self.deck) < 2

    def model(self, name: str) -> Model:
        return next(model for model in self.models if model.name == name)

    def unit_of(self, model: Model) -> Unit:
        return self.units[model.unit]

    def models_of(self, side: int) -> tuple[Model, ...]:
        return tuple(model for model in self.models if self.units[model.unit].side == side)

    def models_in(self, unit: int) -> tuple[Model, ...]:
        return tuple(model for model in self.models if model.unit == unit)

    def unmarked(self, side: int) -> tuple[Model, ...]:
        return tuple(model for model in self.models_of(side) if not model.marked)

    def with_model(self, name: str, /, **changes: Any) -> "Field":
        models = (replace(m, **changes) if m.name == name else m for m in self.models)
        return replace(self, models=tuple(models))

    def renamed(self, names: Mapping[str, str]) -> "Field":
        """With these old names changed to new ones."""
        models = tuple(replace(m, name=names.get(m.name, m.name)) for m in self.models)
        attempt, last = (
            a and replace(a, model=names.get(a.model, a.model)) for a in (self.attempt, self.last)
        )
        return replace(self, models=models, attempt=attempt, last=last)

    def with_suits(self, unit: int, suits: tuple[str, ...]) -> "Field":
        units = (replace(u, suits=suits) if n == unit else u for n, u in enumerate(self.units))
        return replace(self, units=tuple(units))

    def summary(self) -> dict[str, object]:
        """The `state` that scripts see."""
        last = self.last and {
            "model": self.last.model,
            "dice": self.last.dice,
            "actions": self.last.actions,
            "turnover": self.last.turnover,
        }
        return {
            "turn": self.turn,
            "side": self.sides[self.side].name,
            "marked": [model.name for model in self.models if model.marked],
            "cards_left": len(self.deck),
            "last": last,
        }
