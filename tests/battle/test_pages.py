import re

import pytest

from lonegeneral.armies.model import Army
from lonegeneral.lab.battle.forecast import forecast
from lonegeneral.play import battle
from lonegeneral.play.session import Session
from tests.battle.field import unit, weapon
from tests.battle.test_commands import LIST
from tests.browser import PHONE, Player

FORM = {"army": "vigil-250", "enemy": "moths-250", "name": "raid"}
ALL_THREE_CHOICES = 15


def finish(player):
    while True:
        player.assert_fits()
        assert (
            player.page.eval_on_selector(".dispatches", "e => e.scrollHeight - e.clientHeight") < 2
        )
        if player.page.get_by_role("button", name="Fight again").count():
            return
        player.tap(player.page.locator(".dock button.primary:visible"))


def test_a_newcomer_fights_a_whole_battle_within_a_dozen_taps(phone):
    phone.open(f"/new/battle?seed={ALL_THREE_CHOICES}")
    phone.assert_accessible()
    phone.tap("To battle")
    phone.page.get_by_text("Forecast: you win").wait_for()
    phone.tap("Send the scouts")
    phone.page.locator("[value=attack] .stakes", has_text=re.compile(r"win \d+%")).wait_for()
    assert phone.page.locator(".stage tr[aria-current]").count() == 2
    phone.assert_accessible()
    finish(phone)
    assert phone.taps <= 12
    phone.assert_accessible()
    phone.tap("Every die")
    phone.page.locator("#battle-dice", has_text="To hit").wait_for()
    phone.page.keyboard.press("Escape")
    phone.tap("Fight again")
    assert "Send the scouts" in phone.text(".dock")


def test_soldiers_fall_exchange_by_exchange_and_each_can_be_seen_again(browser, served, store):
    with Player(browser, served.url, PHONE, "dark", "no-preference") as player:
        player.open("/new/battle?army=bellhold-750&enemy=briar-750&seed=9")
        for label in ("To battle", "Send the scouts", "Hold steady", "Fight"):
            player.tap(label)
        player.page.evaluate(
            """() => { window.seen = new Set(); new MutationObserver(() =>
              seen.add(document.querySelector('.playing')?.dataset.frame))
              .observe(document.body, {subtree: true, attributes: true}) }"""
        )
        player.tap("Keep order")
        player.page.locator(".verdict:visible").wait_for()
        assert {"0", "1", "2"} <= set(player.page.evaluate("[...seen]"))
        player.assert_accessible()
        player.tap("Barrage")
        told = Session.named(store, "Bellhold Battery against Briar Chase").last.events
        fallen = sum(
            len(e.falls) for e in told if e.tag == "battle.fired" and e.exchange == "barrage"
        )
        assert (
            player.page.locator(".squad span:visible use[transform][opacity]").count() == fallen > 0
        )


def test_a_pasted_list_under_original_with_real_dice(phone):
    phone.open("/new/battle?rules=original&real_dice=1")
    phone.page.get_by_text("Paste or upload").first.click()
    phone.page.locator("[name=army_text]").fill(LIST.replace("300pts", "200pts"))
    phone.tap("To battle")
    assert "Yard Dogs has Tough models (Wagon)" in phone.text(".stage")
    phone.tap("Send the scouts")
    phone.assert_fits()
    for total in (11, 3):
        phone.tap(phone.page.locator(f"[value='total:{total}']"))
    assert phone.page.locator(".stage tr[aria-current] th").all_inner_texts() == ["10+", "6−"]


def test_one_tap_finds_a_fair_opponent_for_a_pasted_list(client, store):
    client.post("/new/battle", data={**FORM, "army_text": LIST, "fair": "1", "seed": "1"})
    setup = Session.named(store, "raid").setup
    assert forecast(setup).wins[0] == pytest.approx(0.5, abs=0.06)


def test_a_conceded_battle_says_so_and_offers_another(client, store):
    client.post("/new/battle", data=FORM)
    header = Session.named(store, "raid").header
    page = client.post(
        f"/games/{header.id}", data={"command": "concede", "revision": header.revision}
    )
    assert '"verdict">Vigil Patrol conceded' in page.text and "Fight again" in page.text


def test_house_rules_and_doctrine_come_from_the_form(client, store):
    chosen = {"rules": "original", "set-success": "meets", "doctrine": "aggressive"}
    assert "Moth Flight is aggressive" in client.post("/new/battle", data=FORM | chosen).text
    assert Session.named(store, "raid").setup.options.title == "original with success=meets"


def test_a_refused_form_keeps_what_was_typed(client):
    page = client.post("/new/battle", data={**FORM, "army_text": "no list", "set-pay": "off"})
    assert page.status_code == 400
    assert "no list</textarea>" in page.text
    assert re.search(r'value="off"\s+selected>Original: Only the Aftermath', page.text)


def test_a_lists_warnings_reach_the_first_screen(client):
    page = client.post("/new/battle", data={**FORM, "army_text": LIST + "\nsee you on Friday\n"})
    assert re.search(r'class="notice">Yard Dogs: [^<]*Friday', page.text)


def test_names_stay_text_on_the_screen_and_in_the_report(client, store):
    odd = "<i>{x}</i>"
    army = Army(odd, (unit(9, weapon(24, count=9, attacks=3, name=odd), name=odd),))
    session = Session.create(store, "battle", "raid", battle.setup(store, army, army), seed=1)
    session.auto()
    for path in ("", "/report"):
        text = client.get(f"/games/{session.header.id}{path}").text
        assert "&lt;i&gt;{x}" in text
        assert odd not in text


def test_the_traits_page_says_what_each_does(client):
    assert "Ignores each wound on 5+." in client.get("/traits").text
