"""The three 2d6 tables in words, with the rows that were rolled."""

from dataclasses import dataclass

from lonegeneral.armies.kinds import Harm
from lonegeneral.engine.text import signed
from lonegeneral.rules.battle.events import Chose, TableRolled
from lonegeneral.rules.battle.forces import SIDES
from lonegeneral.rules.battle.options import Options
from lonegeneral.rules.battle.questions import LABELS, STANCES
from lonegeneral.rules.battle.tables import Phase, row
from lonegeneral.story.battle.account import Account
from lonegeneral.story.blocks import Block, Paragraph, Table

PHASES: tuple[Phase, ...] = ("recon", "combat", "aftermath")
BANDS = ("10+", "7–9", "6−")
_ROWS = {
    "recon": ("+1 attack and defence", "Nothing, or +1 to one and −1 to the other", "−1 to both"),
    "combat": ("Enemy death rate +1", "Nothing, or both death rates +1", "Own death rate +1"),
}
_CHOSEN = {
    **{("recon", stance): stakes for stance, stakes in STANCES.items()},
    ("combat", "none"): "no change to the death rates",
    ("combat", "gamble"): "both death rates +1",
}
# A doctrine makes these choices even where nobody is injured.
_TOLD = LABELS | {
    ("aftermath", "heal"): "Recovery",
    ("aftermath", "neither"): "Leave nobody behind",
}


@dataclass(frozen=True)
class TableResult:
    """One army's roll on one table. `lit` is its row, or None before the roll."""

    side: int
    name: str
    rows: tuple[str, str, str]
    roll: TableRolled | None
    lit: int | None
    sum: str
    choice: str


def results(account: Account, phase: Phase) -> list[TableResult]:
    found = []
    for side in SIDES:
        won = account.fight is not None and account.fight.winner == side
        rows = _ROWS.get(phase) or aftermath_rows(account.setup.options, won, account.harm[side])
        roll, choice = account.rolls.get((phase, side)), account.choices.get((phase, side))
        lit, total = (row(roll.total), roll_sum(roll)) if roll else (None, "")
        chosen = choice_text(Chose(phase, side, choice)) if choice else ""
        found.append(TableResult(side, account.names[side], rows, roll, lit, total, chosen))
    return found


def aftermath_rows(options: Options, won: bool, harm: Harm) -> tuple[str, str, str]:
    rp = "1 RP on top of pay" if options.pay else "1 RP"
    if won:
        low = "Only the pay" if options.pay else "Nothing"
        healing = f"any {harm.injured} {harm.heal}"
        return f"{rp}, and {healing}", f"{rp}, or {healing}", low
    whom = f"any {harm.injured}" + (" who fell" if options.left_behind == "downed" else "")
    low = f"Only the pay, and leave {whom}" if options.pay else f"Leave {whom} behind"
    return rp, f"{rp} and leave {whom}, or neither", low


def latest_phase(account: Account) -> Phase | None:
    """The last phase in which anyone has rolled."""
    return next((phase for phase in reversed(PHASES) if (phase, 0) in account.rolls), None)


def roll_sum(roll: TableRolled) -> str:
    """A roll with every modifier by name: "4 + 3, +1 Scouts = 8"."""
    plain = " + ".join(map(str, roll.faces)) or str(
        roll.total - sum(b.amount for b in roll.bonuses)
    )
    parts = [plain, *(f"{signed(bonus.amount)} {bonus.name}" for bonus in roll.bonuses)]
    return f"{', '.join(parts)} = {roll.total}" if roll.faces or roll.bonuses else plain


def choice_text(chose: Chose) -> str:
    stakes = _CHOSEN.get((chose.phase, chose.choice))
    return _TOLD[chose.phase, chose.choice] + (f" ({stakes})" if stakes else "")


def table_blocks(account: Account, phase: Phase) -> list[Block]:
    """Each army's table, with its row lit."""
    blocks: list[Block] = []
    for result in results(account, phase):
        if result.roll:
            rows = list(zip(BANDS, result.rows, strict=True))
            blocks.append(Table(("2d6", f"{result.name}: {result.sum}"), rows, result.lit))
            if result.choice:
                blocks.append(Paragraph(f"Its order: {result.choice}."))
    return blocks
