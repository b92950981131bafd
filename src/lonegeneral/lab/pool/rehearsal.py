"""How far a game with figures is from either end, found by rehearsing it under the real rules.

A rehearsal plays the offered declarations with dice of its own. It has no deck, and knows nothing
of the game's seed.
"""

from dataclasses import dataclass

from lonegeneral.engine.dice import Stream
from lonegeneral.engine.prompts import Rolled
from lonegeneral.rules.pool import declaring, outcomes, tactics
from lonegeneral.rules.pool.events import Acted, Fought, Ticked
from lonegeneral.rules.pool.field import Field
from lonegeneral.rules.pool.loop import DECK
from lonegeneral.rules.pool.state import WINS, Ending, PoolSetup, PoolState

_SUCCESS_RATE = 0.4
_MOST_REHEARSALS = 12
_FAR = len(DECK) + 1


@dataclass(frozen=True)
class Race:
    """The game is won with `needed` more successes, unless `fatal` more failures come first."""

    needed: int
    fatal: int = _FAR


def races(setup: PoolSetup, state: PoolState, needed: int | None, effort: int) -> list[Race]:
    """Guesses at the race from here: as many as `effort` rehearsed exchanges allow.

    `needed` is given unless a scenario decides it.
    """
    if not setup.setting:
        assert needed is not None
        return [Race(needed)]
    found: list[Race] = []
    while effort > 0 and len(found) < _MOST_REHEARSALS:
        rehearsal = _Rehearsal(setup, state, needed, len(found))
        found.append(rehearsal.race())
        effort -= len(rehearsal.outcomes)
    return found


class _Rehearsal:
    def __init__(self, setup: PoolSetup, state: PoolState, needed: int | None, number: int) -> None:
        self.setup, self.state, self.needed = setup, state, needed
        self.tie_breaks = Stream(("rehearsal", number))
        self.outcomes: list[bool] = []
        self.standing: declaring.Pair | None = None
        self.fights = self.tie_breaks.dice(3 * _FAR)

    def race(self) -> Race:
        """Play to one end. Then take back the last exchange, and see how far off the other was."""
        field = Field(self.setup, self.state)
        ending = None
        while not ending and len(self.outcomes) < _FAR:
            self.outcomes.append(self.tie_breaks.random() < _SUCCESS_RATE)
            before = field.copy()
            ending = self._exchange(field)
        won = ending in WINS
        played = self.outcomes[:]
        self.outcomes.pop()
        self.standing = None
        ending = None
        while not ending and self.outcomes.count(not won) < _FAR:
            self.outcomes.append(not won)
            ending = self._exchange(before)
        winning, losing = (played, self.outcomes) if won else (self.outcomes, played)
        needed = winning.count(True) if won or ending in WINS else _FAR
        return Race(needed, max(1, losing.count(False)))

    def _exchange(self, field: Field) -> Ending | None:
        state, success = self.state, self.outcomes[-1]
        if len(self.outcomes) == 1 and state.phase != "declare" and state.my_deed:
            mine, theirs = state.my_deed, state.their_deed
        elif self.standing:
            mine, theirs = self.standing
        elif success and field.scenario:
            mine, theirs = tactics.suggested(field), None  # the enemy's half will not be needed
        else:
            mine, theirs = self.standing = declaring.offered(field, state)
        field.failures += not success
        fight = Rolled((self.fights[len(self.outcomes)],))
        ending = outcomes.resolve(field, mine, theirs, success, fight)
        if not all(isinstance(event, Acted | Fought | Ticked) for event in field.events):
            self.standing = None  # the offer holds only while no figure or stage has changed
        field.events.clear()
        return "goal" if self.outcomes.count(True) == self.needed else ending
