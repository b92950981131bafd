"""Campaigns saved in format 1 gain what this release would have stored."""

import pytest

from lonegeneral.play.session import Session
from lonegeneral.rules.campaign.events import Fought
from lonegeneral.rules.campaign.grimdark import result_of
from tests.saves.test_released import unpack


@pytest.mark.parametrize("name", ["campaign", "campaign-mixed", "campaign-original"])
def test_each_old_battle_has_the_result_that_it_would_give_today(store, name):
    game = Session.named(unpack(1, store), f"{name} ended")
    battles = [
        (event.result, step.state.current_battle)
        for step in game.steps()
        for event in step.events
        if isinstance(event, Fought)
    ]
    assert len(battles) == game.state.fought > 0
    for result, battle in battles:
        showdown = game.setup.extras.commander and battle.number == game.setup.battles
        assert result == result_of(battle.forces, battle.state, showdown)
