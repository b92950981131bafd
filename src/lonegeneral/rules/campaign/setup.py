"""Everything about a campaign that is fixed when it begins.

Manual: campaign.md, "The gauntlet", "The refined economy", "Matched enemies".
"""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import accumulate
from typing import Literal

from lonegeneral.armies.factions import Look, Names
from lonegeneral.armies.kinds import HARM, Harm, Kind
from lonegeneral.armies.model import MAX_MODELS, Army, Unit
from lonegeneral.engine.errors import InputError
from lonegeneral.rules.battle.forces import model_cost
from lonegeneral.rules.battle.options import Options
from lonegeneral.rules.battle.orders import OrderName
from lonegeneral.rules.battle.traits import TraitBook
from lonegeneral.rules.campaign.content import Benefit, CampaignContent, Perk, Wargear
from lonegeneral.rules.campaign.missions.terms import PlatoonTerms, WarbandTerms
from lonegeneral.rules.campaign.operations.content import Theatre
from lonegeneral.rules.campaign.state import Soldier
from lonegeneral.rules.campaign.story_events import StoryEvent, chain_lengths
from lonegeneral.rules.campaign.vocabulary import VOCABULARIES, SystemName, Vocabulary
from lonegeneral.rules.pool.setting import MOST_FIGURES
from lonegeneral.rules.tanks.platoons import MOST_TANKS

Difficulty = Literal["easy", "normal", "hard"]
USUAL_BATTLES = 5
MAX_BATTLES = 100
GROWTH = (100, 110, 120, 130, 140)
"""The size of each battle as a percentage of the first. It stays at the last."""
SIZE_STEP = 25
LARGE = 3
"""A model with more Tough than this is a machine or a monster, not somebody on foot."""


@dataclass(frozen=True)
class Extras:
    """What a campaign adds to the plain gauntlet."""

    matching: bool
    commander: bool
    salvage: bool
    promotions: bool
    events: bool

    @classmethod
    def all(cls, on: bool) -> "Extras":
        return cls(*(on for _ in fields(cls)))

    @classmethod
    def of(cls, preset: str) -> "Extras":
        return replace(cls.all(preset != "original"), matching=preset == "refined")


@dataclass(frozen=True)
class Recruit:
    """A unit that can be bought, and the list or book that it comes from.

    A `hireling` is one of a kind, and teaches its `order` while it takes the field. A figure or a
    tank is a unit of one, of which only the name and the price count.
    """

    unit: Unit
    source: str
    hireling: bool = False
    order: OrderName | None = None
    for_sale: bool = True

    @cached_property
    def costs(self) -> tuple[int, ...]:
        return tuple(model_cost(self.unit, slot) for slot in range(self.unit.size))

    @cached_property
    def on_foot(self) -> bool:
        return self.unit.tough <= LARGE


@dataclass(frozen=True)
class FactionStyle:
    """The faction whose names and look a side takes.

    The player's `own_names` are used before the faction's. `heroes` are the units of the side's
    list whose names are their own.
    """

    key: str
    name: str
    look: Look
    names: Names
    own_names: tuple[str, ...] = ()
    heroes: tuple[str, ...] = ()

    @property
    def kind(self) -> Kind:
        return self.look.kind

    @property
    def harm(self) -> Harm:
        return HARM[self.kind]


@dataclass(frozen=True)
class EnemyList:
    """A kind of enemy army. At `even_points` it is an even match for the starting army.

    One without a name takes a new one from its faction each time it is met. One without a
    `style` has that of the enemy as a whole.
    """

    name: str
    units: tuple[Unit, ...]
    even_points: int
    style: FactionStyle | None = None

    def __post_init__(self) -> None:
        if self.even_points < 1 or not any(unit.cost for unit in self.units):
            raise InputError("An enemy army must cost at least 1 point.")


