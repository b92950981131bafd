"""The facts of a campaign. With them the books balance, soldier by soldier and point by point.

Manual: campaign.md, "The gauntlet", "The chronicle".
"""

from dataclasses import dataclass
from typing import Literal

from lonegeneral.engine.events import Event
from lonegeneral.rules.battle.forces import Force
from lonegeneral.rules.campaign.result import BattleResult
from lonegeneral.rules.campaign.state import BattleSummary, Ending, Leaving, Soldier, StagedScene

Joining = Literal["founded", "bought", "replaced", "volunteered", "won"]
Issue = Literal["founded", "bought", "won", "handed", "inherited"]
Homecoming = Literal["rejoined", "joined", "formed"]
DeedKind = Literal["kills", "giant", "alone", "commander", "story"]
Source = Literal["rp", "salvage", "story", "operation"]


@dataclass(frozen=True)
class Enlisted(Event, tag="campaign.enlisted"):
    """`worth` is the points that joined the roster, and `paid` what left the purse."""

    squad: str
    soldiers: tuple[Soldier, ...]
    how: Joining
    worth: int
    paid: int


@dataclass(frozen=True)
class Paid(Event, tag="campaign.paid"):
    """Points into the purse or, below zero, out of it."""

    points: int
    source: Source


@dataclass(frozen=True)
class Mustered(Event, tag="campaign.mustered"):
    battle: int
    place: str
    commander: str = ""
    says: str = ""


@dataclass(frozen=True)
class Marched(Event, tag="campaign.marched"):
    """A battle begins. In a `showdown` the commander leads the enemy in person."""

    battle: int
    place: str
    forces: tuple[Force, Force]
    roster_points: int
    rested: int
    showdown: bool = False
    operation: str = ""


@dataclass(frozen=True)
class Fought(Event, tag="campaign.fought"):
    """A battle is over: what it came to for the campaign, and the result that this rests on."""

    summary: BattleSummary
    result: BattleResult


@dataclass(frozen=True)
class Lost(Event, tag="campaign.lost"):
    """A soldier leaves the roster: in battle, `by` an enemy unit's `weapon`, or in a `story`."""

    soldier: Soldier
    squad: str
    how: Leaving
    worth: int
    battle: int
    place: str
    by: str = ""
    weapon: str = ""
    exchange: str = ""
    story: str = ""


@dataclass(frozen=True)
class Returned(Event, tag="campaign.returned"):
    """Somebody left behind is safe: back in a `squad` or, without one, gone home.

    They `rejoined` their own squad, `joined` another, or `formed` a new one.
    """

    soldier: Soldier
    squad: str
    worth: int
    how: Homecoming = "rejoined"


@dataclass(frozen=True)
class Scarred(Event, tag="campaign.scarred"):
    soldier: int
    name: str
    scar: str
    place: str = ""


@dataclass(frozen=True)
class Distinguished(Event, tag="campaign.distinguished"):
    """A deed. `detail` is the number or the name that goes with it, or a story's own words."""

    soldier: int
    name: str
    kind: DeedKind
    place: str
    detail: str = ""


@dataclass(frozen=True)
class Honoured(Event, tag="campaign.honoured"):
    squad_id: int
    squad: str
    honour: str


@dataclass(frozen=True)
class Promoted(Event, tag="campaign.promoted"):
    soldier: int
    name: str
    squad: str
    rank: int
    benefit: str


@dataclass(frozen=True)
class Equipped(Event, tag="campaign.equipped"):
    """A soldier gets wargear. `giver` had it before, and `paid` is what left the purse."""

    soldier: int
    name: str
    wargear: str
    how: Issue
    paid: int = 0
    giver: str = ""
    giver_id: int = 0


@dataclass(frozen=True)
class Renamed(Event, tag="campaign.renamed"):
    """`soldier` is the id of whoever was renamed, or None for a squad.

    A named `hero` gives the new name to their place on the roster too.
    """

    old: str
    new: str
    soldier: int | None = None
    hero: bool = False


@dataclass(frozen=True)
class Told(Event, tag="campaign.told"):
    """A story event was played out. `choice` is the index of the choice, and `die` its d6."""

    scene: StagedScene
    choice: int
    die: int | None = None


@dataclass(frozen=True)
class Confronted(Event, tag="campaign.confronted"):
    """The commander was met in person."""

    commander: str
    beaten: bool
    killed: bool
    says: str


@dataclass(frozen=True)
class Ended(Event, tag="campaign.ended"):
    ending: Ending
    won: bool
