"""Kill the browser at random moments in play, and check that no confirmed action is lost.

python -m scripts.kill_browser [KILLS]

It is the server's kill test, on the site with no computer. Two profiles share the kills, and each
Chromium starts on what the last one left. SIGKILL goes to its whole process group. The operating
system lives on, so this does not show what a flat battery would do.
"""

import os
import random
import signal
import sys
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import Error, sync_playwright

from lonegeneral.play.session import Session
from lonegeneral.saves.store import Store
from lonegeneral.site.building import build_site
from scripts.harness import SAMPLES, new_game
from scripts.kill_test import Tally, play_until_killed
from scripts.site_storage import put_stored, stored
from scripts.static_host import READY, WHOLE, StaticHost
from tests.browser import system_browser

# The `fetch` of the page in the frame, which is what a tap calls.
_SEND = """async ([path, body]) => {
  const headers = { "Content-Type": "application/x-www-form-urlencoded" };
  const { fetch } = shell.hostFor(document.querySelector("iframe").contentWindow);
  const answer = await fetch(path, body === null ? {} : { method: "POST", headers, body });
  return answer.ok && answer.redirected ? 303 : answer.status;
}"""


class Chromium:
    def __init__(self, chromium, profile):
        self._context = chromium.launch_persistent_context(
            profile, executable_path=system_browser()
        )
        self._context.set_default_timeout(300_000)
        self.page = self._context.pages[0]
        asked = self._context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        (pid,) = (each["id"] for each in asked["processInfo"] if each["type"] == "browser")
        self._group = os.getpgid(pid)
        assert self._group != os.getpgrp(), "the browser has no process group of its own"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(Error):
            self._context.close()

    def open(self, url, sign=READY):
        self.page.goto(url)
        self.page.wait_for_selector(sign, state="attached")

    def kill(self):
        os.killpg(self._group, signal.SIGKILL)

    def request(self, path, fields=None):
        try:
            return self.page.evaluate(_SEND, [path, fields and urlencode(fields, doseq=True)]), ""
        except Error as error:
            if "closed" not in error.message and "crashed" not in error.message:
                raise
            raise ConnectionError from error


def kill_repeatedly(chromium, site, folder, kills, seed, tell=lambda *_: None):
    """`mid_write` counts the kills that came after a tap was stored and before it was answered."""
    chance, tally, copy = random.Random(seed), Tally(), Store(folder / "copy")
    order = [chance.choice(list(SAMPLES)) for _ in range(kills)]
    expected = {name: [new_game(copy, name, SAMPLES[name], seed).steps()] for name in set(order)}

    def check(browser, kill):
        copy.database.path.write_bytes(stored(browser.page)["saves.db"])
        with copy.database.reading() as db:
            if db.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
                tally.faults.append(f"kill {kill}: the file is damaged")
        for name, allowed in expected.items():
            expected[name] = [steps := Session.named(copy, name).steps()]
            if steps not in allowed:
                tally.faults.append(f"kill {kill}: {name} is not as it was confirmed")
            tally.mid_write += steps in allowed[1:]
        tell(kill, tally)

    with StaticHost(site) as host, Chromium(chromium, folder / "profile") as browser:
        browser.open(host.url, WHOLE)
        put_stored(browser.page, {"saves.db": copy.database.path.read_bytes()})
    for kill, name in enumerate([*order, None]):
        with Chromium(chromium, folder / "profile") as browser:
            browser.open(host.url, f"{READY} iframe:not([aria-busy])")
            check(browser, kill)
            if name:
                game, began = Session.named(copy, name), time.monotonic()
                browser.request(f"/games/{game.header.id}")
                # The first page takes as long as several taps, however busy the machine is.
                wait = chance.uniform(0, 3) * (time.monotonic() - began)
                threading.Timer(wait, browser.kill).start()
                expected[name] = list(play_until_killed(browser, game, chance, tally))
    return tally


def _told(kills, tallies):
    between, confirmed = sum(t.mid_write for t in tallies), sum(t.confirmed for t in tallies)
    return (
        f"{kills} kills, {between} of them between storing a tap and answering it: "
        f"{confirmed} confirmed actions, {sum(len(t.faults) for t in tallies)} faults"
    )


def _one_profile(site, kills, seed):
    def tell(done, tally):
        print(f"Profile {seed}:", _told(done, [tally]), file=sys.stderr)

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        return kill_repeatedly(playwright.chromium, site, Path(folder), kills, seed, tell)


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 100
    with tempfile.TemporaryDirectory() as site, ProcessPoolExecutor(2) as both:
        build_site(Path(site))
        tallies = list(both.map(_one_profile, [site] * 2, [kills // 2, kills - kills // 2], [1, 2]))
    print(_told(kills, tallies))
    sys.exit("\n".join(fault for tally in tallies for fault in tally.faults) or 0)
