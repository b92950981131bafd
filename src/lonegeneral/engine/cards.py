"""Playing cards."""

import re
from dataclasses import dataclass

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import quote

SUITS = {"H": "hearts", "D": "diamonds", "C": "clubs", "S": "spades"}
SYMBOLS = {"H": "♥", "D": "♦", "C": "♣", "S": "♠"}
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_TYPED = re.compile(r"(10|[1-9AJQKT])(?:OF)?([HDCS])")
_SPELLINGS = {
    **{name.upper(): suit for suit, name in SUITS.items()},
    **{symbol: suit for suit, symbol in SYMBOLS.items()},
    **{"ACE": "A", "JACK": "J", "QUEEN": "Q", "KING": "K", "\ufe0f": ""},
}


@dataclass(frozen=True, order=True)
class Card:
    """A card. Its value runs from 1 (ace) to 13 (king); a Joker has value 0 and no suit."""

    value: int
    suit: str

    @property
    def is_joker(self) -> bool:
        return not self.suit

    @property
    def is_red(self) -> bool:
        return self.suit in ("H", "D")

    @property
    def is_black(self) -> bool:
        return self.suit in ("C", "S")

    @property
    def is_face(self) -> bool:
        return self.value > 10

    @property
    def rank(self) -> str:
        return "" if self.is_joker else RANKS[self.value - 1]

    @property
    def short(self) -> str:
        """For display: "7♥"."""
        return "Joker" if self.is_joker else self.rank + SYMBOLS[self.suit]

    @property
    def name(self) -> str:
        """In words: "queen of hearts"."""
        words = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
        rank = words.get(self.rank, self.rank)
        return "Joker" if self.is_joker else f"{rank} of {SUITS[self.suit]}"

    def __str__(self) -> str:
        """As typed and stored: "7H"."""
        return "joker" if self.is_joker else self.rank + self.suit


JOKER = Card(0, "")


def deck(highest: int = 13, jokers: int = 0) -> tuple[Card, ...]:
    """The cards of a deck, in no secret order: a draw picks from those that are left."""
    cards = tuple(Card(value, suit) for suit in SUITS for value in range(1, highest + 1))
    return cards + (JOKER,) * jokers


def without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    """The cards left once one is drawn."""
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def parse_card(text: str) -> Card:
    """A card as typed: 7H, 10s, AC, queen of diamonds, joker."""
    typed = "".join(text.upper().split())
    if typed == "JOKER":
        return JOKER
    for spelling, letter in _SPELLINGS.items():
        typed = typed.replace(spelling, letter)
    match = _TYPED.fullmatch(typed)
    if not match:
        raise InputError(
            f"{quote(text)} is not a card. Type a rank (A, 2 to 10, J, Q, K) and a suit "
            "(H, D, C, S), such as 7H or 10S, or joker."
        )
    rank = {"1": "A", "T": "10"}.get(match[1], match[1])
    return Card(RANKS.index(rank) + 1, match[2])
