"""With the static host stopped: slow work, files both ways, and finding a page again."""

import pytest
from playwright.sync_api import expect

from lonegeneral.play.session import Session
from lonegeneral.saves.store import Store
from scripts.harness import exported, imported
from scripts.static_host import READY
from tests.browser import start_an_endless_run
from tests.games import pool_game
from tests.site.installed import STARTING_MS

pytestmark = pytest.mark.only_on("site", reason="it is about having no computer")
MAIN = ".dock .primary"


def heading(player):
    player.page.wait_for_load_state()
    return player.text("h1")


def test_a_tap_is_answered_while_a_lab_job_goes_on_until_it_is_cancelled(phone, store):
    game = pool_game(store)
    start_an_endless_run(phone)
    job, bar = phone.tab.url.partition("#")[2], phone.page.locator("progress")
    expect(bar).not_to_have_js_property("value", 0, timeout=STARTING_MS)
    phone.open(f"/games/{game.header.id}")
    phone.tap(phone.page.locator(MAIN))
    assert game.reopened().last.number == 1
    phone.open(job)
    done = bar.evaluate("bar => bar.value")
    expect(bar).not_to_have_js_property("value", done, timeout=STARTING_MS)
    phone.tap("Cancel")
    assert "cancelled" in phone.text(".notice")


def test_a_game_goes_from_the_computer_to_the_phone_and_back(phone, store, tmp_path):
    computer = Store(tmp_path / "computer")
    pool_game(computer).act("", "3")
    (file := tmp_path / "raid.json").write_bytes(exported(computer))
    phone.open("/saves")
    phone.page.set_input_files("[type=file]", file)
    phone.tap("Import")
    assert 'Imported "raid"' in phone.text(".notice")
    phone.tap("See the saved games")
    phone.tap("Carry on: raid")
    phone.tap(phone.page.locator(MAIN))
    phone.tap("Menu")
    phone.tap("Rename, export, delete")
    with phone.page.expect_download() as saving:
        phone.tap("Export")
    imported(computer, saving.value.path().read_bytes(), update=True)
    there, here = (Session.named(place, "raid").last for place in (computer, store))
    assert (there.number, there.state) == (3, here.state)


def test_bookmarks_reload_and_back_outlive_a_restart_and_back_leaves_the_site(phone, store):
    game, tab = pool_game(store), phone.tab
    phone.open("/")  # this also hands the game to the browser
    tab.goto("about:blank")
    tab.goto(f"{phone.url}#/armies")
    tab.wait_for_selector(READY, timeout=STARTING_MS)
    assert heading(phone) == "Barracks"
    phone.tap(phone.page.locator("a[href$='/app/']").first)
    phone.tap("Carry on: raid")
    phone.tap(phone.page.locator(MAIN))
    assert tab.url == f"{phone.url}#/games/{game.header.id}"
    phone.tap("Rules")
    rules = heading(phone)
    (last := phone.page.locator("#contents a").last).scroll_into_view_if_needed()
    place = phone.page.evaluate("scrollY")
    phone.tap(last)
    phone.page.reload()
    assert (heading(phone), phone.page.evaluate("scrollY") > place) == (rules, True)
    phone.page.go_back()
    assert phone.page.evaluate("scrollY") == place
    phone.page.go_back()
    expect(phone.page.locator("#page")).to_have_attribute("data-revision", "2")
    phone.page.go_forward()
    assert heading(phone) == rules
    for _ in range(3):
        phone.page.go_back()
    assert heading(phone) == "Barracks"
    tab.go_back()
    assert tab.url == "about:blank"


def test_an_address_that_leads_on_ends_at_the_page_that_it_leads_to(phone):
    phone.open("/armies/")
    assert heading(phone) == "Barracks"
    assert (phone.tab.url, phone.page.url) == (f"{phone.url}#/armies", f"{phone.url}app/armies")