@dataclass(frozen=True)
class CampaignSetup:
    """`battles` is None in a campaign without end. `recruits` holds the army's own units too.

    `seen` is what the player had lately read when it began: see `freshness`. Under operations
    it has a `theatre`, and `wargear`. That of a `warband` or a `platoon` has its missions in
    place of Grimdark battles.
    """

    army: Army
    battles: int | None
    difficulty: Difficulty
    options: Options
    extras: Extras
    ours: FactionStyle
    theirs: FactionStyle
    recruits: tuple[Recruit, ...]
    enemies: tuple[EnemyList, ...]
    traits: TraitBook
    content: CampaignContent
    stories: tuple[StoryEvent, ...] = ()
    warnings: tuple[str, ...] = ()
    seen: dict[str, int] = field(default_factory=dict)
    theatre: Theatre | None = None
    wargear: tuple[Wargear, ...] = ()
    warband: WarbandTerms | None = None
    platoon: PlatoonTerms | None = None

    def __post_init__(self) -> None:
        if self.army.points < 1 or not self.enemies:
            raise InputError("A campaign needs an enemy, and an army that costs at least 1 point.")
        if self.battles is not None and not 1 <= self.battles <= MAX_BATTLES:
            raise InputError(f"A campaign has 1 to {MAX_BATTLES} battles, or is endless.")

    @property
    def system(self) -> SystemName:
        return "warband" if self.warband else "platoon" if self.platoon else "army"

    @property
    def has_missions(self) -> bool:
        return self.system != "army"

    @property
    def vocabulary(self) -> Vocabulary:
        return VOCABULARIES[self.system]

    @property
    def most_fielded(self) -> int:
        return {"army": MAX_MODELS, "warband": MOST_FIGURES, "platoon": MOST_TANKS}[self.system]

    @cached_property
    def size(self) -> int:
        return starting_size(self.army)

    @cached_property
    def heroes(self) -> dict[int, str]:
        """The named heroes who set out, by their ids."""
        ids = accumulate(unit.size for unit in self.army.units)
        units = zip(ids, self.army.units, strict=True)
        return {number: unit.name for number, unit in units if unit.name in self.ours.heroes}

    @cached_property
    def rp_points(self) -> int:
        """A platoon's goes by its whole price, crews and command included."""
        return self.options.rp_points(self.platoon.platoon.price if self.platoon else self.size)

    @property
    def grows(self) -> bool:
        return self.extras.matching or self.theatre is not None

    def growth(self, battle: int) -> float:
        return GROWTH[min(battle, len(GROWTH)) - 1] / 100 if self.grows else 1

    def limit(self, battle: int) -> int | None:
        """The points that the army may field, where the rules set a limit."""
        return round(self.size * self.growth(battle)) if self.options.reserves == "any" else None

    @property
    def showdown_every(self) -> int:
        """The battles up to and including each meeting with the commander."""
        return self.battles or USUAL_BATTLES

    def showdown(self, battle: int) -> int:
        """The battle, this one or a later one, in which the commander is met."""
        return battle + -battle % self.showdown_every

    @cached_property
    def benefit(self) -> dict[str, Benefit]:
        """By name: those of promotions, and those of wargear."""
        benefits = (*self.content.benefits, *(piece.benefit for piece in self.wargear))
        return {benefit.name: benefit for benefit in benefits}

    def perks(self, soldier: Soldier) -> list[Perk]:
        return [perk for name in soldier.boons if (perk := self.benefit[name].perk)]

    @cached_property
    def price(self) -> dict[str, int]:
        """The points that each piece of wargear costs, by its name."""
        return {w.benefit.name: max(1, round(w.rp * self.rp_points)) for w in self.wargear}

    @cached_property
    def story(self) -> dict[str, StoryEvent]:
        return {story.id: story for story in self.stories}

    @cached_property
    def chain_length(self) -> dict[str, int]:
        return chain_lengths(self.story)


def starting_size(army: Army) -> int:
    """The army's points, rounded up so that a list of 740 plays a campaign of 750."""
    return army.points + -army.points % SIZE_STEP
