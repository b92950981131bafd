import pytest

from lonegeneral.armies.model import Rule, Weapon
from lonegeneral.armies.reading import read_army
from tests.armies.samples import only_unit, refusal, sample

CURRENT = sample("current.txt")
LINE = "Troops [5] Q4+ D4+ | 100pts | "


def test_a_current_list_keeps_its_totals_copies_and_joined_hero():
    reading = read_army(CURRENT)
    army = reading.army
    assert (army.name, army.system, army.points, army.models) == ("Saltmarsh Watch", "GF", 750, 18)
    assert [unit.joined_to for unit in army.units] == [1, None, None, None, None]
    assert army.units[2] == army.units[3]
    assert not reading.warnings and not reading.is_book


def test_a_weapon_has_the_units_count_and_its_own_attacks():
    squad = read_army(CURRENT).army.units[1]
    assert squad.weapons[1:] == (
        Weapon("Punt Gun", 1, 36, 3, (Rule("Blast", 3), Rule("AP", 2))),
        Weapon("Sickle", 10, 0, 1),
    )


def test_a_mounts_tough_adds_to_its_riders():
    hero = read_army(CURRENT).army.units[0]
    assert hero.rules == (Rule("Hero"), Rule("Tough", 6), Rule("Caster", 1), Rule("Fast"))
    assert hero.gear == (Rule("Marsh Strider"),)


def test_a_weapon_teams_tough_is_one_models():
    squad = read_army(CURRENT).army.units[1]
    assert (squad.tough, squad.model_toughs) == (1, (3, *[1] * 9))
    two = only_unit(LINE + "1x Gun Team(Tough(3)), 1x Big Gun Team(Tough(6))")
    assert two.model_toughs == (6, 3, 1, 1, 1)


def test_in_a_list_with_counts_a_rule_without_one_is_a_single_models_but_tough_is_everyones():
    units = read_army(CURRENT).army.units
    assert units[1].rules[:2] == (Rule("Strider", None, 10), Rule("Banner", None, 1))
    assert Rule("Tough", 3, 3) in units[2].rules


def test_in_a_list_without_counts_a_rule_is_every_models_and_items_wrap_rules():
    unit = only_unit(LINE + "Fearless, 1x Priest(Wizard(1)), 2x Drone()")
    assert unit.rules == (Rule("Fearless", None, 5), Rule("Wizard", 1, 1))
    assert unit.gear == (Rule("Priest"), Rule("Drone", None, 2))


@pytest.mark.parametrize(
    ("written", "rule"),
    [
        ("AP(8) in melee", Rule("AP in Melee", 8, 5)),
        ("Spawn(Elvers [5])", Rule("Spawn", "Elvers [5]", 5)),
        ("Bog Hymn(D3)", Rule("Bog Hymn", "D3", 5)),
        ("tough (3)", Rule("Tough", 3, 5)),
        ("Impact(3), 5x Ram(Impact(3))", Rule("Impact", 6, 5)),
        ("5XP | Fearless", Rule("Fearless", None, 5)),
    ],
)
def test_odd_rules(written, rule):
    assert only_unit(LINE + written).rules == (rule,)


def test_odd_weapons():
    unit = only_unit(LINE + '\nTube (Mk 2) (30", A1, 2x Lock-On), Gun Team, 12x Claw (A3)')
    assert unit.weapons == (
        Weapon("Tube (Mk 2)", 1, 30, 1, (Rule("Lock-On"),)),
        Weapon("Claw", 12, 0, 3),
    )
    assert unit.gear == (Rule("Gun Team"),)


def test_with_a_line_for_each_weapon_a_bare_item_is_still_gear():
    weapons = ["5x Knife (A1)", '5x Rifle (24", A1)', "Gun Team", "Club (A2)"]
    assert read_army("\n".join([LINE, *weapons])) == read_army(f"{LINE}\n{', '.join(weapons)}")


def test_the_oldest_layout_has_a_rules_line_and_no_size_on_single_models():
    reading = read_army(sample("oldest.txt") + "Good luck everyone\n")
    assert [(u.size, u.tough, len(u.rules)) for u in reading.army.units] == [
        (1, 3, 2),
        (5, 1, 1),
        (5, 1, 1),
        (1, 1, 0),
    ]
    assert reading.warnings == ('Skipped line 13: "Good luck everyone"',)


