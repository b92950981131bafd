import re
from dataclasses import replace
from io import BytesIO

import pytest
from playwright.sync_api import expect

from lonegeneral.armies.model import Rule, Weapon
from lonegeneral.armies.reading import read_army
from lonegeneral.engine.errors import NotFoundError
from lonegeneral.play.armies import list_armies
from lonegeneral.play.traits import trait_book
from lonegeneral.web.army_picker import picked_army
from lonegeneral.web.barracks.shared import link
from lonegeneral.web.barracks.unit_form import read_unit, unit_form
from lonegeneral.web.forms import Form, Upload, stamp
from tests.armies.samples import LISTS, NAMES, WATCH, sample, stored


def test_a_preview_saves_nothing_and_shows_warnings(client, store):
    shown = client.post("/armies/add", data={"list_text": "hello\n" + sample("current.txt")})
    assert "Skipped line 1" in shown.text and "Dredger" in shown.text
    assert all(entry.builtin for entry in list_armies(store))


def test_a_bad_list_keeps_what_was_typed(client):
    shown = client.post("/armies/add", data={"list_text": "Troops [5] Q4+ | 9pts"})
    assert shown.status_code == 400 and "Troops [5] Q4+ | 9pts</textarea>" in shown.text


def test_a_typed_name_is_never_a_path(client, store):
    path = str(LISTS / "current.txt")
    assert client.get(link("show", path)).status_code == 404
    with pytest.raises(NotFoundError):
        picked_army(store, Form({"army": [path]}), "army")


def test_the_picker_prefers_an_upload_then_text_and_keeps_the_upload_as_text(store, watch):
    form = Form({"army": [WATCH], "army_text": [" "]})
    assert picked_army(store, form, "army").army == watch
    form.values["army_text"] = [sample("oldest.txt")]
    assert picked_army(store, form, "army").army.points == 270
    form.uploads["army_file"] = Upload("Cutters.csv", BytesIO(sample("table.csv").encode()))
    uploaded = picked_army(store, form, "army").army
    assert uploaded.name == "Cutters" and read_army(form.text("army_text")).army == uploaded


@pytest.mark.parametrize("name", NAMES)
def test_saving_a_units_form_untouched_changes_nothing(name):
    army = read_army(sample(name)).army
    assert tuple(read_unit(unit_form(unit, army), army) for unit in army.units) == army.units


def test_copying_and_removing_units_keeps_heroes_with_their_squads(client, store, watch):
    def press(button, unit):
        client.post(link("unit", WATCH, unit=unit), data={button: 1, "stamp": stamp(stored(store))})
        return [unit.joined_to for unit in stored(store).units][:3]

    assert press("copy", 0) == [1, None, None]
    assert stored(store).units[2] == replace(watch.units[0], joined_to=None)
    assert press("remove", 1) == [None, None, None]
    assert stored(store).points == 750 + 110 - 160


def test_a_second_tap_on_remove_does_not_take_the_next_unit(client, store, watch):
    data = {"remove": 1, "stamp": stamp(watch)}
    codes = [client.post(link("unit", WATCH, unit=0), data=data).status_code for _ in range(2)]
    assert codes == [200, 409] and len(stored(store).units) == 4


@pytest.mark.parametrize(
    "wrong", [{"size": "many"}, {"size": "5000"}, {"rules": "Tough(3"}, {"joined_to": "4"}]
)
def test_a_bad_unit_changes_nothing_and_keeps_what_was_typed(client, store, watch, wrong):
    typed = (
        unit_form(watch.units[4], watch).values
        | {"name": "Old Bess", "stamp": stamp(watch)}
        | wrong
    )
    shown = client.post(link("unit", WATCH, unit=4), data=typed)
    assert shown.status_code == 400 and "Old Bess" in shown.text and stored(store) == watch


def test_an_army_takes_a_new_name_and_a_factions_look_which_its_export_keeps(client, store, watch):
    name = "../<b>a & b</b>?"
    shown = client.post(link("identity", WATCH), data={"name": name, "faction": "moths"})
    assert shown.status_code == 200 and "<b>a" not in shown.text
    assert stored(store, name) == replace(watch, name=name, faction="moths")
    assert read_army(client.get(link("export", name, download=1)).content).army == stored(
        store, name
    )
    client.post(link("delete", name))
    assert all(entry.builtin for entry in list_armies(store))


