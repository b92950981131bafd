"""The site is installed, starts and is exported from like an app."""

import json
import shutil
import time

import pytest

from scripts.harness import SAMPLES, exported, new_game
from scripts.kill_browser import Chromium
from scripts.static_host import READY, StaticHost
from tests.site.tabs import Tab, cut_off, new_tab, serve, spoiling

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Mobile Safari/604.1"
# A phone's own parts. `top.refusals` are the errors with which the share sheet answers, in turn.
PHONE_PARTS = """
if (window === top) Object.assign(window, { locks: new Set(), shared: [], refusals: [], asked: 0 });
navigator.wakeLock.request = async () => {
  const lock = new EventTarget();
  lock.release = () => top.locks.delete(lock) && lock.dispatchEvent(new Event("release"));
  addEventListener("pagehide", lock.release);
  return top.locks.add(lock) && lock;
};
navigator.storage.persist = async () => Boolean(top.asked += 1);
navigator.storage.persisted = async () => top.asked > 0;
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  if (top.refusals.length) throw new DOMException("", top.refusals.shift());
  top.shared.push([file.name, await file.text()]);
};"""
WATCH_PROGRESS = """if (window === top) {
  window.progress = [];
  new MutationObserver((changes) => changes.forEach(({ target }) => progress.push(target.value)))
    .observe(document, { subtree: true, attributeFilter: ["value"] });
}"""
# Python does not start until `window.letStart()`.
SLOW_PYTHON = """if (window === top && localStorage.isSlow) {
  const [{ postMessage }, held] = [Worker.prototype, []];
  Worker.prototype.postMessage = function (...what) { held.push([this, what]); };
  window.letStart = () => {
    Worker.prototype.postMessage = postMessage;
    for (const [worker, what] of held) worker.postMessage(...what);
  };
}"""


@pytest.fixture(scope="module")
def iphone(browser, site):
    with (
        StaticHost(site) as host,
        new_tab(browser, host.url, PHONE_PARTS, user_agent=IPHONE) as tab,
    ):
        yield tab.start()


@pytest.fixture
def game(store):
    return new_game(store, "Ours", SAMPLES["tracks"], 1)


def until(tab, condition):
    deadline = time.monotonic() + 60
    while not tab.page.evaluate(condition):
        assert time.monotonic() < deadline, condition
        tab.page.wait_for_timeout(50)


def test_chromium_finds_it_installable(browser, site, tmp_path):
    with StaticHost(site) as host, Chromium(browser.browser_type, tmp_path / "profile") as chromium:
        chromium.open(host.url, "iframe")
        tools = chromium.page.context.new_cdp_session(chromium.page)
        assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        manifest = tools.send("Page.getAppManifest")
        assert (manifest["errors"], manifest["parsed"]["scope"]) == ([], host.url)
    for icon in json.loads(manifest["data"])["icons"]:
        png = (site / icon["src"]).read_bytes()
        assert icon["sizes"] == f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}"


def test_the_first_load_shows_progress_and_is_honest_until_numpy_is_here(browser, site):
    with (
        StaticHost(site, spoiling("numpy-", cut_off)) as host,
        new_tab(browser, host.url, WATCH_PROGRESS) as tab,
    ):
        tab.start(sign=READY).shows("still to be downloaded")
        progress = [value for value in tab.page.evaluate("progress") if value]
        assert len(progress) > 3 and progress == sorted(progress) and 0.9 < progress[-1] <= 1
        assert not tab.app.get_by_text("Ready for offline use").is_visible()
        assert not tab.app.get_by_text("Install this before").is_visible()
        frame = tab.page.main_frame.child_frames[0]
        start = """async () => {
          const form = new DOMParser().parseFromString(
            await (await fetch("/new/campaign")).text(), "text/html").querySelector("main form");
          const body = new URLSearchParams(new FormData(form));
          body.set("set-matching", "on");  // a forecast needs NumPy
          return (await fetch("/new/campaign", { method: "POST", body })).text();
        }"""
        assert "has not been downloaded yet" in frame.evaluate(start)
        serve(host)
        tab.page.evaluate("dispatchEvent(new Event('online'))")
        tab.shows("Ready for offline use")
        assert "data-in-play" in frame.evaluate(start)


def test_a_restart_shows_the_last_screen_at_once_and_keeps_an_early_tap(
    browser, site, game, tmp_path
):
    with StaticHost(site) as host, new_tab(browser, host.url, SLOW_PYTHON) as tab:
        tab.start().play(game)
        until(tab, "Object.values(localStorage).some((kept) => kept.includes('data-in-play'))")
        tab.page.evaluate("localStorage.isSlow = true")
        host.stop()
        tab.start(sign=None).answer()
        tab.shows("Working…")
        assert not tab.page.locator(READY).count()
        tab.page.evaluate("letStart()")
        tab.at_revision(game.header.revision + 1)
        assert tab.stored_game(tmp_path, "Ours").last.number == 1


def test_the_screen_stays_awake_only_in_play_and_a_first_tap_asks_to_keep_the_games(iphone, game):
    iphone.hold(game.store)
    iphone.go("/saves")
    iphone.shows("has not promised to keep them")
    assert iphone.page.evaluate("locks.size") == 0
    iphone.play(game)
    until(iphone, "locks.size === 1")
    iphone.page.evaluate("locks.forEach((lock) => lock.release())")  # as when the app is hidden
    iphone.answer()
    iphone.at_revision(game.header.revision + 1)
    assert iphone.page.evaluate("[locks.size, asked]") == [1, 1]
    iphone.go("/saves")
    iphone.shows("has agreed to keep them")
    assert iphone.page.evaluate("locks.size") == 0


def test_an_iphone_is_told_to_install_first_until_it_has(iphone):
    iphone.go("/")
    iphone.shows("Install this before your first game")
    iphone.page.evaluate("navigator.standalone = true")
    iphone.go("/saves")
    iphone.shows("Ready for offline use")
    assert not iphone.app.get_by_text("Install this before").is_visible()


def test_one_tap_exports_to_the_share_sheet_and_only_that_moves_the_date(iphone, game):
    iphone.hold(game.store)
    iphone.go("/?find=")
    iphone.page.evaluate("refusals.push('AbortError', 'NotAllowedError')")
    iphone.press("Export everything")  # the player closes the sheet
    until(iphone, "refusals.length === 1")
    iphone.press("Export everything")  # Safari finds that the tap was too long ago
    iphone.shows("The export is ready")
    iphone.shows("never exported")
    iphone.press("Share the export")
    iphone.shows("last exported")
    iphone.press("Export everything")
    until(iphone, "shared.length === 2")
    for name, text in iphone.page.evaluate("shared"):
        assert name.endswith(".json") and json.loads(text) == json.loads(exported(game.store))
    date = iphone.app.locator("[data-last-export]")
    assert time.strftime("%Y") in date.inner_text() and not date.get_attribute("class")
    iphone.page.evaluate(
        "localStorage[`last export ${location.pathname}`] = Date.UTC(2021, 2, 4, 12)"
    )
    iphone.go("/saves")
    iphone.app.locator(".bad", has_text="Mar 2021").wait_for()


def test_two_sites_on_one_host_keep_apart(browser, site, game, tmp_path):
    for name in ("one", "two"):
        shutil.copytree(site, tmp_path / "host" / name)
    with StaticHost(tmp_path / "host") as host, new_tab(browser, f"{host.url}one/") as one:
        one.start().hold(game.store)
        two = Tab(one.context, f"{host.url}two/").start("/?find=")
        two.shows("No saved games yet")
        one.go("/?find=")
        one.shows("Carry on: Ours")
