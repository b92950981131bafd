import math
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lonegeneral.rules.tanks.board import Board
from lonegeneral.rules.tanks.hexes import FACINGS, arcs, between, centre, distance
from tests.tanks.games import drawing

OPEN = Board(drawing())
HEXES = list(OPEN.terrain)
maps = st.dictionaries(st.sampled_from(HEXES), st.sampled_from("wwrh=~"), min_size=8, max_size=40)


def reach(start, move, friends=(), enemies=(), **signs):
    return Board(drawing(**signs)).moves(start, move, friends, frozenset(enemies))


def true_place(spot):
    x, y = centre(spot)
    return complex(x / 2, y * math.sqrt(3) / 2)


def test_of_the_six_neighbours_three_are_front_two_side_and_one_rear():
    for facing in FACINGS:
        seen = Counter(arcs("E6", near)[facing] for near in OPEN.neighbours["E6"])
        assert seen == {"front": 3, "side": 2, "rear": 1}


@pytest.mark.parametrize(
    ("spot", "arc"),
    [("G5", "front"), ("H5", "side"), ("G6", "side"), ("F7", "rear"), ("G8", "side")],
)
def test_front_is_within_60_degrees_and_rear_within_30_inclusive(spot, arc):
    assert arcs("E6", spot)["N"] == arc


def test_distance_is_the_number_of_steps():
    for spot in HEXES:
        assert OPEN.drive_lengths([spot]) == {other: distance(spot, other) for other in HEXES}


@settings(max_examples=12)
@given(maps, st.sets(st.sampled_from(HEXES), max_size=6))
def test_sight_is_the_same_both_ways(signs, smoke):
    board = Board(drawing(**signs))
    for a, b in combinations(HEXES[::2], 2):
        assert board.sees(a, b, smoke) == board.sees(b, a, smoke)


@pytest.mark.parametrize("start", ["E6", "B2"])
def test_a_line_crosses_the_hexes_that_a_ruler_would(start):
    places = {spot: true_place(spot) for spot in HEXES}

    def ruler(end, nudge):
        line = places[end] - places[start]
        points = (places[start] + line * (n / 300 + nudge * 1j) for n in range(300))
        near = [
            s for s in HEXES if distance(start, s) + distance(s, end) <= distance(start, end) + 1
        ]
        return {min(near, key=lambda spot: abs(places[spot] - point)) for point in points}

    for end in (
        spot for spot in HEXES if spot != start and spot[0] not in "AI" and spot[1:] != "1"
    ):
        crossed = (ruler(end, 1e-7) & ruler(end, -1e-7)) - {start, end}
        assert {step[0] for step in between(start, end) if len(step) == 1} == crossed


@pytest.mark.parametrize(
    ("sign", "seen"), [("w", False), ("r", False), ("h", False), ("~", True), ("=", True)]
)
def test_woods_ruins_and_hills_in_between_block_sight(sign, seen):
    assert Board(drawing(E6=sign)).sees("E8", "E4") == seen
    assert Board(drawing(E8=sign, E4=sign)).sees("E8", "E4")


def test_a_line_along_an_edge_is_open_if_either_side_is():
    assert Board(drawing(F5="w")).sees("E6", "G6")
    assert Board(drawing(F6="w")).sees("E6", "G6")
    assert not Board(drawing(F5="w", F6="r")).sees("E6", "G6")
    assert not Board(drawing(F5="w")).sees("E6", "G6", smoke={"F6"})


def test_a_hill_sees_over_woods_and_nothing_else():
    assert Board(drawing(E8="h", E6="w")).sees("E8", "E4")
    assert not Board(drawing(E8="h", E6="r")).sees("E8", "E4")
    assert not Board(drawing(E8="h")).sees("E8", "E4", smoke={"E6"})


def test_a_move_reaches_as_many_hexes_as_its_move():
    assert set(reach("E6", 2)) == {spot for spot in HEXES if distance("E6", spot) <= 2}


@pytest.mark.parametrize("sign", "wr")
def test_woods_and_ruins_end_a_move_but_can_be_left(sign):
    assert "E5" in reach("E6", 2, E5=sign)
    assert "E4" not in reach("E6", 2, E5=sign)
    assert "E4" in reach("E6", 2, E6=sign)


def test_a_move_that_is_all_on_a_road_goes_a_hex_further():
    assert "E3" in reach("E6", 2, E6="=", E5="=", E4="=", E3="=")
    assert "E3" not in reach("E6", 2, E5="=", E4="=", E3="=")
    assert "E3" not in reach("E6", 2, E6="=", E5="=", E4="=")


def test_water_is_impassable():
    assert not {"E5", "E4"} & set(reach("E6", 2, E5="~"))


def test_a_tank_passes_friends_but_not_enemies_and_stops_on_neither():
    assert {"E5", "E4"} & set(reach("E6", 2, friends={"E5"})) == {"E4"}
    assert not {"E5", "E4"} & set(reach("E6", 2, enemies={"E5"}))
