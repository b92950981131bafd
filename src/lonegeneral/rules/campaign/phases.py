"""What each phase asks, what its answers and commands do, and what the built-in player picks.

A new phase is a name in `state.PhaseName`, a `Phase`, and its row in `PHASES`.

Manual: campaign.md, "The gauntlet", "Soldiers", "Story events".
"""

from dataclasses import replace

from lonegeneral.engine.commands import Action, Command
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.prompts import Answer, Choice, Over, Prompt, Rolled
from lonegeneral.rules.battle.rules import BattleRules
from lonegeneral.rules.campaign import bot, market, muster, questions, turn, victory
from lonegeneral.rules.campaign.consequences import apply_choice
from lonegeneral.rules.campaign.deployment import battle_setup, deploy
from lonegeneral.rules.campaign.enemy import is_showdown
from lonegeneral.rules.campaign.grimdark import result_of
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.missions.phase import MissionPhase
from lonegeneral.rules.campaign.operations.phase import OperationPhase
from lonegeneral.rules.campaign.phase import Fighting, Phase
from lonegeneral.rules.campaign.promotion import promote
from lonegeneral.rules.campaign.roster import fielded
from lonegeneral.rules.campaign.settling import settle
from lonegeneral.rules.campaign.state import CampaignState, CurrentBattle, PhaseName, Squad
from lonegeneral.rules.campaign.table.phase import TABLE, TablePhase


class MusterPhase(Phase):
    before_result = True

    def prompt(self, state: CampaignState) -> Prompt:
        return questions.at_muster(self.setup, state)

    def answer(self, ledger: Ledger, answer: Answer, dice: Dice) -> None:
        if answer == "replace":
            refills = muster.replacements(self.setup, ledger.state, ledger.state.purse)
            muster.fill_gaps(ledger, refills, "replaced")
        elif answer == "rest":
            muster.rest(ledger)
        elif answer == "retire":
            turn.end(ledger, "retired")
        else:
            BattlePhase.begin(ledger)

    def commands(self, state: CampaignState) -> list[Command]:
        table = [TABLE] if fielded(self.setup, state) else []
        return [*table, *questions.muster_commands(self.setup, state)]

    def do(self, ledger: Ledger, name: str, args: tuple[str, ...], dice: Dice) -> None:
        if name == TABLE.name:
            TablePhase(self.setup).begin(ledger, args[0], args[1], dice)
        elif name in ("concede", "retire"):
            turn.end(ledger, "retired")
        elif name == "buy":
            muster.buy(ledger, int(args[0]) - 1)
        elif name == "equip":
            found = ledger.find(int(args[1])) if args[1] else None
            market.issue(ledger, list(self.setup.price)[int(args[0]) - 1], found and found[1])
        else:
            who = questions.whom(ledger.state, args[0])
            if name == "refill":
                refills = muster.squad_refills(self.setup, ledger.state)[who.id]
                muster.fill_gaps(ledger, refills, "replaced")
            elif name == "disband":
                squad = who.id if isinstance(who, Squad) else ledger.state.named(who.id).squad_id
                muster.disband(ledger, ledger.squad(squad))
            else:
                soldiers = who.soldiers if isinstance(who, Squad) else (who,)
                muster.order(ledger, soldiers, "reserve" if name == "reserve" else "field")

    def bot(self, state: CampaignState, tie_breaks: Stream) -> Action:
        return bot.at_muster(self.setup, state, tie_breaks)


