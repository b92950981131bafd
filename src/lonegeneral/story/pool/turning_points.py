"""The exchanges that swung a game of Deck and Pool."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from lonegeneral.engine.events import Event
from lonegeneral.engine.runner import Step
from lonegeneral.engine.text import counted, percent
from lonegeneral.rules.pool import events as e
from lonegeneral.rules.pool.loop import success_chance
from lonegeneral.rules.pool.state import WINS, PoolSetup, PoolState
from lonegeneral.story.pool import outcomes
from lonegeneral.story.turning import DECISIVE, TurningPoint, paragraph, weightiest

LONG_SHOT, SURE_THING = 1 / 3, 2 / 3
RUN = 3
"""Exchanges in a row that make a run."""
_NAMING = (
    e.Acted,
    e.RuleUsed,
    e.Wounded,
    e.Healed,
    e.Guarded,
    e.Left,
    e.Arrived,
    e.Met,
    e.Softened,
)


@dataclass
class _Exchange:
    """One card and all that came of it. `run` is the length of the run that it completes.

    `out` holds the figures that are out afterwards, since a special rule may bring one back.
    """

    drew: e.Drew
    step: int
    state: PoolState
    decided: e.Decided | None = None
    events: list[Event] = field(default_factory=list)
    run: int = 0
    out: frozenset[str] = frozenset()


def when(state: PoolState) -> str:
    return f"Card {state.drawn}" if state.drawn else "Before the first card"


def turning_points(setup: PoolSetup, steps: Sequence[Step[PoolState]]) -> list[TurningPoint]:
    points = []
    were_out = frozenset[str]()
    for exchange in _exchanges(steps):
        weights = [*_of_the_dice(exchange), *_of_the_table(setup, exchange)]
        arrived = {event.figure for event in exchange.events if isinstance(event, e.Arrived)}
        weights += [(7, f"{figure} is back") for figure in were_out & arrived]
        weights.sort(reverse=True)
        were_out = exchange.out
        if weights and exchange.decided:
            told = paragraph(*_told(setup, exchange, exchange.decided))
            weight = weights[0][0] + sum(weight for weight, _ in weights[1:]) / 3
            points.append(
                TurningPoint(exchange.step, when(exchange.state), told, weights[0][1], weight)
            )
    return weightiest(points)


def _exchanges(steps: Sequence[Step[PoolState]]) -> list[_Exchange]:
    found: list[_Exchange] = []
    for step in steps:
        figures = zip(step.state.figures, steps[-1].state.figures, strict=True)
        names = {then.name: now.name for then, now in figures}
        out = frozenset(names[then.name] for then in step.state.figures if then.status == "out")
        for event in step.events:
            if isinstance(event, e.Drew):
                found.append(_Exchange(event, step.number, step.state))
            elif isinstance(event, e.Decided):
                found[-1].decided = event
            if found and _is_played(event):
                found[-1].events.append(_renamed(event, names))
                found[-1].step, found[-1].state = step.number, step.state
                found[-1].out = out
    for _, same in groupby(found, lambda exchange: exchange.decided and exchange.decided.success):
        run = list(same)
        run[-1].run = len(run)
    return found


def _is_played(event: Event) -> bool:
    """Whether an event comes of the latest card, and not of the player's say-so."""
    if isinstance(event, e.Ended):
        return event.ending not in ("claimed", "conceded")
    return event.tag.startswith("pool.") and not isinstance(event, e.Declared | e.Corrected)


def _renamed(event: Event, names: dict[str, str]) -> Event:
    if isinstance(event, e.Acted):
        event = replace(event, target=names.get(event.target, event.target))
    if isinstance(event, e.Moved):
        return replace(event, figures=tuple(names.get(name, name) for name in event.figures))
    if isinstance(event, _NAMING):
        return replace(event, figure=names.get(event.figure, event.figure))
    return event


def _of_the_dice(exchange: _Exchange) -> Iterator[tuple[float, str]]:
    if not (decided := exchange.decided):
        return
    chance = float(success_chance(decided.dice))
    if exchange.run >= RUN:
        yield min(exchange.run, 7), "a winning run" if decided.success else "the enemy’s run"
    if not decided.dice:
        yield 0.5 + exchange.state.drawn / 16, "no dice to roll"
    elif decided.success and chance <= LONG_SHOT:
        yield 4.5 - 6 * chance, "a long shot"
    elif not decided.success and chance >= SURE_THING:
        yield 12 * chance - 5, "the dice fail"
    if decided.success and exchange.state.successes == 1 and exchange.state.drawn > RUN:
        yield 2, "a success at last"


def _of_the_table(setup: PoolSetup, exchange: _Exchange) -> Iterator[tuple[float, str]]:
    for event in exchange.events:
        match event:
            case e.Ended("deck"):
                yield DECISIVE, "the last card"
            case e.Ended(ending):
                yield DECISIVE, "victory" if ending in WINS else "defeat"
            case e.Wounded(figure, _, wounds, out_at) if (
                wounds == out_at and figure in exchange.out
            ):
                yield 5.5, f"{figure} is out"
            case e.Progressed(stage, done, total) if done == total:
                yield 8, stage
            case e.Left(figure):
                yield 5, f"{figure} gets away"
            case e.Arrived():
                yield 3.5, "new arrivals"
            case e.Met(figure) if figure:
                yield 4.5, "contact"
            case e.Ticked(clock) if setup.scenario and clock == setup.scenario.clock.limit - 1:
                yield 4, "time runs short"


def _told(setup: PoolSetup, exchange: _Exchange, decided: e.Decided) -> Iterator[str]:
    card, state = exchange.drew.card, exchange.state
    if decided.dice:
        dice, chance = counted(decided.dice, "die", "dice"), float(success_chance(decided.dice))
        six = "and get a six" if decided.success else "and get no six"
        if not (setup.setting and LONG_SHOT < chance < SURE_THING):
            yield f"On the {card.name} you roll {dice} ({percent(chance)}), {six}."
    else:
        cause = "locks the whole pool" if exchange.drew.pool else "finds the pool empty"
        yield f"The {card.name} {cause}."
    if decided.action and not setup.setting:
        yield f"{'You act' if decided.success else 'The enemy acts'}: “{decided.action}”."
    for event in exchange.events:
        if not (isinstance(event, e.Fought) and event.hit):
            yield outcomes.sentence(setup, event)
    if exchange.run >= RUN:
        who = "Your side" if decided.success else "The enemy"
        yield f"{who} has acted {exchange.run} times in a row."
    if setup.goal:
        left = f"{counted(state.pool, 'die', 'dice')} and {counted(len(state.cards), 'card')}"
        yield f"You have {state.successes} of {setup.goal}, with {left} left."
