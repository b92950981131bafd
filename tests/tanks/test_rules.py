from dataclasses import replace

import pytest

from lonegeneral.engine.commands import Do
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Over
from lonegeneral.rules.tanks.scenario import Goal
from tests.tanks.games import TankGame, duel, tank


def sums(shot):
    return {m.name: m.value for m in shot.attack}, {m.name: m.value for m in shot.defence}


def test_a_move_ends_on_any_facing_and_suggests_one_towards_the_enemy():
    game = duel(red_at="B6", blue_at="F4").activate("Anvil", 2).answer("move C6 SW")
    assert (game["Anvil"].at, game["Anvil"].facing) == ("C6", "SW")
    assert game.answer("move C6")["Anvil"].facing == "NE"


def test_a_tank_fires_once_in_an_activation():
    game = duel().activate("Anvil", 3).answer("fire Kestrel", "1,6")
    assert not [order for order in game.options if order.startswith(("fire", "aim"))]
    with pytest.raises(InputError, match="once an activation"):
        game.answer("fire Kestrel")


def test_an_aimed_shot_takes_two_actions_and_gives_the_target_minus_one():
    assert "aim Kestrel" not in duel().activate("Anvil", 1).options
    game = duel().activate("Anvil", 3).answer("aim Kestrel", "3,3")
    assert game.state.actions == 1
    assert game["Kestrel"].rattled


@pytest.mark.parametrize(
    ("facing", "armour"),
    [("S", {"front armour": 3}), ("NE", {"side armour": 2}), ("N", {"rear armour": 1})],
)
def test_a_shot_is_gun_against_the_armour_facing_it(facing, armour):
    assert sums(duel(blue_facing=facing).shot("Anvil", "Kestrel")) == ({"gun": 3}, armour)


@pytest.mark.parametrize(("hexes", "penalty"), [(4, 0), (5, -2), (8, -2), (9, -4), (12, -4)])
def test_range_5_to_8_is_minus_2_and_9_to_12_minus_4(hexes, penalty):
    game = duel(red_at=f"E{1 + hexes}", blue_at="E1", rows=15)
    assert sums(game.shot("Anvil", "Kestrel"))[0].get("range", 0) == penalty
    assert "fire Kestrel" in game.activate("Anvil").options


def test_nothing_can_be_hit_beyond_12_hexes():
    assert "fire Kestrel" not in duel("E14", "E1", rows=15).activate("Anvil").options


def test_woods_ruins_and_wrecks_are_cover_and_do_not_add_up():
    for game in (duel(E6="w"), duel(E6="r"), duel(E6="w").set("Lynx", status="wrecked", at="E6")):
        assert sums(game.shot("Anvil", "Kestrel"))[0]["cover"] == -1
    assert (
        "cover" in sums(duel().set("Lynx", status="wrecked", at="E6").shot("Anvil", "Kestrel"))[0]
    )


def test_a_hill_adds_to_front_armour_only():
    assert sums(duel(E6="h").shot("Anvil", "Kestrel"))[1]["hill"] == 1
    assert "hill" not in sums(duel(E6="h", blue_facing="N").shot("Anvil", "Kestrel"))[1]


def test_tanks_do_not_block_sight():
    assert "fire Kestrel" in duel().set("Brick", at="E7").activate("Anvil").options


def test_a_destroyer_fires_only_into_its_front_arc():
    game = duel(design="Destroyer").set("Anvil", facing="SE").activate("Anvil", 2)
    assert "fire Kestrel" not in game.options
    assert "fire Kestrel" in game.answer("move E8 NE").options


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [
        ("3,3", {}),
        ("5,4", {"rattled": True}),
        ("2,1", {"damage": "tracks"}),
        ("4,3", {"damage": "tracks"}),
        ("6,3", {"damage": "gun"}),
        ("5,1", {"status": "wrecked"}),
    ],
)
def test_beaten_odd_rattles_even_damages_and_doubled_knocks_out(dice, outcome):
    game = duel()
    before = game["Kestrel"]
    game.activate("Anvil").answer("fire Kestrel", dice)
    assert game["Kestrel"] == replace(before, **outcome)
    assert game["Anvil"].target == "Kestrel"


def test_damage_makes_move_1_or_gun_one_less():
    game = duel().set("Anvil", damage="tracks")
    assert len(game.battlefield.moves(game.state, game["Anvil"])) == 7
    assert sums(duel().set("Anvil", damage="gun").shot("Anvil", "Kestrel"))[0]["gun"] == 2


