"""The casualty sheet as a finished fight, so that a battle's own Aftermath can follow.

Manual: campaign.md, "On the table".
"""

from lonegeneral.engine.dice import Stream
from lonegeneral.rules.battle.combat import casualty
from lonegeneral.rules.battle.options import Options
from lonegeneral.rules.battle.state import UNKNOWN, BattleState, Fight, FightSide, SideState
from lonegeneral.rules.battle.tables import BASE_DEATH_RATE
from lonegeneral.rules.campaign.table.sheet import Sheet

_NO_AFTERMATH = SideState(aftermath=0)
"""The enemy's counts as rolled, because a campaign takes nothing from it."""


def before_aftermath(
    options: Options, sheet: Sheet, winner: int | None, stream: Stream
) -> BattleState:
    """Every downed soldier rolls their fate."""

    def fought(side: int) -> FightSide:
        casualties = tuple(
            casualty(options, model, entry.wounds, BASE_DEATH_RATE, (by, "", "combat"), stream)
            for line in sheet.side(side)
            for model in line.squad.models
            if (entry := sheet.entry(side, model)).wounds
            for by in [UNKNOWN if entry.by is None else entry.by]
        )
        return FightSide(sheet.share_standing(side), 0, BASE_DEATH_RATE, 0, (), casualties)

    fight = Fight(winner, "level" if winner is None else "score", (), (fought(0), fought(1)))
    return BattleState("aftermath", (SideState(), _NO_AFTERMATH), fight)
