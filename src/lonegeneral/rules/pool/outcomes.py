"""Carrying out the action that the dice chose, under the stats and special-rules layers."""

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
    Wounded,
)
from lonegeneral.rules.pool.field import Field, Piece
from lonegeneral.rules.pool.loop import LARGEST_POOL
from lonegeneral.rules.pool.setting import Act
from lonegeneral.rules.pool.specials import Effect, SpecialRule, Trigger
from lonegeneral.rules.pool.state import Deed, Ending

_MODIFIERS: tuple[Effect, ...] = ("worsen", "soften", "fight", "move", "progress", "mend")


def fight_needed(field: Field, deed: Deed | None) -> int | None:
    """With stats, an attack hits on a d6 at or under this. None where no die is called for."""
    if not (field.setup.stats and deed and field.setting.acts[deed.action].does == "attack"):
        return None
    act = field.setting.acts[deed.action]
    return fight_of(field, field.piece(deed.figure), act, field.piece(deed.target))


def fight_of(field: Field, piece: Piece, act: Act, foe: Piece) -> int:
    """Special rules change an attack's Fight, but never past 1 or 6."""
    modifier = field.bonus(piece, "attacks", "fight", act, foe)
    modifier += field.bonus(foe, "is_attacked", "fight", act, piece)
    return max(1, min(6, piece.profile.fight + modifier))


def rung_dealt(field: Field, piece: Piece, act: Act, foe: Piece) -> int:
    """Where on the wound ladder a hit lands. Below 0 it is turned aside."""
    worse, lighter = field.setting.rung(act), int(foe.guarded)
    for rule in field.specials(piece, "hits", act, foe) + field.specials(foe, "is_hit", act, piece):
        if rule.effect == "worsen":
            worse += rule.amount
        elif rule.effect == "soften":
            lighter += rule.amount
    return min(worse, len(field.setting.wound) - 1) - lighter


def pace(field: Field, piece: Piece, act: Act) -> int:
    """With stats, a move goes at most the figure's Move in inches."""
    return max(1, piece.profile.move + field.bonus(piece, "moves", "move", act))


def resolve(
    field: Field, mine: Deed, theirs: Deed | None, success: bool, fight: Rolled | None = None
) -> Ending | None:
    """One side's action happens. An enemy action that wounds nobody advances the clock."""
    if success:
        _carry_out(field, mine, fight)
    else:
        since = len(field.events)
        ours = {piece.name for piece in field.side(True)}
        if theirs:
            _carry_out(field, theirs, fight)
        else:
            _set_back(field, field.piece(mine.figure))
        blows = (event for event in field.events[since:] if isinstance(event, Wounded))
        if not any(blow.wound and blow.figure in ours for blow in blows):
            objective.tick(field, 1)
    return objective.take_stock(field)


def _carry_out(field: Field, deed: Deed, fight: Rolled | None) -> None:
    piece, act = field.piece(deed.figure), field.setting.acts[deed.action]
    field.events.append(Acted(deed.figure, deed.action, deed.target))
    match act.does:
        case "attack":
            _attack(field, deed, fight)
        case "move":
            _move(field, piece, act, deed.target)
        case "task":
            _work(field, piece, act, deed.target)
        case "heal":
            rules = _invoke(field, piece, "heals", act)
            _heal(field, field.piece(deed.target), 1 + _total(rules, "mend"))
            _follow(field, piece, rules)
        case "guard":
            _guard(field, piece)


def _attack(field: Field, deed: Deed, fight: Rolled | None) -> None:
    act = field.setting.acts[deed.action]
    piece, foe = field.piece(deed.figure), field.piece(deed.target)
    if not act.ranged and piece.zone != foe.zone:
        piece.put(foe.zone)  # only with miniatures, where the table is the truth
    needed = fight_needed(field, deed)
    if needed and fight:
        _invoke(field, piece, "attacks", act, foe)
        _invoke(field, foe, "is_attacked", act, piece)
        die = fight.faces[0] if fight.faces else None
        hit = fight.outcome == "hit" if die is None else die <= needed
        field.events.append(Fought(piece.name, needed, die, hit))
        if not hit:
            _follow(field, piece, _invoke(field, piece, "misses", act, foe), foe)
            return
    rung = rung_dealt(field, piece, act, foe)
    dealing = _invoke(field, piece, "hits", act, foe)
    taking = _invoke(field, foe, "is_hit", act, piece)
    if foe.guarded:
        foe.guarded = False
        field.events.append(Guarded(foe.name, up=False))
    _wound(field, foe, rung, piece, act)
    _follow(field, piece, dealing, foe)
    _follow(field, foe, taking, piece)
    if foe.status == "out":
        _follow(field, piece, _invoke(field, piece, "kills", act, foe), foe)


def _wound(
    field: Field, piece: Piece, rung: int, by: Piece | None = None, act: Act | None = None
) -> None:
    """A wound counts as its rung of the ladder says, and enough of them put a figure out."""
    if piece.status != "active":
        return
    if rung < 0:
        field.events.append(Wounded(piece.name, "", piece.wounds, piece.out_at))
        return
    wound = field.setting.wound[min(rung, len(field.setting.wound) - 1)]
    piece.wounds = min(piece.out_at, piece.wounds + wound.counts)
    field.events.append(Wounded(piece.name, wound.name, piece.wounds, piece.out_at))
    if not piece.health:
        piece.status, piece.guarded = "out", False
        _follow(field, piece, _invoke(field, piece, "falls", act, by), by)


