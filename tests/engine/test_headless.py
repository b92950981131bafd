"""The playtests' loop, held to the runner that plays a saved game."""

import pytest

from lonegeneral.engine import headless
from lonegeneral.engine.dealer import Dealer
from lonegeneral.engine.dice import Dice, Stream, tie_breaks_at
from lonegeneral.engine.runner import Runner
from lonegeneral.play import pool
from lonegeneral.rules.pool.events import Decided
from lonegeneral.rules.pool.rules import PoolRules
from scripts.harness import SAMPLES, new_game

WITH_AN_END = [name for name in SAMPLES if name != "tracks"]


@pytest.mark.parametrize("sample", WITH_AN_END)
def test_a_headless_game_is_the_game_that_the_runner_plays(store, sample):
    rules = new_game(store, "g", SAMPLES[sample], 1).rules
    runner = Runner(rules, 3)
    steps = [runner.start()]
    steps += runner.play_out(steps[0])
    events = [event for step in steps for event in step.events]
    assert headless.play(rules, Dealer(Dice(3))) == (steps[-1].state, events)


def test_the_policy_makes_the_choices():
    def one_die(state, tie_breaks):
        return "" if state.phase == "declare" else "1"

    _, events = headless.play(PoolRules(pool.setup(30)), Dealer(Dice(1)), one_die)
    assert {len(event.faces) for event in events if isinstance(event, Decided)} - {0} == {1}


def test_tie_breaks_keep_the_place_that_saved_games_were_played_with():
    assert tie_breaks_at(7, 2).dice(20) == Stream((7, "whim", 2)).dice(20)
