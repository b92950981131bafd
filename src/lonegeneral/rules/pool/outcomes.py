"""Carrying out the action that the dice chose, under the stats and special-rules layers.

Manual: pool.md, "Figures", "Stats", "Special rules", "Scenarios".
"""

from lonegeneral.engine.prompts import Rolled
from lonegeneral.rules.pool import objective
from lonegeneral.rules.pool.events import (
    Acted,
    Fought,
    Guarded,
    Healed,
    Left,
    Moved,
    PoolChanged,
    RuleUsed,
    SetBack,
    Softened,
    Wounded,
)
from lonegeneral.rules.pool.field import Field, Figure
from lonegeneral.rules.pool.loop import LARGEST_POOL, SOFTENING_DICE
from lonegeneral.rules.pool.setting import Act
from lonegeneral.rules.pool.specials import RuleEffect, SpecialRule, Trigger
from lonegeneral.rules.pool.state import Declaration, Ending

_MODIFIERS: tuple[RuleEffect, ...] = ("worsen", "soften", "fight", "move", "progress", "mend")


def fight_needed(field: Field, declared: Declaration | None) -> int | None:
    """With stats, an attack hits on a d6 at or under this. None where no die is called for."""
    if not (
        field.setup.stats and declared and field.setting.acts[declared.action].does == "attack"
    ):
        return None
    act = field.setting.acts[declared.action]
    return fight_of(field, field.figure(declared.figure), act, field.figure(declared.target))


def fight_of(field: Field, figure: Figure, act: Act, foe: Figure) -> int:
    """Special rules change an attack's Fight, but never past 1 or 6."""
    modifier = field.bonus(figure, "attacks", "fight", act, foe)
    modifier += field.bonus(foe, "is_attacked", "fight", act, figure)
    return max(1, min(6, figure.profile.fight + modifier))


def hits(fight: Rolled, needed: int) -> bool:
    return fight.faces[0] <= needed if fight.faces else fight.outcome == "hit"


def rung_dealt(field: Field, figure: Figure, act: Act, foe: Figure) -> int:
    """Where on the wound ladder a hit lands. Below 0 it is turned aside."""
    worse, lighter = field.setting.rung(act), int(foe.guarded)
    for rule in field.specials(figure, "hits", act, foe) + field.specials(
        foe, "is_hit", act, figure
    ):
        if rule.effect == "worsen":
            worse += rule.amount
        elif rule.effect == "soften":
            lighter += rule.amount
    return min(worse, len(field.setting.wound) - 1) - lighter


def pace(field: Field, figure: Figure, act: Act) -> int:
    """With stats, a move goes at most the figure's Move in inches."""
    return max(1, figure.profile.move + field.bonus(figure, "moves", "move", act))


def resolve(
    field: Field,
    mine: Declaration,
    theirs: Declaration | None,
    success: bool,
    fight: Rolled | None = None,
    softened: bool = False,
) -> Ending | None:
    """One side's action happens. An enemy action that wounds nobody advances the clock."""
    if success:
        _carry_out(field, mine, fight)
    else:
        since = len(field.events)
        ours = {figure.name for figure in field.side(True)}
        if theirs:
            _carry_out(field, theirs, fight, softened)
        else:
            _set_back(field, field.figure(mine.figure))
        blows = (event for event in field.events[since:] if isinstance(event, Wounded))
        if not any(blow.wound and blow.figure in ours for blow in blows):
            objective.tick(field, 1)
    return objective.update(field)


def _carry_out(
    field: Field, declared: Declaration, fight: Rolled | None, softened: bool = False
) -> None:
    figure, act = field.figure(declared.figure), field.setting.acts[declared.action]
    field.events.append(Acted(declared.figure, declared.action, declared.target))
    match act.does:
        case "attack":
            _attack(field, declared, fight, softened)
        case "move":
            _move(field, figure, act, declared.target)
        case "task":
            _work(field, figure, act, declared.target)
        case "heal":
            rules = _use_rules(field, figure, "heals", act)
            _heal(field, field.figure(declared.target), 1 + _total(rules, "mend"))
            _apply_all(field, figure, rules)
        case "guard":
            _guard(field, figure)


