"""The rest of a campaign's content: benefits, scars, commanders' voices and a setting's words.

Manual: campaign.md, "Soldiers", "The commander", "Story events".
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from lonegeneral.armies.kinds import Kind
from lonegeneral.engine.checks import check_range
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.slots import check_slots
from lonegeneral.engine.text import clean_name, listing
from lonegeneral.rules.battle.effects import EFFECT_KINDS, Effect
from lonegeneral.rules.battle.orders import TAUGHT, OrderName
from lonegeneral.rules.campaign.story_events import WORDS
from lonegeneral.rules.pool.specials import SpecialRule

RANKS = ("Soldier", "Veteran", "Champion", "Legend")
Mood = Literal[
    "opening", "beaten", "gloating", "nemesis", "nemesis_fell", "captives", "eve_strong",
    "eve_weak", "again", "defeat", "triumph",
]  # fmt: skip
AFTER_THE_FIGHT = ("survive", "slippery")
"""The effects that do nothing to win a battle."""


def check_amounts(effects: Iterable[Effect]) -> None:
    for effect in effects:
        if isinstance(effect.amount, str):
            raise InputError(f"there is no rating here, so give {effect.kind} a number.")


@dataclass(frozen=True)
class Perk:
    """What a benefit gives in a mission: to a figure, to a crew, or to either's `fate` roll.

    `leader` is grades as a platoon's leader. A crew that `repairs` mends its own tank.
    """

    rule: SpecialRule | None = None
    wounds: int = 0
    quality: int = 0
    leader: int = 0
    radios: int = 0
    repairs: bool = False
    fate: int = 0

    def __post_init__(self) -> None:
        for key in ("wounds", "quality", "leader", "radios", "fate"):
            check_range(key, getattr(self, key), 0, 3)


@dataclass(frozen=True)
class Benefit:
    """What a promotion gives, from `rank` up. It lasts while its soldier takes the field."""

    name: str
    text: str
    rank: int = 1
    own: tuple[Effect, ...] = ()
    squad: tuple[Effect, ...] = ()
    recon: int = 0
    combat: int = 0
    aftermath: int = 0
    order: OrderName | None = None
    perk: Perk | None = None

    def __post_init__(self) -> None:
        clean_name(self.name)
        clean_name(self.text, "the text", 200)
        check_range("rank", self.rank, 1, len(RANKS) - 1)
        check_amounts((*self.own, *self.squad))
        if self.order not in (None, *TAUGHT):
            raise InputError(f"the order must be {listing(TAUGHT, 'or')}.")
        for effect in self.own:
            if not EFFECT_KINDS[effect.kind].personal:
                raise InputError(f"the effect {effect.kind} needs a squad. Put it under squad.")
        if any(abs(amount) > 3 for amount in self.rolls.values()):
            raise InputError("recon, combat and aftermath must be from -3 to 3.")

    @property
    def rolls(self) -> dict[Literal["recon", "combat", "aftermath"], int]:
        return {"recon": self.recon, "combat": self.combat, "aftermath": self.aftermath}

    @property
    def helps_to_win(self) -> bool:
        fights = any(effect.kind not in AFTER_THE_FIGHT for effect in (*self.own, *self.squad))
        perk = self.perk and replace(self.perk, repairs=False, fate=0) != Perk()
        return fights or bool(self.recon or self.combat or perk)


@dataclass(frozen=True)
class Wargear:
    """A benefit that is bought for so many RP, and can be handed on."""

    benefit: Benefit
    rp: float


@dataclass(frozen=True)
class Voice:
    """One sort of commander, for enemies of these `kinds` or of any, with lines for each mood."""

    name: str
    says: dict[Mood, tuple[str, ...]]
    kinds: tuple[Kind, ...] = ()

    def __post_init__(self) -> None:
        if silent := [mood for mood in get_args(Mood) if not self.says.get(mood)]:
            raise InputError(f"there is no line for {listing(silent)}. Give one for each mood.")
        for mood, lines in self.says.items():
            known = ["place", "next_place"]
            known += ["soldier"] if mood in ("nemesis", "nemesis_fell", "captives") else []
            for line in lines:
                check_slots(line, known)


@dataclass(frozen=True)
class CampaignContent:
    benefits: tuple[Benefit, ...]
    scars: tuple[str, ...]
    voices: tuple[Voice, ...]
    words: dict[str, str]

    def __post_init__(self) -> None:
        if not self.scars or not self.voices:
            raise InputError("give at least one scar and one voice.")
        if lacking := [word for word in WORDS if word not in self.words]:
            raise InputError(f"the words {listing(lacking)} are missing.")
