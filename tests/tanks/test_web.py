import re

import pytest

from lonegeneral.engine.commands import Do
from lonegeneral.play import tanks
from lonegeneral.play.session import Session
from lonegeneral.web.playing import again_url

DESIGN = {"name": "Wasp", "move": 4, "gun": 4, "front": 1, "side": 1, "rear": 0, "turret": 1}
PLATOON = {
    "name": "Guards",
    "gear": "basic",
    "leader": "gifted",
    "aggressiveness": 8,
    **{"design-0": "Wasp", "name-0": "Ajax", "quality-0": 3},
    **{"design-2": "Heavy", "name-2": "Bors", "quality-2": 4},
}


def opened(client, what, name):
    """The hidden fields of a stored thing's page."""
    page = client.get(f"/tanks/{what}", params={"edit": name}).text
    return {"edit": name, "stamp": re.search(r'name="stamp" value="(\w+)"', page)[1]}


def test_a_designed_tank_joins_a_platoon_that_fights_and_outlives_the_design(client, store):
    client.post("/tanks/design", data=DESIGN)
    client.post("/tanks/platoon", data=PLATOON)
    client.post("/tanks/design", data=opened(client, "design", "Wasp") | {"delete": 1})
    assert tanks.design_shelf(store).names() == []
    assert "Wasp" in client.get("/tanks/platoon?edit=Guards").text
    started = {"scenario": "skirmish", "ours": "Guards", "bot": "2", "name": "raid"}
    assert "Ajax" in client.post("/new/tanks", data=started).text
    game = Session.named(store, "raid")
    assert (game.rules.battlefield.designs["Ajax"].move, game.state.bots) == (4, (1,))


def test_a_platoon_can_be_edited_after_its_design_is_respelled(client):
    client.post("/tanks/design", data=DESIGN)
    client.post("/tanks/platoon", data=PLATOON)
    client.post("/tanks/design", data=DESIGN | opened(client, "design", "Wasp") | {"name": "WASP"})
    page = client.get("/tanks/platoon?edit=Guards")
    assert page.status_code == 200
    assert 'value="WASP" selected' in page.text


def test_a_preview_prices_and_stores_nothing(client, store):
    assert (
        "points with a regular crew"
        in client.post("/tanks/design", data=DESIGN | {"preview": 1}).text
    )
    assert tanks.design_shelf(store).names() == []


@pytest.mark.parametrize(
    ("what", "fields"), [("platoon", PLATOON | {"design-0": "Light"}), ("design", DESIGN)]
)
def test_a_new_name_makes_a_copy_and_a_stale_form_changes_nothing(client, store, what, fields):
    path, name, shelf = f"/tanks/{what}", fields["name"], getattr(tanks, f"{what}_shelf")(store)
    client.post(path, data=fields)
    assert client.post(path, data=fields).status_code == 400
    first = opened(client, what, name)
    client.post(path, data=fields | first | {"name": "Copy"})
    assert shelf.names() == ["Copy", name]
    client.post(path, data=fields | first | {"gun": 5, "aggressiveness": 1})
    stored = shelf.all()
    for stale in (fields | first, fields | first | {"delete": 1}):
        assert client.post(path, data=stale).status_code == 409
    assert shelf.all() == stored
    last = opened(client, what, name)
    client.post(path, data=last | {"delete": 1})
    refused = client.post(path, data=fields | last)
    assert (refused.status_code, shelf.names()) == (409, ["Copy"])
    assert f'value="{name}"' in refused.text


@pytest.mark.parametrize(
    ("changes", "gun"),
    [("edit", 2), ("delete", 4), ("edit delete", 2), ("delete create", 4), ("copy", 4)],
)
def test_a_platoons_page_and_its_battle_agree_whatever_befalls_a_design(
    client, store, changes, gun
):
    client.post("/tanks/design", data=DESIGN)
    client.post("/tanks/platoon", data=PLATOON)
    for change in changes.split():
        form = {} if change == "create" else opened(client, "design", "Wasp")
        more = {"delete": {"delete": 1}, "copy": {"name": "Bee"}}.get(change, {})
        assert client.post("/tanks/design", data=DESIGN | form | {"gun": 2} | more).is_success
    page = client.get("/tanks/platoon?edit=Guards").text
    client.post("/new/tanks", data={"scenario": "skirmish", "ours": "Guards", "name": "raid"})
    battlefield = Session.named(store, "raid").rules.battlefield
    assert battlefield.designs["Ajax"].gun == gun
    assert re.search(r"selected>Wasp[ \d]*: Move 4, Gun (\d)", page)[1] == str(gun)
    assert f">{battlefield.forces[0].price} points<" in page


