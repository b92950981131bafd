"""The rules of a warband's and of a platoon's campaign: docs/rules/histories.md."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from lonegeneral.engine.commands import Do
from lonegeneral.engine.errors import InputError
from lonegeneral.play.session import Session
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign import market, promotion
from lonegeneral.rules.campaign.content import Benefit, Perk, Wargear
from lonegeneral.rules.campaign.missions.events import FateRolled
from lonegeneral.rules.campaign.state import FollowUp, StoryModifiers
from lonegeneral.rules.campaign.story_events import StoryChoice, StoryEvent
from lonegeneral.saves.store import Store
from scripts.harness import exported, imported
from tests.campaign.helpers import UNTUNED_CLOCK, Game, history_for, mentions
from tests.campaign.missions import Missions
from tests.campaign.wandering import AWKWARD_NAMES, any_platoon, any_warband

BAND, TANKS = "free-company", "Ironsides"
both = pytest.mark.parametrize("force", [BAND, TANKS])
pytestmark = pytest.mark.usefixtures("untuned")


def offers_to(game, soldier, seeds=40, **state):
    """The pairs of benefits that a promotion offers, over many campaigns."""
    states = (
        replace(game.state, to_promote=(soldier,), shuffle_seed=n, **state) for n in range(seeds)
    )
    return [list(promotion.on_offer(game.setup, each)) for each in states]


def ever_offered(game, soldier, **state):
    return {name for pair in offers_to(game, soldier, **state) for name in pair}


def equip(game, name, soldier=""):
    return game.do("equip", list(game.setup.price).index(name) + 1, soldier)


def for_sale(game, *names):
    return game.set(purse=500, war=replace(game.state.war, wargear=names))


def figure(game, soldier):
    """As the mission in hand has it."""
    mission = game.state.mission
    profiles = mission.pool.setup.setting.figure
    return next(profile for profile in profiles if mission.ours.get(profile.name) == soldier)


# Fates


@both
@pytest.mark.parametrize(
    ("die", "won", "left"),
    [
        (1, True, "dead"),
        (2, False, "prisoner"),
        (2, True, (True, 1)),
        (3, False, (True, 1)),
        (4, False, (True, 0)),
        (5, False, (False, 0)),
    ],
)
def test_a_fate_leaves_somebody_dead_a_prisoner_or_so_injured_and_scarred(force, die, won, left):
    game = Missions(force).mission(die, won=won, down={2: "out"})
    if found := game.state.find(2):
        assert (found[1].injured, len(found[1].scars)) == left
    else:
        assert ("prisoner" if game.state.missing else "dead") == left
    assert not any(soldier.injured for soldier in game.soldiers if soldier.id != 2)


@both
def test_everybody_who_rolls_a_scar_gets_a_new_one(force):
    game = Missions(force)
    game.change({1, 2, 3, 4}, scars=game.setup.content.scars[:-1])
    game.mission(3, 3, 3, 3, down=dict.fromkeys((1, 2, 3, 4), "out"))
    assert [e.scar for e in game.of(facts.Scarred)] == [game.setup.content.scars[-1]] * 4


def test_what_adds_to_a_fate_roll():
    game = Missions(TANKS).take().set(modifiers=StoryModifiers(death=1))
    game.change({3}, injured=True).change({4}, benefits=("Quick Exit",))
    game.mission(4, 4, 4, 4, down={1: "exploded", 2: "abandoned", 3: "out", 4: "out"})
    rolled = {e.soldier: (e.modifier, e.verdict) for e in game.of(FateRolled)}
    assert rolled == {1: (-2, "scarred"), 2: (1, "shaken"), 3: (-2, "scarred"), 4: (1, "shaken")}


def rescue_of(game):
    return next(job.id for job in game.setup.theatre.operations if job.reward.rescue)


@both
@pytest.mark.parametrize("failures", [0, 2])
def test_a_rescue_brings_a_prisoner_back_to_their_own_place(force, failures):
    game = Missions(force, battles=7).do("rename", 2 if force == BAND else "s2", "Bess")
    game.change({2}, wargear=("Spyglass" if force == BAND else "Scout Link",))
    was = game.state.find(2)
    game.mission(2, 1, won=False, down={2: "out", 3: "out"}).next_turn()
    for _ in range(failures):
        game.mission(job=rescue_of(game), won=False).next_turn()
    assert rescue_of(game) in game.offers
    squad, soldier = game.mission(job=rescue_of(game)).state.find(2)
    assert (squad.name, squad.recruit, squad.tank) == ("Bess", was[0].recruit, "sound")
    assert (soldier.wargear, soldier.injured) == (was[1].wargear, False)


def test_a_prisoner_whose_place_is_gone_does_not_come_back_in_a_dead_crew_s_tank():
    game = Missions(TANKS)
    name = game.state.find(2)[0].name
    game.mission(2, 1, won=False, down={2: "out", 3: "out"}).next_turn().take(rescue_of(game))
    assert game.do("disband", "s2").mission().state.find(2)[0].name == name


@both
def test_a_prisoner_s_place_is_kept_until_the_rescue_is_passed_over(force):
    game = Missions(force).mission(2, won=False, down={2: "out"}).next_turn().set(purse=500)
    game.act(str(next(n for n, job in enumerate(game.offers, 1) if job != rescue_of(game))))
    assert "replace" not in [option.value for option in game.prompt.options]
    game.mission().next_turn()
    assert not game.state.missing and rescue_of(game) not in game.offers
    assert len(game.take().act("replace").soldiers) == 4


def test_a_captive_who_is_never_freed_is_a_prisoner_with_no_roll():
    job = next(j for j in history_for(BAND).theatre.operations if j.terms.objective == "rescue")
    game = Missions(BAND).mission(job=job.id, won=False)
    assert (len(game.state.missing), game.of(FateRolled)) == (1, [])


# The story


@both
def test_a_defeat_brings_a_job_that_a_victory_never_does(force):
    for won in (True, False):
        game = Missions(force).take().act("march")
        game.end() if won else game.do("concede").act("go")
        jobs = [game.setup.theatre.operation[job] for job in game.next_turn().offers]
        assert (len(jobs), sum(job.after_defeat for job in jobs)) == (3, not won)


@both
@pytest.mark.parametrize("won", [True, False])
def test_the_villain_is_met_in_the_last_mission_alone_and_that_decides_it(force, won):
    game = Missions(force)
    for _ in range(4):
        assert not game.take().act("march").state.mission.commander
        game.end(won=not won).next_turn()
    assert all(game.setup.theatre.operation[job].final for job in game.offers)
    assert game.act("1", "march").state.mission.commander == game.state.commander.name
    game.end(won, foes=won).act("go")
    assert (game.prompt.result, game.state.commander.dead) == ("won" if won else "lost", won)


@both
def test_it_ends_early_only_with_nobody_to_go_and_nothing_to_buy(force):
    for purse, over in ((0, True), (200, False)):
        game = Missions(force).mission(
            1, 1, 1, 1, won=False, down=dict.fromkeys(range(1, 5), "out")
        )
        assert game.set(purse=purse).next_turn().over == over


def test_a_job_s_card_names_none_of_the_dead():
    game = Missions(BAND).remove({1, 2, 3, 4})
    for job in game.setup.theatre.operations:
        card = replace(game.state.war.forks[-1].offers[0], operation=job.id, asset="")
        forks = (replace(game.state.war.forks[-1], offers=(card,)),)
        asked = game.rules.prompt(replace(game.state, war=replace(game.state.war, forks=forks)))
        assert not any(mentions(repr(asked), name) for name in game.setup.ours.heroes)


@pytest.mark.parametrize(("text", "comes"), [("{a} walked.", True), ("{a.squad} shone.", False)])
def test_a_follow_up_never_speaks_of_the_tank_of_a_crew_on_foot(text, comes):
    story = StoryEvent("next", "Next", text, (StoryChoice(label="On"),), (), {"a": "same"}, 1, True)
    game = Missions(replace(history_for(TANKS), stories=(story,)))
    game.set(follow_ups=(FollowUp(("next",), {"a": 2}, 1),)).mission(6, down={2: "out"})
    assert (game.next_turn().state.phase == "story") == comes


@pytest.mark.parametrize(("drilled", "comes"), [((), True), (("Drilled",), False)])
def test_no_story_offers_better_quality_to_the_best_of_crews(drilled, comes):
    choice = StoryChoice(label="On", inspire=("a",))
    story = StoryEvent("drill", "Drill", "{a} drilled.", (choice,), cast={"a": "anyone"})
    game = Missions(replace(history_for("Greybeards"), stories=(story,)))
    game.change({1, 2, 3}, benefits=drilled).mission()
    assert (game.next_turn().state.phase == "story") == comes


# A warband


@pytest.mark.parametrize("won", [True, False])
def test_loot_is_a_victory_s_pay_the_job_s_reward_and_half_the_price_of_the_dead(won):
    game = Missions(BAND).mission(won=won, foes=2, by=3)
    (fought,), rp = game.of(facts.Fought), game.setup.rp_points
    reward = round(game.setup.theatre.operation["bounty"].reward.rp * rp)
    spoils = round(sum(dead.points for dead in fought.result.theirs) / 2)
    assert game.state.purse == rp + won * (fought.result.rp * rp + reward) + spoils
    assert spoils >= 13 and bool(fought.result.rp) == won
    assert (game.soldier(3).kills, game.soldier(3).deed_count, game.state.to_promote) == (
        2,
        1,
        (3,),
    )


def test_an_injury_costs_a_wound_until_it_is_paid_for_or_slept_off():
    game = Missions(BAND).mission(4, 4, 4, down={1: "out", 2: "out", 3: "out"}).next_turn().take()
    purse = game.state.purse
    game.do("heal", 1).do("reserve", 3).act("march")
    assert game.state.purse == purse - round(0.3 * game.setup.rp_points)
    assert (figure(game, 1).wounds, figure(game, 2).wounds) == (4, 3)
    assert [soldier.id for soldier in game.end().soldiers if soldier.injured] == [2]


def test_a_dead_figure_is_replaced_by_a_stranger_with_its_profile():
    game = Missions(BAND).change({1}, benefits=("Hardy",)).mission(1, down={1: "out"})
    game.next_turn().take().act("replace", "march")
    assert replace(figure(game, 5), name="Brann") == game.setup.warband.figures[0]
    assert figure(game, 5).name != "Brann"


@pytest.mark.parametrize("force", [BAND, "salvage-crew", "lantern-society"])
def test_a_figure_earns_one_of_its_setting_s_rules_and_plays_with_it(force):
    game = Missions(force).mission(foes=1, by=2).act("go")
    learned = game.prompt.options[0].label
    assert learned in game.setup.warband.setting.rules
    assert learned not in game.setup.warband.figures[1].rules
    assert learned in figure(game.act("1").take().act("march"), 2).rules


def test_a_promotion_never_offers_a_rule_that_would_do_nothing():
    game = Missions(BAND)
    brann, pim = ever_offered(game, 1), ever_offered(game, 4)
    # Brann's strikes are already the worst wound, and nobody here heals, shoots or uses stats.
    assert "Fury" in pim - brann
    assert not {"Herb Lore", "First Arrow", "Fleet", "Pack Hunter"} & (brann | pim)
    assert "Pack Hunter" in ever_offered(Missions(BAND, stats=True), 1)
    terms = game.setup.warband
    unarmed = replace(terms.enemy, figure=tuple(replace(f, range=0) for f in terms.enemy.figure))
    assert "Thick Hide" in brann - ever_offered(Missions(BAND, enemy=unarmed), 1)


def test_promotions_are_varied_and_prefer_what_nobody_has():
    game = Missions(BAND)
    counts = Counter(name for pair in offers_to(game, 4, 200) for name in pair)
    assert {"Hardy", "Riposte"} < set(counts) and max(counts.values()) < 80
    assert "Riposte" not in ever_offered(game.change({1}, benefits=("Riposte",)), 4)


def test_gear_goes_only_to_a_figure_that_it_would_help():
    game = for_sale(Missions(BAND).take(), "Fine Weapon").change({2, 3, 4}, wargear=("Spyglass",))
    with pytest.raises(InputError, match=r"would add nothing to .Brann"):
        equip(game, "Fine Weapon", 1)
    assert market.bearers(equip(game, "Fine Weapon").state)["Fine Weapon"].id != 1
    alone = Missions(BAND).remove({2, 3, 4})
    assert set(alone.setup.price) - set(market.unowned(alone.setup, alone.state)) == {"Fine Weapon"}


def test_dice_for_which_the_pool_has_no_room_are_time():
    def opening(combat):
        game = Missions(BAND).take().set(modifiers=StoryModifiers(combat=combat)).act("march")
        scenario = game.state.mission.pool.setup.scenario
        return scenario.pool, scenario.clock.limit - UNTUNED_CLOCK

    usual = opening(0)[0]
    room = (20 - usual) // 3
    assert opening(room + 2) == (usual + 3 * room, 2)


def test_a_harder_campaign_s_mission_is_really_balanced_to_be_harder(monkeypatch):
    monkeypatch.undo()

    def asked(difficulty):
        game = Missions(BAND, difficulty=difficulty).take("stand").act("march")
        return sum(stage.total for stage in game.state.mission.pool.setup.scenario.stage)

    assert asked("easy") < asked("hard")


# A platoon


def qualities(game):
    return {game.state.mission.ours[member.name]: member.quality for member in game.ours.tank}


def test_a_crew_gains_quality_and_is_one_worse_while_injured():
    game = Missions(TANKS).mission(foes=1, by=2).act("go")
    assert game.prompt.options[0].label == "Drilled"
    game.act("1").change({3}, injured=True).take().act("march")
    assert qualities(game) == {1: 4, 2: 3, 3: 5, 4: 4}


def test_a_crew_outlives_its_tank_and_the_best_on_foot_gets_the_next():
    game = Missions(TANKS).change({3}, benefits=("Drilled",))
    game.mission(6, 6, down={2: "out", 3: "out"}).next_turn().take().set(purse=500)
    assert (game.tank(2), game.tank(3)) == ("lost", "lost")
    game.do("buy", "Heavy").act("march")
    assert qualities(game) == {1: 4, 3: 3, 4: 4}
    assert [member.design for member in game.ours.tank] == ["Heavy", "Heavy", "Light"]


def test_nobody_is_hired_for_a_tank_while_a_crew_is_on_foot():
    game = Missions(TANKS).mission(6, 1, down={1: "out", 4: "out"}).next_turn().take()
    game.set(purse=game.setup.army.units[3].cost).act("replace")
    assert (game.tank(1), game.state.enlisted, game.state.purse) == ("sound", 4, 0)


def test_damage_stays_until_it_is_repaired():
    game = Missions(TANKS).change({4}, benefits=("Fitters",))
    game.mission(down={2: "tracks", 3: "gun", 4: "gun"}).next_turn()
    game.take().do("reserve", 2).mission().next_turn()
    assert [game.tank(crew) for crew in (1, 2, 3, 4)] == ["sound", "tracks", "gun", "sound"]
    purse = game.take().state.purse
    tanks = game.do("repair", 2).act("march").state.mission.tanks.state.tanks
    assert [tank.damage for tank in tanks[:4]] == [None, None, "gun", None]
    assert game.state.purse == purse - round(0.3 * game.setup.rp_points)


@pytest.mark.parametrize(("won", "left", "radios"), [(True, "tracks", 1), (False, "lost", 0)])
def test_an_abandoned_tank_is_towed_home_only_after_a_victory(won, left, radios):
    game = Missions(TANKS).mission(6, won=won, down={1: "abandoned"})
    assert (game.tank(1), len(game.soldier(1).wargear)) == (left, radios)


def track(game):
    """The suits and the leader that the platoon would set out with."""
    mission = game.runner.act(game.last, "march").state.mission
    ours = mission.tanks.setup.scenario.side[0]
    return len(ours.suits), mission.ours[ours.tank[0].name]


def test_the_command_track_grows_and_shrinks_with_the_radios_and_the_leader():
    game = for_sale(Missions(TANKS).take(), "Command Set")
    assert track(game) == (1, 1)
    assert track(equip(game, "Command Set", 2)) == (2, 1)
    assert track(game.do("reserve", 2)) == (1, 1)
    assert track(game.do("field", 2).change({3}, benefits=("Born Leader",))) == (3, 3)
    game.mission(1, 6, down={3: "out", 1: "out"}).next_turn().take()
    assert track(game) == (0, 2), "one radio is left, and an inept leader"
    assert track(game.change({4}, benefits=("Drilled",))) == (1, 4)


def test_each_shipped_platoon_sets_out_with_its_own_track():
    for name in ("Ironsides", "Outriders", "Greybeards"):
        game = Missions(name).take()
        assert track(game) == (len(game.setup.platoon.platoon.suits), 1)


def test_a_suit_for_which_the_track_has_no_room_holds_up_an_enemy():
    game = Missions("Outriders").take().set(modifiers=StoryModifiers(combat=1)).act("march")
    theirs = game.state.mission.tanks.setup.scenario.side[1]
    assert (len(game.ours.suits), sum(member.reserve for member in theirs.tank)) == (3, 1)


def test_a_platoon_is_offered_no_third_radio_second_gifted_leader_or_repeated_edge():
    third = Wargear(Benefit("Spare Set", "One more suit", perk=Perk(radios=1)), 1)
    for name, wanted in ((TANKS, True), ("Outriders", False)):
        setup = history_for(name)
        game = Missions(replace(setup, wargear=(*setup.wargear, third)))
        assert ("Spare Set" in market.unowned(game.setup, game.state)) == wanted
        assert ("Born Leader" in ever_offered(game, 2)) == wanted
    assert "Eye for Ground" in ever_offered(game.change({2}, benefits=("Drilled",)), 2)
    assert "Eye for Ground" not in ever_offered(game.change({3}, benefits=("Eye for Ground",)), 2)


def test_before_the_last_battle_a_promotion_offers_what_helps_to_win_it():
    assert ever_offered(Missions(TANKS), 2, fought=4) == {"Drilled", "Born Leader"}


@pytest.mark.parametrize(
    ("way", "bots", "on_table"),
    [("march", (1,), False), (Do("both"), (), False), (Do("table"), (), True)],
)
def test_the_enemy_is_the_bot_s_unless_the_player_takes_both_sides(way, bots, on_table):
    state = Missions(TANKS).take().act(way).state.mission.tanks.state
    assert (state.bots, bool(state.table)) == (bots, on_table)


@both
def test_only_the_living_and_their_tanks_can_be_renamed(force):
    game = Missions(force).mission(1, 6, down={2: "out", 3: "out"})
    keys = [option.value for option in game.commands["rename"].params[0].options]
    assert keys == ["s1", "s4"] * (force == TANKS) + ["1", "3", "4"]


# Any force, saved


@pytest.mark.parametrize(
    "force", [any_warband(1, 1), any_warband(12, 2), any_platoon(1, 3), any_platoon(8, 4)]
)
@pytest.mark.parametrize("name", AWKWARD_NAMES[2:])
def test_the_smallest_and_the_largest_forces_set_out_with_everybody_under_one_name(force, name):
    game = Missions(force, len(name)).take().set(purse=1000)
    for _ in range(2):
        if "buy" in game.commands:
            game.do("buy", game.commands["buy"].params[0].options[0].value)
    for who in game.commands["rename"].params[0].options:
        game.do("rename", who.value, name)
    ours = game.act("march").state.mission.ours
    assert 1 <= len(ours) <= game.setup.most_fielded
    last = max(ours.values())
    game.end(down={last: "out"}).act("1")
    assert [event.soldier.id for event in game.of(facts.Lost)] == [last]
    assert game.play_roughly(random.Random(1)).over


@both
def test_undo_across_missions_brings_back_the_same_cards_and_dice(store, force):
    session = Session.create(store, "campaign", "war", history_for(force), 3)
    while session.state.fought < 1 or not session.state.mission:
        session.act(session.runner.suggest(session.last))
    played = session.steps()
    while session.last.number:
        session.undo()
    assert session.state == played[0].state
    assert session.act(*(step.action for step in played[1:])) == played[1:]


@both
@pytest.mark.parametrize("way", ["march", Do("table")])
def test_a_mission_goes_on_the_same_after_a_save_an_export_and_an_import(tmp_path, force, way):
    here, there = Store(tmp_path / "here"), Store(tmp_path / "there")
    session = Session.create(here, "campaign", "war", history_for(force, battles=2), 3)
    session.act("1", way)
    for _ in range(5):
        session.act(session.runner.suggest(session.last))
    assert not session.state.mission.is_over
    imported(there, exported(here, session))
    copy = Session.named(there, "war")
    unsaved = Game(history_for(force, battles=2), 3).act("1", way).until()
    assert copy.auto() == session.reopened().auto()
    assert copy.state == unsaved.state and copy.state.fought == 2


def test_a_job_is_balanced_alike_whichever_campaign_or_turn_first_meets_it():
    def gauged(seed):
        setup = history_for(BAND)
        game = Missions(replace(setup, warband=replace(setup.warband)), seed).take().act("march")
        (gauge,) = game.setup.warband.gauges.values()
        return gauge.plan

    assert gauged(0) == gauged(1)
