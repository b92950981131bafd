"""Photographs through undo, reports, export, import, backups and damage."""

import base64
import json
import re

import pytest
from markdown_it import MarkdownIt

from lonegeneral import Library
from lonegeneral.engine.commands import Do
from lonegeneral.engine.errors import InputError
from lonegeneral.play import campaign_views, photographs, reports
from lonegeneral.play.backups import back_up
from lonegeneral.play.damage import find_damage
from lonegeneral.play.photographs import Album
from lonegeneral.play.session import Session
from lonegeneral.saves.image_files import cleaned
from lonegeneral.saves.photographs import name_of
from lonegeneral.saves.store import Store
from lonegeneral.story.markdown import without_pictures
from scripts.harness import SAMPLES, exported, imported, new_game
from tests.games import pool_game, sql
from tests.pictures import NO_PICTURES, PLACE, jpeg, opened, png
from tests.web.test_every_page import ONE_OF_EACH, play_on

BRIDGE, MILL = cleaned(jpeg(), "It"), cleaned(png(), "It")
BOTH = [("Bridge", BRIDGE), ("Mill", MILL)]


def album(store, name="raid"):
    return Album(Session.named(store, name))


def held(store, name="raid"):
    return [(photo.caption, photo.read()) for photo in album(store, name).in_play()]


def pictures(store):
    with store.database.reading() as db:
        return db.execute("SELECT count(*) FROM pictures").fetchone()[0]


@pytest.fixture
def keys(store):
    """Of two photographs in the game "raid", with a move between them."""
    game = pool_game(store, "raid")
    first = Album(game).add(jpeg(), "It", "Bridge")
    game.act("")
    return first, Album(game).add(png(), "It", "Mill")


@pytest.fixture
def away(tmp_path):
    return Store(tmp_path / "away")


def test_they_outlive_an_undo_as_notes_do(store, keys):
    game = Session.named(store, "raid")
    game.undo(keep_notes=True)
    assert (game.last_move[0], held(store)) == (0, BOTH)
    game.undo()
    game.act("")
    assert held(store) == BOTH[:1]
    assert [photo.caption for photo in album(store).taken_back()] == ["Mill"]
    assert game.undone_notes() == []
    game.redo()
    assert held(store) == BOTH


def test_adding_one_leaves_a_move_to_redo(store):
    game = pool_game(store, "raid")
    state = game.act("")[0].state
    game.undo()
    Album(game).add(jpeg(), "It")
    game.redo()
    assert (game.state, len(held(store))) == (state, 1)


@pytest.mark.parametrize("sample", ONE_OF_EACH.values())
def test_every_game_shows_them_where_they_were_taken(client, store, sample):
    game, captions = new_game(store, "g", SAMPLES[sample], 2), []
    for steps in (0, 1, 3, 400):
        url = play_on(game, steps)
        captions.append(f"<b>[{steps}]")
        game.act(Do("note", (f"Before {steps}!",)))
        Album(game).add(jpeg((64, 48 + steps)), "It", captions[-1])
        screen = client.get(url)
        assert screen.status_code == 200
        assert "/pictures/" not in screen.text
    Album(game).remove(Album(game).add(png(), "It", "Gone"))
    wanted = [each for steps in (0, 1, 3, 400) for each in (steps, 48 + steps)]
    pages = [client.get(f"{url}/{page}").text for page in ("journal", "report", "report.html")]
    for page in (*pages, MarkdownIt().render(reports.report(game, "md"))):
        found = [
            int(note) if note else opened(fetched(client, source)).height
            for note, source in re.findall(r'Before (\d+)!|<img src="([^"]*)', page)
        ]
        assert found in (wanted, [*wanted, *wanted[::2]])  # tanks repeat the notes in their log
        assert "&lt;b&gt;[400]" in page
        assert "Gone" not in page


def fetched(client, source):
    if source.startswith("data:image/jpeg;base64,"):
        return base64.b64decode(source.partition(",")[2])
    return client.get(source).content


