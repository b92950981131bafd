"""How the map stood after each go. A step may hold many goes, so this is read from the events."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import reduce
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from lonegeneral.engine.events import Event
from lonegeneral.rules.tanks import events as ev
from lonegeneral.rules.tanks.hexes import Hex
from lonegeneral.rules.tanks.state import Tank
from lonegeneral.rules.tracks.events import Activated, TurnEnded

if TYPE_CHECKING:
    from lonegeneral.story.tanks.recap import Go

_GONE = {"rattled": False, "exposed": False}


@dataclass(frozen=True)
class Position:
    """`smoke` gives each cloud the turn in which it was laid."""

    tanks: tuple[Tank, ...]
    turn: int = 1
    smoke: dict[Hex, int] = field(default_factory=dict)

    def with_tank(self, name: str, /, **changes: Any) -> "Position":
        tanks = (replace(t, **changes) if t.name == name else t for t in self.tanks)
        return replace(self, tanks=tuple(tanks))


def positions(deployed: tuple[Tank, ...], goes: Sequence["Go"]) -> list[Position]:
    """The deployment, and then the position after each go."""
    return list(accumulate((go.events for go in goes), after, initial=Position(deployed)))


def after(position: Position, events: Iterable[Event]) -> Position:
    return reduce(_after, events, position)


def _after(position: Position, event: Event) -> Position:
    match event:
        case Activated(attempt):
            return position.with_tank(attempt.model, exposed=attempt.turnover)
        case ev.Rallied(tank):
            return position.with_tank(tank, rattled=False)
        case ev.Moved(tank, path, facing):
            return position.with_tank(tank, at=path[-1], facing=facing)
        case ev.Fired(shot, effect=effect, damage=damage):
            harms: dict[str, dict[str, Any]] = {
                "none": {},
                "rattled": {"rattled": True},
                "damaged": {"damage": damage},
            }
            harm = harms.get(effect, {"status": "wrecked", **_GONE})
            aimed = position.with_tank(shot.shooter, target=shot.target)
            return aimed.with_tank(shot.target, **harm)
        case ev.MoraleTested(tank, failures=3):
            return position.with_tank(tank, status="abandoned", **_GONE)
        case ev.MoraleTested(tank, _, failures, spot) if failures:
            return position.with_tank(tank, rattled=True, **({"at": spot} if spot else {}))
        case ev.Smoked(tank, spot):
            smoke = {**position.smoke, spot: position.turn}
            return replace(position.with_tank(tank, has_smoke=False), smoke=smoke)
        case ev.Repaired(tank):
            return position.with_tank(tank, crippled=False)
    return _after_news(position, event)


def _after_news(position: Position, event: Event) -> Position:
    match event:
        case ev.Arrived(tank, spot):
            return position.with_tank(tank, status="active", at=spot)
        case ev.Escaped(tank):
            return position.with_tank(tank, status="escaped", **_GONE)
        case ev.TankCorrected(tank, _, now):
            return position.with_tank(tank, **asdict(now))
        case TurnEnded(turn):
            smoke = {spot: laid for spot, laid in position.smoke.items() if laid == turn}
            return Position(position.tanks, turn + 1, smoke)
    return position
