"""What a game can ask for, and how each kind of answer is read."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import ClassVar

from lonegeneral.engine.cards import Card, parse_card
from lonegeneral.engine.dice import Place
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import clean_text, counted, fold, listing, quote, suggest


@dataclass(frozen=True)
class Option:
    """One legal answer: what is typed, what its button says, and what is at stake."""

    value: str
    label: str = ""
    detail: str = ""

    @property
    def caption(self) -> str:
        return self.label or self.value


def match_option(options: tuple[Option, ...], text: str) -> Option | None:
    """The option with this value or, failing that, this label, in any letter case."""
    for option in options:
        if option.value == text:
            return option
    typed = fold(text)
    by_value = (option for option in options if fold(option.value) == typed)
    by_label = (option for option in options if option.label and fold(option.label) == typed)
    return next(by_value, None) or next(by_label, None)


def accepted(options: tuple[Option, ...], typed: str) -> str:
    """A sentence on which answers would do."""
    values = [option.value for option in options]
    if len(values) > 3 and values == [str(n) for n in range(1, len(values) + 1)]:
        return f"Use a number from 1 to {len(values)}."
    return suggest(typed, values)


@dataclass(frozen=True)
class Choice:
    """A decision. An `automatic` one is not the player's: the game's bot answers it at once.

    `unlisted` answers can no longer matter. They are not offered, but a script may still give one.
    """

    id: str
    question: str
    options: tuple[Option, ...]
    default: str | None = None
    automatic: bool = False
    unlisted: tuple[Option, ...] = ()
    kind: ClassVar[str] = "choice"

    def without(self, values: Collection[str]) -> "Choice":
        """This choice with those answers unlisted, unless that would leave none to offer."""
        kept = tuple(option for option in self.options if option.value not in values)
        if len(kept) in (0, len(self.options)):
            return self
        dropped = (option for option in self.options if option.value in values)
        default = kept[-1].value if self.default in values else self.default
        return replace(self, options=kept, default=default, unlisted=(*self.unlisted, *dropped))

    def read(self, text: str) -> str:
        return self._option(text).value

    def describe(self, value: str) -> str:
        return self._option(value).caption

    def _option(self, text: str) -> Option:
        option = match_option(self.options + self.unlisted, text)
        if option is None:
            raise InputError(
                f"{quote(text)} is not a possible answer to {quote(self.question, 200)} "
                + accepted(self.options, text)
            )
        return option


@dataclass(frozen=True)
class Text:
    """Free text, which may be empty. `label` names the action on its button and on Undo."""

    id: str
    question: str
    label: str
    hint: str = ""
    kind: ClassVar[str] = "text"
    options: ClassVar[tuple[Option, ...]] = ()

    def read(self, text: str) -> str:
        return clean_text(text, "the answer", 500)

    def describe(self, value: str) -> str:
        return self.label


@dataclass(frozen=True)
class Rolled:
    """A roll's answer: its faces or, where the player gave only that, its outcome."""

    faces: tuple[int, ...] = ()
    outcome: str = ""

    @property
    def total(self) -> int:
        """The sum, for a roll whose outcomes come from `totals`."""
        return sum(self.faces) if self.faces else int(self.outcome.removeprefix("total:"))


def totals(dice: int) -> tuple[Option, ...]:
    """The outcomes of a roll of d6s in which only the sum matters."""
    return tuple(Option(f"total:{n}", str(n)) for n in range(dice, 6 * dice + 1))


@dataclass(frozen=True)
class Roll:
    """Dice to roll, given by their sides.

    `options` are the outcomes that may be entered in place of the faces. `names` says what each
    die is for, where their order matters.
    """

    id: str
    question: str
    dice: tuple[int, ...]
    place: Place
    options: tuple[Option, ...] = ()
    names: tuple[str, ...] = ()
    kind: ClassVar[str] = "roll"

    def read(self, text: str) -> Rolled:
        # Only values count here, never labels: a bare "5" for two dice is a die short.
        for option in self.options:
            if option.value.lower() == "".join(text.lower().split()):
                return Rolled(outcome=option.value)
        typed = [part for part in re.split(r"[,;\s]+", text) if part]
        if len(typed) != len(self.dice) or not all(re.fullmatch("[0-9]{1,3}", n) for n in typed):
            raise InputError(f"{quote(text)} does not fit this roll. {self.expected}")
        faces = []
        for number, (face, sides) in enumerate(zip(map(int, typed), self.dice, strict=True), 1):
            faces.append(10 if (face, sides) == (0, 10) else face)
            if not 1 <= faces[-1] <= sides:
                raise InputError(
                    f"Die {number} is a d{sides}, which cannot show {face}. {self.expected}"
                )
        return Rolled(tuple(faces))

    @property
    def expected(self) -> str:
        """A sentence on what may be typed."""
        kinds = listing(f"{self.dice.count(s)} d{s}" for s in dict.fromkeys(self.dice))
        example = ",".join(str((5 + 2 * n) % 6 + 1) for n in range(min(len(self.dice), 6)))
        example += ",…" * (len(self.dice) > 6)
        order = f", in the order {', '.join(self.names)}" if self.names else ""
        values = [option.value for option in self.options]
        shown = listing(values, "or") if len(values) < 11 else f"{values[0]} to {values[-1]}"
        outcomes = f"; or give the outcome: {shown}" if values else ""
        faces = counted(len(self.dice), "face")
        return f"Give {faces} ({kinds}){order}, such as {example}{outcomes}."

    def describe(self, value: Rolled) -> str:
        option = match_option(self.options, value.outcome)
        return "Roll: " + (option.caption if option else ", ".join(map(str, value.faces)))


@dataclass(frozen=True)
class Draw:
    """One of `cards`, the cards that are left. `deck` is the whole deck."""

    id: str
    question: str
    cards: tuple[Card, ...]
    deck: tuple[Card, ...]
    place: Place
    kind: ClassVar[str] = "draw"

    @property
    def options(self) -> tuple[Option, ...]:
        return tuple(Option(str(card), card.short) for card in sorted(set(self.cards)))

    def read(self, text: str) -> Card:
        card = parse_card(text)
        if card in self.cards:
            return card
        cause = "has already been drawn" if card in self.deck else "is not in this game's deck"
        left = " ".join(option.value for option in self.options)
        raise InputError(f"The {card.name} {cause}. Still in the deck: {left}.")

    def describe(self, value: Card) -> str:
        return f"Card: {value.short}"


@dataclass(frozen=True)
class Over:
    """The end of a game: "won", "lost", "draw" or a side's name, and a sentence on why."""

    result: str
    reason: str


Prompt = Choice | Text | Roll | Draw
Answer = str | Rolled | Card
"""What the rules receive: a str for a Choice or Text, Rolled for a Roll, a Card for a Draw."""
