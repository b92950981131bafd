from lonegeneral.engine.commands import Do
from lonegeneral.play.reports import report
from lonegeneral.rules.tracks.objectives import OBJECTIVES
from scripts.harness import new_game

ROLL = Do("objective", ())


def test_an_objective_is_rolled_without_touching_the_order_of_play(store):
    game = new_game(store, "g", "tracks", 1)
    field, rolled = game.state.field, set()
    for _ in range(60):
        game.act(ROLL)
        rolled.add(game.state.objective)
    assert {objective.face for objective in rolled} == set(range(1, len(OBJECTIVES) + 1))
    assert {objective.attacker for objective in rolled} == {0, 1}
    assert game.state.field == field


def test_a_real_d10_is_taken_and_the_reports_name_the_objective(store):
    game = new_game(store, "g", "tracks", 1)
    game.act(Do("objective", ("3",)))
    attacker = game.setup.names[game.state.objective.attacker]
    for short in (False, True):
        assert f"Breakthrough. To win, {attacker} must move" in report(game, "md", short)


def test_the_longest_objective_is_rolled_and_read_on_a_phone(phone, store):
    face = max(range(len(OBJECTIVES)), key=lambda n: len(OBJECTIVES[n][1])) + 1
    phone.open(f"/games/{new_game(store, 'g', 'tracks', 1).header.id}")
    for button in ("Menu", "Roll an objective", "Roll the d10"):
        phone.tap(button)
    assert "Play ends with turn 8." in phone.text(".objective")
    for button in ("Menu", "The objective"):
        phone.tap(button)
    phone.tap(phone.page.locator("#objective .pad button").nth(face - 1))
    assert OBJECTIVES[face - 1][0] in phone.text(".objective")
    phone.assert_fits()
