"""The Combat phase after its 2d6: the fight, every soldier's fate, and the winner.

Manual: battle.md, "The original fight", "The winner", "Fates".
"""

from dataclasses import replace

from lonegeneral.engine.dice import Stream
from lonegeneral.engine.events import Event
from lonegeneral.rules.battle import verdict
from lonegeneral.rules.battle.compiled import CompiledBattle, Model
from lonegeneral.rules.battle.engagement import holds_ground
from lonegeneral.rules.battle.events import Exchanged, FightResolved
from lonegeneral.rules.battle.exchanges import fight_exchanges, quarry_standing
from lonegeneral.rules.battle.fighting_army import Armies, FightingArmy, LastWound
from lonegeneral.rules.battle.options import Options
from lonegeneral.rules.battle.orders import (
    BROUGHT_IN_RATE,
    INITIATIVE,
    INITIATIVE_BONUS,
    SEIZE_BONUS,
    SEIZED,
)
from lonegeneral.rules.battle.single import fight_single
from lonegeneral.rules.battle.state import (
    Bonus,
    Casualty,
    Exchange,
    Fate,
    Fight,
    FightSide,
    NewName,
    Reason,
    SideState,
)
from lonegeneral.rules.battle.tables import death_rate, recon_modifiers


def resolve(
    compiled: CompiledBattle,
    sides: tuple[SideState, SideState],
    stream: Stream,
    renamed: tuple[NewName, ...] = (),
) -> tuple[Fight, list[Event]]:
    """Roll every soldier's dice."""
    first, second = (
        FightingArmy(side, *recon_modifiers(state.recon or 0, state.stance))
        for side, state in zip(compiled.sides, sides, strict=True)
    )
    engine = fight_single if compiled.options.combat == "single" else fight_exchanges
    events = engine(compiled, (first, second), stream)
    fought = tuple(event.exchange for event in events if isinstance(event, Exchanged))
    fight = conclude(compiled, (first, second), sides, fought, stream)
    return fight, [*events, FightResolved(fight, renamed)]


def conclude(
    compiled: CompiledBattle,
    armies: Armies,
    sides: tuple[SideState, SideState],
    fought: tuple[Exchange, ...],
    stream: Stream,
    withdrew: int | None = None,
) -> Fight:
    """The fates and the winner, once the last blow is struck or one side `withdrew`."""
    first, second = armies
    results = (
        _result(compiled.options, first, second, sides[0], sides[1], stream),
        _result(compiled.options, second, first, sides[1], sides[0], stream),
    )
    if withdrew is not None:
        return Fight(1 - withdrew, "withdrew", fought, results)
    if compiled.options.orders and compiled.options.winner == "weighed":
        results = _awarded(results, 1, Bonus(INITIATIVE, INITIATIVE_BONUS))
    for side, army in enumerate(armies):
        if army.seized is not None and holds_ground(army, army.seized):
            results = _awarded(results, side, Bonus(SEIZED, SEIZE_BONUS))
    outright = None
    if aim := compiled.objective:
        met = aim.met(results[aim.side].standing, quarry_standing(compiled, (first, second)))
        holder = aim.side if met else 1 - aim.side
        if aim.outright:
            outright = holder
        else:
            results = _awarded(results, holder, Bonus(aim.name, aim.worth))
    sizes = len(first.wounds), len(second.wounds)
    winner, reason = decide(compiled.options, results, sizes, outright)
    return Fight(winner, reason, fought, results)


def _awarded(
    sides: tuple[FightSide, FightSide], side: int, bonus: Bonus
) -> tuple[FightSide, FightSide]:
    was = sides[side]
    now = replace(was, score=was.score + bonus.amount, bonuses=(*was.bonuses, bonus))
    return (now, sides[1]) if side == 0 else (sides[0], now)


def fate(death_dice: tuple[int, ...], dies_on: int, shaken_on: int) -> Fate:
    """What becomes of a downed model. Any die at or under its death rate kills."""
    worst = min(death_dice)
    return "dead" if worst <= dies_on else "shaken" if worst >= shaken_on else "injured"


def bonuses(
    shares: tuple[float, float], points: tuple[float, float], fear: tuple[int, int], step: int = 10
) -> tuple[Bonus, ...]:
    """What the first army of each pair adds to its Combat total under winner=weighed."""
    earned = (
        Bonus("Lead", int(verdict.lead_bonus(*shares, step))),
        Bonus("Numbers", verdict.size_bonus(*points)),
        Bonus("Fear", verdict.fear_bonus(*fear)),
    )
    return tuple(bonus for bonus in earned if bonus.amount)


def decide(
    options: Options,
    sides: tuple[FightSide, FightSide],
    sizes: tuple[int, int],
    outright: int | None = None,
) -> tuple[int | None, Reason]:
    """The winner, if there is one, and why. The side `outright` has an objective that decides."""
    remains: list[float]
    if options.winner == "weighed":
        remains = [side.standing for side in sides]
        tie_break = sides[0].standing - sides[1].standing
    else:
        remains = [size - side.count("dead") for side, size in zip(sides, sizes, strict=True)]
        tie_break = sides[1].lost - sides[0].lost
    if outright is not None and min(remains):
        return outright, "objective"
    scores = sides[0].score, sides[1].score
    winner = None
    if verdict.wins(scores[0], scores[1], tie_break, remains[0], remains[1]):
        winner = 0
    elif verdict.wins(scores[1], scores[0], -tie_break, remains[1], remains[0]):
        winner = 1
    if not min(remains):
        return winner, "destroyed"
    return winner, "level" if winner is None else "tie" if scores[0] == scores[1] else "score"


def _result(
    options: Options,
    ours: FightingArmy,
    theirs: FightingArmy,
    own: SideState,
    enemy: SideState,
    stream: Stream,
) -> FightSide:
    rate = death_rate(own.combat or 0, own.gamble, enemy.combat or 0, enemy.gamble)
    casualties, lost = [], 0.0
    for n in sorted(ours.last_wounds):
        model = ours.side.models[n]
        own_rate = BROUGHT_IN_RATE - max(0, model.death) if n in ours.carried else rate
        hurt = casualty(options, model, ours.wounds[n], own_rate, ours.last_wounds[n], stream)
        casualties.append(hurt)
        if hurt.fate == "dead" or (hurt.fate == "injured" and not model.injured):
            lost += model.points
    share, earned = ours.share, tuple[Bonus, ...]()
    if options.winner == "weighed":
        points = ours.side.points, theirs.side.points
        earned = bonuses(
            (share, theirs.share), points, (_fear(ours), _fear(theirs)), options.lead_step
        )
    score = (own.combat or 0) + sum(bonus.amount for bonus in earned)
    carried = tuple(ours.side.models[n].id for n in ours.carried)
    return FightSide(share, lost, rate, score, earned, tuple(casualties), carried)


def casualty(
    options: Options, model: Model, wounds: int, rate: int, last_wound: LastWound, stream: Stream
) -> Casualty:
    """What these wounds come to, at this death rate."""
    dies_on = verdict.dies_on(rate, model.death)
    down, dice = wounds >= model.tough, tuple[int, ...]()
    result: Fate = "injured" if verdict.injured_standing(wounds, model.tough) else "unhurt"
    if down:
        dice = stream.dice(1 if options.fates == "one-die" else wounds - model.tough + 1)
        result = fate(dice, dies_on, model.shaken_on)
    return Casualty(model.id, result, wounds, down, dice, dies_on, *last_wound)


def _fear(army: FightingArmy) -> int:
    return sum(army.side.models[n].fear for n in army.standing(army.everyone))
