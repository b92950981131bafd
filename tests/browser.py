"""A player at a real browser. Run as a module, it exits with 1 where no browser will start."""

import os
import shutil
import sys
from contextlib import suppress

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, sync_playwright

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# The headless shell is the same engine without the browser around it, and takes far less time.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
PATIENCE_MS = 60_000

_WATCHED = ("pageerror", "console", "request", "response")
_SMALL_TARGETS = """() => [...document.querySelectorAll(
    '.play :is(button, a.button, a.tool, .chip, .check, select)')]
  .filter(e => e.checkVisibility() && !e.closest('svg'))
  .filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 48).map(e => e.outerHTML.slice(0, 120))"""
_OVERFLOW = """() => [document.documentElement, ...document.querySelectorAll('.stage, .dock')]
  .filter(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
  .map(e => `${e.className || 'page'} needs ${e.scrollWidth}x${e.scrollHeight}`
    + ` and has ${e.clientWidth}x${e.clientHeight}`)"""


def system_browser():
    """The browser named in $LONEGENERAL_BROWSER, or one on the PATH, or None."""
    found = (shutil.which(name) for name in BROWSERS)
    return os.environ.get("LONEGENERAL_BROWSER") or next(filter(None, found), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=system_browser())


def start_an_endless_run(player, seed=1):
    """A lab run of many hours, so that no machine ends it before the test does."""
    player.open(f"/lab/orders?games=10000000&seed={seed}")
    player.tap("Compare")


def spot_on(target, across=0.5):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] / 2


class Player:
    """Counts its taps. On closing, it fails on any script error or blocked resource."""

    def __init__(self, browser, url, device=PHONE, scheme="light", motion="reduce"):
        self.context = browser.new_context(
            base_url=url, color_scheme=scheme, reduced_motion=motion, **device
        )
        self.page = self.context.new_page()
        self.watch(self.page, url)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
        assert not self.faults

    def close(self):
        self.context.close()

    def watch(self, tab, url):
        self.url, self.taps, self.faults = url, 0, []
        tab.set_default_timeout(PATIENCE_MS)
        for event in _WATCHED:
            tab.on(event, getattr(self, f"_on_{event}"))

    def stop_watching(self, tab):
        for event in _WATCHED:
            tab.remove_listener(event, getattr(self, f"_on_{event}"))

    def open(self, path):
        self.page.goto(path)

    def tap(self, target):
        """Tap a locator, or the first visible button or link with this name, and let it land."""
        if isinstance(target, str):
            named = self.page.get_by_role("button", name=target)
            target = named.or_(self.page.get_by_role("link", name=target)).first
        target.click()
        self.taps += 1
        self.settle()

    def settle(self):
        """Wait for the answer. The next tap is meant, so it need not wait out a double tap."""
        self.page.wait_for_selector("body:not(.tapped, .leaving)", state="attached")
        self.page.wait_for_load_state()
        with suppress(Error):  # a page may leave by itself, as when its job ends
            self.page.evaluate("document.getElementById('shield')?.remove()")

    def text(self, selector="#page"):
        return self.page.locator(selector).first.inner_text()

    def assert_fits(self):
        """The play screen needs no scrolling, and its targets are 48 px or more."""
        assert not (overflow := self.page.evaluate(_OVERFLOW)), overflow
        assert not (small := self.page.evaluate(_SMALL_TARGETS)), small

    def assert_accessible(self):
        found = Axe().run(self.page, options={"preload": False}).response["violations"]
        serious = [
            (fault["id"], [node["html"][:160] for node in fault["nodes"][:3]])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        ]
        assert not serious, serious

    def _on_pageerror(self, error):
        self.faults.append(str(error))

    def _on_console(self, message):
        if "Content Security Policy" in message.text or message.text.startswith("Traceback"):
            self.faults.append(message.text)

    def _on_request(self, request):
        if not request.url.startswith((self.url, "blob:")):
            self.faults.append(f"loaded {request.url}")

    def _on_response(self, response):
        if response.status == 500:
            self.faults.append(f"server fault at {response.url}")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        try:
            launch(playwright).close()
        except Error:
            sys.exit(1)
