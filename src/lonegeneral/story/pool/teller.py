"""A game of Deck and Pool as a journal and a report."""

from collections.abc import Sequence

from lonegeneral.pool.events import Decided, Declared, Drew, Ended
from lonegeneral.pool.state import WINS, PoolSetup, PoolState
from lonegeneral.story.blocks import Block, Paragraph
from lonegeneral.story.teller import Teller
from lonegeneral.table.events import Event
from lonegeneral.table.runner import Step


class PoolTeller(Teller[PoolSetup, PoolState]):
    def sides(self, state: PoolState) -> str:
        return f"Goal of {self.setup.goal}" if self.setup.goal else "Your own objective"

    def progress(self, state: PoolState) -> str:
        return f"{state.successes} successes, {len(state.cards)} cards left"

    def tell(self, event: Event) -> Sequence[str]:
        match event:
            case Declared() if event.mine or event.theirs:
                return [f"You: {event.mine}. The enemy: {event.theirs}."]
            case Drew():
                return [f"The {event.card.name}: {event.unlocked} to roll."]
            case Decided():
                return ["Your action happens." if event.success else "The enemy acts."]
            case Ended():
                return ["Won." if event.ending in WINS else "Lost."]
        return []

    def report(self, steps: Sequence[Step[PoolState]], journal: Sequence[Block]) -> Sequence[Block]:
        return [Paragraph(self.progress(steps[-1].state)), *journal]
