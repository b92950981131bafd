from dataclasses import replace

import pytest

from lonegeneral.engine.errors import InputError
from tests.tracks.games import BLUE, RED, TracksGame


def test_removing_the_last_unmarked_model_ends_the_turn():
    game = TracksGame().answer("Anvil 2S 1/0 Brick 3S 1/0 Cobra 4S 1/0").do("remove", "dingo")
    assert (game["turn"], game["side"], game["marked"]) == (2, "Red", [])
    assert "leaves Blue at half strength" in game.told


def test_removing_a_sides_last_unmarked_model_passes_the_initiative():
    assert TracksGame().answer("Anvil 2S 1/0").do("remove", "Brick")["side"] == "Blue"


def test_removing_the_chosen_model_drops_its_attempt_and_spends_its_card():
    game = TracksGame().answer("Anvil 2H").do("remove", "Anvil")
    assert (game.prompt.id, game.options, game["cards_left"]) == ("model", ["Brick"], 53)


def test_a_side_with_no_models_loses_unless_it_is_reinforced():
    game = TracksGame().do("remove", "Anvil").do("remove", "Brick")
    assert (game.prompt.result, game.told) == (
        "Blue",
        "Brick is removed. No models are left for Red. Victory to Blue.",
    )
    assert game.do("add", "Second", "Emu").prompt.result == "Blue"
    assert game.do("add", "First", "Flint").prompt.id == "model"


def test_an_added_model_acts_in_this_turn_with_its_units_quality_or_its_own():
    game = TracksGame().do("add", "First", "Emu").do("add", "first", "Flint", "2", "5")
    assert game.options == ["Anvil", "Brick", "Emu", "Flint"]
    assert [game.state.field.model(name).quality for name in ("Emu", "Flint")] == [4, 2]
    assert game.state.combat["Flint"] == 5
    assert game.do("add", "First").do("add", "First").options[-2:] == ["Red 1", "Red 2"]


@pytest.mark.parametrize("command", [("add", "First", "COBRA"), ("rename", "Anvil", "cobra")])
def test_a_models_name_stays_unique(command):
    with pytest.raises(InputError, match="already a model called"):
        TracksGame().do(*command)


def test_marks_can_be_corrected():
    game = TracksGame().do("mark", "Anvil").do("mark", "Brick")
    assert game["side"] == "Blue"
    assert game.do("unmark", "Anvil").do("pass").options == ["Anvil"]


def test_a_renamed_model_keeps_its_attempt_its_leader_and_its_combat():
    game = TracksGame().do("leader", "Anvil", "in").answer("Anvil 2H 1")
    game.do("rename", "Anvil", "Old", "Iron").answer("3")
    assert game["last"] == {"model": "Old Iron", "dice": 1, "actions": 1, "turnover": False}
    assert (game["marked"], game.state.combat["Old Iron"]) == (["Old Iron"], 3)


def test_a_corrected_quality_counts_for_the_roll_in_hand():
    assert (
        TracksGame().answer("Anvil 2H 1").do("quality", "Anvil", "2").answer("2")["last"]["actions"]
    )


@pytest.mark.parametrize("typed", ["S C", "sc", "spades, Clubs", "♠♣", "S,C"])
def test_suits_can_be_changed(typed):
    game = TracksGame().do("suits", "First", typed)
    assert game.state.field.units[0].suits == ("S", "C")
    assert game.answer("Anvil 2C").prompt.id == "dice"


@pytest.mark.parametrize(
    ("typed", "cause"), [("HDCS", "at most three"), ("HH", "twice"), ("stars", "not a suit")]
)
def test_impossible_suits_are_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        TracksGame().do("suits", "First", typed)


def test_units_of_the_same_name_are_told_apart_by_their_side():
    blue = replace(BLUE, unit=(replace(BLUE.unit[0], name="First"),))
    game = TracksGame(side=(RED, blue)).do("suits", "First (Blue)", "D").do("suits", "First (Red)")
    assert [unit.suits for unit in game.state.field.units] == [(), ("D",)]


def test_aggressiveness_and_turnovers_can_change_in_play():
    game = TracksGame().do("aggressiveness", "Red", "3").do("turnovers", "harsh")
    game.answer("Anvil KS 1,1,1,2,3")
    assert (game["last"]["dice"], game["marked"]) == (2, ["Anvil", "Brick"])


@pytest.mark.parametrize(
    ("command", "result"),
    [
        (("concede",), "Blue"),
        (("concede", "blue"), "Red"),
        (("end", "Red"), "Red"),
        (("end", "draw"), "draw"),
    ],
)
def test_the_player_ends_the_game(command, result):
    assert TracksGame().do(*command).prompt.result == result
