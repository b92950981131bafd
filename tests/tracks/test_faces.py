"""The command line and the pages, without a browser."""

from dataclasses import replace

from lonegeneral.engine.commands import Do
from lonegeneral.play.session import Session
from lonegeneral.play.tracks import ready_made, shelf
from lonegeneral.web.forms import stamp
from lonegeneral.web.playing import again_url
from tests.tracks.games import BLUE, FORCES, RED
from tests.tracks.test_forces import FILE

BUILT = {
    **{f"s{n}-name": name for n, name in enumerate(("Red", "Blue"))},
    **{f"s{n}-u0-model": names for n, names in enumerate((["Anvil", " "], ["Cobra"]))},
    **{
        f"s{n}-{key}": value
        for n in (0, 1)
        for key, value in {
            "aggression": "6",
            "u0-name": "Scouts",
            "u0-gear": "networked",
            "u0-leader": "trained",
            "u0-quality": "4",
            "u0-combat": "3",
        }.items()
    },
}


def test_a_script_plays_with_real_cards_and_dice(cli, tmp_path):
    (path := tmp_path / "forces.toml").write_text(FILE)
    game = cli.json("new", "tracks", "g", "--forces", path, "--real-cards", "--real-dice")
    assert game["prompt"] == {"id": "model", "kind": "choice", "options": ["Anvil", "Brick"]}
    assert cli.json("answer", "g", "Brick", "7s", "5,2,3,7,6")["state"] == {
        "turn": 1,
        "side": "Red",
        "marked": ["Brick"],
        "cards_left": 53,
        "last": {"model": "Brick", "dice": 2, "actions": 1, "turnover": False},
    }
    assert "[5] action   [2]<7> discarded   [3]<6> failure" in cli("show", "g").out
    assert "no set end" in cli.refused("auto", "g")
    assert cli.json("do", "g", "remove", "Cobra")["result"] == "Red"
    assert "Victory to Red." in cli("report", "g").out


def test_the_terminal_plays_on_enter(cli):
    cli("new", "tracks", "g", "--seed", 1)
    assert "Turn 2" in cli("play", "g", stdin="\n" * 16).out


def test_the_odds_of_an_activation(cli, client):
    odds = cli.json("odds", "activation", "--aggressiveness", 5, "--quality", 4)
    assert odds == {"dice": [0.36, 0.48, 0.16], "actions": 0.9, "turnover": 0.2}
    assert "1 to 10" in cli.refused("odds", "activation", "--aggressiveness", 11, "--quality", 4)
    assert "earns 1.20 actions" in client.get("/lab/activation?aggressiveness=8").text
    assert client.get("/lab/activation?quality=9").status_code == 400


def test_a_line_up_is_stored_edited_and_deleted(client, store):
    client.post("/forces", data=BUILT | {"title": "Mine", "first": "1", "harsh": "1"})
    forces = shelf(store).get("Mine")
    assert (forces.first, forces.harsh_turnovers) == ("Blue", True)
    assert forces.side[0].models == ("Anvil",)
    assert 'value="Cobra"' in client.get("/forces?from=mine").text
    assert client.post("/forces", data=BUILT | {"title": "Mine"}).status_code == 400
    opened = {"from": "Mine", "stamp": stamp(forces)}
    client.post("/forces", data=BUILT | opened | {"title": "Ours"})
    assert (shelf(store).names(), shelf(store).get("Mine")) == (["Mine", "Ours"], forces)
    client.post("/forces", data=BUILT | opened | {"title": "Mine"})
    for stale in ({"title": "Mine", "harsh": "1"}, {"delete": "1"}, {"edit": "add s0"}):
        assert client.post("/forces", data=BUILT | opened | stale).status_code == 409
    assert not shelf(store).get("Mine").harsh_turnovers
    opened["stamp"] = stamp(shelf(store).get("Mine"))
    client.post("/forces", data=opened | {"delete": "1"})
    assert shelf(store).names() == ["Ours"]


def test_no_stored_line_up_hides_a_ready_made_one(client, store):
    assert "is a ready-made" in client.post("/forces", data=BUILT | {"title": "Armour"}).text
    shelf(store).put("Armour", FORCES)
    assert 'value="armour (ready-made)"' in client.get("/new/tracks").text
    client.post("/new/tracks", data={"forces": "armour (ready-made)", "name": "g"})
    assert Session.named(store, "g").setup == ready_made(store)["armour"]


def test_play_again_offers_the_forces_that_were_played_stored_or_not(client, store):
    known = Session.create(store, "tracks", "a", ready_made(store)["warbands"])
    assert 'value="warbands" checked' in client.get(again_url(known)).text
    loose = Session.create(store, "tracks", "b", FORCES)
    assert 'name="forces" value="" checked' in client.get(again_url(loose)).text
    client.post("/new/tracks", data={"forces": "", "like": loose.header.id, "name": "c"})
    assert Session.named(store, "c").setup == FORCES


def test_the_screen_outlasts_a_note_and_never_belies_a_card(client, store):
    session = Session.create(store, "tracks", "g", FORCES, 1, True, True)
    url = f"/games/{session.header.id}"
    session.act(Do("shoot", ("Anvil", "Cobra", "aimed")), "6,1", Do("note", ("Boom",)))
    assert "Remove Cobra" in client.get(url).text
    session.act("Anvil", "7C", "1/0")
    tracks = client.get(url).text.count("command track:")
    session.act(Do("suits", (session.state.unit_names[0], "C")))
    assert client.get(url).text.count("command track:") == tracks - 1


def test_a_refused_line_up_keeps_what_was_typed(client, store):
    page = client.post("/forces", data=BUILT | {"s1-u0-suit": ["H", "S"]})
    assert (page.status_code, shelf(store).names()) == (400, [])
    assert "Blue, Scouts: suits has 2" in page.text
    assert 'value="Anvil"' in page.text


def test_a_game_starts_from_an_uploaded_forces_file(client):
    assert "Anvil" in client.post("/new/tracks", files={"file": ("f.toml", FILE)}).text
    page = client.post("/new/tracks", files={"file": ("f.toml", FILE.replace("gear", "gaer"))})
    assert page.status_code == 400
    assert "f.toml: at side 1 &gt; unit 1: there is no key" in page.text


def test_marks_and_suits_are_corrected_from_their_sheets(client, store):
    session = Session.create(store, "tracks", "g", FORCES)
    for fields in (
        {"compose": "mark", "model": "Anvil"},
        {"compose": "mark", "model": "Cobra"},
        {"compose": "mark", "model": "Anvil"},
        {"compose": "suits", "unit": "Second", "suit": ["D", "C"]},
    ):
        revision = {"revision": session.reopened().header.revision}
        assert client.post(f"/games/{session.header.id}", data=fields | revision).is_success
    field = session.reopened().state.field
    assert (field.summary()["marked"], field.units[1].suits) == (["Cobra"], ("D", "C"))


def test_unit_cards_show_the_track_as_it_stands_and_names_as_text(client, store):
    red = replace(RED, unit=(replace(RED.unit[0], name="<i>First</i>"),))
    session = Session.create(store, "tracks", "g", replace(FORCES, side=(red, BLUE)))
    session.act(Do("suits", ("Second", "DC")))
    cards = client.get(f"/games/{session.header.id}/unit-cards").text
    assert "command track: diamonds and clubs" in cards
    assert "&lt;i&gt;First" in cards
    assert "Gate Watch" in client.get("/forces/cards?of=warbands").text
