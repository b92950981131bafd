"""Traits: the names in army lists, and the effects that they stand for.

Manual: battle.md, "Traits".
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from lonegeneral.armies.model import Rule, Unit
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import fold
from lonegeneral.rules.battle.effects import EFFECT_KINDS, MODES, Effect, When, describe

MAX_EFFECTS = 12
_LIMITS: dict[str, When] = {" in Melee": "melee", " when Shooting": "shooting"}
# With no positions, a boon given to a friend or a mark put on a foe helps the bearer's own squad.
_AURAS = (" Aura", " Buff", " Mark")


@dataclass(frozen=True)
class Trait:
    """A special rule. One with no effects is known, and deliberately does nothing."""

    name: str
    effects: tuple[Effect, ...] = ()
    note: str = ""

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise InputError("a trait's name is empty.")
        if len(self.effects) > MAX_EFFECTS:
            raise InputError(f"a trait has at most {MAX_EFFECTS} effects.")

    @property
    def sentence(self) -> str | None:
        """What it does here."""
        text = "; ".join(map(describe, self.effects))
        return f"{text[0].upper()}{text[1:]}." if text else None


@dataclass(frozen=True)
class TraitBook:
    """The known traits, of which a later one replaces an earlier one with the same name.

    `aliases` are the player's mappings, from a name in a list to a known one.
    """

    traits: tuple[Trait, ...] = ()
    aliases: dict[str, str] = field(default_factory=dict)

    @cached_property
    def by_name(self) -> dict[str, Trait]:
        return {_key(trait.name): trait for trait in self.traits}

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """Units compiled under this book, so that a run of battles compiles each one once."""
        return {}

    def mapped(self, name: str) -> str | None:
        """The known name that the player has mapped this one to."""
        return self._aliases.get(_key(name))

    def find(self, name: str) -> Trait | None:
        """The trait that a name means, mapped or composed, or None if it is unknown."""
        found = self._compose(_key(name), mapping=True, depth=4)
        return found and replace(found, name=name)

    def effects(self, rule: Rule) -> tuple[Effect, ...]:
        """A rule's effects, with its rating filled in and its name as their source."""
        trait = self.find(rule.name)
        rated = (_rated(effect, rule) for effect in (trait.effects if trait else ()))
        return tuple(effect for effect in rated if effect)

    def only(self, units: Iterable[Unit]) -> "TraitBook":
        """The copy that a game keeps: every name on these units, already composed."""
        found = (self.find(name) for name in rule_names(units))
        return TraitBook(tuple(trait for trait in found if trait))

    def forms(self, name: str) -> list[str]:
        """A name and those that can be composed from it, limits only where they change it."""
        if name.endswith(_AURAS):
            return [name]
        trait = self.find(name)
        timed = trait and any(
            EFFECT_KINDS[e.kind].timed and e.when == "always" for e in trait.effects
        )
        stems = [name, *(name + limit for limit in _LIMITS if timed)]
        return [stem + aura for stem in stems for aura in ("", *_AURAS)]

    @cached_property
    def _aliases(self) -> dict[str, str]:
        return {_key(name): known for name, known in self.aliases.items()}

    def _compose(self, key: str, mapping: bool, depth: int) -> Trait | None:
        if mapping and key in self._aliases:
            return self._compose(_key(self._aliases[key]), False, depth)
        if key in self.by_name or not depth:
            return self.by_name.get(key)
        for ending in (*_AURAS, *_LIMITS):
            if key.endswith(ending.lower()):
                base = self._compose(key[: -len(ending)], mapping, depth - 1)
                return base and replace(base, effects=_composed(base.effects, ending))
        return None


def rule_names(units: Iterable[Unit]) -> list[str]:
    """Every special rule on these units and their weapons, once each."""
    return list(
        dict.fromkeys(
            rule.name
            for unit in units
            for rules in (unit.rules, *(weapon.rules for weapon in unit.weapons))
            for rule in rules
        )
    )


def without_aura(name: str) -> str:
    """The trait that an aura gives, in the form in which names are compared."""
    key = _key(name)
    return next((key[: -len(end)] for end in _AURAS if key.endswith(end.lower())), key)


def _key(name: str) -> str:
    return fold(name.replace("-", " "))


def _composed(effects: tuple[Effect, ...], ending: str) -> tuple[Effect, ...]:
    if ending in _AURAS:
        return tuple(replace(effect, aura=True) for effect in effects)
    limited = (_limited(effect, _LIMITS[ending]) for effect in effects)
    return tuple(effect for effect in limited if effect)


def _limited(effect: Effect, when: When) -> Effect | None:
    if not EFFECT_KINDS[effect.kind].timed:
        return effect
    both = set(MODES[effect.when]) & set(MODES[when])
    narrower = next((name for name, modes in MODES.items() if set(modes) == both), None)
    return replace(effect, when=narrower) if narrower else None


def _rated(effect: Effect, rule: Rule) -> Effect | None:
    kind, amount = EFFECT_KINDS[effect.kind], effect.size
    if effect.amount == "X" and isinstance(rule.rating, int):
        if rule.rating == 0 or rule.rating < 0 < kind.low:
            return None
        amount = max(kind.low, min(kind.high, rule.rating))
    return replace(effect, amount=amount, source=rule.name)
