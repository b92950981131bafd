"""The losses, turnovers and Jokers that swung a game with miniatures."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from lonegeneral.engine.events import Event
from lonegeneral.engine.runner import Step
from lonegeneral.engine.text import counted, listing
from lonegeneral.rules.tracks import events as ev
from lonegeneral.rules.tracks.aids import Harm
from lonegeneral.rules.tracks.attempt import MOST_DICE, Attempt, CardMeaning
from lonegeneral.rules.tracks.field import Field
from lonegeneral.rules.tracks.state import TracksState
from lonegeneral.story.blocks import Paragraph
from lonegeneral.story.tracks.report import latest_name
from lonegeneral.story.turning import DECISIVE, TurningPoint, weightiest

_Moment = tuple[float, str, str]
"""A weight, a title and what happened."""
_Naming = Callable[[str], str]


def when(turn: int) -> str:
    return f"Turn {turn}"


def turning_points(names: Sequence[str], steps: Sequence[Step[TracksState]]) -> list[TurningPoint]:
    naming = [e for step in steps for e in step.events if isinstance(e, ev.Corrected | ev.Removed)]
    points, blows, turn, is_first = [], dict[str, str](), 1, True
    for before, step in pairwise(steps):
        field, called = before.state.field, partial(latest_name, events=naming)
        left = [len(field.models_of(side)) for side in (0, 1)]
        blows = blows if field.turn == turn else {}
        turn = field.turn
        for event in step.events:
            blows |= _blows(event, called)
            moments = list(_of_the_order(event, field, names, called))
            if isinstance(event, ev.Removed):
                blow = blows.pop(event.model, f"{event.model} is removed.")
                left[event.side] -= 1
                moments.append(_loss(event, blow, left[event.side], names[event.side], is_first))
                is_first = False
            points += [
                TurningPoint(step.number, when(field.turn), [Paragraph(told)], title, weight)
                for weight, title, told in moments
            ]
            if isinstance(event, ev.Corrected | ev.Removed):
                naming.pop(0)
    return weightiest(points)


def _blows(event: Event, called: _Naming) -> dict[str, str]:
    """How a model met its end, by its name, where an attack or a morale test says so."""
    if isinstance(event, ev.Tested) and event.morale.fatal:
        model = called(event.morale.model)
        return {model: f"{model} fails a morale test, and flees the field."}
    if not isinstance(event, ev.Attacked):
        return {}
    attack = event.attack
    for loser, winner in ((attack.target, attack.attacker), (attack.attacker, attack.target)):
        if loser.harm in (Harm.KILLED, Harm.GRUESOME):
            model, how = called(loser.model), "with a shot" if attack.shot else "in close combat"
            score = f"{winner.score} against {loser.score}"
            return {model: f"{called(winner.model)} kills {model} {how}, {score}."}
    return {}


def _loss(event: ev.Removed, blow: str, left: int, name: str, is_first: bool) -> _Moment:
    if not left:
        return DECISIVE, "the last model", f"{blow} Nobody is left for {name}."
    told = f"{blow} That leaves {name} with {counted(left, 'model')}."
    if event.halved:
        return 9, f"half strength for {name}", told
    return (7, "the first loss", told) if is_first else (5, "another loss", told)


def _of_the_order(
    event: Event, field: Field, names: Sequence[str], called: _Naming
) -> Iterator[_Moment]:
    """What an event did to the order of play, from how the `field` stood before its step."""
    match event:
        case ev.Activated(attempt):
            yield from _activation(attempt, field, names, called)
        case ev.Drew(attempt) if attempt.reading == CardMeaning.SECOND_JOKER:
            idle = [len(field.unmarked(side)) for side in (0, 1)]
            lost = listing(
                f"{counted(n, 'model')} for {name}"
                for n, name in zip(idle, names, strict=True)
                if n
            )
            told = (
                f"{called(attempt.model)} draws the second Joker, and the turn ends at once, with "
                f"{lost} still to act."
            )
            yield 2 + 5 * sum(idle) / len(field.models), "cut short", told
        case ev.Added(model, side, unit):
            yield 4, "reinforcements", f"{called(model)} joins {unit} for {names[side]}."


def _activation(
    attempt: Attempt, field: Field, names: Sequence[str], called: _Naming
) -> Iterator[_Moment]:
    model, side = called(attempt.model), attempt.side
    waiting = sum(other.name != attempt.model for other in field.unmarked(side))
    if attempt.turnover and waiting and (field.harsh or field.unmarked(1 - side)):
        card = "is off the track, and " if attempt.reading == CardMeaning.OFF_TRACK else ""
        others = counted(waiting, "other model")
        cost = f"costs {others} a go" if field.harsh else f"leaves {others} waiting"
        told = (
            f"{model} {card}fails on {attempt.failures} of {attempt.dice} dice. "
            f"The turnover {cost} for {names[side]}."
        )
        share = waiting / len(field.models_of(side))
        yield 1 + share * (6 if field.harsh else 3), "a costly turnover", told
    elif attempt.actions == MOST_DICE:
        how = {
            CardMeaning.OFF_TRACK: "is off the track, and still",
            CardMeaning.FIRST_JOKER: "draws the first Joker, and",
        }.get(attempt.reading or CardMeaning.ON_TRACK, "risks three dice, and")
        told = f"{model} {how} earns three actions for {names[side]}, needing {attempt.target}+."
        yield 1 + attempt.target / 4, "three actions", told
