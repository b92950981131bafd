"""The figures on the table, in a working copy that one step may change."""

from copy import copy
from dataclasses import dataclass, replace

from lonegeneral.engine.events import Event
from lonegeneral.rules.pool.scenario import Placed
from lonegeneral.rules.pool.setting import Act, Figure
from lonegeneral.rules.pool.specials import Condition, Effect, SpecialRule, Trigger
from lonegeneral.rules.pool.state import PoolSetup, PoolState, Standing, Status


@dataclass(eq=False)
class Piece:
    """A `Member` and its `Standing` together."""

    profile: Figure
    placed: Placed
    mine: bool
    out_at: int
    acts: tuple[Act, ...]
    rules: dict[Trigger, list[SpecialRule]]
    name: str
    zone: str
    status: Status
    wounds: int
    guarded: bool
    toward: str
    gone: int
    spent: tuple[str, ...]

    @property
    def health(self) -> int:
        """The wounds that it takes to put this figure out."""
        return self.out_at - self.wounds

    def put(self, zone: str) -> None:
        self.zone, self.toward, self.gone = zone, "", 0


class Field:
    """Everything that an action can change, and the events that say how it has."""

    def __init__(self, setup: PoolSetup, state: PoolState) -> None:
        assert setup.setting, "a game without a setting has no figures"
        self.setup = setup
        self.setting = setup.setting
        self.scenario = setup.scenario
        self.stages = setup.scenario.stage if setup.scenario else ()
        self.pieces = [
            Piece(**vars(member), **vars(standing))
            for member, standing in zip(setup.members, state.figures, strict=True)
        ]
        self.progress = list(state.progress)
        self.clock = state.clock
        self.pool = state.pool
        self.failures = state.failures
        self.events: list[Event] = []

    def store(self, state: PoolState) -> PoolState:
        """The state with this field's changes."""
        figures = tuple(
            Standing(p.name, p.zone, p.status, p.wounds, p.guarded, p.toward, p.gone, p.spent)
            for p in self.pieces
        )
        progress = tuple(self.progress)
        return replace(state, figures=figures, progress=progress, clock=self.clock, pool=self.pool)

    def copy(self) -> "Field":
        other = copy(self)
        other.pieces = [Piece(*vars(piece).values()) for piece in self.pieces]
        other.progress, other.events = self.progress[:], self.events[:]
        return other

    def piece(self, name: str) -> Piece:
        return next(piece for piece in self.pieces if piece.name == name)

    def side(self, mine: bool, zone: str | None = None) -> list[Piece]:
        """The figures of one side that can act, in one zone or anywhere."""
        return [
            piece
            for piece in self.pieces
            if piece.mine == mine and piece.status == "active" and zone in (None, piece.zone)
        ]

    def inches(self, start: str, end: str) -> float:
        return self.scenario.inches[start, end] if self.scenario else 0

    def reaches(self, piece: Piece, act: Act, other: Piece) -> bool:
        """Close actions reach the figure's own zone, and ranged ones as far as its Range."""
        if piece.zone == other.zone:
            return True
        return act.ranged and self.inches(piece.zone, other.zone) <= piece.profile.range

    def specials(
        self, piece: Piece, when: Trigger, act: Act | None, foe: Piece | None = None
    ) -> list[SpecialRule]:
        """The figure's special rules that this trigger sets off."""
        if when not in piece.rules:
            return []
        return [
            rule
            for rule in piece.rules[when]
            if rule.name not in piece.spent
            and rule.action in ("", act and act.name)
            and self._holds(rule.only, piece, foe)
        ]

    def bonus(
        self, piece: Piece, when: Trigger, effect: Effect, act: Act, foe: Piece | None = None
    ) -> int:
        """What the figure's special rules would add to a number. Asking uses none of them up."""
        if when not in piece.rules:
            return 0
        return sum(r.amount for r in self.specials(piece, when, act, foe) if r.effect == effect)

    def _holds(self, condition: Condition, piece: Piece, foe: Piece | None) -> bool:
        match condition:
            case "wounded" | "unhurt":
                return bool(piece.wounds) == (condition == "wounded")
            case "foe_wounded" | "foe_unhurt":
                return foe is not None and bool(foe.wounds) == (condition == "foe_wounded")
            case "alone" | "together":
                friends = any(p is not piece for p in self.side(piece.mine, piece.zone))
                return friends == (condition == "together")
        return True


def deploy(setup: PoolSetup) -> PoolState:
    """The opening state."""
    figures = tuple(
        Standing(m.profile.name, m.placed.zone, "waiting" if m.placed.waits else "active")
        for m in setup.members
    )
    return PoolState(
        figures=figures, progress=(0,) * len(setup.scenario.stage if setup.scenario else ())
    )