def test_trimming_keeps_the_whole_list_unless_it_takes_its_name(client, store, watch):
    data = {"stamp": stamp(watch), "keep": ["0", "2"]}
    client.post(link("trim", WATCH), data=data | {"name": "Patrol"})
    assert (stored(store, "Patrol").points, stored(store).points) == (200, 750)
    client.post(link("trim", WATCH), data=data | {"name": WATCH})
    assert stored(store).points == 200


def test_the_fight_link_opens_a_battle_form_with_the_army_chosen(client, watch):
    target = re.search(r'href="([^"]+)">Fight<', client.get(link("show", WATCH)).text)[1]
    assert f'value="{WATCH}" selected' in client.get(target).text


def test_a_built_in_army_is_changed_only_as_a_copy(client):
    assert client.post(link("identity", "vigil-750"), data={"name": "Mine"}).status_code == 400
    assert "Name and look" in client.post(link("copy", "vigil-750")).text


def test_on_a_phone_a_list_is_pasted_trimmed_edited_and_its_trait_mapped(phone, store):
    page = phone.page
    phone.open("/armies/add")
    page.get_by_label("Army Forge text").fill(sample("current.txt"))
    phone.tap("Preview")
    phone.tap(page.get_by_role("button", name="250", exact=True))
    page.get_by_role("checkbox", name="Dredger").uncheck()
    expect(page.locator(".total")).to_contain_text("450 pts of 250 · 200 over")
    page.get_by_label("Any other size").fill("800")
    page.get_by_role("checkbox", name="Dredger").check()
    page.get_by_role("checkbox", name="Otter").first.uncheck()
    expect(page.locator(".total")).to_contain_text("660 pts of 800 · 140 to spare")
    phone.assert_accessible()
    phone.tap("Save")

    phone.tap("Edit Reed Cutters")
    page.get_by_label("Models").fill("12")
    page.locator("[name=weapon_name]").first.fill("Old Faithful, Mk (2)")
    phone.tap("Add a weapon")
    page.locator("[name=weapon_name]").last.fill("Net")
    phone.assert_accessible()
    phone.tap(page.get_by_role("button", name="Save", exact=True))

    expect(page.get_by_text("1 rule is unknown")).to_be_visible()
    phone.assert_accessible()
    phone.tap("Choose the effect of Bog Hymn")
    page.get_by_label("Search the effects").fill("regeneration")
    page.locator("[value=Regeneration]").check()
    phone.tap("Use this effect")
    expect(page.get_by_text("as Regeneration")).to_be_visible()

    phone.tap("Edit Dredger")
    phone.tap("Remove this unit")
    expect(page.get_by_role("dialog", name="Remove Dredger?")).to_be_visible()
    phone.tap("Keep it")

    squad = stored(store).units[1]
    assert stored(store).points == 660 and Rule("Strider", None, 12) in squad.rules
    assert squad.weapons[0].name == "Old Faithful, Mk (2)"
    assert squad.weapons[2:] == (Weapon("Sickle", 12, 0, 1), Weapon("Net", 12, 0, 1))
    assert trait_book(store).mapped("Bog Hymn") == "Regeneration"


def test_on_a_phone_an_army_is_built_from_an_uploaded_book(phone, store):
    page = phone.page
    phone.open("/armies/add")
    page.get_by_label("Or a file").set_input_files(LISTS / "book.json")
    phone.tap("Preview")
    phone.tap("Save the book")
    phone.tap("Barracks")
    phone.tap("Build an army")
    phone.tap("Pick its units")
    for button, points in [
        ("Add Reed Cutters", 60),
        ("Add Reed Cutters", 120),
        ("Add Eel Trap", 260),
        ("Remove Reed Cutters", 200),
    ]:
        phone.tap(button)
        expect(page.locator(".total")).to_contain_text(f"{points} pts of 750")
    phone.assert_accessible()
    assert stored(store, "New army").units == stored(store, "Fen Guard").units
