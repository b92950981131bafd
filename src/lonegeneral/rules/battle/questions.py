"""What a battle asks, with the stakes on each answer.

Manual: battle.md, "The three phases", "The enemy's doctrine".
"""

from lonegeneral.engine.prompts import Choice, Option
from lonegeneral.engine.text import counted, percent
from lonegeneral.rules.battle.aftermath import injured, left_behind
from lonegeneral.rules.battle.command import Commanders, Use
from lonegeneral.rules.battle.compiled import CompiledBattle
from lonegeneral.rules.battle.forces import Force
from lonegeneral.rules.battle.orders import HOLD, Order
from lonegeneral.rules.battle.state import BattleStage, BattleState, Exchange, Fight
from lonegeneral.rules.battle.tables import DOCTRINES, MIDDLE, Phase, death_rate, row
from lonegeneral.rules.battle.verdict import dies_on


def _gate(name: str, question: str, label: str, detail: str) -> Choice:
    return Choice(name, question, (Option("go", label, detail),), "go")


GATES: dict[BattleStage, Choice] = {
    "muster": _gate("scout", "The armies are drawn up.", "Send the scouts", "Roll for Recon"),
    "ready": _gate("fight", "The scouts are back.", "Fight", "Roll the whole Combat"),
    "fought": _gate("regroup", "The field falls quiet.", "Count the cost", "Roll the Aftermath"),
}
LABELS = {
    ("recon", "none"): "Hold steady",
    ("recon", "attack"): "Press on",
    ("recon", "defense"): "Dig in",
    ("combat", "none"): "Keep order",
    ("combat", "gamble"): "No quarter",
    ("aftermath", "rp"): "Take the supplies",
    ("aftermath", "heal"): "Tend the {injured}",
    ("aftermath", "neither"): "Carry the {injured}",
}
AS_GOOD_AS = {"won": "The battle is as good as won", "lost": "The battle is as good as lost"}
STANCES = {
    "none": "no modifier",
    "attack": "+1 attack, −1 defence",
    "defense": "−1 attack, +1 defence",
}


def by_doctrine(force: Force, phase: Phase, won: bool) -> str:
    """What this force's doctrine chooses on a 7 to 9."""
    doctrine = DOCTRINES[force.doctrine]
    if phase == "recon":
        return doctrine.stance
    if phase == "combat":
        return "gamble" if doctrine.gamble else "none"
    return doctrine.if_won if won else doctrine.if_lost


def choice(
    compiled: CompiledBattle,
    forces: tuple[Force, Force],
    state: BattleState,
    phase: Phase,
    side: int,
    rp_points: int | None,
) -> Choice:
    """One army's choice on a 7 to 9. With `rp_points`, an RP is shown as the points it buys."""
    force, stakes, asked = forces[side], STANCES, "how do you deploy?"
    if phase == "combat":
        stakes, asked = _gambles(compiled, forces[1 - side], state, side), "how hard do you fight?"
    elif state.fight:
        stakes, asked = _rewards(compiled, force, state.fight, side, rp_points), "what comes first?"
    options = tuple(
        Option(value, LABELS[phase, value].format(injured=force.harm.injured), text)
        for value, text in stakes.items()
    )
    won = state.fight is not None and state.fight.winner == side
    if idle := tuple(option for option in options if not option.detail):
        told = f"{force.name} has nobody to {force.harm.heal if won else 'leave behind'}."
        offered = tuple(option for option in options if option.detail)
        return Choice(phase, told, offered, "rp", force.automatic, idle)
    question = f"{force.name}, {asked}"
    return Choice(phase, question, options, by_doctrine(force, phase, won), force.automatic)


