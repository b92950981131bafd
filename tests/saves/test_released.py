"""What a player stored with any release opens, whole, in this one."""

import json
import lzma

import pytest

from lonegeneral.play.reports import report
from lonegeneral.play.session import Session
from lonegeneral.play.shelves import SHELVES
from lonegeneral.play.view import game_json
from lonegeneral.saves.formats import current_version
from lonegeneral.saves.shelf import list_items
from lonegeneral.saves.store import Store
from scripts.harness import exported, imported
from scripts.keep_saves import RELEASED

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
def test_every_game_opens_reports_undoes_to_its_start_and_plays_on(store, client, version):
    unpack(version, store)
    for shown in json.loads(kept(version, "shown.json")):
        game = Session.named(store, shown["name"])
        assert holds(game_json(game), shown), shown["name"]
        assert client.get(f"/games/{game.header.id}").status_code == 200
        assert "Señor 戦士 held" in report(game, "md")
        if not game.over:
            game.act(game.runner.suggest(game.last))
        for step in reversed(game.steps()[1:]):
            assert game.undo() == step
        game.act(game.runner.suggest(game.last))
        assert game.reopened().last.number == 1


@pytest.mark.parametrize("version", VERSIONS)
def test_the_export_imports_as_the_same_games_and_stored_things(store, tmp_path, version):
    imported(store, kept(version, "export.json"))
    opened = unpack(version, Store(tmp_path / "opened"))
    assert json.loads(exported(store)) == json.loads(exported(opened))
    with store.database.reading() as db:
        kinds = {kind for kind, _ in list_items(db)}
    assert kinds == {item["kind"] for item in json.loads(kept(version, "export.json"))["shelf"]}
    assert kinds == set(SHELVES) or version < current_version()