class BattlePhase(Fighting):
    """A Grimdark Warfare battle, played by its own rules, or the Aftermath of one on the table."""

    @staticmethod
    def begin(ledger: Ledger) -> None:
        number, forces = ledger.state.battle, deploy(ledger.setup, ledger.state)
        turn.march(ledger, forces)
        operation = ledger.state.operation
        rules = BattleRules(battle_setup(ledger.setup, number, forces, operation))
        battle = CurrentBattle(number, forces, rules.opening(ready=True), operation=operation)
        ledger.set(phase="battle", current_battle=battle)

    def prompt(self, state: CampaignState) -> Prompt | Over:
        rules, battle = self.in_hand(state)
        asked = rules.prompt(battle.state)
        if (
            battle.number == self.setup.battles
            and isinstance(asked, Choice)
            and not asked.automatic
        ):
            asked = asked.without(["rp"])  # there is nothing to buy
            if self.setup.options.orders and len(asked.options) == 1:
                return replace(asked, automatic=True)
        return asked

    def answer(self, ledger: Ledger, answer: Answer, dice: Dice) -> None:
        rules, battle = self.in_hand(ledger.state)
        after, events = rules.answer(battle.state, answer, dice)
        battle = replace(battle, state=after)
        ledger.set(current_battle=battle)
        ledger.log(*events)
        if after.outcome:
            settle(ledger, result_of(battle.forces, after, is_showdown(self.setup, battle.number)))

    def bot(self, state: CampaignState, tie_breaks: Stream) -> Action:
        rules, battle = self.in_hand(state)
        asked = self.prompt(state)
        if isinstance(asked, Choice) and asked.unlisted and len(asked.options) == 1:
            return asked.options[0].value
        return bot.in_battle(self.setup, state, rules, battle.state)


class DebriefPhase(Phase):
    def prompt(self, state: CampaignState) -> Prompt:
        return questions.after_battle(self.setup, state)

    def answer(self, ledger: Ledger, answer: Answer, dice: Dice) -> None:
        ledger.set(current_battle=None)
        turn.move_on(ledger, dice)


class PromotionPhase(Phase):
    def prompt(self, state: CampaignState) -> Prompt:
        return questions.promotion(self.setup, state)

    def answer(self, ledger: Ledger, answer: Answer, dice: Dice) -> None:
        promote(ledger, int(str(answer)) - 1)
        turn.move_on(ledger, dice)

    def bot(self, state: CampaignState, tie_breaks: Stream) -> Action:
        options = questions.promotion(self.setup, state).options
        if self.setup.platoon:
            return options[0].value  # better Quality, where that is to be had
        return options[tie_breaks.below(len(options))].value


class StoryPhase(Phase):
    def prompt(self, state: CampaignState) -> Prompt:
        assert state.scene
        return questions.story_choice(self.setup, state, state.scene)

    def answer(self, ledger: Ledger, answer: Answer, dice: Dice) -> None:
        scene, choice = ledger.state.scene, int(str(answer)) - 1
        assert scene
        if self.setup.story[scene.story].choice[choice].fail:
            ledger.set(phase="fortune", scene=replace(scene, choice=choice))
        else:
            apply_choice(ledger, scene, choice)
            turn.move_on(ledger, dice)

    def bot(self, state: CampaignState, tie_breaks: Stream) -> Action:
        assert state.scene
        return bot.in_story(self.setup, state, state.scene)


class StoryRollPhase(Phase):
    """The d6 on which a story's choice hangs."""

    def prompt(self, state: CampaignState) -> Prompt:
        assert state.scene
        return questions.story_roll(self.setup, state, state.scene)

    def answer(self, ledger: Ledger, answer: Answer, dice: Dice) -> None:
        scene = ledger.state.scene
        assert scene and scene.choice is not None and isinstance(answer, Rolled)
        apply_choice(ledger, scene, scene.choice, answer.total)
        turn.move_on(ledger, dice)


class OverPhase(Phase):
    def prompt(self, state: CampaignState) -> Over:
        return victory.verdict(self.setup, state)

    def answer(self, ledger: Ledger, answer: Answer, dice: Dice) -> None:
        raise AssertionError("a campaign that is over asks nothing")


PHASES: dict[PhaseName, type[Phase]] = {
    "operation": OperationPhase,
    "muster": MusterPhase,
    "battle": BattlePhase,
    "table": TablePhase,
    "mission": MissionPhase,
    "debrief": DebriefPhase,
    "promotion": PromotionPhase,
    "story": StoryPhase,
    "fortune": StoryRollPhase,
    "over": OverPhase,
}