def _attack(field: Field, declared: Declaration, fight: Rolled | None, softened: bool) -> None:
    act = field.setting.acts[declared.action]
    figure, foe = field.figure(declared.figure), field.figure(declared.target)
    if not act.ranged and figure.zone != foe.zone:
        figure.put(foe.zone)  # only with miniatures, where the table is the truth
    needed = fight_needed(field, declared)
    if needed and fight:
        _use_rules(field, figure, "attacks", act, foe)
        _use_rules(field, foe, "is_attacked", act, figure)
        die = fight.faces[0] if fight.faces else None
        hit = hits(fight, needed)
        field.events.append(Fought(figure.name, needed, die, hit))
        if not hit:
            _apply_all(field, figure, _use_rules(field, figure, "misses", act, foe), foe)
            return
    rung = rung_dealt(field, figure, act, foe)
    dealing = _use_rules(field, figure, "hits", act, foe)
    taking = _use_rules(field, foe, "is_hit", act, figure)
    if foe.guarded:
        foe.guarded = False
        field.events.append(Guarded(foe.name, up=False))
    if softened:
        rung -= 1
        field.pool -= SOFTENING_DICE
        field.events.append(Softened(foe.name, SOFTENING_DICE))
    _wound(field, foe, rung, figure, act)
    _apply_all(field, figure, dealing, foe)
    _apply_all(field, foe, taking, figure)
    if foe.status == "out":
        _apply_all(field, figure, _use_rules(field, figure, "kills", act, foe), foe)


def _wound(
    field: Field, figure: Figure, rung: int, by: Figure | None = None, act: Act | None = None
) -> None:
    """A wound counts as its rung of the ladder says, and enough of them put a figure out."""
    if figure.status != "active":
        return
    if rung < 0:
        field.events.append(Wounded(figure.name, "", figure.wounds, figure.out_at))
        return
    wound = field.setting.wound[min(rung, len(field.setting.wound) - 1)]
    figure.wounds = min(figure.out_at, figure.wounds + wound.counts)
    field.events.append(Wounded(figure.name, wound.name, figure.wounds, figure.out_at))
    if not figure.health:
        figure.status, figure.guarded = "out", False
        _apply_all(field, figure, _use_rules(field, figure, "falls", act, by), by)


def _heal(field: Field, figure: Figure, amount: int) -> None:
    if figure.wounds:
        figure.wounds = max(0, figure.wounds - amount)
        field.events.append(Healed(figure.name, figure.wounds, figure.out_at))


def _guard(field: Field, figure: Figure) -> None:
    if figure.status == "active":
        figure.guarded = True
        field.events.append(Guarded(figure.name, up=True))


def _move(field: Field, figure: Figure, act: Act, zone: str) -> None:
    """A move crosses one path. With stats it may fall short, and a group keeps its slowest pace."""
    group = [figure]
    if act.together and field.scenario:
        friends = field.side(figure.mine, figure.zone)
        group += [friend for friend in friends if friend is not figure and not friend.placed.stays]
    inches = min(pace(field, mover, act) for mover in group) if field.setup.stats else None
    rules = _use_rules(field, figure, "moves", act)
    short = 0
    if field.scenario and inches and not field.setup.miniatures:
        gone = inches + min(mover.gone if mover.toward == zone else 0 for mover in group)
        short = max(0, field.scenario.paths[figure.zone][zone] - gone)
        for mover in group:
            mover.toward, mover.gone = zone, gone
    if not short:
        for mover in group:
            mover.put(zone)
    field.events.append(Moved(tuple(mover.name for mover in group), zone, inches, short))
    _apply_all(field, figure, rules)


