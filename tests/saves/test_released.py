"""What a player stored with any release opens, whole, in this one."""

import json
import lzma
from pathlib import Path

import pytest

from lonegeneral.play.reports import report
from lonegeneral.play.session import Session
from lonegeneral.play.shelves import SHELVES
from lonegeneral.play.transfer import export_everything, import_file
from lonegeneral.play.view import game_json
from lonegeneral.saves.formats import current_version
from lonegeneral.saves.shelf import read_shelf
from lonegeneral.saves.store import Store

RELEASED = Path(__file__).parent / "released"
VERSIONS = range(1, current_version() + 1)


def kept(version, name):
    return lzma.decompress((RELEASED / f"format-{version}" / f"{name}.xz").read_bytes())


def unpack(version, store):
    store.home.mkdir()
    store.database.path.write_bytes(kept(version, "saves.db"))
    return store


def holds(now, then):
    """Whether everything that a script saw then is still there. New keys are allowed."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("version", VERSIONS)
def test_every_game_opens_reports_undoes_and_plays_on(store, client, version):
    unpack(version, store)
    for shown in json.loads(kept(version, "shown.json")):
        game = Session.named(store, shown["name"])
        assert holds(game_json(game), shown), shown["name"]
        assert client.get(f"/games/{game.header.id}").status_code == 200
        assert "Señor 戦士 held" in report(game, "md")
        if not game.over:
            game.act(game.runner.suggest(game.last))
            while game.last.number:
                game.undo()
            assert game.reopened().prompt


@pytest.mark.parametrize("version", VERSIONS)
def test_the_export_imports_as_the_same_games_and_stored_things(store, tmp_path, version):
    import_file(store, kept(version, "export.json"), "export")
    opened = unpack(version, Store(tmp_path / "opened"))
    assert json.loads(export_everything(store)) == json.loads(export_everything(opened))


def test_what_is_stored_has_not_changed_without_a_new_format(store):
    export = kept(current_version(), "export.json")
    import_file(store, export, "export")
    assert json.loads(export_everything(store)) == json.loads(export)
    with store.database.reading() as db:
        assert {item.kind for item in read_shelf(db)} == set(SHELVES)
