"""The fate of each who was put out in a mission, and the result that the campaign takes.

Manual: histories.md, "Fates".
"""

from collections.abc import Iterator
from dataclasses import dataclass

from lonegeneral.engine.prompts import Roll, totals
from lonegeneral.engine.text import signed
from lonegeneral.rules.campaign.missions.events import FateRolled, Verdict
from lonegeneral.rules.campaign.missions.state import Mission
from lonegeneral.rules.campaign.missions.system import System
from lonegeneral.rules.campaign.result import BattleResult, Fate, OurCasualty
from lonegeneral.rules.campaign.state import CampaignState, Soldier

TABLE: tuple[Verdict, ...] = ("dead", "taken", "scarred", "injured", "shaken", "shaken")
"""By the roll. After a victory nobody is taken, and is scarred instead."""
INJURED = -1
_FATES: dict[Verdict, Fate] = {
    "dead": "dead",
    "taken": "injured",
    "scarred": "injured",
    "injured": "injured",
    "shaken": "shaken",
}


@dataclass(frozen=True)
class Due:
    """Somebody who must roll, and their name in the game."""

    soldier: Soldier
    called: str
    modifier: int


def due(system: System, state: CampaignState, mission: Mission) -> list[Due]:
    found = []
    for called, modifier in system.down(mission).items():
        pair = state.find(mission.ours[called])
        assert pair
        soldier = pair[1]
        modifier += INJURED * soldier.injured - state.modifiers.death
        found.append(
            Due(soldier, called, modifier + sum(p.fate for p in system.setup.perks(soldier)))
        )
    return found


def question(mission: Mission, next_up: Due) -> Roll:
    adds = f", at {signed(next_up.modifier)}" if next_up.modifier else ""
    asked = f"Roll a d6 for {next_up.soldier.name}’s fate{adds}. High is good."
    return Roll("fate", asked, (6,), ("fate", mission.number, next_up.soldier.id), totals(1))


def rolled(who: Due, die: int, won: bool) -> FateRolled:
    verdict = TABLE[max(1, min(len(TABLE), die + who.modifier)) - 1]
    verdict = "scarred" if won and verdict == "taken" else verdict
    return FateRolled(who.soldier.id, who.soldier.name, die, who.modifier, verdict)


def by_face(system: System, state: CampaignState, mission: Mission) -> list[FateRolled]:
    """What each face of the die would mean for the next to roll."""
    who = due(system, state, mission)[len(mission.fates or ())]
    return [rolled(who, die, system.winner(mission) == "us") for die in range(1, 7)]


def result_of(system: System, state: CampaignState, mission: Mission) -> BattleResult:
    """Once every fate has been rolled."""
    winner, rolls = system.winner(mission), list(_rolls(system, state, mission))
    taken = [roll.soldier for _, roll in rolls if roll.verdict == "taken"]
    return BattleResult(
        winner=winner,
        enemy=mission.enemy,
        enemy_points=mission.enemy_points,
        fielded=tuple(mission.ours.values()),
        ours=tuple(
            OurCasualty(
                roll.soldier,
                _FATES[roll.verdict],
                by=system.culprit(mission, who.called),
                nearly_died=roll.verdict == "scarred",
            )
            for who, roll in rolls
        ),
        theirs=tuple(system.enemy_losses(mission)),
        left_behind=(*taken, *(mission.ours[called] for called in system.stranded(mission))),
        rp=0 if winner != "us" and mission.conceded else system.pay(winner == "us"),
    )


def _rolls(
    system: System, state: CampaignState, mission: Mission
) -> Iterator[tuple[Due, FateRolled]]:
    won = system.winner(mission) == "us"
    for who, die in zip(due(system, state, mission), mission.fates or (), strict=True):
        yield who, rolled(who, die, won)