def _heal(field: Field, piece: Piece, amount: int) -> None:
    if piece.wounds:
        piece.wounds = max(0, piece.wounds - amount)
        field.events.append(Healed(piece.name, piece.wounds, piece.out_at))


def _guard(field: Field, piece: Piece) -> None:
    if piece.status == "active":
        piece.guarded = True
        field.events.append(Guarded(piece.name, up=True))


def _move(field: Field, piece: Piece, act: Act, zone: str) -> None:
    """A move crosses one path. With stats it may fall short, and a group keeps its slowest pace."""
    group = [piece]
    if act.together and field.scenario:
        friends = field.side(piece.mine, piece.zone)
        group += [friend for friend in friends if friend is not piece and not friend.placed.stays]
    inches = min(pace(field, mover, act) for mover in group) if field.setup.stats else None
    rules = _invoke(field, piece, "moves", act)
    short = 0
    if field.scenario and inches and not field.setup.miniatures:
        gone = inches + min(mover.gone if mover.toward == zone else 0 for mover in group)
        short = max(0, field.scenario.paths[piece.zone][zone] - gone)
        for mover in group:
            mover.toward, mover.gone = zone, gone
    if not short:
        for mover in group:
            mover.put(zone)
    field.events.append(Moved(tuple(mover.name for mover in group), zone, inches, short))
    _follow(field, piece, rules)


def _work(field: Field, piece: Piece, act: Act, name: str) -> None:
    stage = next((stage for stage in field.stages if stage.name == name), None)
    rules = [] if stage and stage.do == "leave" else _invoke(field, piece, "works", act)
    if stage:
        piece.put(stage.zone)
        if stage.do == "leave":
            piece.status = "left"
            field.events.append(Left(piece.name))
        done = field.progress[field.stages.index(stage)]
        objective.advance(field, stage, done + 1 + _total(rules, "progress"))
    elif not piece.mine:
        objective.tick(field, _total(rules, "progress"))
    _follow(field, piece, rules)


def _set_back(field: Field, piece: Piece) -> None:
    """With no enemy able to act: a hazard, reinforcements, or an alarm."""
    number = field.failures % len(field.setting.setback)
    effect = field.setting.setback[number].effect
    field.events.append(SetBack(number))
    wanted = {name for stage in field.stages for name in stage.figures}
    fallen = [
        p for p in field.pieces if not p.mine and p.status == "out" and p.profile.name not in wanted
    ]
    if effect == "hazard":
        _wound(field, piece, 0)
    elif effect == "reinforcements" and fallen:
        weakest = min(fallen, key=lambda enemy: enemy.out_at)
        objective.arrive(field, weakest, weakest.placed.zone)
    else:
        _change_pool(field, -1)


def _change_pool(field: Field, change: int) -> None:
    change = max(-field.pool, min(change, max(0, LARGEST_POOL - field.pool)))
    if change:
        field.pool += change
        field.events.append(PoolChanged(change, field.pool))


def _invoke(
    field: Field, piece: Piece, when: Trigger, act: Act | None, foe: Piece | None = None
) -> list[SpecialRule]:
    """The special rules that a trigger sets off, now used. Modifiers are announced at once."""
    rules = field.specials(piece, when, act, foe)
    for rule in rules:
        piece.spent += (rule.name,) * rule.once
        if rule.effect in _MODIFIERS:
            field.events.append(RuleUsed(piece.name, rule.name))
    return rules


def _total(rules: list[SpecialRule], effect: Effect) -> int:
    return sum(rule.amount for rule in rules if rule.effect == effect)


def _follow(field: Field, piece: Piece, rules: list[SpecialRule], foe: Piece | None = None) -> None:
    """The effects that come after an outcome. One that changes nothing is not used up."""
    for rule in rules:
        since = len(field.events)
        _apply(field, piece, rule, foe)
        if len(field.events) > since:
            field.events.insert(since, RuleUsed(piece.name, rule.name))
        elif rule.effect not in _MODIFIERS:
            piece.spent = tuple(name for name in piece.spent if name != rule.name)


def _apply(field: Field, piece: Piece, rule: SpecialRule, foe: Piece | None) -> None:
    favour = rule.amount if piece.mine else -rule.amount
    match rule.effect:
        case "hurt_foe" if foe:
            _wound(field, foe, rule.amount - 1, piece)
        case "splash" if foe:
            for other in [p for p in field.side(foe.mine, foe.zone) if p is not foe][:1]:
                _wound(field, other, rule.amount - 1, piece)
        case "hurt_self":
            _wound(field, piece, rule.amount - 1)
        case "recover" if piece.status == "active" or rule.when == "falls":
            piece.status = "active"
            _heal(field, piece, rule.amount)
        case "guard":
            _guard(field, piece)
        case "dice":
            _change_pool(field, favour)
        case "clock":
            objective.tick(field, -favour)
