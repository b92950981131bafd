"""The phase in which a mission is played, by its own game's rules, and its fates are rolled.

Manual: histories.md, "A mission", "Fates".
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from lonegeneral.engine.commands import Action, Command
from lonegeneral.engine.dice import Dice, Place, Stream
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Answer, Choice, Draw, Option, Over, Prompt, Roll, Rolled
from lonegeneral.engine.rules import Rules
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.missions import fates
from lonegeneral.rules.campaign.missions.events import CameBack, SetOut
from lonegeneral.rules.campaign.missions.state import Mission
from lonegeneral.rules.campaign.missions.system import System, system_of
from lonegeneral.rules.campaign.naming import place
from lonegeneral.rules.campaign.phase import Phase
from lonegeneral.rules.campaign.questions import CONTINUE
from lonegeneral.rules.campaign.roster import fielded, worth
from lonegeneral.rules.campaign.settling import settle
from lonegeneral.rules.campaign.state import CampaignState


def begin(ledger: Ledger, way: str, args: tuple[str, ...], dice: Dice) -> None:
    setup, state = ledger.setup, ledger.state
    mission, events = system_of(setup).begin(state, way, args, dice.within(*_place(state.battle)))
    field = fielded(setup, state)
    rested = sum(soldier.injured and soldier.id not in field for _, soldier in state.roll_call())
    names = {called: state.named(soldier).name for called, soldier in mission.ours.items()}
    where = place(setup, state, state.battle)
    ledger.log(SetOut(mission, where, worth(setup, state), rested, names), *events)
    ledger.set(phase="mission", mission=mission)


def _place(number: int) -> Place:
    """Each mission has cards and dice of its own."""
    return ("mission", number)


class MissionPhase(Phase):
    """Nobody is renamed in it, since the game has its own copy of each name."""

    before_result = True
    renames = False
    _kept: Rules[Any, Any] | None = None

    @cached_property
    def system(self) -> System:
        return system_of(self.setup)

    def in_hand(self, state: CampaignState) -> tuple[Rules[Any, Any], Mission]:
        """The mission and its game's rules, which are kept."""
        mission, rules = state.mission, self._kept
        assert mission
        setup = mission.game.setup
        if rules is None or (rules.setup is not setup and rules.setup != setup):
            rules = self._kept = self.system.rules(setup)
        return rules, mission

    def prompt(self, state: CampaignState) -> Prompt:
        rules, mission = self.in_hand(state)
        return self._as_ours(state, rules.prompt(mission.game.state))

    def headless_prompt(self, state: CampaignState) -> Prompt | None:
        rules, mission = self.in_hand(state)
        asked = rules.headless_prompt(mission.game.state)
        return None if asked is None else self._as_ours(state, asked)

    def _as_ours(self, state: CampaignState, asked: Prompt | Over) -> Prompt:
        mission = state.mission
        assert mission
        if isinstance(asked, Roll | Draw):
            return replace(asked, place=(*_place(mission.number), *asked.place))
        if not isinstance(asked, Over):
            return asked
        due = fates.due(self.system, state, mission)
        if mission.fates is not None:
            return fates.question(mission, due[len(mission.fates)])
        option = Option(CONTINUE, "Roll for their fates" if due else "Count the cost")
        return Choice("aftermath", asked.reason, (option,), CONTINUE)

    def answer(self, ledger: Ledger, answer: Answer, dice: Dice) -> None:
        rules, mission = self.in_hand(ledger.state)
        if not mission.is_over:
            within = dice.within(*_place(mission.number))
            self._follow(ledger, mission, *rules.answer(mission.game.state, answer, within))
            return
        due = fates.due(self.system, ledger.state, mission)
        if mission.fates is None:
            ledger.log(CameBack(mission))
            dice_so_far: tuple[int, ...] = ()
        else:
            assert isinstance(answer, Rolled)
            won = self.system.winner(mission) == "us"
            ledger.log(fates.rolled(due[len(mission.fates)], answer.total, won))
            dice_so_far = (*mission.fates, answer.total)
        mission = replace(mission, fates=dice_so_far)
        ledger.set(mission=mission)
        if len(dice_so_far) == len(due):
            result = fates.result_of(self.system, ledger.state, mission)
            settle(ledger, result, partial(self.system.carry_over, ledger, mission))
            ledger.set(mission=None)

    def commands(self, state: CampaignState) -> list[Command]:
        rules, mission = self.in_hand(state)
        return [c for c in rules.commands(mission.game.state) if c.name != "rename"]

    def do(self, ledger: Ledger, name: str, args: tuple[str, ...], dice: Dice) -> None:
        rules, mission = self.in_hand(ledger.state)
        within = dice.within(*_place(mission.number))
        self._follow(ledger, mission, *rules.do(mission.game.state, name, args, within))

    def _follow(
        self, ledger: Ledger, mission: Mission, state: Any, events: Sequence[Event]
    ) -> None:
        mission = mission.at(state)
        if blows := tuple(self.system.blows(events)):
            mission = replace(mission, blows=(*mission.blows, *blows))
        ledger.set(mission=mission)
        ledger.log(*events)

    def bot(self, state: CampaignState, tie_breaks: Stream) -> Action:
        rules, mission = self.in_hand(state)
        return CONTINUE if mission.is_over else rules.bot(mission.game.state, tie_breaks)
