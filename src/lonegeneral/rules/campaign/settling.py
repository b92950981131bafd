"""Carrying a battle's result over to the campaign: injuries, deaths, pay and the commander.

Manual: campaign.md, "The gauntlet", "Salvage", "The commander", "Soldiers".
"""

from collections.abc import Callable
from dataclasses import replace

from lonegeneral.rules.campaign import enemy, honours, market
from lonegeneral.rules.campaign.events import Fought
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.naming import commander_name, place
from lonegeneral.rules.campaign.operations.rewards import conclude
from lonegeneral.rules.campaign.promotion import merit_for, recommend
from lonegeneral.rules.campaign.result import BattleResult
from lonegeneral.rules.campaign.roster import worth
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import (
    BattleSummary,
    CampaignState,
    Missing,
    Soldier,
    StoryModifiers,
    as_named,
)

SALVAGE = 0.5
"""The share of the enemy dead's points that goes into the purse."""
MISSING_FOR = 2
"""The further battles for which those left behind can still be brought back."""
EMPTY_FOR = 3
"""The battles for which a squad with nobody in it waits to be rebuilt."""
SCENES = 2
RECENT_BATTLES = 10


def settle(
    ledger: Ledger, result: BattleResult, carry_over: Callable[[], None] = lambda: None
) -> None:
    """End the battle that the army has marched to, and open its debrief.

    `carry_over` does whatever else it did to those who came back.
    """
    setup, before = ledger.setup, ledger.state
    summary = _summary(setup, before, result)
    ledger.log(Fought(summary, result))
    _record_service(ledger, result)
    if setup.extras.promotions:
        honours.award(ledger, result, summary.place)
    _remove_lost(ledger, result, summary)
    carry_over()
    if summary.won and summary.battle != setup.battles and not setup.platoon:
        market.recover(ledger, [s for _, s in before.roll_call() if s.id in result.dead])
    ledger.pay(summary.rp * setup.rp_points, "rp")
    ledger.pay(summary.salvage, "salvage")
    ledger.set(
        phase="debrief",
        fought=summary.battle,
        won=before.won + summary.won,
        recent_wins=(*before.recent_wins, summary.won)[-RECENT_BATTLES:],
        recent_draws=(*before.recent_draws, *[summary.battle] * summary.drawn)[-RECENT_BATTLES:],
        last=summary,
        modifiers=StoryModifiers(),
        scenes_left=SCENES,
    )
    if enemy.is_showdown(setup, summary.battle):
        enemy.confront(ledger, summary, any(hurt.commander for hurt in result.enemy_dead))
    else:
        enemy.remember(ledger, summary.won, summary.killed_points)
    if setup.extras.promotions and summary.battle != setup.battles:
        recommend(ledger, result)
    if before.operation:
        conclude(ledger, commander_name(setup, before))
    _give_up_on_the_missing(ledger)


def _summary(setup: CampaignSetup, state: CampaignState, result: BattleResult) -> BattleSummary:
    streak = state.last.streak if state.last else 0
    killed_points = sum(hurt.points for hurt in result.enemy_dead)
    return BattleSummary(
        battle=state.battle,
        place=place(setup, state, state.battle),
        enemy=result.enemy,
        won=result.won,
        streak=max(streak, 0) + 1 if result.won else min(streak, 0) - 1,
        gambled=result.gambled,
        fielded_points=worth(setup, state, result.fought),
        dead_points=worth(setup, state, result.dead),
        enemy_points=result.enemy_points,
        killed_points=killed_points,
        kills=len(result.enemy_dead),
        rp=result.rp,
        salvage=round(SALVAGE * killed_points) if setup.extras.salvage else 0,
        fallen=tuple(as_named(*pair) for pair in state.roll_call() if pair[1].id in result.dead),
        left=result.left_behind,
        aces=tuple(soldier for soldier, _ in result.kills.most_common()),
        drawn=result.winner == "nobody",
    )


def _record_service(ledger: Ledger, result: BattleResult) -> None:
    """Those who fought keep their injuries and add to their record. The others heal."""

    def after(soldier: Soldier) -> Soldier:
        if soldier.id not in result.fought:
            return replace(soldier, injured=False, orders="")
        hurt = soldier.injured or result.casualty(soldier.id).fate == "injured"
        kills = result.kills[soldier.id]
        return replace(
            soldier,
            injured=hurt and not result.healed,
            orders="",
            battles=soldier.battles + 1,
            kills=soldier.kills + kills,
            merit=soldier.merit + merit_for(kills),
        )

    for squad in ledger.state.squads:
        empty_for = 0 if squad.soldiers else squad.empty_for + 1
        if empty_for < EMPTY_FOR:
            soldiers = tuple(map(after, squad.soldiers))
            ledger.change_squad(squad.id, soldiers=soldiers, empty_for=empty_for)
        else:
            ledger.remove_squad(squad.id)


def _remove_lost(ledger: Ledger, result: BattleResult, summary: BattleSummary) -> None:
    missing, left_behind = list(ledger.state.missing), set(summary.left)
    for squad, soldier in ledger.state.roll_call():
        left = soldier.id in left_behind
        if not left and soldier.id not in result.dead:
            continue
        hurt = result.casualty(soldier.id)
        ledger.strike_off(
            soldier.id,
            how="left" if left else "dead",
            battle=summary.battle,
            place=summary.place,
            by=hurt.by,
            weapon=hurt.weapon,
            exchange=hurt.exchange,
        )
        if left and (ledger.setup.extras.events or ledger.setup.theatre):
            where = (summary.battle, summary.place)
            missing.append(Missing(soldier, squad.id, squad.name, squad.recruit, *where))
    ledger.set(missing=tuple(missing))


def _give_up_on_the_missing(ledger: Ledger) -> None:
    state, awaited = ledger.state, ledger.state.awaited
    kept = (
        m
        for m in state.missing
        if state.fought - m.battle <= MISSING_FOR or m.soldier.id in awaited
    )
    ledger.set(missing=tuple(kept))
