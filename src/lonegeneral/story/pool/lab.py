"""The advisor's findings, odds and playtests as blocks."""

from collections.abc import Sequence
from itertools import pairwise

from lonegeneral.art.charts import Bar, bar_chart, line_chart
from lonegeneral.engine.text import counted, percent
from lonegeneral.lab.pool.results import POLICIES, Advice, DiceChoice, Playtest
from lonegeneral.rules.pool import loop
from lonegeneral.rules.pool.state import PoolSetup
from lonegeneral.story.blocks import Block, Paragraph, Picture, Table
from lonegeneral.story.pool.words import rules_text

_PICKS_SHOWN = 12
_SWING = 0.05
"""The least change in the chance of winning that is worth a remark."""
_ENDINGS = {
    "goal": "Won",
    "objective": "Won",
    "deck": "Lost: the deck ran out",
    "clock": "Lost: the clock ran out",
    "wiped": "Lost: no figure could act",
    "failed": "Lost: a figure that was needed fell",
}


def advice_text(advice: Advice, cards_left: int) -> str:
    roll = f"Roll {counted(advice.dice, 'die', 'dice')}. " if advice.dice else ""
    if advice.soften is not None:
        roll = "Soften it. " if advice.soften else "Take it. "
    about = "about " if advice.estimate else ""
    chance = f"{'hard to judge, perhaps ' if advice.rough else about}{percent(advice.chance)}"
    to_go = f", with {about}{advice.needed} to go" if advice.needed else ""
    lockout = f" Next card locks everything: {percent(advice.lockout)}." if cards_left else ""
    return f"{roll}To win: {chance}{to_go}.{lockout}"


def pick_text(advice: Advice, pick: DiceChoice) -> str:
    """An estimate is not good to a tenth of a point."""
    return percent(pick.chance) if advice.estimate else f"{pick.chance:.1%}"


def advice_blocks(advice: Advice, cards_left: int, free: int = 0) -> list[Block]:
    blocks: list[Block] = [Paragraph(advice_text(advice, cards_left))]
    if advice.dice:
        rows = [
            (
                f"{pick.dice}{' (best)' if pick.dice == advice.dice else ''}",
                percent(float(loop.success_chance(pick.dice + free))),
                pick_text(advice, pick),
                percent(pick.lockout),
            )
            for pick in advice.picks[: max(_PICKS_SHOWN, advice.dice)]
        ]
        blocks.append(Table(("Dice", "A six", "To win", "Lock-out next"), rows, advice.dice - 1))
    return blocks


def history_blocks(setup: PoolSetup, cards: Sequence[int], chances: Sequence[float]) -> list[Block]:
    """The chance of winning after each card, and the card that moved it most."""
    title = "The chance of winning, after each card"
    chart = line_chart(title, [str(n) for n in cards], {"Chance of winning": chances}, percent, 1)
    bars = "".join(" ▁▂▃▄▅▆▇█"[round(chance * 8)] for chance in chances)
    blocks: list[Block] = [
        Picture(chart, title, f"{percent(chances[0])} {bars} {percent(chances[-1])}")
    ]
    swings = [abs(after - before) for before, after in pairwise(chances)]
    if max(swings, default=0) >= _SWING:
        at = swings.index(max(swings)) + 1
        swing = f"from {percent(chances[at - 1])} to {percent(chances[at])}"
        blocks.append(Paragraph(f"The biggest swing came with card {cards[at]}: {swing}."))
    if setup.own_objective:
        note = "Your objective is taken to need the successes that won it, or else at least 15."
        blocks.append(Paragraph(note))
    elif setup.setting:
        blocks.append(
            Paragraph("These are quick estimates, a few points rougher than the advice in play.")
        )
    return blocks


def odds_table(most: int) -> Table:
    rows = [(str(n), f"{float(loop.success_chance(n)):.1%}") for n in range(1, most + 1)]
    return Table(("Dice", "Chance of a six"), rows)


def playtest_blocks(setup: PoolSetup, runs: Sequence[Playtest]) -> list[Block]:
    """One run in detail, or several policies side by side."""
    subject = f"A goal of {setup.goal}"
    if scenario := setup.scenario:
        layers = rules_text(setup)
        subject = f"{scenario.title} ({scenario.difficulty}), with {layers}"
        subject += f", made from seed {setup.balance.seed}" if setup.balance else ""
    bars = [
        Bar(
            POLICIES[run.policy].capitalize(),
            run.win_rate,
            f"{run.win_rate:.1%}",
            run.interval,
        )
        for run in runs
    ]
    rows = [
        (
            bar.label,
            bar.text,
            " to ".join(f"{end:.1%}" for end in run.interval),
            f"{run.successes:.1f}" if run.successes else "–",
        )
        for bar, run in zip(bars, runs, strict=True)
    ]
    games, seconds = counted(runs[0].games, "simulated game"), sum(run.seconds for run in runs)
    each = " a policy" if len(runs) > 1 else ""
    blocks: list[Block] = [
        Paragraph(f"{subject}: {games}{each}, in {seconds:.1f} s."),
        Picture(bar_chart("Games won", bars, 1), "Games won, with 95% intervals"),
        Table(("Policy", "Won", "95% interval", "Successes in a win"), rows),
    ]
    if scenario and len(runs) == 1:
        run = runs[0]
        endings = [(_ENDINGS[name], f"{n / run.games:.1%}") for name, n in run.endings.items()]
        blocks.append(Table(("How it ended", "Games"), endings))
    return blocks
