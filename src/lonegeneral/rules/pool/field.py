"""The figures on the table, in a working copy that one step may change.

Manual: pool.md, "Figures", "Special rules", "Scenarios".
"""

from copy import copy
from dataclasses import dataclass, replace

from lonegeneral.engine.dice import Dice
from lonegeneral.engine.events import Event
from lonegeneral.rules.pool.scenario import Placement
from lonegeneral.rules.pool.setting import Act, Profile
from lonegeneral.rules.pool.specials import Condition, RuleEffect, SpecialRule, Trigger
from lonegeneral.rules.pool.state import FigureState, PoolSetup, PoolState, Status


@dataclass(eq=False)
class Figure:
    """A figure in play: the fields of its `FigureSetup`, then those of its `FigureState`."""

    profile: Profile
    placed: Placement
    mine: bool
    out_at: int
    acts: tuple[Act, ...]
    rules: dict[Trigger, list[SpecialRule]]
    name: str
    zone: str
    status: Status
    wounds: int
    guarded: bool
    toward: str
    gone: int
    spent: tuple[str, ...]

    @property
    def health(self) -> int:
        """The wounds that it takes to put this figure out."""
        return self.out_at - self.wounds

    @property
    def unseen(self) -> bool:
        """Whether it is hidden and has not been met, so that nothing may name it."""
        return self.placed.hidden and self.status == "waiting"

    def put(self, zone: str) -> None:
        self.zone, self.toward, self.gone = zone, "", 0


class Field:
    """Everything that an action can change, and the events that say how it has.

    `dice` draw the contacts that are met. A field that is only looked at needs none.
    """

    def __init__(self, setup: PoolSetup, state: PoolState, dice: Dice | None = None) -> None:
        assert setup.setting, "a game without a setting has no figures"
        self.setup = setup
        self.setting = setup.setting
        self.scenario = setup.scenario
        self.stages = setup.scenario.stage if setup.scenario else ()
        self.figures = [
            Figure(*vars(member).values(), *vars(figure_state).values())
            for member, figure_state in zip(setup.members, state.figures, strict=True)
        ]
        self.progress = list(state.progress)
        self.clock = state.clock
        self.pool = state.pool
        self.failures = state.failures
        self.met = state.met
        self.dice = dice
        self.events: list[Event] = []

    def store(self, state: PoolState) -> PoolState:
        """The state with this field's changes."""
        figures = tuple(
            FigureState(p.name, p.zone, p.status, p.wounds, p.guarded, p.toward, p.gone, p.spent)
            for p in self.figures
        )
        progress, clock, pool = tuple(self.progress), self.clock, self.pool
        return replace(
            state, figures=figures, progress=progress, clock=clock, pool=pool, met=self.met
        )

    def copy(self) -> "Field":
        other = copy(self)
        other.figures = [Figure(*vars(figure).values()) for figure in self.figures]
        other.progress, other.events = self.progress[:], self.events[:]
        return other

    def figure(self, name: str) -> Figure:
        return next(figure for figure in self.figures if figure.name == name)

    def side(self, mine: bool, zone: str | None = None) -> list[Figure]:
        """The figures of one side that can act, in one zone or anywhere."""
        return [
            figure
            for figure in self.figures
            if figure.mine == mine and figure.status == "active" and zone in (None, figure.zone)
        ]

    def inches(self, start: str, end: str) -> float:
        return self.scenario.inches[start, end] if self.scenario else 0

    def reaches(self, figure: Figure, act: Act, other: Figure) -> bool:
        """Close actions reach the figure's own zone, and ranged ones as far as its Range."""
        if figure.zone == other.zone:
            return True
        return act.ranged and self.inches(figure.zone, other.zone) <= figure.profile.range

    def specials(
        self, figure: Figure, when: Trigger, act: Act | None, foe: Figure | None = None
    ) -> list[SpecialRule]:
        """The figure's special rules that this trigger sets off."""
        if when not in figure.rules:
            return []
        return [
            rule
            for rule in figure.rules[when]
            if rule.name not in figure.spent
            and rule.action in ("", act and act.name)
            and self._holds(rule.only, figure, foe)
        ]

    def bonus(
        self, figure: Figure, when: Trigger, effect: RuleEffect, act: Act, foe: Figure | None = None
    ) -> int:
        """What the figure's special rules would add to a number. Asking uses none of them up."""
        if when not in figure.rules:
            return 0
        return sum(r.amount for r in self.specials(figure, when, act, foe) if r.effect == effect)

    def _holds(self, condition: Condition, figure: Figure, foe: Figure | None) -> bool:
        match condition:
            case "wounded" | "unhurt":
                return bool(figure.wounds) == (condition == "wounded")
            case "foe_wounded" | "foe_unhurt":
                return foe is not None and bool(foe.wounds) == (condition == "foe_wounded")
            case "alone" | "together":
                friends = any(p is not figure for p in self.side(figure.mine, figure.zone))
                return friends == (condition == "together")
        return True


def deploy(setup: PoolSetup) -> PoolState:
    """The opening state."""
    figures = tuple(
        FigureState(m.profile.name, m.placed.zone, "waiting" if m.placed.waits else "active")
        for m in setup.members
    )
    if scenario := setup.scenario:
        return PoolState(pool=scenario.pool, figures=figures, progress=(0,) * len(scenario.stage))
    return PoolState(figures=figures)
