"""Two sides as a player sets them up. This is also the shape of a forces file.

Manual: tracks.md, "Setting up".
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

from lonegeneral.engine.checks import check_range, check_unique
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_name, counted, find, fold, quote
from lonegeneral.rules.tracks.track import Gear, Leader, command_track, filled_boxes, read_suits

QUALITY = range(2, 7)
COMBAT = range(10)
AGGRESSIVENESS = range(1, 11)
USUAL_AGGRESSIVENESS = 5
MOST_UNITS = 12
MOST_MODELS = 100
"""On one side."""
LONGEST_NAME = 40
DRAW = "draw"


def read_name(text: str, what: str) -> str:
    return clean_name(text, what, LONGEST_NAME)


def spare_name(stem: str, taken: Iterable[str]) -> str:
    """A name for something new, such as "Red 1", so that no keyboard is needed."""
    used, stem = set(map(fold, taken)), stem[: LONGEST_NAME - 4].strip()
    return next(name for n in count(1) if fold(name := f"{stem} {n}") not in used)


@dataclass(frozen=True)
class UnitSetup:
    name: str
    models: tuple[str, ...]
    gear: Gear = "basic"
    leader: Leader = "trained"
    suits: tuple[str, ...] | None = None
    quality: int = 4
    combat: int = 3
    model_quality: dict[str, int] = field(default_factory=dict)
    model_combat: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _tidy(self, name=read_name(self.name, "the unit's name"))
        _tidy(self, models=tuple(read_name(name, "a name in models") for name in self.models))
        if not self.models:
            raise InputError(f"{quote(self.name)} has no models. Give at least one name.")
        check_range("quality", self.quality, QUALITY[0], QUALITY[-1])
        check_range("combat", self.combat, COMBAT[0], COMBAT[-1])
        _tidy(self, model_quality=self._own("model_quality", self.model_quality, QUALITY))
        _tidy(self, model_combat=self._own("model_combat", self.model_combat, COMBAT))
        if self.suits is not None:
            _tidy(self, suits=self._checked_suits(self.suits))

    @property
    def track(self) -> tuple[str, ...]:
        return command_track(self.gear, self.leader) if self.suits is None else self.suits

    def quality_of(self, model: str) -> int:
        return self.model_quality.get(model, self.quality)

    def combat_of(self, model: str) -> int:
        return self.model_combat.get(model, self.combat)

    def _own(self, key: str, values: dict[str, int], allowed: range) -> dict[str, int]:
        for name, value in values.items():
            check_range(f"{key} of {quote(name)}", value, allowed[0], allowed[-1])
        what = f"model in this unit, for {key}, called"
        return {find(name, self.models, what): value for name, value in values.items()}

    def _checked_suits(self, typed: tuple[str, ...]) -> tuple[str, ...]:
        try:
            suits = read_suits(typed)
        except InputError as error:
            raise InputError(f"suits: {error}") from None
        boxes = filled_boxes(self.gear, self.leader)
        if len(suits) != boxes:
            raise InputError(
                f"suits has {len(suits)}, but gear {quote(self.gear)} and leader "
                f"{quote(self.leader)} give {counted(boxes, 'suit')}. "
                f"Give {boxes}, or none to have them assigned."
            )
        return suits


@dataclass(frozen=True)
class SideSetup:
    name: str
    unit: tuple[UnitSetup, ...]
    aggressiveness: int = USUAL_AGGRESSIVENESS

    def __post_init__(self) -> None:
        _tidy(self, name=read_name(self.name, "the side's name"))
        if fold(self.name) == DRAW:
            raise InputError('a side\'s name cannot be "draw", which is a result. Pick another.')
        check_range("aggressiveness", self.aggressiveness, AGGRESSIVENESS[0], AGGRESSIVENESS[-1])
        for size, what, most in (
            (len(self.unit), "units", MOST_UNITS),
            (len(self.models), "models", MOST_MODELS),
        ):
            if not 1 <= size <= most:
                raise InputError(f"{quote(self.name)} has {size} {what}. Give 1 to {most}.")
        check_unique(f"units of {quote(self.name)}", (unit.name for unit in self.unit))

    @property
    def models(self) -> tuple[str, ...]:
        return tuple(name for unit in self.unit for name in unit.models)


@dataclass(frozen=True)
class Forces:
    side: tuple[SideSetup, ...]
    first: str | None = None
    harsh_turnovers: bool = False

    def __post_init__(self) -> None:
        if len(self.side) != 2:
            raise InputError(f"a game needs two [[side]] tables, not {len(self.side)}.")
        check_unique("sides", self.names)
        check_unique("models", (name for side in self.side for name in side.models))
        if self.first is not None:
            _tidy(self, first=find(self.first, self.names, "side to go first called"))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(side.name for side in self.side)

    @property
    def units(self) -> tuple[UnitSetup, ...]:
        """Both sides' units, in the order that a `Field` has them."""
        return tuple(unit for side in self.side for unit in side.unit)


def _tidy(setup: object, **values: object) -> None:
    for key, value in values.items():
        object.__setattr__(setup, key, value)
