"""A scenario's objective and its clock: what is open, what is done, and when it is over.

Manual: pool.md, "Scenarios".
"""

from lonegeneral.rules.pool import contacts
from lonegeneral.rules.pool.events import Arrived, Progressed, Ticked
from lonegeneral.rules.pool.field import Field, Figure
from lonegeneral.rules.pool.scenario import Stage
from lonegeneral.rules.pool.state import Ending


def open_stages(field: Field) -> list[Stage]:
    """The first unfinished stage, and those that run alongside it."""
    found: list[Stage] = []
    for stage, done in zip(field.stages, field.progress, strict=True):
        if found and not stage.alongside:
            break
        if done < stage.total:
            found.append(stage)
    return found


def named(field: Field, stage: Stage) -> list[Figure]:
    """The figures that a stage names, whatever the player has since called them."""
    return [figure for figure in field.figures if figure.profile.name in stage.figures]


def place(field: Field, stage: Stage) -> str:
    """Where a stage is to be done: for a defeat, wherever the first of its figures stands."""
    standing = (figure.zone for figure in named(field, stage) if figure.status != "out")
    return stage.zone or next(standing)


def may_attempt(field: Field, figure: Figure, stage: Stage) -> bool:
    """A defeat stage takes attacks, and a leave stage that names figures takes only those."""
    return stage.do != "defeat" and (not stage.figures or figure in named(field, stage))


def in_position(field: Field, figure: Figure, stage: Stage) -> bool:
    """Working and leaving need the zone clear of enemies; holding, not to be outnumbered in it."""
    if figure.zone != stage.zone:
        return False
    allowed = len(field.side(True, stage.zone)) if stage.do == "hold" else 0
    return len(field.side(False, stage.zone)) <= allowed


def advance(field: Field, stage: Stage, done: int) -> None:
    """Record how much of a stage is done."""
    at = field.stages.index(stage)
    done = min(done, stage.total)
    if done != field.progress[at]:
        field.progress[at] = done
        field.events.append(Progressed(stage.name, done, stage.total))


def tick(field: Field, amount: int) -> None:
    if field.scenario:
        clock = max(0, min(field.clock + amount, field.scenario.clock.limit))
        if clock != field.clock:
            field.clock = clock
            field.events.append(Ticked(clock))


def arrive(field: Field, figure: Figure, zone: str) -> None:
    figure.status, figure.wounds, figure.guarded = "active", 0, False
    figure.put(zone)
    field.events.append(Arrived(figure.name, zone))


def update(field: Field) -> Ending | None:
    """Count the fallen, bring on whoever is due, and say how the game has ended, if it has."""
    for stage in field.stages:
        if stage.do == "defeat":
            advance(field, stage, sum(figure.status == "out" for figure in named(field, stage)))
    done = [s.name for s, n in zip(field.stages, field.progress, strict=True) if n == s.total]
    if any(figure.placed.vital and figure.status == "out" for figure in field.figures):
        return "failed"
    if field.stages and len(done) == len(field.stages):
        return "objective"
    for figure in field.figures:
        if figure.status == "waiting":
            placed = figure.placed
            if placed.after in done or (placed.at is not None and field.clock >= placed.at):
                arrive(field, figure, figure.zone)
    contacts.meet(field)
    if not field.side(True):
        return "wiped"
    if field.scenario and field.clock >= field.scenario.clock.limit:
        return "clock"
    return "failed" if _too_few_to_leave(field) else None


def _too_few_to_leave(field: Field) -> bool:
    for stage, done in zip(field.stages, field.progress, strict=True):
        if stage.do == "leave":
            figures = named(field, stage) or [figure for figure in field.figures if figure.mine]
            if done + sum(p.status in ("active", "waiting") for p in figures) < stage.total:
                return True
    return False
