from dataclasses import replace

import pytest

from lonegeneral.engine.dice import Dice
from lonegeneral.rules.battle.events import Clashed
from lonegeneral.rules.battle.rules import play_battle
from tests.battle.field import (
    EVEN,
    ORIGINAL,
    Loaded,
    battle,
    fight,
    force,
    unit,
    weapon,
    with_soldiers,
)


def duel(red=None, blue=None, **changes):
    return battle(red or unit(), blue or unit(), ORIGINAL, **changes)


def fates(result, side):
    return sorted(casualty.fate for casualty in result.sides[side].casualties)


def test_worked_example_a_4_hits_and_a_6_fails_to_defend():
    pressing = replace(EVEN, stance="attack")
    result, _ = fight(duel(unit(quality=4, defense=5)), Loaded(4, 6, 6, 1, 6, 6), red=pressing)
    assert fates(result, 0) == fates(result, 1) == ["injured"]


def test_worked_example_seven_hits_on_three_failed_defences_are_three_two_and_two():
    dice = Loaded(*[6] * 14, *[1] * 4, 1, 1, 1, 6, rest=6)
    result, _ = fight(duel(unit(7), unit(4)), dice)
    assert sorted(len(c.death_dice) for c in result.sides[1].casualties) == [2, 2, 3]


@pytest.mark.parametrize(
    ("success", "die", "hit"), [("above", 4, 0), ("above", 5, 1), ("meets", 4, 1)]
)
def test_a_roll_succeeds_above_the_stat_unless_meeting_it_is_enough(success, die, hit):
    result, _ = fight(duel(success=success), Loaded(die, 6, 1, 1, rest=6))
    assert len(result.sides[1].casualties) == hit


@pytest.mark.parametrize(("success", "needs"), [("above", "7"), ("meets", "6")])
def test_a_natural_six_always_succeeds_only_when_meeting_the_stat(success, needs):
    _, events = fight(duel(unit(quality=6), success=success), red=replace(EVEN, recon=2))
    assert events[0].attack_needs == needs


def test_a_natural_one_always_fails_when_meeting_the_stat():
    _, events = fight(duel(unit(quality=2), success="meets"), red=replace(EVEN, recon=12))
    assert events[0].attack_needs == "2"


def test_hits_are_lost_when_nobody_fails_a_defence():
    result, _ = fight(duel(unit(5), unit(5)), Loaded(rest=6))
    assert fates(result, 0) == fates(result, 1) == []


def test_hits_are_dealt_at_random():
    def victim(seed):
        dice = Loaded(6, 6, rest=1)
        dice.random = Dice(seed).at("deal").random
        return fight(duel(unit(), unit(4)), dice)[0].sides[1].casualties[0].soldier

    assert {victim(seed) for seed in range(40)} == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("dice", "fate"), [((3, 3), "injured"), ((6, 2), "dead"), ((6, 6), "injured")]
)
def test_any_death_die_at_or_under_the_death_rate_kills(dice, fate):
    result, _ = fight(duel(unit(2)), Loaded(6, 6, 6, 6, 1, 1, *dice))
    assert fates(result, 1) == [fate]


def test_an_injured_soldier_has_minus_one_to_both_rolls_on_top_of_recon():
    setup = duel(with_soldiers(force(unit(quality=3, defense=2)), injured=True))
    _, events = fight(setup, red=replace(EVEN, recon=6))
    assert (events[0].attack_needs, events[0].defense_needs) == ("6", "5")


def test_an_injury_does_not_raise_the_death_rate():
    setup = duel(blue=with_soldiers(force(unit()), injured=True))
    assert fates(fight(setup, Loaded(6, 6, 1, 1, 3))[0], 1) == ["injured"]


def test_weapons_and_special_rules_have_no_effect():
    tank = unit(1, weapon(30, ("AP", 4), attacks=9), rules=[("Tough", 12), "Shielded", "Scout"])
    for seed in range(20):
        plain = play_battle(duel(unit(), unit(9)), Dice(seed))
        assert play_battle(duel(tank, unit(9)), Dice(seed)) == plain


def test_the_higher_combat_total_wins_whatever_the_losses():
    dice = Loaded(1, 1, 1, 1, 6, 6, 1)
    result, _ = fight(duel(unit(2)), dice, red=replace(EVEN, combat=8))
    assert (fates(result, 0), result.winner, result.reason) == (["dead"], 0, "score")


def test_an_army_with_nobody_alive_loses():
    result, _ = fight(duel(), Loaded(1, 1, 6, 6, 1), red=replace(EVEN, combat=12))
    assert (result.winner, result.reason) == (1, "destroyed")


def test_both_armies_strike_at_once_and_both_may_die():
    result, _ = fight(duel(), Loaded(6, 1, 6, 1, 1, 1))
    assert (fates(result, 0), fates(result, 1), result.winner) == (["dead"], ["dead"], None)


def test_a_tie_goes_to_the_army_that_lost_fewer_points():
    result, _ = fight(duel(unit(cost=10), unit(cost=20)), Loaded(6, 1, 6, 1, 6, 6))
    assert (result.winner, result.reason) == (0, "tie")


def test_an_old_injury_is_no_new_loss_in_a_tie():
    hurt = with_soldiers(force(unit(cost=500)), injured=True)
    assert fight(duel(hurt), Loaded(6, 1, 6, 1, 6, 6))[0].winner == 0


def test_both_lose_when_totals_and_losses_are_level():
    result, _ = fight(duel(), Loaded(rest=6))
    assert (result.winner, result.reason) == (None, "level")


def test_every_hit_is_credited_to_a_soldier_who_rolled_one():
    result, events = fight(duel(unit(20), unit(20)), 5)
    red = next(event for event in events if isinstance(event, Clashed))
    hitters = {n for n, die in enumerate(red.attack_dice) if die > "4"}
    assert {casualty.by for casualty in result.sides[1].casualties} == hitters


def test_with_tough_on_a_model_takes_its_tough_in_hits_before_a_death_die():
    setup = duel(unit(4), unit(rules=[("Tough", 3)]), tough=True)
    result, _ = fight(setup, Loaded(*[6] * 8, 1, 1, 5, 5))
    assert result.sides[1].casualties[0].death_dice == (5, 5)
