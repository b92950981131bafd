"""Dealing each turn's operations, and taking one.

Manual: campaign.md, "Operations", "The commander's assets".
"""

from dataclasses import replace

from lonegeneral.engine.dice import Stream
from lonegeneral.rules.campaign import market
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.naming import commander_name, nth, place
from lonegeneral.rules.campaign.operations import rewards
from lonegeneral.rules.campaign.operations.content import Operation
from lonegeneral.rules.campaign.operations.events import Undertaken
from lonegeneral.rules.campaign.operations.sequels import APPROACH, carried, is_approach
from lonegeneral.rules.campaign.operations.state import Fork, HeldAsset, Offer
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState
from lonegeneral.rules.campaign.wordings import suited

OFFERS = 3
ASSETS = 3
STRIKES = 2
"""How often there is time to strike at an asset, win or lose."""


def open_choice(ledger: Ledger) -> None:
    setup, state = ledger.setup, ledger.state
    war = state.war
    if setup.extras.commander and state.fought % setup.showdown_every == 0:
        war = replace(war, assets=_assets(setup, state))
    fork = Fork(state.battle, _deal(setup, replace(state, war=war)))
    ledger.set(phase="operation", war=replace(war, forks=(*war.forks[-APPROACH:], fork)))


def supposing(state: CampaignState, index: int) -> CampaignState:
    """The state with this offer taken."""
    *earlier, fork = state.war.forks
    return replace(state, war=replace(state.war, forks=(*earlier, replace(fork, taken=index))))


def take(ledger: Ledger, index: int) -> None:
    setup, state = ledger.setup, supposing(ledger.state, index)
    ledger.set(phase="muster", war=state.war)
    market.restock(ledger)
    where = place(setup, state, state.battle)
    event = Undertaken(state.war.forks[-1], where, commander_name(setup, state))
    if _meets_commander(setup, state):
        neglected = tuple(
            (each.offer, place(setup, state, each.battle))
            for each in carried(setup, state, state.battle)
            if not each.won
        )
        event = replace(event, assets=state.war.assets, neglected=neglected)
    ledger.log(event)
    ledger.pay(rewards.advance(setup, state.war.forks[-1].offers[index]), "operation")


def strikes_left(setup: CampaignSetup, state: CampaignState) -> int:
    since = setup.showdown(state.battle) - setup.showdown_every
    made = [f for f in state.war.forks if f.battle > since and f.chosen and f.chosen.asset]
    return STRIKES - len(made)


def exposed(setup: CampaignSetup, state: CampaignState, battle: int) -> HeldAsset | None:
    """The asset within reach in this turn. Each has a turn, and then the first that stands."""
    assets = state.war.assets
    if not (assets and is_approach(setup, battle) and strikes_left(setup, state)):
        return None
    turn = min(APPROACH, setup.showdown_every - 1) - (setup.showdown(battle) - battle)
    due = assets[turn : turn + 1] or assets
    return next((asset for asset in due if not asset.destroyed), None)


def _meets_commander(setup: CampaignSetup, state: CampaignState) -> bool:
    return setup.extras.commander and setup.showdown(state.battle) == state.battle


def _assets(setup: CampaignSetup, state: CampaignState) -> tuple[HeldAsset, ...]:
    """A short campaign's commander has no more than there are turns to meet them in."""
    assert setup.theatre
    kinds = Stream((state.shuffle_seed, "assets", state.battle)).shuffled(setup.theatre.operations)
    held = (
        HeldAsset(kind.id, nth(setup, state, names, state.fought // setup.showdown_every))
        for kind in kinds
        if kind.asset
        for names in [suited(kind.asset.names, setup.theirs.kind, setup.theatre.genre)]
    )
    return tuple(held)[: min(ASSETS, setup.showdown_every - 1)]


def _deal(setup: CampaignSetup, state: CampaignState) -> tuple[Offer, ...]:
    """A strike if one can be made, whatever answers a defeat, and then kinds that have not come
    lately, on other ground."""
    assert setup.theatre
    stream = Stream((state.shuffle_seed, "operations", state.battle))
    final = _meets_commander(setup, state)
    kinds = [kind for kind in setup.theatre.operations if kind.final == final and not kind.asset]
    offered = {offer.operation: fork.battle for fork in state.war.forks for offer in fork.offers}
    dealt: list[tuple[Operation, Offer]] = []

    def add(kind: Operation, asset: str = "") -> None:
        enemy = state.fought if final else state.fought * OFFERS + len(dealt)
        offer = Offer(kind.id, enemy % len(setup.enemies), asset)
        if named := rewards.with_prize(setup, state, offer, stream):
            dealt.append((kind, named))

    def staleness(kind: Operation) -> tuple[int, bool]:
        alike = any(kind.terms.ground == other.terms.ground for other, _ in dealt)
        return offered.get(kind.id, 0), alike

    if asset := exposed(setup, state, state.battle):
        add(setup.theatre.operation[asset.operation], asset.name)
    comebacks = [kind for kind in kinds if kind.after_defeat]
    kinds = [kind for kind in kinds if not kind.after_defeat]
    if comebacks and state.last and state.last.outcome == "lost":
        add(min(stream.shuffled(comebacks), key=staleness))
    if state.missing and setup.has_missions:
        for kind in [kind for kind in kinds if kind.reward.rescue][:1]:
            kinds.remove(kind)
            add(kind)
    while kinds and len(dealt) < OFFERS:
        least = min(map(staleness, kinds))
        add(kinds.pop(stream.weighted(k.weight * (staleness(k) == least) for k in kinds)))
    return tuple(stream.shuffled(offer for _, offer in dealt))
