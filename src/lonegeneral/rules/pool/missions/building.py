"""Making an ordinary scenario of a plan, at one of a ladder of strengths.

Manual: pool.md, "Generated missions".
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from lonegeneral.engine.text import counted, fold, numbered, shortened
from lonegeneral.rules.pool.checks import LONGEST_NAME
from lonegeneral.rules.pool.missions.book import (
    ALLY_SLOT,
    DEPUTY,
    DEPUTY_SLOT,
    LEADER_SLOT,
    extras,
)
from lonegeneral.rules.pool.missions.plan import Plan
from lonegeneral.rules.pool.scenario import Clock, Placement, Scenario, Stage
from lonegeneral.rules.pool.setting import RANGES, Profile, Setting
from lonegeneral.rules.pool.state import PoolSetup

SHORTEST_CLOCK, LONGEST_CLOCK = 7, 26
_LATE = 3
"""When a late ally or a pursuer comes on."""
_CONTACTS = 2
_MOST_WOUNDS = RANGES["wounds"][1]
_POSTS: tuple[tuple[str, dict[str, Any]], ...] = (
    ("first", {"stays": True}),
    ("flank", {"at": 5}),
    ("second", {"stays": True}),
    ("exit", {"at": 6}),
)
"""Where the enemies stand that are neither the leader nor hidden, in the order that they join."""


@dataclass(frozen=True)
class Strength:
    """How much a mission asks. `tasks` are those beyond one a stage, and no enemy takes more than
    `toughest` wounds. A `late` leader comes on after the first stage. `grit` is wounds added to a
    warband that is too frail for any mission."""

    grit: int = 0
    toughest: int = 1
    tasks: int = 0
    guards: int = 0
    false_alarms: int = 3
    late: bool = True


_CLIMB = (
    *("tasks", "toughest", "tasks", "toughest", "late", "tasks", "toughest", "false_alarms"),
    *("toughest", "tasks", "toughest", "tasks", "guards", "false_alarms", "tasks", "guards"),
    *("toughest", "tasks", "guards", "tasks", "toughest", "tasks", "guards"),
    *("tasks",) * 12,
)
_TOUGHEST = (1, 2, 3, 4, 5, 6, 8, _MOST_WOUNDS)


def ladder(plan: Plan) -> list[Strength]:
    """From the gentlest to the harshest. A step that these figures would not notice is left out."""
    rungs = [Strength(grit) for grit in (12, 8, 5, 3, 2, 1, 0)]
    toughest = max(_wounds(plan, figure) for figure in plan.enemy)
    for step in _CLIMB:
        last = rungs[-1]
        if step == "tasks":
            rungs.append(replace(last, tasks=last.tasks + 1))
        elif step == "toughest" and last.toughest < toughest:
            rungs.append(replace(last, toughest=_TOUGHEST[_TOUGHEST.index(last.toughest) + 1]))
        elif step == "late":
            rungs.append(replace(last, late=False))
        elif step == "guards" and last.guards < len(_spares(plan)) - _CONTACTS:
            rungs.append(replace(last, guards=last.guards + 1))
        elif step == "false_alarms" and _spares(plan):
            rungs.append(replace(last, false_alarms=last.false_alarms - 1))
    return rungs


def build(plan: Plan, strength: Strength, clock: int) -> PoolSetup:
    """The mission, with its own copy of the setting, whose figures are the two sides'."""
    request, twist = plan.request, plan.twist
    stages = _stages(plan, strength.tasks)
    enemy = tuple(_enemy(plan, strength, stages))
    hidden = sum(placed.hidden for placed in enemy)
    contacts = _contacts(plan) if hidden else ()
    false_alarms = max(strength.false_alarms * (1 + hidden // 4), len(contacts) - hidden)
    briefing = plan.told(plan.briefing)
    if strength.grit:
        more = counted(strength.grit, "more wound")
        briefing += f" The odds are long, so each of your figures can take {more} than usual."
    softening = twist.softening or bool(request.softening)
    scenario = Scenario(
        plan.named(plan.title),
        request.warband.setting,
        plan.objective.kind,
        request.difficulty,
        request.stats,
        request.special_rules,
        briefing,
        Clock(plan.clock.name, clock, plan.told(plan.clock.told)),
        tuple(plan.zones.values()),
        tuple(_player(plan, strength.grit, stages)),
        enemy,
        tuple(stages.values()),
        twist=f"{twist.name}. {plan.told(twist.told)}",
        pool=twist.pool,
        contacts=contacts,
        false_alarms=false_alarms if hidden else 0,
        outnumbering=request.outnumbering,
        softening=softening,
    )
    return PoolSetup(
        setting=_setting(plan),
        scenario=scenario,
        stats=request.stats,
        special_rules=request.special_rules,
        miniatures=False,
        warbands=(request.warband.title, request.enemy.title),
        outnumbering=request.outnumbering,
        softening=softening,
    )


def _setting(plan: Plan) -> Setting:
    setting, twist, figures = plan.request.setting, plan.twist, plan.player + plan.enemy
    if twist.setback:
        setback = replace(twist.setback, told=plan.told(twist.setback.told))
        setting = replace(setting, setback=(setback, *setting.setback))
    if not twist.rule:
        return replace(setting, figure=figures)
    taken = {fold(name) for name in setting.rules}
    name = numbered(shortened(twist.rule.name, LONGEST_NAME - 3), lambda n: fold(n) in taken)
    sides = {"enemy": plan.enemy, "leader": plan.enemy[:1], "warband": plan.player}
    given = sides.get(twist.given_to, (plan.ally,))
    figures = tuple(replace(p, rules=(*p.rules, name)) if p in given else p for p in figures)
    return replace(setting, rule=(*setting.rule, replace(twist.rule, name=name)), figure=figures)


def _stages(plan: Plan, tasks: int) -> dict[Stage, Stage]:
    """Each stage by its pattern. A twist's comes first, and the tasks are dealt out by shares."""
    patterns = [*filter(None, [plan.twist.stage]), *plan.objective.stage]
    needs = {stage: 1 for stage in patterns if stage.do in ("work", "hold")}
    for _ in range(tasks):
        needs[min(needs, key=lambda stage: (needs[stage] + 0.5) / stage.needs)] += 1
    figures = {LEADER_SLOT: plan.enemy[0], DEPUTY_SLOT: plan.enemy[:2][-1], ALLY_SLOT: plan.ally}
    stages: dict[Stage, Stage] = {}
    for pattern in patterns:
        name = plan.named(pattern.name)
        if any(fold(name) == fold(stage.name) for stage in stages.values()):
            name = f"{shortened(name, LONGEST_NAME - 2)} {len(stages) + 1}"
        stages[pattern] = replace(
            pattern,
            name=name,
            zone=pattern.zone and plan.zones[pattern.zone].name,
            needs=needs.get(pattern) or min(pattern.needs, (len(plan.player) + 1) // 2),
            figures=tuple(figures[slot].name for slot in pattern.figures),
            told=plan.told(pattern.told),
        )
    return stages


def _player(plan: Plan, grit: int, stages: dict[Stage, Stage]) -> Iterator[Placement]:
    objective, twist, zones = plan.objective, plan.twist, plan.zones
    for figure in plan.player:
        usual = _wounds(plan, figure)
        placed, wounds = Placement(figure.name, zones["start"].name), usual
        if figure is plan.ally:
            placed = replace(placed, vital=objective.ally != "none" or twist.ally == "vital")
            if objective.ally == "captive" and objective.freeing:
                after = stages[objective.freeing].name
                placed = replace(placed, zone=zones["second"].name, after=after)
            elif twist.ally == "late":
                placed = replace(placed, zone=zones["first"].name, at=_LATE)
            elif twist.ally == "apart":
                placed = replace(placed, zone=zones["flank"].name)
            elif twist.ally == "hurt":
                wounds = (wounds + 1) // 2
        yield _with_wounds(placed, wounds + grit, usual)


def _enemy(plan: Plan, strength: Strength, stages: dict[Stage, Stage]) -> Iterator[Placement]:
    """Each figure that the player owns appears once: at a post, or else hidden."""
    patterns = plan.objective.stage
    post: dict[str, Any] = {"stays": plan.objective.leader == "guards"}
    if strength.late and not any(
        s.do == "defeat" and (s.alongside or s is patterns[0]) for s in patterns
    ):
        post["after"] = stages[patterns[0]].name
    posts = [("second" if post["stays"] else "flank", post)]
    if _has_deputy(plan):
        first = next(iter(stages.values())).name
        roles: dict[str, tuple[str, dict[str, Any]]] = {
            "none": ("flank", {"stays": True}),
            "patrols": ("exit", {}),
            "ambushes": ("second", {"after": first}),
            "pursues": ("start", {"at": _LATE}),
        }
        posts.append(roles[plan.twist.deputy])
    posts += _POSTS[: strength.guards]
    for n, figure in enumerate(plan.enemy):
        placed = Placement(figure.name, hidden=True)
        if n < len(posts):
            placed = Placement(figure.name, plan.zones[posts[n][0]].name, **posts[n][1])
        usual = _wounds(plan, figure)
        wounds = min(usual, strength.toughest) + (0 if n else plan.twist.leader_wounds)
        yield _with_wounds(placed, wounds, usual)


def _contacts(plan: Plan) -> tuple[str, ...]:
    """They lie on the warband's way first, and never where one of its figures starts."""
    visited = {stage.zone for stage in plan.objective.stage}
    roles = ["first", *sorted(("exit", "flank"), key=lambda role: role not in visited), "second"]
    if not visited & {"exit", "flank"}:
        roles = ["first", "second", "flank", "exit"]
    if plan.twist.ally == "apart":
        roles.remove("flank")
    return tuple(plan.zones[role].name for role in roles[: _CONTACTS + plan.twist.contacts])


def _has_deputy(plan: Plan) -> bool:
    return DEPUTY in extras(plan.objective) | extras(plan.twist)


def _spares(plan: Plan) -> tuple[Profile, ...]:
    """The enemies that have no part in the story."""
    return plan.enemy[2 if _has_deputy(plan) else 1 :]


def _wounds(plan: Plan, figure: Profile) -> int:
    return figure.wounds or plan.request.setting.out_at


def _with_wounds(placed: Placement, wounds: int, usual: int) -> Placement:
    wounds = max(1, min(wounds, _MOST_WOUNDS))
    return placed if wounds == usual else replace(placed, wounds=wounds)
