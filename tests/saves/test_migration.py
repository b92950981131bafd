"""A migration from end to end: an older format that called the pool `dice_left`."""

import json
import sqlite3
from contextlib import closing

import pytest

from lonegeneral.play.session import Session
from lonegeneral.saves import formats
from lonegeneral.saves.formats import Migration
from tests.games import pool_game


def renaming(old, new):
    return lambda kind, state: {new if key == old else key: value for key, value in state.items()}


@pytest.fixture
def old_save(cli, store, tmp_path):
    """The steps of a game, after its save file and its export were put in the older format."""
    game = pool_game(store)
    game.act("", "1", "")
    steps = game.steps()
    cli("export", "raid", tmp_path / "old.json")
    exported = json.loads((tmp_path / "old.json").read_text("utf-8"))
    for step in exported["games"][0]["steps"]:
        step["state"] = renaming("pool", "dice_left")("pool", step["state"])
    (tmp_path / "old.json").write_text(json.dumps(exported))
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as db:
        db.execute("""UPDATE steps SET state = replace(state, '"pool":', '"dice_left":')""")
    assert "dice_left" in cli.refused("show", "raid")
    return steps


def release(monkeypatch, rewrite):
    migration = Migration(("ALTER TABLE games ADD COLUMN extra TEXT",), {"state": rewrite})
    monkeypatch.setattr(formats, "MIGRATIONS", [*formats.MIGRATIONS, migration])


def test_an_old_file_opens_whole_and_undoes_to_its_start(old_save, store, monkeypatch):
    version = formats.current_version()
    release(monkeypatch, renaming("dice_left", "pool"))
    game = Session.named(store, "raid")
    assert game.steps() == old_save
    assert [game.undo() for _ in range(3)] == old_save[:0:-1]
    assert (store.home / f"saves.format-{version}.db").exists()


def test_an_old_export_is_migrated_too(old_save, cli, store, tmp_path, monkeypatch):
    release(monkeypatch, renaming("dice_left", "pool"))
    assert cli("import", tmp_path / "old.json", "--name", "copy").code == 0
    assert Session.named(store, "copy").steps() == old_save


def test_a_migration_that_fails_leaves_the_file_as_it_was(old_save, cli, store, monkeypatch):
    before = store.database.path.read_bytes()
    release(monkeypatch, lambda kind, state: state["missing"])
    assert "left as it was" in cli.refused("show", "raid")
    assert store.database.path.read_bytes() == before
