"""Upgrades from end to end, with a made-up next format in which the pool was once `dice_left`."""

import json
from dataclasses import replace

import pytest

from lonegeneral.play.session import Session
from lonegeneral.saves import formats, upgrades
from scripts.harness import exported, imported
from tests.games import pool_game, sql
from tests.saves.test_released import unpack


def upgrade(game):
    def renamed(step):
        state = dict(step.state)
        state["pool"] = state.pop("dice_left")
        return replace(step, state=state)

    assert game.setup["goal"] == 30, "it sees the set-up beside the steps"
    steps, undone = (tuple(map(renamed, each)) for each in (game.steps, game.undone))
    return replace(game, steps=steps, undone=undone)


def release(monkeypatch, *statements):
    monkeypatch.setattr(formats, "TABLES", [*formats.TABLES, statements])
    new = (formats.current_version(), "pool")
    monkeypatch.setattr(upgrades, "upgrade_to", lambda *key: upgrade if key == new else None)


@pytest.fixture
def old(store):
    """A game's steps and an export, after the save file was put in the older shape."""
    for name in ("other", "raid"):
        game = pool_game(store, name)
        game.act("", "1", "", "2")
        steps = game.steps()
        game.undo()
    file = json.loads(exported(store, game))
    for step in (*file["games"][0]["steps"], *file["games"][0]["undone"]):
        step["state"]["dice_left"] = step["state"].pop("pool")
    for table in ("steps", "undone"):
        older = """replace(state, '"pool":', '"dice_left":')"""
        sql(store, f"UPDATE {table} SET checksum = NULL, state = {older}")
    return steps, json.dumps(file).encode()


def test_an_old_game_opens_whole_redoes_and_undoes_to_its_start(old, store, monkeypatch):
    version = formats.current_version()
    release(monkeypatch, "ALTER TABLE shelf ADD COLUMN extra TEXT")
    game = Session.named(store, "raid")
    game.redo()
    assert game.steps() == old[0]
    assert [game.undo() for _ in range(4)] == old[0][:0:-1]
    assert dict(sql(store, "SELECT name, format FROM games")) == {
        "raid": version + 1,
        "other": version,
    }
    assert (store.home / f"saves.format-{version}.db").exists()


def test_an_old_export_takes_the_same_upgrade(old, store, monkeypatch):
    release(monkeypatch)
    imported(store, old[1], name="copy")
    copy = Session.named(store, "copy")
    copy.redo()
    assert copy.steps() == old[0]


def test_a_failed_upgrade_leaves_that_game_as_it_was_and_the_others_playable(
    old, cli, store, monkeypatch
):
    raid = "game = (SELECT id FROM games WHERE name = 'raid')"
    sql(store, f"UPDATE steps SET state = '{{}}' WHERE {raid} AND number = 2")
    before = sql(store, f"SELECT * FROM steps WHERE {raid}")
    release(monkeypatch)
    assert '"raid" is damaged (it cannot be upgraded' in cli.refused("show", "raid")
    assert cli.json("answer", "other", "1")["steps"] == 4
    ran = cli("export-all", "-")
    assert (ran.code, [game["name"] for game in json.loads(ran.out)["games"]]) == (1, ["other"])
    assert '"raid" is damaged' in cli("backup", "make").err
    assert sql(store, f"SELECT * FROM steps WHERE {raid}") == before
    assert cli("mend").code == 0
    assert Session.named(store, "raid").steps() == old[0][:-1]


def test_rebuilding_the_games_table_loses_no_step(old, store, monkeypatch):
    ((create,),) = sql(store, "SELECT sql FROM sqlite_master WHERE name = 'games'")
    release(
        monkeypatch,
        create.replace("games", "rebuilt", 1),
        "INSERT INTO rebuilt SELECT * FROM games",
        "DROP TABLE games",
        "ALTER TABLE rebuilt RENAME TO games",
    )
    assert Session.named(store, "raid").steps() == old[0][:-1]


def test_tables_that_cannot_be_upgraded_leave_the_file_as_it_was(old, cli, store, monkeypatch):
    before = store.database.path.read_bytes()
    release(monkeypatch, "DELETE FROM steps", "DROP TABLE missing")
    assert "left as it was" in cli.refused("show", "raid")
    assert store.database.path.read_bytes() == before


@pytest.mark.parametrize("change", ["substr(state, 1, 40)", "replace(state, 'phase', 'phasa')"])
def test_a_damaged_campaign_of_the_first_format_is_named_and_mended(cli, store, change):
    unpack(1, store)
    game = "game = (SELECT id FROM games WHERE name = 'campaign-mixed')"
    ((last,),) = sql(store, f"SELECT max(number) FROM steps WHERE {game}")
    sql(store, f"UPDATE steps SET state = {change} WHERE {game} AND number = {last - 1}")
    assert '"campaign-mixed" is damaged' in cli.refused("show", "campaign-mixed")
    assert cli.json("show", "campaign")["prompt"]
    sql(store, "DELETE FROM games WHERE name != 'campaign-mixed'")
    assert "with all its steps" in cli("mend").out
    assert cli.json("show", "campaign-mixed")["steps"] == last
