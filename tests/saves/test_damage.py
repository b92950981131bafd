"""One damaged game or stored thing is named and can be mended, and harms nothing else."""

import json

import pytest

from lonegeneral.engine.commands import Do
from lonegeneral.play.backups import back_up
from lonegeneral.play.session import Session
from lonegeneral.saves import backups
from lonegeneral.saves.store import Store
from scripts.harness import SAMPLES, exported, fill_shelves, imported, new_game
from tests.games import pool_game, sql

RAID = "game = (SELECT id FROM games WHERE name = 'raid')"
MENDED_BY_PLAYING = {
    "last state cut short": "UPDATE steps SET state = substr(state, 1, 40) "
    f"WHERE {RAID} AND number = 5",
    "a key's letter": "UPDATE steps SET state = replace(state, 'pool', 'poal') "
    f"WHERE {RAID} AND number = 2",
    "a digit": f"""UPDATE steps SET state = replace(state, '"pool":', '"pool":1') WHERE {RAID}""",
    "events": f"UPDATE steps SET events = '[{{' WHERE {RAID} AND number = 3",
    "rolls": f"UPDATE steps SET rolls = '[1' WHERE {RAID}",
    "no longer UTF-8": f"UPDATE steps SET label = CAST(x'ff80' AS TEXT) WHERE {RAID}",
    "date": "UPDATE games SET updated = 'last tuesday' WHERE name = 'raid'",
    "date out of range": "UPDATE games SET created = '0001-01-01T00:00+14:00' WHERE name = 'raid'",
    "revision": "UPDATE games SET revision = 'many' WHERE name = 'raid'",
}
MENDED_FROM_A_BACKUP = {
    "set-up": f"UPDATE setups SET setup = '{{' WHERE {RAID}",
    "set-up gone": f"DELETE FROM setups WHERE {RAID}",
    "steps gone": f"DELETE FROM steps WHERE {RAID}",
    "a step gone": f"DELETE FROM steps WHERE {RAID} AND number = 2",
    "kind": "UPDATE games SET kind = 'chess' WHERE name = 'raid'",
}
DAMAGE = MENDED_BY_PLAYING | MENDED_FROM_A_BACKUP
CUT = DAMAGE["last state cut short"]


@pytest.fixture
def raid(store):
    pool_game(store, "sound", seed=1).act("")
    game = pool_game(store)
    game.act("", "1", Do("note", ("The bridge held",)), "", "2")
    return game


@pytest.mark.parametrize("damage", DAMAGE)
def test_all_else_plays_exports_and_imports(cli, client, store, raid, tmp_path, damage):
    sql(store, DAMAGE[damage])
    ran = cli("export-all", tmp_path / "all.json")
    assert (ran.code, 'The game "raid" is damaged' in ran.err) == (1, True)
    done = imported(Store(tmp_path / "other"), (tmp_path / "all.json").read_bytes())
    assert [game.name for game in done.games] == ["sound"]
    assert '"raid" is damaged' in cli.refused("export", "raid", tmp_path / "raid.json")
    assert not (tmp_path / "raid.json").exists()
    assert cli.json("answer", "sound", "1")["steps"] == 2
    assert len(cli.json("games")) == 2
    for path in ("/", "/dice", f"/games/{raid.header.id}/manage"):
        assert client.get(path).status_code == 200
    assert client.get(f"/games/{raid.header.id}").status_code in (200, 503)
    assert "Mend raid" in client.get("/saves").text
    assert [cli(command, "raid").code for command in ("delete", "erase")] == [0, 0]
    assert cli("export-all", tmp_path / "all.json").code == 0


@pytest.mark.parametrize("damage", ["date", "kind", "set-up", "last state cut short"])
def test_the_lists_mark_it(cli, client, store, raid, damage):
    sql(store, DAMAGE[damage])
    assert {g["name"]: bool(g["damaged"]) for g in cli.json("games")} == {"raid": 1, "sound": 0}
    assert client.get("/").text.count("Damaged:") == 1


@pytest.mark.parametrize("damage", DAMAGE)
def test_mending_brings_back_every_step(cli, store, raid, damage):
    before = raid.steps()
    if damage in MENDED_FROM_A_BACKUP:
        back_up(store)
    sql(store, DAMAGE[damage])
    assert "with all its steps" in cli("mend").out
    assert Session.named(store, "raid").steps() == before
    assert "Nothing is damaged" in cli("mend").out
    assert len(list(store.home.glob("damaged/*.json"))) == 1


@pytest.mark.parametrize("sample", ["pool-rescue", "battle", "campaign-mixed", "tracks", "tanks"])
def test_every_kind_of_game_is_played_again_as_it_was(cli, store, sample):
    game = new_game(store, "raid", SAMPLES[sample], 2)
    while not game.over and game.last.number < 12:
        game.act(game.runner.suggest(game.last))
    before = game.steps()
    sql(store, "UPDATE steps SET state = ''")
    assert cli("mend", "raid").code == 0
    assert game.reopened().steps() == before


def test_mending_says_what_it_could_not_recover_and_keeps_the_rows(cli, store, raid):
    sql(store, f"UPDATE steps SET action = '', state = '' WHERE {RAID} AND number = 2")
    assert "4 steps could not be recovered" in cli("mend").out
    assert cli.json("show", "raid")["steps"] == 1
    assert "The bridge held" in next(store.home.glob("damaged/*")).read_text("utf-8")


