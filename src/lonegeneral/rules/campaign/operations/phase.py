"""The phase in which the player chooses an operation, and what each offer says.

Manual: campaign.md, "Operations".
"""

from dataclasses import dataclass

from lonegeneral.armies.model import Army
from lonegeneral.engine.commands import Action, Command
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.prompts import Answer, Choice, Option, Prompt
from lonegeneral.engine.slots import fill
from lonegeneral.engine.text import counted
from lonegeneral.rules.campaign import questions, turn
from lonegeneral.rules.campaign.deployment import deploy
from lonegeneral.rules.campaign.enemy import enemy_army
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.missions.system import Brief, system_of
from lonegeneral.rules.campaign.naming import place
from lonegeneral.rules.campaign.operations import judging, offers
from lonegeneral.rules.campaign.operations.field import target_name, terms_of
from lonegeneral.rules.campaign.operations.rewards import advance, consequence_text, reward_text
from lonegeneral.rules.campaign.operations.sequels import kind_of
from lonegeneral.rules.campaign.operations.terms import Sign
from lonegeneral.rules.campaign.phase import Phase
from lonegeneral.rules.campaign.roster import fielded
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState

MOST_NAMED = 60
"""With more squads than this, an offer does not work out which of them its objective marks."""


@dataclass(frozen=True)
class Terrain:
    name: str
    text: str
    sign: Sign


@dataclass(frozen=True)
class Stakes:
    """All that an offer shows. Only a Grimdark battle has an `enemy` army."""

    name: str
    against: str
    enemy: Army | None
    ground: Terrain
    objective: str
    aim: str
    reward: str
    consequence: str
    advance: str

    @property
    def terms(self) -> str:
        return f"{self.ground.name}: {self.ground.text}. {self.objective}: {self.aim}."

    @property
    def text(self) -> str:
        passed = f" If passed over: {self.consequence}." if self.consequence else ""
        paid = f" Paid now: {self.advance}." if self.advance else ""
        return f"{self.against}. {self.terms}{paid} To gain: {self.reward}.{passed}"


def stakes(setup: CampaignSetup, state: CampaignState) -> Stakes:
    """Those of the operation that this state has taken."""
    offer = state.war.chosen(state.battle)
    assert offer
    kind, (ground, _) = kind_of(setup, offer), terms_of(setup, offer.operation)
    enemy = None if setup.has_missions else enemy_army(setup, state)
    brief = _brief(setup, state, enemy) if enemy else system_of(setup).brief(state)
    paid = advance(setup, offer)
    return Stakes(
        name=kind.name,
        against=brief.against,
        enemy=enemy,
        ground=Terrain(brief.ground, brief.ground_text, ground.sign),
        objective=brief.objective,
        aim="; ".join([brief.aim, *setup.vocabulary.modifiers(kind.terms.recon, 0)]),
        reward=reward_text(setup, state.battle, offer),
        consequence=consequence_text(setup, state.battle, offer),
        advance=setup.vocabulary.amount(paid) if paid else "",
    )


def _brief(setup: CampaignSetup, state: CampaignState, enemy: Army) -> Brief:
    ground, aim = terms_of(setup, state.operation)
    named = aim.hunted is not None and len(state.squads) <= MOST_NAMED and fielded(setup, state)
    target = target_name(aim, deploy(setup, state, enemy) if named else None)
    against = f"{enemy.name}, {counted(enemy.points, 'point')}"
    text = fill(f"- {aim.text}", {"target": target})[2:]
    return Brief(against, ground.name, ground.text, aim.name, text)


def on_offer(setup: CampaignSetup, state: CampaignState) -> list[Stakes]:
    count = len(state.war.forks[-1].offers)
    return [stakes(setup, offers.supposing(state, index)) for index in range(count)]


class OperationPhase(Phase):
    before_result = True

    def prompt(self, state: CampaignState) -> Prompt:
        shown = enumerate(on_offer(self.setup, state), 1)
        options = tuple(Option(str(number), each.name, each.text) for number, each in shown)
        where = place(self.setup, state, state.battle)
        question = f"Choose the {self.setup.vocabulary.operation} at {where}."
        return Choice("operation", question, options)

    def answer(self, ledger: Ledger, answer: Answer, dice: Dice) -> None:
        offers.take(ledger, int(str(answer)) - 1)

    def commands(self, state: CampaignState) -> list[Command]:
        return [questions.end_command(self.setup)]

    def do(self, ledger: Ledger, name: str, args: tuple[str, ...], dice: Dice) -> None:
        turn.end(ledger, "retired")

    def bot(self, state: CampaignState, tie_breaks: Stream) -> Action:
        return str(1 + judging.best(self.setup, state))
