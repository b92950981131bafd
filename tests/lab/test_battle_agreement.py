"""The step engine, the batch and the exact odds tell the same story."""

from dataclasses import replace

import pytest

from benchmarks import icepool_peer
from lonegeneral.armies.model import Army
from lonegeneral.content.factions import demo_armies
from lonegeneral.lab.battle.forecast import forecast, playtest
from lonegeneral.rules.battle.effects import EFFECT_KINDS
from lonegeneral.rules.battle.forces import BattleSetup, force_of
from lonegeneral.rules.battle.options import PRESETS, read_options
from lonegeneral.rules.battle.state import BattleState, SideState
from lonegeneral.rules.battle.traits import rule_names
from tests.lab.battles import LIMIT, MIXED_GAMES, MIXES, demo, every_effect, gap, unit

ORIGINAL = PRESETS["original"]


def test_the_test_armies_use_every_effect():
    forces = every_effect(MIXES[0]).forces
    assert set(EFFECT_KINDS) <= set(rule_names([*forces[0].units, *forces[1].units]))


@pytest.mark.parametrize("options", MIXES, ids=lambda options: options.title)
def test_the_engines_agree_on_armies_with_every_effect(options):
    setup = every_effect(options)
    errors, figure = gap(
        playtest(setup, games=MIXED_GAMES, engine="step"), playtest(setup, games=8000)
    )
    assert errors < LIMIT, figure


@pytest.mark.parametrize("changes", [{}, {"success": "meets", "fates": "one-die"}])
@pytest.mark.parametrize(("engine", "games"), [("step", 1000), ("batch", 100_000)])
def test_both_engines_agree_with_the_exact_odds(changes, engine, games):
    setup = demo("vigil-250", "moths-250", read_options("original", changes))
    exact = forecast(setup, games=100_000, seed=1)
    errors, figure = gap(playtest(setup, games=games, engine=engine), exact)
    assert exact.exact
    assert errors < LIMIT, figure


def test_the_exact_odds_are_icepools():
    armies = demo_armies()["slagworks-250"], demo_armies()["drowned-250"]
    found = forecast(demo("slagworks-250", "drowned-250", ORIGINAL), games=1)
    assert found.losses[0].spread == pytest.approx(icepool_peer.spread(*armies), abs=1e-12)
    assert found.losses[1].spread == pytest.approx(icepool_peer.spread(*armies[::-1]), abs=1e-12)


def test_exact_odds_of_a_duel_that_can_be_worked_by_hand():
    # Above 4 hits 2 times in 6, 5 or under fails 5 in 6, and a death rate of 2 kills 2 in 6.
    duellist = force_of(Army("One", (unit("Duellist", 1, (4, 5), 10),)))
    state = BattleState("combat", (SideState(8, "none", 8, False),) * 2)
    found = forecast(BattleSetup((duellist, duellist), ORIGINAL), state, games=1)
    dies = 2 / 6 * 5 / 6 * 2 / 6
    assert found.dead == pytest.approx((dies, dies))
    assert found.losses[0].units[0].survives == pytest.approx(1 - dies)


def test_the_units_exact_dead_add_up_to_the_armys():
    for losses in forecast(demo("briar-750", "moths-750", ORIGINAL), games=1).losses:
        assert sum(losses.spread) == pytest.approx(1)
        assert sum(odds.dead for odds in losses.units) == pytest.approx(losses.dead)


@pytest.mark.parametrize("changes", [{"tough": "on"}, {"combat": "exchanges"}])
def test_odds_are_not_called_exact_where_they_are_sampled(changes):
    setup = demo("slagworks-250", "moths-250")
    assert not forecast(replace(setup, options=read_options("original", changes)), games=9).exact
