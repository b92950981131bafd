"""Seeded: random armies in each text generation read back equal, and damaged files never crash."""

import json
import random

import pytest

from lonegeneral.armies.model import Army, Rule, Unit, Weapon
from lonegeneral.armies.reading import read_army
from lonegeneral.armies.writing import write_army
from lonegeneral.engine.errors import InputError
from tests.armies.samples import NAMES, sample

WORDS = ["Reed", "O'Dare", "Eel & Otter", "Boat-Hook", "Стража", "番人", "Mk. II", "Q", "7th"]
AWKWARD = [*WORDS, "2x", "(old)", "a, b", "[3]", "|", "-", "++", ")", "\\", '"', "#", "**", "`"]
AWKWARD += ["2", "x2", "+", ";", "Tough", "AP1", "and"]
RULES = {"Fast": 0, "Hold the Line": 0, "Lock-On": 0, "Fear": 1, "Blast": 1, "AP in Melee": 1}
GENERATIONS = ["first", "sized", "2022", "books", "counts"]


def random_army(rng, generation, words=WORDS):
    """Only what the generation can say: the older ones have no counts and no joined heroes."""

    def name():
        return " ".join(rng.choices(words, k=rng.randint(1, 3)))

    def rules(count):
        picked = rng.sample(sorted(RULES), rng.randint(0, 3))
        return [Rule(rule, rng.randint(1, 9) if RULES[rule] else None, count()) for rule in picked]

    def unit(size, joined_to=None):
        own = rules(lambda: rng.randint(1, size) if generation == "counts" else size)
        own += [Rule("Tough", rng.randint(2, 24), size)] * rng.randint(0, 1)
        weapons = [
            Weapon(name(), rng.randint(1, 20), rng.choice([0, 6, 24]), rng.randint(1, 12), tuple(r))
            for r in (rules(lambda: 1) for _ in range(rng.randint(0, 4)))
        ]
        if weapons and size > 1 and words is WORDS:  # Army Forge arms the whole squad
            weapons.append(Weapon("Knife", size, 0, 1))
        stats = rng.randint(2, 6), rng.randint(2, 6), rng.randint(0, 2000)
        return Unit(name(), size, *stats, tuple(own), tuple(weapons), joined_to)

    units = []
    for _ in range(rng.randint(1, 6)):
        if generation in ("books", "counts") and rng.random() < 0.3:
            units += [unit(1, len(units) + 1), unit(rng.randint(2, 20))]
        else:
            units += [unit(rng.choice([1, 1, 3, 5, 10]))] * rng.randint(1, 3)
    if generation == "counts":
        units.append(Unit("Counted", 2, 4, 4, 10, (Rule("Fast", None, 2),)))
    return Army(name(), tuple(units), "" if generation in GENERATIONS[:3] else "AOFR")


def as_army_forge_wrote_it(army, generation):
    """A writer that shares no code with the product's."""

    def label(rule, counts=False):
        count = f"{rule.count}x " if counts and rule.count > 1 and rule.name != "Tough" else ""
        if rule.name == "AP in Melee":
            return f"{count}AP({rule.rating}) in melee"
        return count + rule.name + (f"({rule.rating})" if rule.rating else "")

    def weapon(w):
        parts = [f'{w.range}"'] * bool(w.range) + [f"A{w.attacks}", *map(label, w.rules)]
        return f"{w.count}x " * (w.count > 1) + f"{w.name} ({', '.join(parts)})"

    title = {
        "books": f"{army.name} - Book (v3.4.1), Other (v3.4.1) [AOFR {army.points}pts]",
        "counts": f"{army.name} - Book (v3.5.3) [AOFR {army.points}pts] [{len(army.units)} Units]",
    }.get(generation, f"{army.name} [{army.points}pts]")
    lines = [f"++ {title} ++", ""]
    for unit in dict.fromkeys(army.units):
        copies = army.units.count(unit)
        name = f"{copies}x " * (copies > 1) + unit.name
        size = "" if generation == "first" and unit.size == 1 else f" [{unit.size}]"
        rules = ", ".join(label(rule, generation == "counts") for rule in unit.rules)
        weapons = [", ".join(map(weapon, unit.weapons))] * bool(unit.weapons)
        if generation in ("first", "sized"):
            stats = f"| Qua {unit.quality}+ Def {unit.defense}+ | {unit.cost}pts"
            lines += [f"{name}{size} {stats}", *weapons, rules]
        else:
            stats = f"Q{unit.quality}+ D{unit.defense}+ | {unit.cost}pts"
            lines += [f"{name}{size} {stats} | {rules}", *weapons]
        lines.append("" if unit.joined_to is None else "| Joined to:")
    return "\n".join(lines)


@pytest.mark.parametrize("generation", GENERATIONS)
def test_random_armies_read_back_equal_in_each_generation(generation):
    rng = random.Random(generation)
    for _ in range(100):
        army = random_army(rng, generation)
        reading = read_army(as_army_forge_wrote_it(army, generation))
        assert (reading.army, reading.remarks) == (army, ())
        assert {guess.about for guess in reading.guesses} <= {"weapons"}


def test_an_export_reads_back_equal_whatever_the_names():
    rng = random.Random(1)
    for _ in range(400):
        army = random_army(rng, "counts", AWKWARD)
        reading = read_army(write_army(army))
        assert (reading.army, reading.remarks) == (army, ())
        assert {guess.about for guess in reading.guesses} <= {"weapons"}


@pytest.mark.parametrize("name", NAMES)
def test_every_format_exports_and_reads_back_equal(name):
    army = read_army(sample(name)).army
    assert read_army(write_army(army)).army == army


PIECES = [*'()[]{}|,"\\\n\x00+-x9;', "9" * 5000, "null", "Tough", "A1", "| Joined to:", "\u2028"]
ODD_VALUES = [None, "", "x", -1, 0, 1e300, 10**40, 2.5, True, [], {}, [None], [[]], ["a"], {"a": 1}]


def damaged_bytes(rng, text):
    data = bytearray(text.encode(rng.choice(["utf-8"] * 5 + ["utf-16"])))
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        new = [b"", rng.randbytes(1), rng.choice(PIECES).encode(), data[other : other + 40]]
        data[at : at + rng.choice([0, 1, 1, 12])] = rng.choice(new)
    return bytes(data)


def damaged_values(rng, text):
    data = node = json.loads(text)
    while True:
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        key = "units" if node is data and rng.random() < 0.9 else key
        if not isinstance(node[key], dict | list) or not node[key] or rng.random() < 0.1:
            node[key] = rng.choice(ODD_VALUES)
            return json.dumps(data)
        node = node[key]


@pytest.mark.parametrize("name", NAMES)
def test_a_damaged_file_gives_an_army_or_our_own_error(name):
    rng, text = random.Random(name), sample(name)
    damages = [damaged_bytes, damaged_values] if name.endswith(".json") else [damaged_bytes]
    read = refused = 0
    for _ in range(600):
        try:
            army = read_army(rng.choice(damages)(rng, text)).army
        except InputError:
            refused += 1
        else:
            read += 1
            assert read_army(write_army(army)).army == army
    assert min(read, refused) > 30
