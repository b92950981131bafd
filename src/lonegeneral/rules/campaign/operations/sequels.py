"""What earlier operations, won or passed over, do to a later battle.

Manual: campaign.md, "Operations", "The commander's assets".
"""

from collections.abc import Iterator
from typing import NamedTuple

from lonegeneral.rules.campaign.operations.content import Operation, Sequel
from lonegeneral.rules.campaign.operations.state import Fork, HeldAsset, Offer
from lonegeneral.rules.campaign.operations.terms import Asset
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState

APPROACH = 4
"""The turns before the commander's battle that bear on it."""


class Carried(NamedTuple):
    """The reward of an offer that was `won`, or else the consequence of passing it over."""

    battle: int
    offer: Offer
    sequel: Sequel
    won: bool


def kind_of(setup: CampaignSetup, offer: Offer) -> Operation:
    assert setup.theatre
    return setup.theatre.operation[offer.operation]


def in_hand(setup: CampaignSetup, state: CampaignState) -> Operation | None:
    """The operation that the army is mustering for or fighting."""
    offer = state.war.chosen(state.battle)
    return kind_of(setup, offer) if offer else None


def is_approach(setup: CampaignSetup, battle: int) -> bool:
    return setup.extras.commander and 0 < setup.showdown(battle) - battle <= APPROACH


def falls_on(setup: CampaignSetup, battle: int, sequel: Sequel) -> int:
    """The battle that a sequel of this one changes."""
    return setup.showdown(battle) if sequel.last and is_approach(setup, battle) else battle + 1


def of_fork(setup: CampaignSetup, fork: Fork) -> Iterator[Carried]:
    if fork.chosen and fork.won:
        yield Carried(fork.battle, fork.chosen, kind_of(setup, fork.chosen).reward, True)
    for offer in fork.passed:
        yield Carried(fork.battle, offer, kind_of(setup, offer).consequence, False)


def carried(setup: CampaignSetup, state: CampaignState, battle: int) -> list[Carried]:
    """All that changes this battle, as things stand."""
    return [
        each
        for fork in state.war.forks
        for each in of_fork(setup, fork)
        if falls_on(setup, fork.battle, each.sequel) == battle
        and (each.sequel.recon or each.sequel.combat or each.sequel.enemy)
    ]


def assets_in(
    setup: CampaignSetup, state: CampaignState, battle: int
) -> list[tuple[HeldAsset, Asset]]:
    """The commander's assets that would be in this battle."""
    if not setup.theatre or setup.showdown(battle) != battle:
        return []
    kinds = setup.theatre.operation
    return [
        (held, asset)
        for held in state.war.assets
        if not held.destroyed and (asset := kinds[held.operation].asset)
    ]


def enemy_size(setup: CampaignSetup, state: CampaignState, battle: int) -> float:
    """What operations make of the enemy's size in this battle, as a factor."""
    percent = sum(each.sequel.enemy for each in carried(setup, state, battle))
    percent += sum(asset.enemy for _, asset in assets_in(setup, state, battle))
    offer = state.war.chosen(battle)
    return (1 + percent / 100) * (kind_of(setup, offer).enemy / 100 if offer else 1)
