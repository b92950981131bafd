"""The lab's "Who comes home", against whole battles played to the end of their Aftermath."""

import pytest

from lonegeneral.engine.dice import Dice
from lonegeneral.lab.battle.forecast import playtest
from lonegeneral.rules.battle.rules import BattleRules, play_battle
from lonegeneral.story.battle_lab import forecast_blocks
from lonegeneral.story.blocks import Picture
from tests.battle.field import battle, force, unit, weapon, with_soldiers


@pytest.mark.parametrize("left_behind", ["downed", "injured"])
def test_who_comes_home_leaves_out_those_left_behind(left_behind):
    squads = [unit(3, weapon(24, count=3, attacks=3)), unit(2, rules=["Strider"])]
    ours = with_soldiers(force(*squads), injured=left_behind == "injured")
    setup = battle(ours, unit(6, weapon(24, count=6, attacks=4), cost=200), left_behind=left_behind)
    rules, games, left, anyone = BattleRules(setup), 1000, 0, 0
    for seed in range(games):
        state, _ = play_battle(rules, Dice(seed))
        gone = set(state.outcome.sides[0].left_behind)
        left += len(gone)
        gone |= {c.soldier for c in state.fight.sides[0].casualties if c.fate == "dead"}
        anyone += not gone >= {0, 1, 2}
    gunners, striders = playtest(setup).home[0]
    assert gunners.left == pytest.approx(left / games, rel=0.25) and gunners.left > 0.05
    assert gunners.anyone == pytest.approx(anyone / games, abs=0.04)
    assert striders.left == 0


def test_squads_that_differ_only_at_the_end_are_told_apart_in_the_chart():
    names = [f"Goblin Archers of the Long and Weary Moor {n}" for n in (10, 11, 12)]
    found = playtest(battle(unit(), [unit(name=name) for name in names]), games=10)
    chart = forecast_blocks(found)[-1]
    assert isinstance(chart, Picture)
    assert all(f" {n}</text>" in chart.svg for n in (10, 11, 12))
