"""What a phase of a campaign must provide.

Manual: campaign.md, "The gauntlet".
"""

from abc import ABC, abstractmethod
from typing import ClassVar

from lonegeneral.engine.commands import Action, Command
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.prompts import Answer, Over, Prompt
from lonegeneral.rules.battle.rules import BattleRules
from lonegeneral.rules.campaign import questions
from lonegeneral.rules.campaign.deployment import battle_setup
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, CurrentBattle


class Phase(ABC):
    """One phase's share of `Rules`. In one that is `before_result`, the battle is yet to end."""

    before_result: ClassVar[bool] = False
    renames: ClassVar[bool] = True

    def __init__(self, setup: CampaignSetup) -> None:
        self.setup = setup

    @abstractmethod
    def prompt(self, state: CampaignState) -> Prompt | Over: ...

    def headless_prompt(self, state: CampaignState) -> Prompt | Over | None:
        return self.prompt(state)

    @abstractmethod
    def answer(self, ledger: Ledger, answer: Answer, dice: Dice) -> None: ...

    def commands(self, state: CampaignState) -> list[Command]:
        """Those beside `rename`, which a phase offers if it `renames`."""
        return []

    def do(self, ledger: Ledger, name: str, args: tuple[str, ...], dice: Dice) -> None:
        raise AssertionError(f"{name} is not on offer")

    def bot(self, state: CampaignState, tie_breaks: Stream) -> Action:
        return questions.CONTINUE


class Fighting(Phase):
    """A phase in which a battle is in hand."""

    before_result = True
    _kept: BattleRules | None = None

    def in_hand(self, state: CampaignState) -> tuple[BattleRules, CurrentBattle]:
        """The battle and its rules. They are kept, so that it is compiled only once."""
        battle, rules = state.current_battle, self._kept
        assert battle
        setup = battle_setup(self.setup, battle.number, battle.forces, battle.operation)
        if rules is None or rules.setup != setup:
            rules = self._kept = BattleRules(setup, self.setup.rp_points)
        return rules, battle
