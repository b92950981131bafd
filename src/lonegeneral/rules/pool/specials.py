"""Special rules, each built from a trigger and an effect.

Manual: pool.md, "Special rules".
"""

from dataclasses import dataclass
from typing import Literal

from lonegeneral.engine.checks import PlacedError, check_range
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import listing, quote
from lonegeneral.rules.pool.checks import check_name

Trigger = Literal[
    "attacks", "hits", "misses", "kills", "is_attacked", "is_hit", "falls",
    "moves", "works", "heals",
]  # fmt: skip
RuleEffect = Literal[
    "worsen", "soften", "fight", "move", "progress", "mend",
    "hurt_foe", "splash", "hurt_self", "recover", "guard", "dice", "clock",
]  # fmt: skip
Condition = Literal["always", "wounded", "unhurt", "foe_wounded", "foe_unhurt", "alone", "together"]
ActionKind = Literal["attack", "move", "task", "heal", "guard"]

_WITHOUT_FOE: dict[Trigger, ActionKind] = {"moves": "move", "works": "task", "heals": "heal"}
_AFTER_ACTING: tuple[Trigger, ...] = ("hits", "misses", "kills", "moves", "works", "heals")
FITS: dict[RuleEffect, tuple[Trigger, ...]] = {
    "worsen": ("hits", "is_hit"),
    "soften": ("hits", "is_hit"),
    "fight": ("attacks", "is_attacked"),
    "move": ("moves",),
    "progress": ("works",),
    "mend": ("heals",),
    "hurt_foe": ("hits", "misses", "is_hit", "falls"),
    "splash": ("hits", "misses", "kills", "is_hit", "falls"),
    "hurt_self": _AFTER_ACTING,
    "recover": (*_AFTER_ACTING, "falls"),
    "guard": (*_AFTER_ACTING, "is_hit"),
    "dice": (*_AFTER_ACTING, "is_hit", "falls"),
    "clock": (*_AFTER_ACTING, "is_hit", "falls"),
}
"""The triggers on which each effect means something."""


def set_off_by(when: Trigger) -> ActionKind:
    """The kind of action in which a trigger comes up."""
    return _WITHOUT_FOE.get(when, "attack")


def never_holds(only: Condition, when: Trigger) -> str:
    """Why a condition cannot hold on a trigger; nothing if it can."""
    if only.startswith("foe_") and when in _WITHOUT_FOE:
        return f"There is no foe when a figure {when}"
    if (when, only) in (("falls", "unhurt"), ("kills", "foe_unhurt")):
        return "A figure that is put out is never unhurt"
    return ""


@dataclass(frozen=True)
class SpecialRule:
    """When its figure does `when`, and `only` holds, `effect` follows by `amount`.

    `action` limits it to one of the setting's actions, and `once` to one use for each figure.
    """

    name: str
    when: Trigger
    effect: RuleEffect
    amount: int = 1
    only: Condition = "always"
    action: str = ""
    once: bool = False

    def __post_init__(self) -> None:
        check_name("A special rule's name", self.name)
        if self.when not in FITS[self.effect]:
            raise PlacedError(
                f"The effect {quote(self.effect)} cannot follow {quote(self.when)}. "
                f"It goes with {listing(FITS[self.effect], 'or')}.",
                "effect",
                plain="This effect cannot follow that trigger. Change one of them.",
            )
        signed = self.effect in ("fight", "move")
        most = 12 if self.effect == "move" else 5
        check_range("The amount", self.amount, -most if signed else 1, most)
        if not self.amount:
            raise InputError("An amount of 0 would do nothing. Use a number above or below it.")
        if why := never_holds(self.only, self.when):
            raise PlacedError(
                f"{why}, so {quote(self.only)} never holds. Use another condition.",
                "only",
                plain=f"{why}, so this condition never holds. Pick another.",
            )
        if (self.when, self.effect) == ("falls", "recover") and not self.once:
            raise InputError("A figure that always gets up can never be beaten. Make it once only.")

    @property
    def needs_stats(self) -> bool:
        """Whether it does nothing without the stats layer."""
        return self.effect in ("fight", "move") or self.when == "misses"
