import pytest

from lonegeneral.engine.commands import Do
from lonegeneral.engine.errors import InputError, StaleError
from lonegeneral.play.reports import journal, report
from lonegeneral.play.session import Session
from tests.games import pool_game


def test_several_answers_apply_all_or_none(store):
    game = pool_game(store, real_cards=True, real_dice=True)
    with pytest.raises(InputError, match=r"Answer 4 of 4: Die 1 is a d6.*None of them"):
        game.act("", "7H", "1", "7")
    assert Session.named(store, "raid").last.number == 0


def test_the_revision_rises_on_undo_so_a_stale_view_cannot_write(store):
    game = pool_game(store)
    stale = game.reopened()
    game.act("")
    game.undo()
    with pytest.raises(StaleError):
        stale.act("")
    assert game.reopened().last.number == 0


def test_only_an_undo_past_something_revealed_is_marked_and_counted(store):
    game = pool_game(store)
    game.act(Do("note", ("before",)), Do("note", ("a slip",)))
    game.undo()
    game.act("")
    game.undo()
    assert [entry.kind for entry in journal(game, 1)] == ["note", "undo"]
    game.undo()
    assert "1 undo after a card or dice had been seen" in report(game, "md")


def test_a_note_or_a_switch_does_not_change_the_next_card(store):
    plain, fiddled = pool_game(store, "a"), pool_game(store, "b")
    plain.act("")
    fiddled.act(Do("note", ("x",)), Do("cards", ("real",)), "")
    assert fiddled.prompt.kind == "draw"
    fiddled.act(Do("cards", ("app",)))
    assert fiddled.state == plain.state


def test_undo_takes_a_switch_back(store):
    game = pool_game(store)
    game.act(Do("dice", ("real",)))
    assert game.reopened().last.real_dice
    game.undo()
    assert not game.reopened().last.real_dice


def test_a_name_is_used_once_in_any_letter_case(store):
    pool_game(store, "Raid")
    with pytest.raises(InputError, match='such as "raid 2"'):
        pool_game(store, "raid")


def test_a_name_is_never_sql(store):
    name = "x'); DROP TABLE games; --"
    pool_game(store, name)
    assert Session.named(store, name).name == name


def test_the_latest_event_is_found_however_far_back(store):
    game = pool_game(store)
    wanted = game.act("")[0].events[-1]
    game.act(*[Do("note", ("x",))] * 20)
    assert game.latest(type(wanted)) == wanted