def test_what_cannot_be_mended_is_left_as_it_was(cli, store, raid):
    sql(store, DAMAGE["set-up"])
    before = sql(store, "SELECT * FROM steps")
    assert "cannot be mended" in cli.refused("mend", "raid")
    assert sql(store, "SELECT * FROM steps") == before


def test_the_game_s_own_page_offers_to_mend_it(client, store, raid):
    sql(store, CUT)
    assert "Mend this game" in client.get(f"/games/{raid.header.id}").text
    assert "is mended" in client.post("/saves/damaged", data={"game": raid.header.id}).text
    assert "no longer" in client.post("/saves/damaged", data={"game": raid.header.id}).text


@pytest.mark.parametrize("everything", [False, True])
@pytest.mark.parametrize("damage", ["last state cut short", "date out of range", "set-up"])
def test_a_sound_export_brings_it_back(cli, store, raid, damage, everything):
    file, before = exported(store, None if everything else raid), raid.steps()
    sql(store, DAMAGE[damage])
    assert cli("import", "-", stdin=file).code == 0
    assert Session.named(store, "raid").steps() == before
    assert [game["name"] for game in cli.json("games", "--deleted")] == ["raid (damaged)"]


def test_a_backup_warns_and_the_last_sound_one_is_never_pruned(cli, store, raid):
    sound, _ = back_up(store)
    sql(store, CUT)
    for _ in range(backups.KEPT_LATEST + 2):
        Session.named(store, "sound").act(Do("note", ("more",)))
        assert '"raid" is damaged' in cli("backup", "make").err
    kept = [backup.name for backup in backups.list_backups(store.database)]
    assert sound in kept
    assert len(kept) <= backups.KEPT_LATEST + 2  # an hour may have turned


@pytest.mark.parametrize("change", ["substr(body, 1, 9)", "replace(body, 'name', 'nane')"])
def test_damaged_stored_things_hide_nothing_else(cli, client, store, tmp_path, change):
    fill_shelves(store)
    back_up(store)
    whole = exported(store)
    sql(store, f"UPDATE shelf SET body = {change}")
    pages = ("armies", "new/battle", "new/campaign", "new/pool", "new/tracks", "new/tanks", "saves")
    assert [client.get(f"/{path}").status_code for path in pages] == [200] * len(pages)
    assert "My army&#34; is damaged" in client.get("/armies").text
    assert '"My army" is damaged' in cli("army", "list").err
    assert '"My army" is damaged' in cli.refused("army", "show", "My army")
    assert cli("export-all", tmp_path / "all.json").code == 1
    assert cli("mend").code == 0
    assert exported(store) == whole


def test_a_damaged_stored_thing_can_be_removed_or_imported_again(cli, client, store):
    fill_shelves(store)
    whole = exported(store)
    sql(store, "UPDATE shelf SET body = '['")
    assert cli("army", "remove", "my army").code == 0
    removal = {"kind": "warband", "name": "My warband", "remove": "1"}
    assert "is removed" in client.post("/saves/damaged", data=removal).text
    imported(store, whole)
    assert exported(store) == whole


def test_a_bad_content_file_is_named_and_the_rest_is_exported(cli, client, store, tmp_path):
    folder = store.content / "traits"
    folder.mkdir(parents=True)
    (folder / "mine.TOML").write_text("# mine")
    (folder / "vast.toml").write_text("#" * 1_000_001)
    (folder / "gone.toml").symlink_to(tmp_path / "nowhere")
    ran = cli("export-all", "-")
    assert [file["path"] for file in json.loads(ran.out)["content"]] == ["traits/mine.TOML"]
    assert ("vast.toml" in ran.err, "gone.toml" in ran.err) == (True, True)
    assert imported(Store(tmp_path / "other"), ran.out.encode()).others == 1
    assert "vast.toml" in client.get("/saves").text


def spoil_a_key(file):
    return file.replace(b'"state":{', b'"state":{"x":1,', 1)


def spoil_the_json(file):
    return file.replace(b'"state":{', b'"state":{{', 1)


@pytest.mark.parametrize("on_one_line", [False, True])
@pytest.mark.parametrize("spoil", [spoil_a_key, spoil_the_json])
def test_the_sound_games_of_a_damaged_export(
    cli, store, raid, tmp_path, monkeypatch, spoil, on_one_line
):
    fill_shelves(store)
    file = spoil(exported(store).replace(b"\n", b"" if on_one_line else b"\n"))
    monkeypatch.setenv("LONEGENERAL_HOME", str(tmp_path / "other"))
    refusal = cli.refused("import", "-", stdin=file)
    assert ('"raid"' in refusal, "--skip-damaged" in refusal, cli.json("games")) == (True, True, [])
    ran = cli("import", "-", "--skip-damaged", stdin=file)
    assert (ran.code, '"raid"' in ran.err) == (0, True)
    assert '"sound" and 8 stored items' in ran.out


def test_an_export_that_is_cut_short_gives_up_its_whole_games(client, store, raid):
    file = exported(store)
    file = file[: file.index(b'"name":"sound"') + 300]
    sql(store, "DELETE FROM games")
    assert "Skip what is damaged” and" in client.post("/saves/import", files={"file": file}).text
    page = client.post("/saves/import", files={"file": file}, data={"skip_damaged": "1"}).text
    assert "Imported &#34;raid&#34;" in page
    assert "&#34;sound&#34; is cut short" in page
