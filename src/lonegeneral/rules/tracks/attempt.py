"""One model's attempt to activate: what its card means, and what its dice earn.

Manual: tracks.md, "An activation", "Jokers".
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Literal

from lonegeneral.engine.cards import Card
from lonegeneral.engine.checks import check_range
from lonegeneral.engine.prompts import Option, Rolled
from lonegeneral.engine.text import counted

Verdict = Literal["action", "failure", "discarded"]
MOST_DICE = 3
FIVE_DICE = (6, 6, 6, 10, 10)
"""The unpaired d6, the two paired d6, then their two d10 in the same order."""


class CardMeaning(StrEnum):
    """What a card means for the model that drew it."""

    ON_TRACK = "clear"
    """The suit is on the track: the player chooses how many dice."""
    OFF_TRACK = "skewed"
    """It is not: the d10s decide."""
    FIRST_JOKER = "first_joker"
    SECOND_JOKER = "second_joker"


@dataclass(frozen=True)
class Attempt:
    """An activation, filled in as it goes. `faces` is empty where only the outcome was given."""

    model: str
    side: int
    quality: int
    card: Card | None = None
    reading: CardMeaning | None = None
    aggressiveness: int = 0
    """The number at which a d10 discards its d6; 0 unless the card is off the track."""
    chosen: int = 0
    """The dice that the player chose; 0 unless the card is on the track."""
    bonus: int = 0
    faces: tuple[int, ...] = ()
    actions: int = 0
    failures: int = 0

    def __post_init__(self) -> None:
        for count in (self.chosen, self.actions, self.failures):
            check_range("An activation's count of dice", count, 0, 3)
        check_range("The side", self.side, 0, 1)

    @property
    def dice(self) -> int:
        """How many d6 counted; 0 until they are rolled."""
        return self.actions + self.failures

    @property
    def turnover(self) -> bool:
        return is_turnover(self.failures) and self.reading != CardMeaning.FIRST_JOKER

    @property
    def target(self) -> int:
        return target(self.quality, self.bonus)

    @property
    def to_roll(self) -> tuple[int, ...]:
        """The sides of the dice that this attempt rolls."""
        if self.reading == CardMeaning.OFF_TRACK:
            return FIVE_DICE
        return (6,) * (self.chosen or MOST_DICE)

    @property
    def kept(self) -> tuple[bool, ...]:
        """For each d6 that was rolled, whether it counted."""
        d10s = self.faces[MOST_DICE:]
        if not d10s:
            return (True,) * len(self.faces)
        return (True, *(not discards(d10, self.aggressiveness) for d10 in d10s))

    @property
    def verdicts(self) -> tuple[Verdict, ...]:
        """What became of each d6 that was rolled."""
        return tuple(
            "discarded" if not kept else "action" if face >= self.target else "failure"
            for face, kept in zip(self.faces, self.kept, strict=False)
        )


def read_card(
    attempt: Attempt, card: Card, suits: Collection[str], aggressiveness: int, joker_seen: bool
) -> Attempt:
    """The attempt once its card is drawn. A face card stands for the side's aggressiveness."""
    if card.is_joker:
        reading = CardMeaning.SECOND_JOKER if joker_seen else CardMeaning.FIRST_JOKER
        return replace(attempt, card=card, reading=reading)
    if card.suit in suits:
        return replace(attempt, card=card, reading=CardMeaning.ON_TRACK)
    number = aggressiveness if card.is_face else card.value
    return replace(attempt, card=card, reading=CardMeaning.OFF_TRACK, aggressiveness=number)


def discards(d10: int, aggressiveness: int) -> bool:
    """A d10 discards its d6 on the card's number or more."""
    return d10 >= aggressiveness


def target(quality: int, bonus: int = 0) -> int:
    """The lowest face that succeeds. A 1 always fails and a 6 always succeeds."""
    return min(6, max(2, quality - bonus))


def count_successes(faces: Sequence[int], quality: int, bonus: int = 0) -> int:
    return sum(face >= target(quality, bonus) for face in faces)


def is_turnover(failures: int) -> bool:
    return failures >= 2


def splits(*counts: int) -> tuple[tuple[int, int], ...]:
    """Each (successes, failures) that so many dice can show."""
    return tuple((won, count - won) for count in counts for won in range(count, -1, -1))


def outcomes(attempt: Attempt) -> tuple[tuple[int, int], ...]:
    """The splits that the attempt's card allows. Against an ace, only one die ever counts."""
    if attempt.reading != CardMeaning.OFF_TRACK:
        return splits(len(attempt.to_roll))
    return splits(1) if discards(1, attempt.aggressiveness) else splits(1, 2, 3)


@cache
def outcome_options(possible: tuple[tuple[int, int], ...]) -> tuple[Option, ...]:
    """Splits as a player enters them: "2/1"."""
    return tuple(
        Option(
            f"{won}/{lost}", f"{counted(won, 'success', 'successes')}, {counted(lost, 'failure')}"
        )
        for won, lost in possible
    )


def read_outcome(outcome: str) -> tuple[int, int]:
    won, lost = outcome.split("/")
    return int(won), int(lost)


def read_roll(attempt: Attempt, rolled: Rolled, bonus: int = 0) -> Attempt:
    """The attempt once its dice are rolled. A discarded die neither succeeds nor fails."""
    attempt = replace(attempt, faces=rolled.faces, bonus=bonus)
    if not rolled.faces:
        actions, failures = read_outcome(rolled.outcome)
        return replace(attempt, actions=actions, failures=failures)
    verdicts = attempt.verdicts
    return replace(attempt, actions=verdicts.count("action"), failures=verdicts.count("failure"))
