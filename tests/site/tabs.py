"""A bare tab of the site, for tests of what happens around the app: starting, storing, updating."""

import re
from contextlib import contextmanager
from unittest import mock

from lonegeneral.play.session import Session
from lonegeneral.saves.store import Store
from lonegeneral.site import building
from scripts.site_storage import put_stored, stored
from scripts.static_host import READY, WHOLE, Handler
from tests.browser import PHONE

PATIENCE_MS = 120_000
ANSWER = ".dock button[name=answer]:visible"


class Tab:
    def __init__(self, context, url):
        self.context, self.url, self.page = context, url, context.new_page()
        self.app = self.page.frame_locator("iframe")

    def start(self, address="", sign=WHOLE):
        """As when the app is opened afresh."""
        self.page.goto("about:blank")
        self.page.goto(self.url + (address and f"#{address}"))
        return self.wait_for(sign) if sign else self

    def wait_for(self, sign=READY):
        self.page.wait_for_selector(sign, state="attached")
        return self

    def go(self, address):
        with self.page.expect_event("framenavigated", lambda frame: frame.parent_frame):
            self.page.evaluate("(address) => location.assign(`#${address}`)", address)
        self.page.main_frame.child_frames[0].wait_for_load_state()

    def shows(self, text):
        self.app.get_by_text(text).locator("visible=true").first.wait_for()

    def says(self, text):
        """On the shell's own curtain."""
        self.page.get_by_text(text).wait_for()

    def press(self, target):
        if isinstance(target, str):
            named = self.app.get_by_role("button", name=target)
            target = named.or_(self.app.get_by_role("link", name=target))
        target.first.click()

    def answer(self):
        self.press(self.app.locator(ANSWER))

    def at_revision(self, revision):
        self.app.locator(f"#page[data-revision='{revision}']").wait_for()

    def hold(self, store):
        """Put this data folder's save file in place of the browser's."""
        put_stored(self.page, {"saves.db": store.database.path.read_bytes()})
        self.page.evaluate("shell.catchUp()")

    def play(self, game):
        """The page on show stops watching first, or it could reload itself over the next one."""
        self.app.locator("#page").evaluate("(page) => page.removeAttribute('data-watch')")
        self.hold(game.store)
        self.go(f"/games/{game.header.id}")
        self.at_revision(game.header.revision)

    def stored_game(self, folder, name):
        return Session.named(self.stored_store(folder), name)

    def stored_store(self, folder):
        (folder / "saves.db").write_bytes(stored(self.page)["saves.db"])
        return Store(folder)

    def release(self):
        return _version(self.page.locator("script").first.get_attribute("src"))


@contextmanager
def new_tab(browser, url, script="", device=PHONE, **options):
    """In a browser that has never seen the site. `script` runs first in every page and frame."""
    with browser.new_context(reduced_motion="reduce", **device, **options) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(script)
        yield Tab(context, url)


def another_release(folder, name):
    """The site again, with a difference that gives it a version of its own."""
    with mock.patch.object(building, "licences", lambda _: name.encode()):
        building.build_site(folder)
    return folder


def version_in(folder):
    return _version((folder / "index.html").read_text())


def _version(text):
    return re.search(r"shell-(\w+)/", text)[1]


def spoiling(part, spoil):
    """A host that sends `spoil(content)` for a path that holds `part`, and the right length."""

    class Spoiling(Handler):
        def copyfile(self, source, out):
            out.write(spoil(source.read()) if part in self.path else source.read())

    return Spoiling


def cut_off(content):
    return content[: len(content) // 2]


def damaged(content):
    return content[:-9] + bytes([content[-9] ^ 1]) + content[-8:]


def serve(host, folder=None, handler=Handler):
    """With no gap, in which a look that the browser takes by itself would find the host gone."""
    host.folder, host.handler = folder or host.folder, handler
    host.start()
