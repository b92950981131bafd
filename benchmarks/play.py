"""How quick and how small the app is in play.

    python -m benchmarks.play

A tap is the POST of the built-in player's action and the GET of the page that follows, over
loopback, against a real server process. Memory is read from /proc, so it needs Linux.
"""

import compileall
import re
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import lonegeneral
from lonegeneral.saves import games
from lonegeneral.saves.records import Status
from lonegeneral.saves.store import Store
from scripts.harness import SAMPLES, Server, new_game, tap_fields

TAPS = 300
ENDLESS = "campaign vigil-750 --battles endless --difficulty easy"
missed = []


def check(what, value, unit, limit):
    print(f"{what:<58}{value:>8.2f} {unit:<6}(under {limit})")
    if value >= limit:
        missed.append(what)


def timed(work, *args):
    start = time.perf_counter()
    work(*args)
    return 1000 * (time.perf_counter() - start)


def open_page(server, game):
    assert server.request(f"/games/{game.header.id}")[0] == 200


def tap(server, game):
    """Play one step, and return the milliseconds that it took and the game after it."""
    fields = tap_fields(game, game.runner.suggest(game.last))
    start = time.perf_counter()
    assert server.request(f"/games/{game.header.id}", fields)[0] == 303
    open_page(server, game)
    return 1000 * (time.perf_counter() - start), game.reopened()


def launch(store):
    start = time.perf_counter()
    with Server(store) as server:
        assert server.request("/")[0] == 200
        return time.perf_counter() - start


def taps_in_every_game(store):
    with Server(store) as server:
        for sample, arguments in SAMPLES.items():
            times, game = [], None
            while len(times) < TAPS:
                if game is None or game.over:
                    game = new_game(store, f"{sample} {len(times)}", arguments, len(times))
                    open_page(server, game)
                took, game = tap(server, game)
                times.append(took)
            check(
                f"tap in {sample}, 95th percentile", statistics.quantiles(times, n=20)[-1], "ms", 50
            )
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        check(
            "server's peak memory", int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1000, "MB", 150
        )


def battle_of(game):
    return game.rules.summary(game.state)["battle"]


def costs(server, game):
    """The mean cost of a tap and of opening the page, over one battle, which is then undone."""
    start, battle, taps, opens = game.last.number, battle_of(game), [], []
    while battle_of(game) == battle and not game.over:
        took, game = tap(server, game)
        taps.append(took)
        opens.append(timed(open_page, server, game))
    while game.last.number > start:
        game.undo()
    return statistics.mean(taps), statistics.mean(opens)


def compare(what, new, old):
    """Turn and turn about, so that the machine's moods fall on both alike."""
    with Server(new.store) as first, Server(old.store) as second:
        runs = [(costs(first, new.reopened()), costs(second, old.reopened())) for _ in range(15)]
    for at, cost in enumerate(("tap", "opening")):
        fresh, aged = (statistics.median(run[side][at] for run in runs) for side in (0, 1))
        check(f"{cost} {what} ({fresh:.1f} ms to {aged:.1f} ms)", aged / fresh, "times", 1.5)


def long_campaign(store):
    """The first seed whose army lives to its 50th battle, ready to march."""
    for seed in range(50):
        game = new_game(store, f"long {seed}", ENDLESS, seed)
        while not game.over:
            action = game.runner.suggest(game.last)
            if (battle_of(game), action) == (50, "march"):
                return game
            game.act(action)
    raise SystemExit("no campaign lasted 50 battles")


def fill(store, source):
    """500 saved games: copies of those that the taps above played."""
    with source.database.reading() as db:
        played = [(games.read_game(db, header), header) for header in games.list_games(db)]
    by_kind = list({record.kind: (record, header) for record, header in played[::-1]}.values())
    with store.database.writing() as db:
        for number in range(500):
            record, header = by_kind[number % len(by_kind)]
            status = Status(header.sides, header.progress, header.result)
            games.add_game(db, replace(record, name=f"game {number}"), status)


def main(folder):
    compileall.compile_dir(Path(lonegeneral.__file__).parent, quiet=1)  # as any install does
    busy, fresh, full = (Store(folder / name) for name in ("busy", "fresh", "full"))
    check(
        "launch to first page, median of 9",
        statistics.median(launch(busy) for _ in range(9)),
        "s",
        1,
    )
    taps_in_every_game(busy)
    new = new_game(fresh, "new", ENDLESS, 0)
    fill(full, busy)
    compare("with 500 games", new, new_game(full, "new", ENDLESS, 0))
    size = full.database.path.stat().st_size / 1e6
    check(
        f"launch with 500 games ({size:.0f} MB)",
        statistics.median(launch(full) for _ in range(9)),
        "s",
        1,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
    sys.exit(bool(missed))
