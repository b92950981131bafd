"""Whether a page that reads a whole campaign of 50 battles holds up a tap in another game.

    python -m benchmarks.long_reports [FOLDER]

Taps follow one another without a pause for as long as the page is being written, and the slowest
is given. FOLDER keeps the campaign for the next run.
"""

import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.play import check, long_campaign, missed, open_page, tap
from lonegeneral.saves import games
from lonegeneral.saves.store import Store
from scripts.harness import Server, new_game

PAGES = ("report", "report.html", "report.md", "journal", "battles/49", "memorial", "roster.csv")
RUNS = 5
START_UP_SECONDS = 6
"""By then the server has imported its pages and made its first backup."""


def campaign_in(store):
    with store.database.reading() as db:
        kept = [g for g in games.list_games(db) if g.kind == "campaign" and g.result is None]
    return kept[0] if kept else long_campaign(store).header


def taps_during(server, game, work):
    """The milliseconds of each tap that was made while `work` ran."""
    times = []
    with ThreadPoolExecutor(1) as reader:
        reading = reader.submit(work)
        while not times or not reading.done():
            times.append(tap(server, game.reopened())[0])
            game.reopened().undo()
        reading.result()
    return times


def main(store):
    campaign = campaign_in(store)
    other = new_game(store, f"other {time.time()}", "pool --goal 16", 1)
    with Server(store) as server:

        def read(path):
            assert server.request(f"/games/{campaign.id}/{path}")[0] == 200

        time.sleep(START_UP_SECONDS)
        open_page(server, other)
        read("roster")  # the server has loaded the campaign's code, as it has in play
        idle = taps_during(server, other, lambda: time.sleep(2))
        print(f"With nothing else to do: median {statistics.median(idle):.0f} ms, ", end="")
        print(f"slowest {max(idle):.0f} ms")
        for path in PAGES:
            runs = [taps_during(server, other, lambda path=path: read(path)) for _ in range(RUNS)]
            times = [took for run in runs for took in run]
            what = f"slowest of {len(times)} taps during {path}"
            check(f"{what} (median {statistics.median(times):.0f})", max(times), "ms", 100)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Store(Path(sys.argv[1] if sys.argv[1:] else folder)))
    sys.exit(bool(missed))
