"""Making, printing and playing a generated mission in a browser."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from lonegeneral.play import pool, pool_missions
from lonegeneral.play.session import Session
from lonegeneral.rules.pool.missions import balancing
from lonegeneral.rules.pool.missions.building import build, ladder
from lonegeneral.rules.pool.state import Balance
from lonegeneral.web.forms import stamp
from scripts.figures.missions import random_warband
from tests.web.jobs import endless_with


def test_a_mission_is_made_and_played_to_its_end(phone, store):
    page = phone.page
    phone.open("/new/pool")
    phone.tap(page.get_by_text("A fresh mission"))
    page.get_by_label("Your warband").select_option("lantern-society")
    phone.tap(page.get_by_text("Rules and seed"))
    page.get_by_label("Seed").fill("5")
    page.get_by_label("Softening").check()
    phone.tap("Make a mission")
    page.wait_for_selector(".briefing")
    expected = balancing.generate(pool_missions.request(5, "lantern-society", softening=True))
    assert phone.text("h1") == expected.scenario.title
    assert "tuning=" in page.url
    page.reload()
    page.wait_for_selector(".briefing")
    phone.assert_accessible()
    phone.tap("Start")
    softened = 0
    while not page.locator(".dock h2").count():
        phone.assert_fits()
        softened += page.locator(".dock [value=soften]").count()
        usual = ".dock :is([value=soften], .draws .primary, [value='1'], [value='2'], [value='3'])"
        phone.tap(page.locator(usual).last)
    game = Session.named(store, expected.scenario.title)
    assert (game.setup, game.header.seed) == (expected, 5)
    assert softened
    phone.tap("Play again")
    assert page.get_by_label("Your warband").input_value() == "lantern-society"


def test_a_refused_form_answers_the_next_tap_and_one_mission_follows_another(phone):
    page = phone.page
    phone.open("/new/pool/mission?seed=x")
    phone.tap("Make a mission")
    page.wait_for_selector("#error")
    # A page that never arrives frees the taps too, but only after 20 s.
    expect(page.locator("body.tapped")).to_have_count(0, timeout=10_000)
    page.get_by_label("Seed").fill("7")
    phone.tap("Make a mission")
    page.wait_for_selector(".briefing")
    assert "Seed 7." in phone.text()
    phone.tap("Another mission")
    expect(page.locator("#page")).not_to_contain_text("Seed 7.")
    page.wait_for_selector(".briefing")
    assert "It came out" in phone.text() and "Seed 7." not in phone.text()


@pytest.mark.only_on("server", reason="it patches the server with balancing that never ends")
def test_balancing_shows_its_progress_and_cancel_leads_back_to_the_form(phone, monkeypatch):
    monkeypatch.setattr(pool_missions, "tuned", endless_with)
    phone.open("/new/pool/mission?seed=7")
    phone.tap("Make a mission")
    expect(phone.page.locator("#progress")).to_have_text("Balancing: 50%")
    phone.tap("Cancel")
    expect(phone.page.get_by_label("Seed")).to_have_value("7")


@pytest.mark.only_on("server", reason="a PDF is of the top page, which on the site is the shell")
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_even_the_largest_mission_prints_on_one_page(desktop, store, paper):
    for size in (6, 12):
        bands = {
            "warband": random_warband("space", 1, size),
            "enemy": random_warband("space", 2, 12),
        }
        request = pool_missions.request(1, "salvage-crew", objective="theft", softening=True)
        plan = replace(request, twist="Ambush", **bands).plan()
        setup = replace(
            build(plan, ladder(plan)[-1 if size == 12 else 18], 26), balance=Balance(1, 1, 2)
        )
        game = Session.create(store, "pool", f"g{size}", setup, 1)
        desktop.open(f"/games/{game.header.id}/sheet")
        assert len(re.findall(rb"/Type /Page\b", desktop.page.pdf(format=paper))) == 1, size


def test_a_mission_whose_warband_has_changed_is_not_started(client, store):
    band = replace(pool.find_warband("free-company"), title="Mine")
    pool.save_warband(store, band)
    made_from = stamp(pool_missions.request(1, "Mine", store=store))
    link = f"/new/pool/mission?warband=Mine&seed=1&tuning=0-12-12-100&made_from={made_from}"
    assert "won 50%" in client.get(link).text
    pool.save_warband(store, replace(band, figure=band.figure[:2]), "Mine")
    assert "have changed since" in client.post(link, data={"table": "app"}).text
