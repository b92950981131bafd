from fractions import Fraction

import icepool
import pytest

from lonegeneral.engine.cards import parse_card
from lonegeneral.engine.errors import InputError
from lonegeneral.rules.pool import loop
from lonegeneral.rules.pool.state import PoolSetup
from tests.pool.games import Game


def plain(goal=None, **options):
    return Game(PoolSetup(goal), **options)


def to_the_last_card(game):
    while len(game.state.cards) > 1:
        game.answer("", str(min(game.state.cards, key=lambda card: card.is_red)))
        if game.prompt.id == "dice":
            game.answer("1", "none")
    return game.answer("", str(game.state.cards[0]), "1")


def test_the_deck_is_ace_to_ten_in_four_suits_and_the_pool_is_ten():
    state = plain().state
    assert (len(set(state.cards)), max(card.value for card in state.cards), state.pool) == (
        40,
        10,
        10,
    )


def test_the_worked_example():
    game = plain()
    for card, unlocked, roll, mine, after in [
        ("7H", 17, "6,2,2,6", True, 13),
        ("10S", 3, "1,5,4", False, 10),
        ("10C", 0, "", False, 10),
        ("AD", 11, "6", True, 10),
    ]:
        game.answer("", card)
        if unlocked:
            assert [option.value for option in game.prompt.options][-1] == str(unlocked)
            game.answer(str(roll.count(",") + 1), roll)
        assert (game.prompt.id, game.state.success, game.state.pool) == ("declare", mine, after)
    assert game.rules.summary(game.state) == {
        "pool": 10, "cards_left": 36, "successes": 2, "failures": 2,
    }  # fmt: skip


def test_no_card_is_shown_before_the_declaration():
    game = plain(real=False)
    assert (game.prompt.id, game.state.card, len(game.state.cards)) == ("declare", None, 40)


def test_an_empty_pool_fails_on_a_black_card_and_is_refilled_by_a_red_one():
    game = plain().answer("", "AH", "11", "none", "", "AS")
    assert (game.prompt.id, game.state.failures, game.state.pool) == ("declare", 2, 0)
    assert len(game.answer("", "2D").prompt.options) == 2


def test_dice_are_asked_for_even_when_only_one_is_unlocked():
    assert [option.value for option in plain().answer("", "9S").prompt.options] == ["1"]


def test_the_stakes_are_on_each_choice_of_dice():
    option = plain().answer("", "3H").prompt.options[3]
    assert (option.label, option.detail) == ("4 dice", "52%, leaves 9")


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        (("", "4S", "7"), "1 to 6"),
        (("", "4S", "0"), "1 to 6"),
        (("", "4S", "2", "6"), "2 faces"),
        (("", "4S", "2", "7,1"), "cannot show 7"),
        (("", "KH"), "not in this game's deck"),
        (("", "10S", "", "10S"), "already been drawn"),
        (("again",), "no declaration to repeat"),
    ],
)
def test_bad_input_names_its_cause(answers, cause):
    with pytest.raises(InputError, match=cause):
        plain().answer(*answers)


def test_a_declaration_can_be_typed_and_repeated():
    game = plain().exchange("Ann shoots|  the orc charges ", True).exchange("again", False)
    assert (game.state.mine, game.state.theirs) == ("Ann shoots", "the orc charges")
    assert "The enemy acts: “the orc charges”." in game.story()


def test_reaching_the_goal_wins():
    game = plain(2).exchange("", True).exchange("", False)
    assert game.prompt.id == "declare"
    assert game.exchange("", True).prompt.result == "won"


@pytest.mark.parametrize(("roll", "result"), [("six", "won"), ("none", "lost")])
def test_the_fortieth_card_is_played_out_in_full(roll, result):
    assert to_the_last_card(plain(1)).answer(roll).prompt.result == result


def test_a_success_on_the_last_card_can_still_be_claimed_as_the_objective():
    game = to_the_last_card(plain()).answer("six")
    assert game.prompt.result == "lost"
    assert game.do("objective").prompt.result == "won"


@pytest.mark.parametrize(("goal", "roll"), [(None, "none"), (5, "six")])
def test_otherwise_nothing_can_be_claimed_once_the_deck_is_out(goal, roll):
    with pytest.raises(InputError):
        to_the_last_card(plain(goal)).answer(roll).do("objective")


def test_the_player_may_claim_the_objective_or_concede():
    assert plain().do("objective").prompt.result == "won"
    assert plain(9).answer("", "2H").do("concede").prompt.result == "lost"


def test_the_pool_can_be_corrected_between_exchanges_only():
    assert plain().do("pool", "14").state.pool == 14
    with pytest.raises(InputError):
        plain().answer("", "2H").do("pool", "14")


def test_rolling_more_dice_shows_the_same_first_ones():
    seed = next(n for n in range(99) if plain(real=False, seed=n).answer("").state.card.is_red)
    three, five = (plain(real=False, seed=seed).answer("", n).state.faces for n in "35")
    assert five[:3] == three


@pytest.mark.parametrize("goal", [0, -1, 41])
def test_a_goal_has_to_fit_the_deck(goal):
    with pytest.raises(InputError, match="1 to 40"):
        PoolSetup(goal)


@pytest.mark.parametrize("dice", [1, 2, 4, 11])
def test_the_odds_of_a_six_match_a_peer(dice):
    assert loop.success_chance(dice) == icepool.d6.highest(dice).probability(6)


def test_the_risk_of_a_lock_out_counts_black_cards_as_large_as_the_pool():
    cards = [parse_card(card) for card in ("3S", "4C", "9S", "9H")]
    assert loop.lockout_chance(4, cards) == Fraction(2, 4)
    assert loop.lockout_chance(0, cards) == Fraction(3, 4)
