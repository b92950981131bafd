"""The order of play, for any game that keeps a `Field` in its state.

The game passes on `prompt` and `answer` until the field's phase is "act". It then lets the model
take its actions, and calls `finish`. `bonus` is what the acting model adds to its Quality rolls.

Manual: tracks.md, "An activation", "The initiative", "Jokers".
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from lonegeneral.engine.cards import Card, without
from lonegeneral.engine.dice import Dice, Place
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Answer, Choice, Draw, Option, Prompt, Roll, Rolled
from lonegeneral.engine.text import counted, percent
from lonegeneral.rules.tracks.attempt import (
    MOST_DICE,
    Attempt,
    CardMeaning,
    outcome_options,
    outcomes,
    read_card,
    read_roll,
    target,
)
from lonegeneral.rules.tracks.events import Activated, Drew, LostGo, Opened, Passed, TurnEnded
from lonegeneral.rules.tracks.field import DECK, Field, Model, Side, Unit
from lonegeneral.rules.tracks.odds import chosen_odds

Change = tuple[Field, list[Event]]
FIVE_NAMES = ("unpaired d6", "first paired d6", "second paired d6", "first d10", "second d10")


def start(
    sides: Sequence[Side],
    units: Sequence[Unit],
    models: Sequence[Model],
    dice: Dice,
    first: int | None = None,
    harsh: bool = False,
    place: Place = (),
    lead: int = 0,
) -> Change:
    """Unless it is agreed who is `first`, the sides roll a d6 each, re-rolling ties.

    The first side adds its `lead`. `place` keeps the roll apart from another game's.
    """
    rolls: list[tuple[int, ...]] = []
    while first is None:
        ours, theirs = dice.at(*place, "initiative", len(rolls)).dice(2)
        ours, theirs = ours + max(0, lead), theirs + max(0, -lead)
        rolls.append((ours, theirs))
        first = None if ours == theirs else int(theirs > ours)
    field, events = settle(Field(tuple(sides), tuple(units), tuple(models), first, harsh))
    return field, [Opened(first, tuple(rolls)), *events]


def prompt(field: Field, bonus: int = 0, automatic: bool = False) -> Prompt:
    """What the activation asks for next. `automatic` gives its choices to the game's bot."""
    attempt = field.attempt
    if attempt is None:
        models = tuple(Option(model.name) for model in field.unmarked(field.side))
        question = f"{field.sides[field.side].name}: which model activates?"
        return Choice("model", question, models, models[0].value, automatic)
    if attempt.card is None:
        place = ("card", field.draws + 1)
        return Draw("card", f"Draw a card for {attempt.model}.", field.deck, DECK, place)
    if field.phase == "dice":
        counts = tuple(_dice_option(n, attempt.quality, bonus) for n in range(1, MOST_DICE + 1))
        question = f"How many dice does {attempt.model} roll?"
        return Choice("dice", question, counts, str(MOST_DICE), automatic)
    assert field.phase == "roll", "the actions are the game's to ask for"
    return _roll_prompt(attempt, bonus, field.draws)


@cache
def _dice_option(count: int, quality: int, bonus: int) -> Option:
    odds = chosen_odds(count, quality, bonus)
    stakes = f"{float(odds.actions):.1f} actions, {percent(float(odds.turnover))} turnover"
    return Option(str(count), counted(count, "die", "dice"), stakes)


def _roll_prompt(attempt: Attempt, bonus: int, draws: int) -> Roll:
    options = outcome_options(outcomes(attempt))
    off_track = attempt.reading == CardMeaning.OFF_TRACK
    dice = "three d6 and two d10" if off_track else f"{len(attempt.to_roll)} d6"
    question = f"Roll {dice} for {attempt.model}: {target(attempt.quality, bonus)}+ succeeds."
    if off_track:
        question += f" A d10 of {attempt.aggressiveness}+ discards its d6."
    names = FIVE_NAMES if off_track else ()
    return Roll("roll", question, attempt.to_roll, ("activation", draws), options, names)


def answer(field: Field, given: Answer, bonus: int = 0) -> Change:
    """Apply the answer to `prompt`."""
    attempt = field.attempt
    if attempt is None:
        model = field.model(str(given))
        return replace(field, attempt=Attempt(model.name, field.side, model.quality)), []
    if isinstance(given, Card):
        return _draw(field, attempt, given)
    if isinstance(given, Rolled):
        attempt = read_roll(attempt, given, bonus)
        return replace(field, attempt=attempt, last=attempt), [Activated(attempt)]
    return replace(field, attempt=replace(attempt, chosen=int(given))), []


def _draw(field: Field, attempt: Attempt, card: Card) -> Change:
    suits = field.unit_of(field.model(attempt.model)).suits
    aggressiveness = field.sides[attempt.side].aggressiveness
    attempt = read_card(attempt, card, suits, aggressiveness, field.joker_seen)
    field = replace(field, attempt=attempt, deck=without(field.deck, card), draws=field.draws + 1)
    if attempt.reading != CardMeaning.SECOND_JOKER:
        return field, [Drew(attempt)]
    field, events = _end_turn(replace(field, attempt=None, last=attempt, deck=DECK), joker=True)
    return field, [Drew(attempt), *events]


def finish(field: Field) -> Change:
    """The model has taken its actions: mark it, and pass the initiative on a turnover."""
    attempt = field.attempt
    assert attempt is not None and field.phase == "act", "nobody is acting"
    field = replace(field.with_model(attempt.model, marked=True), attempt=None)
    events: list[Event] = []
    if attempt.turnover and field.harsh and (idle := field.unmarked(attempt.side)):
        events.append(LostGo(tuple(model.name for model in idle)))
        for model in idle:
            field = field.with_model(model.name, marked=True)
    other = 1 - attempt.side
    if attempt.turnover and field.unmarked(other):
        return replace(field, side=other), [*events, Passed(other, turnover=True)]
    field, more = settle(field)
    return field, events + more


def settle(field: Field) -> Change:
    """Between activations, a side with no unmarked models passes. If both do, the turn ends."""
    if field.attempt is not None or field.unmarked(field.side) or not field.models:
        return field, []
    other = 1 - field.side
    if field.unmarked(other):
        return replace(field, side=other), [Passed(other, turnover=False)]
    return _end_turn(field, joker=False)


def _end_turn(field: Field, joker: bool) -> Change:
    """The marks clear, and the side that did not make the last attempt starts."""
    side = 1 - field.last.side if field.last else field.side
    side = side if field.models_of(side) else 1 - side
    models = tuple(replace(model, marked=False) for model in field.models)
    ended = TurnEnded(field.turn, side, joker)
    return replace(field, turn=field.turn + 1, side=side, models=models), [ended]


def remove(field: Field, *names: str) -> Change:
    """Take models off the field. One that was about to roll loses its attempt, and its card."""
    field = replace(field, models=tuple(m for m in field.models if m.name not in names))
    if field.attempt and field.attempt.model in names and field.phase != "act":
        field = replace(field, attempt=None)
    return settle(field)


def add(field: Field, *models: Model) -> Change:
    """Bring models on. An unmarked one acts in this turn."""
    return settle(replace(field, models=(*field.models, *models)))