def test_a_portrait_is_the_latest_one_and_follows_its_soldier(client, store):
    game = new_game(store, "g", SAMPLES["campaign-original"], 2)
    url = play_on(game, 400)
    everyone = campaign_views.records(game)
    dead, alive = everyone.mourned[0][0].soldier, next(iter(everyone.living.values())).soldier
    Album(game).add(jpeg(), "It", of=dead.name)
    Album(game).add(png(), "It", of=str(alive.id))
    latest = Album(game).add(jpeg((9, 9)), "It", of=str(alive.id))

    def shown(page):
        return re.findall(r"/pictures/([\w.]+)", client.get(f"{url}/{page}").text)

    assert shown("roster") == [Album(game).record(latest).picture]
    Album(game).remove(latest)
    assert (
        shown("roster") == shown("roster.html") == shown(f"soldiers/{alive.id}") == [name_of(MILL)]
    )
    assert shown(f"soldiers/{dead.id}") == [name_of(BRIDGE)]
    assert shown("report") == shown("memorial") == [name_of(MILL), name_of(BRIDGE)]
    with pytest.raises(InputError, match="no soldier called"):
        Album(game).add(jpeg(), "It", of="9999")


def test_what_is_refused_changes_nothing(client, store, keys, monkeypatch):
    before, url = exported(store), f"/games/{Session.named(store, 'raid').header.id}"
    for name, data in NO_PICTURES.items():
        answer = client.post(f"{url}/photographs", files={"picture": (name, data)})
        assert answer.status_code == 400
        assert re.search(f"{name}.* is (not a JPEG|cut short)", answer.text)
    for fields, said in [({"of": "1"}, "portraits"), ({"caption": "a" * 301}, "limit is 300")]:
        sent = {"data": fields, "files": {"picture": ("a.jpg", jpeg())}}
        assert said in client.post(f"{url}/photographs", **sent).text
    assert client.post(f"{url}/photographs/{keys[0]}", data={"remove": 1}).status_code == 409
    with pytest.raises(InputError, match="no command"):
        Session.named(store, "raid").act(Do("photograph", ("a",)))
    monkeypatch.setattr(photographs, "MOST_IN_A_GAME", 2)
    with pytest.raises(InputError, match="which is the limit"):
        album(store).add(jpeg(), "It")
    assert exported(store) == before
    assert PLACE not in store.database.path.read_bytes()


@pytest.mark.parametrize("way", ["game", "everything", "save file"])
def test_they_travel_with_the_game(store, away, keys, way):
    game = Session.named(store, "raid")
    game.undo()
    files = {"game": exported(store, game), "everything": exported(store)}
    imported(away, files.get(way) or store.database.path.read_bytes())
    assert exported(away) == files["everything"]
    Session.named(away, "raid").redo()
    assert held(away) == BOTH


def test_an_update_takes_the_changes_of_both_copies(store, away, keys):
    imported(away, first := exported(store))
    album(away).set_caption(keys[0], "Toll bridge")
    album(store).remove(keys[1])
    album(away).set_caption(keys[1], "Too late")
    for file in (exported(away), first):
        imported(store, file, update=True)
        assert (held(store), pictures(store)) == ([("Toll bridge", BRIDGE)], 1)
    imported(away, exported(store), update=True)
    assert (held(away), pictures(away)) == ([("Toll bridge", BRIDGE)], 1)


def test_a_picture_goes_with_the_last_game_that_has_it(cli, store, keys):
    imported(store, exported(store, Session.named(store, "raid")), name="copy")
    for command in ("delete", "erase"):
        cli(command, "raid")
    cli("delete", "copy")
    cli("undelete", "copy")
    assert held(store, "copy") == BOTH
    for command in ("delete", "erase"):
        cli(command, "copy")
    assert BRIDGE[-60:] not in store.database.path.read_bytes()
    assert not pictures(store)


def swapped(store, data):
    """An export whose first picture is these bytes, under their own name."""
    file = json.loads(exported(store).decode().replace(name_of(BRIDGE), name_of(data)))
    file["pictures"][0]["base64"] = base64.b64encode(data).decode()
    return json.dumps(file).encode()