def _work(field: Field, figure: Figure, act: Act, name: str) -> None:
    stage = next((stage for stage in field.stages if stage.name == name), None)
    rules = [] if stage and stage.do == "leave" else _use_rules(field, figure, "works", act)
    if stage:
        figure.put(stage.zone)
        if stage.do == "leave":
            figure.status = "left"
            field.events.append(Left(figure.name))
        done = field.progress[field.stages.index(stage)]
        objective.advance(field, stage, done + 1 + _total(rules, "progress"))
    elif not figure.mine:
        objective.tick(field, _total(rules, "progress"))
    _apply_all(field, figure, rules)


def _set_back(field: Field, figure: Figure) -> None:
    """With no enemy able to act: a hazard, reinforcements, or an alarm."""
    setbacks = field.setting.setback
    number = field.failures % len(setbacks)
    effect = setbacks[number].effect
    wanted = {name for stage in field.stages for name in stage.figures}
    fallen = [
        p
        for p in field.figures
        if not p.mine and p.status == "out" and p.profile.name not in wanted
    ]
    if effect == "reinforcements" and not fallen:  # it works as an alarm, so it is told as one
        field.events += [SetBack(n) for n, s in enumerate(setbacks) if s.effect == "alarm"][:1]
        effect = "alarm"
    else:
        field.events.append(SetBack(number))
    if effect == "hazard":
        _wound(field, figure, 0)
    elif effect == "reinforcements":
        weakest = min(fallen, key=lambda enemy: enemy.out_at)
        objective.arrive(field, weakest, weakest.placed.zone or weakest.zone)
    else:
        _change_pool(field, -1)


def _change_pool(field: Field, change: int) -> None:
    change = max(-field.pool, min(change, max(0, LARGEST_POOL - field.pool)))
    if change:
        field.pool += change
        field.events.append(PoolChanged(change, field.pool))


def _use_rules(
    field: Field, figure: Figure, when: Trigger, act: Act | None, foe: Figure | None = None
) -> list[SpecialRule]:
    """The special rules that a trigger sets off, now used. Modifiers are announced at once."""
    rules = field.specials(figure, when, act, foe)
    for rule in rules:
        if rule.once:
            figure.spent += (rule.name,)
        if rule.effect in _MODIFIERS:
            field.events.append(RuleUsed(figure.name, rule.name))
    return rules


def _total(rules: list[SpecialRule], effect: RuleEffect) -> int:
    return sum(rule.amount for rule in rules if rule.effect == effect)


def _apply_all(
    field: Field, figure: Figure, rules: list[SpecialRule], foe: Figure | None = None
) -> None:
    """The effects that come after an outcome. One that changes nothing is not used up."""
    for rule in rules:
        since = len(field.events)
        _apply(field, figure, rule, foe)
        if len(field.events) > since:
            field.events.insert(since, RuleUsed(figure.name, rule.name))
        elif rule.effect not in _MODIFIERS:
            figure.spent = tuple(name for name in figure.spent if name != rule.name)


def _apply(field: Field, figure: Figure, rule: SpecialRule, foe: Figure | None) -> None:
    favour = rule.amount if figure.mine else -rule.amount
    match rule.effect:
        case "hurt_foe" if foe:
            _wound(field, foe, rule.amount - 1, figure)
        case "splash" if foe:
            for other in [p for p in field.side(foe.mine, foe.zone) if p is not foe][:1]:
                _wound(field, other, rule.amount - 1, figure)
        case "hurt_self":
            _wound(field, figure, rule.amount - 1)
        case "recover" if figure.status == "active" or rule.when == "falls":
            figure.status = "active"
            _heal(field, figure, rule.amount)
        case "guard":
            _guard(field, figure)
        case "dice":
            _change_pool(field, favour)
        case "clock":
            objective.tick(field, -favour)
