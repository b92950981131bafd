"""Which orders an army holds: those that suit what it is made of.

Manual: battle.md, "Your hand".
"""

from lonegeneral.armies.heroes import is_hero
from lonegeneral.engine.arithmetic import add_up
from lonegeneral.rules.battle.compiled import CompiledSide
from lonegeneral.rules.battle.forces import Force
from lonegeneral.rules.battle.orders import MERCIES, TAUGHT, OrderName
from lonegeneral.rules.battle.profile import Profile, has

HAND = 4
LARGE_SQUAD = 5
ARMOURED = 3
HERO_SHARE = 1 / 3


def hand(force: Force, side: CompiledSide) -> tuple[OrderName, ...]:
    """Those that most of its points are suited to, then those that it was taught."""
    points = dict.fromkeys(TAUGHT, 0.0)
    for squad in side.squads:
        worth = add_up(side.models[n].points for n in squad.models)
        for name in _suits(squad.profile):
            points[name] += worth
    if any(is_hero(unit) for unit in force.units):
        points["mark"] += side.points * HERO_SHARE
    ranked = sorted(TAUGHT, key=lambda name: -points[name])
    held = {*ranked[:HAND], *force.taught}
    if force.veterans:
        held.update([name for name in ranked if name not in held][:1])
    return (*(name for name in TAUGHT if name in held), *(() if force.automatic else MERCIES))


def _suits(unit: Profile) -> list[OrderName]:
    melee = sum(strike.attacks for strike in unit.strikes if strike.mode == "melee")
    guns = sum(strike.attacks for strike in unit.strikes if strike.mode in ("distance", "close"))

    def any_of(*kinds: str) -> bool:
        return any(has(unit.shared, kind) for kind in kinds)

    suits: dict[OrderName, bool] = {
        "seize": any_of("scout", "fast", "transport", "slippery"),
        "draw": unit.defense <= ARMOURED or any_of("regeneration"),
        "pin": guns >= melee,
        "mark": any(strike.mode == "barrage" or strike.takedown for strike in unit.strikes),
        "ground": any_of("evade", "hidden") or unit.unit.size >= LARGE_SQUAD,
        "all-out": melee > guns,
    }
    return [name for name, suited in suits.items() if suited]
