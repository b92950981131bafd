"""One weapon against one squad, as plain numbers.

Manual: battle.md, "One attack", "Traits".
"""

from dataclasses import dataclass
from functools import lru_cache

from lonegeneral.rules.battle.effects import EFFECT_KINDS, Effect
from lonegeneral.rules.battle.profile import Profile, Strike, has, total

NEVER = 7
_COUNTERS = {"sure": "evade", "no_regeneration": "regeneration"}
_DEFENSIVE = ("save", "fortified", "evade", "regeneration", "armor")
_OFFENSIVE = ("hit", *(name for name, kind in EFFECT_KINDS.items() if kind.aimed))


@dataclass(frozen=True)
class Modifier:
    """An effect that bore on a roll, by the name of its source."""

    name: str
    kind: str
    amount: int


@dataclass(frozen=True)
class Shot:
    """`hit_on` and the two saves are raw: before Recon, the roller's own modifier and `need`."""

    hit_on: int
    fixed: bool
    six_attacks: int
    six_hits: int
    blast: int
    save_on: int
    six_save_on: int
    no_save: bool
    bane: bool
    shred: int
    regeneration: int
    deadly: int
    modifiers: tuple[Modifier, ...]


@lru_cache(maxsize=20_000)
def shot(strike: Strike, target: Profile, margin: int) -> Shot:
    """`margin` is 1 where a roll must be above its stat, and 0 where meeting it is enough."""
    attack = [
        effect
        for effect in strike.effects
        if effect.kind in _OFFENSIVE and effect.works_against(target.tough, target.defense)
    ]
    defending = [e for e in target.shared if e.kind in _DEFENSIVE and e.applies(strike.mode)]
    for counter, countered in _COUNTERS.items():
        if not has(defending, countered):
            attack = _without(attack, counter)
        elif has(attack, counter):
            defending = _without(defending, countered)
    if strike.fixed:
        defending = _without(defending, "evade")

    quality = min([strike.quality, *(e.size for e in attack if e.kind == "hits_on")])
    hit_on = quality + (0 if strike.fixed else margin) + total(defending, "evade")
    save_on = target.defense + margin - total(defending, "save")
    attack = [_versatile(e, attack, defending, hit_on, save_on) for e in attack]
    ap = total(attack, "ap") - total(defending, "fortified")
    if not has(attack, "ap") and not has(attack, "six_ap"):
        defending = _without(defending, "fortified")
    return Shot(
        hit_on=hit_on - total(attack, "hit"),
        fixed=strike.fixed,
        six_attacks=_stacked(attack, "six_attack"),
        six_hits=_stacked(attack, "six_hit"),
        blast=_stacked(attack, "blast") or 1,
        save_on=save_on + max(0, ap),
        six_save_on=save_on + max(0, ap + total(attack, "six_ap")),
        no_save=strike.no_save,
        bane=has(attack, "bane"),
        shred=_stacked(attack, "shred"),
        regeneration=min([NEVER, *(e.size for e in defending if e.kind == "regeneration")]),
        deadly=_stacked(attack, "deadly") or 1,
        modifiers=tuple(Modifier(e.source, e.kind, e.size) for e in (*attack, *defending)),
    )


def _without(effects: list[Effect], kind: str) -> list[Effect]:
    return [effect for effect in effects if effect.kind != kind]


def _stacked(effects: list[Effect], kind: str) -> int:
    return min(EFFECT_KINDS[kind].high, total(effects, kind))


def _versatile(
    effect: Effect, attack: list[Effect], defending: list[Effect], hit_on: int, save_on: int
) -> Effect:
    """A versatile effect as +1 to hit or AP(+1), whichever wounds more. Any other as it is."""
    if effect.kind != "versatile":
        return effect

    def wounds(hit: int, ap: int) -> int:
        hitting = 7 - max(2, min(6, hit_on - total(attack, "hit") - hit))
        pierce = max(0, total(attack, "ap") + ap - total(defending, "fortified"))
        return hitting * (max(2, min(6, save_on + pierce)) - 1)

    return Effect("hit" if wounds(1, 0) >= wounds(0, 1) else "ap", source=effect.source)
