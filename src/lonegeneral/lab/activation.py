"""The exact odds of an activation, for one Quality: on every card, and on every free choice."""

from dataclasses import dataclass

from lonegeneral.engine.text import whole_number
from lonegeneral.rules.tracks.attempt import MOST_DICE
from lonegeneral.rules.tracks.forces import AGGRESSIVENESS, QUALITY
from lonegeneral.rules.tracks.odds import Odds, chosen_odds, off_track_odds


@dataclass(frozen=True)
class ActivationOdds:
    aggressiveness: int
    quality: int
    off_track: dict[int, Odds]
    """By the card's number."""
    chosen: dict[int, Odds]
    """By the number of dice."""

    @property
    def asked(self) -> Odds:
        return self.off_track[self.aggressiveness]

    def summary(self) -> dict[str, object]:
        """What scripts see."""
        return {
            "dice": [float(chance) for chance in self.asked.dice],
            "actions": float(self.asked.actions),
            "turnover": float(self.asked.turnover),
        }


def activation_odds(aggressiveness: int | str, quality: int | str) -> ActivationOdds:
    """The odds for a card of this number that is off the track, among all the others."""
    number = whole_number(
        str(aggressiveness), "the aggressiveness", AGGRESSIVENESS[0], AGGRESSIVENESS[-1]
    )
    needs = whole_number(str(quality), "the Quality", QUALITY[0], QUALITY[-1])
    return ActivationOdds(
        number,
        needs,
        {each: off_track_odds(each, needs) for each in AGGRESSIVENESS},
        {dice: chosen_odds(dice, needs) for dice in range(1, MOST_DICE + 1)},
    )
