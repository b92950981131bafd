"""What is told is what happened."""

from dataclasses import replace

from lonegeneral.art.zones import marks
from lonegeneral.play import pool
from lonegeneral.rules.pool.field import Field
from lonegeneral.story.pool import briefing, words
from tests.pool.games import Game, scenario, skirmish


def test_reinforcements_that_cannot_come_are_not_announced():
    game = scenario("long-vigil")
    setbacks = game.setup.setting.setback
    turn = [setback.effect for setback in setbacks].index("reinforcements")
    waiting = tuple(
        replace(f, status="waiting") if f.name == "Grey Lady" else f for f in game.state.figures
    )
    game.step = replace(game.step, state=replace(game.state, figures=waiting, failures=turn - 1))
    story = game.exchange("", False).story()
    assert setbacks[turn].told not in story
    assert "A bell tolls where there is no bell. Your pool loses 1 die." in story


def test_a_renamed_figure_has_its_new_name_everywhere():
    game = scenario("toll-bridge").do("rename", "Grudge", "Bob")
    told = str([briefing.briefing(game.setup, game.state), briefing.forces(game.setup, game.state)])
    assert ("Put Bob out" in told, "Bob (Troll)" in told, "Grudge" in told) == (True, True, False)
    assert game.story() == "Grudge is now called Bob."


def test_a_declaration_can_be_repeated_after_a_rename():
    game = skirmish(["Ann"], ["Orc"]).exchange("Ann strike Orc | Orc strike Ann", True)
    state = game.do("rename", "Orc", "Bob").answer("again").state
    assert (state.mine, state.theirs) == ("Ann strike Bob", "Bob strike Ann")


def test_a_correction_that_changes_nothing_is_not_told():
    assert scenario("toll-bridge").do("rename", "Pim", "Pim").do("pool", "10").story() == ""


def test_a_goal_is_said_to_be_out_of_reach_once_it_is():
    game = Game(pool.setup(39)).exchange("", False)
    assert words.turning_text(game.setup, game.state) == ""
    told = words.turning_text(game.setup, game.exchange("", False).state)
    assert told == "The goal is out of reach: 39 more successes, and 38 cards left."


def test_no_two_tokens_have_the_same_letters():
    names = ["Goblin Archer 10", "Goblin Archer 11", "Goblin 1", "Gus", "Gull", "Dame Orla"]
    game = skirmish(names, ["Guardsman 1"])
    marked = marks(Field(game.setup, game.state).figures)
    assert list(map(marked.get, names)) == ["G10", "G11", "G1", "G2", "G3", "DO"]
    assert marked["Guardsman 1"] == "G1"


def test_a_token_leaves_out_the_article():
    game = skirmish(["The Barrow Lord", "The Rat", "Thea Vane"], ["The"])
    assert sorted(marks(Field(game.setup, game.state).figures).values()) == ["BL", "Ra", "TV", "Th"]
