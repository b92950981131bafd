"""The words for a campaign."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from lonegeneral.engine.events import Event
from lonegeneral.engine.runner import Step
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import counted
from lonegeneral.rules.battle.events import Chose, TableRolled
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign import scenes, victory
from lonegeneral.rules.campaign.missions.events import (
    CameBack,
    FateRolled,
    Mended,
    Remounted,
    SetOut,
    TankHarmed,
)
from lonegeneral.rules.campaign.operations.events import Concluded, Undertaken
from lonegeneral.rules.campaign.phases import PHASES
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState
from lonegeneral.story.battle.tables import choice_text, roll_sum
from lonegeneral.story.blocks import Block
from lonegeneral.story.campaign import lines, missions, operations, turning_points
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
    facts.Renamed: lines.renamed,
    facts.Returned: lines.returned,
    **dict.fromkeys((FateRolled, Mended, Remounted, TankHarmed), missions.sentence),
}


class CampaignTeller(Teller[CampaignSetup, CampaignState]):
    def __init__(self, setup: CampaignSetup, state: CampaignState | None = None) -> None:
        super().__init__(setup)
        self._words = Phrasebook(setup, state)
        self._mission = state and state.mission

    def at(self, state: CampaignState) -> "CampaignTeller":
        return CampaignTeller(self.setup, state)

    def sides(self, state: CampaignState) -> str:
        foe = state.commander.name if state.commander and self.setup.has_missions else ""
        return f"{self.setup.army.name} against {inline(foe or self.setup.theirs.name)}"

    def progress(self, state: CampaignState) -> str:
        battle = self.setup.vocabulary.battle
        if state.phase == "over":
            result = victory.verdict(self.setup, state).result
            return f"Campaign {result}, {state.won} of {counted(state.fought, battle)} won"
        of = f" of {self.setup.battles}" if self.setup.battles else ""
        ahead = PHASES[state.phase].before_result
        when = f"{battle.title()} {state.battle}" if ahead else f"After {battle} {state.fought}"
        if mission := state.mission:
            return f"{when}{of}: {missions.teller_of(mission).progress(mission.game.state)}"
        return f"{when}{of}" + (f", {state.won} won" if state.fought else "")

    def tell_all(self, events: Sequence[Event]) -> Iterator[Sequence[str]]:
        """A mission's own events are told by its game's teller."""
        edge = next((e for e in events if isinstance(e, SetOut | CameBack)), None)
        mission = edge.mission if edge else self._mission
        inner = missions.teller_of(mission) if mission else None
        for event in events:
            if isinstance(event, SetOut):
                inner = missions.teller_of(event.mission)
            is_inner = inner and not event.tag.startswith("campaign.")
            yield (inner if inner and is_inner else self).tell(event)

    def tell(self, event: Event) -> Sequence[str]:
        if sentence := _SENTENCES.get(type(event)):
            turn = getattr(event, "soldier", getattr(event, "battle", 1) - 1)
            turn = turn if isinstance(turn, int) else 0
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
                return [lines.enlisted(self._words, event)]
            case Undertaken(fork):
                return operations.undertaken(setup, self._words.from_turn(fork.battle), event)
            case Concluded(fork):
                return operations.concluded(setup, self._words.from_turn(fork.battle), event)
            case SetOut():
                return [missions.set_out(setup, event)]
            case facts.Marched(battle, place, (_, enemy)):
                return [f"Battle {battle}: we met {inline(enemy.name)} at {place}."]
            case facts.Fought(summary):
                result = "drew" if summary.drawn else summary.outcome
                dead = lines.several([inline(who.name) for who in summary.fallen], MOST_NAMED)
                toll = f"We {setup.ours.harm.buried} {dead}." if dead else ""
                paid = lines.pay(self._words.from_turn(summary.battle - 1), setup, summary)
                return [f"We {result} at {summary.place}. {paid}".strip(), toll]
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
        return turning_points.when(self.setup, state)
