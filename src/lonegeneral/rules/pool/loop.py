"""The deck and the pool: the numbers behind one exchange.

Manual: pool.md, "An exchange", "The odds".
"""

from collections.abc import Sequence
from fractions import Fraction

from lonegeneral.engine.cards import Card, deck

DECK = deck(highest=10)
STARTING_POOL = 10
MOST_DICE = STARTING_POOL + sum(card.value for card in DECK if card.is_red)
"""All the dice that a whole game has to spend."""
LARGEST_POOL = 500
"""Far beyond any real game. Special rules stop adding dice here, so that choices stay finite."""
EXCHANGES_A_TICK = 3
"""How long the built-in player expects each step of a scenario's clock to last."""
MOST_FREE_DICE = 2
"""What outnumbering can add to a roll."""
SOFTENING_DICE = 2
"""What it costs to soften a blow."""


def added(card: Card) -> int:
    """A red card adds its value to the pool, usable at once."""
    return card.value if card.is_red else 0


def unlocked(pool: int, card: Card) -> int:
    """Dice that may be rolled: a black card locks its value in dice, for this roll only."""
    return max(0, pool - card.value) if card.is_black else pool


def succeeds(faces: Sequence[int]) -> bool:
    """Any 6 and the player's action happens. Extra sixes do nothing."""
    return 6 in faces


def success_chance(dice: int) -> Fraction:
    return 1 - Fraction(5, 6) ** dice


def lockout_chance(pool: int, cards: Sequence[Card]) -> Fraction:
    """The chance that the next of these cards leaves no die to roll."""
    locking = sum(not unlocked(pool + added(card), card) for card in cards)
    return Fraction(locking, len(cards) or 1)


def even_share(pool: int, cards: Sequence[Card], exchanges: float) -> int:
    """The rule of thumb: the pool and the red pips to come, spread over the exchanges to play.

    `exchanges` counts this one, whose card has already left `cards`.
    """
    to_come = sum(map(added, cards)) * (exchanges - 1) / (len(cards) or 1)
    return max(1, round((pool + to_come) / exchanges))
