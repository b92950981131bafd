"""The terms on which a Grimdark operation is fought: its ground and objective, and an asset.

Manual: campaign.md, "Operations", "The commander's assets".
"""

from dataclasses import dataclass, replace
from typing import Literal

from lonegeneral.engine.checks import check_range
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.slots import check_slots
from lonegeneral.engine.text import clean_name, quote
from lonegeneral.rules.battle.effects import Effect
from lonegeneral.rules.battle.ground import EVERY_EXCHANGE, Ground, Objective
from lonegeneral.rules.battle.state import Exchange
from lonegeneral.rules.campaign.content import check_amounts
from lonegeneral.rules.campaign.table.missions import Terrain
from lonegeneral.rules.campaign.wordings import Wordings, check_wordings

Sign = Literal["plain", "tunnels", "ruins", "marsh", "night", "woods", "walls", "hills", "wastes"]
LONGEST_RULE = 80
LONGEST_TEXT = 300


@dataclass(frozen=True)
class GroundKind:
    """`both` armies have its effects, or only `ours` or `theirs`. `sign` marks it on the map.

    With miniatures it is laid out from `terrain`, and `table` says what its effects do not.
    """

    id: str
    name: str
    text: str
    sign: Sign = "plain"
    exchanges: tuple[Exchange, ...] = EVERY_EXCHANGE
    both: tuple[Effect, ...] = ()
    ours: tuple[Effect, ...] = ()
    theirs: tuple[Effect, ...] = ()
    terrain: tuple[Terrain, ...] = ()
    table: str = ""

    def __post_init__(self) -> None:
        clean_name(self.name, "the name", 24)
        clean_name(self.text, "the text", LONGEST_RULE)
        if self.table:
            clean_name(self.table, "the table's rule", LONGEST_TEXT)
        check_amounts((*self.both, *self.ours, *self.theirs))
        Ground(self.name, self.exchanges)

    def effects(self, side: int) -> tuple[Effect, ...]:
        given = (*self.both, *(self.ours, self.theirs)[side])
        return tuple(replace(effect, source=self.name) for effect in given)


@dataclass(frozen=True)
class ObjectiveKind:
    """What a battle is for, and the percentage of the field limit that may be `fielded` in it.

    To `keep` or `cut` is to end with our share standing at or above `share`, or theirs below it.
    To `kill` or `guard` is to bring down their `target`, or to have ours standing. With
    miniatures it is won as `aim` says, and has `markers` at these shares of the table.
    """

    id: str
    name: str
    text: str
    aim: str
    goal: Literal["field", "keep", "cut", "kill", "guard"] = "field"
    share: int = 50
    target: Literal["leader", "costliest"] = "leader"
    worth: int = 0
    fielded: int = 100
    exchanges: tuple[Exchange, ...] = EVERY_EXCHANGE
    markers: tuple[tuple[float, float], ...] = ()

    def __post_init__(self) -> None:
        clean_name(self.name, "the name", 24)
        clean_name(self.text, "the text", LONGEST_RULE)
        clean_name(self.aim, "the aim", LONGEST_TEXT)
        for text in (self.text, self.aim):
            check_slots(text, ["target"] if self.hunted is not None else [])
        check_range("share", self.share, 1, 100)
        check_range("worth", self.worth, 0, 9)
        check_range("fielded", self.fielded, 25, 100)
        if len(self.markers) > 9 or not all(0 <= n <= 1 for pair in self.markers for n in pair):
            raise InputError("give at most 9 markers, each as two numbers from 0 to 1.")

    @property
    def hunted(self) -> int | None:
        """The side whose squad it marks."""
        return {"kill": 1, "guard": 0}.get(self.goal)

    def objective(self, squad: int) -> Objective | None:
        if self.goal == "field":
            return None
        kind: Literal["hold", "strike"] = "hold" if self.hunted is None else "strike"
        side = 0 if self.goal in ("keep", "kill") else 1
        return Objective(kind, self.name, side, self.share / 100, squad, self.worth)


@dataclass(frozen=True)
class Terms:
    """A ground and an objective by their ids, and what we add to the Recon roll."""

    ground: str
    objective: str
    recon: int = 0

    def __post_init__(self) -> None:
        check_range("recon", self.recon, -3, 3)


@dataclass(frozen=True)
class Asset:
    """What the commander has, and what it gives every squad and roll in the last battle."""

    names: Wordings
    text: str
    effects: tuple[Effect, ...] = ()
    recon: int = 0
    combat: int = 0
    enemy: int = 0

    def __post_init__(self) -> None:
        check_wordings("names", self.names, longest=36)
        clean_name(self.text, "the text", LONGEST_RULE)
        check_amounts(self.effects)
        check_range("recon", self.recon, 0, 3)
        check_range("combat", self.combat, 0, 3)
        check_range("enemy", self.enemy, 0, 50)


def ground_of(ground: GroundKind, objective: ObjectiveKind) -> Ground:
    """The exchanges that both allow."""
    exchanges = tuple(name for name in ground.exchanges if name in objective.exchanges)
    if not exchanges:
        raise InputError(
            f"the ground {quote(ground.id)} and the objective {quote(objective.id)} leave no "
            "exchange to fight."
        )
    return Ground(ground.name, exchanges)
