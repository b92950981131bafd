"""A scenario: a table of zones, two forces, a clock, and an objective in stages.

Manual: pool.md, "Scenarios".
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal

from lonegeneral.engine.checks import PlacedError, check_range, check_unique, within
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote
from lonegeneral.rules.pool.checks import check_known, check_name
from lonegeneral.rules.pool.loop import STARTING_POOL
from lonegeneral.rules.pool.setting import MOST_FIGURES

Difficulty = Literal["easy", "normal", "hard"]
Terrain = Literal["open", "woods", "water", "rocks", "building", "tower", "machine", "graves"]
ScenarioKind = Literal["defeat", "rescue", "escape", "hold", "sabotage"]
MOST_ZONES = 8
WIN_RATES: dict[Difficulty, tuple[float, float]] = {
    "easy": (0.75, 0.95),
    "normal": (0.45, 0.70),
    "hard": (0.20, 0.40),
}
"""How often the built-in player should win, at each difficulty."""


@dataclass(frozen=True)
class Zone:
    """A named place, `x` inches from the table's left edge and `y` from its far edge."""

    name: str
    x: int
    y: int
    joins: tuple[str, ...] = ()
    terrain: Terrain = "open"

    def __post_init__(self) -> None:
        check_name("A zone's name", self.name)
        check_range("x", self.x, 0, 96)
        check_range("y", self.y, 0, 96)


@dataclass(frozen=True)
class Placement:
    """One of the setting's figures, and where it starts.

    It waits until the clock reaches `at`, or the stage `after` is done, if either is given. The
    game is lost with a `vital` figure, and an enemy that `stays` is never offered a move. A
    `hidden` enemy has no zone: it comes on only if it is drawn for a contact.
    """

    figure: str
    zone: str = ""
    name: str = ""
    wounds: int | None = None
    at: int | None = None
    after: str = ""
    vital: bool = False
    stays: bool = False
    hidden: bool = False

    def __post_init__(self) -> None:
        check_name("A figure's name", self.called)
        check_range("wounds", self.wounds, 1, 20)
        check_range("at", self.at, 1, 40)
        if self.hidden and (self.zone or self.at or self.after):
            raise InputError("A hidden figure comes on as a contact: give it no zone, at or after.")

    @property
    def called(self) -> str:
        return self.name or self.figure

    @property
    def waits(self) -> bool:
        return self.at is not None or bool(self.after) or self.hidden


@dataclass(frozen=True)
class Stage:
    """One part of the objective. It opens after those before it, or `alongside` the last one."""

    name: str
    do: Literal["defeat", "work", "hold", "leave"]
    zone: str = ""
    needs: int = 1
    figures: tuple[str, ...] = ()
    alongside: bool = False
    told: str = ""

    def __post_init__(self) -> None:
        check_name("A stage's name", self.name)
        check_range("needs", self.needs, 1, 40)
        check_unique("of a stage's figures", self.figures)
        if self.do == "defeat" and (self.zone or not self.figures):
            raise PlacedError(
                "A defeat stage names enemy figures, and no zone.",
                "figures",
                plain="Tick the enemies that must be put out.",
            )
        if self.do != "defeat" and not self.zone:
            raise InputError(f"A {self.do} stage needs a zone.")
        if self.figures and (self.do in ("work", "hold") or self.needs != 1):
            raise PlacedError(
                "Only defeat and leave stages name figures, and then give no needs.",
                "needs",
                plain="Tick who must leave, or say how many, but not both.",
            )

    @property
    def total(self) -> int:
        return len(self.figures) or self.needs


@dataclass(frozen=True)
class Clock:
    """It advances whenever the enemy acts and wounds nobody. The game is lost at `limit`."""

    name: str
    limit: int
    told: str = ""

    def __post_init__(self) -> None:
        check_name("The clock's name", self.name)
        check_range("limit", self.limit, 1, 40)


