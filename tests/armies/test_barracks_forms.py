"""Corrections in the preview, and forms that land on what they were drawn from or on nothing."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from lonegeneral.armies.editing import with_copy, without
from lonegeneral.armies.model import Rule, Weapon
from lonegeneral.armies.reading import read_army
from lonegeneral.play.armies import add_army, find_entry, store_army
from lonegeneral.web.barracks.shared import link
from lonegeneral.web.barracks.unit_form import unit_form
from lonegeneral.web.barracks.unit_keys import unit_keys
from lonegeneral.web.forms import stamp
from tests.armies.samples import MISREAD, WATCH, stored

DOUBTFUL = """++ Doubts [GF 350pts] ++
2x Guard [10] Q4+ D4+ | 100pts | Banner, 2x Moth
Rifle (24", A1), Flamer (12", A6)
Netters [2] Q4+ D4+ | 100pts | Tough(3)
2x Knife (A1), Net
Boss [1] Q3+ D3+ | 50pts | Hero, Bog Hymn
Joined to: Gaurd
"""


def change(store, army):
    return store_army(store, army, replacing=WATCH).army


@pytest.mark.parametrize("place", range(5))
def test_a_removed_units_address_finds_no_other_even_with_a_fresh_stamp(
    client, store, watch, place
):
    address = link("unit", WATCH, unit=unit_keys(watch)[place])
    rest = change(store, without(watch, place))
    assert "since been changed or removed" in client.get(address).text
    typed = unit_form(replace(watch.units[place], name="Old Bess"), watch).values
    shown = client.post(address, data=typed | {"stamp": stamp(rest)})
    assert shown.status_code == 409 and "Old Bess" in shown.text and stored(store) == rest


def test_a_numbered_address_moves_to_the_units_own_and_is_refused_once_stale(client, store, watch):
    numbered = link("unit", WATCH, unit=4)
    assert client.get(numbered).url.params["unit"] == unit_keys(watch)[4]
    longer = change(store, with_copy(watch, 0))
    typed = unit_form(watch.units[4], watch).values | {"stamp": stamp(watch)}
    assert client.post(numbered, data=typed).status_code == 409 and stored(store) == longer


def test_a_new_hero_joins_the_unit_that_was_chosen_though_others_have_gone(client, store, watch):
    typed = unit_form(watch.units[0], watch).values | {"joined_to": unit_keys(watch)[4]}
    change(store, without(watch, 2))
    client.post(link("unit", WATCH), data=typed | {"name": "Pilot", "stamp": stamp(watch)})
    *_, hero, squad = stored(store).units
    assert (hero.name, hero.joined_to, squad.name) == ("Pilot", 4, "Dredger")


@pytest.mark.parametrize("view", ["identity", "delete", "trim", "pick"])
def test_a_stale_form_changes_nothing(client, store, watch, view):
    assert stamp(watch) in client.get(link(view.replace("delete", "show"), WATCH)).text
    rest = change(store, without(watch, 0))
    data = {"stamp": stamp(watch), "name": WATCH, "faction": "moths", "keep": "0", "more": "0"}
    assert client.post(link(view, WATCH), data=data).status_code == 409 and stored(store) == rest


def test_long_names_are_stored_with_their_ends(store, watch):
    names = [f"{'Very long ' * 12}{n}" for n in ("Left", "Right")]
    kept = [add_army(store, read_army(f"++ {name} ++\nA [1] Q4+ D4+ | 9pts")).key for name in names]
    assert [name.split()[-1] for name in kept] == ["Left", "Right"]


def test_the_way_back_to_an_army_shows_the_end_of_its_name(client, store, watch):
    name = store_army(store, replace(watch, name=f"{'Very long ' * 7}No. 11")).key
    assert "…No. 11</a>" in client.get(link("export", name)).text


def test_a_missing_army_is_answered_with_names_and_no_keys(client):
    assert "vigil-750" not in client.get(link("show", "nobody")).text


@pytest.mark.parametrize("game", ["battle", "campaign"])
def test_a_pasted_list_is_warned_of_as_its_game_begins(client, game):
    data = {"army_text": DOUBTFUL, "enemy": "moths-750", "set-matching": "off", "seed": "1,000"}
    shown = client.post(f"/new/{game}", data=data).text
    assert re.search(r"(?i)unknown[^.]*: (Bog Hymn and Moth|Moth and Bog Hymn)", shown)
    assert "no count is given for Rifle" in shown


def test_on_a_phone_each_guess_is_corrected_at_its_unit(phone, store):
    page = phone.page
    phone.open("/armies/add")
    page.get_by_label("Army Forge text").fill(DOUBTFUL)
    phone.tap("Preview")
    guard, netters, boss = (
        page.get_by_role("group", name=f"Guesses about {name}")
        for name in ("Guard", "Netters", "Boss")
    )
    expect(guard).to_contain_text("Taken as one for each of its 10 models")
    phone.assert_accessible()
    guard.get_by_label("How many Flamer").fill("lots")
    guard.get_by_label("Models with Banner").fill("1")
    guard.get_by_label("More weapons").fill("Knife (A1)")
    netters.get_by_label("Attacks").fill("2")
    boss.get_by_label("It joins").select_option(label="Guard (unit 2)")
    phone.tap("Save")
    expect(page.locator("#error")).to_contain_text("Guard: The count of Flamer")
    guard.get_by_label("How many Flamer").fill("2")
    phone.tap(guard.get_by_role("button"))
    expect(page.get_by_text("2x Flamer")).to_have_count(2)
    page.reload()
    phone.tap("Save")
    expect(page.get_by_role("heading", name="Doubts")).to_be_visible()
    first, hero, second, net = stored(store, "Doubts").units
    assert first == second and (hero.name, hero.joined_to) == ("Boss", 2)
    assert [weapon.count for weapon in first.weapons] == [10, 2, 10]
    assert Rule("Banner") in first.rules
    assert (net.weapons[1], net.gear) == (Weapon("Net", 1, 0, 2), ())


def test_on_a_phone_the_encoding_and_the_kind_are_corrected(phone, store):
    page = phone.page
    data = (MISREAD / "no-weapon-counts.json").read_text().replace("Host", "Řeka").encode("cp1250")
    phone.open("/armies/add")
    file = {"name": "host.json", "mimeType": "text/plain", "buffer": data}
    page.get_by_label("Or a file").set_input_files(file)
    phone.tap("Preview")
    expect(page.get_by_label("Name")).to_have_value("Reed Øeka")
    page.get_by_label("Read its letters as").select_option(label="Central European")
    phone.tap("Show it corrected")
    expect(page.get_by_label("Name")).to_have_value("Reed Řeka")
    phone.tap(page.get_by_role("radio", name="A list"))
    expect(page.get_by_text("Untick units")).to_be_visible()
    phone.tap("Save")
    expect(page.get_by_role("heading", name="Reed Řeka")).to_be_visible()
    assert not find_entry(store, "Reed Řeka").is_book


def test_on_a_phone_models_3_to_1_to_3_keeps_the_weapon_counts(phone, store):
    text = "++ Trio ++\nTrio [3] Q4+ D4+ | 9pts\n2x Axe (A1), Bat (A1), Cosh (A1), 2x Dirk (A1)"
    army = add_army(store, read_army(text)).army
    phone.open(link("unit", "Trio", unit=0))
    for models in "13":
        phone.page.get_by_label("Models").fill(models)
        phone.page.get_by_label("Models").blur()
    phone.page.get_by_label("Points for the unit").fill("1,200")
    expect(phone.page.locator(".total")).to_contain_text("1,200 pts")
    phone.tap("Save")
    expect(phone.page.get_by_role("heading", name="Trio")).to_be_visible()
    assert stored(store, "Trio").units == (replace(army.units[0], cost=1200),)


def test_on_a_phone_the_pickers_menu_shows_and_decides_which_army_fights(phone):
    page = phone.page
    phone.open("/new/battle")
    picker = page.locator(".army-picker").first
    picker.locator("summary").click()
    picker.get_by_label("Army Forge text").fill("no list at all")
    expect(picker.locator("option:checked")).to_have_text("My own list, below")
    picker.locator("select").select_option("slagworks-750")
    page.reload()
    expect(picker.locator("select")).to_have_value("slagworks-750")
    phone.tap("To battle")
    expect(page.locator(".play")).to_contain_text("Slagworks")
