"""What a mission says of itself, and what giving it up is worth."""

from dataclasses import replace

import pytest

from lonegeneral.engine.commands import Do
from lonegeneral.rules.campaign.missions.platoon import PAY_FOR_A_LOSS, PAY_FOR_A_WIN
from lonegeneral.rules.campaign.state import StoryModifiers
from lonegeneral.story.campaign.members import command_text
from tests.campaign.helpers import Game, history_for


@pytest.mark.parametrize(
    ("command", "side", "rp"),
    [("concede", 0, 0), ("concede", 1, PAY_FOR_A_WIN), ("end", 1, PAY_FOR_A_LOSS)],
)
def test_a_platoon_is_not_paid_for_conceding(command, side, rp):
    game = Game(history_for("Ironsides")).act("1", Do("table"))
    name = game.state.mission.game.setup.scenario.side[side].name
    assert game.act(Do(command, (name,)), "go").state.last.rp == rp


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_briefing_gives_the_difficulty_of_its_own_job(level):
    """The first job of a hard campaign is no hard mission."""
    game = Game(replace(history_for("free-company"), difficulty=level)).act("1", "march")
    expected = {"easy": "easy", "hard": "normal"}[level]
    assert game.state.mission.game.setup.scenario.difficulty == expected


def test_the_muster_gives_the_command_track_that_the_battle_will_have():
    game = Game(history_for("Ironsides")).act("1")
    assert "this battle" not in command_text(game.setup, game.state)
    game.set(modifiers=StoryModifiers(combat=-3))
    assert command_text(game.setup, game.state).endswith(", but none in this battle.")
    assert not game.act("march").state.mission.game.setup.scenario.side[0].suits
