"""What a battle asks, with the stakes on each answer."""

from lonegeneral.table.prompts import Choice, Option
from lonegeneral.table.text import counted
from lonegeneral.warfare.aftermath import injured, stragglers
from lonegeneral.warfare.forces import Force
from lonegeneral.warfare.plan import Plan
from lonegeneral.warfare.state import BattleState, Fight, Stage
from lonegeneral.warfare.tables import DOCTRINES, Phase, death_rate


def _gate(name: str, question: str, label: str, detail: str) -> Choice:
    return Choice(name, question, (Option("go", label, detail),), "go")


GATES: dict[Stage, Choice] = {
    "muster": _gate("scout", "The armies are drawn up.", "Send the scouts", "Roll for Recon"),
    "ready": _gate("fight", "The scouts are back.", "Fight", "Roll the whole Combat"),
    "fought": _gate("regroup", "The field falls quiet.", "Count the cost", "Roll the Aftermath"),
}
_STANCES = (
    Option("none", "Hold formation", "no modifier"),
    Option("attack", "Press forward", "+1 attack, −1 defence"),
    Option("defense", "Dig in", "−1 attack, +1 defence"),
)


def by_doctrine(force: Force, phase: Phase, won: bool) -> str:
    """What this force's doctrine chooses on a 7 to 9."""
    doctrine = DOCTRINES[force.doctrine]
    if phase == "recon":
        return doctrine.stance
    if phase == "combat":
        return "gamble" if doctrine.gamble else "none"
    return doctrine.if_won if won else doctrine.if_lost


def choice(plan: Plan, force: Force, state: BattleState, phase: Phase, side: int) -> Choice:
    """One army's choice on a 7 to 9."""
    options: tuple[Option, ...] = _STANCES
    asked = "How does it deploy?"
    if phase == "combat":
        options, asked = _gambles(state, side), "How hard does it fight?"
    elif state.fight:
        options, asked = _rewards(plan, force, state.fight, side), "What comes first?"
    total = getattr(state.sides[side], phase)
    question = f"{force.name} has {total} for {phase.title()}. {asked}"
    won = state.fight is not None and state.fight.winner == side
    return Choice(phase, question, options, by_doctrine(force, phase, won), force.automatic)


def _gambles(state: BattleState, side: int) -> tuple[Option, ...]:
    own, enemy = state.sides[side], state.sides[1 - side]

    def stakes(gamble: bool) -> str:
        ours, theirs = (own.combat or 0, gamble), (enemy.combat or 0, enemy.gamble)
        return f"death rate {death_rate(*ours, *theirs)}, enemy's {death_rate(*theirs, *ours)}"

    return Option("none", "Keep order", stakes(False)), Option("gamble", "No quarter", stakes(True))


def _rewards(plan: Plan, force: Force, fight: Fight, side: int) -> tuple[Option, ...]:
    if fight.winner == side:
        hurt = len(injured(plan, fight, side))
        healed = f"{counted(hurt, 'soldier')} healed" if hurt else "nobody on the field is injured"
        return Option("rp", "Strip the field", "+1 RP"), Option("heal", "Tend the injured", healed)
    left = stragglers(plan, fight, side)
    names = force.by_id[left[0]][0].name if left else "nobody"
    if len(left) > 1:
        names += f" and {counted(len(left) - 1, 'other')}"
    return (
        Option("rp", "Save the supplies", f"+1 RP, abandon {names}"),
        Option("neither", "Carry the injured", "no RP from the roll, nobody abandoned"),
    )
