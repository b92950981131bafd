"""Finding things on the home page, in reports and in manuals, and keeping up with other screens."""

import re

import pytest
from playwright.sync_api import expect

from lonegeneral.play.catalog import GAME_KINDS, HISTORIES
from lonegeneral.saves import games
from lonegeneral.saves.devices import Devices
from lonegeneral.web.processes import Processes
from scripts.harness import new_game
from tests.games import pool_game


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("TANK", ["two"]),
        ("deck and pool", ["one"]),
        ("turrets", ["two"]),
        ("salvage crew", ["one"]),
        ("corsairs pool", ["one"]),
        ("corsairs tank", []),
        (" ", ["two", "one"]),
    ],
)
def test_search_finds_by_kind_and_warband_among_few_games(client, store, typed, found):
    new_game(store, "one", "pool --warband salvage-crew --enemy void-corsairs", 1)
    new_game(store, "two", "tanks", 1)
    shown = client.get("/", params={"find": typed}).text
    assert 'name="find"' in shown
    assert re.findall(r"export or delete (\w+)", shown) == found


def test_an_open_home_page_catches_up(phone, store):
    game = pool_game(store).header
    phone.open("/")
    for change, shown in [
        (lambda db: games.rename(db, game, "ambush"), "Carry on: ambush"),
        (lambda db: games.delete(db, game), "No saved games"),
        (lambda db: games.undelete(db, game), "Carry on: raid"),
    ]:
        with store.database.writing() as db:
            change(db)
        expect(phone.page.locator("main")).to_contain_text(shown, timeout=15_000)


@pytest.mark.only_on("server", reason="pairing needs a server")
def test_an_open_phone_page_catches_up_with_a_pairing(desktop, store):
    desktop.open("/phone")
    devices = Devices(store.home)
    devices.pair(devices.new_code(), "iPad")
    expect(desktop.page.locator("main")).to_contain_text("iPad", timeout=15_000)


@pytest.mark.parametrize("path", ["/", "/phone"])
def test_a_page_that_is_up_to_date_is_left_alone(client, store, path):
    pool_game(store)
    shown = client.get(path).text
    watched, revision = re.search(r'data-watch="(.*?)" data-revision="(.*?)"', shown).groups()
    assert client.get(watched).text == revision


def test_a_report_has_a_way_back_and_saves_without_its_buttons(phone, store):
    game = pool_game(store)
    phone.open(f"/games/{game.header.id}/report")
    for button, name in [("Save as HTML", "raid.html"), ("Save as Markdown", "raid.md")]:
        with phone.page.expect_download() as saving:
            phone.tap(button)
        saved = saving.value.path().read_text("utf-8")
        assert saving.value.suggested_filename == name
        assert "Played with Lone General" in saved
        assert not re.search("Save as|Back to|href", saved)
    phone.tap("Back to the game")
    expect(phone.page.locator(".dock")).to_be_visible()


@pytest.mark.parametrize("path", ["report", "report.html", "report.md", "journal"])
def test_a_whole_game_is_told_by_the_worker(client, store, monkeypatch, path):
    asked = []

    async def call(_, function, *args):
        asked.append(function(*args))
        return asked[-1]

    monkeypatch.setattr(Processes, "call", call)
    game = pool_game(store)
    game.act("Storm the gate")
    assert "Storm the gate" in client.get(f"/games/{game.header.id}/{path}").text
    assert "Storm the gate" in str(asked)


@pytest.mark.parametrize("kind", [*GAME_KINDS, HISTORIES])
def test_a_manual_has_contents_and_every_link_finds_its_heading(client, kind):
    shown = client.get(f"/rules/{kind}").text
    contents = re.search(r'<nav id="contents".*?</nav>', shown, re.DOTALL)[0]
    assert re.findall(r'href="#(.*?)"', contents) == re.findall(r'<h2 id="(.*?)"', shown) != []
    for path, anchor in re.findall(r'href="(/rules/\w+|)#(.*?)"', shown):
        assert f'id="{anchor}"' in (client.get(path).text if path else shown)


def test_a_usage_line_reaches_the_terminal_and_not_the_browser(client, cli, store):
    game = new_game(store, "war", "campaign vigil-250 --rules original --battles 3", 1)
    who = game.commands["rename"].params[0].options[0].value
    for args, message in [([who, " "], "The name is missing."), (["", "Orlo"], "is missing.")]:
        sent = {"revision": game.header.revision, "command": "rename", "arg": args}
        shown = client.post(f"/games/{game.header.id}", data=sent).text
        assert re.search('id="error">(.*?)<', shown)[1].endswith(message)
    assert "Use: rename WHO NAME" in cli.refused("do", "war", "rename", who)
    assert "Use: rename WHO NAME" in cli("play", "war", stdin=f"/rename {who}\n").err
