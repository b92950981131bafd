from collections import Counter

import pytest

from lonegeneral.codec import dump, load
from lonegeneral.engine.dice import Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.play import pool
from lonegeneral.rules.pool.state import PoolSetup, PoolState
from tests.pool.games import Game, scenario

NAMES = list(pool.scenarios())


def succeed_until(game, done):
    while not done():
        game.exchange("", True)
        if getattr(game.prompt, "id", "") == "fight":
            game.answer("1")
    return game


def test_three_settings_each_have_ten_special_rules_and_a_scenario_of_each_difficulty():
    settings, scenarios = pool.settings(), pool.scenarios().values()
    assert len(settings) == 3
    assert all(len(setting.rule) >= 10 for setting in settings.values())
    assert len(Counter((s.setting, s.difficulty) for s in scenarios)) == 9
    assert {s.kind for s in scenarios} == {"defeat", "rescue", "escape", "hold", "sabotage"}
    assert sum(s.stats for s in scenarios) >= 3


def test_every_special_rule_that_we_ship_is_on_a_ready_figure():
    for setting in pool.settings().values():
        assert {name for figure in setting.figure for name in figure.rules} == set(setting.rules)


@pytest.mark.parametrize("miniatures", [False, True])
@pytest.mark.parametrize("name", NAMES)
def test_the_offered_actions_complete_the_objective(name, miniatures):
    game = scenario(name, miniatures=miniatures)
    assert succeed_until(game, lambda: game.state.ending).state.ending == "objective"


@pytest.mark.parametrize("name", NAMES)
def test_any_legal_play_ends_and_every_enemy_success_costs_something(name):
    for seed in range(4):
        setup = pool.setup(scenario=name, miniatures=seed % 2 == 1, stats=seed > 1)
        game, tie_breaks = Game(setup, real=False, seed=seed), Stream((name, seed))
        while not game.state.ending:
            before, game.events = game.state, []
            game.answer(game.any_declaration(tie_breaks))
            if game.state.phase == "dice":
                game.answer(game.prompt.default)
            after = game.state
            assert "{" not in game.story()
            if after.failures > before.failures:
                hurt = [
                    b.wounds > a.wounds for a, b in zip(before.figures, after.figures, strict=True)
                ]
                assert after.clock > before.clock or any(hurt[: len(setup.scenario.player)])
        assert load(dump(game.state), PoolState, "state") == game.state
    assert load(dump(setup), PoolSetup, "set-up") == setup


def test_without_stats_a_move_crosses_one_path():
    game = scenario("toll-bridge").exchange("Brann run Toll Gate", True)
    assert (game.figure("Brann").zone, game.figure("Pim").zone) == ("Toll Gate", "Hill Road")
    with pytest.raises(InputError, match="not possible now"):
        game.answer("Pim run Bridge")


def test_with_stats_a_group_covers_its_slowest_move_until_the_inches_are_done():
    game = scenario("toll-bridge", stats=True).exchange("Pim march Toll Gate", True)
    assert "cover 5″, and stop 6″ short of Toll Gate" in game.story()
    assert game.exchange("Pim run Toll Gate", True).figure("Pim").zone == "Toll Gate"
    assert (game.figure("Brann").zone, game.figure("Brann").gone) == ("Hill Road", 5)


def test_a_shot_reaches_as_far_as_range_and_a_blow_only_its_own_zone():
    game = scenario("toll-bridge")
    for barred in ("Brann strike Snick", "Isolde shoot Grudge"):
        with pytest.raises(InputError):
            game.answer(barred)
    assert game.exchange("Isolde shoot Snick", True).figure("Snick").status == "out"


def test_with_miniatures_the_player_judges_distance():
    game = scenario("toll-bridge", miniatures=True).exchange("Brann strike Grudge", True)
    assert (game.figure("Grudge").wounds, game.figure("Brann").zone) == (2, "Bridge")


def test_work_needs_its_zone_clear_of_enemies():
    game = scenario("toll-bridge").do("place", "Brann", "Toll Gate").do("wounds", "Snick", "1")
    with pytest.raises(InputError):
        game.answer("Brann toil")
    assert game.do("wounds", "Tally", "1").exchange("Brann toil", True).state.progress == (1, 0)


def test_holding_needs_only_not_to_be_outnumbered():
    game = (
        scenario("last-ford").do("progress", "Light the beacon", "3").do("place", "Brann", "Ford")
    )
    assert game.exchange("Brann toil", True).state.progress == (3, 1)
    with pytest.raises(InputError):
        game.do("place", "Needle", "Ford").answer("Brann toil")


def test_stages_open_in_order_unless_they_run_alongside():
    game = scenario("red-reactor", miniatures=True).exchange("Okoro operate governor", True)
    assert game.state.progress == (0, 1, 0)
    with pytest.raises(InputError):
        game.answer("Okoro operate core")


def test_an_enemy_action_that_wounds_nobody_advances_the_clock():
    game = scenario("toll-bridge").exchange("Brann brace", False)
    assert game.state.clock == 1
    game.do("place", "Pim", "Bridge").exchange("Pim strike Grudge", False)
    assert (game.state.clock, game.figure("Pim").wounds) == (1, 1)


def test_the_clock_brings_enemies_on_and_at_its_limit_loses_the_game():
    game = scenario("toll-bridge")
    wolf, clock = game.setup.scenario.enemy[-1], game.setup.scenario.clock
    assert game.do("clock", str(wolf.at - 1)).figure("Wolf").status == "waiting"
    assert game.exchange("", False).figure("Wolf").status == "active"
    game.do("clock", str(clock.limit - 1)).exchange("", False)
    assert (game.state.ending, clock.told in game.story()) == ("clock", True)


def test_a_rescued_figure_joins_the_player_and_must_survive():
    game = scenario("witch-tower")
    succeed_until(game, lambda: game.figure("Tam").status == "active")
    assert game.do("wounds", "Tam", "4").state.ending == "failed"


def test_an_escape_is_lost_when_too_few_are_left_to_make_it():
    game = scenario("last-train").do("wounds", "Mr Pell", "4")
    assert not game.state.ending
    assert game.do("wounds", "Mme Zora", "4").state.ending == "failed"


def test_a_renamed_figure_is_still_the_objective():
    game = scenario("toll-bridge").do("rename", "Grudge", "Toll Troll")
    assert succeed_until(game, lambda: game.state.ending).figure("Toll Troll").status == "out"


def test_a_once_only_shot_is_not_offered_on_a_minion():
    game = scenario("drowned-bell")
    for name in ("Insp. Hale", "Miss Vane"):
        game.do("place", name, "Sluice")
    assert game.prompt.hint.startswith("Miss Vane")
    assert (
        game.do("wounds", "The Count", "4")
        .do("wounds", "Miss Vane", "2")
        .prompt.hint.startswith("Insp. Hale")
    )
