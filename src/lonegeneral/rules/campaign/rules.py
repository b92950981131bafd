"""A campaign: muster, battle, promotions and stories, and then the next muster."""

from collections.abc import Sequence
from dataclasses import replace

from lonegeneral.engine.commands import Action, Command
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Answer, Over, Prompt, Rolled
from lonegeneral.engine.rules import Rules
from lonegeneral.rules.battle.rules import BattleRules
from lonegeneral.rules.campaign import bot, enemy, muster, questions, victory
from lonegeneral.rules.campaign.consequences import apply_choice
from lonegeneral.rules.campaign.deployment import battle_setup, deploy
from lonegeneral.rules.campaign.events import Ended, Marched, Mustered
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.naming import place
from lonegeneral.rules.campaign.next_scene import next_scene
from lonegeneral.rules.campaign.promotion import promote
from lonegeneral.rules.campaign.roster import worth
from lonegeneral.rules.campaign.settling import settle
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, CurrentBattle, Ending, Soldier, Squad
from lonegeneral.rules.campaign.tally import Tally

Outcome = tuple[CampaignState, Sequence[Event]]


class CampaignRules(Rules[CampaignSetup, CampaignState]):
    setup_type = CampaignSetup
    state_type = CampaignState
    _battle: BattleRules | None = None
    _asked: tuple[CampaignState, Prompt | Over] | None = None

    def battle(self, engagement: CurrentBattle) -> BattleRules:
        """The rules of the battle in hand. They are kept, so that it is compiled only once."""
        kept = self._battle
        setup = battle_setup(self.setup, engagement.number, engagement.forces)
        if kept is None or kept.setup != setup:
            kept = self._battle = BattleRules(setup, self.setup.rp_points)
        return kept

    def start(self, dice: Dice) -> Outcome:
        ledger = Ledger(self.setup, CampaignState(salt=dice.at("names").below(2**31)))
        muster.found(ledger)
        if self.setup.extras.commander:
            enemy.appoint(ledger, 0)
        self._open_muster(ledger)
        return ledger.state, ledger.events

    def prompt(self, state: CampaignState) -> Prompt | Over:
        """The last prompt is kept, since one step asks for it several times."""
        kept = self._asked
        if kept is None or kept[0] is not state:
            kept = self._asked = state, self._prompt(state)
        return kept[1]

    def _prompt(self, state: CampaignState) -> Prompt | Over:
        setup = self.setup
        if state.phase == "battle" and state.engagement:
            return self.battle(state.engagement).prompt(state.engagement.state)
        if state.scene:
            if state.phase == "fortune":
                return questions.fortune(setup, state, state.scene)
            return questions.story(setup, state.scene)
        if state.phase == "debrief":
            return questions.after_battle(state)
        if state.phase == "promotion":
            return questions.promotion(setup, state)
        if state.phase == "muster":
            return questions.at_muster(setup, state)
        return victory.verdict(setup, state)

    def answer(self, state: CampaignState, answer: Answer, dice: Dice) -> Outcome:
        ledger = Ledger(self.setup, state)
        if state.phase == "muster":
            self._answer_muster(ledger, str(answer))
        elif state.phase == "battle" and state.engagement:
            self._fight(ledger, state.engagement, answer, dice)
        else:
            self._answer_in_camp(ledger, answer, dice)
        return ledger.state, ledger.events

    def _answer_muster(self, ledger: Ledger, answer: str) -> None:
        if answer == "replace":
            muster.fill_gaps(ledger, ledger.state.purse, "replaced")
        elif answer == "rest":
            muster.rest(ledger)
        elif answer == "retire":
            self._end(ledger, "retired")
        else:
            self._march(ledger)

    def _march(self, ledger: Ledger) -> None:
        setup, state = self.setup, ledger.state
        forces = deploy(setup, state)
        opening = BattleRules(battle_setup(setup, state.battle, forces)).opening(ready=True)
        ledger.set(phase="battle", engagement=CurrentBattle(state.battle, forces, opening))
        ledger.log(
            Marched(
                battle=state.battle,
                place=place(setup, state, state.battle),
                forces=forces,
                roster_points=worth(setup, state),
                rested=sum(s.injured and s.id not in forces[0].by_id for _, s in state.roll_call()),
                showdown=enemy.is_showdown(setup, state.battle),
            )
        )

    def _fight(self, ledger: Ledger, engagement: CurrentBattle, answer: Answer, dice: Dice) -> None:
        battle, events = self.battle(engagement).answer(engagement.state, answer, dice)
        engagement = replace(engagement, state=battle)
        ledger.set(engagement=engagement)
        ledger.log(*events)
        if battle.outcome:
            settle(ledger, Tally(engagement))

    def _answer_in_camp(self, ledger: Ledger, answer: Answer, dice: Dice) -> None:
        state, scene = ledger.state, ledger.state.scene
        if scene and scene.way is not None and isinstance(answer, Rolled):
            apply_choice(ledger, scene, scene.way, answer.total)
        elif scene:
            way = int(str(answer)) - 1
            if self.setup.tale[scene.tale].choice[way].fail:
                ledger.set(phase="fortune", scene=replace(scene, way=way))
                return
            apply_choice(ledger, scene, way)
        elif state.phase == "promotion":
            promote(ledger, state.offers[0].benefits[int(str(answer)) - 1])
        ledger.set(engagement=None)
        self._move_on(ledger, dice)

    def _move_on(self, ledger: Ledger, dice: Dice) -> None:
        """Whatever is next in camp: a promotion, a story, or else the muster."""
        if ledger.state.fought == self.setup.battles:
            self._end(ledger, "finished")
        elif ledger.state.offers:
            ledger.set(phase="promotion")
        elif self.setup.extras.events and (scene := next_scene(ledger, dice)):
            ledger.set(phase="story", scene=scene)
        elif muster.is_wiped_out(self.setup, ledger.state):
            self._end(ledger, "wiped-out")
        else:
            self._open_muster(ledger)

    def _open_muster(self, ledger: Ledger) -> None:
        ledger.set(phase="muster")
        enemy.speak(ledger)
        state, commander = ledger.state, ledger.state.commander
        word = (commander.name, commander.says) if commander else ()
        ledger.log(Mustered(state.battle, place(self.setup, state, state.battle), *word))

    def _end(self, ledger: Ledger, ending: Ending) -> None:
        ledger.set(phase="over", ending=ending)
        ledger.log(Ended(ending, victory.is_won(self.setup, ledger.state)))

    def commands(self, state: CampaignState) -> Sequence[Command]:
        return questions.commands(self.setup, state)

    def do(self, state: CampaignState, name: str, args: tuple[str, ...], dice: Dice) -> Outcome:
        ledger = Ledger(self.setup, state)
        if name in ("concede", "retire"):
            self._end(ledger, "retired")
        elif name == "buy":
            muster.buy(ledger, int(args[0]) - 1)
        else:
            self._command(ledger, name, whom(state, args[0]), args[-1])
        return ledger.state, ledger.events

    def _command(self, ledger: Ledger, name: str, who: Squad | Soldier, text: str) -> None:
        if name == "rename":
            muster.rename(ledger, who, text)
        elif name == "refill":
            muster.fill_gaps(ledger, ledger.state.purse, "replaced", who.id)
        elif name == "disband":
            muster.disband(ledger, ledger.squad(who.id))
        else:
            soldiers = who.soldiers if isinstance(who, Squad) else (who,)
            muster.order(ledger, soldiers, "reserve" if name == "reserve" else "field")

    def bot(self, state: CampaignState, tie_breaks: Stream) -> Action:
        if state.phase == "muster":
            return bot.at_muster(self.setup, state, tie_breaks)
        if state.phase == "battle" and state.engagement:
            battle = self.battle(state.engagement)
            return bot.in_battle(self.setup, state, battle, state.engagement.state)
        if state.scene:
            return bot.in_story(self.setup, state, state.scene)
        if state.phase == "promotion":
            return str(1 + tie_breaks.below(len(state.offers[0].benefits)))
        return questions.CONTINUE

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
            for squad, soldier in state.roll_call()
        ]
        return {
            "phase": state.phase,
            "battle": state.battle if state.phase in ("muster", "battle") else state.fought,
            "battles": self.setup.battles,
            "fought": state.fought,
            "won": state.won,
            "purse": state.purse,
            "points": worth(self.setup, state),
            "roster": roster,
        }

    @property
    def has_end(self) -> bool:
        return self.setup.battles is not None


def whom(state: CampaignState, key: str) -> Squad | Soldier:
    """The squad or the soldier that a command's argument names."""
    everyone: list[Squad | Soldier] = [*state.squads, *(s for _, s in state.roll_call())]
    return next(who for who in everyone if questions.key_of(who) == key)
