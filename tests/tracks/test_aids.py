from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Rolled
from tests.tracks.games import TracksGame


@pytest.mark.parametrize(
    ("command", "modifiers", "dice", "result"),
    [
        ("fight", "", "3,3", "A tie: no effect."),
        ("fight", "", "3,2", "Cobra recoils."),
        ("fight", "", "4,2", "Cobra is knocked down."),
        ("fight", "", "5,1", "Cobra is killed."),
        ("fight", "+3", "6,1", "Cobra is killed gruesomely: friends nearby test morale."),
        ("fight", "fallen", "3,2", "Cobra is killed."),
        ("fight", "fallen", "2,3", "Anvil recoils."),
        ("fight", "", "1,6", "Anvil is killed."),
        ("shoot", "", "1,6", "No effect."),
        ("shoot", "long", "5,3", "A tie: no effect."),
        ("shoot", "extreme", "6,2", "A tie: no effect."),
        ("shoot", "cover", "4,3", "A tie: no effect."),
        ("shoot", "aimed", "3,3", "Cobra recoils."),
        ("shoot", "attacker-9 target−9", "6,1", "A tie: no effect."),
    ],
)
def test_the_higher_score_harms_the_lower(command, modifiers, dice, result):
    assert TracksGame().do(command, "Anvil", "Cobra", modifiers).answer(dice).told.endswith(result)


def test_every_modifier_is_named():
    game = TracksGame().do("shoot", "Anvil", "Cobra", "long, cover aimed").answer("6,1")
    assert game.told == (
        "Anvil shoots at Cobra: 6 (die 6, Combat +3, long range −2, cover −1) "
        "against 3 (die 1, Combat +3, aimed shot −1). Cobra is killed."
    )


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (("fight", "Anvil", "Cobra", "cover"), "not a modifier for a fight"),
        (("shoot", "Anvil", "Cobra", "long extreme"), "one range"),
        (("shoot", "Anvil", "Cobra", "cover cover"), "twice"),
        (("shoot", "Anvil", "Anvil"), "itself"),
    ],
)
def test_an_impossible_attack_is_refused(command, cause):
    with pytest.raises(InputError, match=cause):
        TracksGame().do(*command)


def test_the_odds_of_an_attack_are_those_of_its_36_rolls():
    attack = TracksGame().do("shoot", "Anvil", "Cobra", "aimed +2").state.attack
    rolls = product(range(1, 7), repeat=2)
    seen = Counter(attack.rolled(Rolled(faces)).target.harm for faces in rolls)
    assert attack.odds == {harm: Fraction(count, 36) for harm, count in seen.items()}


@pytest.mark.parametrize(
    ("roll", "result"),
    [("4,5,6", "holds."), ("4,3,1", "makes 2 fleeing moves."), ("0/3", "flees the field.")],
)
def test_morale_is_a_fleeing_move_for_each_failure(roll, result):
    assert TracksGame().do("morale", "Anvil").answer(roll).told.endswith(result)


def test_a_leader_in_range_adds_one_to_quality_rolls():
    game = TracksGame().do("leader", "Anvil", "in")
    assert game.do("morale", "Anvil").answer("3,3,3").told.endswith("holds.")
    assert game.answer("Anvil 9S 3,3,2,1,1")["last"]["actions"] == 2
    assert (
        "2 fleeing" in game.do("leader", "Anvil", "out").do("morale", "Anvil").answer("3,3,4").told
    )


def test_an_aid_draws_no_card_and_play_resumes_where_it_was():
    game = TracksGame().answer("Anvil 2H").do("morale", "Cobra").answer("2/1")
    assert (game.prompt.id, game["cards_left"], game["marked"]) == ("dice", 53, [])


@pytest.mark.parametrize("aid", [("shoot", "Anvil", "Cobra"), ("morale", "Cobra")])
def test_removing_a_model_calls_off_the_roll_that_it_was_waiting_for(aid):
    game = TracksGame().do(*aid).do("remove", "Brick")
    assert game.prompt.kind == "roll"
    assert game.do("remove", "Cobra").prompt.id == "model"
    assert game.steps[-1].label == "Remove Cobra"
