"""One way to play in Chromium, Firefox and WebKitGTK: look, and tap.

Playwright drives Chromium. Selenium drives the others, which are the system's own.
"""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib.util import find_spec

WIDTH, HEIGHT = 500, 800  # Firefox's window can be no narrower
PATIENCE_SECONDS = 180
_PROGRAMS = {
    "firefox": {"geckodriver": "conda-forge's or Homebrew's geckodriver"},
    "webkit": {"WebKitWebDriver": "Debian's webkit2gtk-driver", "Xvfb": "Debian's xvfb"},
}

# Marks the first control in sight that a selector and a label match. An open sheet hides the rest.
_MARK = """([selector, label]) => {
  if (document.readyState !== "complete" || frameElement?.matches("[aria-busy]")) return false;
  if (document.body.matches(".tapped, .leaving")) return false;
  document.querySelector("[data-next-tap]")?.removeAttribute("data-next-tap");
  const found = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)]
    .filter((e) => !e.disabled && e.getClientRects().length)
    .find((e) => (e.getAttribute("aria-label") ?? e.textContent).trim().startsWith(label));
  if (!found) return false;
  found.setAttribute("data-next-tap", "");
  found.scrollIntoView({ block: "center" });
  const { x, y, width, height } = found.getClientRects()[0];
  const uncovered = found.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  return uncovered && !document.getAnimations().some((a) => a.effect.target.matches("dialog"));
}"""
_SHOWN = "() => (top.frames[0] ?? top).document.body.innerText"
_NEXT_TAP = "[data-next-tap]"


@dataclass(frozen=True)
class Site:
    """Where the app is and, if its pages show inside an iframe, that frame's selector."""

    address: str
    frame: str = ""


def missing(engine):
    """Why this engine cannot be driven here, or nothing."""
    if engine not in _PROGRAMS:
        return ""
    needs = [source for name, source in _PROGRAMS[engine].items() if not shutil.which(name)]
    if engine == "firefox" and not _firefox():
        needs.append("Firefox (on the PATH, or named in $LONEGENERAL_FIREFOX)")
    if not find_spec("selenium"):
        needs.append("selenium")
    return f"Play in {engine} needs {' and '.join(needs)}." if needs else ""


def _firefox():
    on_a_mac = "/Applications/Firefox.app/Contents/MacOS/firefox"
    on_windows = rf"{os.environ.get('PROGRAMFILES')}\Mozilla Firefox\firefox.exe"
    names = ("firefox-esr", "firefox", on_a_mac, on_windows)
    found = next(filter(None, map(shutil.which, names)), None)
    return os.environ.get("LONEGENERAL_FIREFOX") or found


class Visitor:
    """Someone at a site, who waits for what they look for, as a person would."""

    def __init__(self, window, site):
        self.window, self.site = window, site
        window.open(site.address)

    def go_home(self):
        """On the static site, from wherever the window is, without restarting Python."""
        self.see("() => (parent.location.hash = '#/')")
        self.see("() => location.pathname.endsWith('/app/')")
        return self

    def see(self, script, argument=None):
        """The first true value that a script gives in the app's page."""
        deadline, seen = time.monotonic() + PATIENCE_SECONDS, None
        while time.monotonic() < deadline:
            try:
                if seen := self.window.run(self.site.frame, script, argument):
                    return seen
            except self.window.Error as error:  # the page is being replaced
                seen = error
            time.sleep(0.1)
        shown = self.window.run("", _SHOWN, None)
        raise AssertionError(f"{script} gave {seen!r} for {argument!r}, on this page:\n{shown}")

    def read(self, words, selector="body"):
        self.see("([s, w]) => document.querySelector(s)?.innerText.includes(w)", [selector, words])

    def tap(self, label="", selector="a, button, summary"):
        self.see(_MARK, [selector, label])
        self.window.click(self.site.frame, _NEXT_TAP)

    def type(self, selector, text):
        self.see(_MARK, [selector, ""])
        self.window.type(self.site.frame, _NEXT_TAP, text)


class PlaywrightWindow:
    def __init__(self, page):
        from playwright.sync_api import Error

        self.page, self.Error = page, Error
        self.open, self.reload, self.picture = page.goto, page.reload, page.screenshot

    def run(self, frame, script, argument):
        return self._inside(frame).evaluate(script, argument)

    def click(self, frame, selector):
        self._inside(frame).click(selector)

    def type(self, frame, selector, text):
        self._inside(frame).locator(selector).press_sequentially(text)

    def _inside(self, frame):
        return self.page.wait_for_selector(frame).content_frame() if frame else self.page


class SeleniumWindow:
    def __init__(self, driver):
        from selenium.common import WebDriverException

        self.driver, self.Error = driver, WebDriverException
        self.open, self.picture = driver.get, driver.get_screenshot_as_png
        driver.set_window_size(WIDTH, HEIGHT)

    def reload(self):
        """Firefox's driver would force it, as Shift does, which goes round a service worker."""
        from selenium.webdriver.support.wait import WebDriverWait

        self.driver.switch_to.default_content()
        self.driver.execute_script("document.body.dataset.old = 1; location.reload()")
        WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, [self.Error]).until(
            lambda driver: driver.find_elements("css selector", "body:not([data-old])")
        )

    def run(self, frame, script, argument):
        return self._inside(frame).execute_script(f"return ({script})(arguments[0])", argument)

    def click(self, frame, selector):
        self._inside(frame).find_element("css selector", selector).click()

    def type(self, frame, selector, text):
        self._inside(frame).find_element("css selector", selector).send_keys(text)

    def _inside(self, frame):
        if frame:
            self.driver.switch_to.default_content()
            self.driver.switch_to.frame(self.driver.find_element("css selector", frame))
        return self.driver


@contextmanager
def chromium(browser):
    with browser.new_context(viewport={"width": WIDTH, "height": HEIGHT}) as context:
        yield PlaywrightWindow(context.new_page())


@contextmanager
def firefox():
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    if "LONEGENERAL_FIREFOX" in os.environ or not shutil.which("snap"):  # a snap's driver finds it
        options.binary_location = _firefox()
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield SeleniumWindow(driver)


@contextmanager
def webkit():
    from selenium import webdriver

    with ExitStack() as stack:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        shown = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
        # With no graphics card, its compositor now and then crashes in Mesa's software renderer.
        shown |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_DISABLE_DMABUF_RENDERER": "1"}
        program = shutil.which("WebKitWebDriver")
        service = webdriver.WebKitGTKService(program, env=os.environ | shown)
        options = webdriver.WebKitGTKOptions()
        yield SeleniumWindow(stack.enter_context(webdriver.WebKitGTK(options, service)))
