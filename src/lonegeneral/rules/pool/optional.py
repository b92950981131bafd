"""Two optional rules, both off in the game as written: outnumbering and softening.

Manual: pool.md, "Optional rules".
"""

from lonegeneral.engine.prompts import Rolled
from lonegeneral.rules.pool import objective, outcomes
from lonegeneral.rules.pool.field import Field
from lonegeneral.rules.pool.loop import MOST_FREE_DICE, SOFTENING_DICE
from lonegeneral.rules.pool.state import Declaration


def free_dice(field: Field, mine: Declaration) -> int:
    """An attack gains a die at two to one, and another at three to one.

    The player's figures in the attacker's zone count against the enemies in the target's.
    """
    if not field.setup.outnumbering or field.setting.acts[mine.action].does != "attack":
        return 0
    friends = field.side(True, field.figure(mine.figure).zone)
    foes = field.side(False, field.figure(mine.target).zone)
    return max(0, min(len(friends) // len(foes) - 1, MOST_FREE_DICE))


def blow_to_soften(field: Field, theirs: Declaration | None, fight: Rolled | None) -> int | None:
    """The rung of the wound that the enemy's action is about to deal, if dice can soften it."""
    if not (field.setup.softening and theirs and field.pool >= SOFTENING_DICE):
        return None
    act = field.setting.acts[theirs.action]
    if act.does != "attack":
        return None
    needed = outcomes.fight_needed(field, theirs)
    if needed and fight and not outcomes.hits(fight, needed):
        return None
    rung = outcomes.rung_dealt(field, field.figure(theirs.figure), act, field.figure(theirs.target))
    return rung if rung >= 0 else None


def usually_softens(field: Field, theirs: Declaration | None, fight: Rolled | None) -> bool:
    """The built-in player pays only to keep in a figure that it cannot spare."""
    rung = blow_to_soften(field, theirs, fight)
    if rung is None or theirs is None:
        return False
    figure, ladder = field.figure(theirs.target), field.setting.wound
    softer = ladder[rung - 1].counts if rung else 0
    if not softer < figure.health <= ladder[rung].counts:
        return False
    if not softer and field.scenario and field.clock + 1 >= field.scenario.clock.limit:
        return False
    named = any(figure in objective.named(field, stage) for stage in field.stages)
    return figure.placed.vital or named or len(field.side(True)) <= 2
