"""Promotion: who has earned it, and the two benefits that they may choose between.

Manual: campaign.md, "Soldiers".
"""

from lonegeneral.engine.dice import Stream
from lonegeneral.rules.campaign.content import Benefit
from lonegeneral.rules.campaign.events import Promoted
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.result import BattleResult
from lonegeneral.rules.campaign.roster import on_foot
from lonegeneral.rules.campaign.state import Offer, Soldier, Squad

MERIT = (2, 5, 9)
"""The merit that each rank takes."""
KILLS_COUNTED = 2


def merit_for(kills: int) -> int:
    """A point for the battle, and one for each of the first two kills in it."""
    return 1 + min(kills, KILLS_COUNTED)


def total_merit(squad: Squad, soldier: Soldier) -> int:
    """A soldier's merit, with a point for each of the squad's honours."""
    return soldier.merit + len(squad.honours)


def can_rise(soldier: Soldier) -> bool:
    return soldier.rank < len(MERIT)


def recommend(ledger: Ledger, result: BattleResult) -> None:
    """After each battle one of the ranks can be promoted, and one who was promoted before."""

    def claim(pair: tuple[Squad, Soldier]) -> tuple[int, int, int, int]:
        squad, soldier = pair
        spare = total_merit(squad, soldier) - MERIT[soldier.rank]
        return spare, soldier.deed_count, on_foot(ledger.setup, squad), soldier.kills

    deserving = [
        (squad, soldier)
        for squad, soldier in ledger.state.roll_call()
        if soldier.id in result.fought and can_rise(soldier) and claim((squad, soldier))[0] >= 0
    ]
    for promoted_before in (False, True):
        if pairs := [pair for pair in deserving if bool(pair[1].rank) == promoted_before]:
            offer(ledger, *max(pairs, key=claim))


def offer(ledger: Ledger, squad: Squad, soldier: Soldier) -> None:
    """Two benefits, of the highest rank that is open, that would add to what the army has."""
    state = ledger.state
    in_squad = {name for comrade in squad.soldiers for name in comrade.benefits}
    in_army = {name for _, other in state.roll_call() for name in other.benefits}

    def is_new(benefit: Benefit) -> bool:
        if benefit.own:
            return True
        return benefit.name not in (in_squad if benefit.squad else in_army)

    stream = Stream((state.shuffle_seed, "promotion", soldier.id, soldier.rank))
    open_to = [
        benefit
        for benefit in stream.shuffled(ledger.setup.content.benefits)
        if benefit.rank <= soldier.rank + 1 and benefit.name not in soldier.benefits
    ]
    open_to.sort(key=lambda benefit: (not is_new(benefit), -benefit.rank))
    waiting = any(other.soldier == soldier.id for other in state.offers)
    if open_to and can_rise(soldier) and not waiting:
        names = tuple(benefit.name for benefit in open_to[:2])
        ledger.set(offers=(*state.offers, Offer(soldier.id, names)))


def promote(ledger: Ledger, benefit: str) -> None:
    first, *rest = ledger.state.offers
    found = ledger.state.find(first.soldier)
    assert found
    squad, soldier = found
    ledger.change({soldier.id}, benefits=(*soldier.benefits, benefit))
    ledger.set(offers=tuple(rest))
    ledger.log(Promoted(soldier.id, soldier.name, squad.name, soldier.rank + 1, benefit))
