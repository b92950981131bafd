"""What the app offers: a sensible action for the player, and the enemy's equivalent of any.

Manual: pool.md, "Figures".
"""

from collections.abc import Iterable

from lonegeneral.rules.pool import actions, objective, outcomes
from lonegeneral.rules.pool.field import Field, Figure
from lonegeneral.rules.pool.scenario import Stage
from lonegeneral.rules.pool.setting import Act
from lonegeneral.rules.pool.specials import ActionKind
from lonegeneral.rules.pool.state import Declaration

_FALLBACKS: tuple[ActionKind, ...] = ("attack", "move", "task")


def equivalent(field: Field, mine: Declaration) -> Declaration | None:
    """The first of the action's equivalents that an enemy can take; None if no enemy can act.

    The figure that was targeted answers if it can, and against the figure that acted.
    """
    setting = field.setting
    acts = [setting.acts[name] for name in setting.acts[mine.action].equivalent]
    acts += [act for does in _FALLBACKS for act in setting.action if act.does == does]
    zone = field.figure(mine.figure).zone
    enemies = sorted(
        field.side(False), key=lambda e: (e.name != mine.target, field.inches(e.zone, zone))
    )
    for act in acts:
        for enemy in enemies:
            if any(act is own for own in enemy.acts):
                target = _enemy_target(field, enemy, act, mine.figure)
                if target is not None:
                    return Declaration(enemy.name, act.name, target)
    return None


def _enemy_target(field: Field, enemy: Figure, act: Act, actor: str) -> str | None:
    names = actions.targets(field, enemy, act)
    if act.does == "move" and field.scenario:
        nearest = min(field.side(True), key=lambda figure: field.inches(enemy.zone, figure.zone))
        if enemy.placed.stays or field.inches(enemy.zone, nearest.zone) <= enemy.profile.range:
            return None
        return field.scenario.next_zone(enemy.zone, nearest.zone)
    if act.aims_at_a_figure:
        return min(names, key=lambda n: (n != actor, field.figure(n).health), default=None)
    return names[0]


def suggested(field: Field) -> Declaration:
    """Work at the nearest open stage; failing that, clear its zone; failing that, go there."""
    party = field.side(True)
    stages = objective.open_stages(field)
    for stage in stages:
        if task := _best_task(field, stage):
            return task
    if not stages:
        attack = _best_attack(field, field.side(False))
        return attack or Declaration(party[0].name, _acts(party[0], "task")[0].name)
    stage, zone = _nearest(field, stages, {figure.zone for figure in party})
    needed = [figure for figure in party if objective.may_attempt(field, figure, stage)] or party
    if stage.do == "defeat":
        attack = _attack_or_close_in(field, objective.named(field, stage))
    elif any(figure.zone == zone for figure in needed):
        attack = _best_attack(field, field.side(False, zone))
    else:
        attack = None
    return attack or _approach(field, needed, zone)


def _nearest(field: Field, stages: list[Stage], held: set[str]) -> tuple[Stage, str]:
    """The stage that is nearest to any of these zones, and where it is to be done."""
    places = [(stage, objective.place(field, stage)) for stage in stages]
    return min(places, key=lambda place: min(field.inches(zone, place[1]) for zone in held))


def _acts(figure: Figure, does: ActionKind) -> list[Act]:
    return [act for act in figure.acts if act.does == does]


def _safety(figure: Figure) -> float:
    """The enemy answers whoever acts, so the hurt and the vital hang back."""
    return (0.4 if figure.health == 1 else 1 + figure.health / 20) * (
        0.5 if figure.placed.vital else 1
    )


def _best(scored: Iterable[tuple[float, Figure, Act, str]]) -> Declaration | None:
    best = max(scored, key=lambda entry: entry[0] * _safety(entry[1]), default=None)
    return Declaration(best[1].name, best[2].name, best[3]) if best else None


def _best_task(field: Field, stage: Stage) -> Declaration | None:
    tasks = [
        (figure, act)
        for figure in field.side(True, stage.zone)
        if objective.may_attempt(field, figure, stage)
        and objective.in_position(field, figure, stage)
        for act in _acts(figure, "task")
    ]
    if stage.do == "leave":  # the weakest leave first
        return _best((_safety(figure) ** -2, figure, act, stage.name) for figure, act in tasks)
    return _best(
        (1 + field.bonus(figure, "works", "progress", act), figure, act, stage.name)
        for figure, act in tasks
    )


def _best_attack(field: Field, foes: list[Figure]) -> Declaration | None:
    return _best(
        (_harm(field, figure, act, foe), figure, act, foe.name)
        for figure in field.side(True)
        for act in _acts(figure, "attack")
        for foe in foes
        if foe.status == "active" and field.reaches(figure, act, foe)
    )


def _attack_or_close_in(field: Field, foes: list[Figure]) -> Declaration | None:
    """The best attack in reach, unless closing in would allow a much better one."""
    declared = _best_attack(field, foes)
    if declared is None:
        return None
    figure, foe = field.figure(declared.figure), field.figure(declared.target)
    if figure.zone == foe.zone:
        return declared
    harm = _harm(field, figure, field.setting.acts[declared.action], foe)
    close = (_harm(field, p, a, foe) for p in field.side(True) for a in _acts(p, "attack"))
    return declared if all(harm > other / 2 for other in close) else None


def _harm(field: Field, figure: Figure, act: Act, foe: Figure) -> float:
    """The share of what the foe has left that this attack can be expected to take, less if it
    is wasteful."""
    rung = outcomes.rung_dealt(field, figure, act, foe)
    counts = field.setting.wound[rung].counts if rung >= 0 else 0.1
    needed = outcomes.fight_of(field, figure, act, foe) if field.setup.stats else 6
    return (
        min(1, counts / foe.health) * needed / 6 * (0.4 if _wastes(field, figure, act, foe) else 1)
    )


def _wastes(field: Field, figure: Figure, act: Act, foe: Figure) -> bool:
    """Whether it would use up a once-only special rule while a tougher enemy remains."""
    return any(rule.once for rule in field.specials(figure, "hits", act, foe)) and any(
        not other.mine and other.health > foe.health for other in field.figures
    )


def _approach(field: Field, figures: list[Figure], zone: str) -> Declaration:
    """The nearest of these figures heads for the zone, with its friends if it can."""
    assert field.scenario
    away = [figure for figure in figures if figure.zone != zone] or figures
    figure = min(away, key=lambda p: (field.inches(p.zone, zone), -_safety(p)))
    company = len(field.side(True, figure.zone)) > 1
    act = max(_acts(figure, "move"), key=lambda act: act.together == company)
    return Declaration(figure.name, act.name, field.scenario.next_zone(figure.zone, zone))
