from collections import Counter
from dataclasses import replace

import pytest

from lonegeneral.rules.battle import verdict
from lonegeneral.rules.battle.combat import bonuses, decide, fate
from lonegeneral.rules.battle.effects import Effect
from lonegeneral.rules.battle.state import Bonus, FightSide
from lonegeneral.rules.battle.tables import death_rate
from tests.battle.field import (
    EVEN,
    REFINED,
    Loaded,
    battle,
    fight,
    force,
    unit,
    volleys,
    weapon,
    with_soldiers,
)

CROWD = unit(50, cost=500)
HERO = unit(rules=["Hero", ("Tough", 3)], defense=2, joined_to=0, name="Hero")


def gunner(*rules, attacks=1, reach=24):
    return unit(1, weapon(reach, *rules, attacks=attacks))


def wounds(result, side=1):
    return {casualty.soldier: casualty.wounds for casualty in result.sides[side].casualties}


def test_worked_example_red_wins_the_tie_on_share_standing():
    red = bonuses((0.71, 0.48), (750, 600), (0, 0))
    assert red == (Bonus("Lead", 2), Bonus("Numbers", 1))
    assert bonuses((0.48, 0.71), (600, 750), (0, 0)) == ()
    sides = FightSide(0.71, 0, 3, 6 + 3, red, ()), FightSide(0.48, 0, 2, 9, (), ())
    assert decide(REFINED, sides, (10, 10)) == (0, "tie")


def test_worked_example_four_downed_models_are_one_dead_one_injured_and_two_shaken():
    rate = death_rate(6, None, 9, False)
    fates = [fate((die,), rate, verdict.SHAKEN_ON) for die in (3, 4, 5, 6)]
    assert (rate, fates) == (3, ["dead", "injured", "shaken", "shaken"])


@pytest.mark.parametrize(
    ("reach", "rules", "exchanges"),
    [
        (25, [], ["barrage", "firefight"]),
        (24, [], ["firefight"]),
        (13, [], ["firefight"]),
        (12, [], ["assault"]),
        (0, [], ["assault"]),
        (0, ["Fast"], ["firefight"]),
        (12, ["Fast"], ["assault"]),
    ],
)
def test_each_weapon_strikes_in_the_exchanges_of_its_range(reach, rules, exchanges):
    setup = battle(unit(1, weapon(reach), rules=rules), CROWD)
    assert [volley.exchange for volley in volleys(setup)] == exchanges


def test_an_exchange_is_simultaneous():
    result, _ = fight(battle(gunner(), gunner()), Loaded(6, 1, 6, 1, 6, 6))
    assert (wounds(result, 0), wounds(result, 1), result.winner) == ({0: 1}, {0: 1}, None)


def test_targets_are_weighted_by_standing_points():
    setup = battle(gunner(), [unit(cost=300), unit(10, cost=100)])
    picks = Counter(volleys(setup, seed)[0].target for seed in range(600))
    assert picks[0] / 600 == pytest.approx(0.75, abs=0.05)


def test_wounds_beyond_what_the_squad_can_take_are_lost():
    result, _ = fight(battle(gunner(attacks=9), [unit(2), unit(2)]), Loaded(*[5] * 9, rest=1))
    assert len(wounds(result)) == 2


def test_attacks_shrink_with_the_squad_rounded_up():
    setup = battle(unit(5, weapon(12, count=3)), gunner(attacks=2))
    (volley,) = volleys(setup, Loaded(6, 6, rest=1))
    assert len(volley.attack_dice) == 2  # 3 attacks, three fifths standing


def test_an_under_strength_squad_fires_and_counts_for_its_share():
    red = force(unit(10, weapon(24, count=10)))
    red = replace(red, squads=(replace(red.squads[0], soldiers=red.squads[0].soldiers[:4]),))
    assert (len(volleys(battle(red, CROWD))[0].attack_dice), red.points) == (4, 40)


def test_ap_worsens_saves_but_a_natural_six_always_saves():
    needs = [
        volleys(battle(gunner(("AP", n)), CROWD), Loaded(rest=5))[0].save_needs for n in (1, 4)
    ]
    assert needs == ["5", "6"]


def test_recon_and_injuries_modify_attacks_and_saves():
    red, blue = (
        with_soldiers(force(gunner()), injured=True),
        with_soldiers(force(CROWD), injured=True),
    )
    sides = {"red": replace(EVEN, recon=3), "blue": replace(EVEN, stance="attack")}
    (volley,) = volleys(battle(red, blue), Loaded(rest=6), **sides)
    assert (volley.attack_needs, volley.save_needs) == ("6", "6")


def test_wounds_go_to_an_already_wounded_model_first():
    setup = battle(gunner(attacks=4), unit(3, rules=[("Tough", 3)]))
    assert sorted(wounds(fight(setup, Loaded(*[5] * 4, rest=1))[0]).values()) == [1, 3]


