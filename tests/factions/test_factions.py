"""Our factions, a player's own, drafting armies, and how soldiers are drawn."""

import re
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lonegeneral.armies.factions import Names, draft, resized
from lonegeneral.armies.heroes import is_hero
from lonegeneral.armies.model import Army
from lonegeneral.art import soldiers
from lonegeneral.content.factions import demo_armies, faction_of, find_faction, load_factions
from lonegeneral.content.traits import load_traits
from lonegeneral.engine.dice import Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.rules.battle.traits import rule_names

FACTIONS = load_factions()
each_faction = pytest.mark.parametrize("faction", FACTIONS.values(), ids=FACTIONS)
GUIDE = Path(__file__).parents[2] / "docs" / "content" / "factions.md"
EXAMPLE = re.search(r"```toml\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)[1]


def add_faction(store, text=EXAMPLE):
    (store.content / "factions").mkdir(parents=True, exist_ok=True)
    (store.content / "factions" / "geese.toml").write_text(text, "utf-8")


def test_there_are_two_settings_of_three_factions():
    settings = Counter((faction.setting, faction.genre) for faction in FACTIONS.values())
    assert sorted((genre, n) for (_, genre), n in settings.items()) == [
        ("fantasy", 3),
        ("future", 3),
    ]


@each_faction
def test_a_faction_has_a_catalogue_two_traits_of_its_own_and_two_armies(faction):
    book, used = load_traits(), rule_names(faction.catalogue)
    others = rule_names(u for f in FACTIONS.values() if f is not faction for u in f.catalogue)
    assert len(faction.catalogue) >= 8
    assert [army.points for army in faction.armies] == [250, 750]
    assert all(book.find(name) for name in used)
    assert len(faction.traits) == 2
    assert all(book.find(n).effects and n in used and n not in others for n in faction.traits)


@each_faction
@settings(max_examples=15)
@given(points=st.integers(150, 4000), seed=st.integers(0, 99))
def test_a_draft_comes_close_to_its_points_without_going_over(faction, points, seed):
    army = Army("Draft", draft(faction.catalogue, points, Stream((seed,))))
    assert points - 30 - points // 50 <= army.points <= points
    assert all(is_hero(unit) for unit in army.units if unit.joined_to is not None)


def test_points_that_buy_nothing_still_draft_one_model():
    assert [unit.size for unit in draft(FACTIONS["vigil"].catalogue, 1, Stream((0,)))] == [1]


def test_a_smaller_squad_has_its_share_of_cost_and_weapons():
    wardens = next(unit for unit in FACTIONS["vigil"].catalogue if unit.name == "Wardens")
    three = resized(wardens, 3)
    assert three.cost * 5 == wardens.cost * 3
    assert {part.count for part in (*three.weapons, *three.rules)} == {3}


def test_names_stay_distinct_when_the_tables_run_out():
    names = Names(("Al", "Bo"), ("Cole",), ("Chief",), ("Here",), ("Us",))
    given = names.soldiers(7, Stream((0,)), taken=["Al Cole"])
    assert len({*given, "Al Cole"}) == 8


def test_an_army_with_no_faction_has_the_names_and_look_of_its_kind_whatever_it_is_called():
    mobs = [faction_of(Army(f"Orcs {number}", (), "AOFS")) for number in range(9)]
    assert {(mob.genre, mob.kind, mob.look.style) for mob in mobs} == {
        ("fantasy", "brute", "brute")
    }
    assert "Grukk" in mobs[0].names.given


def test_the_guides_example_is_a_faction_that_can_fight(store, cli):
    add_faction(store)
    assert find_faction("the goose companies", store.content).key == "geese"
    assert demo_armies(store.content)["geese-250"].units[0].joined_to == 1
    assert cli.json("playtest", "battle", "geese-250", "briar-250", "--games", 50)["games"] == 50


@pytest.mark.parametrize(
    ("good", "bad", "told"),
    [
        ("quality = 5", "quality = 9", "at unit 2: quality must be from 2 to 6"),
        ('unit = "Pikes"', 'unit = "Pykes"', 'Did you mean "Pikes"?'),
        ('"#8a8f98"', '"grey"', "at look"),
        ('"Tough(3)"', '"Tough(3"', "is not a rule"),
        ("motto", "moto", 'Did you mean "motto"?'),
    ],
)
def test_a_mistake_in_a_faction_names_the_file_and_the_cause(store, good, bad, told):
    add_faction(store, EXAMPLE.replace(good, bad))
    with pytest.raises(InputError, match=r"geese\.toml") as refused:
        find_faction("geese", store.content)
    assert told in str(refused.value)


@each_faction
def test_every_kind_and_fate_has_a_shape_of_its_own(faction):
    def shape(kind, fate):
        drawing = soldiers.portrait(faction.look, kind, fate)
        return re.sub(r'(fill|stroke|opacity)="[^"]*"', "", drawing)

    assert len({shape(kind, "unhurt") for kind in soldiers.SILHOUETTES}) == len(
        soldiers.SILHOUETTES
    )
    for kind in soldiers.SILHOUETTES:
        assert len({shape(kind, fate) for fate in soldiers.FATES}) == len(soldiers.FATES)


def test_ranks_hold_every_drawing_that_they_point_at_and_keep_names_as_text():
    everyone = [(kind, fate, "<b>&") for kind in soldiers.SILHOUETTES for fate in soldiers.FATES]
    nodes = list(ElementTree.fromstring(soldiers.ranks(FACTIONS["briar"].look, everyone)).iter())
    pointers = {node.get("href")[1:] for node in nodes if node.get("href")}
    assert pointers <= {node.get("id") for node in nodes}
    assert {node.text for node in nodes if node.tag.endswith("title")} == {"<b>&"}


def test_a_unit_is_drawn_as_what_it_is():
    kinds = {u.name: soldiers.silhouette_of(u) for f in FACTIONS.values() for u in f.catalogue}
    names = ("Wardens", "Levy Spears", "Cantor", "Stag Riders", "Old Watch", "Moon Hounds")
    assert (
        tuple(kinds[name] for name in (*names, "Ore Hauler", "Great Tenor")) == soldiers.SILHOUETTES
    )


def test_each_faction_has_a_page_and_a_players_text_stays_text(store, client):
    add_faction(store, EXAMPLE.replace("Honk first.", "<script>"))
    links = re.findall(r'href="(/factions/\w+)"', client.get("/factions").text)
    assert len(links) == 7
    assert all("Catalogue" in client.get(link).text for link in links)
    assert "&lt;script&gt;" in client.get("/factions/geese").text
    assert client.get("/factions/nobody").status_code == 404
