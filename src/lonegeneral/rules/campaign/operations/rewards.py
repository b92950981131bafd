"""What an operation pays and what passing it over costs: on its card, and when it is over.

Manual: campaign.md, "Operations".
"""

from dataclasses import replace

from lonegeneral.engine.dice import Stream
from lonegeneral.engine.text import signed
from lonegeneral.rules.battle.orders import ORDERS
from lonegeneral.rules.campaign import market, promotion
from lonegeneral.rules.campaign.consequences import bring_back, repair_tanks
from lonegeneral.rules.campaign.deployment import untaught
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.naming import place
from lonegeneral.rules.campaign.operations.content import Sequel
from lonegeneral.rules.campaign.operations.events import Concluded
from lonegeneral.rules.campaign.operations.sequels import falls_on, kind_of
from lonegeneral.rules.campaign.operations.state import Offer
from lonegeneral.rules.campaign.scenes import points
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState

USUAL_PAY = "the usual pay"


def with_prize(
    setup: CampaignSetup, state: CampaignState, offer: Offer, stream: Stream
) -> Offer | None:
    """The offer with its reward named, unless that is something which the army cannot be given."""
    reward = kind_of(setup, offer).reward
    if (reward.rescue and not state.missing) or (reward.promote and not setup.extras.promotions):
        return None
    if reward.wargear:
        wargear = [
            name for name in market.unowned(setup, state) if setup.benefit[name].helps_to_win
        ]
        if not wargear:
            return None
        offer = replace(offer, wargear=stream.pick(wargear))
    if reward.hireling:
        if not (hirelings := market.unhired(setup, state)):
            return None
        offer = replace(offer, hireling=stream.pick(hirelings))
    if reward.order:
        if not (orders := untaught(setup, state)):
            return None
        offer = replace(offer, order=stream.pick(orders))
    return offer


def advance(setup: CampaignSetup, offer: Offer) -> int:
    return points(setup, kind_of(setup, offer).advance)


def reward_text(setup: CampaignSetup, battle: int, offer: Offer) -> str:
    kind, harm, words = kind_of(setup, offer), setup.ours.harm, setup.vocabulary
    reward, parts = kind.reward, []
    if kind.final or battle == setup.battles:
        beaten = f"the {words.commander} is beaten"
        return "the war" if battle == setup.battles and not setup.warband else beaten
    if offer.asset:
        parts.append(f"destroys {offer.asset}")
    if offer.wargear:
        parts.append(f"{offer.wargear} ({_clause(setup.benefit[offer.wargear].text)})")
    if offer.hireling is not None:
        unit = setup.recruits[offer.hireling].unit
        parts.append(f"a hireling, {unit.name} ({unit.cost:,} points)")
    if offer.order:
        parts.append(f"a new order, {ORDERS[offer.order].label}")
    gifts = {
        "a promotion": reward.promote,
        "the missing come back": reward.rescue,
        f"all {harm.injured} {harm.heal}": reward.heal,
        "every tank is repaired": reward.heal and bool(setup.platoon),
    }
    parts += [words for words, given in gifts.items() if given]
    return ", ".join([*parts, *amounts(setup, battle, reward)]) or USUAL_PAY


def consequence_text(setup: CampaignSetup, battle: int, offer: Offer) -> str:
    """Nothing, where passing it over changes nothing."""
    kind = kind_of(setup, offer)
    if battle == setup.battles:
        return ""
    when = f"in {setup.vocabulary.battle} {setup.showdown(battle)}"
    parts = [f"{when}, {_clause(kind.asset.text)}"] if kind.asset else []
    parts += ["the missing are lost for good"] if kind.consequence.abandon else []
    return ", ".join([*parts, *amounts(setup, battle, kind.consequence)])


def changes(setup: CampaignSetup, *sequels: Sequel) -> str:
    """What they do to a battle, all told: "+1 Recon, enemy −5%"."""
    recon, combat, enemy = (
        sum(getattr(s, k) for s in sequels) for k in ("recon", "combat", "enemy")
    )
    size = [f"enemy {signed(enemy)}%"] if enemy else []
    return ", ".join([*setup.vocabulary.modifiers(recon, combat), *size])


def amounts(setup: CampaignSetup, battle: int, sequel: Sequel) -> list[str]:
    words = setup.vocabulary
    parts = [f"{signed(points(setup, sequel.rp))} {words.money}"] if sequel.rp else []
    if changed := changes(setup, sequel):
        parts.append(f"{changed} in {words.battle} {falls_on(setup, battle, sequel)}")
    return parts


def _clause(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def conclude(ledger: Ledger, commander: str) -> None:
    """After the operation's battle is settled. Nothing follows from a campaign's last."""
    setup, state = ledger.setup, ledger.state
    assert state.last
    fork = replace(state.war.forks[-1], won=state.last.won)
    ledger.set(war=replace(state.war, forks=(*state.war.forks[:-1], fork)))
    settled = fork.battle != setup.battles
    ledger.log(Concluded(fork, place(setup, state, fork.battle), commander, settled))
    if not settled:
        return
    if fork.won and fork.chosen:
        _pay(ledger, fork.chosen)
    for offer in fork.passed:
        consequence = kind_of(setup, offer).consequence
        ledger.pay(max(points(setup, consequence.rp), -ledger.state.purse), "operation")
        if consequence.abandon:
            ledger.set(missing=tuple(m for m in ledger.state.missing if m.battle == fork.battle))


def _pay(ledger: Ledger, offer: Offer) -> None:
    setup, war = ledger.setup, ledger.state.war
    reward = kind_of(setup, offer).reward
    assets = (
        replace(a, destroyed=True) if a.operation == offer.operation else a for a in war.assets
    )
    orders = (*war.orders, offer.order) if offer.order else war.orders
    ledger.set(war=replace(war, assets=tuple(assets), orders=orders))
    ledger.pay(points(setup, reward.rp), "operation")
    if reward.rescue:
        bring_back(ledger, {missing.soldier.id for missing in ledger.state.missing})
    if offer.hireling is not None:
        unit = setup.recruits[offer.hireling].unit
        ledger.enlist(ledger.raise_squad(offer.hireling), list(range(unit.size)), "won")
    if reward.heal:
        everyone = {soldier.id for _, soldier in ledger.state.roll_call()}
        ledger.change(everyone, injured=False)
        repair_tanks(ledger, everyone)
    if offer.wargear and (bearer := market.best_bearer(setup, ledger.state, offer.wargear)):
        market.equip(ledger, offer.wargear, bearer, "won")
    if reward.promote:
        promotion.offer_to_best(ledger)
