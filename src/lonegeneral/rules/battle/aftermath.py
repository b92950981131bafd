"""The Aftermath: reinforcement points, healing, and those who are left behind.

Manual: battle.md, "The three phases", "The original fight", "Fates".
"""

from lonegeneral.rules.battle.compiled import CompiledBattle
from lonegeneral.rules.battle.state import AftermathResult, Fight, SideState
from lonegeneral.rules.battle.tables import aftermath_effect


def injured(compiled: CompiledBattle, fight: Fight, side: int) -> tuple[int, ...]:
    """Every soldier who took the field and is now alive and injured."""
    fates = {casualty.soldier: casualty.fate for casualty in fight.sides[side].casualties}
    return tuple(
        model.id
        for model in compiled.sides[side].models
        if fates.get(model.id) == "injured" or (model.injured and fates.get(model.id) != "dead")
    )


def at_risk(compiled: CompiledBattle, fight: Fight, side: int) -> set[int]:
    """The injured who cannot keep up with a rout, unless a trait saves them."""
    army = fight.sides[side]
    if fight.reason == "withdrew":
        return set()
    if compiled.options.left_behind == "injured":
        return set(injured(compiled, fight, side)) - set(army.carried)
    return {c.soldier for c in army.casualties if c.down and c.fate == "injured"} - set(
        army.carried
    )


def left_behind(compiled: CompiledBattle, fight: Fight, side: int) -> tuple[int, ...]:
    """Who is lost for good if this army leaves its injured behind."""
    slow = at_risk(compiled, fight, side)
    return tuple(m.id for m in compiled.sides[side].models if m.id in slow and not m.slippery)


def aftermath_result(
    compiled: CompiledBattle, fight: Fight, side: int, state: SideState
) -> AftermathResult:
    rp, healed, leaves = aftermath_effect(state.aftermath or 0, fight.winner == side, state.reward)
    pay = 1 if compiled.options.pay else 0
    return AftermathResult(rp + pay, healed, left_behind(compiled, fight, side) if leaves else ())
