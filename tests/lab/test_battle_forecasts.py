"""Forecasts, their intervals, and finding a fair opponent."""

from dataclasses import replace
from itertools import combinations

import pytest

from lonegeneral.armies.model import Army
from lonegeneral.content.factions import demo_armies, find_faction
from lonegeneral.content.traits import load_traits
from lonegeneral.lab.battle import batch
from lonegeneral.lab.battle.forecast import choice_forecasts, forecast, playtest
from lonegeneral.lab.battle.matching import fair_opponent
from lonegeneral.rules.battle.compiled import compile_battle
from lonegeneral.rules.battle.forces import BattleSetup, force_of
from lonegeneral.rules.battle.options import PRESETS
from lonegeneral.rules.battle.state import BattleState, SideState
from tests.lab.battles import MIXES, demo, scarred, unit

DEMOS = demo_armies()
RIVALS = [
    (a, b)
    for a, b in combinations(DEMOS, 2)
    if (DEMOS[a].points, DEMOS[a].system) == (DEMOS[b].points, DEMOS[b].system)
]
BATTLE = demo("vigil-250", "moths-250")


@pytest.mark.parametrize("pair", RIVALS, ids=" v ".join)
def test_demo_armies_of_one_size_and_setting_are_evenly_matched(pair):
    found = playtest(demo(*pair), games=4000)
    assert all(0.4 <= chance <= 0.6 for chance in found.wins)
    assert found.clear_wins >= 0.85 * found.clear_leads


@pytest.mark.parametrize("engine", ["batch", "step"])
def test_a_seed_repeats_a_playtest_and_another_seed_does_not(engine):
    first, again, other = (playtest(BATTLE, games=50, seed=s, engine=engine) for s in (-1, -1, 2))
    assert first.losses == again.losses != other.losses


def test_every_battle_is_counted_once_however_the_run_is_chunked(monkeypatch):
    monkeypatch.setattr(batch, "_CHUNK_GAMES", 7)
    seen = []
    found = playtest(BATTLE, games=101, progress=seen.append)
    assert sum(found.losses[0].spread) == pytest.approx(1)
    assert (len(seen), seen[-1], seen) == (15, 1, sorted(seen))


def test_larger_armies_are_played_in_smaller_chunks():
    horde = force_of(Army("Horde", (unit("Mob", 50, (5, 5), 500),) * 100))
    assert batch.chunk_size(compile_battle(BattleSetup((horde, horde)))) * 10_000 <= 1_000_000


def test_the_interval_is_wilsons():
    found = replace(playtest(BATTLE, games=1), games=100, wins=(0.5, 0.0))
    assert found.interval(0) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert found.interval(1) == pytest.approx((0, 0.0370), abs=1e-4)


@pytest.mark.parametrize("options", MIXES, ids=lambda options: options.title)
def test_armies_with_no_weapons_and_no_cost_can_be_forecast(options):
    idle = force_of(Army("Idle", (unit("Crowd", 2, (6, 6), 0),)))
    found = forecast(BattleSetup((idle, scarred(idle)), options), games=200)
    assert 0 < sum(found.wins) <= 1


def test_rolls_already_made_are_kept():
    state = BattleState("combat", (SideState(8, "none", 12), SideState(8, "none", 2)))
    found = forecast(replace(BATTLE, options=PRESETS["original"]), state, games=500)
    assert found.wins == (1, 0)


def test_each_recon_stance_has_its_own_forecast():
    found = choice_forecasts(BATTLE, BattleState("recon", (SideState(8), SideState(11))))
    assert list(found) == ["none", "attack", "defense"]
    for side in (0, 1):
        assert found["attack"].dead[side] > found["none"].dead[side] > found["defense"].dead[side]


def test_the_gamble_kills_more_on_both_sides_and_wins_no_more_often():
    state = BattleState("combat", (SideState(5, None, 8), SideState(5, None, 8, False)))
    found = choice_forecasts(demo("briar-250", "moths-250"), state, games=8000)
    assert found["gamble"].wins == found["none"].wins
    assert found["gamble"].dead == pytest.approx([1.5 * n for n in found["none"].dead], rel=0.05)


def test_there_is_nothing_to_forecast_where_no_choice_is_due():
    assert choice_forecasts(BATTLE, BattleState()) == {}


def test_a_fair_opponent_is_found_even_for_an_army_that_is_badly_priced():
    bargain = force_of(Army("Cheap", (unit("Elite", 5, (3, 3), 150, "", [(24, 2, "AP")]),) * 2))
    faction, rules, traits = find_faction("moths"), PRESETS["refined"], load_traits()
    bargain = replace(bargain, squads=tuple(map(_half_price, bargain.squads)))
    enemy = fair_opponent(bargain, faction, rules, traits)
    again = playtest(BattleSetup((bargain, force_of(enemy)), rules, traits), seed=99)
    assert again.wins[0] == pytest.approx(0.5, abs=0.05)
    assert enemy.faction == "moths"


def test_the_search_for_a_fair_opponent_stops_once_none_can_be_drafted(monkeypatch):
    tried = []

    def counted(setup, games, seed):
        tried.append(games)
        return playtest(setup, games=games, seed=seed)

    monkeypatch.setattr("lonegeneral.lab.battle.matching.playtest", counted)
    host = force_of(Army("Host", (unit("Elite", 2000, (2, 2), 100, "", [(30, 9, "AP")]),)))
    fair_opponent(host, find_faction("moths"), PRESETS["refined"], load_traits())
    assert len(tried) < 10 and max(tried) < 200


def _half_price(squad):
    return replace(squad, unit=replace(squad.unit, cost=squad.unit.cost // 2))
