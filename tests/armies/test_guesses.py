"""Lists that leave something open: the right value, and a warning wherever it is a guess."""

import json

import pytest

from lonegeneral.armies.model import Army, Rule, Unit, Weapon
from lonegeneral.armies.reading import read_army
from lonegeneral.armies.writing import write_army
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import decode, whole_number
from tests.armies.samples import LISTS, MISREAD, only_unit, sample

SQUAD = "Guard [10] Q4+ D4+ | 100pts | "
HERO = "Boss [1] Q3+ D3+ | 50pts | Hero\n"
ARMED = f"{SQUAD}\n10x Pike (A1)\n"


def read(name):
    return read_army((MISREAD / name).read_bytes())


def counts(things):
    return {thing.name: thing.count for thing in things}


def guessed(reading):
    return [(guess.about, guess.places) for guess in reading.guesses]


@pytest.mark.parametrize("item_in_loadout", [False, True])
def test_a_gain_that_changes_a_weapon_is_not_also_the_units(item_in_loadout):
    data = json.loads((MISREAD / "weapon-upgrade.json").read_text())
    entry = data["units"][0]
    entry["loadout"] += entry["selectedUpgrades"][0]["option"]["gains"] * item_in_loadout
    unit = only_unit(json.dumps(data))
    assert (unit.rules, unit.cost) == ((), 110)
    assert [weapon.rules for weapon in unit.weapons] == [(), (Rule("AP", 1),)]


def test_a_stray_loadout_neither_makes_a_book_a_list_nor_arms_its_unit():
    reading = read("book-with-stray-loadout.json")
    assert reading.is_book and not reading.warnings
    assert counts(reading.army.units[1].weapons) == {"Rivet Gun": 1, "Torch": 1, "Claws": 1}


def test_in_json_a_weapon_with_no_count_is_every_models():
    reading = read("no-weapon-counts.json")
    assert counts(reading.army.units[0].weapons) == {"Slings": 10, "Sickles": 10}
    assert reading.is_book and guessed(reading) == [("book", ())]


@pytest.mark.parametrize("kind", ["ArmyBookWeapon", "Weapon", ""])
def test_a_json_weapon_with_no_attacks_is_gear(kind):
    text = (MISREAD / "null-attacks.json").read_text().replace("ArmyBookWeapon", kind)
    reading = read_army(text)
    (unit,) = reading.army.units
    assert (counts(unit.weapons), counts(unit.gear)) == ({"Knife": 5}, {"Net": 1})
    assert guessed(reading) == [("gear", (0,))] and "Net" in reading.warnings[0]


def test_a_list_typed_by_hand_arms_every_model():
    reading = read("typed-by-hand.txt")
    armed = [counts(unit.weapons) for unit in reading.army.units]
    assert armed == [{"Rifle": 10, "CCW": 10}, {"Rifles": 10}]
    assert guessed(reading) == [("weapons", (0,)), ("weapons", (1,))]


@pytest.mark.parametrize(
    ("weapons", "armed", "warns"),
    [
        ("Pike x10 (A1)", {"Pike": 10}, True),
        ("Pike (A1) x10", {"Pike": 10}, True),
        ("x10 Pike (A1)", {"Pike": 10}, True),
        ("20 Claws (A1)", {"Claws": 20}, True),
        ("1x Pike (A1)", {"Pike": 1}, True),
        ('10x Bow (24", A1), Knife (A1)', {"Bow": 10, "Knife": 1}, True),
        ("10x Pike (A1), Net", {"Pike": 10}, True),
        ("10x Pikes, 10x Bows", {}, True),
        ("", {}, True),
        ('10x Pike (A1) + 10x Bow (24", A1)', {"Pike": 10, "Bow": 10}, False),
        ("10x Sword + Board (A1), Gun Team", {"Sword + Board": 10}, False),
        ('10x Pike (A1), 88 Flak (48", A1)', {"Pike": 10, "88 Flak": 1}, False),
        ('10x Pike (A1), 20 mm Gun (48", A1)', {"Pike": 10, "20 mm Gun": 1}, False),
    ],
)
def test_text_and_tables_count_weapons_alike(weapons, armed, warns):
    table = f"name\tsize\tquality\tdefense\tcost\tweapons\nGuard\t10\t4\t4\t100\t{weapons}"
    for reading in map(read_army, (f"{SQUAD}\n{weapons}", table)):
        assert (counts(reading.army.units[0].weapons), bool(reading.warnings)) == (armed, warns)


