"""Who has won, and why.

Manual: tanks.md, "Winning".
"""

from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import counted
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.hexes import Hex, distance
from lonegeneral.rules.tanks.state import Ending, Result, TanksState

FLAG_RANGE = 1


def holder(state: TanksState, flag: Hex) -> int | None:
    """The side with more tanks on a flag or next to it."""
    ours, theirs = (
        sum(distance(t.at, flag) <= FLAG_RANGE for t in state.active(side)) for side in (0, 1)
    )
    return None if ours == theirs else int(theirs > ours)


def standing(state: TanksState, side: int) -> int:
    """Tanks that are not lost. Those in reserve and those that escaped count."""
    return sum(tank.side == side and not tank.lost for tank in state.tanks)


def escaped(state: TanksState, side: int) -> int:
    return sum(tank.side == side and tank.status == "escaped" for tank in state.tanks)


def destroyed(battlefield: Battlefield, state: TanksState, side: int) -> int:
    """The points' worth of enemy tanks that a side has put out of the fight."""
    return sum(battlefield.prices[t.name] for t in state.tanks if t.side != side and t.lost)


def decided(battlefield: Battlefield, state: TanksState) -> Result | None:
    """The result, if one side has won before the time is up."""
    for side in (0, 1):
        if ending := _has_won(battlefield, state, side):
            return Result(side, ending)
    for side in (0, 1):
        if ending := _has_lost(battlefield, state, side):
            return Result(1 - side, ending)
    return None


def _has_won(battlefield: Battlefield, state: TanksState, side: int) -> Ending | None:
    goal = battlefield.goals[side]
    match goal.kind:
        case "hold" if goal.count <= state.points[side] > state.points[1 - side]:
            return "held"
        case "escape" if escaped(state, side) >= goal.count:
            return "escaped"
        case "rescue" if state.tank(goal.tank).status == "escaped":
            return "rescued"
        case "hunt" if state.tank(goal.tank).lost:
            return "hunted"
    return None


def _has_lost(battlefield: Battlefield, state: TanksState, side: int) -> Ending | None:
    goal = battlefield.goals[side]
    if 2 * standing(state, side) < len(battlefield.forces[side].tank):
        return "broken"
    if goal.kind == "escape" and standing(state, side) < goal.count:
        return "foiled"
    if goal.kind == "rescue" and state.tank(goal.tank).lost:
        return "foiled"
    return None


def at_time(battlefield: Battlefield, state: TanksState) -> Result:
    """After the last turn: a delaying side wins; or more flag points; or more destroyed."""
    ours, theirs = (
        (
            battlefield.goals[side].kind == "delay",
            state.points[side],
            destroyed(battlefield, state, side),
        )
        for side in (0, 1)
    )
    return Result(None if ours == theirs else int(theirs > ours), "time")


def reason(battlefield: Battlefield, state: TanksState) -> str:
    """A sentence on how the battle ended, in the past tense, since a name may be plural."""
    assert state.result
    side = state.result.winner
    if side is None:
        agreed = state.result.ending == "agreed"
        return "The battle is called a draw." if agreed else "Time is up with nothing between them."
    winner, loser = battlefield.forces[side], battlefield.forces[1 - side]
    score = f"{counted(state.points[side], 'point')} to {state.points[1 - side]}"
    kills = (
        f"{destroyed(battlefield, state, side)} points to {destroyed(battlefield, state, 1 - side)}"
    )
    if winner.goal.kind == "delay":
        time = f"{winner.name} held out to the end."
    elif state.points[0] != state.points[1]:
        time = f"Time is up, and {inline(winner.name)} led by {score}."
    else:
        time = f"Time is up, and {inline(winner.name)} destroyed more: {kills}."
    broken = "fell under half strength, and quit the field"
    return {
        "broken": f"{loser.name} {broken if standing(state, 1 - side) else 'lost every tank'}.",
        "held": f"{winner.name} held the ground, {score}.",
        "escaped": f"{winner.name} broke through.",
        "rescued": f"{winner.name} brought {winner.goal.tank} home.",
        "hunted": f"{winner.name} hunted down {winner.goal.tank}.",
        "foiled": f"{loser.name} lost {loser.goal.tank or 'too many tanks to break through'}.",
        "time": time,
        "conceded": f"{loser.name} conceded.",
        "agreed": f"The battle is called for {inline(winner.name)}.",
    }[state.result.ending]
