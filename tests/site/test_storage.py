"""With no computer, nothing is lost, and nothing is confirmed that is not stored."""

import json

import pytest

from lonegeneral.play.session import Session
from lonegeneral.saves import games
from lonegeneral.saves.store import Store
from scripts.harness import SAMPLES, exported, imported, new_game
from scripts.kill_browser import kill_repeatedly
from scripts.site_storage import stored
from scripts.static_host import StaticHost
from tests.site.tabs import Tab, new_tab

DEAF = "window.BroadcastChannel = class { postMessage() {} };"
BLOCK_STORAGE = """() => new Promise((resolve) => {
  indexedDB.open(`lonegeneral ${location.pathname}`).onsuccess = ({ target }) => {
    const meta = target.result.transaction("meta", "readwrite").objectStore("meta");
    const keepBusy = () => { if (window.isBlocking) meta.get("owner").onsuccess = keepBusy; };
    window.isBlocking = true;
    resolve(keepBusy());
  };
})"""
REFUSE_ONCE = """() => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...what) {
    if (this.name !== "meta") return put.apply(this, what);
    IDBObjectStore.prototype.put = put;
    throw new DOMException("No.", "UnknownError");
  };
}"""
# The worker waits just before or just after it next stores, until `self.carryOn()`.
PAUSE = """async (when) => {
  const { prototype } = (await import("./disk.js")).Disk;
  const { store } = prototype;
  self.paused = new Promise((arrive) => {
    const pause = () => new Promise((resolve) => { self.carryOn = resolve; arrive(); });
    prototype.store = async function (mark) {
      prototype.store = store;
      if (when === "before") await pause();
      const fault = await store.call(this, mark);
      if (when === "after") await pause();
      return fault;
    };
  });
}"""


@pytest.fixture(scope="module")
def tab(browser, site):
    with StaticHost(site) as host, new_tab(browser, host.url, DEAF) as tab:
        tab.start()
        host.stop()
        yield tab


@pytest.fixture
def game(store, tab):
    game = new_game(store, "Ours", SAMPLES["tracks"], 1)
    tab.play(game)
    return game


def worker(tab, name):
    return [each for each in tab.page.workers if each.url.endswith(f"{name}-worker.js")][-1]


def test_a_tap_is_confirmed_only_once_it_is_stored(tab, game, tmp_path):
    tab.page.evaluate(BLOCK_STORAGE)
    tab.answer()
    tab.shows("Working…")
    worker(tab, "app").evaluate("new Promise((resolve) => setTimeout(resolve, 1500))")
    assert tab.app.locator("#page").get_attribute("data-revision") == str(game.header.revision)
    tab.page.evaluate("window.isBlocking = false")
    tab.at_revision(game.header.revision + 1)
    assert tab.stored_game(tmp_path, "Ours").last.number == 1


def test_refused_storage_says_so_and_the_same_tap_works_later(tab, game, tmp_path):
    before = stored(tab.page)
    worker(tab, "app").evaluate(REFUSE_ONCE)
    tab.answer()
    tab.shows("The browser refused to store this (UnknownError)")
    assert stored(tab.page) == before
    tab.answer()
    tab.at_revision(game.header.revision + 1)
    assert tab.stored_game(tmp_path, "Ours").last.number == 1


