"""A campaign as a game: it hands each question to the phase that it is in.

Manual: campaign.md, "The gauntlet".
"""

from collections.abc import Sequence
from typing import Any

from lonegeneral.engine.commands import Action, Command
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Answer, Over, Prompt
from lonegeneral.engine.rules import Rules
from lonegeneral.rules.battle.rules import BattleRules
from lonegeneral.rules.campaign import enemy, muster, questions, turn
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.market import OPENING_RP
from lonegeneral.rules.campaign.missions.muster import MissionMuster
from lonegeneral.rules.campaign.missions.phase import MissionPhase
from lonegeneral.rules.campaign.missions.system import system_of
from lonegeneral.rules.campaign.phase import Fighting
from lonegeneral.rules.campaign.phases import PHASES
from lonegeneral.rules.campaign.roster import worth
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState

StateAndEvents = tuple[CampaignState, Sequence[Event]]


class CampaignRules(Rules[CampaignSetup, CampaignState]):
    setup_type = CampaignSetup
    state_type = CampaignState
    _asked: tuple[CampaignState, Prompt | Over] | None = None

    def __init__(self, setup: CampaignSetup) -> None:
        super().__init__(setup)
        self._phases = {name: phase(setup) for name, phase in PHASES.items()}
        self._system = system_of(setup) if setup.has_missions else None
        if self._system:
            self._phases["muster"] = MissionMuster(setup)

    def start(self, dice: Dice) -> StateAndEvents:
        ledger = Ledger(self.setup, CampaignState(shuffle_seed=dice.at("names").below(2**31)))
        muster.found(ledger)
        if self._system:
            self._system.found(ledger)
        if self.setup.extras.commander:
            enemy.appoint(ledger, 0)
        if self.setup.theatre:
            ledger.pay(OPENING_RP * self.setup.rp_points, "operation")
        turn.open_muster(ledger)
        return ledger.state, ledger.events

    def prompt(self, state: CampaignState) -> Prompt | Over:
        """The last prompt is kept, since one step asks for it several times."""
        kept = self._asked
        if kept is None or kept[0] is not state:
            kept = self._asked = state, self._phases[state.phase].prompt(state)
        return kept[1]

    def headless_prompt(self, state: CampaignState) -> Prompt | Over | None:
        phase = self._phases[state.phase]
        return phase.headless_prompt(state) if state.mission else self.prompt(state)

    def answer(self, state: CampaignState, answer: Answer, dice: Dice) -> StateAndEvents:
        ledger = Ledger(self.setup, state)
        self._phases[state.phase].answer(ledger, answer, dice)
        return ledger.state, ledger.events

    def commands(self, state: CampaignState) -> Sequence[Command]:
        phase = self._phases[state.phase]
        rename = questions.rename_command(self.setup, state) if phase.renames else []
        return [*phase.commands(state), *rename]

    def do(
        self, state: CampaignState, name: str, args: tuple[str, ...], dice: Dice
    ) -> StateAndEvents:
        ledger = Ledger(self.setup, state)
        if name == "rename":
            muster.rename(ledger, questions.whom(state, args[0]), args[1])
        else:
            self._phases[state.phase].do(ledger, name, args, dice)
        return ledger.state, ledger.events

    def bot(self, state: CampaignState, tie_breaks: Stream) -> Action:
        return self._phases[state.phase].bot(state, tie_breaks)

    def battle_rules(self, state: CampaignState) -> BattleRules:
        """Those of the battle in hand."""
        phase = self._phases[state.phase]
        assert isinstance(phase, Fighting)
        return phase.in_hand(state)[0]

    def mission_rules(self, state: CampaignState) -> Rules[Any, Any]:
        """Those of the game that the mission in hand is."""
        phase = self._phases[state.phase]
        assert isinstance(phase, MissionPhase)
        return phase.in_hand(state)[0]

    def summary(self, state: CampaignState) -> dict[str, object]:
        roster = [
            {
                "id": soldier.id,
                "name": soldier.name,
                "squad": squad.name,
                "rank": soldier.rank,
                "battles": soldier.battles,
                "kills": soldier.kills,
                "injured": soldier.injured,
            }
            | ({"wargear": list(soldier.wargear)} if self.setup.wargear else {})
            | ({"tank": squad.tank} if self.setup.platoon else {})
            for squad, soldier in state.roll_call()
        ]
        return (
            {
                "phase": state.phase,
                "kind": self.setup.ours.kind,
                "battle": state.battle if PHASES[state.phase].before_result else state.fought,
                "battles": self.setup.battles,
                "fought": state.fought,
                "won": state.won,
                "purse": state.purse,
                "points": worth(self.setup, state),
                "roster": roster,
            }
            | (_war(state) if self.setup.theatre else {})
            | self._missions(state)
        )

    def _missions(self, state: CampaignState) -> dict[str, object]:
        if not self.setup.has_missions:
            return {}
        game = state.mission and self.mission_rules(state).summary(state.mission.game.state)
        return {"system": self.setup.system, "mission": game}

    @property
    def has_end(self) -> bool:
        return self.setup.battles is not None


def _war(state: CampaignState) -> dict[str, object]:
    fork = state.war.forks[-1]
    return {
        "offers": [offer.operation for offer in fork.offers],
        "operation": fork.chosen.operation if fork.chosen else None,
        "assets": [{"name": a.name, "destroyed": a.destroyed} for a in state.war.assets],
    }
