"""Battles on the table, in a real browser."""

import pytest
from playwright.sync_api import expect

from lonegeneral.engine.commands import Do
from lonegeneral.rules.campaign.events import Fought
from scripts.harness import new_game
from tests.campaign.helpers import Books


def campaign(store, player):
    game = new_game(store, "war", "campaign vigil-750 --set matching=off --set events=off", 4)
    player.open(f"/games/{game.header.id}")
    return game


def to_the_muster(player):
    while not player.page.get_by_role("link", name="On the table").count():
        player.assert_fits()
        player.tap(player.page.locator(".dock button").last)


def standing(player, side):
    return player.page.locator(f".side-{side} .model[aria-pressed=false]")


def test_a_campaign_fights_a_battle_in_each_way_and_the_books_balance(store, phone):
    game, page = campaign(store, phone), phone.page
    phone.assert_fits()
    phone.tap("On the table")
    phone.tap("My own rules")
    phone.assert_fits()
    for side in (0, 0, 0, 1, 1):
        phone.tap(standing(phone, side).first)
    phone.tap(page.locator(".side-1 .whole").last)
    phone.assert_accessible()
    phone.tap("We won")
    while "Back to camp" not in phone.text(".dock"):
        phone.tap(page.locator(".dock button").first)
    phone.assert_accessible()
    phone.tap("Back to camp")
    assert phone.taps <= 6 + 5

    to_the_muster(phone)
    phone.tap("On the table")
    page.get_by_label("The enemy’s miniatures").select_option("briar-750")
    phone.tap("Tracks and Turrets")
    for _ in range(8):
        phone.assert_fits()
        phone.tap(page.locator(".dock [name=answer]:enabled").last)
    phone.assert_accessible()
    phone.tap("Casualties")
    phone.tap(standing(phone, 1).last)
    phone.tap("Who did it?")
    phone.tap(page.locator("#who-did-it .choices button").first)
    phone.tap("Activate")
    phone.tap("Casualties")
    phone.tap("A draw")

    to_the_muster(phone)
    phone.tap("On the table")
    phone.tap("Deck and Pool")
    phone.tap("Type it")
    page.get_by_label("Your figure will").fill("The Wardens fire")
    phone.tap("Declare and draw")
    for _ in range(5):
        phone.assert_fits()
        phone.tap(page.locator(".dock [name=answer]").last)
    phone.assert_accessible()
    phone.tap("Casualties")
    phone.tap(page.locator(".side-0 .whole").first)
    phone.tap("We lost")
    to_the_muster(phone)

    game, books = game.reopened(), Books()
    for _, event in game.history():
        books.enter(event)
    books.check(game.setup, game.state)
    first, second, third = (fought.result for fought in game.events(Fought))
    assert [result.winner for result in (first, second, third)] == ["us", "nobody", "enemy"]
    assert len(first.down) == 3 and len(first.theirs) > 2 and len(third.down) > 1
    assert [hurt.by for hurt in second.theirs] == [second.fielded[0]]
    phone.open(f"/games/{game.header.id}/journal")
    assert "The Wardens fire" in phone.text()


@pytest.mark.only_on("server", reason="the page's own script does this, alike on both")
def test_the_sheet_keeps_its_place_through_a_tap_a_reload_and_the_briefing(store, phone):
    campaign(store, phone)
    phone.tap("On the table")
    phone.tap("My own rules")
    sheet, last = phone.page.locator(".casualty-sheet"), phone.page.locator(".side-1 .model").last
    last.scroll_into_view_if_needed()
    last.dblclick()
    phone.settle()
    expect(last).to_have_attribute("aria-pressed", "true")
    assert (place := sheet.evaluate("(sheet) => sheet.scrollTop")) > 200
    phone.page.reload()
    phone.tap("Briefing and lists")
    expect(phone.page.get_by_role("heading", name="Mission:")).to_be_visible()
    phone.page.evaluate("() => { window.print = () => { window.printed = true; }; }")
    phone.tap("Print")
    assert phone.page.evaluate("window.printed")
    phone.page.go_back()
    expect(last).to_be_in_viewport()
    assert sheet.evaluate("(sheet) => sheet.scrollTop") == place
    phone.tap("Undo")
    expect(last).to_have_attribute("aria-pressed", "false")


@pytest.mark.only_on("server", reason="the style sheet is the same on both")
def test_a_long_name_stays_on_its_button_when_credit_is_given(store, phone):
    campaign(store, phone).act(Do("rename", ("1", "W" * 40)), Do("table"), Do("down", ("e1",)))
    phone.page.reload()
    phone.tap("Who did it?")
    buttons = phone.page.locator("#who-did-it .choices button")
    assert buttons.evaluate_all("all => all.every(b => b.scrollWidth <= b.clientWidth + 1)")
