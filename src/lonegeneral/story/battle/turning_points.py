"""The rolls and exchanges that swung a battle."""

from collections.abc import Iterator, Sequence

from lonegeneral.engine.runner import Step
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import counted, percent
from lonegeneral.rules.battle.events import Ended, Exchanged, FightResolved, TableRolled
from lonegeneral.rules.battle.forces import SIDES, BattleSetup
from lonegeneral.rules.battle.state import BattleState
from lonegeneral.rules.battle.tables import HIGH, MIDDLE, row
from lonegeneral.story.battle import lines, orders
from lonegeneral.story.battle.account import EXCHANGE_NAMES, Account
from lonegeneral.story.battle.report import picture
from lonegeneral.story.blocks import Block, Heading, Paragraph
from lonegeneral.story.turning import DECISIVE, ShortReport, TurningPoint, paragraph

LEAD = 0.05
"""The gap in the shares standing that counts as a lead, and as a swing."""
_WHEN = {"muster": "Before the battle", "recon": "Recon", "ready": "Recon", "combat": "Recon"}
_RESULT, _AFTERMATH = "The result", "Aftermath"


def when(state: BattleState) -> str:
    if state.fight:
        return _AFTERMATH if state.outcome else _RESULT
    if state.engagement:
        return EXCHANGE_NAMES[state.engagement.exchange]
    return _WHEN.get(state.phase, _RESULT)


def short_report(setup: BattleSetup, steps: Sequence[Step[BattleState]]) -> ShortReport:
    account = Account(setup, (event for step in steps for event in step.events))
    points: list[TurningPoint] = []
    for step in steps:
        for event in step.events:
            if isinstance(event, TableRolled) and event is _last_recon(account):
                points += _recon(account, step.number)
            elif isinstance(event, FightResolved):
                points += [*_exchanges(account, step.number), _result(account, step.number)]
            elif isinstance(event, Ended):
                told = paragraph(*(lines.aftermath_line(account, side) for side in SIDES))
                points.append(TurningPoint(step.number, _AFTERMATH, told))
    closing: list[Block] = [Heading("The armies")]
    if account.conceded is not None:
        closing = [Heading("The end"), Paragraph(lines.result_line(account))]
    closing += [picture(account, side) for side in SIDES]
    ours, theirs = (
        f"{force.name} ({counted(force.points, 'point')}, {counted(len(force.by_id), 'soldier')})"
        for force in setup.forces
    )
    return ShortReport([Paragraph(f"{ours} against {inline(theirs)}.")], points, closing)


def _last_recon(account: Account) -> TableRolled | None:
    rolls = [roll for roll in account.of(TableRolled) if roll.phase == "recon"]
    return rolls[-1] if len(rolls) == len(SIDES) else None


def _recon(account: Account, step: int) -> Iterator[TurningPoint]:
    """Only where the scouts left the armies on different rows of the table."""
    totals = [account.rolls["recon", side].total for side in SIDES]
    if row(totals[0]) != row(totals[1]):
        told = [
            f"{name} rolled {total}, and went in at {'+1' if row(total) == HIGH else '−1'} "
            "to attack and defence."
            for name, total in zip(account.names, totals, strict=True)
            if row(total) != MIDDLE
        ]
        title = f"the edge to {account.within[totals[1] > totals[0]]}"
        yield TurningPoint(step, "Recon", paragraph(*told), title, 3)


def _exchanges(account: Account, step: int) -> Iterator[TurningPoint]:
    """Those that moved the balance or, where none did, the one in which most fell."""
    before, leader = (1.0, 1.0), None
    swings: list[tuple[float, str, Exchanged]] = []
    for event in lines.contested(account):
        gap = event.standing[0] - event.standing[1]
        swing, toll = gap - (before[0] - before[1]), sum(before) - sum(event.standing)
        ahead, gainer = int(gap < 0) if abs(gap) >= LEAD else None, account.within[swing < 0]
        if abs(swing) < LEAD:
            title = "blow for blow" if toll >= 4 * LEAD else ""
        elif ahead == int(swing < 0):
            title = {None: "{} ahead", ahead: "{} further ahead"}.get(leader, "{} turning it round")
            title = title.format(gainer)
        else:
            title = f"{gainer} hitting back"
        swings.append((toll, title, event))
        before, leader = event.standing, leader if ahead is None else ahead
    told = [swing for swing in swings if swing[1]] or sorted(swings, key=lambda s: s[0])[-1:]
    for _, title, event in told:
        shares = " and ".join(f"{percent(event.standing[n])} of {account.within[n]}" for n in SIDES)
        blocks = paragraph(
            lines.exchange_line(account, event.exchange), f"That left {shares} standing."
        )
        yield TurningPoint(step, EXCHANGE_NAMES[event.exchange], blocks, title, 5)


def _result(account: Account, step: int) -> TurningPoint:
    fight = account.fight
    assert fight
    title, totals = "both armies lost", ""
    if fight.winner is not None:
        title = f"victory to {account.within[fight.winner]}"
    if fight.reason == "score":
        totals = "The final totals were {} to {}.".format(
            *sorted(s.score for s in fight.sides)[::-1]
        )
    blocks = paragraph(
        lines.ending(account), lines.result_line(account), totals, orders.swing_line(account)
    )
    blocks += paragraph(
        lines.dead_line(account), *(lines.best_soldier_line(account, n) for n in SIDES)
    )
    return TurningPoint(step, _RESULT, blocks, title, DECISIVE)
