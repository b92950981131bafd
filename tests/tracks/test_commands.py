from dataclasses import replace

import pytest

from lonegeneral.engine.errors import InputError
from tests.tracks.table import BLUE, RED, Table


def test_removing_the_last_unmarked_model_ends_the_turn():
    table = Table().answer("Anvil 2S 1/0 Brick 3S 1/0 Cobra 4S 1/0").do("remove", "dingo")
    assert (table["turn"], table["side"], table["marked"]) == (2, "Red", [])
    assert "leaves Blue at half strength" in table.told


def test_removing_a_sides_last_unmarked_model_passes_the_initiative():
    assert Table().answer("Anvil 2S 1/0").do("remove", "Brick")["side"] == "Blue"


def test_removing_the_chosen_model_drops_its_attempt_and_spends_its_card():
    table = Table().answer("Anvil 2H").do("remove", "Anvil")
    assert (table.prompt.id, table.options, table["cards_left"]) == ("model", ["Brick"], 53)


def test_a_side_with_no_models_loses_unless_it_is_reinforced():
    table = Table().do("remove", "Anvil").do("remove", "Brick")
    assert (table.prompt.result, table.told) == (
        "Blue",
        "Brick is removed. No models are left for Red. Victory to Blue.",
    )
    assert table.do("add", "Second", "Emu").prompt.result == "Blue"
    assert table.do("add", "First", "Flint").prompt.id == "model"


def test_an_added_model_acts_in_this_turn_with_its_units_quality_or_its_own():
    table = Table().do("add", "First", "Emu").do("add", "first", "Flint", "2", "5")
    assert table.options == ["Anvil", "Brick", "Emu", "Flint"]
    assert [table.game.field.model(name).quality for name in ("Emu", "Flint")] == [4, 2]
    assert table.game.combat["Flint"] == 5
    assert table.do("add", "First").do("add", "First").options[-2:] == ["Red 1", "Red 2"]


@pytest.mark.parametrize("command", [("add", "First", "COBRA"), ("rename", "Anvil", "cobra")])
def test_a_models_name_stays_unique(command):
    with pytest.raises(InputError, match="already a model called"):
        Table().do(*command)


def test_marks_can_be_corrected():
    table = Table().do("mark", "Anvil").do("mark", "Brick")
    assert table["side"] == "Blue"
    assert table.do("unmark", "Anvil").do("pass").options == ["Anvil"]


def test_a_renamed_model_keeps_its_attempt_its_leader_and_its_combat():
    table = Table().do("leader", "Anvil", "in").answer("Anvil 2H 1")
    table.do("rename", "Anvil", "Old", "Iron").answer("3")
    assert table["last"] == {"model": "Old Iron", "dice": 1, "actions": 1, "turnover": False}
    assert (table["marked"], table.game.combat["Old Iron"]) == (["Old Iron"], 3)


def test_a_corrected_quality_counts_for_the_roll_in_hand():
    assert Table().answer("Anvil 2H 1").do("quality", "Anvil", "2").answer("2")["last"]["actions"]


@pytest.mark.parametrize("typed", ["S C", "sc", "spades, Clubs", "♠♣", "S,C"])
def test_suits_can_be_changed(typed):
    table = Table().do("suits", "First", typed)
    assert table.game.field.units[0].suits == ("S", "C")
    assert table.answer("Anvil 2C").prompt.id == "dice"


@pytest.mark.parametrize(
    ("typed", "cause"), [("HDCS", "at most three"), ("HH", "twice"), ("stars", "not a suit")]
)
def test_impossible_suits_are_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        Table().do("suits", "First", typed)


def test_units_of_the_same_name_are_told_apart_by_their_side():
    blue = replace(BLUE, unit=(replace(BLUE.unit[0], name="First"),))
    table = Table(side=(RED, blue)).do("suits", "First (Blue)", "D").do("suits", "First (Red)")
    assert [unit.suits for unit in table.game.field.units] == [(), ("D",)]


def test_aggressiveness_and_turnovers_can_change_in_play():
    table = Table().do("aggressiveness", "Red", "3").do("turnovers", "harsh")
    table.answer("Anvil KS 1,1,1,2,3")
    assert (table["last"]["dice"], table["marked"]) == (2, ["Anvil", "Brick"])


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
    assert Table().do(*command).prompt.result == result
