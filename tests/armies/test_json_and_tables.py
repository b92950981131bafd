import json

import pytest

from lonegeneral.armies.model import Rule, Weapon
from lonegeneral.armies.reading import read_army
from tests.armies.samples import only_unit, refusal, sample

RESOLVED = sample("resolved.json")
TABLE = sample("table.csv")
HEADER = "name,size,quality,defense,cost\n"


def test_a_cost_is_the_base_plus_each_upgrades_price_for_that_unit():
    hero, squad = read_army(RESOLVED).army.units
    assert (hero.cost, squad.cost) == (70 + 45, (60 + 30 + 10) + (60 + 30))


def test_a_combined_unit_is_merged_and_its_hero_follows_it():
    hero, squad = read_army(RESOLVED).army.units
    assert (hero.name, hero.joined_to, squad.name, squad.size) == (
        "Old O'Dare",
        1,
        "Reed Cutters",
        10,
    )
    counts = {weapon.name: weapon.count for weapon in squad.weapons}
    assert counts == {"Fowling Piece": 4, "Long Gun": 4, "Sickle": 10, "Punt Gun": 2}


def test_items_give_weapons_and_rules_once_though_upgrades_repeat_them():
    hero, squad = read_army(RESOLVED).army.units
    assert hero.tough == 6 and Weapon("Beak", 1, 0, 2) in hero.weapons
    assert squad.rules == (Rule("Strider", None, 10), Rule("Tough", 3, 2), Rule("Banner"))
    assert squad.model_toughs == (3, 3, *[1] * 8)


def test_older_keys_mean_the_same():
    assert read_army(RESOLVED.replace('"rules"', '"specialRules"')) == read_army(RESOLVED)
    book = sample("book.json")
    assert read_army(book.replace('"weapons"', '"equipment"')) == read_army(book)


def test_json_survives_a_chat_app():
    pasted = "here you go\n```json\n" + RESOLVED.replace('"', "”") + "\n```"
    reading = read_army(pasted.encode("utf-16"))
    assert reading.army == read_army(RESOLVED).army
    assert reading.warnings == ('Skipped the text before the JSON: "here you go"',)


def test_a_book_is_one_of_each_unit():
    reading = read_army(sample("book.json"))
    assert reading.is_book and not read_army(RESOLVED).is_book
    assert Rule("Shielded", None, 5) in reading.army.units[0].rules
    assert Rule("Spawn", "Elvers [5]") in reading.army.units[1].rules


@pytest.mark.parametrize("wrap", [lambda saved: saved, lambda saved: {"list": saved}])
def test_a_saved_list_of_ids_gets_the_advice_to_share_as_text(wrap):
    saved = {"units": [{"id": "a", "armyId": "b", "selectionId": "c", "selectedUpgrades": []}]}
    assert "Share as Text" in refusal(json.dumps(wrap(saved)))


def test_a_json_unit_that_cannot_be_read_is_named():
    message = refusal(RESOLVED.replace('"quality": "3"', '"quality": "good"'))
    assert message.startswith("Unit 3") and "O'Dare" in message and "good" in message
    assert "cut short" in refusal(RESOLVED[:-20])
    assert "circle" in refusal(RESOLVED.replace('"joinToUnit": null', '"joinToUnit": "b"'))


def test_a_missing_size_is_a_warning():
    reading = read_army(RESOLVED.replace('"size": 1', '"size": null'))
    assert reading.warnings == ("Old O'Dare has no size, so it is taken as 1.",)


def test_a_table_gives_units_whose_rules_are_every_models_unless_counted():
    reading = read_army(TABLE, "Watch")
    army = reading.army
    assert (army.name, army.points, army.models, reading.remarks) == ("Watch", 1485, 15, ())
    assert reading.warnings == ("Decoys has fewer weapons than models: 0 weapons for 3.",)
    assert army.units[1].rules == (Rule("Strider", None, 10), Rule("Banner"))
    assert army.units[1].weapons == (Weapon("Fowling Piece", 10, 24, 1),)


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.encode("cp1252"),
        "sep=,\n" + TABLE,
        "My army,,,,,,\n,,,,,,\n" + TABLE + ",,,,,,\nTotal,15,,,1485,,\n",
        TABLE.replace("name,size,quality,defense,cost", " Unit ,Models,Qua,Defence,Cost (pts)"),
        TABLE.replace("1,4,2,1200", '1.0,4+,2+,"1,200 pts"'),
        TABLE.replace("1,4,2,1200", "１,4,2,1.2E+03") + "Total,15,18,17,1485,,",
        TABLE.replace("Hero, ", "Hero\n"),
    ],
)
def test_a_table_is_read_as_spreadsheets_save_it(saved):
    assert read_army(saved).army == read_army(TABLE).army


@pytest.mark.parametrize("bar", ["\t", ";", "|"])
def test_other_delimiters_and_column_orders(bar):
    rows = 'cost/weapons/name/size/defense/quality\n90/2x Gun (24", A1)/Pair/2/3/4'
    unit = only_unit(rows.replace("/", bar).encode("utf-16"))
    assert (unit.cost, unit.quality, unit.weapons) == (90, 4, (Weapon("Gun", 2, 24, 1),))


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("name,size,quality,cost\nA,1,4,10", "no defense column"),
        (HEADER + "A,1,4,4,10\nB,many,4,4,10", 'Line 3, "B,many,4,4,10": The size'),
        (HEADER + "A,1,4,4,10.5", "whole number"),
        (HEADER + "A,1,4,4,1,200", "more cells"),
        (HEADER + "A;1;4;4;10", "not divided"),
        (HEADER, "no units"),
    ],
)
def test_a_bad_table_names_the_cause(table, words):
    assert words in refusal(table)
