"""What happens: in the order of play, then in the assistant alone. A side is 0 or 1.

Manual: tracks.md, "An activation", "The initiative", "Optional aids".
"""

from dataclasses import dataclass
from typing import Literal

from lonegeneral.engine.events import Event
from lonegeneral.rules.tracks.aids import Attack, Morale
from lonegeneral.rules.tracks.attempt import Attempt
from lonegeneral.rules.tracks.objectives import Objective


@dataclass(frozen=True)
class Opened(Event, tag="tracks.opened"):
    """The game began. `rolls` has a d6 for each side, ties included; none if `side` was set."""

    side: int
    rolls: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Drew(Event, tag="tracks.drew"):
    attempt: Attempt


@dataclass(frozen=True)
class Activated(Event, tag="tracks.activated"):
    """The dice are rolled. The model's actions, and then any turnover, are still to come."""

    attempt: Attempt


@dataclass(frozen=True)
class LostGo(Event, tag="tracks.lost_go"):
    """A harsh turnover marked these models."""

    models: tuple[str, ...]


@dataclass(frozen=True)
class Passed(Event, tag="tracks.passed"):
    """The initiative went to `side`: on a turnover, or because the other had nobody left."""

    side: int
    turnover: bool


@dataclass(frozen=True)
class TurnEnded(Event, tag="tracks.turn_ended"):
    """Turn `turn` is over, and `side` starts the next."""

    turn: int
    side: int
    joker: bool


@dataclass(frozen=True)
class Removed(Event, tag="tracks.removed"):
    """`halved` says that this loss brought the side down to half of what it has fielded."""

    model: str
    side: int
    halved: bool


@dataclass(frozen=True)
class Added(Event, tag="tracks.added"):
    model: str
    side: int
    unit: str
    quality: int


Correction = Literal[
    "mark",
    "unmark",
    "rename",
    "quality",
    "combat",
    "leader",
    "suits",
    "aggressiveness",
    "initiative",
    "turnovers",
]


@dataclass(frozen=True)
class Corrected(Event, tag="tracks.corrected"):
    """The player set `what` of a model, unit or side called `subject` to `value`."""

    what: Correction
    subject: str = ""
    value: str = ""


@dataclass(frozen=True)
class Attacked(Event, tag="tracks.attacked"):
    attack: Attack


@dataclass(frozen=True)
class Tested(Event, tag="tracks.tested"):
    morale: Morale


@dataclass(frozen=True)
class ObjectiveRolled(Event, tag="tracks.objective_rolled"):
    objective: Objective


@dataclass(frozen=True)
class Ended(Event, tag="tracks.ended"):
    """`winner` is None for a draw."""

    winner: int | None
    cause: Literal["conceded", "agreed", "wiped_out"]
