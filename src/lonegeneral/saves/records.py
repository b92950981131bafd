"""What is stored of a game, as plain values. An exported file has the same shapes."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def now() -> str:
    return stamp(datetime.now(UTC))


@dataclass(frozen=True)
class Status:
    """What tells one saved game from another, kept so that a list needs no rules."""

    sides: str
    progress: str
    result: str | None


@dataclass(frozen=True)
class Header:
    """A saved game without its history. Its revision only ever rises, on undo too."""

    id: str
    name: str
    kind: str
    seed: int
    revision: int
    sides: str
    progress: str
    result: str | None
    created: str
    updated: str
    deleted: str | None


@dataclass(frozen=True)
class StepRecord:
    """One step. `rolls` counts faces: {"app" or "real": {sides: [how many 1s, 2s, ...]}}."""

    number: int
    action: Any
    label: str
    real_cards: bool
    real_dice: bool
    revealed: bool
    rolls: dict[str, dict[str, tuple[int, ...]]]
    events: tuple[Any, ...]
    state: Any


@dataclass(frozen=True)
class UndoMark:
    """An undo past a card or dice that the app had shown. It stands after `step`."""

    step: int
    label: str


@dataclass(frozen=True)
class GameRecord:
    """A whole game."""

    name: str
    kind: str
    seed: int
    created: str
    updated: str
    setup: Any
    steps: tuple[StepRecord, ...]
    undos: tuple[UndoMark, ...] = ()
    deleted: str | None = None


@dataclass(frozen=True)
class ShelfRecord:
    """Something stored for reuse, such as an army."""

    kind: str
    name: str
    body: Any
