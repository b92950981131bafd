from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Rolled
from lonegeneral.lab.activation import activation_odds
from lonegeneral.rules.tracks.attempt import Attempt, CardMeaning, outcomes, read_roll
from lonegeneral.rules.tracks.odds import chosen_odds, off_track_odds


@pytest.mark.parametrize(
    ("number", "dice", "actions", "turnover"),
    [
        (1, [1, 0, 0], 0.5, 0),
        (2, [0.81, 0.18, 0.01], 0.6, 0.05),
        (5, [0.36, 0.48, 0.16], 0.9, 0.2),
        (8, [0.09, 0.42, 0.49], 1.2, 0.35),
        (10, [0.01, 0.18, 0.81], 1.4, 0.45),
    ],
)
def test_the_table_of_odds_for_quality_4(number, dice, actions, turnover):
    expected = {"dice": dice, "actions": actions, "turnover": turnover}
    assert activation_odds(number, 4).summary() == expected


@pytest.mark.parametrize(
    ("attempt", "bonus", "odds"),
    [
        (
            Attempt("A", 0, 3, None, CardMeaning.OFF_TRACK, aggressiveness=7),
            0,
            off_track_odds(7, 3),
        ),
        (
            Attempt("A", 0, 2, None, CardMeaning.OFF_TRACK, aggressiveness=1),
            1,
            off_track_odds(1, 2, 1),
        ),
        (Attempt("A", 0, 6, None, CardMeaning.ON_TRACK, chosen=3), 1, chosen_odds(3, 6, 1)),
    ],
)
def test_the_odds_and_the_outcomes_on_offer_are_those_of_every_roll(attempt, bonus, odds):
    every = product(*(range(1, sides + 1) for sides in attempt.to_roll))
    rolls = [read_roll(attempt, Rolled(faces), bonus) for faces in every]
    earned = Counter(roll.actions for roll in rolls)
    assert odds.earned == tuple(Fraction(earned[count], len(rolls)) for count in range(4))
    assert odds.turnover == Fraction(sum(roll.turnover for roll in rolls), len(rolls))
    assert set(outcomes(attempt)) == {(roll.actions, roll.failures) for roll in rolls}


@pytest.mark.parametrize(("number", "quality"), [(0, 4), (11, 4), (5, 1), (5, 7), ("x", 4)])
def test_numbers_out_of_range_are_refused(number, quality):
    with pytest.raises(InputError, match="whole number from"):
        activation_odds(number, quality)