@pytest.mark.parametrize(
    "fields",
    [
        {"scenario": "headhunt", "bot": "1"},
        {"scenario": "skirmish", "bot": "2", "ours": "Guards"},
        {"scenario": "skirmish", "ours": "Guards", "theirs": "Guards"},
        {"scenario": "skirmish", "ours": "Lancers", "theirs": "Guards"},
        {"scenario": "skirmish", "ours": "Ironsides", "miniatures": "1", "unit": "cm"},
    ],
)
def test_play_again_and_run_another_offer_what_was_played(client, store, fields):
    for name in ("Guards", "Lancers"):
        client.post("/tanks/platoon", data=PLATOON | {"design-0": "Light", "name": name})
    client.post("/new/tanks", data=fields | {"name": "raid"})
    address = again_url(Session.named(store, "raid"))
    for path in (address, address.replace("/new/", "/lab/")):
        picked = re.findall(r'value="(\w+)" (?:checked|selected)', client.get(path).text)
        sent, in_lab = {"unit": "in"} | fields, ("scenario", "ours", "theirs")
        wanted = [v for key, v in sent.items() if key in in_lab or path == address]
        assert sorted(picked) == sorted(wanted)


def test_a_chosen_platoon_is_never_dropped_for_a_scenario(client, store):
    client.post("/tanks/platoon", data=PLATOON | {"design-0": "Light"})
    page = client.post("/new/tanks", data={"scenario": "meeting", "ours": "Guards"})
    assert page.status_code == 400
    assert "brings its own tanks" in page.text


@pytest.mark.parametrize(
    ("path", "fields", "message", "kept"),
    [
        ("/tanks/design", DESIGN | {"rear": 3}, "no thicker", "Wasp"),
        ("/tanks/design", DESIGN | {"name": "heavy"}, "standard design", "heavy"),
        (
            "/tanks/platoon",
            PLATOON | {"design-0": "Light", "name-0": "Bors"},
            "Two tanks",
            "Guards",
        ),
        ("/tanks/platoon", PLATOON | {"design-0": "", "design-2": ""}, "from 1 to 8", "Guards"),
        ("/new/tanks", {"scenario": "mine.toml", "name": "raid"}, "no tank scenario", "raid"),
        ("/new/tanks", {"scenario": "skirmish", "theirs": "X", "name": "raid"}, "no first", "raid"),
        ("/lab/tanks", {"games": 2001}, "from 1 to 2,000", "2001"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(client, path, fields, message, kept):
    page = client.post(path, data=fields)
    assert page.status_code == 400
    assert message in page.text
    assert f'value="{kept}"' in page.text


@pytest.mark.parametrize("scenario", ["breakthrough", "bring-her-home"])
def test_the_screen_draws_every_step_with_real_cards_and_dice(client, store, scenario):
    setup = tanks.tanks_setup(store, scenario, bots=["2"])
    game = Session.create(store, "tanks", "raid", setup, 2)
    seen = set()
    while not game.over:
        game.act(game.runner.suggest(game.last))
        if game.last.number % 4 == 0:
            game.act(Do("dice", ("real",)), Do("cards", ("real",)))
        key = (game.prompt and game.prompt.id, *sorted({e.tag for e in game.last.events}))
        if key not in seen:
            seen.add(key)
            assert client.get(f"/games/{game.header.id}").status_code == 200
    assert {"model", "card", "roll", "order", None} <= {key[0] for key in seen}


def test_a_long_shot_is_not_pressed_on_the_player(client, store):
    game = Session.create(store, "tanks", "raid", tanks.tanks_setup(store), 1, True, True)
    game.act("Dagger", "5H", "3", "3/0")
    assert "aim Narwhal" in [option.value for option in game.prompt.options]
    page = client.get(f"/games/{game.header.id}").text
    assert "data-first" not in page
    assert "Tap an enemy for a long shot" in page
    game.act("move E8", "move E5")
    assert "data-first" in client.get(f"/games/{game.header.id}").text
