"""What can happen in a game of Deck and Pool."""

from dataclasses import dataclass

from lonegeneral.pool.state import Ending
from lonegeneral.table.cards import Card
from lonegeneral.table.events import Event


@dataclass(frozen=True)
class Declared(Event, tag="pool.declared"):
    """Both are empty where the declaration was spoken."""

    exchange: int
    mine: str
    theirs: str


@dataclass(frozen=True)
class Drew(Event, tag="pool.drew"):
    card: Card
    pool: int
    unlocked: int


@dataclass(frozen=True)
class Decided(Event, tag="pool.decided"):
    """Whose action happens. `dice` is 0 if none was unlocked; `faces` may not have been given."""

    dice: int
    faces: tuple[int, ...]
    success: bool
    pool: int
    action: str


@dataclass(frozen=True)
class Corrected(Event, tag="pool.corrected"):
    """The player set the app right. `subject` is a figure or a stage, where `what` needs one."""

    what: str
    subject: str
    was: str
    now: str


@dataclass(frozen=True)
class Ended(Event, tag="pool.ended"):
    ending: Ending
