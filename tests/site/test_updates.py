"""A release arrives whole or not at all, and is never taken up in the middle of a game."""

import json
import threading
import time

import pytest

from lonegeneral.play.session import Session
from lonegeneral.play.view import game_json
from lonegeneral.saves.formats import current_version
from scripts.harness import SAMPLES, new_game
from scripts.site_storage import stored
from scripts.static_host import READY, WHOLE, Handler, StaticHost
from tests.saves.test_released import holds, kept, unpack
from tests.site.tabs import (
    PATIENCE_MS,
    another_release,
    cut_off,
    damaged,
    new_tab,
    serve,
    spoiling,
    version_in,
)

# What becomes of the newest release on the host: "activated", or "redundant" if it failed.
FETCH_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  let found = registration.installing; // one that fails at once is gone before update() returns
  registration.onupdatefound = () => { found = registration.installing ?? found; };
  await registration.update().catch(() => {}); // it may join a look at what the host had before
  await registration.update();
  const worker = registration.installing ?? found ?? registration.waiting ?? registration.active;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker.state;
}"""
WAKE = "document.dispatchEvent(new Event('visibilitychange'))"


@pytest.fixture(scope="module")
def second(site, tmp_path_factory):
    return another_release(tmp_path_factory.mktemp("second"), "The second release")


@pytest.fixture
def hosting(site):
    with StaticHost(site) as hosting:
        yield hosting


@pytest.fixture
def tab(browser, hosting):
    with new_tab(browser, hosting.url) as tab:
        yield tab


def wake_until(tab, condition):
    """A look for a release joins any that is under way, which may have come too early."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not condition():
        assert time.monotonic() < deadline
        tab.page.evaluate(WAKE)
        tab.page.wait_for_timeout(1000)


def releases_kept(tab):
    return {name.split()[-1] for name in tab.page.evaluate("caches.keys()")} - {"settings"}


def test_a_first_load_that_is_cut_off_or_damaged_says_so_and_can_be_finished(tab, hosting):
    serve(hosting, handler=spoiling("shell.js", cut_off))
    tab.start(sign=None).page.evaluate("document.getAnimations().forEach((a) => a.finish())")
    tab.says("It has not started.")
    for spoil in (cut_off, damaged):
        serve(hosting, handler=spoiling(".wasm", spoil))
        tab.start(sign=None).says("could not be downloaded")
    serve(hosting)
    tab.page.get_by_role("button", name="Try again").click()
    tab.shows("Ready for offline use")


def test_an_update_that_is_cut_off_or_damaged_leaves_a_working_app(
    tab, hosting, site, second, store
):
    game = new_game(store, "Ours", SAMPLES["tracks"], 1)
    tab.start().hold(store)
    for spoil in (cut_off, damaged):
        serve(hosting, second, spoiling("frame.js", spoil))
        assert tab.page.evaluate(FETCH_UPDATE) == "redundant"
    hosting.stop()
    assert tab.start("/").release() == version_in(site)
    tab.press("Carry on")
    tab.answer()
    tab.at_revision(game.header.revision + 1)
    tab.press("Home")
    tab.shows("Ready for offline use")
    assert not tab.app.get_by_text("A new version is ready").is_visible()

    serve(hosting, second)
    wake_until(tab, tab.app.get_by_text("A new version is ready").is_visible)
    hosting.stop()
    with tab.page.expect_navigation():
        tab.press("Update now")
    assert tab.wait_for(WHOLE).release() == version_in(second)
    tab.press("Carry on")
    tab.at_revision(game.header.revision + 1)
    assert releases_kept(tab) == {version_in(second)}


def test_releases_wait_for_a_start_outside_a_game_and_then_the_newest_is_taken(
    tab, hosting, site, second, store, tmp_path
):
    third = another_release(tmp_path / "third", "The third release")
    game = new_game(store, "Ours", SAMPLES["tracks"], 1)
    tab.start().play(game)
    for taps, release in enumerate((second, third), 1):
        serve(hosting, release)
        assert tab.page.evaluate(FETCH_UPDATE) == "activated"
        tab.answer()
        tab.at_revision(game.header.revision + taps)
    assert releases_kept(tab) == {version_in(site), version_in(third)}

    with tab.page.expect_navigation():  # which goes past the service worker, to the host
        tab.context.new_cdp_session(tab.page).send("Page.reload", {"ignoreCache": True})
    assert tab.wait_for(WHOLE).release() == version_in(site)
    hosting.stop()
    assert tab.start().release() == version_in(site)
    tab.at_revision(game.header.revision + 2)
    assert tab.start("/").release() == version_in(third)


def test_waking_the_app_while_a_release_arrives_does_not_spoil_it(tab, hosting, second):
    asked, woken = threading.Event(), threading.Event()

    class Slow(Handler):
        def do_GET(self):
            if "frame.js" in self.path:
                asked.set()
                woken.wait(60)
            super().do_GET()

    tab.start()
    serve(hosting, second, Slow)
    wake_until(tab, asked.is_set)
    tab.page.evaluate(WAKE)
    tab.page.wait_for_timeout(2000)
    woken.set()
    assert tab.page.evaluate(FETCH_UPDATE) == "activated"
    hosting.stop()
    assert tab.start("/").release() == version_in(second)


def test_files_that_the_browser_has_cleared_come_back_for_use_offline(tab, hosting):
    tab.start()
    tab.page.evaluate("async () => { for (const n of await caches.keys()) await caches.delete(n) }")
    tab.start().shows("Ready for offline use")
    hosting.stop()
    tab.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.start(sign=READY).shows("Ready for offline use")


def test_a_save_of_the_first_release_is_upgraded_as_on_a_computer(tab, store, tmp_path):
    unpack(1, store)
    tab.start().hold(store)
    frame = tab.page.main_frame.child_frames[0]
    shown = json.loads(kept(1, "shown.json"))
    for game in shown:
        address = f"/games/{Session.named(store, game['name']).header.id}"
        assert frame.evaluate("(to) => fetch(to).then((page) => page.status)", address) == 200
    files = stored(tab.page)
    assert set(files) == {"saves.db", "saves.format-1.db"}
    assert files["saves.format-1.db"][100:] == kept(1, "saves.db")[100:]  # after SQLite's counters
    assert int.from_bytes(files["saves.db"][60:64]) == current_version()
    upgraded = tab.stored_store(tmp_path)
    for game in shown:
        there = Session.named(upgraded, game["name"])
        assert holds(game_json(there), game)
        assert there.steps() == Session.named(store, game["name"]).steps()
