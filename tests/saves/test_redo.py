"""Undo loses nothing."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lonegeneral import InputError, Library, StaleError
from lonegeneral.cli.interactive import play
from lonegeneral.engine.commands import Do
from lonegeneral.play.reports import journal, report
from lonegeneral.play.session import Session
from scripts.harness import exported, imported
from tests.games import pool_game

LONG_NOTE = "The bridge held. " * 235


def note(text):
    return Do("note", (text,))


def notes(game):
    return [entry.text for entry in journal(game) if entry.kind == "note"]


def test_redo_puts_back_the_same_steps_and_takes_the_marks_away(store):
    game = pool_game(store)
    game.act("", "1", note(LONG_NOTE), "")
    before = game.steps(), report(game, "md")
    for _ in range(4):
        game.undo()
    assert "3 undos" in report(game, "md")
    for _ in range(4):
        game.redo()
    assert (game.reopened().steps(), report(game, "md")) == before
    with pytest.raises(InputError, match="nothing to redo"):
        game.redo()


def test_another_move_ends_the_redo_of_moves_but_never_of_a_note(store):
    game = pool_game(store)
    game.act("", "1", note(LONG_NOTE))
    game.undo(), game.undo()
    game.act("2")
    state = game.state
    assert "1 undo" in report(game, "md")
    game.redo()
    assert (notes(game), game.state, game.to_redo) == ([LONG_NOTE.strip()], state, None)


def test_a_note_written_after_an_undo_does_not_end_the_redo(store):
    game = pool_game(store)
    state = game.act("")[0].state
    game.undo()
    game.act(note("oops"))
    game.redo()
    assert (game.reopened().state, notes(game)) == (state, ["oops"])


def test_a_stale_view_can_neither_redo_nor_undo(store):
    game = pool_game(store)
    game.act("", "1", "")
    game.undo(), game.undo()
    stale = game.reopened()
    game.redo(), game.redo()
    for attempt in (stale.redo, stale.undo):
        with pytest.raises(StaleError):
            attempt()
    assert game.reopened().last.number == 3


def test_redo_on_the_command_line_in_the_terminal_and_in_the_library(cli, store, monkeypatch):
    pool_game(store).act("")
    cli("undo", "raid")
    assert cli.json("redo", "raid")["steps"] == 1
    assert "nothing to redo" in cli.refused("redo", "raid")
    lines = iter(["u", "r", "q"])
    monkeypatch.setattr("builtins.input", lambda _: next(lines))
    play(Session.named(store, "raid"))
    game = Library().open("raid")
    assert game.prompt.id == "dice"
    game.undo()
    game.redo()
    assert game.steps == 1


def test_in_the_browser_undo_takes_the_move_and_keeps_the_notes(phone, store):
    game = pool_game(store)
    game.act("", "1", note("first"), note("second"))
    before = game.steps()
    phone.open(f"/games/{game.header.id}")
    place = phone.page.locator(".undo").bounding_box()
    phone.tap("Undo")
    game = game.reopened()
    assert (game.prompt.id, notes(game)) == ("dice", ["first", "second"])
    assert phone.page.locator(".undo").bounding_box() == place
    phone.assert_fits()
    phone.tap("Redo")
    assert game.reopened().steps() == before
    phone.tap("Menu")
    phone.tap("Take back the last note")
    assert notes(game.reopened()) == ["first"]
    phone.open(f"/games/{game.header.id}/journal")
    assert "second" in phone.text().partition("Notes taken back")[2]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(["move", "note", "undo", "undo move", "redo"]), max_size=25))
def test_no_run_of_moves_undos_and_redos_loses_a_note_or_breaks_the_game(store, taps):
    game, written = pool_game(store, None), []
    for number, tap in enumerate(taps):
        if tap == "move" and not game.over:
            game.act(game.runner.suggest(game.last))
        elif tap == "note":
            written.append(str(number))
            game.act(note(written[-1]))
        elif tap.startswith("undo") and game.last.number:
            game.undo(keep_notes=tap == "undo move")
        elif tap == "redo" and game.to_redo:
            game.redo()
    assert sorted(notes(game) + game.undone_notes()) == sorted(written)
    replayed = [game.runner.start()]
    for step in game.steps()[1:]:
        replayed.append(game.runner.act(replayed[-1], step.action))
    assert game.reopened().steps() == replayed
    (copy,) = imported(store, exported(store, game), name=f"copy of {game.name}").games
    assert journal(Session.with_id(store, copy.id)) == journal(game)
