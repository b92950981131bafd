"""A battle as goes, and the last few of them as a player is told them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Literal

from lonegeneral.engine.events import Event
from lonegeneral.engine.text import listing
from lonegeneral.rules.tanks import events as ev
from lonegeneral.rules.tanks.state import TanksState
from lonegeneral.rules.tracks.attempt import Attempt
from lonegeneral.rules.tracks.events import Activated, Drew, TurnEnded
from lonegeneral.story.tanks.teller import TanksTeller

History = Iterable[tuple[int, Event]]
"""Events, each with the number of its step."""
_NEWS = (
    ev.Rallied,
    ev.Smoked,
    ev.SmokeCleared,
    ev.TankCorrected,
    ev.Repaired,
    ev.MoraleTested,
    ev.LeaderLost,
    ev.Arrived,
    ev.Escaped,
    ev.Scored,
    ev.Ended,
    TurnEnded,
)
_HITS = {
    "rattled": "rattles",
    "damaged": "damages",
    "knocked_out": "knocks out",
    "exploded": "blows up",
}


@dataclass(frozen=True)
class Beat:
    """One thing that happened, with its caption. `tank` is the one that it changed."""

    step: int
    kind: Literal["attempt", "move", "shot", "news"]
    event: Event
    text: str
    tank: str = ""


@dataclass
class Go:
    """A tank's card, and all that happened before the next one was drawn."""

    attempt: Attempt
    events: list[Event] = field(default_factory=list)
    beats: list[Beat] = field(default_factory=list)


@dataclass(frozen=True)
class Recap:
    goes: Sequence[Go]
    """The enemy's latest run of goes, with the go before it and those since."""
    latest: Sequence[Beat]
    """What the last move set off. A note since then changes nothing."""
    headline: Beat | None
    """The last card, roll or shot, unless it is from a go that the bot has finished."""
    news: str
    """All else that happened since the player last chose, in a few words."""


def goes_in(teller: TanksTeller, history: History) -> list[Go]:
    """Whatever comes before the first card is left out."""
    goes: list[Go] = []
    for step, event in history:
        if isinstance(event, Drew):
            goes.append(Go(event.attempt))
        if goes:
            goes[-1].events.append(event)
            _add_beat(goes[-1].beats, teller, step, event)
    return goes


def _add_beat(beats: list[Beat], teller: TanksTeller, step: int, event: Event) -> None:
    if not isinstance(event, (Drew, Activated, ev.Moved, ev.MovedOnTable, ev.Fired, *_NEWS)):
        return
    beat = Beat(step, "news", event, " ".join(teller.tell(event)), getattr(event, "tank", ""))
    match event:
        case Activated() if isinstance(beats[-1].event, Drew):
            beat = replace(beat, kind="attempt", text=f"{beats.pop().text} {beat.text}")
        case Drew() | Activated():
            beat = replace(beat, kind="attempt")
        case ev.Moved() | ev.MovedOnTable():
            beat = replace(beat, kind="move")
        case ev.Fired(shot):
            beat = replace(beat, kind="shot", tank=shot.target)
    beats.append(beat)


def recap_start(goes: Sequence[Go], state: TanksState) -> int | None:
    """The place of the go before the enemy's latest run, if these goes reach back so far."""
    enemy = state.bots[0] if len(state.bots) == 1 else 1 - state.field.side
    theirs = [go.attempt.side == enemy for go in goes]
    return max((n for n in range(len(goes) - 1) if theirs[n + 1] and not theirs[n]), default=None)


def recap_of(goes: Sequence[Go], state: TanksState) -> Recap:
    if not goes:
        return Recap((), (), None, "")
    start, last = recap_start(goes, state) or 0, goes[-1]
    step = last.beats[-1].step
    latest = [beat for go in goes[start:] for beat in go.beats if beat.step == step]
    if start and goes[start - 1].beats[-1].step == step:
        latest = []  # two bots fought the whole battle in one step
    going = state.field.attempt and state.field.attempt.card and not state.result
    headline = None
    if going or last.attempt.side not in state.bots:
        headline = [beat for beat in last.beats if beat.kind in ("attempt", "shot")][-1]
    bots = list(takewhile(lambda go: go.attempt.side in state.bots, goes[start:][::-1]))
    since = min([step, *(go.beats[0].step for go in bots)])
    fresh = [b for go in goes[start:] for b in go.beats if b.step >= since and b is not headline]
    idle = [go for go in bots[::-1] if not (going and go is last) and _is_idle(go)]
    return Recap(goes[start:], latest, headline, " ".join(_in_brief(fresh, idle, headline)))


def _is_idle(go: Go) -> bool:
    return not any(isinstance(e, ev.Moved | ev.Fired | ev.Smoked | ev.Repaired) for e in go.events)


def _in_brief(beats: Sequence[Beat], idle: Sequence[Go], headline: Beat | None) -> Iterator[str]:
    """What changed the battle, in order, and then the rest by kind."""
    moved, missed, turnovers = [], [], []
    for beat in beats:
        match beat.event:
            case ev.Fired(shot, effect="none"):
                missed.append(shot.shooter)
            case ev.Fired(shot, effect=effect):
                yield f"{shot.shooter} {_HITS[effect]} {shot.target}."
            case ev.Moved(tank) if not headline:
                moved.append(tank)
            case Activated(attempt) if attempt.turnover:
                turnovers.append(attempt.model)
            case ev.MoraleTested(tank, failures=failures) if failures:
                yield f"{tank}’s crew {'bails out' if failures == 3 else 'is rattled'}."
            case TurnEnded(turn, joker=joker):
                yield f"{'A Joker ends turn' if joker else 'End of turn'} {turn}."
            case ev.LeaderLost() | ev.Smoked() | ev.Repaired() | ev.Arrived() | ev.Escaped():
                yield beat.text
            case ev.Scored():
                yield beat.text
    for names, one, many in (
        (missed, "fires to no effect", "fire to no effect"),
        (moved, "moves", "move"),
        ([go.attempt.model for go in idle], "stays put", "stay put"),
        (turnovers, "has a turnover", "have turnovers"),
    ):
        if unique := list(dict.fromkeys(names)):
            yield f"{listing(unique)} {many if unique[1:] else one}."