@pytest.mark.parametrize(
    ("header", "name", "system"),
    [
        ("++ Fen Guard [100pts] ++", "Fen Guard", ""),
        ("++ Fen Guard (v3.4.4) [AOFS 100pts] ++", "Fen Guard", "AOFS"),
        ("++ Us - Again - Fen Guard (v3.5.3) [GFF 100pts] [1 Units] ++", "Us - Again", "GFF"),
        ("++ Fen Guard (v3.5.3) **Balance Invalid** [GF 100pts] ++", "Fen Guard", "GF"),
        ("++ Fen Guard [GF 100pts] **Balance Invalid** ++", "Fen Guard", "GF"),
        ("", "from the file", ""),
    ],
)
def test_header_shapes(header, name, system):
    reading = read_army(f"{header}\n{LINE}", "from the file")
    assert (reading.army.name, reading.army.system, reading.remarks) == (name, system, ())


def test_two_heroes_can_join_one_squad():
    hero = "Boss [1] Q3+ D3+ | 50pts | Hero\n# Joined to:\n"
    assert [u.joined_to for u in read_army(hero * 2 + LINE).army.units] == [2, 2, None]


MANGLED = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.replace('"', "”").replace("'", "’").encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "line separators": lambda text: text.replace("\n", "\u2028"),
    "primes": lambda text: text.replace('"', "″"),
    "two apostrophes": lambda text: text.replace('"', "''"),
    "dashes": lambda text: text.replace(" - ", " – "),
    "times signs": lambda text: text.replace("2x", "2×").replace("0x", "0×"),
    "hard spaces": lambda text: text.replace(" ", "\u00a0"),
    "wide spaces": lambda text: text.replace(" ", " \t\u200b"),
    "no spaces at bars": lambda text: text.replace(" | ", "|").replace(", ", ","),
    "colour codes": lambda text: "\x1b[32m" + text.replace("\n", "\x1b[0m\n\x1b[32m"),
    "header run on": lambda text: text.replace("++\n\n", "++ "),
    "numbered": lambda text: text.replace("\n2x", "\n3. 2x"),
    "comma lost in a profile": lambda text: text.replace("Blast(3), ", "Blast(3)\n"),
    "code fence": lambda text: f"```text\n{text}```",
    "tight code fence": lambda text: f"```{text.strip()}```",
    "quoted": lambda text: "> " + text.replace("\n", "\n> "),
    "chat": lambda text: f"My 750pts list [2], thoughts?\n{text}\nThanks, all (really)!",
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "doubled lines": lambda text: text.replace("\n", "\n\n"),
    "a weapon a line": lambda text: text.replace("1), 5x", "1)\n5x").replace("), Boat", ")\nBoat"),
    "wrapped": lambda text: text.replace('", ', '",\n').replace("Tough(3), ", "Tough(3),\n"),
}


@pytest.mark.parametrize("name", ["current.txt", "oldest.txt"])
@pytest.mark.parametrize("how", MANGLED)
def test_saving_and_pasting_change_nothing(name, how):
    assert read_army(MANGLED[how](sample(name))).army == read_army(sample(name)).army


@pytest.mark.parametrize("case", [str.lower, str.upper])
@pytest.mark.parametrize("name", ["current.txt", "oldest.txt"])
def test_letter_case_changes_only_how_names_look(name, case):
    clean, changed = read_army(sample(name)).army, read_army(case(sample(name))).army
    assert repr(changed).lower() == repr(clean).lower()
    assert [unit.rules for unit in changed.units] == [unit.rules for unit in clean.units]


@pytest.mark.parametrize("name", ["Стража", "沼の番人", "حرس المستنقع", "Þórr 🐸", "No. 2 [A] | x"])
def test_names_in_any_script_survive(name):
    assert only_unit(LINE.replace("Troops", name).encode("utf-16")).name == name


@pytest.mark.parametrize(
    "line",
    [
        "Troops [5] Q4+ | 100pts",
        "Troops [five] Q4+ D4+ | 100pts",
        "Troops [five] | Qua 4+ Def 4+ | 100pts",
        "Troops [5] Q9+ D4+ | 100pts",
        "Troops [0] Q4+ D4+ | 100pts",
        "Troops [5] Q4+ D4+ | Fearless",
        "Troops [5] Q4+ D4+ | -5pts",
        "Troops [5] Q4+ D4+ | 10.5pts",
        "Troops [5]",
        "0x Troops [5] Q4+ D4+ | 100pts",
        LINE + "Tough(3",
        LINE + "Tough(lots)",
        LINE + LINE,
        LINE + "Fearless 5x Knife (A1)",
        'Rifle (24", AP(1))',
        'Rifle (24", A1) Knife (A1)',
        "Rifle (24cm, A1)",
    ],
)
def test_a_line_that_cannot_be_read_is_an_error_with_its_number_and_text(line):
    message = refusal(f"{LINE}\n\n{line}\n")
    assert message.startswith("Line 3") and line.strip() in message


