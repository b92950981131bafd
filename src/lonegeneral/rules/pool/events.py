"""What can happen in a game of Deck and Pool.

Manual: pool.md, "An exchange", "Figures", "Scenarios".
"""

from dataclasses import dataclass

from lonegeneral.engine.cards import Card
from lonegeneral.engine.events import Event
from lonegeneral.rules.pool.state import Declaration, Ending


@dataclass(frozen=True)
class Declared(Event, tag="pool.declared"):
    """Both texts are empty where the declaration was spoken. With figures, there are both
    declarations too."""

    exchange: int
    mine: str
    theirs: str
    my_deed: Declaration | None
    their_deed: Declaration | None


@dataclass(frozen=True)
class Drew(Event, tag="pool.drew"):
    """`free` are the dice that outnumbering adds to the roll."""

    card: Card
    pool: int
    unlocked: int
    free: int = 0


@dataclass(frozen=True)
class Decided(Event, tag="pool.decided"):
    """Whose action happens. `dice` counts free ones too; `faces` may not have been given."""

    dice: int
    faces: tuple[int, ...]
    success: bool
    pool: int
    action: str


@dataclass(frozen=True)
class Acted(Event, tag="pool.acted"):
    """A figure began its action. The events after it say what came of that."""

    figure: str
    action: str
    target: str


@dataclass(frozen=True)
class Fought(Event, tag="pool.fought"):
    """The Fight die of the stats layer. `die` is None where only the outcome was given."""

    figure: str
    fight: int
    die: int | None
    hit: bool


@dataclass(frozen=True)
class RuleUsed(Event, tag="pool.rule"):
    figure: str
    rule: str


@dataclass(frozen=True)
class Wounded(Event, tag="pool.wounded"):
    """`wound` is empty for a blow that was turned aside."""

    figure: str
    wound: str
    wounds: int
    out_at: int


@dataclass(frozen=True)
class Healed(Event, tag="pool.healed"):
    figure: str
    wounds: int
    out_at: int


@dataclass(frozen=True)
class Guarded(Event, tag="pool.guarded"):
    """A figure's guard went up, or was used against a blow."""

    figure: str
    up: bool


@dataclass(frozen=True)
class Moved(Event, tag="pool.moved"):
    """`pace` is the most inches allowed, under the stats layer; `short` the inches still to go."""

    figures: tuple[str, ...]
    zone: str
    pace: int | None
    short: int


@dataclass(frozen=True)
class Progressed(Event, tag="pool.progressed"):
    stage: str
    done: int
    total: int


@dataclass(frozen=True)
class Left(Event, tag="pool.left"):
    figure: str


@dataclass(frozen=True)
class Arrived(Event, tag="pool.arrived"):
    figure: str
    zone: str


@dataclass(frozen=True)
class Met(Event, tag="pool.met"):
    """A contact was met. `figure` is empty for a false alarm."""

    figure: str
    zone: str


@dataclass(frozen=True)
class Softened(Event, tag="pool.softened"):
    figure: str
    dice: int


@dataclass(frozen=True)
class SetBack(Event, tag="pool.setback"):
    """`number` is its place among the setting's setbacks, from 0."""

    number: int


@dataclass(frozen=True)
class Ticked(Event, tag="pool.ticked"):
    clock: int


@dataclass(frozen=True)
class PoolChanged(Event, tag="pool.changed"):
    change: int
    pool: int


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