@pytest.mark.parametrize("when", ["before", "after"])
def test_an_import_and_a_tap_race_and_each_is_told_the_truth(tab, game, tmp_path, when):
    other = Store(tmp_path / "other")
    new_game(other, "Theirs", SAMPLES["tanks"], 2)
    frame = tab.page.main_frame.child_frames[0]
    frame.evaluate("fetch('/saves/export').then(() => {})")  # the slow worker is now up
    slow = worker(tab, "slow")
    slow.evaluate(PAUSE, when)
    send = """(text) => {
      const body = new FormData();
      body.append("file", new Blob([text]), "theirs.json");
      window.told = fetch("/saves/import", { method: "POST", body }).then((page) => page.text());
    }"""
    frame.evaluate(send, exported(other).decode())
    slow.evaluate("self.paused")
    tab.answer()
    if when == "before":
        tab.at_revision(game.header.revision + 1)
    else:
        tab.shows("Something else was being saved just then")
    slow.evaluate("self.carryOn()")
    assert "Imported" in frame.evaluate("window.told")
    if when == "after":
        assert tab.stored_game(tmp_path, "Ours").last.number == 0
        tab.answer()
        tab.at_revision(game.header.revision + 1)
    assert tab.stored_game(tmp_path, "Ours").last.number == 1
    assert tab.stored_game(tmp_path, "Theirs").kind.name == "tanks"


def test_erasing_a_game_shrinks_the_stored_file_and_leaves_it_sound(tab, store, tmp_path):
    kept, long = (new_game(store, name, SAMPLES["tanks"], 1) for name in ("Kept", "Long"))
    for _ in range(60):
        long.act(long.runner.suggest(long.last))
    with store.database.writing() as db:
        games.delete(db, long.header)
    tab.hold(store)
    tab.go("/saves")
    tab.press("Erase Long")
    tab.press("Erase for good")
    tab.shows("None. A game that you delete waits here.")
    file = stored(tab.page)["saves.db"]
    assert len(file) < store.database.path.stat().st_size - 16_384
    count = """() => new Promise((resolve) => {
      indexedDB.open(`lonegeneral ${location.pathname}`).onsuccess = ({ target }) => {
        const all = target.result.transaction("chunks").objectStore("chunks").getAll();
        all.onsuccess = () => resolve(all.result.reduce((n, { bytes }) => n + bytes.byteLength, 0));
      };
    })"""
    assert tab.page.evaluate(count) == len(file)
    with tab.stored_store(tmp_path).database.reading() as db:
        assert db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
    assert tab.stored_game(tmp_path, "Kept").steps() == kept.steps()


def test_what_is_stored_is_byte_for_byte_what_was_written(tab):
    """Seeded writes, gaps, cuts, renames and removals, in a Python and a database of their own."""
    script = """async () => {
      const { RELEASE } = await import("./release.js");
      const { loadPyodide } = await import(`../${RELEASE.runtime}/pyodide.mjs`);
      const [{ FS }, { Disk }] = [await loadPyodide(), await import("./disk.js")];
      const { openFiles, takeOver, wholeFiles } = await import("./stored-files.js");
      const [db, disk] = [await openFiles("test"), new Disk(FS, "test", "me")];
      await takeOver(db, "me");
      let seed = 1;
      const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
      const [names, wrong] = [["saves.db", "other.db"], []];
      for (let round = 0; round < 60; round += 1) {
        const [path, other] = (below(2) ? names : names.toReversed()).map((n) => `/data/${n}`);
        const stream = FS.open(path, FS.analyzePath(path).exists ? "r+" : "w+");
        const bytes = Uint8Array.from({ length: 1 + below(9000) }, () => below(256));
        FS.write(stream, bytes, 0, bytes.length, below(stream.node.usedBytes + 50_000));
        const then = below(12);
        if (then === 0) FS.truncate(path, below(stream.node.usedBytes));
        FS.close(stream);
        if (then === 1) FS.rename(path, other);
        if (then === 2) FS.unlink(path);
        const [fault, files] = [await disk.store(disk.mark), await wholeFiles(db, () => true)];
        for (const name of names) {
          const written = FS.analyzePath(`/data/${name}`).exists && FS.readFile(`/data/${name}`);
          const kept = name in files && new Uint8Array(await files[name].arrayBuffer());
          if (fault || String(written) !== String(kept)) wrong.push(`${round} ${name} ${fault}`);
        }
      }
      return wrong;
    }"""
    folder = tab.page.locator("script").first.evaluate("(script) => new URL('.', script.src).href")
    script = script.replace('import("./', f'import("{folder}').replace("`../", f"`{folder}../")
    assert tab.page.evaluate(script) == []


