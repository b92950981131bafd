"""A scenario played by the built-in player on one working field, with no states or prompts.

It is the game of `players.play`, roll for roll, in a fraction of the time, and needs no NumPy.

Manual: pool.md, "Generated missions".
"""

from dataclasses import dataclass

from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.prompts import Rolled
from lonegeneral.rules.pool import loop, optional, outcomes, tactics
from lonegeneral.rules.pool.events import Acted, Fought, Ticked
from lonegeneral.rules.pool.field import Field, deploy
from lonegeneral.rules.pool.rules import usual_dice
from lonegeneral.rules.pool.state import Declaration, Ending, PoolSetup

_HARMLESS = (Acted, Fought, Ticked)
"""Events after which the same actions are offered again."""


@dataclass(frozen=True)
class Trial:
    """How a game ended, and the furthest that its clock ran before then."""

    ending: Ending
    clock: int


def contact_dice(setup: PoolSetup, stream: Stream) -> Dice:
    """What draws a simulated game's contacts. Where there are none, it takes no chance."""
    return Dice(stream.below(2**48) if setup.scenario and setup.scenario.contacts else 0)


class Trials:
    """Games of one scenario. They share what was offered in each position that they came to."""

    def __init__(self, setup: PoolSetup) -> None:
        self.setup, self.opening = setup, deploy(setup)
        self._offers: dict[object, _Offer] = {}

    def play(self, stream: Stream) -> Trial:
        setup, deck = self.setup, stream.shuffled(loop.DECK)
        field = Field(setup, self.opening, contact_dice(setup, stream))
        offer, clock = self._offer(field), 0
        while deck:
            card = deck.pop()
            field.pool += loop.added(card)
            dice = usual_dice(setup, field.clock, field.pool, card, deck, offer.free)
            field.pool -= dice
            success = loop.succeeds(stream.dice(dice + offer.free))
            field.failures += not success
            theirs = None if success else offer.theirs(field)
            needed = outcomes.fight_needed(field, offer.mine if success else theirs)
            fight = Rolled(stream.dice(1)) if needed else None
            softened = optional.usually_softens(field, theirs, fight)
            if ending := outcomes.resolve(field, offer.mine, theirs, success, fight, softened):
                return Trial(ending, clock)
            clock = max(clock, field.clock)
            if not all(isinstance(event, _HARMLESS) for event in field.events):
                offer = self._offer(field)
            field.events.clear()
        return Trial("deck", clock)

    def _offer(self, field: Field) -> "_Offer":
        figures = [(p.zone, p.status, p.wounds, p.guarded, p.spent) for p in field.figures]
        position = (*figures, *field.progress)
        offer = self._offers.get(position)
        if offer is None:
            offer = self._offers[position] = _Offer(field)
        return offer


class _Offer:
    """The enemy's half is worked out only once a roll has failed."""

    def __init__(self, field: Field) -> None:
        self.mine = tactics.suggested(field)
        self.free = optional.free_dice(field, self.mine)
        self._theirs: list[Declaration | None] = []

    def theirs(self, field: Field) -> Declaration | None:
        self._theirs = self._theirs or [tactics.equivalent(field, self.mine)]
        return self._theirs[0]