def test_a_joined_hero_is_wounded_last_and_saves_on_the_squads_defense_until_then():
    setup = battle(gunner(attacks=3, reach=30), [unit(2, defense=5), HERO], breaking=False)
    barrage, firefight = volleys(setup, Loaded(5, 5, 5, 1, 1, 1, 5, 5, 5, rest=6))
    assert (barrage.save_needs, len(barrage.falls), barrage.wounded) == ("555", 2, (2,))
    assert firefight.save_needs == "222"


def test_blast_is_at_most_one_hit_for_each_model():
    hits = [volleys(battle(gunner(("Blast", 6)), unit(n)), Loaded(rest=5))[0].hits for n in (2, 9)]
    assert hits == [2, 6]


def test_deadly_puts_all_its_wounds_on_one_model():
    setup = battle(gunner(("Deadly", 6)), unit(3, rules=[("Tough", 3)]))
    assert list(wounds(fight(setup, Loaded(5, rest=1))[0]).values()) == [3]


def test_a_six_that_gives_another_attack_gives_only_one():
    (volley,) = volleys(battle(gunner("Primal"), CROWD), Loaded(rest=6))
    assert volley.attack_dice == "66"


@pytest.mark.parametrize(("breaking", "fought"), [(True, 1), (False, 3)])
def test_the_fight_stops_when_an_army_is_at_half_counting_tough_pro_rata(breaking, fought):
    setup = battle(gunner(attacks=3, reach=30), unit(rules=[("Tough", 6)]), breaking=breaking)
    result, _ = fight(setup, Loaded(5, 5, 5, rest=1))
    assert (len(result.exchanges), result.sides[1].standing) == (fought, 0.5)


@pytest.mark.parametrize(("hits", "result"), [(2, "unhurt"), (3, "injured")])
def test_a_standing_tough_model_that_has_lost_half_its_wounds_is_injured(hits, result):
    setup = battle(gunner(attacks=hits), unit(rules=[("Tough", 6)]))
    (casualty,) = fight(setup, Loaded(*[5] * hits, rest=1))[0].sides[1].casualties
    assert (casualty.fate, casualty.down, casualty.death_dice) == (result, False, ())


def test_an_old_injury_adds_one_to_the_death_rate():
    setup = battle(gunner(), with_soldiers(force(CROWD), injured=True))
    assert fight(setup, Loaded(5, 1, 3))[0].sides[1].casualties[0].fate == "dead"


def test_the_death_rate_is_kept_within_one_to_five():
    assert (verdict.dies_on(2, -3), verdict.dies_on(4, 3), verdict.dies_on(3, 1)) == (1, 5, 4)


def test_a_roll_that_kills_is_never_shaken():
    assert fate((5,), 5, 4) == "dead"


@pytest.mark.parametrize(("shares", "bonus"), [((1, 0.9), 1), ((0.7, 0.4), 3), ((1, 0.901), 0)])
def test_a_lead_counts_in_full_tens(shares, bonus):
    assert verdict.lead_bonus(*shares) == bonus


@pytest.mark.parametrize(("points", "bonus"), [(749, 0), (750, 1), (1200, 4), (300, 0)])
def test_more_points_count_in_full_quarters(points, bonus):
    assert verdict.size_bonus(points, 600) == bonus


def test_an_army_with_nobody_standing_loses_whatever_its_total():
    setup = battle(gunner(), unit(cost=5000))
    result, _ = fight(setup, Loaded(5, 1, 6))
    assert result.sides[1].score > result.sides[0].score
    assert (result.winner, result.reason) == (0, "destroyed")


def test_a_kill_is_credited_with_its_weapon_and_exchange():
    red = [unit(3), unit(1, weapon(30, name="Cannon"))]
    (casualty,) = fight(battle(red, CROWD), Loaded(5, rest=1))[0].sides[1].casualties
    assert (casualty.by, casualty.weapon, casualty.exchange) == (3, "Cannon", "barrage")


def test_a_promotion_works_on_its_own_soldier_even_without_traits():
    red = force(unit(2, weapon(24, count=2, attacks=30)))
    veteran = replace(red.squads[0].soldiers[0], effects=(Effect("hit"), Effect("attacks", 2)))
    squad = replace(red.squads[0], soldiers=(veteran, red.squads[0].soldiers[1]))
    rifles, extra = volleys(battle(replace(red, squads=(squad,)), CROWD, traits=False))
    assert (set(rifles.attack_needs), extra.attack_needs) == ({"3", "4"}, "33")


def test_units_that_cost_nothing_can_still_be_fought():
    result, _ = fight(battle(gunner(), unit(cost=0)), Loaded(5, 1, 1))
    assert result.winner == 0
