"""How long after a tap the order buttons are on the screen with their figures, on both hosts.

The figures are part of the page, so this is the whole tap: the exchange, the enemy's next order,
and the reckoning of every use of the player's. Exits 1 if the slowest misses its target.
"""

import re
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import offline
from lonegeneral.saves.store import Store
from lonegeneral.site.building import build_site
from scripts.harness import Server, new_game, tap_fields
from scripts.static_host import StaticHost
from tests.browser import PHONE, system_browser

BATTLES = [
    f"battle {ours}-750 {theirs}-750 --rules command"
    for ours, theirs in (("vigil", "moths"), ("moths", "slagworks"), ("drowned", "bellhold"))
]
SEED = 5
"""With it, no battle is settled by its first exchange, so each asks for a later order."""
TARGETS = {"on the computer": 0.5, "offline": 2}


def taps_before_orders(store, arguments):
    """The built-in player's taps, for as long as another order is to come."""
    game, found = new_game(store, arguments, arguments, SEED), []
    while not game.state.fight:
        action = game.runner.suggest(game.last)
        fields = {k: v for k, v in tap_fields(game, action).items() if k != "revision"}
        game.act(action)
        found.append((fields, game.state.engagement is not None))
    return found


def main(folder):
    build_site(site := folder / "site")
    store = Store(folder / "home")
    games = {
        new_game(store, name, name, SEED).header.id: taps_before_orders(
            Store(folder / "played"), name
        )
        for name in BATTLES
    }
    shutil.copy(store.database.path, save := folder / "fresh.db")
    with sync_playwright() as playwright, StaticHost(site) as host, Server(store) as server:
        context = playwright.chromium.launch_persistent_context(
            folder / "profile", executable_path=system_browser(), reduced_motion="reduce", **PHONE
        )
        context.add_init_script(path=Path(offline.__file__).with_suffix(".js"))
        pages = {
            "on the computer": (context.new_page(), f"http://127.0.0.1:{server.port}"),
            "offline": (offline.installed(context, host, save), f"{host.url}#"),
        }
        for where, (page, url) in pages.items():
            page.bring_to_front()
            seconds = []
            for game, taps in games.items():
                frame = offline.show(page, url, game)
                for fields, ordering in taps:
                    took = frame.evaluate("(fields) => timedTap(fields)", fields) / 1000
                    if ordering:
                        assert re.search(r"\d", frame.locator(".dock .figures").first.inner_text())
                        seconds.append(took)
                    page.wait_for_timeout(250)
            median = statistics.median(seconds)
            what = f"slowest of {len(seconds)} taps {where} (median {median:.2f} s)"
            offline.check(what, max(seconds), "s", TARGETS[where])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
    sys.exit(bool(offline.missed))
