import html
import re
import time
from dataclasses import replace

import pytest

from lonegeneral.play import pool
from lonegeneral.play.session import Session

ROW = {"name-0": "<i>Ann</i>", "move-0": "6", "fight-0": "4", "wounds-0": "3", "range-0": "0"}
BAND = {"setting": "fantasy", "title": "Mine", **ROW}
EDIT = "/pool/warbands/edit"


def fields_of(page):
    typed = re.findall(r'<input (?:type="hidden" )?name="(.*?)" value="(.*?)"', page.text)
    return {name: html.unescape(value) for name, value in typed if name != "once"}


def opened(client, warband):
    return fields_of(client.get(EDIT, params={"warband": warband}))


@pytest.mark.parametrize("name", pool.scenarios())
def test_a_scenario_has_a_briefing_and_starts_with_the_layers_chosen(client, store, name):
    assert 'class="sketch"' in client.get(f"/new/pool/scenarios/{name}").text
    client.post(
        f"/new/pool/scenarios/{name}", data={"name": "g", "stats": "1", "table": "miniatures"}
    )
    setup = Session.named(store, "g").setup
    assert (setup.stats, setup.special_rules, setup.miniatures) == (True, False, True)


def test_a_bad_goal_is_refused_and_kept(client):
    page = client.post("/new/pool", data={"other_goal": "77"})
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
    client.post("/pool/warbands/edit", data=opened(client, "Mine") | {"title": "Ours", "rename": 1})
    assert pool.stored_warbands(store).names() == ["Ours"]
    screen = client.post("/new/pool/warbands", data={"warband": "Ours", "enemy": "Ours"})
    assert "&lt;i&gt;Ann" in screen.text
    assert "<i>Ann" not in screen.text
    client.post("/pool/warbands/edit", data=opened(client, "Ours") | {"delete": "1"})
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


def test_a_tapped_goal_is_not_overridden(client, store):
    client.post("/new/pool", data={"name": "g", "goal": "12", "other_goal": "7"})
    assert Session.named(store, "g").setup.goal == 12


def test_a_pick_belongs_to_its_exchange(client, store):
    url = str(client.post("/new/pool/scenarios/toll-bridge").url)
    pick = {"mine": "Pim run Alder Wood"}
    assert "Pim: run to" in client.get(url, params=pick | {"exchange": 1}).text
    assert "Pim: run to" not in client.get(url, params=pick | {"exchange": 2}).text


def test_a_new_name_saves_a_copy(client, store):
    client.post(EDIT, data=BAND)
    client.post(EDIT, data=opened(client, "Mine") | {"title": "Ours"})
    assert pool.stored_warbands(store).names() == ["Mine", "Ours"]


@pytest.mark.parametrize("change", [{}, {"delete": "1"}, {"title": "Ours", "rename": "1"}])
def test_a_stale_editor_changes_nothing_and_keeps_what_was_typed(client, store, change):
    client.post(EDIT, data=BAND)
    first, second = opened(client, "Mine"), opened(client, "Mine")
    client.post(EDIT, data=first | {"move-0": "9"})
    page = client.post(EDIT, data=second | {"move-0": "11"} | change)
    assert (page.status_code, fields_of(page)["move-0"]) == (409, "11")
    assert pool.stored_warbands(store).get("Mine").figure[0].move == 9


def test_a_figures_fields_keep_their_names_when_another_is_removed(client):
    before = opened(client, "free-company")
    after = fields_of(client.post(EDIT, data=before | {"remove": "0"}))
    assert ("name-0" in after, after["name-1"]) == (False, before["name-1"])
    assert fields_of(client.post(EDIT, data=after | {"remove": "0"})) == after


def test_no_warband_hides_a_ready_made_one(client, store):
    ready = pool.find_warband("free-company")
    for name in (ready.title.upper(), "free-company"):
        assert "taken by a ready-made" in client.post(EDIT, data=BAND | {"title": name}).text
    for name in (ready.title, "free-company"):  # as the first release could store them
        pool.stored_warbands(store).put(name, replace(ready, title=name, figure=ready.figure[:1]))
    assert len(pool.warbands(store)) == len(pool.warbands()) + 2
    assert pool.find_warband("free-company", store) == ready
    assert opened(client, "free-company")["replacing"] == ""
    assert client.post(EDIT, data=opened(client, ready.title) | {"move-0": "9"}).status_code == 200
    assert pool.find_warband(ready.title, store).figure[0].move == 9


def test_a_stale_page_removes_no_house_rule(client, store):
    url, rule = "/pool/settings/space", {"when": "hits", "effect": "worsen"}
    stale = fields_of(client.post(url, data=rule | {"rule": "A"}))["stamp"]
    fresh = fields_of(client.post(url, data=rule | {"rule": "B"}))["stamp"]
    assert client.post(url, data={"remove": "A", "stamp": stale}).status_code == 409
    client.post(url, data={"remove": "B", "stamp": fresh})
    assert [house.rule.name for house in pool.house_rules(store, "space")] == ["A"]


@pytest.mark.parametrize(
    "parts",
    [
        {"when": "is_hit", "effect": "hurt_self"},
        {"when": "moves", "effect": "dice", "only": "foe_wounded"},
        {"when": "is_hit", "effect": "dice", "only_action": "operate"},
    ],
)
def test_a_house_rule_is_refused_in_the_words_of_its_page(client, parts):
    page = client.post("/pool/settings/space", data={"rule": "Odd", **parts})
    error = re.search(r'id="error">(.*?)<', page.text)[1]
    assert ("cannot follow “When it" in error, "_" in error) == (True, False)
