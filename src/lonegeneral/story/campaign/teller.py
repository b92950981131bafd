"""The words for a campaign."""

from collections.abc import Callable, Sequence
from typing import Any

from lonegeneral.engine.events import Event
from lonegeneral.engine.runner import Step
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import counted
from lonegeneral.rules.battle.events import Chose, TableRolled
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign import scenes, victory
from lonegeneral.rules.campaign.operations.events import Concluded, Undertaken
from lonegeneral.rules.campaign.phases import PHASES
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState
from lonegeneral.story.battle.tables import choice_text, roll_sum
from lonegeneral.story.blocks import Block
from lonegeneral.story.campaign import lines, operations, turning_points
from lonegeneral.story.campaign.chronicle import chronicle
from lonegeneral.story.campaign.phrasebook import Phrasebook
from lonegeneral.story.campaign.table import tell_table
from lonegeneral.story.teller import Teller
from lonegeneral.story.turning import ShortReport

MOST_NAMED = 12
_SIDES = ("We", "The enemy")
_SENTENCES: dict[type[Event], Callable[[Phrasebook, Any], str]] = {
    facts.Mustered: lines.commander_says,
    facts.Distinguished: lines.distinguished,
    facts.Scarred: lines.scarred,
    facts.Honoured: lines.honoured,
    facts.Promoted: lines.promoted,
    facts.Confronted: lines.confronted,
    facts.Equipped: operations.equipped,
}


class CampaignTeller(Teller[CampaignSetup, CampaignState]):
    def __init__(self, setup: CampaignSetup, state: CampaignState | None = None) -> None:
        super().__init__(setup)
        self._words = Phrasebook(setup, state)

    def at(self, state: CampaignState) -> "CampaignTeller":
        return CampaignTeller(self.setup, state)

    def sides(self, state: CampaignState) -> str:
        return f"{self.setup.army.name} against {inline(self.setup.theirs.name)}"

    def progress(self, state: CampaignState) -> str:
        if state.phase == "over":
            result = victory.verdict(self.setup, state).result
            return f"Campaign {result}, {state.won} of {counted(state.fought, 'battle')} won"
        of = f" of {self.setup.battles}" if self.setup.battles else ""
        ahead = PHASES[state.phase].before_result
        when = f"Battle {state.battle}" if ahead else f"After battle {state.fought}"
        return f"{when}{of}" + (f", {state.won} won" if state.fought else "")

    def tell(self, event: Event) -> Sequence[str]:
        if sentence := _SENTENCES.get(type(event)):
            turn = getattr(event, "soldier", getattr(event, "battle", 1) - 1)
            told = [sentence(self._words.from_turn(turn), event)]
        else:
            told = self._tell(event)
        return [line for line in told if line]

    def _tell(self, event: Event) -> list[str]:
        setup = self.setup
        match event:
            case TableRolled(phase, side):
                return [f"{phase.title()}: {_SIDES[side].lower()} rolled {roll_sum(event)}."]
            case Chose(_, side):
                return [f"{_SIDES[side]} chose: {choice_text(event)}."]
            case facts.Enlisted() if event.how != "founded":
                return [lines.enlisted(event)]
            case Undertaken(fork):
                return operations.undertaken(setup, self._words.from_turn(fork.battle), event)
            case Concluded(fork):
                return operations.concluded(setup, self._words.from_turn(fork.battle), event)
            case facts.Renamed():
                return [lines.renamed(event)]
            case facts.Returned():
                return [lines.returned(event)]
            case facts.Marched(battle, place, (_, enemy)):
                return [f"Battle {battle}: we met {inline(enemy.name)} at {place}."]
            case facts.Fought(summary):
                result = "drew" if summary.drawn else summary.outcome
                dead = lines.several([who.name for who in summary.fallen], MOST_NAMED)
                toll = f"We {setup.ours.harm.buried} {dead}." if dead else ""
                paid = lines.pay(self._words.from_turn(summary.battle - 1), setup, summary)
                return [f"We {result} at {summary.place}. {paid}", toll]
            case facts.Lost(soldier) if event.how != "dead" or event.story or soldier.rank:
                return [lines.loss(self._words, event)]
            case facts.Told(scene):
                chosen, (text, effects) = lines.chosen(setup, event), lines.outcome(setup, event)
                words = [f"{setup.story[scene.story].title}:", chosen and f"▸ {chosen} ▸"]
                words += [text or scenes.opening(setup, scene), effects and f"({effects}.)"]
                return [" ".join(filter(None, words))]
        return [*tell_table(event)]

    def report(
        self, steps: Sequence[Step[CampaignState]], journal: Sequence[Block]
    ) -> Sequence[Block]:
        events = [event for step in steps for event in step.events]
        return chronicle(self.setup, steps[-1].state, events)

    def short_report(self, steps: Sequence[Step[CampaignState]]) -> ShortReport:
        return turning_points.short_report(self.setup, steps)

    def when(self, state: CampaignState) -> str:
        return turning_points.when(state)
