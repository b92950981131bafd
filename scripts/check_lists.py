"""Check a folder of army lists against its expected.tsv, and fight a battle with each list.

Run: python scripts/check_lists.py FOLDER

expected.tsv has the columns file, units, models and points; "refuse" in place of the numbers
marks a file that must be refused with the advice to use "Share as Text".
"""

import csv
import sys
from pathlib import Path

from lonegeneral.armies.model import Army
from lonegeneral.armies.reading import read_army
from lonegeneral.armies.writing import write_army
from lonegeneral.content.factions import demo_armies
from lonegeneral.content.traits import load_traits
from lonegeneral.engine.dice import Dice
from lonegeneral.engine.errors import InputError
from lonegeneral.rules.battle.forces import BattleSetup, force_of
from lonegeneral.rules.battle.options import PRESETS
from lonegeneral.rules.battle.rules import play_battle

TOTALS = ("units", "models", "points")


def faults(path: Path, expected: list[str]) -> list[str]:
    try:
        army = read_army(path.read_bytes(), path.stem).army
    except InputError as error:
        advised = expected[0] == "refuse" and "Share as Text" in str(error)
        return [] if advised else [f"refused: {error}"]
    found = []
    totals = [str(total) for total in (len(army.units), army.models, army.points)]
    if totals != expected:
        found.append(f"gave {totals}, not {expected}")
    if read_army(write_army(army)).army != army:
        found.append("its export does not read back equal")
    return found + [f"no end under {preset}" for preset in PRESETS if not fights(army, preset)]


def fights(army: Army, preset: str) -> bool:
    enemy = next(iter(demo_armies().values()))
    setup = BattleSetup((force_of(army), force_of(enemy)), PRESETS[preset], load_traits())
    state, _ = play_battle(setup, Dice(1))
    return state.outcome is not None and state.fight is not None


def main(folder: Path) -> int:
    with (folder / "expected.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    passed = 0
    for row in rows:
        found = faults(folder / row["file"], [row[total] for total in TOTALS])
        passed += not found
        print(f"{row['file']}: {'; '.join(found) or 'ok'}")
    print(f"{passed} of {len(rows)} files are as expected.")
    return int(not rows or passed < len(rows))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
