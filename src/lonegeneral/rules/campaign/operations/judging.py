"""How the built-in player chooses an operation: its chance of winning, times what that is worth.

Manual: campaign.md, "Operations".
"""

from dataclasses import replace

from lonegeneral.engine.arithmetic import add_up
from lonegeneral.engine.dice import Stream
from lonegeneral.rules.battle import engagement
from lonegeneral.rules.battle.blows import Blows
from lonegeneral.rules.battle.compiled import compile_battle
from lonegeneral.rules.battle.forces import SIDES, BattleSetup
from lonegeneral.rules.battle.orders import HOLD
from lonegeneral.rules.battle.reckoning import Reckoning
from lonegeneral.rules.battle.state import Engagement, Line, SideState
from lonegeneral.rules.campaign import bot, market
from lonegeneral.rules.campaign.deployment import battle_setup, deploy
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.missions.system import system_of
from lonegeneral.rules.campaign.operations.content import Sequel
from lonegeneral.rules.campaign.operations.offers import supposing
from lonegeneral.rules.campaign.operations.sequels import falls_on, kind_of
from lonegeneral.rules.campaign.operations.state import Offer
from lonegeneral.rules.campaign.roster import fielded, worth
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState

_LEADS = (-5, 0, 5)
"""A spread of leads that the Recon and Combat rolls might give us."""
_RECON = 0.7
"""What +1 to Recon is worth, in Combat."""
_ADVANCE = 0.04
"""The chance of winning that one RP is thought to buy at the muster."""
# What things are worth, in RP.
_VICTORY = 2.0
_ASSET = 3.0
_PRIZE = 0.8
_DECISIVE = 5
"""How many times more a modifier is worth in the commander's battle."""


def prospect(setup: CampaignSetup, state: CampaignState, index: int) -> BattleSetup | None:
    """The battle that an offer would be, once the purse is spent, if there is anybody to fight."""
    ledger = Ledger(setup, replace(supposing(state, index), phase="muster"))
    market.restock(ledger)
    bot.spend(ledger, Stream(("prospect",)))
    if not fielded(setup, ledger.state):
        return None
    operation = state.war.forks[-1].offers[index].operation
    return battle_setup(setup, state.battle, deploy(setup, ledger.state), operation)


def chance(battle: BattleSetup) -> float:
    """Our rough chance of winning, before any die is rolled and leaving orders out."""
    compiled, stream, chances = compile_battle(battle), Stream(("prospect",)), []
    ours, theirs = (side.bonus("combat") + _RECON * side.bonus("recon") for side in compiled.sides)
    level = SideState(recon=7, combat=7)
    armies = engagement.armies_of(compiled, (level, level), (Line(), Line()))
    exchange = engagement.next_exchange(compiled, armies, None) or compiled.exchanges[0]
    reckoning = Reckoning(Blows(compiled), armies, (level, level), Engagement(exchange), ((), ()))
    for lead in _LEADS:
        for n in SIDES:
            armies[n].targets = engagement.intentions(armies, n, exchange, stream)
        reckoning.sides = SideState(recon=7, combat=7 + lead + round(ours - theirs)), level
        chances.append(reckoning.outlook(0, HOLD).chance)
    return round(add_up(chances) / len(chances), 4)


def best(setup: CampaignSetup, state: CampaignState) -> int:
    """The index of the offer. To take one is also to be spared its consequence."""

    def merit(index: int) -> float:
        offer = state.war.forks[-1].offers[index]
        kind = kind_of(setup, offer)
        winning = _chance_in(setup, state, index) + _ADVANCE * kind.advance
        if kind.final or state.battle == setup.battles:
            return winning
        spared = -_worth_of(setup, state, kind.consequence)
        return winning * (_VICTORY + _reward(setup, state, offer)) + spared

    return max(range(len(state.war.forks[-1].offers)), key=merit)


def _chance_in(setup: CampaignSetup, state: CampaignState, index: int) -> float:
    if setup.has_missions:
        return system_of(setup).chance(supposing(state, index))
    battle = prospect(setup, state, index)
    return chance(battle) if battle else 0


def _worth_of(setup: CampaignSetup, state: CampaignState, sequel: Sequel) -> float:
    battle = falls_on(setup, state.battle, sequel)
    edge = 0.2 * sequel.recon + 0.3 * sequel.combat - 0.035 * sequel.enemy
    return sequel.rp + edge * (_DECISIVE if setup.showdown(battle) == battle else 1)


def _reward(setup: CampaignSetup, state: CampaignState, offer: Offer) -> float:
    reward, rp = kind_of(setup, offer).reward, setup.rp_points
    injured = worth(setup, state, {s.id for _, s in state.roll_call() if s.injured})
    missing = sum(setup.recruits[m.recruit].costs[m.soldier.slot] for m in state.missing)
    gains = (
        _worth_of(setup, state, reward),
        _ASSET if offer.asset else 0,
        1.5 * setup.price[offer.wargear] / rp if offer.wargear else 0,
        0 if offer.hireling is None else min(1.5, setup.recruits[offer.hireling].unit.cost / rp),
        _PRIZE if offer.order or reward.promote else 0,
        0.4 + 0.5 * injured / rp if reward.heal else 0,
        missing / rp if reward.rescue else 0,
    )
    return add_up(gains)
