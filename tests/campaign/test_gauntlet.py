"""The gauntlet, the muster and the enemy, clause by clause."""

from dataclasses import replace
from itertools import pairwise
from typing import get_args

import pytest

from lonegeneral.armies.model import Army
from lonegeneral.content.factions import demo_armies
from lonegeneral.engine.errors import InputError
from lonegeneral.lab.battle.forecast import playtest
from lonegeneral.play.campaign import CampaignRequest, campaign_setup
from lonegeneral.rules.battle.forces import BattleSetup
from lonegeneral.rules.campaign import enemy, victory
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.deployment import deploy
from lonegeneral.rules.campaign.phases import PHASES
from lonegeneral.rules.campaign.roster import fielded, worth
from lonegeneral.rules.campaign.state import PhaseName
from tests.campaign.helpers import COMPANY, Game, setup_for


def original(**settings):
    return Game(setup_for(COMPANY, "original", **settings), real_dice=True)


def refined(**settings):
    return Game(setup_for(COMPANY, **{"events": "off", "promotions": "off", **settings}), 1, True)


def test_every_phase_has_its_row():
    assert set(PHASES) == set(get_args(PhaseName))


def test_the_original_is_only_the_gauntlet():
    game = Game(setup_for("moths-750", "original")).until()
    extras = (facts.Told, facts.Promoted, facts.Scarred, facts.Honoured, facts.Confronted)
    assert not game.of(extras)
    assert {paid.source for paid in game.of(facts.Paid)} <= {"rp"}
    assert all(abs(m.forces[1].points - 750) < 40 for m in game.of(facts.Marched))


@pytest.mark.parametrize(
    ("key", "kind"),
    [("events", facts.Told), ("promotions", facts.Promoted), ("commander", facts.Confronted)],
)
def test_each_extra_can_be_switched_on_or_off_alone(key, kind):
    assert Game(setup_for("moths-750", "original", **{key: "on"})).until().of(kind)
    assert not Game(setup_for("moths-750", **{key: "off"})).until().of(kind)


def test_injuries_carry_over_to_the_next_battle():
    game = original().fight().act("go")
    injured = {soldier.id for soldier in game.soldiers if soldier.injured}
    assert injured
    assert {s.id for s in deploy(game.setup, game.state)[0].soldiers if s.injured} == injured


def test_one_who_is_withheld_is_healed_after_the_battle():
    game = original().change({1, 2}, injured=True).act("rest").fight()
    assert {1, 2}.isdisjoint(game.of(facts.Marched)[0].forces[0].by_id)
    assert [(s.injured, s.battles) for s in game.soldiers[:2]] == [(False, 0)] * 2


def test_a_winners_healing_covers_the_whole_roster():
    game = original().change({1, 2}, injured=True).fight(aftermath=12)
    assert not any(soldier.injured for soldier in game.soldiers)


def test_under_the_original_only_the_injured_can_be_withheld():
    game = original().change({3}, injured=True)
    with pytest.raises(InputError, match="not anybody here"):
        game.do("reserve", 4)
    assert len(fielded(game.setup, game.do("reserve", "s1").state)) == 19


def test_somebody_must_fight():
    game = original().change(set(range(1, 21)), injured=True)
    assert "rest" not in [option.value for option in game.prompt.options]
    with pytest.raises(InputError, match="Somebody must fight"):
        game.do("reserve", "s1").do("reserve", "s2")
    with pytest.raises(InputError, match="Somebody must fight"):
        game.do("disband", "s2")


def test_a_loser_leaves_the_injured_behind_for_good():
    game = original().fight(combat=(2, 12)).act("go")
    left = [lost for lost in game.of(facts.Lost) if lost.how == "left"]
    assert left
    assert not any(soldier.injured for soldier in game.soldiers)
    assert all(game.state.find(lost.soldier.id) is None for lost in left)


def test_one_rp_is_150_points_or_a_fifth_of_the_starting_size():
    assert original().fight(aftermath=12).state.purse == 150
    game = refined(salvage="off").fight(aftermath=12)
    assert game.state.purse == 2 * 50


def test_the_aftermath_offers_an_rp_as_the_points_that_it_buys():
    assert refined().fight(aftermath=8).prompt.options[0].detail == "+50 points"
    lost = original().fight(combat=(2, 12), aftermath=8)
    assert lost.prompt.options[0].detail.startswith("+150 points, abandon ")


def test_replacements_cost_their_share_and_the_change_is_kept():
    game = original().remove({1, 10}).set(purse=150).act("replace")
    assert (game.state.purse, worth(game.setup, game.state)) == (150 - 13 - 12, 250)


def test_replacing_losses_stops_where_the_purse_does():
    game = original().remove(set(range(1, 11))).set(purse=30).act("replace")
    assert (game.state.purse, len(game.soldiers)) == (4, 12)


def test_a_unit_that_costs_too_much_cannot_be_bought():
    assert "buy" not in original().set(purse=124).commands
    game = original().set(purse=125).do("buy", "rifles")
    assert (game.state.purse, game.state.squads[-1].name) == (0, "3rd Rifles")


def test_units_come_from_the_list_its_faction_and_books(store):
    wanted = CampaignRequest(demo_armies()["vigil-250"], "original", books=[COMPANY])
    sources = {recruit.source for recruit in campaign_setup(store, wanted, 1).recruits}
    assert sources == {wanted.army.name, "The Last Vigil", "Company"}


