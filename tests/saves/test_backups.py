import html
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from lonegeneral.cli.interactive import play
from lonegeneral.engine.commands import Do
from lonegeneral.engine.errors import StaleError
from lonegeneral.play.backups import back_up, keep_up
from lonegeneral.play.session import Session
from lonegeneral.saves import backups, database
from scripts.harness import fill_shelves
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


def test_each_backup_says_what_it_holds(cli, client, store):
    game = pool_game(store)
    game.act("", "1")
    fill_shelves(store)
    back_up(store)
    holds = f'1 game and 8 stored things; last played "raid" ({game.header.progress})'
    assert holds in cli("backup", "list").out
    assert holds in html.unescape(client.get("/saves").text)
    assert [backup["games"] for backup in cli.json("backup", "list")] == [1]


def test_a_new_player_s_first_backup_holds_their_first_game(cli):
    cli("games")
    cli("new", "pool", "raid")
    assert [backup["games"] for backup in cli.json("backup", "list")] == [1]


def test_an_empty_backup_restores_nothing(cli, store):
    pool_game(store)
    name, _ = back_up(store)
    (store.database.backups / f"{name}.db").write_bytes(b"")
    assert "is damaged (it is empty)" in cli.refused("backup", "restore", name)
    assert len(cli.json("games")) == 1


def test_backing_up_again_and_again_pushes_out_no_other(store):
    game, earlier = pool_game(store), []
    for _ in range(3):
        earlier.append(back_up(store)[0])
        game.act(game.runner.suggest(game.last))
    for _ in range(10):
        back_up(store)
    assert set(earlier) <= {backup.name for backup in backups.list_backups(store.database)}


def test_the_backups_of_a_save_file_that_has_gone_are_offered_and_kept(cli, client, store):
    pool_game(store, "precious")
    good, _ = back_up(store)
    store.database.path.unlink()
    assert 'last played "precious"' in cli("games").err
    assert "precious" in client.get("/").text
    for number in range(backups.KEPT_LATEST + 2):
        pool_game(store, f"new {number}")
        back_up(store)
    cli("backup", "restore", good)
    ran = cli("games")
    assert ("precious" in ran.out, ran.err) == (True, "")


def test_what_a_killed_backup_left_is_swept_up(store):
    pool_game(store)
    back_up(store)
    with subprocess.Popen([sys.executable, "-c", ""]) as gone:
        pass
    names = [
        f".a.db.{gone.pid}.part",
        f".a.db.{gone.pid}.part-journal",
        f".b.db.{os.getpid()}.part",
    ]
    for name in names:
        (store.database.backups / name).touch()
    back_up(store)
    assert [path.name for path in store.database.backups.glob(".*")] == names[2:]


def test_erasing_a_game_frees_its_space(cli, store):
    pool_game(store).act(*[Do("note", ("x" * 4000,))] * 100)
    before = store.database.path.stat().st_size
    cli("delete", "raid")
    cli("erase", "raid")
    assert store.database.path.stat().st_size < before / 4


@pytest.mark.parametrize("holding", ["BEGIN", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"])
def test_a_restore_gives_up_on_a_file_that_another_program_holds(cli, store, monkeypatch, holding):
    game = pool_game(store)
    name, _ = back_up(store)
    game.act("")
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.2)
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as other:
        other.execute(holding)
        other.execute("SELECT * FROM games").fetchall()
        assert "another program is holding it" in cli.refused("backup", "restore", name)
    assert game.reopened().last.number == 1
    assert [backup.name for backup in backups.list_backups(store.database)] == [name]


def test_a_commit_waits_for_the_folder_and_the_drive(store):
    with store.database.writing() as db:
        asked = [
            db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")
        ]
    assert asked == [3, 1]