def orders_choice(commanders: Commanders, state: BattleState) -> Choice:
    """The best use of each order in hand, with what it does, and then all the other uses."""
    assert state.engagement
    side, forces = commanders.due(state), commanders.setup.forces
    settled, theirs = commanders.settled(state), state.engagement.lines[1 - side].order or HOLD
    best: dict[str, Option] = {}
    others = []
    for use in commanders.uses(state):
        order, label = use.order, order_label(forces, side, use.order)
        figures = ", ".join(order_figures(use, forces[side], bool(settled)))
        if order.name in best:
            others.append(Option(order.value, label, figures))
        else:
            brief = order_brief(commanders.compiled, state.engagement.exchange, order)
            foils = "foils theirs; " * order.foils(theirs)
            best[order.name] = Option(order.value, label, f"{figures}; {foils}{brief}")
    options = *best.values(), *others
    question = f"{forces[side].name}, your order for the {state.engagement.exchange.title()}?"
    question = f"{AS_GOOD_AS[settled]}. {question}" if settled else question
    return Choice("orders", question, options, commanders.by_manner(state).value)


def group_title(forces: tuple[Force, Force], side: int, group: int) -> str:
    """A squad and its heroes go by the squad's name."""
    return forces[side].titles[forces[side].groups[group][0]]


def order_label(forces: tuple[Force, Force], giver: int, order: Order) -> str:
    if order.group is None:
        return order.kind.label
    return f"{order.kind.label}: {group_title(forces, order.side(giver), order.group)}"


def order_brief(compiled: CompiledBattle, exchange: Exchange, order: Order) -> str:
    """In the last exchange there is no later to keep an order for."""
    last = exchange == compiled.exchanges[-1]
    return "fight on as you are" if last and order == HOLD else order.kind.brief


def chance_text(chance: float) -> str:
    """A reckoned chance is never shown as certain."""
    return percent(max(0.01, min(0.99, chance)))


def order_figures(use: Use, force: Force, settled: bool) -> tuple[str, str]:
    """Once the battle is settled, only the dead on either side are left to weigh."""
    dead = f"{use.dead:.1f} {force.harm.dead}"
    if settled:
        return dead, f"kill {use.kills:.1f}"
    return "lost" if use.order.name == "withdraw" else f"win {chance_text(use.chance)}", dead


def _gambles(compiled: CompiledBattle, foe: Force, state: BattleState, side: int) -> dict[str, str]:
    """The death rates that the soldiers will roll against, whatever the enemy has yet to choose."""
    own, enemy = state.sides[side], state.sides[1 - side]
    replies = [enemy.gamble]
    if enemy.gamble is None and row(enemy.combat or 0) == MIDDLE:
        replies = [DOCTRINES[foe.doctrine].gamble] if foe.automatic else [False, True]

    def span(army: int, rates: list[int]) -> str:
        modifiers = {model.death for model in compiled.sides[army].models}
        low, high = dies_on(min(rates), min(modifiers)), dies_on(max(rates), max(modifiers))
        return str(low) if low == high else f"{low}–{high}"

    def stakes(gamble: bool) -> str:
        ours, theirs = (own.combat or 0, gamble), [(enemy.combat or 0, r) for r in replies]
        mine = span(side, [death_rate(*ours, *reply) for reply in theirs])
        enemys = span(1 - side, [death_rate(*reply, *ours) for reply in theirs])
        return f"death rate {mine}, enemy's {enemys}"

    return {"none": stakes(False), "gamble": stakes(True)}


def _rewards(
    compiled: CompiledBattle, force: Force, fight: Fight, side: int, rp_points: int | None
) -> dict[str, str]:
    """An answer that would gain nothing has no stakes."""
    rp = "+1 RP" if rp_points is None else f"+{rp_points:,} points"
    if fight.winner == side:
        hurt = len(injured(compiled, fight, side))
        return {"rp": rp, "heal": f"{counted(hurt, 'soldier')} {force.harm.healed}" if hurt else ""}
    left = left_behind(compiled, fight, side)
    if not left:
        return {"rp": rp, "neither": ""}
    names = force.by_id[left[0]][0].name
    if len(left) > 1:
        names += f" and {counted(len(left) - 1, 'other')}"
    return {"rp": f"{rp}, abandon {names}", "neither": "no RP from the roll, nobody abandoned"}