def test_one_count_does_not_make_an_old_list_a_new_one():
    reading = read("one-count-in-an-old-list.txt")
    assert [counts(unit.rules) for unit in reading.army.units] == [
        {"Regeneration": 10, "Stealth": 10},
        {"Ambush": 3, "Flying": 3, "Tough": 3, "Guard Moth": 2, "Scout": 1},
    ]
    assert guessed(reading) == [("rules", (0,)), ("rules", (1,))]


@pytest.mark.parametrize(
    ("version", "count", "holders", "warns"),
    [("(v3.5.3)", 10, 1, False), ("(v3.5.3)", 2, 1, True), ("", 10, 1, True), ("", 2, 10, True)],
)
def test_an_uncounted_rule_is_a_guess_unless_both_signs_agree(version, count, holders, warns):
    squads = (f"{SQUAD}{rules}\n10x Pike (A1)\n" for rules in ("Banner", f"{count}x Fast"))
    reading = read_army(f"++ Us {version} [GF 200pts] ++\n" + "".join(squads))
    assert reading.army.units[0].rules == (Rule("Banner", None, holders),)
    assert guessed(reading) == [("rules", (0,))] * warns


@pytest.mark.parametrize("counted", [True, False])
def test_weapons_without_profiles_are_gear_and_the_rules_below_them_are_kept(counted):
    text = (MISREAD / "weapons-without-profiles.txt").read_text()
    reading = read_army(text if counted else text.replace("5x ", "").replace("3x ", ""))
    (unit,) = reading.army.units
    assert unit.rules == (Rule("Fearless", None, 5), Rule("Tough", 3, 5))
    assert list(counts(unit.gear)) == ["Billhooks", "Slings", "Fire Pot", "Harpoon"]
    assert guessed(reading) == [("gear", (0,)), ("weapons", (0,))]


def test_a_hero_joins_the_unit_that_it_names():
    reading = read("joined-to-a-name.txt")
    army = reading.army
    assert (army.models, army.points, [u.joined_to for u in army.units]) == (11, 140, [1, None])
    assert not reading.warnings


@pytest.mark.parametrize(
    ("text", "joins", "guess"),
    [
        (f"{ARMED}{HERO}Joined to: guard [10]\nAxe (A1)", [1, None], []),
        (f"{ARMED}{ARMED}{HERO}Joined to: Guard", [1, None, None], [("join", (0,))]),
        (f"{ARMED}{HERO}Joined to: Guard\n{ARMED}", [None, 2, None], []),
        (f"{HERO}Joined to: Nobody\n{ARMED}", [None, None], [("join", (0,))]),
        (f"{ARMED}{HERO}| Joined to:", [None, None], [("join", (1,))]),
        (f"{ARMED}| Joined to:\n{HERO}", [1, None], [("join", (0,))]),
    ],
)
def test_a_doubtful_join_is_a_guess_at_the_hero(text, joins, guess):
    reading = read_army(text)
    assert ([unit.joined_to for unit in reading.army.units], guessed(reading)) == (joins, guess)


def test_a_plus_ends_a_rule():
    (unit,) = read("plus-before-weapon.txt").army.units
    assert unit.rules == (Rule("Furious"), Rule("Fearless"))
    assert unit.weapons == (Weapon("Long Axe", 1, 0, 2, (Rule("AP", 1),)),)


