import html
import re

import pytest

from lonegeneral.armies.model import Army
from lonegeneral.lab.battle.forecast import forecast
from lonegeneral.play import battle
from lonegeneral.play.session import Session
from tests.battle.field import unit, weapon
from tests.battle.test_commands import LIST
from tests.browser import PHONE
from tests.replay import assert_same_under_cpython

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


def test_a_newcomer_fights_a_whole_battle_within_a_dozen_taps(phone, store):
    phone.open(f"/new/battle?rules=refined&seed={ALL_THREE_CHOICES}")
    phone.assert_accessible()
    phone.tap("To battle")
    phone.page.get_by_text("Forecast: you win").wait_for()
    phone.tap("Send the scouts")
    phone.page.locator("[value=attack] .stakes", has_text=re.compile(r"win \d+%")).wait_for()
    assert phone.page.locator(".stage tr[aria-current]").count() == 2
    phone.assert_accessible()
    finish(phone)
    assert phone.taps <= 12
    assert_same_under_cpython(store, "battle vigil-750 moths-750")
    phone.assert_accessible()
    phone.tap("Every die")
    phone.page.locator("#battle-dice", has_text="To hit").wait_for()
    phone.page.keyboard.press("Escape")
    phone.tap("Fight again")
    assert "Send the scouts" in phone.text(".dock")


def test_soldiers_fall_exchange_by_exchange_and_each_can_be_seen_again(new_player, store):
    with new_player(PHONE, "dark", "no-preference") as player:
        player.open("/new/battle?rules=refined&army=bellhold-750&enemy=briar-750&seed=9")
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
    phone.page.get_by_text("Paste or upload a list").first.click()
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
    assert Session.named(store, "raid").setup.options.typed == "original with success=meets"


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


def test_unknown_rules_in_a_pasted_list_are_named_before_the_fight(client):
    page = client.post("/new/battle", data={**FORM, "army_text": LIST})
    assert "Yard Dogs has unknown traits, which do nothing here: Gnash." in page.text
    assert page.text.count("Gnash") == 1


def test_a_fair_opponents_stats_can_be_read_before_the_fight(phone, store):
    phone.open("/new/battle?rules=refined&name=raid&army=vigil-250")
    phone.tap("Fair opponent")
    phone.tap("Armies")
    for squad in Session.named(store, "raid").setup.forces[1].squads:
        stats = f"Quality {squad.unit.quality}+, Defense {squad.unit.defense}+"
        line = phone.page.locator("#battle-armies li", has_text=squad.title).first
        assert stats in line.inner_text() and squad.unit.weapons[0].name in line.inner_text()


def test_the_muster_shows_the_end_of_every_squads_name(phone, store):
    squads = [unit(5, weapon(24), name=f"Goblin Archers of the Moor {n}") for n in range(10, 17)]
    army = Army("The Very Long and Honourable Company of Goblins", tuple(squads))
    session = Session.create(store, "battle", "raid", battle.setup(store, army, army))
    phone.open(f"/games/{session.header.id}")
    ends = phone.page.eval_on_selector_all(
        ".host .elided",
        """names => names.filter((name) => {
          const end = name.lastChild.getBoundingClientRect();
          return end.width && end.right <= name.parentNode.getBoundingClientRect().right + 1;
        }).map((name) => name.lastChild.textContent.trim())""",
    )
    numbers = [str(n) for n in range(10, 17)]
    assert ends == [*numbers, "II", *numbers]


@pytest.mark.parametrize("pasted", [{}, {"enemy_text": LIST}])
def test_a_finished_battle_leads_to_a_form_that_sets_up_the_same_one(phone, client, store, pasted):
    chosen = {"rules": "original", "set-tough": "on", "doctrine": "player", "real_dice": "1"}
    client.post("/new/battle", data=FORM | chosen | pasted)
    first = Session.named(store, "raid")
    page = client.post(
        f"/games/{first.header.id}", data={"command": "concede", "revision": first.header.revision}
    )
    phone.open(html.unescape(re.search(r'href="(/new/battle[^"]*)"', page.text)[1]))
    phone.tap("To battle")
    second = Session.with_id(store, phone.page.url.rpartition("/")[2])
    assert (second.setup.options, second.last.real_dice) == (first.setup.options, True)
    for was, now in zip(first.setup.forces, second.setup.forces, strict=True):
        assert (now.name, now.units, now.automatic) == (was.name, was.units, False)


def test_a_lab_form_fills_itself_from_its_query(client):
    page = client.get("/lab/table?armies=vigil-250&armies=moths-250&games=77").text
    assert sorted(re.findall(r'name="armies" value="([^"]+)" checked', page)) == [
        "moths-250",
        "vigil-250",
    ]
    assert re.search(r'<details open>\s*<summary>How many.*?value="77"', page, re.DOTALL)


def test_the_traits_page_says_what_each_does(client):
    assert "Ignores each wound on 5+." in client.get("/traits").text
