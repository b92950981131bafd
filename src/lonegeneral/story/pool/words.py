"""Declarations, figures, special rules and objectives in words."""

from collections.abc import Mapping

from lonegeneral.engine.text import a, counted, listing, signed
from lonegeneral.rules.pool.loop import MOST_FREE_DICE, SOFTENING_DICE
from lonegeneral.rules.pool.rules import out_of_reach, routed
from lonegeneral.rules.pool.scenario import Placement, Scenario, Stage
from lonegeneral.rules.pool.setting import Act, Profile, Setting
from lonegeneral.rules.pool.specials import Condition, RuleEffect, SpecialRule, Trigger
from lonegeneral.rules.pool.state import Declaration, PoolSetup, PoolState

TRIGGERS: dict[Trigger, str] = {
    "attacks": "When it attacks",
    "hits": "When it hits",
    "misses": "When it misses",
    "kills": "When it puts a foe out",
    "is_attacked": "When it is attacked",
    "is_hit": "When it is hit",
    "falls": "When it is put out",
    "moves": "When it moves",
    "works": "When it does a task",
    "heals": "When it heals",
}
CONDITIONS: dict[Condition, str] = {
    "always": "",
    "wounded": "while wounded",
    "unhurt": "while unhurt",
    "foe_wounded": "and the foe is wounded",
    "foe_unhurt": "and the foe is unhurt",
    "alone": "with no friend in its zone",
    "together": "with a friend in its zone",
}
EFFECT_LABELS: dict[RuleEffect, str] = {
    "worsen": "the wound is worse",
    "soften": "the wound is lighter",
    "fight": "the attack’s Fight changes",
    "move": "its Move changes",
    "progress": "the task gains more",
    "mend": "it heals more",
    "hurt_foe": "the foe takes a wound",
    "splash": "another foe takes a wound",
    "hurt_self": "it takes a wound",
    "recover": "it heals itself",
    "guard": "its guard goes up",
    "dice": "the pool changes in its side’s favour",
    "clock": "the clock moves in its side’s favour",
}
EFFECTS: dict[RuleEffect, str] = {
    "worsen": "the wound is {steps} worse",
    "soften": "the wound is {steps} lighter",
    "fight": "the attack has {signed} Fight",
    "move": "it has {signed}″ Move",
    "progress": "the task gains {amount} more",
    "mend": "it heals {amount} more",
    "hurt_foe": "the foe takes {wound}",
    "splash": "another foe in that zone takes {wound}",
    "hurt_self": "it takes {wound}",
    "recover": "it heals itself by {amount}",
    "guard": "its guard goes up",
    "dice": "your pool {gains} {dice}",
    "clock": "the clock {goes} {amount}",
}
OUTNUMBERING = f"Your attack rolls 1 free die at two to one, and {MOST_FREE_DICE} at three to one."
SOFTENING = f"Spend {SOFTENING_DICE} dice to make an enemy’s hit one step lighter."


def rule_text(setting: Setting, rule: SpecialRule, mine: bool | None = None) -> str:
    """What a special rule does, made from its parts so that it cannot drift from them.

    Some rules favour their figure's side, which `mine` gives where it is known.
    """
    effect = EFFECTS[rule.effect].format(
        steps=counted(rule.amount, "step"),
        signed=signed(rule.amount),
        amount=rule.amount,
        gains="loses" if mine is False else "gains",
        goes="advances by" if mine is False else "goes back",
        dice=counted(rule.amount, "die", "dice"),
        wound=a(setting.wound[max(0, min(rule.amount, len(setting.wound)) - 1)].name),
    )
    parts = (TRIGGERS[rule.when], rule.action and f"({rule.action})", CONDITIONS[rule.only])
    if mine is None and rule.effect in ("dice", "clock"):
        effect += " (the reverse, on an enemy)"
    once = " Once a game." if rule.once else ""
    stats = " Needs stats." if rule.needs_stats else ""
    return f"{' '.join(filter(None, parts))}, {effect}.{once}{stats}"


def act_text(setting: Setting, act: Act) -> str:
    reach = "within Range" if act.ranged else "close by"
    does = {
        "attack": f"Deals {a(setting.wound[setting.rung(act)].name)} {reach}",
        "move": "Moves, with the friends beside it" if act.together else "Moves alone",
        "task": "Works at the objective",
        "heal": f"Heals 1 {reach}",
        "guard": "The next hit on it is one step lighter",
    }
    return does[act.does] + (" (a skill)" if act.skilled else "")


def declaration_text(setting: Setting, declared: Declaration | None) -> str:
    """A declaration as it is shown, such as "Brann: strike Grudge"."""
    if declared is None:
        return "a setback"
    act = setting.acts[declared.action]
    aims = {"move": " to {}", "task": " ({})", "attack": " at {}" if act.ranged else " {}"}
    aim = aims.get(act.does, " {}").format(declared.target)
    return f"{declared.figure}: {declared.action}{aim if declared.target else ''}"


def turning_text(setup: PoolSetup, state: PoolState) -> str:
    """Between exchanges, why there may be no point in drawing another card."""
    if routed(setup, state):
        return "Every enemy is out. Is your objective done?"
    if setup.goal and out_of_reach(setup, state):
        needed = counted(setup.goal - state.successes, "more success", "more successes")
        return f"The goal is out of reach: {needed}, and {counted(len(state.cards), 'card')} left."
    return ""


def profile_text(figure: Profile, out_at: int) -> str:
    reach = f", Range {figure.range}″" if figure.range else ""
    return f"Move {figure.move}″, Fight {figure.fight}{reach}, out at {out_at}"


def stage_text(stage: Stage, names: Mapping[str, str]) -> str:
    """What a stage takes. `names` has what each of its figures is now called."""
    tasks = counted(stage.needs, "task")
    who = listing(names[name] for name in stage.figures) or counted(stage.needs, "figure")
    return {
        "defeat": f"Put {who} out",
        "work": f"{tasks} at {stage.zone}, with no enemy there",
        "hold": f"{tasks} at {stage.zone}, while not outnumbered there",
        "leave": f"{who} must leave from {stage.zone} by a task, with no enemy there",
    }[stage.do] + (" (open alongside the one before)" if stage.alongside else "")


def entrance_text(scenario: Scenario, placed: Placement) -> str:
    """Where and when a figure comes on."""
    if placed.hidden:
        return "Met as a contact"
    at = "" if placed.at is None else f"at {scenario.clock.name} {placed.at}"
    after = f"after “{placed.after}”" if placed.after else ""
    when = " or ".join(filter(None, (at, after)))
    vital = "must survive" if placed.vital else ""
    stays = "holds its ground" if placed.stays else ""
    return ", ".join(filter(None, (placed.zone, when, vital, stays)))


def rules_text(setup: PoolSetup) -> str:
    """The layers that a game is played with, and any optional rules."""
    return layers_text(setup.stats, setup.special_rules, setup.outnumbering, setup.softening)


def layers_text(
    stats: bool, special_rules: bool, outnumbering: bool = False, softening: bool = False
) -> str:
    layers = {"stats": stats, "special rules": special_rules}
    layers |= {"outnumbering": outnumbering, "softening": softening}
    return listing(name for name, on in layers.items() if on) or "neither layer"
