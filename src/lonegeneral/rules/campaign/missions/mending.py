"""Healing and repairs, which a warband and a platoon pay for.

Manual: histories.md, "The muster".
"""

from dataclasses import dataclass

from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.missions.events import Mended
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, Soldier, Squad

RP = {"heal": 0.3, "repair": 0.3}


@dataclass(frozen=True)
class Need:
    """`service` is the command that meets it."""

    service: str
    squad: Squad
    soldier: Soldier
    price: int


def needs(setup: CampaignSetup, state: CampaignState) -> list[Need]:
    """Damaged tanks, and then the injured."""
    wanted = {
        "repair": [pair for pair in state.roll_call() if pair[0].is_damaged],
        "heal": [pair for pair in state.roll_call() if pair[1].injured],
    }
    return [
        Need(service, squad, soldier, max(1, round(RP[service] * setup.rp_points)))
        for service, pairs in wanted.items()
        for squad, soldier in pairs
    ]


def affordable(setup: CampaignSetup, state: CampaignState) -> list[Need]:
    """As many as the purse would meet, all together."""
    found, purse = [], state.purse
    for need in needs(setup, state):
        if need.price <= purse:
            purse -= need.price
            found.append(need)
    return found


def mend(ledger: Ledger, need: Need) -> None:
    soldier, repair = need.soldier, need.service == "repair"
    if repair:
        ledger.change_squad(need.squad.id, tank="sound")
    else:
        ledger.change({soldier.id}, injured=False)
    ledger.set(purse=ledger.state.purse - need.price)
    ledger.log(Mended(soldier.id, soldier.name, need.squad.name if repair else "", need.price))
