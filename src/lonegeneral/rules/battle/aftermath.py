"""The Aftermath: reinforcement points, healing, and those who are left behind."""

from lonegeneral.rules.battle.plan import Plan
from lonegeneral.rules.battle.state import Fight, SideState, Spoils
from lonegeneral.rules.battle.tables import aftermath_effect


def injured(plan: Plan, fight: Fight, side: int) -> tuple[int, ...]:
    """Every soldier who took the field and is now alive and injured."""
    fates = {casualty.soldier: casualty.fate for casualty in fight.sides[side].casualties}
    return tuple(
        model.id
        for model in plan.sides[side].models
        if fates.get(model.id) == "injured" or (model.injured and fates.get(model.id) != "dead")
    )


def at_risk(plan: Plan, fight: Fight, side: int) -> set[int]:
    """The injured who cannot keep up with a rout, unless a trait saves them."""
    if plan.options.left_behind == "injured":
        return set(injured(plan, fight, side))
    return {c.soldier for c in fight.sides[side].casualties if c.down and c.fate == "injured"}


def stragglers(plan: Plan, fight: Fight, side: int) -> tuple[int, ...]:
    """Who is lost for good if this army leaves its injured behind."""
    slow = at_risk(plan, fight, side)
    return tuple(m.id for m in plan.sides[side].models if m.id in slow and not m.slippery)


def spoils(plan: Plan, fight: Fight, side: int, state: SideState) -> Spoils:
    rp, healed, leaves = aftermath_effect(state.aftermath or 0, fight.winner == side, state.reward)
    return Spoils(rp + plan.options.pay, healed, stragglers(plan, fight, side) if leaves else ())
