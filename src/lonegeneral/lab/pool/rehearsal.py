"""How far a game with figures is from either end, found by rehearsing it under the real rules.

A rehearsal takes the offered declarations and the built-in player's dice. It shuffles the cards
that are left for itself, and knows nothing of the game's seed. Rehearsal number n has the same luck
on each card from any position, so what sets two positions apart is not drowned by chance.
"""

from dataclasses import dataclass
from functools import cache
from itertools import count

from lonegeneral.engine.cards import Card
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.prompts import Rolled
from lonegeneral.lab.pool.solver import SUCCESS
from lonegeneral.rules.pool import declaring, loop, optional, outcomes, tactics
from lonegeneral.rules.pool.events import Acted, Fought, Ticked
from lonegeneral.rules.pool.field import Field
from lonegeneral.rules.pool.rules import usual_dice
from lonegeneral.rules.pool.state import WINS, Ending, PoolSetup, PoolState

_MOST_REHEARSALS = 200
_FAR = len(loop.DECK) + 1


@dataclass(frozen=True)
class Race:
    """The game is won with `needed` more successes, unless `fatal` more failures come first."""

    needed: int
    fatal: int = _FAR


@dataclass(frozen=True)
class Rehearsed:
    """Each rehearsal's race, and the mean that a failure adds to the clock and a card's action to
    the pool. `free` is the share of rolls with no free die, with one, and so on."""

    races: list[Race]
    ticks: float = 0
    dice: float = 0
    free: tuple[float, ...] = ()


def rehearse(setup: PoolSetup, state: PoolState, needed: int | None, effort: int) -> Rehearsed:
    """Rehearse for as long as `effort`, in exchanges times figures, allows; at least once.

    The next roll is on the next card: an action that waits for its Fight die is carried out first,
    and is no part of the race. `needed` is given unless a scenario decides it.
    """
    if not setup.setting:
        assert needed is not None
        return Rehearsed([Race(needed)])
    races: list[Race] = []
    cards = failures = ticks = dice = 0
    free: list[int] = []
    while effort > 0 and len(races) < _MOST_REHEARSALS:
        rehearsal = _Rehearsal(setup, state, needed, _luck(len(races)))
        races.append(rehearsal.race())
        effort -= rehearsal.exchanges * len(state.figures)
        cards, failures = cards + len(rehearsal.rolls), failures + rehearsal.rolls.count(False)
        ticks, dice = ticks + rehearsal.ticks, dice + rehearsal.dice
        free += rehearsal.free
    shares = (free.count(n) / len(free) for n in range(loop.MOST_FREE_DICE + 1) if any(free))
    return Rehearsed(races, ticks / (failures or 1), dice / (cards or 1), tuple(shares))


@dataclass(frozen=True)
class _Luck:
    """A whole deck, and for each exchange a number that settles its roll, and a Fight die.

    Its own `dice` draw the contacts.
    """

    deck: list[Card]
    rolls: list[float]
    fights: list[Rolled]
    dice: Dice


@cache
def _luck(number: int) -> _Luck:
    """Every other one mirrors the one before, so that good and bad luck come in equal parts."""
    dice = Dice(Stream(("rehearsed contacts", number)).below(2**48))
    if number % 2:
        luck = _luck(number - 1)
        fights = [Rolled((7 - fight.faces[0],)) for fight in luck.fights]
        return _Luck(luck.deck[::-1], [1 - roll for roll in luck.rolls], fights, dice)
    stream = Stream(("rehearsal", number))
    rolls = [stream.random() for _ in range(_FAR)]
    deck = stream.shuffled(loop.DECK)
    return _Luck(deck, rolls, [Rolled((n,)) for n in stream.dice(_FAR)], dice)


class _Rehearsal:
    def __init__(self, setup: PoolSetup, state: PoolState, needed: int | None, luck: _Luck) -> None:
        self.setup, self.state, self.needed, self.luck = setup, state, needed, luck
        self.field = Field(setup, state, luck.dice)
        self.standing: declaring.Pair | None = None
        self.declared = state.my_deed if state.phase != "declare" else None
        self.rolls: list[bool] = []
        self.free: list[int] = []
        self.exchanges = self.ticks = self.dice = 0

    def race(self) -> Race:
        """Play to one end. Then take back the last exchange, and see how far off the other was."""
        state = self.state
        if state.phase == "fight":
            self.field.failures -= not state.success
            ending = self._exchange(bool(state.success), state.drawn)
            if ending or self.needed == 0:
                return Race(0) if ending in WINS or self.needed == 0 else Race(_FAR, 0)
        ending, before = self._play_the_deck()
        successes, failures = self.rolls.count(True), self.rolls.count(False)
        if not ending:
            return Race(self._successes_to_win(successes))
        self.field, self.standing = before, None
        if ending in WINS:
            return Race(successes, self._failures_to_lose(self.rolls[:-1]))
        return Race(self._successes_to_win(self.rolls[:-1].count(True)), max(1, failures))

    def _play_the_deck(self) -> tuple[Ending | None, Field]:
        """How it ended, unless the cards ran out, and the field before the last exchange."""
        field, left = self.field, set(self.state.cards)
        deck = [card for card in self.luck.deck if card in left]
        ending, before, clock = None, field, field.clock
        while deck and not ending:
            card = deck.pop()
            number = len(loop.DECK) - len(deck)
            field.pool += loop.added(card)
            free = optional.free_dice(field, self._pair()[0]) if self.setup.outnumbering else 0
            self.free.append(free)
            dice = usual_dice(self.setup, field.clock, field.pool, card, deck, free)
            field.pool -= dice
            self.rolls.append(self.luck.rolls[number] < float(SUCCESS[dice + free]))
            before = field.copy()
            ending = self._exchange(self.rolls[-1], number)
            self.dice += field.pool - before.pool
            if self.rolls.count(True) == self.needed:
                ending = "goal"
        self.ticks = field.clock - clock
        return ending, before

    def _successes_to_win(self, so_far: int) -> int:
        if self.needed:
            return self.needed
        for successes in range(so_far + 1, _FAR):
            if ending := self._exchange(True, successes):
                return successes if ending in WINS else _FAR
        return _FAR

    def _failures_to_lose(self, so_far: list[bool]) -> int:
        """Failures that the deck has no room for do not matter."""
        for more in count(1):
            number = self.state.drawn + len(so_far) + more
            if number >= len(loop.DECK):
                break
            if ending := self._exchange(False, number):
                return _FAR if ending in WINS else so_far.count(False) + more
        return _FAR

    def _pair(self, success: bool = False) -> declaring.Pair:
        if self.declared and not self.exchanges:
            return self.declared, self.state.their_deed
        if not self.standing and success and self.field.scenario:
            return tactics.suggested(self.field), None  # the enemy's half will not be needed
        self.standing = self.standing or declaring.offered(self.field, self.state)
        return self.standing

    def _exchange(self, success: bool, number: int) -> Ending | None:
        field, fight = self.field, self.luck.fights[number]
        mine, theirs = self._pair(success)
        softened = not success and optional.usually_softens(field, theirs, fight)
        self.exchanges += 1
        field.failures += not success
        ending = outcomes.resolve(field, mine, theirs, success, fight, softened)
        if not all(isinstance(event, Acted | Fought | Ticked) for event in field.events):
            self.standing = None  # the offer holds only while no figure or stage has changed
        field.events.clear()
        return ending
