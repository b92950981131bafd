"""Carrying a battle over to the roster: wounds, deaths, pay, and whether the war goes on."""

from dataclasses import replace

from lonegeneral.rules.campaign import enemy, honours
from lonegeneral.rules.campaign.events import Fought
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.naming import place
from lonegeneral.rules.campaign.promotion import merit_for, recommend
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
from lonegeneral.rules.campaign.tally import Tally

SALVAGE = 0.5
"""The share of the enemy dead's points that goes into the purse."""
MISSING_FOR = 2
"""The further battles for which those left behind can still be brought back."""
EMPTY_FOR = 3
"""The battles for which a squad with nobody in it waits to be rebuilt."""
SCENES = 2
RECENT_BATTLES = 10


def settle(ledger: Ledger, tally: Tally) -> None:
    setup, before = ledger.setup, ledger.state
    report = _summary(setup, before, tally)
    ledger.log(Fought(report))
    _record_service(ledger, tally)
    if setup.extras.promotions:
        honours.award(ledger, tally, report.place)
    _remove_lost(ledger, tally, report)
    ledger.pay(report.rp * setup.rp_points, "rp")
    ledger.pay(report.salvage, "salvage")
    ledger.set(
        phase="debrief",
        fought=report.battle,
        won=before.won + report.won,
        form=(*before.form, report.won)[-RECENT_BATTLES:],
        last=report,
        edge=StoryModifiers(),
        scenes_left=SCENES,
    )
    if enemy.is_showdown(setup, report.battle):
        enemy.confront(ledger, report.won, tally.leader_killed)
    else:
        enemy.remember(ledger, report.won, report.killed_points)
    if setup.extras.promotions and report.battle != setup.battles:
        recommend(ledger, tally)


def _summary(setup: CampaignSetup, state: CampaignState, tally: Tally) -> BattleSummary:
    run = state.last.run if state.last else 0
    return BattleSummary(
        battle=state.battle,
        place=place(setup, state, state.battle),
        enemy=tally.enemy,
        won=tally.won,
        run=max(run, 0) + 1 if tally.won else min(run, 0) - 1,
        gambled=tally.gambled,
        fielded=worth(setup, state, tally.fielded),
        dead_points=worth(setup, state, tally.dead),
        enemy_points=tally.enemy_points,
        killed_points=tally.killed_points,
        kills=len(tally.slain),
        rp=tally.spoils.rp,
        salvage=round(SALVAGE * tally.killed_points) if setup.extras.salvage else 0,
        fallen=tuple(as_named(*pair) for pair in state.roll_call() if pair[1].id in tally.dead),
        left=tuple(tally.spoils.left_behind),
        aces=tuple(soldier for soldier, _ in tally.kills.most_common()),
    )


def _record_service(ledger: Ledger, tally: Tally) -> None:
    """Those who fought keep their injuries and add to their record. The others heal."""

    def after(soldier: Soldier) -> Soldier:
        if soldier.id not in tally.fielded:
            return replace(soldier, injured=False, orders="")
        hurt = soldier.injured or tally.fate(soldier.id) == "injured"
        kills = tally.kills[soldier.id]
        return replace(
            soldier,
            injured=hurt and not tally.spoils.healed,
            orders="",
            battles=soldier.battles + 1,
            kills=soldier.kills + kills,
            merit=soldier.merit + merit_for(kills),
        )

    squads = (
        replace(
            squad,
            soldiers=tuple(map(after, squad.soldiers)),
            empty_for=0 if squad.soldiers else squad.empty_for + 1,
        )
        for squad in ledger.state.squads
    )
    ledger.set(squads=tuple(squad for squad in squads if squad.empty_for < EMPTY_FOR))


def _remove_lost(ledger: Ledger, tally: Tally, report: BattleSummary) -> None:
    missing = [m for m in ledger.state.missing if report.battle - m.battle <= MISSING_FOR]
    for squad, soldier in ledger.state.roll_call():
        left = soldier.id in report.left
        if not left and soldier.id not in tally.dead:
            continue
        blow = tally.casualties.get(soldier.id)
        ledger.strike_off(
            soldier.id,
            how="left" if left else "dead",
            battle=report.battle,
            place=report.place,
            by=tally.attacker(soldier.id),
            weapon=blow.weapon if blow else "",
            exchange=blow.exchange if blow else "",
        )
        if left and ledger.setup.extras.events:
            where = (report.battle, report.place)
            missing.append(Missing(soldier, squad.id, squad.name, squad.recruit, *where))
    ledger.set(missing=tuple(missing))
