"""A short play-through of every game, in each browser engine.

It runs on both hosts, and reaches every page by tapping.
With $LONEGENERAL_SCREENSHOTS set to a folder, it leaves a picture of each game there.
"""

import os
from base64 import b64encode
from contextlib import ExitStack
from pathlib import Path

import pytest

from lonegeneral.play.catalog import GAME_KINDS, OCCASIONS, WAYS
from scripts.static_host import StaticHost
from tests import engines
from tests.pictures import NO_PICTURES, jpeg

MOVES = 6
NOTE = "Zoë’s <b>note</b>"
# On the play screen, the control that moves the game on: the first of these that is there.
MAIN_CONTROLS = (".dock .primary", ".dock button[name=answer]", ".dock button")
LIGHT, DARK = "rgb(243, 238, 227)", "rgb(22, 23, 27)"

_WATCH_FOR_FAULTS = """() => {
  if (document.readyState !== "complete" || !document.querySelector(".play")) return false;
  const faults = [];
  document.body.dataset.faults = "[]";
  const note = (e) => {
    faults.push(String(e.message ?? e.reason ?? e.violatedDirective));
    document.body.dataset.faults = JSON.stringify(faults);
  };
  for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(kind, note);
  }
  return true;
}"""
_REVISION = """(old) => {
  const now = document.querySelector(".play")?.closest("#page").dataset.revision;
  return now !== old && !document.body.matches(".tapped") && now;
}"""
_MAIN_CONTROL = """(selectors) => selectors.find((selector) =>
  [...document.querySelectorAll(selector)].some((e) => !e.disabled && e.getClientRects().length))"""
_PROGRESS = "() => document.querySelector('.heading p').textContent"
_BACKGROUND = """(selector) => document.readyState === "complete"
  && getComputedStyle(document.querySelector(selector)).backgroundColor"""
_ALL_DRAWN = """() => [...document.querySelectorAll("[data-svg] img")]
  .every((picture) => picture.naturalWidth > 400)"""
_PICK = """([name, data]) => {
  const [field, picked] = [document.querySelector("input[name=picture]"), new DataTransfer()];
  picked.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
  field.files = picked.files;
  return field.dispatchEvent(new Event("change"));
}"""
_PRINT_SIZE = """() => {
  const { naturalWidth, naturalHeight } = document.querySelector(".print") ?? {};
  return naturalWidth && [naturalWidth, naturalHeight];
}"""
_FITS = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth <= innerWidth && scrollHeight <= innerHeight + 1;
}"""


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def engine(request):
    if reason := engines.missing(request.param):
        (pytest.fail if os.environ.get("LONEGENERAL_EVERY_BROWSER") else pytest.skip)(reason)
    return request.param


@pytest.fixture(scope="module")
def new_window(request, engine):
    needs = [request.getfixturevalue("browser")] if engine == "chromium" else []
    with ExitStack() as windows:
        yield lambda: windows.enter_context(getattr(engines, engine)(*needs))


@pytest.fixture(scope="module")
def window(new_window):
    return new_window()


@pytest.fixture(scope="module")
def at_the_site(new_window, site):
    """A window of its own, so that Python starts once. The static host has been stopped."""
    with StaticHost(site) as host:
        visitor = engines.Visitor(new_window(), engines.Site(host.url, "iframe"))
        visitor.read("Ready for offline use")
    return visitor


@pytest.fixture
def visitor(request, engine, hosted_by):
    if hosted_by == "site":
        yield request.getfixturevalue("at_the_site").go_home()
    else:
        window, served = map(request.getfixturevalue, ("window", "served"))
        yield engines.Visitor(window, engines.Site(served.url))
        window.open("about:blank")


def open_form(visitor, kind):
    occasion, way = next(
        (occasion, way)
        for way in WAYS
        for occasion in OCCASIONS.values()
        if way.address(occasion).partition("?")[0] == f"/new/{kind}"
    )
    visitor.tap(selector=f"a[href$='{occasion.name}']")
    visitor.read(occasion.place, f"[aria-current][href$='{occasion.name}']")
    visitor.tap(way.invitation)


@pytest.mark.parametrize("kind", GAME_KINDS.values(), ids=GAME_KINDS)
def test_a_game_is_started_played_noted_reloaded_and_reported(visitor, engine, hosted_by, kind):
    open_form(visitor, kind.name)
    visitor.tap("Name and seed")
    visitor.type("input[name=name]", f"My {kind.name}")
    visitor.type("input[name=seed]", "5")
    visitor.tap(selector="form:has([name=seed]) button.primary")
    visitor.see(_WATCH_FOR_FAULTS)

    revision = visitor.see(_REVISION)
    for _ in range(MOVES):
        visitor.tap(selector=visitor.see(_MAIN_CONTROL, MAIN_CONTROLS))
        revision = visitor.see(_REVISION, revision)
        visitor.see(_FITS)
        if visitor.see(_PROGRESS).endswith(" won"):
            break
    if folder := os.environ.get("LONEGENERAL_SCREENSHOTS"):
        Path(folder, f"{engine}-{hosted_by}-{kind.name}.png").write_bytes(visitor.window.picture())

    for control in ("Undo", "Redo"):
        visitor.tap(control)
        revision = visitor.see(_REVISION, revision)
    visitor.tap("Menu")
    assert visitor.see(_BACKGROUND, "dialog[open]").startswith("rgb(")  # and not see-through
    visitor.tap(selector="[data-open=do-note]")
    visitor.type("textarea", NOTE)
    visitor.tap("Save the note")
    revision = visitor.see(_REVISION, revision)
    # The mark is still there only if the app's script swapped in every page.
    assert visitor.see("() => document.body.dataset.faults ?? 'loaded anew'") == "[]"

    visitor.window.reload()
    assert visitor.see(_REVISION) == revision
    visitor.tap("Menu")
    visitor.tap("Journal and report")
    visitor.tap("Read the report")
    visitor.read(NOTE, "article")
    visitor.tap("Copy for a blog")
    visitor.tap("Copy", "button")
    visitor.read("Copied", "#copied")
    visitor.see(_ALL_DRAWN)
    visitor.tap("Back to the game")
    assert visitor.see(_REVISION) == revision
    visitor.tap("Home")
    visitor.read(f"My {kind.name}", ".saved")


def test_a_photograph_is_shrunk_upright_and_what_is_no_picture_is_refused(visitor):
    open_form(visitor, "pool")
    visitor.tap(selector="form:has([name=seed]) button.primary")
    visitor.see(_WATCH_FOR_FAULTS)
    for name, data in NO_PICTURES.items():
        visitor.see(_PICK, [name, b64encode(data).decode()])
        visitor.read(name, "#toast")
    visitor.see(_PICK, ["a.jpg", b64encode(jpeg((3400, 1700), turn=6)).decode()])
    assert visitor.see(_PRINT_SIZE) == [800, 1600]


def test_each_theme_colours_the_page_and_each_system_keeps_its_mood(visitor):
    moods = set()
    for theme, colour in (("Dark", DARK), ("Light", LIGHT)):
        visitor.tap(theme)
        visitor.read(theme, "[aria-pressed=true]")
        assert visitor.see(_BACKGROUND, "body") == colour
        visitor.tap("A campaign")
        visitor.read("A campaign", "[aria-current]")
        for system in ("pool", "warfare", "tracks"):
            moods.add(visitor.see(_BACKGROUND, f".system[data-mood={system}]"))
    assert len(moods) == 6