def test_an_import_is_not_trusted(store, away, keys):
    with pytest.raises(InputError, match="not a JPEG or PNG"):
        imported(away, swapped(store, NO_PICTURES["drawing.svg"]))
    imported(away, swapped(store, jpeg()))
    assert held(away) == BOTH
    assert PLACE not in away.database.path.read_bytes()


@pytest.mark.parametrize("spoilt", [b"A/9j/", b'"/9j/', b"\n/9j/"])
def test_a_damaged_picture_in_a_file_costs_only_itself(store, away, keys, spoilt):
    file = exported(store).replace(b"/9j/", spoilt, 1)
    with pytest.raises(InputError, match=r"(?s)picture.*the rest of it is sound"):
        imported(away, file)
    imported(away, file, skip_damaged=True)
    assert held(away) == [("Bridge", b""), ("Mill", MILL)]
    sound = exported(store, Session.named(store, "raid"))
    assert imported(away, sound).summary == "Mended 1 photograph."
    assert held(away) == BOTH


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE pictures SET data = substr(data, 2) WHERE name LIKE '%jpg'",
        "DELETE FROM pictures WHERE name LIKE '%jpg'",
        "UPDATE photographs SET caption = x'ff' WHERE caption = 'Bridge'",
    ],
)
def test_a_damaged_photograph_harms_nothing_else_and_is_mended(
    cli, client, store, away, keys, harm
):
    back_up(store)
    sql(store, harm)
    url = play_on(Session.named(store, "raid"), 1)
    assert "This picture is damaged" in client.get(f"{url}/photographs/{keys[0]}").text
    for form in ("md", "html"):
        written = cli("report", "raid", "--format", form).out
        assert (written.count("(damaged)"), written.count(";base64,")) == (1, 1)
    ran = cli("export", "raid", "-")
    assert re.search("photograph .*is damaged", ran.err)
    imported(away, ran.out.encode())
    assert held(away)[1:] == BOTH[1:]
    assert "is back, from the backup" in cli("mend").out
    assert (held(store), find_damage(store)) == (BOTH, [])


def test_the_saves_page_removes_one_that_no_backup_has(client, store, keys):
    sql(store, "DELETE FROM pictures WHERE name LIKE '%jpg'")
    named = {"game": Session.named(store, "raid").header.id, "photograph": keys[0]}
    assert f'name="photograph" value="{keys[0]}"' in client.get("/saves").text
    assert "cannot be mended" in client.post("/saves/damaged", data=named).text
    client.post("/saves/damaged", data={**named, "remove": 1})
    assert (held(store), find_damage(store)) == (BOTH[1:], [])


def test_mending_a_game_keeps_its_photographs(cli, store, keys):
    sql(store, "UPDATE steps SET state = '' WHERE number = 1")
    assert "with all its steps" in cli("mend").out
    assert held(store) == BOTH


def test_the_command_line(cli, store, tmp_path):
    pool_game(store, "raid")
    for name, data in {**NO_PICTURES, "huge.jpg": jpeg() + bytes(50_000_000)}.items():
        (tmp_path / name).write_bytes(data)
        assert name in cli.refused("photo", "add", "raid", tmp_path / name)
    (path := tmp_path / "a.jpg").write_bytes(jpeg((2000, 1000)))
    cli("photo", "add", "raid", path, "Bridge")
    (photo,) = cli.json("photo", "list", "raid")
    assert opened(held(store)[0][1]).size == (1600, 800)
    cli("photo", "caption", "raid", photo["id"], "Mill")
    assert "Photograph: Mill" in cli("show", "raid").out
    assert "[Photograph: Mill]" in cli("play", "raid", stdin="/journal\n").out
    cli("photo", "remove", "raid", photo["id"])
    assert cli.json("photo", "list", "raid") == []
    assert "no photograph" in cli.refused("photo", "remove", "raid", photo["id"])


def test_the_library_adds_one_and_a_terminal_shows_its_caption(store, tmp_path):
    (path := tmp_path / "a.png").write_bytes(png())
    game = Library(store.home).new_pool("raid")
    game.add_photo(str(path), "Mill")
    assert ";base64," in game.report()
    assert "\n[Photograph]\n\nMill\n" in (shown := without_pictures(game.report()))
    assert ".jpg" not in shown
