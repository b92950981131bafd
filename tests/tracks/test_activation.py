import pytest

from lonegeneral.engine.cards import parse_card
from lonegeneral.engine.dice import Dice
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Rolled
from lonegeneral.rules.tracks import activation
from lonegeneral.rules.tracks.events import Passed, TurnEnded
from lonegeneral.rules.tracks.field import Model, Side, Unit
from lonegeneral.rules.tracks.track import command_track
from tests.tracks.games import TracksGame


@pytest.mark.parametrize(
    ("gear", "suits"),
    [("basic", (0, 0, 1)), ("networked", (0, 1, 2)), ("revolutionary", (1, 2, 3))],
)
def test_gear_fills_the_track_and_the_leader_changes_it_by_one(gear, suits):
    tracks = [command_track(gear, leader) for leader in ("inept", "trained", "gifted")]
    assert tuple(len(set(track)) for track in tracks) == suits


def test_the_sides_roll_off_to_start_and_reroll_ties():
    openings = [TracksGame(seed, first=None).steps[0].events[0] for seed in range(40)]
    assert {opened.side for opened in openings} == {0, 1}
    assert any(len(opened.rolls) > 1 for opened in openings)
    for opened in openings:
        *ties, decider = opened.rolls
        assert all(ours == theirs for ours, theirs in ties)
        assert decider[opened.side] > decider[1 - opened.side]


def test_the_worked_example():
    game = TracksGame().answer("Anvil 7S 5,2,3,7,6")
    assert game["last"] == {"model": "Anvil", "dice": 2, "actions": 1, "turnover": False}
    assert (game["side"], game["marked"], game["cards_left"]) == ("Red", ["Anvil"], 53)
    assert game.told == (
        "Anvil rolls 5 and 3 (a d10’s 7 discards a 2), needing 4+: 1 action, 1 failure."
    )


@pytest.mark.parametrize("card", ["2H", "KH", "AH"])
def test_a_suit_on_the_track_lets_the_player_choose_the_dice(card):
    game = TracksGame().answer(f"Anvil {card}")
    assert (game.prompt.id, game.options) == ("dice", ["1", "2", "3"])
    assert game.answer("2").options == ["2/0", "1/1", "0/2"]
    assert game.answer("4,3")["last"]["actions"] == 1


def test_a_face_card_off_the_track_is_the_sides_aggressiveness():
    assert TracksGame().answer("Anvil QS 4,4,4,6,7")["last"]["dice"] == 2
    assert TracksGame(first="Blue").answer("Cobra KS 4,4,4,2,7")["last"]["dice"] == 1


def test_an_ace_discards_both_paired_dice():
    game = TracksGame().answer("Anvil AS")
    assert game.options == ["1/0", "0/1"]
    with pytest.raises(InputError, match="1/0 or 0/1"):
        game.answer("2/0")
    assert game.answer("6,6,6,1,1")["last"]["dice"] == 1


def test_a_d10s_zero_is_ten():
    assert TracksGame().answer("Anvil 10S 6,6,1,9,0")["last"]["dice"] == 2


def test_each_model_rolls_against_its_own_quality():
    game = TracksGame(first="Blue").answer("Dingo 9S 2,2,1,1,1")
    assert game["last"]["actions"] == 2


def test_a_one_always_fails_even_with_a_leader():
    game = TracksGame(first="Blue").do("leader", "Dingo", "in").answer("Dingo 9S 1,2,6,1,1")
    assert game["last"]["actions"] == 2


def test_two_failures_keep_the_action_and_pass_the_initiative():
    game = TracksGame().answer("Anvil 9S 1/2")
    assert game["last"] == {"model": "Anvil", "dice": 3, "actions": 1, "turnover": True}
    assert game.options == ["Cobra", "Dingo"]
    assert game.answer("Cobra 8S 0/2").options == ["Brick"]


def test_a_harsh_turnover_costs_the_unmarked_models_their_go():
    game = TracksGame(harsh_turnovers=True).answer("Anvil 9S 1/2")
    assert (game["side"], game["marked"]) == ("Blue", ["Anvil", "Brick"])
    game.answer("Cobra 8S 0/2")
    assert (game["turn"], game["side"], game["marked"]) == (2, "Red", [])


def test_a_side_with_nobody_left_passes_and_a_turnover_against_it_changes_nothing():
    game = TracksGame().answer("Anvil 2S 1/0 Brick 3S 1/0")
    assert game["side"] == "Blue"
    assert game.answer("Cobra 9S 0/3").options == ["Dingo"]


def test_the_side_that_did_not_make_the_last_attempt_starts_the_next_turn():
    game = TracksGame().answer("Anvil 2S 0/2 Cobra 3S 1/0 Dingo 4S 1/0 Brick 5S 1/0")
    assert (game["turn"], game["side"], game["marked"]) == (2, "Blue", [])
    assert game["cards_left"] == 50


def test_the_first_joker_rolls_three_dice_and_cannot_turn_over():
    game = TracksGame().answer("Anvil joker")
    assert game.prompt.dice == (6, 6, 6)
    game.answer("1,1,1")
    assert game["last"] == {"model": "Anvil", "dice": 3, "actions": 0, "turnover": False}
    assert (game["side"], game.state.field.joker_seen) == ("Red", True)


def test_the_second_joker_ends_the_turn_and_reshuffles():
    game = TracksGame().answer("Anvil joker 3/0 Brick joker")
    assert (game["turn"], game["side"], game["marked"]) == (2, "Blue", [])
    assert (game["cards_left"], game["last"]["dice"]) == (54, 0)
    assert game.answer("Cobra joker").prompt.id == "roll"


def test_jokers_are_counted_across_turns_and_sides():
    game = TracksGame().answer("Anvil joker 3/0 Brick 2S 1/0 Cobra 3S 1/0 Dingo 4S 1/0")
    game.answer("Anvil 5S 0/2 Cobra joker")
    assert (game["turn"], game["side"], game["cards_left"]) == (3, "Red", 54)


def test_a_card_already_drawn_is_refused():
    with pytest.raises(InputError, match="already been drawn"):
        TracksGame().answer("Anvil 2S 1/0 Brick 2S")


def test_picking_another_model_or_number_of_dice_shows_the_same_card_and_dice():
    for seed in range(20):
        one, other = (TracksGame(seed, real=False).answer(model) for model in ("Anvil", "Brick"))
        if one.prompt.id == "dice":
            one.answer("1"), other.answer("3")
        one, other = one.state.field.last, other.state.field.last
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
