"""Kill the server at random moments in play, and check that no confirmed action is lost.

python -m scripts.kill_test [KILLS]
"""

import http.client
import random
import sys
import tempfile
import threading
from dataclasses import dataclass, field

from lonegeneral.engine.prompts import Over
from lonegeneral.saves.store import Store
from scripts.harness import SAMPLES, Server, new_game, tap_fields


@dataclass
class Tally:
    confirmed: int = 0
    mid_write: int = 0
    faults: list = field(default_factory=list)


def kill_repeatedly(store, kills, seed):
    chance, tally, games = random.Random(seed), Tally(), {}
    for kill in range(kills):
        sample = chance.choice(list(SAMPLES))
        if sample not in games or games[sample].over:
            games[sample] = new_game(store, f"{sample} {kill}", SAMPLES[sample], kill)
        with Server(store) as server:
            server.request(f"/games/{games[sample].header.id}")
            threading.Timer(chance.uniform(0.01, 0.25), server.process.kill).start()
            allowed = play_until_killed(server, games[sample], chance, tally)
            server.process.wait()
        tally.mid_write += store.database.path.with_suffix(".db-journal").exists()
        games[sample] = games[sample].reopened()
        if games[sample].steps() not in allowed:
            tally.faults.append(f"kill {kill}: {sample} is not as it was confirmed")
        with store.database.reading() as db:
            if db.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
                tally.faults.append(f"kill {kill}: the file is damaged")
    return tally


def play_until_killed(server, game, chance, tally):
    """The histories that may be found afterwards: with the unconfirmed tap, or without it."""
    steps, revision = game.steps(), game.header.revision
    while True:
        over = isinstance(game.rules.prompt(steps[-1].state), Over)
        if over or (len(steps) > 1 and chance.random() < 0.15):
            fields, after = {"undo": 1}, steps[:-1]
        else:
            action = game.runner.suggest(steps[-1])
            fields, after = tap_fields(game, action), [*steps, game.runner.act(steps[-1], action)]
        try:
            status, _ = server.request(f"/games/{game.header.id}", fields | {"revision": revision})
        except (OSError, http.client.HTTPException):
            return steps, after
        if status != 303:
            tally.faults.append(f"a tap in {game.name} was answered with {status}")
            return (steps,)
        steps, revision = after, revision + 1
        tally.confirmed += 1


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as home:
        tally = kill_repeatedly(Store(home), kills, seed=1)
    print(f"{kills} kills, {tally.mid_write} of them in the middle of a write")
    print(
        f"{tally.confirmed} confirmed actions, {len(tally.faults)} faults", *tally.faults, sep="\n"
    )
    sys.exit(bool(tally.faults))