def test_a_second_damage_knocks_a_tank_out():
    game = duel().set("Kestrel", damage="gun").activate("Anvil").answer("fire Kestrel", "4,3")
    assert game["Kestrel"].status == "wrecked"


def test_a_rattled_tanks_next_action_is_a_rally():
    assert duel().set("Anvil", rattled=True).activate("Anvil", 0)["Anvil"].rattled
    game = duel().set("Anvil", rattled=True).activate("Anvil", 2)
    assert (game["Anvil"].rattled, game.state.actions) == (False, 1)


def test_smoke_blocks_sight_until_the_end_of_the_next_turn_once_a_game():
    game = duel().activate("Anvil", 2).answer("smoke E7")
    assert not [order for order in game.options if order.startswith(("smoke", "fire Kestrel"))]
    assert list(game.answer("done").pass_turn().state.smoke) == ["E7"]
    assert not game.pass_turn().state.smoke


def test_a_turnover_exposes_the_tank_until_it_next_rolls():
    game = duel().draw_a_match("Anvil").answer("3", "1/2")
    assert game.prompt.id == "order"
    game.answer("done")
    assert game.options == ["Chief", "Kestrel", "Lynx"]
    assert sums(game.shot("Kestrel", "Anvil"))[0]["target exposed"] == 1
    assert game.pass_turn()["Anvil"].exposed
    assert not game.pass_turn()["Anvil"].exposed


def test_the_first_joker_exposes_nobody():
    assert not duel().answer("Anvil", "joker", "0/3")["Anvil"].exposed


@pytest.mark.parametrize(("spot", "actions"), [("A8", 1), ("A7", 0)])
def test_a_leader_gives_plus_one_within_three_hexes(spot, actions):
    game = duel(red_at=spot).draw_a_match("Anvil").answer("1", "3")
    assert game.state.field.last.actions == actions


def platoon_under_fire():
    blue = [
        tank("Chief", "E6", "N"),
        tank("Kestrel", "D6", "N"),
        tank("Lynx", "G4", "S"),
        tank("Mako", "A1", "S"),
        tank("Osprey", "I1", "S"),
    ]
    return TankGame([tank("Anvil", "E8")], blue).activate("Anvil")


def test_an_explosion_tests_friends_within_three_hexes():
    game = platoon_under_fire().answer("fire Kestrel", "6,1")
    assert game.state.testing == ("Chief",)
    assert platoon_under_fire().set("Lynx", at="G5").answer(
        "fire Kestrel", "6,1"
    ).state.testing == (
        "Chief",
        "Lynx",
    )


def test_losing_the_leader_costs_a_suit_and_one_test_for_every_tank():
    game = platoon_under_fire().answer("fire Chief", "6,1")
    assert game.state.field.units[1].suits == ("H", "S")
    assert game.state.testing == ("Kestrel", "Lynx", "Mako", "Osprey")


def test_one_failure_rattles_two_reverse_and_three_bail_out():
    game = platoon_under_fire().answer("fire Chief", "6,1", "4,5,3", "1/2", "1,2,3", "3/0")
    assert (game["Kestrel"].rattled, game["Kestrel"].at) == (True, "D6")
    assert (game["Lynx"].rattled, game["Lynx"].at) == (True, "G3")
    assert game["Mako"].status == "abandoned"
    assert not game["Osprey"].rattled


def test_a_tank_that_cannot_reverse_stays():
    game = platoon_under_fire().answer("fire Chief", "6,1", "3/0", "3/0", "1/2")
    assert (game["Mako"].rattled, game["Mako"].at) == (True, "A1")


def test_a_side_under_half_strength_loses():
    game = duel().set("Lynx", status="wrecked").activate("Anvil").answer("fire Kestrel", "5,1")
    assert game.prompt == Over("Red", "Blue fell under half strength, and quit the field.")


def test_a_side_at_exactly_half_strength_fights_on():
    game = TankGame([tank("Anvil", "E8")], [tank("Chief", "A1"), tank("Kestrel", "E6", "S")])
    assert not game.activate("Anvil").answer("fire Kestrel", "5,1").state.result


