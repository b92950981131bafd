from datetime import UTC, datetime, timedelta

import pytest

from lonegeneral.cli.interactive import play
from lonegeneral.engine.errors import StaleError
from lonegeneral.play.backups import back_up, keep_up
from lonegeneral.play.session import Session
from lonegeneral.saves import backups
from tests.games import pool_game


def age(backup, **by):
    when = datetime.now(UTC) - timedelta(**by)
    backup.path.rename(backup.path.with_stem(f"{when:%Y-%m-%d-%H%M%S-%f}"))


def test_play_is_backed_up_once_an_hour(cli, store):
    cli("new", "pool", "raid")
    cli("answer", "raid", "")
    (first,) = backups.list_backups(store.database)
    age(first, minutes=61)
    cli("undo", "raid")
    assert len(cli.json("backup", "list")) == 2


def test_old_backups_are_thinned_to_days_and_months(store):
    pool_game(store)
    store.database.backups.mkdir()
    for month in range(1, 13):
        for day in (1, 2):
            for hour in (1, 2):
                (
                    store.database.backups / f"2020-{month:02}-{day:02}-{hour:02}0000-000000.db"
                ).touch()
    back_up(store)
    kept = [backup.name[5:13] for backup in backups.list_backups(store.database)][1:]
    assert kept == [
        *["12-02-02", "12-02-01", "12-01-02", "12-01-01", "11-02-02"],
        *["11-01-02", "10-02-02", "10-01-02"],
        *[f"{month:02}-02-02" for month in range(9, 1, -1)],
    ]


def test_a_restore_can_itself_be_taken_back(store):
    game = pool_game(store)
    name = back_up(store)[0]
    game.act("")
    kept = backups.restore(store.database, name)
    assert game.reopened().last.number == 0
    backups.restore(store.database, kept.stem)
    assert game.reopened().last.number == 1


def test_a_view_from_before_a_restore_cannot_write(store):
    game = pool_game(store)
    backups.restore(store.database, back_up(store)[0])
    with pytest.raises(StaleError):
        game.act("")


def test_a_damaged_file_is_restored_from_the_browser_and_kept(client, store):
    pool_game(store)
    name = back_up(store)[0]
    store.database.path.write_bytes(b"ruined" * 500)
    assert "is damaged" in client.get("/").text
    assert name in client.get("/saves").text
    assert "is restored" in client.post("/saves/backups", data={"restore": name}).text
    assert Session.named(store, "raid").last.number == 0
    assert [path.read_bytes() for path in store.home.glob("damaged-*")] == [b"ruined" * 500]


def test_a_damaged_backup_replaces_nothing(cli, store):
    pool_game(store)
    name = back_up(store)[0]
    (store.database.backups / f"{name}.db").write_bytes(b"ruined" * 500)
    before = store.database.path.read_bytes()
    assert "is damaged" in cli.refused("backup", "restore", name)
    assert store.database.path.read_bytes() == before


def test_a_damaged_file_is_never_backed_up(store):
    pool_game(store)
    store.database.path.write_bytes(b"ruined" * 500)
    assert "No backup could be made" in keep_up(store)
    assert not backups.list_backups(store.database)


def test_a_deleted_game_comes_back_even_when_its_name_is_taken(cli, store):
    pool_game(store).act("")
    cli("delete", "raid")
    assert cli.json("games") == []
    pool_game(store)
    assert '"raid 2" is back' in cli("undelete", "raid").out
    assert cli.json("show", "raid 2")["steps"] == 1


def test_what_a_restore_replaced_is_never_thinned_out(store):
    pool_game(store)
    kept = backups.restore(store.database, back_up(store)[0])
    for _ in range(backups.KEPT_LATEST + 1):
        back_up(store)
    assert kept.exists()


def test_a_clock_that_was_once_ahead_does_not_stop_the_backups(store):
    game = pool_game(store)
    back_up(store)
    age(backups.list_backups(store.database)[0], days=-900)
    game.act("")
    keep_up(store)
    assert len(backups.list_backups(store.database)) == 2


def test_a_long_sitting_in_the_terminal_is_backed_up_as_it_goes(store, monkeypatch):
    lines = iter(["", "q"])
    monkeypatch.setattr("builtins.input", lambda _: next(lines))
    play(pool_game(store))
    assert len(backups.list_backups(store.database)) == 1


def test_reloading_the_page_does_not_restore_again(client, store):
    pool_game(store)
    sent = client.post("/saves/backups", data={"restore": back_up(store)[0]})
    assert (sent.request.method, "is restored" in sent.text) == ("GET", True)
