"""The memory and time that exporting and importing 500 finished campaigns take.

    python -m benchmarks.transfer

Each is a command in a process of its own, whose peak memory the system reports. It needs Linux.
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

CAMPAIGNS, PLAYED, LIMIT_MB = 500, 10, 150


def fill(home):
    """Copies of a few campaigns, each under a seed of its own, so that none is another's copy."""
    from lonegeneral.play.stored import status_of, whole_game
    from lonegeneral.saves import games
    from lonegeneral.saves.store import Store
    from scripts.harness import SAMPLES, new_game

    store, records = Store(home), []
    for seed in range(PLAYED):
        game = new_game(store, f"campaign {seed}", SAMPLES["campaign"], seed)
        game.auto()
        with store.database.reading() as db:
            record = whole_game(db, game.header)
        records.append((record, status_of(record)))
    with store.database.writing() as db:
        for seed in range(PLAYED, CAMPAIGNS):
            record, status = records[seed % PLAYED]
            games.add_game(db, replace(record, name=f"campaign {seed}", seed=seed), status)


def measured(home, *args):
    """Whether the command kept under the limit."""
    start, env = time.perf_counter(), {**os.environ, "LONEGENERAL_HOME": str(home)}
    command = subprocess.Popen([sys.executable, "-m", "lonegeneral", *args], env=env)
    _, status, usage = os.wait4(command.pid, 0)
    peak, took = usage.ru_maxrss / 1000, time.perf_counter() - start
    print(f"{args[0]}: {peak:.0f} MB at its peak (under {LIMIT_MB}), {took:.0f} s")
    return not status and peak < LIMIT_MB


def main(folder):
    # A child starts with its parent's peak, so this process must stay small.
    subprocess.run([sys.executable, "-m", __spec__.name, folder / "first"], check=True)
    file = folder / "everything.json"
    passed = measured(folder / "first", "export-all", file)
    print(f"The file is {file.stat().st_size / 1e6:.0f} MB.")
    return measured(folder / "second", "import", file) and passed


if __name__ == "__main__":
    if sys.argv[1:]:
        fill(sys.argv[1])
        sys.exit()
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not main(Path(temporary)))
