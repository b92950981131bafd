"""One unit's traits and weapons, sorted into who has which effect and what strikes when.

Manual: battle.md, "Three exchanges", "Traits".
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from lonegeneral.armies.model import Rule, Unit, Weapon
from lonegeneral.rules.battle.effects import EFFECT_KINDS, Effect, Mode
from lonegeneral.rules.battle.options import Options
from lonegeneral.rules.battle.traits import TraitBook, without_aura

BARRAGE, FIREFIGHT, FIRST, ASSAULT, LAST = WAVES = range(5)
"""The Assault has three waves: those who strike first, everyone else, and the slow."""
LONG_RANGE, SHORT_RANGE = 24, 12
MOST_EFFECTS = 40
MEMO_LIMIT = 5000
Effects = tuple[Effect, ...]
_SPELL = Effect("ap", source="Spells")


@dataclass(frozen=True, eq=False)
class Strike:
    """One weapon type in one wave. With a `fixed` roll to hit, no modifier touches it."""

    name: str
    attacks: int
    wave: int
    mode: Mode
    quality: int
    effects: Effects = ()
    fixed: bool = False
    no_save: bool = False

    @cached_property
    def takedown(self) -> bool:
        return has(self.effects, "takedown")


@dataclass(frozen=True, eq=False)
class Profile:
    """A unit as it fights. `shared` effects are on every model, `own` ones on one slot each.

    Its `auras` are what it lends to the rest of its group.
    """

    unit: Unit
    shared: Effects
    auras: Effects
    own: tuple[Effects, ...]
    toughs: tuple[int, ...]
    weapons: tuple[tuple[Weapon, Effects], ...]

    @cached_property
    def tough(self) -> int:
        """The Tough of its commonest model."""
        return self.unit.tough if max(self.toughs) > 1 else 1

    @cached_property
    def defense(self) -> int:
        return min([self.unit.defense, *(e.size for e in self.shared if e.kind == "armor")])

    @cached_property
    def strikes(self) -> tuple[Strike, ...]:
        """Every attack that the whole unit makes."""
        strikes = [s for w, e in self.weapons for s in self._weapon(w, e, w.count * w.attacks)]
        bearers = [(effect, self.unit.size) for effect in self.shared]
        bearers += Counter(effect for effects in self.own for effect in effects).items()
        return (*strikes, *(s for effect, n in bearers for s in self.extra_dice(effect, n)))

    def extra_dice(self, effect: Effect, bearers: int) -> Iterator[Strike]:
        """The attacks that an effect adds, if it is of that kind."""
        count, name = effect.size * bearers, effect.source or effect.kind.title()
        if effect.kind == "impact":
            yield Strike(name, count, _melee_wave(self.shared), "melee", 2, fixed=True)
        elif effect.kind == "ravage":
            yield Strike(name, count, _melee_wave(self.shared), "melee", 6, (), True, True)
        elif effect.kind == "spells":
            yield Strike("Spells", count, FIREFIGHT, "distance", self.unit.quality, (_SPELL,))
        elif effect.kind == "attacks" and self.weapons:
            weapon, effects = max(self.weapons, key=lambda w: (w[0].count, w[0].range))
            yield from self._weapon(weapon, effects, count)

    def _weapon(self, weapon: Weapon, own: Effects, attacks: int) -> Iterator[Strike]:
        effects = self.shared + own
        for wave, mode in _timing(weapon.range, effects) if attacks > 0 else ():
            active = tuple(effect for effect in effects if effect.applies(mode))
            yield Strike(weapon.name, attacks, wave, mode, self.unit.quality, active)


def has(effects: Iterable[Effect], kind: str) -> bool:
    return any(effect.kind == kind for effect in effects)


def total(effects: Iterable[Effect], kind: str) -> int:
    return sum(effect.size for effect in effects if effect.kind == kind)


def _melee_wave(effects: Effects) -> int:
    if has(effects, "fast"):
        return FIREFIGHT
    if has(effects, "first"):
        return FIRST
    return LAST if has(effects, "slow") else ASSAULT


def _timing(reach: int, effects: Effects) -> list[tuple[int, Mode]]:
    """The waves in which a weapon strikes."""
    melee: list[tuple[int, Mode]] = [(_melee_wave(effects), "melee")]
    if reach <= 0:
        return melee
    shots: list[tuple[int, Mode]] = [(FIREFIGHT, "distance")]
    if reach > LONG_RANGE:
        shots.insert(0, (BARRAGE, "barrage"))
    elif reach <= SHORT_RANGE:
        shots = [(ASSAULT, "close")]
    shots += melee if has(effects, "assault") else []
    return shots[:1] if has(effects, "limited") else shots


def profile(unit: Unit, lent: Effects, book: TraitBook, options: Options) -> Profile:
    """A unit under these rules, with the effects `lent` to it by honours, heroes and transports."""
    key = (unit, lent, options.traits, options.tough)
    found: Profile | None = book.memo.get(key)
    if found is None:
        if len(book.memo) > MEMO_LIMIT:
            book.memo.clear()
        known = book if options.traits else TraitBook()
        found = book.memo[key] = _profile(unit, lent, known, options.tough)
    return found


def _profile(unit: Unit, lent: Effects, book: TraitBook, tough: bool) -> Profile:
    shared: list[Effect] = []
    own: list[Effects] = [()] * unit.size
    for effect, count in _effects(unit.rules, book):
        if effect.aura or count >= unit.size:
            shared.append(effect)
        elif EFFECT_KINDS[effect.kind].personal:
            own[:count] = [(*effects, effect) for effects in own[:count]]
        elif 2 * count >= unit.size:
            shared.append(effect)
    weapons = tuple(
        (weapon, tuple(effect for effect, _ in _effects(weapon.rules, book)))
        for weapon in unit.weapons
    )
    toughs = unit.model_toughs if tough else (1,) * unit.size
    auras = tuple(effect for effect in shared if effect.aura)
    return Profile(unit, _once((*shared, *lent)), auras, tuple(own), toughs, weapons)


def _effects(rules: tuple[Rule, ...], book: TraitBook) -> list[tuple[Effect, int]]:
    """Each effect and how many models have it. A rule listed twice adds up only if it is rated."""
    unrated: Counter[str] = Counter()
    rated = []
    for rule in rules:
        if rule.rating is None:
            unrated[rule.name] += rule.count
        elif rule.name != "Tough":  # the unit knows which model has which
            rated.append((rule, rule.count))
    listed = (*rated, *((Rule(name), count) for name, count in unrated.items() if name != "Tough"))
    found = ((effect, count) for rule, count in listed for effect in book.effects(rule))
    return list(islice(found, MOST_EFFECTS))


def _once(effects: Effects) -> Effects:
    """An aura adds nothing to a squad that already has its trait."""

    def identity(effect: Effect) -> Effect:
        return replace(effect, aura=False, source=without_aura(effect.source))

    kept = [effect for effect in effects if not effect.aura]
    had = set(map(identity, kept)) if len(kept) < len(effects) else set()
    for effect in effects:
        if effect.aura and identity(effect) not in had:
            had.add(identity(effect))
            kept.append(effect)
    return tuple(kept)
