"""Promotion: who has earned it, and the two benefits that they may choose between.

Manual: campaign.md, "Soldiers".
"""

from lonegeneral.engine.dice import Stream
from lonegeneral.rules.campaign.content import AFTER_THE_FIGHT, Benefit
from lonegeneral.rules.campaign.deployment import untaught
from lonegeneral.rules.campaign.events import Promoted
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.missions.system import system_of
from lonegeneral.rules.campaign.result import BattleResult
from lonegeneral.rules.campaign.roster import on_foot
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, Soldier, Squad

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
            offer(ledger, max(pairs, key=claim)[1])


def offer_to_best(ledger: Ledger) -> None:
    """A promotion for whoever has the most merit, and is not waiting for one."""
    state = ledger.state
    free = (s for _, s in state.roll_call() if s.id not in state.to_promote)
    if able := [soldier for soldier in free if can_promote(ledger.setup, soldier)]:
        offer(ledger, max(able, key=lambda soldier: (soldier.merit, soldier.deed_count)))


def offer(ledger: Ledger, soldier: Soldier) -> None:
    waiting = ledger.state.to_promote
    if can_promote(ledger.setup, soldier) and soldier.id not in waiting:
        ledger.set(to_promote=(*waiting, soldier.id))


def can_promote(setup: CampaignSetup, soldier: Soldier) -> bool:
    return can_rise(soldier) and bool(_open_to(setup, soldier))


def _open_to(setup: CampaignSetup, soldier: Soldier) -> list[Benefit]:
    benefits = setup.content.benefits
    return [b for b in benefits if b.rank <= soldier.rank + 1 and b.name not in soldier.benefits]


def candidate(state: CampaignState) -> tuple[Squad, Soldier]:
    """Who is to choose a benefit now."""
    found = state.find(state.to_promote[0])
    assert found
    return found


def on_offer(setup: CampaignSetup, state: CampaignState) -> dict[str, bool]:
    """Two benefits, of the highest rank that is open, and whether each would add anything."""
    squad, soldier = candidate(state)
    stream = Stream((state.shuffle_seed, "promotion", soldier.id, soldier.rank))
    open_to = _open_to(setup, soldier)
    ranked = [benefit for benefit in stream.shuffled(setup.content.benefits) if benefit in open_to]
    if setup.has_missions:
        system = system_of(setup)
        useful = [benefit for benefit in ranked if system.adds(state, squad, soldier, benefit)]
        if state.battle == setup.battles:
            useful = [benefit for benefit in useful if benefit.helps_to_win] or useful
        return {b.name: b in useful for b in system.in_order(state, useful or ranked)[:2]}
    group = squad.joined_to or squad.id
    in_army = {name for _, other in state.roll_call() for name in other.benefits}
    in_group = {
        name
        for other, comrade in state.roll_call()
        if group in (other.id, other.joined_to)
        for name in comrade.benefits
    }

    unknown = untaught(setup, state)

    def adds(benefit: Benefit) -> bool:
        if benefit.order in unknown:
            return True
        effects = benefit.own + (() if benefit.name in in_group else benefit.squad)
        rolls = {} if benefit.name in in_army else benefit.rolls
        if state.battle != setup.battles:
            return bool(effects or any(rolls.values()))
        fights = any(effect.kind not in AFTER_THE_FIGHT for effect in effects)
        return fights or bool(rolls.get("recon") or rolls.get("combat"))

    ranked.sort(key=lambda benefit: (not adds(benefit), -benefit.rank))
    return {benefit.name: adds(benefit) for benefit in ranked[:2]}


def promote(ledger: Ledger, choice: int) -> None:
    state = ledger.state
    squad, soldier = candidate(state)
    benefit = list(on_offer(ledger.setup, state))[choice]
    ledger.change({soldier.id}, benefits=(*soldier.benefits, benefit))
    ledger.set(to_promote=state.to_promote[1:])
    ledger.log(Promoted(soldier.id, soldier.name, squad.name, soldier.rank + 1, benefit))
