import json
from urllib.parse import unquote

import pytest

from lonegeneral.engine.commands import Do
from lonegeneral.play import exporting, tracks
from lonegeneral.play.reports import journal
from lonegeneral.play.session import Session
from lonegeneral.saves.store import Store
from lonegeneral.web import guard
from tests.games import pool_game

LIST = "++ Mine [GF 50pts] ++\n\nScouts [5] Q4+ D4+ | 50pts | Fast\n5x Knife (A1)\n"


@pytest.fixture
def exported(cli, store, tmp_path):
    game = pool_game(store)
    game.act("", Do("note", ("戦 <b>",)), "1", "")
    game.undo()
    assert cli("export", "raid", tmp_path / "raid.json").code == 0
    return tmp_path / "raid.json"


def test_an_imported_game_is_the_same_game(cli, store, exported):
    cli("import", exported, "--name", "copy")
    first, copy = Session.named(store, "raid"), Session.named(store, "copy")
    assert (copy.steps(), journal(copy)) == (first.steps(), journal(first))
    assert copy.auto() == first.auto()


@pytest.mark.parametrize(
    ("over", "told"),
    [
        ([], ""),
        (["MAX_UPLOAD_BYTES"], "the browser app imports up to"),
        (["MAX_UPLOAD_BYTES", "MAX_IMPORT_BYTES"], "no import takes over"),
    ],
)
def test_an_export_imports_or_says_that_it_is_too_large(
    cli, client, store, exported, monkeypatch, over, told
):
    size = exported.stat().st_size
    for limit in ("MAX_UPLOAD_BYTES", "MAX_IMPORT_BYTES"):
        monkeypatch.setattr(exporting, limit, size - (limit in over))
    monkeypatch.setattr(guard, "MAX_UPLOAD_BYTES", size)
    monkeypatch.setattr(client.app.state.worker, "call", in_place)
    ran = cli("export", "raid", exported)
    sent = client.get(f"/games/{Session.named(store, 'raid').header.id}/export")
    assert ran.code == 0
    for warning in (ran.err, unquote(sent.headers.get("Lone-General-Warning", ""))):
        assert told in " ".join(warning.split()) and bool(warning) == bool(told)
    assert client.post("/saves/import", files={"file": sent.content}).status_code == 200


async def in_place(function, *args):
    """Another process would not see the test's limits."""
    return function(*args)


def test_an_import_never_overwrites(cli, exported):
    cli("answer", "raid", "")
    assert 'already a game called "raid"' in cli.refused("import", exported)
    assert cli.json("show", "raid")["steps"] == 4


def test_the_browser_numbers_a_taken_name(cli, client, exported):
    cli("answer", "raid", "")
    page = client.post("/saves/import", files={"file": ("raid.json", exported.read_bytes())})
    assert "raid 2" in page.text
    assert cli.json("show", "raid 2")["steps"] == 3


def test_everything_moves_to_another_folder_and_a_second_import_adds_nothing(
    cli, store, tmp_path, monkeypatch
):
    pool_game(store, "kept")
    pool_game(store, "binned")
    cli("delete", "binned")
    cli("army", "add", "-", stdin=LIST)
    (store.content / "notes").mkdir(parents=True)
    (store.content / "notes" / "mine.toml").write_text("# é\n", "utf-8")
    cli("export-all", tmp_path / "all.json")
    monkeypatch.setenv("LONEGENERAL_HOME", str(tmp_path / "other"))
    assert "2 games and 2 stored items" in cli("import", tmp_path / "all.json").out
    assert "nothing new" in cli("import", tmp_path / "all.json").out
    assert [game["name"] for game in cli.json("games", "--deleted")] == ["binned"]
    assert cli.json("army", "show", "Mine")["points"] == 50
    assert (Store().content / "notes" / "mine.toml").read_text("utf-8") == "# é\n"


EDITS = {
    "newer version of Lone General": lambda file: file.update(version=99),
    "not an export": lambda file: file.pop("format"),
    "numbered from 0": lambda file: file["games"][0]["steps"].pop(1),
    "no kind of game": lambda file: file["games"][0].update(kind="chess"),
    "not a date": lambda file: file["games"][0].update(updated="soon"),
    "Step 1": lambda file: file["games"][0]["steps"][1].update(state=[]),
    "face must be from": lambda file: file["games"][0]["steps"][1]["state"].update(faces=[99]),
    "clock must be from": lambda file: file["games"][0]["steps"][1]["state"].update(clock=10**9),
    "no place for a content file": lambda file: file.update(
        content=[{"path": "../../x.toml", "text": ""}]
    ),
}


@pytest.mark.parametrize("message", EDITS)
def test_a_bad_file_is_refused_and_adds_nothing(cli, exported, message):
    file = json.loads(exported.read_text("utf-8"))
    EDITS[message](file)
    exported.write_text(json.dumps(file))
    assert message in cli.refused("import", exported, "--name", "copy")
    assert len(cli.json("games")) == 1


def test_a_file_cut_short_says_where(cli, exported):
    exported.write_bytes(exported.read_bytes()[:500])
    assert "cut short" in cli.refused("import", exported)


def test_an_export_cannot_replace_the_save_file(cli, store, exported):
    assert "save file itself" in cli.refused("export", "raid", store.database.path)


def test_an_export_goes_through_a_pipe(cli, store):
    pool_game(store).act("")
    assert cli("import", "-", "--name", "copy", stdin=cli("export", "raid", "-").out).code == 0
    assert cli.json("show", "copy")["steps"] == 1


def test_a_stored_thing_that_differs_is_added_only_once(cli, store):
    shelf = tracks.shelf(store)
    shelf.put("Mine", tracks.setup(store))
    exported = cli("export-all", "-").out
    shelf.put("Mine", tracks.setup(store, "warbands"), replacing="Mine")
    for _ in range(2):
        cli("import", "-", stdin=exported)
    assert shelf.names() == ["Mine", "Mine 2"]


def test_an_import_that_fails_late_leaves_no_content_file_behind(cli, store, exported):
    file = json.loads(exported.read_text("utf-8"))
    file["content"] = [{"path": f"{topic}/mine.toml", "text": ""} for topic in ("good", "blocked")]
    store.content.mkdir()
    (store.content / "blocked").touch()
    cli.refused("import", "-", "--name", "copy", stdin=json.dumps(file))
    assert (list(store.content.glob("*/*")), len(cli.json("games"))) == ([], 1)


def test_times_in_another_zone_are_stored_as_ours_so_that_games_sort(cli, exported):
    file = json.loads(exported.read_text("utf-8"))
    file["games"][0]["updated"] = "2020-03-01 02:00+05:30"
    (game,) = cli.json("import", "-", "--name", "copy", stdin=json.dumps(file))
    assert game["updated"] == "2020-02-29T20:30:00.000000+00:00"


def test_a_save_file_imports_as_its_export_would(cli, store, tmp_path):
    game = pool_game(Store(tmp_path / "phone"))
    game.act("", "2")
    assert cli("import", game.store.database.path).code == 0
    assert Session.named(store, "raid").steps() == game.steps()
    cut = game.store.database.path.read_bytes()[:9000]
    assert "The input cannot be imported" in cli.refused("import", "-", stdin=cut)