def test_weapons_whose_unit_was_mangled_do_not_go_to_the_unit_above():
    assert "follow no unit" in refusal(f"{LINE}\nKnife (A1)\n\nsome more troops\nClub (A2)")


def test_skipped_lines_and_a_wrong_total_are_warnings():
    assert read_army(f"hello\n++ Us [GF 250pts] ++\n{LINE}").remarks == (
        "The header says 250 points, but the units add up to 100.",
        'Skipped line 1: "hello"',
    )
    assert read_army(LINE + "\nchat" * 100).remarks[-1] == "And 80 more like these."


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"%PDF-1.7\n\xff", "PDF"),
        (b"PK\x03\x04", "CSV"),
        ("https://army-forge.onepagerules.com/share?id=abc&name=Us", "Share as Text"),
        ("Dear diary, nothing happened.", "No units were found"),
    ],
)
def test_what_is_no_list_gets_plain_advice(data, advice):
    assert advice in refusal(data)


@pytest.mark.parametrize(
    ("data", "limit"),
    [
        (lambda: LINE + " " * 5_000_000, "5 MB"),
        (lambda: "1001x " + LINE, "5,000 models"),
        (lambda: "99999999999999x " + LINE, "5,000 models"),
        (lambda: LINE.replace("[5]", "[5001]"), "5,000 models"),
        (lambda: f"2x {LINE}\n50001x Pin (A1)", "100,000 attacks"),
        (lambda: f"1000x {LINE} Impact(1000)", "100,000 attacks"),
        (lambda: LINE + "A(" * 500 + ")" * 500, "limit of 8"),
        (lambda: "[" * 100_000, "limit of 50"),
        (lambda: '{"a":' * 60 + "1" + "}" * 60, "limit of 50"),
    ],
)
def test_a_limit_is_refused_by_name(data, limit):
    assert limit in refusal(data())


def test_an_army_at_the_limits_is_read():
    army = read_army(f"1000x {LINE}\n5x Pin (A20)").army
    assert (army.models, sum(unit.attacks for unit in army.units)) == (5_000, 100_000)


def test_a_sign_off_under_a_column_of_weapons_is_chat_and_not_an_item():
    clean = f'{LINE}\n5x Rifle (24", A1)\nKnife (A1)\nLucky Charm\n{LINE}\nAxe (A1)\nPin (A1)\n'
    reading = read_army(clean + "Good Luck")
    assert reading.army == read_army(clean).army
    assert reading.army.units[0].gear == (Rule("Lucky Charm"),)
    assert reading.remarks == ('Skipped line 8: "Good Luck"',)


@pytest.mark.parametrize("order", [1, -1])
def test_chat_that_quotes_a_total_is_not_taken_for_the_header(order):
    lines = ["My list [750pts] tonight", "++ Watch [GF 100pts] ++"][::order]
    reading = read_army("\n".join([*lines, LINE]))
    assert reading.army.name == "Watch"
    assert [warning.partition(": ")[2] for warning in reading.remarks] == [f'"{lines[order < 0]}"']


def test_a_range_written_before_the_name_is_not_read_as_melee():
    assert only_unit(f'{LINE}\n5x 24" Rifle (A1)').weapons == (Weapon("Rifle", 5, 24, 1),)


def test_a_long_run_of_prose_is_counted_and_later_lines_keep_their_numbers():
    prose = "and so on\n\n" * 50_000
    assert read_army(prose + LINE).remarks[-1] == "And 49,980 more like these."
    assert "Line 100001," in refusal(prose + "Troops [5] Q4+ D4+ | free")


def test_floods_of_near_misses_are_refused_with_their_limit():
    assert "30,000 unreadable lines" in refusal(LINE + "\n|" * 31_000)
    assert "limit of 5,000 lines" in refusal(LINE + "\nPin (A1,\n" + "(\n" * 6_000)
