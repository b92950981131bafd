"""Optional aids for the table: an attack with its modifiers, and a morale test.

Manual: tracks.md, "Optional aids".
"""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Roll, Rolled
from lonegeneral.engine.text import fold, listing, quote
from lonegeneral.rules.tracks.attempt import outcome_options, read_outcome, splits, target
from lonegeneral.rules.tracks.combat import (
    MORALE_DICE,
    Margin,
    Modifier,
    margin,
    margin_odds,
    morale_failures,
    score,
)

LEADER_BONUS = 1
SHOOTER_MODIFIERS = {
    "long": Modifier("long range", -2),
    "extreme": Modifier("extreme range", -4),
    "cover": Modifier("cover", -1),
}
AIMED = Modifier("aimed shot", -1)
_OTHER = re.compile(r"(attacker|target)?([+-][0-9])")


class Harm(StrEnum):
    NONE = "none"
    RECOIL = "recoil"
    KNOCKED_DOWN = "knocked_down"
    KILLED = "killed"
    GRUESOME = "gruesome"

    @property
    def fatal(self) -> bool:
        return self in (Harm.KILLED, Harm.GRUESOME)


def harm(beaten_by: Margin, fallen: bool) -> Harm:
    """What a margin does. A fallen model that is beaten is killed."""
    if fallen and beaten_by in (Margin.ODD, Margin.EVEN):
        return Harm.KILLED
    return {
        Margin.NONE: Harm.NONE,
        Margin.ODD: Harm.RECOIL,
        Margin.EVEN: Harm.KNOCKED_DOWN,
        Margin.DOUBLED: Harm.KILLED,
        Margin.TREBLED: Harm.GRUESOME,
    }[beaten_by]


@dataclass(frozen=True)
class Fighter:
    """One end of an attack. `die` is 0 until it is rolled, and `harm` is what it suffered."""

    model: str
    combat: int
    modifiers: tuple[Modifier, ...] = ()
    fallen: bool = False
    die: int = 0
    harm: Harm = Harm.NONE

    @property
    def bonus(self) -> int:
        return self.combat + sum(modifier.value for modifier in self.modifiers)

    @property
    def score(self) -> int:
        return score(self.die, self.bonus)

    def plus(self, modifier: Modifier) -> "Fighter":
        return replace(self, modifiers=(*self.modifiers, modifier))

    def struck_by(self, other: "Fighter") -> "Fighter":
        beaten_by = margin(other.die, other.bonus, self.die, self.bonus)
        return replace(self, harm=harm(beaten_by, self.fallen))


@dataclass(frozen=True)
class Attack:
    attacker: Fighter
    target: Fighter
    shot: bool

    @property
    def models(self) -> tuple[str, ...]:
        return self.attacker.model, self.target.model

    def prompt(self, number: int) -> Roll:
        names = self.models
        question = f"Roll a d6 for {names[0]}, then a d6 for {names[1]}."
        return Roll("attack", question, (6, 6), ("attack", number), names=names)

    def rolled(self, roll: Rolled) -> "Attack":
        """The higher score harms the lower, but a shooter is never hurt."""
        attacker = replace(self.attacker, die=roll.faces[0])
        target = replace(self.target, die=roll.faces[1])
        struck_back = attacker if self.shot else attacker.struck_by(target)
        return Attack(struck_back, target.struck_by(attacker), self.shot)

    @property
    def odds(self) -> dict[Harm, Fraction]:
        """The chance of each harm to the target."""
        chances = dict.fromkeys(Harm, Fraction())
        for beaten_by, chance in margin_odds(self.attacker.bonus, self.target.bonus).items():
            chances[harm(beaten_by, self.target.fallen)] += chance
        return chances


def read_attack(attacker: Fighter, target: Fighter, shot: bool, typed: str) -> Attack:
    """An attack with its modifiers as typed: "long cover aimed target+1"."""
    words = re.findall(r"[^\s,]+", fold(typed).replace("−", "-"))
    if {"long", "extreme"} <= set(words):
        raise InputError("A shot has one range. Give long or extreme, not both.")
    for at, word in enumerate(words):
        if other := _OTHER.fullmatch(word):
            modifier = Modifier("other", int(other[2]))
            if other[1] == "target":
                target = target.plus(modifier)
            else:
                attacker = attacker.plus(modifier)
        elif word in words[:at]:
            raise InputError(f"{quote(word)} is given twice. Give each modifier once.")
        elif word == "fallen":
            target = replace(target, fallen=True)
        elif shot and word == "aimed":
            target = target.plus(AIMED)
        elif shot and word in SHOOTER_MODIFIERS:
            attacker = attacker.plus(SHOOTER_MODIFIERS[word])
        else:
            for_shots = [*SHOOTER_MODIFIERS, "aimed"] if shot else []
            known = [*for_shots, "fallen", "attacker+1", "target-2"]
            raise InputError(
                f"{quote(word)} is not a modifier for a {'shot' if shot else 'fight'}. "
                f"Use {listing(known, 'or')}, with any number up to 9."
            )
    return Attack(attacker, target, shot)


@dataclass(frozen=True)
class Morale:
    """A morale test: one fleeing move for each failure, and three remove the model."""

    model: str
    quality: int
    bonus: int = 0
    faces: tuple[int, ...] = ()
    failures: int = 0

    @property
    def models(self) -> tuple[str, ...]:
        return (self.model,)

    @property
    def target(self) -> int:
        return target(self.quality, self.bonus)

    @property
    def fatal(self) -> bool:
        return self.failures == MORALE_DICE

    def prompt(self, number: int) -> Roll:
        question = f"Roll 3 d6 for {self.model}'s morale: {self.target}+ succeeds."
        options = outcome_options(splits(MORALE_DICE))
        return Roll("morale", question, (6,) * MORALE_DICE, ("morale", number), options)

    def rolled(self, roll: Rolled) -> "Morale":
        if not roll.faces:
            return replace(self, failures=read_outcome(roll.outcome)[1])
        failures = morale_failures(roll.faces, self.quality, self.bonus)
        return replace(self, faces=roll.faces, failures=failures)
