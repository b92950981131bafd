"""Reading time and memory against a list's size, and how soon each limit is refused.

Run: python benchmarks/army_reading.py
"""

import json
import sys
import time
import tracemalloc
from collections.abc import Callable

from lonegeneral.armies.reading import read_army
from lonegeneral.engine.errors import InputError

USUAL_UNITS = 12
MAX_RATIO = 15
MAX_REFUSAL_SECONDS = 1.0
WEAPONS = '9x Rifle (24", A1), Lance (36", A1, AP(3), Deadly(3)), 10x Knife (A1)'


def text(units: int) -> str:
    line = "[10] Q4+ D4+ | 150pts | 10x Strider, Banner, 1x Gun Team(Tough(3))"
    return "".join(f"Squad {n} {line}\n{WEAPONS}\n\n" for n in range(units))


def table(units: int) -> str:
    cell = WEAPONS.replace('"', '""')
    rows = (f'Squad {n},10,4,4,150,"{cell}","Strider, 1x Banner"\n' for n in range(units))
    return "name,size,quality,defense,cost,weapons,rules\n" + "".join(rows)


def resolved(units: int) -> str:
    rules = [{"name": "AP", "rating": 1}]
    gun = {"type": "ArmyBookWeapon", "name": "Rifle", "count": 10, "range": 24, "attacks": 1}
    stats = {"size": 10, "quality": 4, "defense": 4, "cost": 150, "rules": [{"name": "Strider"}]}
    loadout = [gun | {"specialRules": rules}, gun | {"name": "Knife", "range": 0}]
    squads = [
        {"name": f"Squad {n}", "selectionId": str(n), "loadout": loadout} | stats
        for n in range(units)
    ]
    return json.dumps({"units": squads})


OVER_A_LIMIT: dict[str, Callable[[], str]] = {
    "5 MB": lambda: text(40_000),
    "5,000 models, in 4.9 MB of text": lambda: text(40_000)[:4_900_000],
    "5,000 models, one to a line": lambda: "Scout [1] Q4+ D4+ | 9pts |\nKnife (A1)\n" * 120_000,
    "5,000 models, in JSON": lambda: resolved(13_000),
    "5,000 models, in a table": lambda: table(40_000),
    "100,000 attacks, on one line": lambda: text(1).strip() + ", Pin (A1)" * 400_000,
    "100,000 attacks, one to a line": lambda: text(1) + "Pin (A1)\n" * 400_000,
    "200,000 rules": lambda: text(1).strip() + ", Pin" * 900_000,
    "200,000 rules, as harmless weapons": lambda: text(1) + "Pin (A0)\n" * 500_000,
    "5,000 models, after two million lines of chat": lambda: "a\n" * 2_000_000 + text(600),
    "30,000 unreadable lines": lambda: text(1) + "[\n" * 2_400_000,
    "5,000 lines, for one wrapped list": lambda: text(1) + "Pin (A1,\n" + "(\n" * 2_400_000,
    "limit of 8, for brackets": lambda: text(1).strip() + "(" * 4_000_000,
    "limit of 50, for JSON": lambda: "[" * 4_000_000,
}


def seconds(data: str) -> float:
    best = float("inf")
    for _ in range(30):
        start = time.process_time()
        for _ in range(3):
            read_army(data)
        best = min(best, (time.process_time() - start) / 3)
    return best


def peak_memory(data: str) -> int:
    tracemalloc.start()
    read_army(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> int:
    missed = False
    for write in (text, resolved, table):
        usual, large = write(USUAL_UNITS), write(10 * USUAL_UNITS)
        base = seconds(usual)
        slower, larger = seconds(large) / base, peak_memory(large) / peak_memory(usual)
        missed |= max(slower, larger) > MAX_RATIO
        print(
            f"{write.__name__}: {USUAL_UNITS} units in {base * 1000:.2f} ms; ten times as many "
            f"take {slower:.1f} times the time and {larger:.1f} times the memory"
        )
    for limit, make in OVER_A_LIMIT.items():
        data, message = make(), "it was accepted"
        start = time.process_time()
        try:
            read_army(data)
        except InputError as error:
            message = str(error)
        took = time.process_time() - start
        named = limit.split(", ")[0] in message
        missed |= took > MAX_REFUSAL_SECONDS or not named
        print(f"{limit}: " + (f"refused in {took:.2f} s" if named else f"MISSED: {message}"))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
