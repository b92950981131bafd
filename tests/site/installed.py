"""The static site in a real browser, made to look to a test just as the server does."""

import threading
from contextlib import contextmanager

from lonegeneral.saves.database import Database
from scripts.site_storage import put_stored, stored_since
from scripts.static_host import READY, WHOLE, StaticHost
from tests.browser import Player

STARTING_MS = 300_000
_AT_REST = "iframe:not([aria-busy])"

_CATCH_UP = """async () => {
  await shell.catchUp();
  localStorage.removeItem(`screen ${location.pathname}`); // it shows the file that was replaced
}"""
_LEAVE = """() => new Promise((resolve) => {
  const frame = document.querySelector("iframe");
  frame.addEventListener("load", () => {
    for (const storage of [localStorage, sessionStorage]) storage.clear();
    history.pushState(null, "", "#nowhere");
    resolve();
  }, { once: true });
  frame.contentWindow.location.replace("about:blank");
})"""
_TRAVEL = """(to) => new Promise((resolve) => {
  addEventListener("popstate", () => resolve(), { once: true });
  if (typeof to === "number") history.go(to);
  else location.assign(`#${to}`);
})"""
_STRAY_ADDRESSES = """() => {
  const page = document.querySelector("iframe").contentDocument;
  const base = location.origin + location.pathname;
  return ["href", "src", "action", "formaction"].flatMap((name) =>
    [...page.querySelectorAll(`[${name}]`)].map((e) => new URL(e.getAttribute(name), page.URL)))
    .filter((url) => url.protocol !== "blob:")
    .filter((url) => url.origin === location.origin && !url.href.startsWith(base)).map(String);
}"""


class Installed:
    """A tab with the whole site installed from a sub-path, whose host has since been stopped."""

    def __init__(self, browser, folder, device):
        self.context = browser.new_context(**device)
        self.tab = self.context.new_page()
        with StaticHost(folder) as host:
            self.url = host.url
            self.tab.goto(self.url)
            self.tab.wait_for_selector(WHOLE, timeout=STARTING_MS)

    def clear(self):
        """As if nothing had been played, but without the cost of starting Python again."""
        if not self.tab.url.startswith(self.url) or not self.tab.locator("iframe").count():
            self.tab.goto("about:blank")
            self.tab.goto(self.url)
        self.tab.wait_for_selector(READY, timeout=STARTING_MS)
        self.tab.wait_for_selector(_AT_REST)
        self.tab.evaluate(_LEAVE)


class Mirror:
    """Keeps a test's save file and the browser's the same, so that either can be played on."""

    def __init__(self, tab, path):
        self._tab, self._path = tab, path
        self._bytes = self._commit = None

    def _here(self):
        return self._path.read_bytes() if self._path.exists() else b""

    def push(self):
        if (here := self._here()) != self._bytes:
            self._commit = put_stored(self._tab, {"saves.db": here} if here else {}, alone=True)
            self._tab.evaluate(_CATCH_UP)
            self._bytes = here

    def pull(self):
        if self._here() != self._bytes:
            return
        if news := stored_since(self._tab, self._commit, "saves.db"):
            self._commit, self._bytes = news[0], news[1].get("saves.db", b"")
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_bytes(self._bytes)

    def pull_before_connections(self, monkeypatch):
        """Only on this thread, which is Playwright's, and never under an open connection."""
        connected, thread, opened = Database.connected, threading.current_thread(), []

        @contextmanager
        def pulling(database):
            if database.path == self._path and threading.current_thread() is thread and not opened:
                self.pull()
            opened.append(database)
            try:
                with connected(database) as connection:
                    yield connection
            finally:
                opened.pop()

        monkeypatch.setattr(Database, "connected", pulling)


class FramedPage:
    """Playwright's `Page`, for the app inside the shell's frame. A reload restarts Python."""

    _OF_THE_TAB = ("keyboard", "mouse", "touchscreen", "expect_download", "screenshot")

    def __init__(self, tab, mirror):
        self._tab, self._mirror = tab, mirror

    def __getattr__(self, name):
        self._mirror.push()
        if name in self._OF_THE_TAB:
            return getattr(self._tab, name)
        if name == "locator" or name.startswith("get_by_"):  # these must outlive a restart
            return getattr(self._tab.frame_locator("iframe"), name)
        return getattr(self._tab.main_frame.child_frames[-1], name)

    def goto(self, address):
        self._travel(address)

    def go_back(self):
        self._travel(-1)

    def go_forward(self):
        self._travel(1)

    def reload(self):
        self._mirror.push()
        self._tab.reload()
        self._tab.wait_for_selector(READY, timeout=STARTING_MS)
        self.wait_for_load_state()

    def wait_for_load_state(self):
        self._tab.wait_for_selector(_AT_REST)
        self._tab.main_frame.child_frames[-1].wait_for_load_state()

    def _travel(self, to):
        self._mirror.push()
        self._tab.evaluate(_TRAVEL, to)
        self.wait_for_load_state()


class SitePlayer(Player):
    """A `Player` with no computer. It also fails on any address that leads out of the sub-path."""

    def __init__(self, installed, store, monkeypatch, scheme="light", motion="reduce"):
        installed.clear()
        self.tab, self.context = installed.tab, installed.context
        self.tab.emulate_media(color_scheme=scheme, reduced_motion=motion)
        self.mirror = Mirror(self.tab, store.database.path)
        self.mirror.pull_before_connections(monkeypatch)
        self.page = FramedPage(self.tab, self.mirror)
        self.watch(self.tab, installed.url)

    def close(self):
        self.stop_watching(self.tab)

    def open(self, path):
        super().open(path)
        self._look_for_strays()

    def settle(self):
        super().settle()
        self._look_for_strays()

    def _look_for_strays(self):
        self.faults += [f"leads out to {url}" for url in self.tab.evaluate(_STRAY_ADDRESSES)]
