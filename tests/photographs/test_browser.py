import re

import pytest
from playwright.sync_api import expect

from lonegeneral.play.photographs import Album
from lonegeneral.saves.image_files import SHRUNK_BYTES
from scripts.harness import SAMPLES, new_game
from tests.games import pool_game
from tests.pictures import NO_PICTURES, PLACE, is_red_on_top, jpeg, noise, opened, png, saved


def pick(player, files, field="picture"):
    chosen = [{"name": name, "mimeType": "image/jpeg", "buffer": b} for name, b in files.items()]
    player.page.locator(f"input[name={field}]").set_input_files(chosen)


def assert_drawn(player, selector, width):
    picture = player.page.locator(selector).first
    picture.scroll_into_view_if_needed()
    expect(picture).to_have_js_property("naturalWidth", width)


def stored(game):
    return Album(game.reopened()).in_play()


def test_from_the_camera_to_the_report_and_away_again(phone, store):
    game = pool_game(store, "raid")
    game.act("")
    phone.open(url := f"/games/{game.header.id}")
    phone.tap("Menu")
    expect(phone.page.get_by_text("Take a photograph")).to_be_visible()
    pick(phone, {"IMG_1.jpg": jpeg((4000, 3000), turn=6)}, "camera")
    assert_drawn(phone, ".print", 1200)
    (photo,) = stored(game)
    picture = opened(photo.read())
    assert (picture.size, dict(picture.getexif())) == ((1200, 1600), {})
    assert is_red_on_top(picture)
    assert PLACE not in photo.read()
    phone.assert_accessible()
    phone.page.get_by_label("Caption").fill("The <b>bridge")
    phone.tap("Done")
    phone.tap("Undo")
    assert game.reopened().last_move[0] == 0
    phone.open(f"{url}/report")
    assert_drawn(phone, ".photograph img", 1200)
    phone.open(f"{url}/journal")
    phone.assert_accessible()
    phone.tap("The <b>bridge")
    phone.tap("Remove")
    phone.tap("Remove for good")
    expect(phone.page.get_by_text("Add a note")).to_be_visible()
    assert stored(game) == []


def test_what_is_no_picture_is_refused_and_the_rest_are_kept(desktop, store):
    game = pool_game(store, "raid")
    desktop.open(f"/games/{game.header.id}/photographs")
    toast = desktop.page.locator("#toast")
    pick(desktop, NO_PICTURES)
    expect(toast).to_contain_text("Nothing was changed")
    assert re.findall("“(.*)”", toast.inner_text()) == list(NO_PICTURES)
    assert "is a HEIC picture" in toast.inner_text()
    assert game.reopened().last.number == 0
    pick(desktop, {"a.png": png(), "a.txt": b"a", "b.png": saved(noise((1200, 900)), "PNG")})
    expect(toast).to_contain_text("The other 2 were saved")
    expect(desktop.page.locator(".album img")).to_have_count(2)
    expect(toast).to_contain_text("a.txt")
    assert SHRUNK_BYTES / 2 < len(stored(game)[1].read()) <= SHRUNK_BYTES


def test_a_soldier_s_portrait(phone, store):
    game = new_game(store, "war", SAMPLES["campaign-original"], 1)
    phone.open(f"/games/{game.header.id}/soldiers/1")
    pick(phone, {"face.jpg": jpeg((300, 400))})
    assert_drawn(phone, ".face", 300)
    phone.tap("Roster")
    assert_drawn(phone, ".squad-sheet .face", 300)


@pytest.mark.only_on("server", reason="only a computer can stop answering")
def test_a_photograph_waits_for_a_sleeping_computer(phone, served, store):
    game = pool_game(store, "raid")
    phone.open(f"/games/{game.header.id}")
    phone.tap("Menu")
    served.stop()
    pick(phone, {"IMG_1.jpg": jpeg()}, "camera")
    expect(phone.page.locator("#toast")).to_contain_text("not answering")
    served.start()
    phone.tap("Send it again")
    assert_drawn(phone, ".print", 64)
    assert len(stored(game)) == 1
