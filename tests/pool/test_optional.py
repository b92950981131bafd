"""Outnumbering and softening."""

from dataclasses import replace

import pytest

from lonegeneral.engine.errors import InputError
from lonegeneral.play import pool, pool_lab
from lonegeneral.rules.pool.setting import Profile
from tests.pool.games import scenario, skirmish

HEROES = ["Ann", "Bo", "Cy", "Di", "Ed"]


@pytest.mark.parametrize(
    ("ours", "theirs", "free"), [(1, 1, 0), (3, 2, 0), (2, 1, 1), (5, 2, 1), (3, 1, 2), (5, 1, 2)]
)
def test_an_attack_rolls_free_dice_that_are_not_from_the_pool(ours, theirs, free):
    game = skirmish(HEROES[:ours], ["Orc", "Imp"][:theirs], outnumbering=True)
    game.answer("Ann strike Orc", "AH", "2")
    assert len(game.prompt.dice) == 2 + free
    game.answer(",".join(["1"] * (1 + free) + ["6"]))
    assert (game.state.success, game.state.pool) == (True, 9)


def test_only_an_attack_is_helped_and_only_by_friends_in_its_zone():
    assert skirmish(HEROES, ["Orc"], outnumbering=True).answer("Ann brace", "AH").state.free == 0
    game = scenario("toll-bridge", outnumbering=True)
    assert game.answer("Isolde shoot Snick", "AH").state.free == 1
    game = scenario("toll-bridge", outnumbering=True).do("place", "Isolde", "Alder Wood")
    assert game.answer("Isolde shoot Snick", "AH").state.free == 0


def test_free_dice_are_rolled_alone_when_the_pool_is_locked():
    game = skirmish(HEROES, ["Orc"], outnumbering=True).answer("Ann strike Orc", "10S")
    assert (game.prompt.id, game.prompt.dice) == ("roll", (6, 6))
    assert "no roll" not in game.story()
    assert pool_lab.advise(game.setup, game.state).dice is None
    assert (game.answer("6,1").state.success, game.state.pool) == (True, 10)


def test_the_odds_on_the_buttons_and_the_built_in_player_count_free_dice():
    helped, plain = (
        skirmish(HEROES, ["Orc"], outnumbering=on).answer("Ann strike Orc", "AH")
        for on in (True, False)
    )
    assert helped.prompt.options[0].detail == "42%, leaves 10"
    assert (helped.prompt.default, plain.prompt.default) == ("1", "3")


def test_the_advisor_counts_the_free_dice_that_are_to_come():
    def chance(on):
        game = scenario("brood-mother", outnumbering=on)
        return pool_lab.advise(game.setup, game.state).chance

    played = pool_lab.playtest(pool.setup(scenario="brood-mother", outnumbering=True), games=150)
    assert chance(True) > chance(False) + 0.3
    assert chance(True) == pytest.approx(played.win_rate, abs=0.12)


def test_the_advisor_counts_the_free_dice_of_this_roll():
    game = skirmish(HEROES, ["Orc"], outnumbering=True).answer("Ann strike Orc", "AH")
    last_card = replace(game.state, cards=())
    assert pool_lab.advise(game.setup, last_card, 1).picks[0].chance == pytest.approx(91 / 216)


def test_softening_spends_dice_to_lighten_the_wound():
    orc = Profile("Orc", rules=("Devastate",))
    for answer, wounds, dice in (("take", 2, 0), ("soften", 1, 2)):
        game = skirmish(["Ann"], [orc], softening=True).exchange("Ann strike Orc", False)
        assert [o.detail for o in game.prompt.options] == [
            "heavy wound, 1 of 3 left",
            "light wound, 2 of 3 left",
        ]
        before = game.state.pool
        game.answer(answer)
        assert (game.figure("Ann").wounds, before - game.state.pool) == (wounds, dice)
        assert (game.state.failures, game.prompt.id) == (1, "declare")


def test_softening_is_asked_only_about_a_wound_that_the_pool_can_pay_for():
    def asked(declared, *answers, stats=False):
        game = skirmish(["Ann"], ["Orc"], softening=True, stats=stats)
        return game.answer(declared, "AH", *answers).prompt.id == "soften"

    assert asked("Ann strike Orc", "9", "none")
    assert asked("Ann strike Orc", "1", "none", "hit", stats=True)
    assert not asked("Ann strike Orc", "10", "none")
    assert not asked("Ann strike Orc", "1", "six")
    assert not asked("Ann brace | Orc brace", "1", "none")
    assert not asked("Ann strike Orc", "1", "none", "miss", stats=True)


def test_a_blow_softened_to_nothing_advances_the_clock():
    game = scenario("toll-bridge", softening=True).do("place", "Brann", "Toll Gate")
    game.exchange("Brann strike Snick", False).answer("soften")
    assert (game.figure("Brann").wounds, game.state.clock) == (0, 1)


def test_the_built_in_player_and_the_advisor_soften_to_save_the_last_figure():
    def struck(wounds):
        game = skirmish(
            [Profile("Ann", wounds=wounds)], [Profile("Orc", wounds=20)], softening=True
        )
        return game.exchange("Ann strike Orc", False)

    assert (struck(1).prompt.default, struck(20).prompt.default) == ("soften", "take")
    assert pool_lab.advise(struck(1).setup, struck(1).state, 1).soften is True
    assert pool_lab.advise(struck(20).setup, struck(20).state, 16).soften is False


def test_they_are_off_in_every_ready_made_game_and_need_figures():
    setups = [pool.setup(scenario=name) for name in pool.scenarios()]
    setups.append(pool.setup(warband="free-company", enemy="hill-raiders"))
    assert not any(setup.outnumbering or setup.softening for setup in setups)
    with pytest.raises(InputError, match="need figures"):
        pool.setup(12, outnumbering=True)
