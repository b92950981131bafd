from dataclasses import replace
from functools import cache

import pytest

from lonegeneral.engine.cards import parse_card, without
from lonegeneral.engine.dice import Stream
from lonegeneral.lab.pool import advisor, players, rehearsal
from lonegeneral.lab.pool.playtest import play_through
from lonegeneral.play import pool, pool_lab
from lonegeneral.rules.pool import loop
from lonegeneral.rules.pool.rules import PoolRules
from lonegeneral.rules.pool.state import WINS, PoolSetup, PoolState
from lonegeneral.story.pool.lab import advice_text, history_blocks
from tests.pool.games import Game, scenario

REFERENCE = {
    "1": (0.341, 0.025, 0.0, 0.0),
    "2": (0.943, 0.554, 0.113, 0.006),
    "3": (0.995, 0.878, 0.439, 0.077),
    "all": (0.990, 0.642, 0.049, 0.0),
    "share": (0.998, 0.929, 0.530, 0.102),
}


@cache
def brute_force(cards, pool, needed):
    if not needed or not cards:
        return not needed
    total = 0
    for card in cards:
        held, rest = pool + loop.added(card), without(cards, card)
        choices = range(1, loop.unlocked(held, card) + 1) or [0]
        total += max(rolling(rest, held, needed, dice) for dice in choices)
    return total / len(cards)


def rolling(cards, pool, needed, dice):
    six = float(loop.success_chance(dice))
    won, lost = (brute_force(cards, pool - dice, n) for n in (needed - 1, needed))
    return six * won + (1 - six) * lost


def position(cards, pool, needed):
    left = tuple(map(parse_card, cards.split()))
    return PoolSetup(needed), PoolState("dice", left, pool, card=parse_card("AD"))


@pytest.mark.parametrize("policy", REFERENCE)
def test_the_fixed_policies_match_their_known_win_rates(policy):
    rates = [pool_lab.playtest(PoolSetup(n), policy, 20_000).win_rate for n in (8, 12, 16, 20)]
    assert rates == pytest.approx(REFERENCE[policy], abs=0.012)


def test_the_advisor_beats_the_rule_of_thumb_and_not_a_player_who_sees_the_deck():
    assert 0.553 < pool_lab.playtest(PoolSetup(16), "advisor", 20_000).win_rate < 0.588


def test_the_bulk_simulation_agrees_with_the_real_rules():
    rules = PoolRules(PoolSetup(15))
    stepped = play_through(lambda: players.Fixed(rules, 3), "3", 400, 1)
    bulk = pool_lab.playtest(rules.setup, "3", 20_000)
    assert stepped.win_rate == pytest.approx(bulk.win_rate, abs=0.07)


@pytest.mark.parametrize(
    ("cards", "pool", "needed", "within"),
    [
        ("", 7, 1, 1e-6),
        ("9S 2H 3C", 9, 2, 1e-6),
        ("10S 10C AH 4D", 12, 3, 1e-6),
        ("8S 3C 5S 2H 9D 6H", 10, 3, 0.04),
    ],
)
def test_each_choices_chance_matches_brute_force(cards, pool, needed, within):
    setup, state = position(cards, pool, needed)
    expected = [rolling(state.cards, pool, needed, dice) for dice in range(1, pool + 1)]
    advice = advisor.advise(setup, state)
    assert [pick.chance for pick in advice.picks] == pytest.approx(expected, abs=within)
    assert expected[advice.dice - 1] == pytest.approx(max(expected), abs=within)


def test_the_risk_of_a_lock_out_follows_the_dice_that_each_choice_leaves():
    picks = advisor.advise(*position("9S 2H 3C 5D", 11, 2)).picks
    assert [picks[n - 1].lockout for n in (1, 2, 8)] == [0, 0.25, 0.5]


@pytest.mark.parametrize("options", [{"goal": 16}, {"scenario": "witch-tower"}])
def test_advice_is_the_same_whatever_the_seed_or_the_order_of_the_cards_left(options):
    setup = pool.setup(**options)
    one, other = (Game(setup, seed=seed).answer("", "5H").state for seed in (1, 2))
    assert advisor.advise(setup, one) == advisor.advise(
        setup, replace(other, cards=other.cards[::-1])
    )


def test_the_advisor_sees_that_a_scenario_is_one_failure_from_lost():
    game = scenario("last-train")
    healthy = advisor.advise(game.setup, game.state).chance
    game.do("clock", str(game.setup.scenario.clock.limit - 1))
    assert advisor.advise(game.setup, game.state).chance < 0.02 < 0.3 < healthy


