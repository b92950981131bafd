import pytest

from lonegeneral.engine.cards import parse_card
from lonegeneral.engine.dice import Dice
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Rolled
from lonegeneral.rules.tracks import activation
from lonegeneral.rules.tracks.events import Passed, TurnEnded
from lonegeneral.rules.tracks.field import Model, Side, Unit
from lonegeneral.rules.tracks.track import command_track
from tests.tracks.table import Table


@pytest.mark.parametrize(
    ("gear", "suits"),
    [("basic", (0, 0, 1)), ("networked", (0, 1, 2)), ("revolutionary", (1, 2, 3))],
)
def test_gear_fills_the_track_and_the_leader_changes_it_by_one(gear, suits):
    tracks = [command_track(gear, leader) for leader in ("inept", "trained", "gifted")]
    assert tuple(len(set(track)) for track in tracks) == suits


def test_the_sides_roll_off_to_start_and_reroll_ties():
    openings = [Table(seed, first=None).steps[0].events[0] for seed in range(40)]
    assert {opened.side for opened in openings} == {0, 1}
    assert any(len(opened.rolls) > 1 for opened in openings)
    for opened in openings:
        *ties, decider = opened.rolls
        assert all(ours == theirs for ours, theirs in ties)
        assert decider[opened.side] > decider[1 - opened.side]


def test_the_worked_example():
    table = Table().answer("Anvil 7S 5,2,3,7,6")
    assert table["last"] == {"model": "Anvil", "dice": 2, "actions": 1, "turnover": False}
    assert (table["side"], table["marked"], table["cards_left"]) == ("Red", ["Anvil"], 53)
    assert table.told == (
        "Anvil rolls 5 and 3 (a d10’s 7 discards a 2), needing 4+: 1 action, 1 failure."
    )


@pytest.mark.parametrize("card", ["2H", "KH", "AH"])
def test_a_suit_on_the_track_lets_the_player_choose_the_dice(card):
    table = Table().answer(f"Anvil {card}")
    assert (table.prompt.id, table.options) == ("dice", ["1", "2", "3"])
    assert table.answer("2").options == ["2/0", "1/1", "0/2"]
    assert table.answer("4,3")["last"]["actions"] == 1


def test_a_face_card_off_the_track_is_the_sides_aggressiveness():
    assert Table().answer("Anvil QS 4,4,4,6,7")["last"]["dice"] == 2
    assert Table(first="Blue").answer("Cobra KS 4,4,4,2,7")["last"]["dice"] == 1


def test_an_ace_discards_both_paired_dice():
    table = Table().answer("Anvil AS")
    assert table.options == ["1/0", "0/1"]
    with pytest.raises(InputError, match="1/0 or 0/1"):
        table.answer("2/0")
    assert table.answer("6,6,6,1,1")["last"]["dice"] == 1


def test_a_d10s_zero_is_ten():
    assert Table().answer("Anvil 10S 6,6,1,9,0")["last"]["dice"] == 2


def test_each_model_rolls_against_its_own_quality():
    table = Table(first="Blue").answer("Dingo 9S 2,2,1,1,1")
    assert table["last"]["actions"] == 2


def test_a_one_always_fails_even_with_a_leader():
    table = Table(first="Blue").do("leader", "Dingo", "in").answer("Dingo 9S 1,2,6,1,1")
    assert table["last"]["actions"] == 2


def test_two_failures_keep_the_action_and_pass_the_initiative():
    table = Table().answer("Anvil 9S 1/2")
    assert table["last"] == {"model": "Anvil", "dice": 3, "actions": 1, "turnover": True}
    assert table.options == ["Cobra", "Dingo"]
    assert table.answer("Cobra 8S 0/2").options == ["Brick"]


def test_a_harsh_turnover_costs_the_unmarked_models_their_go():
    table = Table(harsh_turnovers=True).answer("Anvil 9S 1/2")
    assert (table["side"], table["marked"]) == ("Blue", ["Anvil", "Brick"])
    table.answer("Cobra 8S 0/2")
    assert (table["turn"], table["side"], table["marked"]) == (2, "Red", [])


def test_a_side_with_nobody_left_passes_and_a_turnover_against_it_changes_nothing():
    table = Table().answer("Anvil 2S 1/0 Brick 3S 1/0")
    assert table["side"] == "Blue"
    assert table.answer("Cobra 9S 0/3").options == ["Dingo"]


def test_the_side_that_did_not_make_the_last_attempt_starts_the_next_turn():
    table = Table().answer("Anvil 2S 0/2 Cobra 3S 1/0 Dingo 4S 1/0 Brick 5S 1/0")
    assert (table["turn"], table["side"], table["marked"]) == (2, "Blue", [])
    assert table["cards_left"] == 50


def test_the_first_joker_rolls_three_dice_and_cannot_turn_over():
    table = Table().answer("Anvil joker")
    assert table.prompt.dice == (6, 6, 6)
    table.answer("1,1,1")
    assert table["last"] == {"model": "Anvil", "dice": 3, "actions": 0, "turnover": False}
    assert (table["side"], table.game.field.joker_seen) == ("Red", True)


def test_the_second_joker_ends_the_turn_and_reshuffles():
    table = Table().answer("Anvil joker 3/0 Brick joker")
    assert (table["turn"], table["side"], table["marked"]) == (2, "Blue", [])
    assert (table["cards_left"], table["last"]["dice"]) == (54, 0)
    assert table.answer("Cobra joker").prompt.id == "roll"


def test_jokers_are_counted_across_turns_and_sides():
    table = Table().answer("Anvil joker 3/0 Brick 2S 1/0 Cobra 3S 1/0 Dingo 4S 1/0")
    table.answer("Anvil 5S 0/2 Cobra joker")
    assert (table["turn"], table["side"], table["cards_left"]) == (3, "Red", 54)


def test_a_card_already_drawn_is_refused():
    with pytest.raises(InputError, match="already been drawn"):
        Table().answer("Anvil 2S 1/0 Brick 2S")


def test_picking_another_model_or_number_of_dice_shows_the_same_card_and_dice():
    for seed in range(20):
        one, other = (Table(seed, real=False).answer(model) for model in ("Anvil", "Brick"))
        if one.prompt.id == "dice":
            one.answer("1"), other.answer("3")
        one, other = one.game.field.last, other.game.field.last
        assert (one.card, one.faces) == (other.card, other.faces[: len(one.faces)])


def test_a_host_game_takes_the_actions_before_anything_passes_or_ends():
    sides, units = [Side("A", 5), Side("B", 5)], [Unit("a", 0, ()), Unit("b", 1, ())]
    models = [Model("X", 0, 4), Model("Y", 1, 4), Model("Z", 1, 4, marked=True)]
    field, _ = activation.start(sides, units, models, Dice(1), first=0)
    for answer in ("X", parse_card("9S"), Rolled((3, 2, 2, 1, 1))):
        field, _ = activation.answer(field, answer, bonus=1)
    assert (field.phase, field.side, field.attempt.actions) == ("act", 0, 1)
    assert activation.finish(field)[1] == [Passed(1, turnover=True)]
    field, events = activation.remove(field, "Y")
    assert (field.turn, events) == (1, [])
    assert activation.finish(field)[1] == [TurnEnded(1, 1, joker=False)]
