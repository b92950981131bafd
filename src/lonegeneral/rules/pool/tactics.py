"""What the app offers: a sensible action for the player, and the enemy's equivalent of any."""

from collections.abc import Iterable

from lonegeneral.rules.pool import deeds, objective, outcomes
from lonegeneral.rules.pool.field import Field, Piece
from lonegeneral.rules.pool.scenario import Stage
from lonegeneral.rules.pool.setting import Act
from lonegeneral.rules.pool.specials import Does
from lonegeneral.rules.pool.state import Deed

_FALLBACKS: tuple[Does, ...] = ("attack", "move", "task")


def equivalent(field: Field, mine: Deed) -> Deed | None:
    """The first of the action's equivalents that an enemy can take; None if no enemy can act.

    The figure that was targeted answers if it can, and against the figure that acted.
    """
    setting = field.setting
    acts = [setting.acts[name] for name in setting.acts[mine.action].equivalent]
    acts += [act for does in _FALLBACKS for act in setting.action if act.does == does]
    zone = field.piece(mine.figure).zone
    enemies = sorted(
        field.side(False), key=lambda e: (e.name != mine.target, field.inches(e.zone, zone))
    )
    for act in acts:
        for enemy in enemies:
            if any(act is own for own in enemy.acts):
                target = _enemy_target(field, enemy, act, mine.figure)
                if target is not None:
                    return Deed(enemy.name, act.name, target)
    return None


def _enemy_target(field: Field, enemy: Piece, act: Act, actor: str) -> str | None:
    names = deeds.targets(field, enemy, act)
    if act.does == "move" and field.scenario:
        nearest = min(field.side(True), key=lambda piece: field.inches(enemy.zone, piece.zone))
        if enemy.placed.stays or field.inches(enemy.zone, nearest.zone) <= enemy.profile.range:
            return None
        return field.scenario.next_zone(enemy.zone, nearest.zone)
    if act.does in ("attack", "heal"):
        return min(names, key=lambda n: (n != actor, field.piece(n).health), default=None)
    return names[0]


def sensible(field: Field) -> Deed:
    """Work at the nearest open stage; failing that, clear its zone; failing that, go there."""
    party = field.side(True)
    stages = objective.open_stages(field)
    for stage in stages:
        if task := _best_task(field, stage):
            return task
    if not stages:
        attack = _best_attack(field, field.side(False))
        return attack or Deed(party[0].name, _acts(party[0], "task")[0].name)
    stage, zone = _nearest(field, stages, {piece.zone for piece in party})
    needed = [piece for piece in party if objective.may_attempt(field, piece, stage)] or party
    if stage.do == "defeat":
        attack = _worthy_attack(field, objective.named(field, stage))
    elif any(piece.zone == zone for piece in needed):
        attack = _best_attack(field, field.side(False, zone))
    else:
        attack = None
    return attack or _approach(field, needed, zone)


def _nearest(field: Field, stages: list[Stage], held: set[str]) -> tuple[Stage, str]:
    """The stage that is nearest to any of these zones, and where it is to be done."""
    places = [(stage, objective.place(field, stage)) for stage in stages]
    return min(places, key=lambda place: min(field.inches(zone, place[1]) for zone in held))


def _acts(piece: Piece, does: Does) -> list[Act]:
    return [act for act in piece.acts if act.does == does]


def _safety(piece: Piece) -> float:
    """The enemy answers whoever acts, so the hurt and the vital hang back."""
    return (0.4 if piece.health == 1 else 1 + piece.health / 20) * (
        0.5 if piece.placed.vital else 1
    )


def _best(scored: Iterable[tuple[float, Piece, Act, str]]) -> Deed | None:
    best = max(scored, key=lambda entry: entry[0] * _safety(entry[1]), default=None)
    return Deed(best[1].name, best[2].name, best[3]) if best else None


def _best_task(field: Field, stage: Stage) -> Deed | None:
    tasks = [
        (piece, act)
        for piece in field.side(True, stage.zone)
        if objective.may_attempt(field, piece, stage) and objective.in_position(field, piece, stage)
        for act in _acts(piece, "task")
    ]
    if stage.do == "leave":  # the weakest leave first
        return _best((_safety(piece) ** -2, piece, act, stage.name) for piece, act in tasks)
    return _best(
        (1 + field.bonus(piece, "works", "progress", act), piece, act, stage.name)
        for piece, act in tasks
    )


def _best_attack(field: Field, foes: list[Piece]) -> Deed | None:
    return _best(
        (_harm(field, piece, act, foe), piece, act, foe.name)
        for piece in field.side(True)
        for act in _acts(piece, "attack")
        for foe in foes
        if foe.status == "active" and field.reaches(piece, act, foe)
    )


def _worthy_attack(field: Field, foes: list[Piece]) -> Deed | None:
    """The best attack in reach, unless closing in would allow a much better one."""
    deed = _best_attack(field, foes)
    if deed is None:
        return None
    piece, foe = field.piece(deed.figure), field.piece(deed.target)
    if piece.zone == foe.zone:
        return deed
    harm = _harm(field, piece, field.setting.acts[deed.action], foe)
    close = (_harm(field, p, a, foe) for p in field.side(True) for a in _acts(p, "attack"))
    return deed if all(harm > other / 2 for other in close) else None


def _harm(field: Field, piece: Piece, act: Act, foe: Piece) -> float:
    """The share of what the foe has left that this attack can be expected to take."""
    rung = outcomes.rung_dealt(field, piece, act, foe)
    counts = field.setting.wound[rung].counts if rung >= 0 else 0.1
    needed = outcomes.fight_of(field, piece, act, foe) if field.setup.stats else 6
    return min(1, counts / foe.health) * needed / 6


def _approach(field: Field, pieces: list[Piece], zone: str) -> Deed:
    """The nearest of these figures heads for the zone, with its friends if it can."""
    assert field.scenario
    away = [piece for piece in pieces if piece.zone != zone] or pieces
    piece = min(away, key=lambda p: (field.inches(p.zone, zone), -_safety(p)))
    company = len(field.side(True, piece.zone)) > 1
    act = max(_acts(piece, "move"), key=lambda act: act.together == company)
    return Deed(piece.name, act.name, field.scenario.next_zone(piece.zone, zone))