def test_a_rehearsal_counts_the_successes_and_failures_to_either_end():
    game = scenario("long-vigil").do("wounds", "Grey Lady", "2").do("place", "PC Dunn", "Crypt")
    game.do("progress", "Salt the gate", "3").do("progress", "Keep the vigil", "5")
    races = rehearsal.rehearse(game.setup, game.state, None, 500).races
    assert {race.needed for race in races} == {1}


@pytest.mark.parametrize("options", [{"goal": 12}, {}, {"scenario": "cold-start"}])
def test_the_chance_over_time_ends_at_the_result(options):
    game = Game(pool.setup(**options), real=False)
    states = [game.state, *(step.state for step in game.runner.play_out(game.step))]
    chances = advisor.history(game.setup, states[::9] + states[-1:])
    assert all(0 <= chance <= 1.0001 for chance in chances)
    assert chances[-1] == (game.rules.prompt(states[-1]).result == "won")
    assert 0.3 < chances[0] < 1


@pytest.mark.parametrize(("name", "low", "high"), [
    ("long-vigil", 0.7, 0.97), ("witch-tower", 0.4, 0.75), ("last-ford", 0.15, 0.45),
])  # fmt: skip
def test_difficulty_means_something_and_banking_dice_does_not_pay(name, low, high):
    setup = pool.setup(scenario=name)
    assert low < pool_lab.playtest(setup, None, 60).win_rate < high
    assert pool_lab.playtest(setup, "banker", 20).win_rate < low


def test_only_a_real_swing_is_remarked_on():
    def told(*chances):
        return str(history_blocks(PoolSetup(3), range(len(chances)), chances))

    assert "swing" not in told(0.998, 0.999, 1)
    assert "card 2: from 60% to 20%" in told(0.5, 0.6, 0.2, 0)


def test_with_no_way_to_win_the_advisor_names_no_number_of_successes():
    setup = pool.setup(scenario="long-vigil")
    endless = tuple(replace(s, needs=40) if s.do != "defeat" else s for s in setup.scenario.stage)
    game = Game(replace(setup, scenario=replace(setup.scenario, stage=endless)))
    advice = advisor.advise(game.setup, game.state)
    assert (advice.chance, advice.needed) == (0, None)
    assert "to go" not in advice_text(advice, 40)


def test_the_drowned_bell_opens_near_its_playtest_and_a_six_helps():
    def chance(*answers):
        game = scenario("drowned-bell").answer("", "4S", *answers)
        return advisor.advise(game.setup, game.state).chance

    before, six, none = chance("2"), chance("2", "six"), chance("2", "none")
    assert 0.25 < before < 0.42
    assert none < before < six


def test_the_chance_late_in_a_scenario_is_the_rate_of_games_played_from_there():
    game = Game(pool.setup(scenario="red-reactor"), real=False, seed=6)
    state = [s.state for s in game.runner.play_out(game.step) if s.state.phase == "declare"][15]
    ends = [players.play(players.Player(game.rules), Stream((n,)), state) for n in range(300)]
    rate = sum(end.ending in WINS for end in ends) / len(ends)
    assert 0.1 < rate < 0.9
    assert advisor.advise(game.setup, state).chance == pytest.approx(rate, abs=0.08)


def test_on_the_last_card_a_winning_task_is_worth_the_chance_of_a_six():
    game = scenario("long-vigil").do("wounds", "Grey Lady", "2").do("place", "PC Dunn", "Crypt")
    game.do("progress", "Salt the gate", "3").do("progress", "Keep the vigil", "5")
    game.step = replace(game.step, state=replace(game.state, cards=(parse_card("2H"),)))
    advice = advisor.advise(game.setup, game.answer("", "2H").state)
    expected = [float(loop.success_chance(n)) for n in range(1, 13)]
    assert [pick.chance for pick in advice.picks] == pytest.approx(expected)
    assert (advice.dice, advice.needed) == (12, 1)
    assert "Next card" not in advice_text(advice, 0)


def test_the_advisor_says_that_it_cannot_judge_a_real_table(monkeypatch):
    def told(**options):
        game = scenario("last-train", **options)
        return advice_text(advisor.advise(game.setup, game.state), 40)

    assert "hard to judge" in told(miniatures=True)
    assert "hard to judge" not in told()
    monkeypatch.setattr(advisor, "_EFFORT", 2000)
    assert "hard to judge" in told()
