"""A campaign played through in a real browser, at phone size."""

import pytest

from lonegeneral import Library
from lonegeneral.armies.model import Army
from lonegeneral.engine.commands import Do
from lonegeneral.play.session import Session
from tests.campaign.helpers import RIFLES, setup_for
from tests.campaign.test_kinds import LIST
from tests.replay import assert_same_under_cpython


def test_a_campaign_from_the_form_to_the_chronicle(phone, store):
    page = phone.page
    phone.open("/new/campaign?army=moths-750")
    page.get_by_label("Length").select_option("3")
    page.get_by_text("Name and seed").click()
    page.get_by_label("Seed").fill("11")
    phone.tap("Raise the army")
    page.locator(".odds", has_text="% to win").nth(2).wait_for()
    phone.tap("The war")
    assert "To win" in phone.text("#the-war")
    page.keyboard.press("Escape")
    name = phone.text(".offers .title b")
    phone.tap(name)
    assert phone.text(".foe h2") == name
    page.get_by_text("Forecast").wait_for()

    phone.tap("Briefing")
    assert "The scouts count" in phone.text("#camp-briefing")
    page.keyboard.press("Escape")
    phone.tap("Roster")
    phone.tap(page.locator(".squad-sheet li a").first)
    page.get_by_label("Name", exact=True).fill("Ada Quill")
    phone.tap("Rename")
    assert phone.text("h1") == "Ada Quill"
    phone.tap("Back to the campaign")

    seen, phone.taps = set(), 0
    while not page.locator(".finale").count():
        phone.assert_fits()
        camp = page.locator(".camp")
        phase = camp.get_attribute("data-phase") if camp.count() else "battle"
        if phase == "muster":
            assert "To win" in phone.text(".goal")
        if phase in ("muster", "operation"):
            assert camp.evaluate("camp => camp.scrollHeight <= camp.clientHeight + 1")
        if phase not in seen:
            seen.add(phase)
            phone.assert_accessible()
        offered = (
            page.locator(f".dock {b}")
            for b in ("[value=replace]", "button.primary", "[name=answer]")
        )
        phone.tap(next(buttons.first for buttons in offered if buttons.count()))
    assert seen == {"operation", "muster", "battle", "promotion", "story"}
    assert phone.taps <= 3 * 13

    phone.tap("Honours and memorial")
    assert page.locator(".stones li").count()
    phone.assert_accessible()
    phone.tap("Back to the campaign")
    phone.tap("Read the chronicle")
    assert "The campaign is" in phone.text("main")
    assert_same_under_cpython(store, "campaign moths-750 --rules command --battles 3")


def test_wargear_is_bought_for_a_soldier_and_handed_on(phone, store):
    game = Session.create(store, "campaign", "war", setup_for("vigil-750", "command"), 1)
    while "equip" not in game.commands:
        game.act(game.runner.suggest(game.last) if game.state.phase != "muster" else "march")
    phone.open(f"/games/{game.header.id}/recruit")
    first, second = [soldier for _, soldier in game.state.roll_call() if not soldier.wargear][-2:]
    sale = phone.page.locator(".wargear-sale:has(.primary)").first
    name = sale.locator("h3").inner_text()
    sale.locator("select").select_option(str(first.id))
    phone.tap(sale.locator("button"))
    owned = phone.page.locator(".wargear-sale", has_text=name)
    assert f"Carried by {first.name}" in owned.inner_text()
    phone.assert_accessible()
    owned.locator("select").select_option(str(second.id))
    phone.tap(owned.locator("button"))
    assert f"Carried by {second.name}" in owned.inner_text()


def test_the_lab_compares_the_policies(phone):
    phone.open("/lab/campaign?army=vigil-250&games=2&battles=2")
    phone.tap("Run the playtest")
    phone.page.get_by_text("and random ones").wait_for()
    assert "Battles in hand" in phone.text("main")


@pytest.mark.parametrize("squads", [7, 14])
def test_the_muster_shows_every_squads_name_to_its_end(phone, store, squads):
    game = Session.create(store, "campaign", "war", setup_for(Army("Host", (RIFLES,) * squads)), 1)
    names = [f"Goblin Archers of the Long Marsh {n}" for n in range(1, squads + 1)]
    game.act(*(Do("rename", (f"s{n}", name)) for n, name in enumerate(names, 1)))
    phone.open(f"/games/{game.header.id}")
    labels = phone.page.locator(".muster-roll .name")
    assert labels.locator("b").all_inner_texts() == names
    assert labels.evaluate_all(
        "all => all.every(l => l.offsetWidth >= Math.max(99, l.scrollWidth))"
    )
    phone.assert_fits()
    phone.assert_accessible()


def test_the_form_guesses_a_pasted_lists_kind_and_keeps_the_players_word(phone, store):
    page = phone.page
    phone.open("/new/campaign")
    assert "Like all of The Last Vigil" in phone.text(".guess")
    page.get_by_text("Paste or upload a list instead").click()
    page.get_by_label("Army Forge text").fill(LIST)
    page.get_by_text("Taken as machine").wait_for()
    page.get_by_role("radio", name="Undead").check()
    page.get_by_text("Your own names and colours").click()
    page.get_by_label("Soldiers’ names").fill("Mort\n<b>Bones</b>")
    page.get_by_label("My colours").check()
    page.get_by_label("Main").fill("#112233")
    page.locator('.parade [fill="#112233"]').first.wait_for()
    phone.assert_accessible()

    page.reload()
    page.locator('.parade [fill="#112233"]').first.wait_for()
    page.get_by_text("Taken as machine").wait_for()
    phone.tap("Raise the army")
    phone.tap("The war")
    phone.tap("Roster")
    names = page.locator(".squad-sheet li b").all_inner_texts()
    assert names[:3] == ["Zarek Thal", "Mort", "<b>Bones</b>"]
    assert page.locator('.portrait [fill="#112233"]').count()
    assert Session.named(store, Library(store.home).games()[0]).setup.ours.kind == "undead"