@dataclass(frozen=True)
class Scenario:
    """`stats` and `special_rules` are the layers that it is balanced for, and `outnumbering` and
    `softening` the optional rules.

    Each zone in `contacts` holds one of the hidden enemies, or one of the `false_alarms`.
    """

    title: str
    setting: str
    kind: ScenarioKind
    difficulty: Difficulty
    stats: bool
    special_rules: bool
    briefing: str
    clock: Clock
    zone: tuple[Zone, ...]
    player: tuple[Placement, ...]
    enemy: tuple[Placement, ...]
    stage: tuple[Stage, ...]
    twist: str = ""
    pool: int = STARTING_POOL
    contacts: tuple[str, ...] = ()
    false_alarms: int = 0
    outnumbering: bool = False
    softening: bool = False

    def __post_init__(self) -> None:
        check_name("The title", self.title)
        with within("zone"):
            self._check_zones()
        self._check_forces()
        with within("stage"):
            self._check_stages()
        with within("contacts"):
            self._check_contacts()
        check_range("pool", self.pool, 0, 2 * STARTING_POOL)

    def _check_contacts(self) -> None:
        check_known("The list of contacts", "zone", self.contacts, self.paths)
        check_unique("contacts", self.contacts)
        check_range("false_alarms", self.false_alarms, 0, MOST_FIGURES)
        if any(placed.hidden for placed in self.player):
            raise InputError("Only enemy figures are hidden.")
        hidden = sum(placed.hidden for placed in self.enemy)
        if hidden and not self.contacts:
            raise PlacedError(
                "A hidden figure is met as a contact. List some zones in contacts.",
                plain="A hidden enemy needs somewhere to lurk. Tick a zone for a contact.",
            )
        if len(self.contacts) > hidden + self.false_alarms:
            raise InputError("Each contact needs a hidden enemy or a false alarm. Add some.")
        if any(placed.zone in self.contacts for placed in self.player if not placed.waits):
            raise InputError("None of the player's figures can start in a contact's zone.")

    def _check_zones(self) -> None:
        check_range("The number of zones", len(self.zone), 2, MOST_ZONES)
        names = [zone.name for zone in self.zone]
        check_unique("zones", names)
        if len({(zone.x, zone.y) for zone in self.zone}) < len(names):
            raise PlacedError(
                "Two zones have the same x and y. Move one of them.",
                plain="Two zones are on the same spot. Move one of them.",
            )
        for zone in self.zone:
            others = (name for name in names if name != zone.name)
            check_known(f"The zone {quote(zone.name)}", "neighbour", zone.joins, others)
        for n, name in enumerate(names):
            if self.inches[names[0], name] == math.inf:
                raise PlacedError(
                    f"No path leads from {quote(names[0])} to {quote(name)}. Add it to the joins "
                    "of some zone.",
                    n,
                    "joins",
                    plain=f"No path leads from {quote(names[0])} to {quote(name)}. Add one.",
                )

    def _check_forces(self) -> None:
        with within("player"):
            check_range("The number of the player's figures", len(self.player), 1, MOST_FIGURES)
        with within("enemy"):
            check_range("The number of enemy figures", len(self.enemy), 1, MOST_FIGURES)
        check_unique("figures", (placed.called for placed in self.player + self.enemy))
        if all(placed.waits for placed in self.player):
            raise PlacedError(
                "One of the player's figures must start on the table: no at or after.",
                "player",
                plain="One of your figures must be on the table from the start.",
            )
        if any(placed.vital for placed in self.enemy):
            raise InputError("Only the player's figures are vital. Name a foe in a defeat stage.")
        stages = [stage.name for stage in self.stage]
        for place, placed in self.placements:
            owner = f"The figure {quote(placed.called)}"
            with within(*place):
                if not (placed.zone or placed.hidden):
                    raise InputError(f"{owner} needs a zone.")
                check_known(owner, "zone", filter(None, [placed.zone]), self.paths)
                check_known(owner, "stage", filter(None, [placed.after]), stages)

    def _check_stages(self) -> None:
        check_range("The number of stages", len(self.stage), 1, 8)
        check_unique("stages", (stage.name for stage in self.stage))
        earlier = [""]
        for n, stage in enumerate(self.stage):
            owner = f"The stage {quote(stage.name)}"
            side = self.enemy if stage.do == "defeat" else self.player
            here = [p.called for p in side if p.at is None and p.after in earlier and p.zone]
            with within(n):
                check_known(owner, "zone", filter(None, [stage.zone]), self.paths)
                check_known(owner, "figure on the table by then", stage.figures, here)
                if stage.do == "leave" and stage.total > len(self.player):
                    raise PlacedError(
                        f"{owner}: needs must be from 1 to {len(self.player)}, not {stage.total}.",
                        "needs",
                        plain=f"You have too few figures for {stage.total} to leave.",
                    )
            earlier.append(stage.name)

    @property
    def placements(self) -> list[tuple[tuple[str, int], Placement]]:
        """Both sides' figures, each after its place in the scenario."""
        sides = {"player": self.player, "enemy": self.enemy}
        return [((key, n), placed) for key in sides for n, placed in enumerate(sides[key])]

    @cached_property
    def paths(self) -> dict[str, dict[str, int]]:
        """Each zone's neighbours, and the inches to them."""
        at = {zone.name: (zone.x, zone.y) for zone in self.zone}
        paths: dict[str, dict[str, int]] = {name: {} for name in at}
        for zone in self.zone:
            for other in zone.joins:
                inches = round(math.dist(at[zone.name], at[other]))
                paths[zone.name][other] = paths[other][zone.name] = inches
        return paths

    @cached_property
    def inches(self) -> dict[tuple[str, str], float]:
        """The shortest way between any two zones, along the paths."""
        names = list(self.paths)
        far = {(a, b): self.paths[a].get(b, math.inf) for a, b in product(names, names)}
        far.update({(name, name): 0 for name in names})
        for via, a, b in product(names, repeat=3):
            far[a, b] = min(far[a, b], far[a, via] + far[via, b])
        return far

    def next_zone(self, start: str, end: str) -> str:
        """The neighbour of `start` on the shortest way to `end`."""
        paths = self.paths[start]
        return min(paths, key=lambda zone: paths[zone] + self.inches[zone, end])


def middle_of(difficulty: Difficulty) -> float:
    """The win rate that it aims at."""
    low, high = WIN_RATES[difficulty]
    return (low + high) / 2
