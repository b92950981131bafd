"""The set-up of a game, and where it stands.

Manual: pool.md, "An exchange", "Figures".
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from lonegeneral.engine.cards import Card
from lonegeneral.engine.checks import check_range, check_unique
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Rolled
from lonegeneral.engine.text import quote
from lonegeneral.rules.pool.checks import check_known
from lonegeneral.rules.pool.loop import DECK, LARGEST_POOL, MOST_DICE, MOST_FREE_DICE, STARTING_POOL
from lonegeneral.rules.pool.scenario import Placement, Scenario
from lonegeneral.rules.pool.setting import MOST_FIGURES, Act, Profile, Setting
from lonegeneral.rules.pool.specials import SpecialRule, Trigger

Phase = Literal["declare", "card", "dice", "roll", "fight", "soften"]
Status = Literal["waiting", "active", "out", "left"]
Ending = Literal["goal", "claimed", "objective", "deck", "conceded", "wiped", "clock", "failed"]
WINS: tuple[Ending, ...] = ("goal", "claimed", "objective")


@dataclass(frozen=True)
class FigureSetup:
    """A figure as the set-up fields it. With that layer off, it has no special `rules`."""

    profile: Profile
    placed: Placement
    mine: bool
    out_at: int
    acts: tuple[Act, ...]
    rules: dict[Trigger, list[SpecialRule]]


@dataclass(frozen=True)
class Balance:
    """How a generated mission came out: the built-in player's `wins` in simulated `games`."""

    seed: int
    wins: int
    games: int

    def __post_init__(self) -> None:
        check_range("The number of games", self.games, 1, 1_000_000)
        check_range("The number of wins", self.wins, 0, self.games)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


@dataclass(frozen=True)
class PoolSetup:
    """With no `goal` or `scenario`, the objective is done when the player says so.

    Figures come from the scenario, or else from `player` and `enemy`; with no `setting` there are
    none. With `miniatures` the player measures, and the app refuses nothing for its distance.
    """

    goal: int | None = None
    setting: Setting | None = None
    scenario: Scenario | None = None
    player: tuple[Profile, ...] = ()
    enemy: tuple[Profile, ...] = ()
    stats: bool = False
    special_rules: bool = False
    miniatures: bool = True
    warbands: tuple[str, ...] = ()
    """The titles of the warbands that the two sides came from, where they are known."""
    outnumbering: bool = False
    softening: bool = False
    balance: Balance | None = None

    def __post_init__(self) -> None:
        check_range("The goal", self.goal, 1, len(DECK))
        if self.scenario and (self.goal or self.player or self.enemy):
            raise InputError(
                "A scenario has its own objective and figures: add no goal or warband."
            )
        if not self.setting:
            if self.scenario or self.player or self.enemy or self.stats or self.special_rules:
                raise InputError(
                    "Stats and special rules need figures: a scenario or two warbands."
                )
            if self.outnumbering or self.softening:
                raise InputError(
                    "Outnumbering and softening need figures: a scenario or two warbands."
                )
        elif self.scenario:
            ready = [figure.name for figure in self.setting.figure]
            used = (placed.figure for placed in self.scenario.player + self.scenario.enemy)
            check_known(f"The scenario {quote(self.scenario.title)}", "figure", used, ready)
        else:
            check_unique("figures", (figure.name for figure in self.player + self.enemy))
            for side in (self.player, self.enemy):
                check_range("The number of figures on a side", len(side), 1, MOST_FIGURES)
                for figure in side:
                    self.setting.check(figure)

    @cached_property
    def members(self) -> tuple[FigureSetup, ...]:
        """Every figure that takes part, the player's first."""
        if not self.setting:
            return ()
        if self.scenario:
            ready = {figure.name: figure for figure in self.setting.figure}
            places = self.scenario.player + self.scenario.enemy
            profiles = tuple(replace(ready[p.figure], name=p.called) for p in places)
        else:
            profiles = self.player + self.enemy
            places = tuple(Placement(figure.name) for figure in profiles)
        mine = len(self.scenario.player if self.scenario else self.player)
        return tuple(
            self._member(self.setting, profile, placed, n < mine)
            for n, (profile, placed) in enumerate(zip(profiles, places, strict=True))
        )

    def _member(
        self, setting: Setting, profile: Profile, placed: Placement, mine: bool
    ) -> FigureSetup:
        rules: dict[Trigger, list[SpecialRule]] = {}
        for rule in (setting.rules[name] for name in profile.rules):
            if self.special_rules and (self.stats or not rule.needs_stats):
                rules.setdefault(rule.when, []).append(rule)
        out_at = placed.wounds or profile.wounds or setting.out_at
        return FigureSetup(profile, placed, mine, out_at, setting.acts_of(profile), rules)

    @property
    def own_objective(self) -> bool:
        """Whether only the player can tell that the objective is done."""
        return self.goal is None and self.scenario is None


@dataclass(frozen=True)
class FigureState:
    """How one figure stands. On its way `toward` a zone, it counts as in the last until there."""

    name: str
    zone: str
    status: Status
    wounds: int = 0
    guarded: bool = False
    toward: str = ""
    gone: int = 0
    spent: tuple[str, ...] = ()


@dataclass(frozen=True)
class Declaration:
    """What is declared for one figure. The target is a figure, a zone, a stage or nothing."""

    figure: str
    action: str
    target: str = ""

    def __str__(self) -> str:
        return f"{self.figure} {self.action} {self.target}".rstrip()


@dataclass(frozen=True)
class PoolState:
    """The declaration, card and roll are those of the latest exchange, finished or not.

    `figures` follows the set-up's members, and `progress` the scenario's stages. With figures,
    a `their_deed` of None stands for a setback. `free` are the dice that outnumbering adds to
    those `rolling`, `fight` is the Fight die of a blow that may yet be softened, and `met` holds
    the zones whose contacts have been met.
    """

    phase: Phase = "declare"
    cards: tuple[Card, ...] = DECK
    pool: int = STARTING_POOL
    successes: int = 0
    failures: int = 0
    mine: str = ""
    theirs: str = ""
    card: Card | None = None
    rolling: int = 0
    faces: tuple[int, ...] = ()
    success: bool | None = None
    ending: Ending | None = None
    figures: tuple[FigureState, ...] = ()
    my_deed: Declaration | None = None
    their_deed: Declaration | None = None
    progress: tuple[int, ...] = ()
    clock: int = 0
    free: int = 0
    fight: Rolled | None = None
    met: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_range("The dice held", max(self.pool, self.rolling), 0, LARGEST_POOL + MOST_DICE)
        check_range("The free dice", self.free, 0, MOST_FREE_DICE)
        check_range("The successes", self.successes, 0, len(DECK))
        check_range("The clock", self.clock, 0, 10 * len(DECK))

    @property
    def drawn(self) -> int:
        return len(DECK) - len(self.cards)

    @property
    def happening(self) -> Declaration | None:
        """The declaration that the latest roll chose."""
        return self.my_deed if self.success else self.their_deed
