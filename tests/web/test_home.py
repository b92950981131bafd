"""The first choice on the home page, and the forms that it leads to."""

import html
import re

import pytest
from playwright.sync_api import expect

from lonegeneral.play.catalog import GAME_KINDS, OCCASIONS, WAYS
from lonegeneral.play.session import Session
from lonegeneral.saves import games
from tests.games import pool_game

OFFERED = {
    "evening-screen": ["Play a scenario", "A fresh mission", "Fight a battle", "Tank battle"],
    "evening-table": [
        "Deal a game",
        "Play a scenario",
        "A fresh mission",
        "Activate your models",
        "Tank battle",
    ],
    "campaign-screen": ["Lead a warband", "Raise an army", "Command a platoon"],
    "campaign-table": ["Lead a warband", "Raise an army", "Command a platoon"],
}


def ways(client, occasion):
    shown = client.get("/", params={"play": occasion}).text
    found = re.findall(r'href="(/new/[^"]*)">([^<]*) <small>', shown)
    return {name: html.unescape(address) for address, name in found}


def in_sight(phone, *names):
    for name in names:
        expect(phone.page.get_by_role("link", name=name).first).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("occasion", OCCASIONS)
def test_each_choice_offers_its_ways_and_each_leads_to_a_form(client, occasion):
    offered = ways(client, occasion)
    assert list(offered) == OFFERED[occasion]
    for address in offered.values():
        answer = client.get(address)
        assert answer.status_code == 200, address
        assert '<form method="post"' in answer.text
        if anchor := address.partition("#")[2]:
            assert f'id="{anchor}"' in answer.text
        if OCCASIONS[occasion].is_campaign:
            notices = answer.text.count("You choose miniatures for each")
            assert notices == int(OCCASIONS[occasion].has_miniatures)


def test_every_kind_of_game_has_a_way_in():
    addresses = " ".join(f"{way.on_screen} {way.on_table}" for way in WAYS)
    assert set(re.findall(r"/new/(\w+)", addresses)) == set(GAME_KINDS)


def test_an_unknown_choice_is_no_choice(client, store):
    assert list(ways(client, "<b>")) == OFFERED["evening-screen"]
    pool_game(store)
    assert not ways(client, "<b>")


def test_a_newcomer_sees_every_way_of_each_choice_without_scrolling(phone):
    phone.open("/")
    in_sight(phone, *OFFERED["evening-screen"])
    for name, occasion in OCCASIONS.items():
        phone.tap(f"{occasion.length} {occasion.place}")
        expect(phone.page.locator("[aria-current]")).to_contain_text(occasion.place)
        in_sight(phone, *OFFERED[name])
    phone.assert_accessible()


def test_a_returning_player_sees_their_things_and_is_two_taps_from_a_new_game(phone, store):
    for number in range(25):
        pool_game(store, f"raid {number}")
    phone.open("/")
    in_sight(phone, "Carry on: raid 24", "raid 23", "Barracks", "Saves", "A campaign on screen")
    phone.assert_accessible()
    phone.tap("A campaign on screen")
    in_sight(phone, *OFFERED["campaign-screen"])


@pytest.mark.only_on("server", reason="the forms are the same on both, and a mission is slow")
@pytest.mark.parametrize("place", ["on screen", "with miniatures"])
@pytest.mark.parametrize(
    "taps",
    [
        ("Play a scenario", "The Toll Bridge", "Start"),
        ("A fresh mission", "Make a mission", "Start"),
        ("Tank battle", "Start the battle"),
    ],
    ids=lambda taps: taps[0],
)
def test_the_choice_of_miniatures_reaches_the_game(phone, store, place, taps):
    phone.open("/")
    for name in (f"One evening {place}", *taps):
        phone.tap(name)
    phone.page.wait_for_selector(".play")
    with store.database.reading() as db:
        (game,) = games.list_games(db)
    setup = Session.named(store, game.name).setup
    has_miniatures = setup.miniatures if game.kind == "pool" else bool(setup.scale)
    assert has_miniatures == (place == "with miniatures")
