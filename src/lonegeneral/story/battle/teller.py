"""The words for a battle."""

from collections.abc import Sequence

from lonegeneral.engine.events import Event
from lonegeneral.engine.runner import Step
from lonegeneral.engine.text import percent
from lonegeneral.rules.battle.events import (
    Chose,
    Conceded,
    Ended,
    Exchanged,
    FightResolved,
    Ordered,
    Renamed,
    TableRolled,
)
from lonegeneral.rules.battle.forces import SIDES, BattleSetup
from lonegeneral.rules.battle.state import BattleState
from lonegeneral.story.battle import lines, orders, turning_points
from lonegeneral.story.battle.account import EXCHANGE_NAMES, Account
from lonegeneral.story.battle.report import report
from lonegeneral.story.battle.tables import choice_text, roll_sum
from lonegeneral.story.blocks import Block, Heading
from lonegeneral.story.teller import Teller
from lonegeneral.story.turning import ShortReport

_PROGRESS = {
    "muster": "Drawn up for battle",
    "recon": "Recon",
    "ready": "Ready to fight",
    "combat": "Combat",
}


class BattleTeller(Teller[BattleSetup, BattleState]):
    def __init__(self, setup: BattleSetup, known: Sequence[Event] = ()) -> None:
        super().__init__(setup)
        self._known = known

    def at(self, state: BattleState) -> "BattleTeller":
        fought = [FightResolved(state.fight, state.renamed)] if state.fight else []
        return BattleTeller(self.setup, fought)

    def sides(self, state: BattleState) -> str:
        return " against ".join(force.name for force in self.setup.forces)

    def progress(self, state: BattleState) -> str:
        if state.conceded is not None:
            return f"{self.setup.forces[state.conceded].name} conceded"
        if state.engagement:
            return EXCHANGE_NAMES[state.engagement.exchange]
        if state.fight is None:
            return _PROGRESS[state.phase]
        winner = state.fight.winner
        result = "Both armies lost" if winner is None else f"{self.setup.forces[winner].name} won"
        return result if state.outcome else f"{result}; Aftermath to come"

    def tell(self, event: Event) -> Sequence[str]:
        names = [force.name for force in self.setup.forces]
        match event:
            case TableRolled(phase, side):
                return [f"{phase.title()}: {names[side]} rolled {roll_sum(event)}."]
            case Chose(_, side):
                return [f"{names[side]} chose: {choice_text(event)}."]
            case Ordered():
                return [orders.ordered_line(Account(self.setup, ()), event)]
            case Exchanged(exchange, standing) if exchange != "combat" and min(standing) < 1:
                shares = ", ".join(f"{names[n]} {percent(standing[n])}" for n in SIDES)
                return [f"Standing after the {EXCHANGE_NAMES[exchange]}: {shares}."]
            case FightResolved():
                account = Account(self.setup, [event, *self._known])
                fates = [f"{names[n]}: {lines.fates_line(account, n)}." for n in SIDES]
                return [
                    *fates,
                    *filter(None, [lines.dead_line(account)]),
                    lines.result_line(account),
                ]
            case Ended():
                account = Account(self.setup, [event, *self._known])
                return [
                    *(lines.aftermath_line(account, n) for n in SIDES),
                    *(f"{names[n]} at the end: {lines.fates_line(account, n)}." for n in SIDES),
                ]
            case Renamed(was, now):
                return [f"{was} is now called {now.name}."]
            case Conceded():
                return [lines.result_line(Account(self.setup, [event]))]
        return []

    def report(
        self, steps: Sequence[Step[BattleState]], journal: Sequence[Block]
    ) -> Sequence[Block]:
        account = Account(self.setup, (event for step in steps for event in step.events))
        return [*report(account), *([Heading("Journal"), *journal] if journal else [])]

    def short_report(self, steps: Sequence[Step[BattleState]]) -> ShortReport:
        return turning_points.short_report(self.setup, steps)

    def when(self, state: BattleState) -> str:
        return turning_points.when(state)
