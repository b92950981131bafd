"""Moving a game to and fro between a computer and a phone."""

from dataclasses import replace

import pytest

from lonegeneral.engine.commands import Do
from lonegeneral.play.session import Session
from lonegeneral.play.stored import status_of, whole_game
from lonegeneral.saves import games
from lonegeneral.saves.store import Store
from scripts.harness import exported, imported
from tests.games import pool_game


@pytest.fixture
def here(store):
    game = pool_game(store)
    game.act("", "1")
    return game


@pytest.fixture
def there(here, tmp_path):
    phone = Store(tmp_path / "phone")
    imported(phone, exported(here.store))
    return Session.named(phone, "raid")


def names(cli):
    return sorted(game["name"] for game in cli.json("games"))


def test_a_later_state_brings_the_game_up_to_date_only_when_asked(cli, here, there):
    there.act("", Do("note", ("away",)))
    file = exported(there.store, there)
    assert "--update" in cli.refused("import", "-", stdin=file)
    cli("rename", "raid", "mine")
    assert 'Brought "mine" up to date' in cli("import", "-", "--update", stdin=file).out
    assert (here.reopened().steps(), names(cli)) == (there.steps(), ["mine"])
    assert here.reopened().header.revision > here.header.revision
    assert "nothing new" in cli("import", "-", "--update", stdin=file).out


@pytest.mark.parametrize("answer, kept", [("update", ["raid"]), ("keep", ["raid", "raid 2"])])
def test_the_browser_offers_it_until_it_is_answered(cli, client, store, here, there, answer, kept):
    there.act("")
    client.post("/saves/import", files={"file": exported(there.store)})
    assert "Bring “raid” up to date?" in client.get("/saves").text
    copy = Session.named(store, "raid 2").header.id
    assert "up to date?" not in client.post(f"/saves/offers/{copy}", data={answer: "1"}).text
    assert "answered already" in client.post(f"/saves/offers/{copy}", data={"update": "1"}).text
    assert (names(cli), here.reopened().last.number) == (kept, 3 if answer == "update" else 2)


def test_an_offer_that_play_has_overtaken_keeps_both(cli, client, store, here, there):
    there.act("")
    ((copy, _),) = imported(store, exported(there.store)).offers
    here.act(Do("note", ("only here",)))
    assert "both are kept" in client.post(f"/saves/offers/{copy.id}", data={"update": "1"}).text
    assert names(cli) == ["raid", "raid 2"]


@pytest.mark.parametrize("ours", ["ours | theirs", Do("note", ("only here",))])
def test_games_that_have_diverged_are_both_kept(cli, store, here, there, ours):
    here.act(ours)
    there.act("", "2")
    ran = cli("import", "-", "--update", stdin=exported(there.store, there))
    assert "both are kept" in ran.err
    assert here.reopened().steps() == here.steps()
    assert Session.named(store, "raid 2").steps() == there.steps()


def test_an_earlier_state_changes_nothing(cli, here, there):
    here.act("")
    assert "has gone further" in cli("import", "-", "--update", stdin=exported(there.store)).err
    assert (names(cli), here.reopened().last.number) == (["raid"], 3)


def test_a_later_undo_travels_too_and_a_note_undone_here_stays(cli, here, there):
    here.act(Do("note", ("taken back",)))
    here.undo()
    there.undo()
    cli("import", "-", "--update", stdin=exported(there.store))
    game = here.reopened()
    assert (game.last.number, game.undone_notes()) == (1, ["taken back"])
    assert game.redo() == here.last


def test_another_game_with_the_same_name_and_seed_is_no_copy(cli, here, tmp_path):
    other = pool_game(Store(tmp_path / "friend"))
    other.act("", "1", "")
    cli("import", "-", "--update", stdin=exported(other.store))
    assert (names(cli), here.reopened().last.number) == (["raid", "raid 2"], 2)


def test_a_field_added_since_a_game_was_saved_is_no_divergence(cli, store, here, there):
    with store.database.writing() as db:
        game = whole_game(db, here.header)
        older = [
            replace(s, state={k: v for k, v in s.state.items() if v != []}) for s in game.steps
        ]
        assert older[0].state != game.steps[0].state
        games.replace_game(db, here.header, replace(game, steps=tuple(older)), status_of(game))
    there.act("")
    assert "up to date" in cli("import", "-", "--update", stdin=exported(there.store)).out
