"""A setting: its actions, wounds, special rules and ready figures.

Manual: pool.md, "Figures", "Special rules".
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from lonegeneral.engine.checks import PlacedError, check_range, check_unique, within
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import listing, quote
from lonegeneral.rules.pool.checks import check_known, check_name
from lonegeneral.rules.pool.specials import ActionKind, SpecialRule, Trigger, set_off_by

MOST_FIGURES = 12
"""On one side."""
RANGES = {"move": (1, 36), "fight": (1, 6), "wounds": (1, 20), "range": (0, 72)}
"""What a figure's numbers may be."""


@dataclass(frozen=True)
class Wound:
    """One rung of the wound ladder."""

    name: str
    counts: int

    def __post_init__(self) -> None:
        check_name("A wound's name", self.name)
        check_range("counts", self.counts, 1, 20)


@dataclass(frozen=True)
class Act:
    """An action that can be declared. `equivalent` lists the enemy's answers, best first.

    A `ranged` one reaches as far as the figure's Range, a move that is made `together` takes the
    friends beside it along, and a `skilled` one is only for figures that have the skill.
    """

    name: str
    does: ActionKind
    equivalent: tuple[str, ...] = ()
    told: str = ""
    wound: str = ""
    ranged: bool = False
    together: bool = False
    skilled: bool = False

    def __post_init__(self) -> None:
        check_name("An action's name", self.name)
        for blank in re.findall(r"\{[^{}]*\}", self.told):
            if blank not in ("{figure}", "{target}"):
                raise InputError(f"told can hold {{figure}} and {{target}}, not {quote(blank)}.")
        for key, used, kinds in (
            ("wound", self.wound, ("attack",)),
            ("ranged", self.ranged, ("attack", "heal")),
            ("together", self.together, ("move",)),
        ):
            if used and self.does not in kinds:
                raise InputError(f"{key} is only for an action that does {' or '.join(kinds)}.")

    @property
    def aims_at_a_figure(self) -> bool:
        return self.does in ("attack", "heal")


@dataclass(frozen=True)
class Profile:
    """A figure's numbers. It is out at `wounds` or, with none given, at the setting's number."""

    name: str
    move: int = 6
    fight: int = 4
    wounds: int | None = None
    range: int = 0
    rules: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_name("A figure's name", self.name)
        for key, (low, high) in RANGES.items():
            check_range(key, getattr(self, key), low, high)
        check_unique(f"of {self.name}'s special rules", self.rules)


@dataclass(frozen=True)
class Setback:
    """What the enemy's action is when no enemy figure can act."""

    effect: Literal["reinforcements", "alarm", "hazard"]
    told: str


@dataclass(frozen=True)
class Setting:
    title: str
    wound: tuple[Wound, ...]
    action: tuple[Act, ...]
    blurb: str = ""
    out_at: int = 3
    rule: tuple[SpecialRule, ...] = ()
    figure: tuple[Profile, ...] = ()
    setback: tuple[Setback, ...] = (Setback("hazard", "The ground itself turns against you."),)

    def __post_init__(self) -> None:
        check_name("The title", self.title)
        check_range("out_at", self.out_at, 1, 20)
        for what, entries in (
            ("wounds", self.wound),
            ("actions", self.action),
            ("special rules", self.rule),
            ("figures", self.figure),
        ):
            check_unique(what, (entry.name for entry in entries))
        counts = [wound.counts for wound in self.wound]
        if not counts or counts != sorted(counts):
            raise PlacedError(
                "Give at least one [[wound]], in order from lightest to worst.",
                "wound",
                plain="List at least one wound, in order from the lightest to the worst.",
            )
        if not self.setback:
            raise PlacedError(
                "Give at least one [[setback]], or leave the key out.",
                "setback",
                plain="Add at least one setback.",
            )
        for does in ("attack", "move", "task"):
            if not any(a.does == does and not (a.skilled or a.ranged) for a in self.action):
                raise PlacedError(
                    f'Give an [[action]] with does = "{does}" that is neither skilled nor ranged, '
                    "so that every figure can take it.",
                    "action",
                    plain=f"Add one {does} that any figure can take, with no skill and no Range.",
                )
        for n, act in enumerate(self.action):
            with within("action", n):
                self._check_act(act)
        for n, rule in enumerate(self.rule):
            with within("rule", n):
                self._check_rule(rule)
        for n, figure in enumerate(self.figure):
            with within("figure", n):
                self.check(figure)

    def _check_act(self, act: Act) -> None:
        owner = f"The action {quote(act.name)}"
        check_known(owner, "equivalent", act.equivalent, self.acts)
        check_known(owner, "wound", filter(None, [act.wound]), (w.name for w in self.wound))

    def _check_rule(self, rule: SpecialRule) -> None:
        owner = f"The special rule {quote(rule.name)}"
        check_known(owner, "action", filter(None, [rule.action]), self.acts)
        fitting = self.setting_off(rule.when)
        if not fitting:
            raise PlacedError(
                f'{owner} needs an action with does = "{set_off_by(rule.when)}".',
                "when",
                plain=f"This never happens: the setting has no {set_off_by(rule.when)} action.",
            )
        if rule.action and rule.action not in fitting:
            raise PlacedError(
                f"{owner} would never work: {quote(rule.when)} does not come up in the action "
                f"{quote(rule.action)}. Use {listing(fitting, 'or')}, or any action.",
                "action",
                plain=f"Its trigger never comes up in {quote(rule.action)}. "
                f"Pick {listing(fitting, 'or')}, or any action.",
            )

    def setting_off(self, when: Trigger) -> list[str]:
        """The actions in which a trigger comes up."""
        return [act.name for act in self.action if act.does == set_off_by(when)]

    def check(self, figure: Profile) -> None:
        """Refuse a figure that has a special rule or a skill from some other setting."""
        owner = f"The figure {quote(figure.name)}"
        check_known(owner, "special rule", figure.rules, self.rules)
        check_known(owner, "skill", figure.skills, self.skills)

    @cached_property
    def acts(self) -> dict[str, Act]:
        return {act.name: act for act in self.action}

    @cached_property
    def rules(self) -> dict[str, SpecialRule]:
        return {rule.name: rule for rule in self.rule}

    @property
    def skills(self) -> list[str]:
        return [act.name for act in self.action if act.skilled]

    def acts_of(self, figure: Profile) -> tuple[Act, ...]:
        """A ranged action needs a Range, and a skilled one the skill."""
        return tuple(
            act
            for act in self.action
            if (figure.range or not act.ranged) and (act.name in figure.skills or not act.skilled)
        )

    def rung(self, act: Act) -> int:
        """Where on the ladder an attack's wound starts: the lightest, unless it names another."""
        return [wound.name for wound in self.wound].index(act.wound) if act.wound else 0


@dataclass(frozen=True)
class HouseRule:
    """A special rule that the player adds to a setting, and the ready figures that gain it."""

    setting: str
    rule: SpecialRule
    figures: tuple[str, ...] = ()

    def added_to(self, setting: Setting) -> Setting:
        figures = tuple(
            replace(figure, rules=(*figure.rules, self.rule.name))
            if figure.name in self.figures
            else figure
            for figure in setting.figure
        )
        return replace(setting, rule=(*setting.rule, self.rule), figure=figures)


@dataclass(frozen=True)
class Warband:
    """Figures kept together for reuse, on either side."""

    title: str
    setting: str
    figure: tuple[Profile, ...]

    def __post_init__(self) -> None:
        check_name("A warband's name", self.title)
        check_range("The number of figures", len(self.figure), 1, MOST_FIGURES)
        check_unique("figures", (figure.name for figure in self.figure))
