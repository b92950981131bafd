"""What happens in the order of play. A side is given by its index, 0 or 1."""

from dataclasses import dataclass

from lonegeneral.table.events import Event
from lonegeneral.tracks.attempt import Attempt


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
