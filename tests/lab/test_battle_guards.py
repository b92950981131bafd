"""The batch is a second rulebook: these hold it to the step engine, one rule at a time.

`python -m scripts.mutate_battle` shows that each fails when either engine loses its rule.
"""

from dataclasses import replace

import pytest

from lonegeneral.lab.battle.forecast import playtest
from lonegeneral.rules.battle.effects import EFFECT_KINDS
from lonegeneral.rules.battle.options import HOUSE_RULES
from scripts.mutate_battle import problems
from tests.lab.battles import LIMIT, gap, gaps
from tests.lab.guards import (
    AFTERMATH_EFFECTS,
    AFTERMATH_RULES,
    FIXED_RULES,
    GUARDS,
    crowd,
    guard,
    guns,
    without,
)

BATCH_GAMES = 20_000
SHARP = 10
"""Standard errors by which a rule must move its figure: more than twice the limit."""


def assert_engines_agree(case):
    batch = playtest(case.setup, games=BATCH_GAMES)
    errors, figure = gap(playtest(case.setup, games=case.games, engine="step"), batch)
    assert errors < LIMIT, f"the engines differ in {figure}"
    return batch


@pytest.mark.parametrize("name", GUARDS)
def test_both_engines_apply(name):
    case = GUARDS[name]
    batch = assert_engines_agree(case)
    control = playtest(without(case.setup, name.split()[0]), games=BATCH_GAMES)
    # Measured in the step sample's standard errors, since that sample must be able to notice.
    moved = gaps(replace(control, games=case.games), batch)[case.figure]
    assert moved > SHARP, f"it hardly moves {case.figure}"


@pytest.mark.parametrize("name", FIXED_RULES)
def test_both_engines_hold_that(name):
    assert_engines_agree(FIXED_RULES[name])


def test_every_effect_and_both_values_of_every_house_rule_have_a_guard():
    house_rules = {
        f"{key}={value}"
        for key, rule in HOUSE_RULES.items()
        if not rule.campaign_only and key not in (*AFTERMATH_RULES, "orders")
        for value in rule.values
    }
    assert {name.split()[0] for name in GUARDS} == {*EFFECT_KINDS, *house_rules} - AFTERMATH_EFFECTS


@pytest.mark.parametrize("kind", sorted(AFTERMATH_EFFECTS))
def test_both_engines_leave_the_same_soldiers_behind_unless(kind):
    def left(setup, engine, games):
        return playtest(setup, games=games, engine=engine).home[1][0].left

    setup = guard(guns(kind), crowd(kind)).setup
    plain = without(setup, kind)
    assert left(setup, "batch", 2000) == left(setup, "step", 100) == 0
    assert left(plain, "batch", BATCH_GAMES) == pytest.approx(left(plain, "step", 1000), rel=0.3)
    assert left(plain, "batch", 2000) > 0.3


def test_every_mutation_still_applies_and_every_effect_has_one():
    assert problems() == []
