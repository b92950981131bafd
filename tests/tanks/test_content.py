import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from lonegeneral.content.files import BUILT_IN, read_toml
from lonegeneral.content.tanks import load_scenarios
from lonegeneral.engine.errors import InputError
from lonegeneral.rules.tanks.platoons import STANDARD, Member, Platoon
from lonegeneral.rules.tanks.scenario import GoalKind, Moment, Scenario

TUTORIAL = (BUILT_IN / "tanks" / "crossroads.toml").read_text("utf-8")
DOCS = Path(__file__).parents[2] / "docs"


def test_the_scenarios_use_every_kind_of_goal_and_the_first_has_every_lesson():
    scenarios = list(load_scenarios().values())
    assert len(scenarios) >= 6
    assert {force.goal.kind for s in scenarios for force in s.side} == set(get_args(GoalKind))
    assert {lesson.when for lesson in scenarios[0].lesson} == set(get_args(Moment))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('at = "C11"', 'at = "F10"', "Anvil and Brick are both at F10"),
        ('at = "C11"', 'at = "B11"', "not on the map"),
        (', at = "C11"', "", 'Brick\'s "at"'),
        ('"Brick"', '"kestrel"', "Two tanks are called"),
        ('design = "Medium"', 'design = "Meduim"', 'Did you mean "Medium"'),
        ('"F10", facing = "N"', '"F10", reserve = true', "cannot be in reserve"),
        (". h . . = . . . .", ". h . . = . . .", "row 10 of the map has 8 signs"),
        (". h . . = . . . .", ". h . . = . . ? .", "at H10"),
        ('hexes = ["E6"], ', "", 'needs the key "hexes"'),
        ('kind = "hold"', 'kind = "escape", tank = "Anvil"', 'no use for the key "tank"'),
        ('first = "Amber"', 'first = "Red"', "Use Amber or Cobalt"),
        ('name = "Cobalt"', 'name = "Draw"', "cannot be called"),
        ("turns = 10", "turns = 0", "from 1 to 40"),
    ],
)
def test_a_fault_in_a_scenario_is_named(old, new, message):
    assert old in TUTORIAL
    with pytest.raises(InputError) as refused:
        read_toml(TUTORIAL.replace(old, new, 1).encode(), Scenario, "mine.toml")
    assert "mine.toml" in str(refused.value)
    assert message in str(refused.value)


def test_everything_that_makes_a_platoon_better_makes_it_dearer():
    medium = STANDARD[1]
    for stat in ("move", "gun", "front", "side", "rear"):
        assert replace(medium, **{stat: getattr(medium, stat) + 1}).price() > medium.price()
    assert replace(medium, turret=False).price() < medium.price() < medium.price(quality=3)
    plain = Platoon("Guards", (Member("Ajax"), Member("Bors")))
    assert replace(plain, gear="basic").price < plain.price < replace(plain, leader="gifted").price


def test_the_examples_in_the_guide_load():
    guide = (DOCS / "content" / "tanks.md").read_text("utf-8")
    scenario, platoon = re.findall(r"```toml\n(.*?)```", guide, re.DOTALL)
    assert read_toml(scenario.encode(), Scenario, "guide").title == "The Ford"
    assert f"{read_toml(platoon.encode(), Platoon, 'guide').price} points" in guide


def test_the_manual_gives_the_standard_tanks_as_they_are():
    manual = (DOCS / "rules" / "tanks.md").read_text("utf-8")
    for d in STANDARD:
        assert f"| {d.move} | {d.gun} | {d.front} / {d.side} / {d.rear} | {d.price()} |" in manual