def test_the_gauntlet_is_won_with_more_battles_won_than_not():
    for results, expected in (("WLW", "won"), ("WL", "lost"), ("LLW", "lost")):
        game = original(battles=len(results))
        for result in results:
            game.set(purse=250)
            if len(game.soldiers) < 20:
                game.act("replace")
            game.fight((12, 2) if result == "W" else (2, 12)).act("go")
        assert game.prompt.result == expected


def test_a_refined_campaign_is_won_by_its_last_battle():
    for earlier, combat, expected in ((0, (12, 2), "won"), (4, (2, 12), "lost")):
        game = refined(matching="off", commander="off").set(fought=4, won=earlier)
        assert game.fight(combat).act("go").prompt.result == expected


@pytest.mark.parametrize(("purse", "over"), [(11, True), (12, False)])
def test_it_is_lost_early_when_nobody_is_left_and_nothing_can_be_bought(purse, over):
    game = original().fight().remove(range(99)).set(purse=purse).act("go")
    assert (game.state.ending == "wiped-out") == over
    assert over or [option.value for option in game.prompt.options] == ["replace", "retire"]


def test_the_muster_says_what_it_takes_to_win():
    def goal(game, **state):
        return victory.goal(game.setup, game.set(**state).state)

    assert goal(original(), fought=2, won=1) == "To win: win 2 of the 3 battles to come."
    assert "Too few battles" in goal(original(), fought=3, won=0)
    assert "You have the victories" in goal(original(), fought=3, won=3)
    assert "win battle 5, against" in goal(refined())
    assert "retire with more battles won" in goal(refined(battles=None))


def test_the_field_limit_grows_and_then_levels_off():
    setup = setup_for("vigil-750", battles=None)
    assert [setup.limit(n) for n in (1, 2, 5, 50)] == [750, 825, 1050, 1050]


def test_once_armies_stop_growing_the_enemy_hardens():
    def gains(fought):
        game = refined(battles=None).set(fought=fought)
        force = deploy(game.setup, game.state)[1]
        return [m.roll for m in force.modifiers] + [e.kind for e in force.squads[0].effects]

    assert [gains(4), gains(5), gains(49)] == [[], ["recon"], ["recon", "combat", "hit", "save"]]


def test_the_player_chooses_who_stays_in_reserve():
    game = refined().set(purse=125).do("buy", "1")
    assert worth(game.setup, game.state, fielded(game.setup, game.state)) == 250
    assert fielded(game.setup, game.do("reserve", "s1").state) == set(range(11, 31))
    game.do("field", "s1").do("field", 21)
    assert fielded(game.setup, game.state) >= {*range(1, 11), 21}


def test_the_fit_take_the_field_before_the_injured():
    game = refined().change({1, 2}, injured=True).set(purse=125).do("buy", "1")
    assert {1, 2}.isdisjoint(fielded(game.setup, game.state))


def test_the_roster_holds_at_most_twice_the_limit():
    assert "buy" not in refined().set(purse=9999).do("buy", 1).do("buy", 1).commands


def test_kills_pay_salvage():
    game = Game(setup_for("vigil-750"), real_dice=True).fight()
    summary = game.state.last
    assert summary.killed_points
    assert game.state.purse == 150 + round(summary.killed_points / 2)


def test_victories_and_kills_weaken_the_commander():
    game = refined()

    def last_battle(**memory):
        commander = replace(game.state.commander, **memory)
        return enemy.points_in(game.setup, replace(game.state, commander=commander), 5)

    assert last_battle() - last_battle(defeats=1) == pytest.approx(0.06 * 350, abs=1)
    assert last_battle() - last_battle(killed_points=100) == pytest.approx(25, abs=1)


def test_the_commander_is_met_in_person_in_the_last_battle():
    game = Game(setup_for()).until()
    *earlier, last = game.of(facts.Marched)
    assert not any(march.showdown for march in earlier)
    assert next(last.forces[1].soldiers).name == game.of(facts.Mustered)[0].commander


def test_without_an_end_a_beaten_commander_is_replaced_and_a_victor_stays():
    game = Game(setup_for(battles=None)).until(lambda state: state.fought == 40)
    meetings = game.of(facts.Confronted)
    assert len({met.beaten for met in meetings}) == 2
    for met, then in pairwise(meetings):
        assert (met.commander != then.commander) == (met.beaten or met.killed)
    assert not game.rules.has_end


@pytest.mark.parametrize("points", [1, 90, 400, 750, 2600])
@pytest.mark.parametrize("army", ["slagworks-750", "moths-750"])
def test_an_enemy_is_scaled_to_within_a_model_of_its_points(army, points):
    units = enemy.scaled(demo_armies()[army].units, points)
    assert abs(sum(unit.cost for unit in units) - points) <= 25


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_enemies_are_matched_by_forecast_not_by_points(store, difficulty):
    overpriced = Army("Dear", tuple(replace(unit, cost=250) for unit in COMPANY.units))
    wanted = CampaignRequest(overpriced, battles=2, difficulty=difficulty, enemy_lists=[COMPANY])
    game = Game(campaign_setup(store, wanted, 1))
    assert game.setup.enemies[0].even_points < 0.8 * overpriced.points
    battle = BattleSetup(deploy(game.setup, game.state), game.setup.options, game.setup.traits)
    low, high = {"easy": (0.56, 0.8), "normal": (0.43, 0.57), "hard": (0.2, 0.44)}[difficulty]
    assert low < playtest(battle, games=2000).wins[0] < high
