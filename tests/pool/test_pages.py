import time

import pytest

from lonegeneral.play import pool
from lonegeneral.play.session import Session

ROW = {"name-0": "<i>Ann</i>", "move-0": "6", "fight-0": "4", "wounds-0": "3", "range-0": "0"}
BAND = {"setting": "fantasy", "title": "Mine", **ROW}


@pytest.mark.parametrize("name", pool.scenarios())
def test_a_scenario_has_a_briefing_and_starts_with_the_layers_chosen(client, store, name):
    assert 'class="sketch"' in client.get(f"/new/pool/scenarios/{name}").text
    client.post(
        f"/new/pool/scenarios/{name}", data={"name": "g", "stats": "1", "table": "miniatures"}
    )
    setup = Session.named(store, "g").setup
    assert (setup.stats, setup.special_rules, setup.miniatures) == (True, False, True)


def test_a_bad_goal_is_refused_and_kept(client):
    page = client.post("/new/pool", data={"goal": "12", "other_goal": "77"})
    assert (page.status_code, 'value="77"' in page.text, "1 to 40" in page.text) == (
        400,
        True,
        True,
    )


def test_a_broken_content_file_does_not_bar_the_plain_game(client, store):
    (store.content / "settings").mkdir(parents=True)
    (store.content / "settings" / "mine.toml").write_text("title = ")
    assert "mine.toml" in client.get("/new/pool").text
    assert "/games/" in str(client.post("/new/pool", data={"goal": "12"}).url)


def test_a_warband_is_saved_renamed_fielded_and_deleted(client, store):
    client.post("/pool/warbands/edit", data=BAND)
    client.post("/pool/warbands/edit", data=BAND | {"title": "Ours", "replacing": "Mine"})
    assert pool.stored_warbands(store).names() == ["Ours"]
    screen = client.post("/new/pool/warbands", data={"warband": "Ours", "enemy": "Ours"})
    assert "&lt;i&gt;Ann" in screen.text
    assert "<i>Ann" not in screen.text
    client.post("/pool/warbands/edit", data=BAND | {"replacing": "Ours", "delete": "1"})
    assert not pool.stored_warbands(store).names()
    assert client.get(str(screen.url)).status_code == 200


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"fight-0": "9"}, "Fight must be a whole number from 1 to 6"),
        ({"name-0": "A|B"}, "without a |"),
        ({"rules-0": "Plasma"}, "does not exist"),
        ({"title": " "}, "is empty"),
    ],
)
def test_the_editor_refuses_a_bad_figure_and_keeps_what_was_typed(client, store, change, cause):
    page = client.post("/pool/warbands/edit", data=BAND | {"move-0": "11"} | change)
    assert (page.status_code, cause in page.text, 'value="11"' in page.text) == (400, True, True)
    assert not pool.stored_warbands(store).names()


def test_a_house_rule_whose_parts_do_not_fit_is_refused_and_kept(client):
    page = client.post(
        "/pool/settings/space", data={"rule": "Odd", "when": "moves", "effect": "worsen"}
    )
    assert (page.status_code, "cannot follow" in page.text, 'value="Odd"' in page.text) == (
        400,
        True,
        True,
    )


def test_a_pick_that_is_no_longer_possible_gives_way_to_the_offer(client):
    url = str(client.post("/new/pool/scenarios/toll-bridge").url)
    assert "Pim: run to Alder Wood" in client.get(url, params={"mine": "Pim run Alder Wood"}).text
    assert ": march to Toll Gate" in client.get(url, params={"mine": "Pim run Bridge"}).text


def test_the_lab_compares_every_policy(client):
    page = client.post("/lab/pool", data={"goal": "12", "policy": "every", "games": "300"})
    while "data-refresh" in page.text:
        time.sleep(0.1)
        page = client.get(str(page.url))
    assert all(words in page.text for words in ("Always 3 dice", "The advisor", "300 simulated"))


def test_the_lab_refuses_a_run_that_is_too_large(client):
    page = client.post("/lab/pool", data={"scenario": "cold-start", "games": "20001"})
    assert (page.status_code, "1 to 20,000" in page.text) == (400, True)
