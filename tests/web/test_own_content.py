"""Adding content in the app, which is the only way on a phone with no computer."""

import pytest
from playwright.sync_api import expect

from lonegeneral.content.files import BUILT_IN

SCENARIO = (BUILT_IN / "tanks" / "meeting.toml").read_text("utf-8")
MINE = SCENARIO.replace('title = "', 'title = "My own ', 1)


def add(client, name, text, **fields):
    return client.post("/content", data={"topic": "tanks", **fields}, files={"file": (name, text)})


def test_a_file_is_added_offered_saved_and_removed(phone, tmp_path):
    (tmp_path / "mine.toml.txt").write_text(MINE, "utf-8")
    phone.open("/content")
    phone.page.get_by_label("What it holds").select_option("tanks")
    phone.page.locator("[type=file]").set_input_files(tmp_path / "mine.toml.txt")
    phone.tap("Add it")
    with phone.page.expect_download() as saved:
        phone.tap("Save a copy of tanks/mine.toml")
    assert saved.value.path().read_text("utf-8") == MINE
    phone.open("/new/tanks")
    assert "My own" in phone.text()
    phone.open("/content")
    phone.tap("Remove tanks/mine.toml")
    phone.tap("Remove it for good")
    expect(phone.page.locator("#page")).to_contain_text("None yet")


def test_a_file_replaces_another_only_when_asked_and_only_if_it_is_sound(client, store):
    add(client, "mine.toml", SCENARIO)
    assert "already have tanks/mine.toml" in add(client, "MINE.TOML", MINE).text
    assert "tanks/mine.toml is not valid TOML" in add(client, "mine.toml", "[", replace="1").text
    assert (store.content / "tanks" / "mine.toml").read_text("utf-8") == SCENARIO
    add(client, "MINE.TOML", MINE, replace="1")
    assert [path.read_text("utf-8") for path in store.content.glob("*/*")] == [MINE]


@pytest.mark.parametrize("name", ["../saves.toml", ".hidden.toml", "a:b.toml"])
def test_a_name_is_never_a_path(client, store, name):
    assert add(client, name, MINE).status_code == 400
    assert not list(store.home.rglob("*.toml"))
    assert client.get("/content/file", params={"file": "../saves.db"}).status_code == 404