def test_a_flag_scores_for_the_side_with_more_tanks_on_it_or_beside_it():
    hold = Goal("hold", ("E7",), 2)
    game = duel(goals=(hold, hold)).pass_turn()
    assert game.state.points == (0, 0)
    assert game.set("Brick", at="E7").pass_turn().state.points == (1, 0)
    assert game.pass_turn().prompt.result == "Red"


def test_escaping_tanks_leave_the_map_and_enough_of_them_win():
    goals = (Goal("escape", ("E9", "A9"), 2), Goal("delay"))
    game = duel(goals=goals).activate("Anvil", 3).answer("move E9")
    assert (game["Anvil"].status, game.prompt.id) == ("escaped", "model")
    assert game.activate("Brick").answer("move A9").prompt.result == "Red"


def test_a_crippled_tank_moves_only_once_a_neighbour_repairs_it():
    red = [tank("Anvil", "E8"), tank("Duchess", "E9", crippled=True)]
    goals = (Goal("rescue", ("E7", "E11"), tank="duchess"), None)
    game = TankGame(red, [tank("Chief", "A1")], goals)
    assert not game.battlefield.moves(game.state, game["Duchess"])
    game.activate("Anvil", 2).answer("repair Duchess", "move E7")
    assert game["Anvil"].status == "active"
    assert game.activate("Duchess").answer("move E11").prompt.reason == "Red brought Duchess home."


def test_knocking_out_the_quarry_or_the_tank_to_be_rescued_ends_the_battle():
    for goals in (
        (Goal("hunt", tank="Kestrel"), None),
        (None, Goal("rescue", ("A1",), tank="Kestrel")),
    ):
        assert (
            duel(goals=goals).activate("Anvil").answer("fire Kestrel", "5,1").prompt.result == "Red"
        )


def test_at_the_time_limit_delay_wins_then_points_destroyed_and_else_it_is_a_draw():
    assert duel(turns=1).pass_turn().prompt.result == "draw"
    assert duel(turns=1).set("Lynx", status="wrecked").pass_turn().prompt.result == "Red"
    delaying = duel(turns=1, goals=(None, Goal("delay"))).set("Lynx", status="wrecked")
    assert delaying.pass_turn().prompt.result == "Blue"


def test_the_second_joker_ends_the_last_turn_too():
    game = duel(turns=1).answer("Anvil", "joker", "0/3", "Brick", "joker")
    assert (game.prompt.result, game.state.field.turn) == ("draw", 1)


def test_a_reserve_arrives_on_the_first_joker_as_near_its_hex_as_it_can():
    blue = [tank("Chief", "A1"), tank("Lynx", "E1", reserve=True)]
    game = (
        TankGame([tank("Anvil", "E8")], blue).set("Chief", at="E1").answer("Anvil", "joker", "0/3")
    )
    assert game.options == ["Chief", "Lynx"]
    assert game["Lynx"].at in ("D1", "F1", "E2")


def test_a_reserve_arrives_at_once_if_its_side_has_nothing_else():
    game = TankGame(
        [tank("Anvil", "E8")], [tank("Chief", "E6", "S"), tank("Lynx", "E1", reserve=True)]
    )
    assert game.activate("Anvil").answer("fire Chief", "5,1").options == ["Lynx"]


def test_either_side_may_concede():
    assert duel().answer(Do("concede")).prompt.result == "Blue"
    assert duel().answer(Do("concede", ("blue",))).prompt.result == "Red"


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("e7", "move E7"),
        ("E7 se", "move E7 SE"),
        ("FIRE kes", "fire Kestrel"),
        ("Move to E7", "move E7"),
    ],
)
def test_orders_may_be_typed_loosely(typed, order):
    assert duel().activate("Anvil").answer(typed).last.action == order


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("move E1", "It can move to C7"),
        ("e7 east", "Use N, NE, SE, S, SW or NW"),
        ("fire Boss", "It can fire at"),
        ("aim Kestrel", "two actions"),
        ("", "move HEX [FACING], smoke HEX or done"),
        ("done now", "or done"),
    ],
)
def test_a_bad_order_says_what_would_do(typed, advice):
    with pytest.raises(InputError) as refused:
        duel().activate("Anvil").answer(typed)
    assert advice in str(refused.value)


def test_a_state_with_a_tank_off_the_map_is_refused():
    game = duel().set("Anvil", at="Z99")
    with pytest.raises(InputError, match="off the map"):
        game.answer("Anvil")
