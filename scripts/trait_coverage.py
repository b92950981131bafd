"""How much of a census of special rules the known traits cover.

    python scripts/trait_coverage.py CENSUS.tsv

The census has the columns rule, on_units, on_weapons and in_upgrades. Exits 1 on a missed target.
"""

import csv
import sys
from pathlib import Path

from lonegeneral.content.traits import load_traits


def main(census: Path) -> int:
    book = load_traits()
    with census.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    found = {row["rule"]: book.find(row["rule"]) for row in rows}
    known = {name for name, trait in found.items() if trait}
    working = {name for name, trait in found.items() if trait and trait.effects}
    base = {row["rule"]: int(row["on_units"]) + int(row["on_weapons"]) for row in rows}
    upgrades = {row["rule"]: int(row["in_upgrades"]) for row in rows}
    missed = False
    for label, uses, names, target in (
        ("Known, of uses on units and weapons", base, known, 0.97),
        ("Known, of uses in upgrades", upgrades, known, 0.93),
        ("With an effect, of uses on units and weapons", base, working, 0.85),
        ("With an effect, of uses in upgrades", upgrades, working, 0.85),
    ):
        share = sum(uses[name] for name in names) / sum(uses.values())
        print(f"{label}: {share:.1%} of {sum(uses.values()):,} (target {target:.0%})")
        missed |= share < target
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