def test_a_second_tab_is_never_written_over_by_a_first_that_has_not_heard(tab, game, tmp_path):
    second = Tab(tab.context, tab.url)
    # A tab in the background is frozen, and hears nothing.
    tab.page.evaluate("() => { window.hear = navigator.serviceWorker.onmessage; }")
    tab.page.evaluate("() => { navigator.serviceWorker.onmessage = null; }")
    second.start(f"/games/{game.header.id}").answer()
    second.at_revision(game.header.revision + 1)
    before = stored(second.page)
    tab.answer()
    tab.shows("now open in another tab, so this was not saved")
    assert stored(second.page) == before
    tab.page.evaluate("() => { navigator.serviceWorker.onmessage = window.hear; }")
    second.go("/saves")
    tab.says("Lone General is now open in another tab or window.")
    second.page.close()
    tab.page.get_by_role("button", name="Use it here").click()
    tab.at_revision(game.header.revision + 1)


def test_full_storage_says_so_and_the_same_tap_works_once_there_is_room(
    browser, site, store, tmp_path
):
    game = new_game(store, "Ours", SAMPLES["tracks"], 1)
    with StaticHost(site) as host, new_tab(browser, host.url) as tab:
        tab.start().play(game)
        before, tools = stored(tab.page), tab.context.new_cdp_session(tab.page)
        origin = {"origin": f"http://127.0.0.1:{host.port}"}
        tools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
        tab.page.wait_for_timeout(31_000)  # Chromium asks how much room there is this often
        tab.answer()
        tab.shows("The browser’s storage is full, so this was not saved")
        assert stored(tab.page) == before
        with tab.page.expect_download() as download:
            tab.go("/saves")
            tab.press("Export everything")
        assert json.loads(download.value.path().read_bytes()) == json.loads(exported(store))
        tab.go(f"/games/{game.header.id}")
        tools.send("Storage.overrideQuotaForOrigin", origin)
        tab.answer()
        tab.at_revision(game.header.revision + 1)
        assert tab.stored_game(tmp_path, "Ours").last.number == 1


@pytest.mark.parametrize(
    ("fault", "message"),
    [("SecurityError", "refuses to store anything"), ("QuotaExceededError", "storage is full")],
)
def test_a_browser_that_can_store_nothing_says_why_at_the_start(browser, site, fault, message):
    script = f"IDBObjectStore.prototype.put = () => {{ throw new DOMException('', '{fault}'); }}"
    with StaticHost(site) as host, new_tab(browser, host.url, script) as tab:
        tab.start(sign=None).says(message)
        assert not tab.page.locator("iframe").count()


def test_a_failed_start_says_so_and_saves_the_games_to_a_file(browser, site, store, tmp_path):
    game = new_game(store, "Ours", SAMPLES["tanks"], 1)
    spoil = """async () => {
      for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        const file = (await cache.keys()).find(({ url }) => url.endsWith(".wasm"));
        if (file) await cache.put(file, new Response("Not for this phone."));
      }
    }"""
    with StaticHost(site) as host, new_tab(browser, host.url) as tab:
        tab.start().hold(store)
        tab.page.evaluate(spoil)
        tab.start(sign=None).says("could not start. Your games have not been touched.")
        with tab.page.expect_download() as download:
            tab.page.get_by_role("button", name="Save my games to a file").click()
        file = download.value.path().read_bytes()
    assert file == store.database.path.read_bytes()
    imported(elsewhere := Store(tmp_path / "elsewhere"), file)
    assert Session.named(elsewhere, "Ours").steps() == game.steps()


def test_killing_the_browser_loses_no_confirmed_action(browser, site, tmp_path):
    tally = kill_repeatedly(browser.browser_type, site, tmp_path, kills=2, seed=1)
    assert not tally.faults
