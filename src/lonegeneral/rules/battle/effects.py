"""The vocabulary that traits, promotions and scars are written in.

Manual: battle.md, "Traits".
"""

from dataclasses import dataclass
from typing import Literal

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote, signed, suggest

When = Literal["always", "shooting", "melee", "distance", "barrage"]
Against = Literal["any", "tough", "midsize", "armored", "light"]
Mode = Literal["barrage", "distance", "close", "melee"]
"""How an attack is made: by a gun in the Barrage, the Firefight or the Assault, or by hand."""

MODES: dict[When, tuple[Mode, ...]] = {
    "always": ("barrage", "distance", "close", "melee"),
    "shooting": ("barrage", "distance", "close"),
    "melee": ("melee",),
    "distance": ("barrage", "distance"),
    "barrage": ("barrage",),
}


@dataclass(frozen=True)
class EffectKind:
    """One word of the vocabulary.

    A `personal` effect works on the one model that has it. The others work on a whole squad.
    `timed` ones take a `when`, and `aimed` ones an `against`.
    """

    sentence: str
    low: int = 1
    high: int = 1
    personal: bool = False
    timed: bool = False
    aimed: bool = False


def _attack(sentence: str, low: int = 1, high: int = 1) -> EffectKind:
    return EffectKind(sentence, low, high, timed=True, aimed=True)


EFFECT_KINDS = {
    "hit": EffectKind("{signed} to hit", -3, 3, personal=True, timed=True),
    "hits_on": _attack("hits on {n}+", 2, 6),
    "ap": _attack("the target's saves are {n} worse", 1, 9),
    "versatile": _attack("+1 to hit or AP(+1), whichever does more"),
    "sure": _attack("ignores the target's penalties to hit"),
    "six_hit": _attack("a 6 to hit adds {n} hit{s}", 1, 3),
    "six_attack": _attack("a 6 to hit gives {n} more attack{s}", 1, 3),
    "six_ap": _attack("a 6 to hit has AP(+{n})", 1, 9),
    "blast": _attack("each hit becomes {n}, at most one for each model in the target", 1, 20),
    "deadly": _attack("each wound becomes {n}, all on one model", 1, 99),
    "bane": _attack("the target re-rolls saves of 6"),
    "shred": _attack("a save of 1 costs {n} more wound{s}", 1, 3),
    "no_regeneration": _attack("its wounds cannot be ignored"),
    "takedown": EffectKind("picks out a joined hero", timed=True),
    "limited": EffectKind("fires in one exchange only"),
    "assault": EffectKind("its guns also strike as melee weapons"),
    "attacks": EffectKind("{n} more attack{s} with its main weapon", 1, 40, personal=True),
    "impact": EffectKind("{n} more {dice} as it charges, each 2+ a hit", 1, 40, personal=True),
    "ravage": EffectKind(
        "{n} more {dice} in melee, each 6 a wound with no save", 1, 40, personal=True
    ),
    "spells": EffectKind("{n} more attack{s} at AP(1) in the Firefight", 1, 40, personal=True),
    "tough": EffectKind("takes {n} more wound{s} to bring down", 1, 999, personal=True),
    "save": EffectKind("{signed} to saves", -3, 3, personal=True, timed=True),
    "armor": EffectKind("Defense becomes {n}+", 2, 6),
    "fortified": EffectKind("AP against it is {n} less", 1, 9, timed=True),
    "evade": EffectKind("attacks on it are −{n} to hit", 1, 3, timed=True),
    "regeneration": EffectKind("ignores each wound on {n}+", 2, 6, timed=True),
    "hidden": EffectKind("is not targeted while anything else can be", timed=True),
    "fast": EffectKind("its melee weapons strike early, in the Firefight"),
    "first": EffectKind("its melee weapons strike before the enemy's in the Assault"),
    "slow": EffectKind("its melee weapons strike after the enemy's in the Assault"),
    "transport": EffectKind(
        "carries a squad of up to {n}, whose melee strikes in the Firefight", 1, 99
    ),
    "scout": EffectKind("+1 to Recon if a quarter of the army's points are scouts", personal=True),
    "slippery": EffectKind("is never left behind", personal=True),
    "steady": EffectKind(
        "when downed, is only shaken on 4 to 6, unless that roll kills", personal=True
    ),
    "fear": EffectKind(
        "{n} Fear: the side with more still standing adds 1 to win", 1, 99, personal=True
    ),
    "survive": EffectKind("its death rate is {opposite}", -3, 3, personal=True),
}
_WHEN = {
    "always": "",
    "shooting": "in shooting, ",
    "melee": "in melee, ",
    "distance": "at a distance, ",
    "barrage": "in the Barrage, ",
}
_AGAINST = {
    "any": "",
    "tough": "against Tough 3 or more, ",
    "midsize": "against Tough 3 to 9, ",
    "armored": "against Defense 2+ or 3+, ",
    "light": "against Defense 5+ or 6+, ",
}


@dataclass(frozen=True)
class Effect:
    """One change to the dice. An `amount` of "X" is the rating in the list, as in Blast(3).

    An `aura` spreads to the bearer's squad and its heroes. `source` is what the story calls it.
    """

    kind: str
    amount: int | str = 1
    when: When = "always"
    against: Against = "any"
    aura: bool = False
    source: str = ""

    def __post_init__(self) -> None:
        kind = EFFECT_KINDS.get(self.kind)
        if kind is None:
            hint = suggest(self.kind, EFFECT_KINDS)
            raise InputError(f"there is no effect {quote(self.kind)}. {hint}")
        fits = isinstance(self.amount, int) and kind.low <= self.amount <= kind.high
        if self.amount != "X" and not (fits and self.amount):
            not_zero = " but not 0" if kind.low < 0 else ""
            wanted = f'{kind.low} to {kind.high}{not_zero}, or "X"'
            raise InputError(
                f"the amount of {self.kind} cannot be {quote(str(self.amount))}. "
                + (f"Use {wanted}." if kind.high > 1 else "Leave it out.")
            )
        if self.when != "always" and not kind.timed:
            raise InputError(f'the effect {self.kind} takes no "when". Leave it out.')
        if self.against != "any" and not kind.aimed:
            raise InputError(f'the effect {self.kind} takes no "against". Leave it out.')

    @property
    def size(self) -> int:
        """The amount, where an "X" with no rating counts as little as it can."""
        if isinstance(self.amount, int):
            return self.amount
        return 6 if self.kind in ("hits_on", "armor", "regeneration") else 1

    def applies(self, mode: Mode) -> bool:
        return mode in MODES[self.when]

    def works_against(self, tough: int, defense: int) -> bool:
        """Whether it works against a target like this."""
        match self.against:
            case "tough":
                return tough >= 3
            case "midsize":
                return 3 <= tough <= 9
            case "armored":
                return defense <= 3
            case "light":
                return defense >= 5
        return True


def describe(effect: Effect) -> str:
    """An effect as a clause: "in melee, a 6 to hit adds 1 hit"."""
    amount, one = effect.amount, effect.amount == 1
    clause = EFFECT_KINDS[effect.kind].sentence.format(
        n=amount,
        signed=signed(amount) if isinstance(amount, int) else "+X",
        opposite=signed(-amount) if isinstance(amount, int) else "−X",
        s="" if one else "s",
        dice="die" if one else "dice",
    )
    if effect.kind == "tough" and amount == "X":
        clause = "takes X wounds to bring down"
    aura = "for its whole squad: " if effect.aura else ""
    return aura + _WHEN[effect.when] + _AGAINST[effect.against] + clause.replace(" 6+", " 6")
