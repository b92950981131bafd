"""How soon a generated mission is ready: in the engine, and in Chromium on both hosts.

    python -m benchmarks.missions

In a browser it runs from the tap on "Make a mission" until the briefing is on the screen.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.offline import check, installed, missed
from lonegeneral.play import pool
from lonegeneral.rules.pool.missions.balancing import generate
from lonegeneral.saves.store import Store
from lonegeneral.site.building import build_site
from scripts.figures.missions import requests
from scripts.harness import Server, new_game
from scripts.static_host import StaticHost
from tests.browser import PHONE, system_browser

MISSIONS = 18
MAX_SECONDS, MAX_OFFLINE_SECONDS = 3, 8


def report(where, times, limit):
    what = f"{where}: the slowest of {len(times)} (median {statistics.median(times):.2f} s)"
    check(what, max(times), "s", limit)


def in_the_engine():
    for request in requests(MISSIONS):
        started = time.perf_counter()
        generate(request)
        yield time.perf_counter() - started


def in_a_browser(page, url):
    """A mission for each ready-made warband. Each must show its progress on the way."""
    for seed, warband in enumerate(pool.warbands()):
        page.goto(f"{url}/new/pool/mission?warband={warband}&seed={seed}")
        shown = page.frame_locator("iframe") if "#" in url else page
        shown.locator(f"[name=seed][value='{seed}']").wait_for(state="attached")
        page.wait_for_timeout(1000)
        started = time.perf_counter()
        shown.get_by_text("Make a mission").click()
        shown.locator("progress").wait_for()
        while not shown.locator(".briefing").count():
            page.wait_for_timeout(50)
        yield time.perf_counter() - started


def main(folder):
    report("In the engine", list(in_the_engine()), MAX_SECONDS)
    build_site(folder / "site")
    store = Store(folder / "home")
    new_game(store, "a game", "pool", 1)
    with sync_playwright() as playwright, StaticHost(folder / "site") as host:
        context = playwright.chromium.launch_persistent_context(
            folder / "profile", executable_path=system_browser(), reduced_motion="reduce", **PHONE
        )
        with Server(store) as server:
            times = in_a_browser(context.new_page(), f"http://127.0.0.1:{server.port}")
            report("On the computer", list(times), MAX_SECONDS)
        context.add_init_script(path=Path(__file__).with_name("offline.js"))
        page = installed(context, host, store.database.path)
        report("Offline", list(in_a_browser(page, f"{host.url}#")), MAX_OFFLINE_SECONDS)
    return int(bool(missed))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
