"""Reading a finished battle as a result, from the player's side.

Manual: campaign.md, "The gauntlet", "Soldiers".
"""

from lonegeneral.rules.battle.forces import Force, model_cost
from lonegeneral.rules.battle.state import UNKNOWN, BattleState, Fight
from lonegeneral.rules.campaign.result import BattleResult, EnemyCasualty, OurCasualty, Winner
from lonegeneral.rules.campaign.setup import LARGE

_WINNERS: dict[int | None, Winner] = {0: "us", 1: "enemy", None: "nobody"}


def result_of(forces: tuple[Force, Force], battle: BattleState, showdown: bool) -> BattleResult:
    """A finished battle. In a `showdown` the enemy's first soldier is the commander."""
    assert battle.fight and battle.outcome, "the battle is not over"
    ours, theirs = forces
    aftermath = battle.outcome.sides[0]
    return BattleResult(
        winner=_WINNERS[battle.fight.winner],
        enemy=theirs.name,
        enemy_points=theirs.points,
        fielded=tuple(ours.by_id),
        ours=our_casualties(theirs, battle.fight),
        theirs=_enemy_casualties(theirs, battle.fight, showdown),
        left_behind=aftermath.left_behind,
        rp=aftermath.rp,
        healed=aftermath.healed,
        gambled=battle.sides[0].gamble is True,
    )


def our_casualties(enemy: Force, fight: Fight) -> tuple[OurCasualty, ...]:
    """A soldier nearly died if their death die missed by one."""
    return tuple(
        OurCasualty(
            soldier=hurt.soldier,
            fate=hurt.fate,
            down=hurt.down,
            by="" if hurt.by == UNKNOWN else enemy.by_id[hurt.by][1].unit.name,
            weapon=hurt.weapon,
            exchange=hurt.exchange,
            nearly_died=min(hurt.death_dice, default=None) == hurt.dies_on + 1,
        )
        for hurt in fight.sides[0].casualties
    )


def _enemy_casualties(enemy: Force, fight: Fight, showdown: bool) -> tuple[EnemyCasualty, ...]:
    return tuple(
        EnemyCasualty(
            unit=squad.unit.name,
            points=model_cost(squad.unit, soldier.slot),
            fate=hurt.fate,
            by=None if hurt.by == UNKNOWN else hurt.by,
            giant=squad.unit.size == 1 and squad.unit.tough > LARGE,
            commander=showdown and soldier is next(enemy.soldiers),
        )
        for hurt in fight.sides[1].casualties
        if hurt.down
        for soldier, squad in [enemy.by_id[hurt.soldier]]
    )