@pytest.mark.parametrize(
    "rules",
    [
        *(f"Tough(3){gap}Fast" for gap in (" ", "", " + ", "; ", " and ", " & ", " / ", ". ")),
        *("Fast Tough(3)", "Tough 3, Fast", "tough3, fast", "Fast, Tough(3).", "Tough(3) 10 Fast"),
    ],
)
def test_rules_are_told_apart_without_their_comma_or_brackets(rules):
    assert set(only_unit(SQUAD + rules).rules) == {Rule("Tough", 3, 10), Rule("Fast", None, 10)}


@pytest.mark.parametrize("rules", ["AP(1) Rending", "Rending AP(1)", "AP1, Rending"])
def test_so_are_a_weapons(rules):
    (weapon,) = only_unit(f"{HERO}Axe (A1, {rules})").weapons
    assert set(weapon.rules) == {Rule("AP", 1), Rule("Rending")}


@pytest.mark.parametrize("name", ["Fast Tough", "Fear 2", "Fast + Loose", "A; B", "1 Shot", "x1 Y"])
def test_a_rule_whose_name_looks_like_those_still_reads_back(name):
    rules = Rule(name), Rule(name, 3)
    army = Army("Us", (Unit("Boss", 1, 4, 4, 9, rules, (Weapon(name, 1, 0, 1, rules),)),))
    assert read_army(write_army(army)).army == army


def test_a_code_page_is_guessed_with_a_warning():
    reading = read("windows-1250.csv")
    assert reading.army.units[0].name == "Żołnierze" and "encoding" in reading.warnings[0]


@pytest.mark.parametrize(
    ("name", "code_page"),
    [
        ("Légère Garde", "cp1252"),
        ("Стража болот", "cp1251"),
        ("Jäger Größe", "mac-roman"),
        ("Żołnierze", "cp1250"),
    ],
)
def test_names_survive_their_code_page(name, code_page):
    data = ARMED.replace("Guard", name).encode(code_page)
    reading = read_army(data)
    assert guessed(reading) == [("encoding", ())]
    assert name in decode(data)


def test_plain_western_letters_need_no_warning():
    assert not read_army(ARMED.replace("Guard", "Jäger’s Épée").encode("cp1252")).warnings


def test_the_command_line_warns_alike_and_takes_corrections(cli):
    for path in MISREAD.iterdir():
        assert cli.json("army", "show", path)["warnings"] == list(read(path.name).warnings)
    shown = cli.json("army", "show", MISREAD / "windows-1250.csv", "--encoding", "cp1252")
    assert (shown["units"][0]["name"], shown["warnings"]) == ("¯o³nierze", [])
    added = cli.json("army", "add", MISREAD / "no-weapon-counts.json", "--list")
    assert "book" not in added and not added["warnings"]
    assert "Unknown: Bog Hymn" in cli("army", "show", LISTS / "current.txt").err


def test_an_exported_book_reads_back_as_a_book(cli):
    book = read_army(sample("book.json"))
    assert read_army(cli("army", "export", LISTS / "book.json").out) == book
    assert read_army(cli("army", "show", LISTS / "book.json", "--json").out).is_book


@pytest.mark.parametrize(
    "typed", ["10,000", "10 000", "10\u202f000", "10'000", " +10,000", "１0000"]
)
def test_thousands_may_be_marked(typed):
    assert whole_number(typed, "it", 0, 10**6) == 10_000


@pytest.mark.parametrize("typed", ["10.000", "1,5", "10,00", "0,100", "1,000.000", "1000,000"])
def test_what_may_be_a_decimal_is_refused(typed):
    with pytest.raises(InputError, match="whole number"):
        whole_number(typed, "it", 0, 10**9)


def test_the_command_line_takes_marked_thousands(cli):
    assert cli.json("playtest", "pool", "--games", "1,000", "--seed", "2,000")["games"] == 1000
    assert "without the dot" in cli.refused("playtest", "pool", "--games", "1.000")
