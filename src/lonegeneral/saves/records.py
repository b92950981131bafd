"""What is stored of a game, as plain values. An exported file has the same shapes."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from lonegeneral.engine.commands import NOTES
from lonegeneral.saves.formats import current_version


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
    """A saved game without its history. Its revision only ever rises, on undo too.

    An imported game is `later_than` the id of one that it could bring up to date, until the
    player has said whether it should. `request` names the form that last changed it, so that a
    repeat is known even after a restart. `fault` is not stored: it says what is damaged.
    """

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
    format: int = field(default_factory=current_version)
    later_than: str | None = None
    request: str = ""
    fault: str = ""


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

    @property
    def is_note(self) -> bool:
        return isinstance(self.action, dict) and self.action.get("name") in NOTES


@dataclass(frozen=True)
class UndoMark:
    """An undo past a card or dice that the app had shown. It stands after `step`."""

    step: int
    label: str


@dataclass(frozen=True)
class PhotographRecord:
    """A photograph but for its bytes, which `picture` names. A removed one has no picture."""

    id: str
    picture: str
    caption: str
    changed: str

    @classmethod
    def lost(cls, key: str) -> "PhotographRecord":
        """What stands for one that cannot be read. Any other copy of it is newer."""
        return cls(key, "lost", "", "")

    @property
    def is_removed(self) -> bool:
        return not self.picture

    def is_newer_than(self, other: "PhotographRecord | None") -> bool:
        """Of two copies of one photograph. A removal is final."""
        return not other or (self.is_removed, self.changed) > (other.is_removed, other.changed)


@dataclass(frozen=True)
class GameRecord:
    """A whole game. `undone` holds the steps that redo can put back, the next one last."""

    name: str
    kind: str
    seed: int
    created: str
    updated: str
    setup: Any
    steps: tuple[StepRecord, ...]
    undos: tuple[UndoMark, ...] = ()
    deleted: str | None = None
    undone: tuple[StepRecord, ...] = ()
    format: int = field(default_factory=current_version)
    photographs: tuple[PhotographRecord, ...] = ()


@dataclass(frozen=True)
class ShelfRecord:
    """Something stored for reuse, such as an army."""

    kind: str
    name: str
    body: Any
    format: int = field(default_factory=current_version)
