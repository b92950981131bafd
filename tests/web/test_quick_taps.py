"""A tap never lands on a page that is on its way out, or on one that is not ready for it."""

import pytest

from tests.browser import spot_on
from tests.games import pool_game

# Python hears nothing more until `release()`.
_HOLD_PYTHON = """() => {
  const [{ postMessage }, held] = [Worker.prototype, []];
  Worker.prototype.postMessage = function (...what) { held.push([this, what]); };
  window.release = () => {
    Worker.prototype.postMessage = postMessage;
    for (const [worker, what] of held) worker.postMessage(...what);
  };
}"""


@pytest.mark.only_on("site", reason="with a server, links are the browser's own")
def test_a_page_that_a_link_is_leaving_takes_no_more_taps(phone):
    phone.open("/armies")
    home = spot_on(phone.page.get_by_role("link", name="Home"))
    build = spot_on(phone.page.get_by_role("link", name="Build an army"))
    phone.tab.evaluate(_HOLD_PYTHON)
    for spot in (build, home):
        phone.page.mouse.click(*spot)
    phone.tab.evaluate("release()")
    phone.settle()
    assert phone.text("h1") == "Build an army"


@pytest.mark.only_on("site", reason="with a server, history is the browser's own")
def test_a_page_that_back_is_leaving_takes_no_more_taps(phone, store):
    game = pool_game(store)
    phone.open("/")
    phone.open(f"/games/{game.header.id}")
    main = spot_on(phone.page.locator(".dock .primary"))
    phone.tab.evaluate(_HOLD_PYTHON)
    phone.tab.go_back()
    phone.tab.wait_for_selector("iframe[aria-busy]")
    phone.page.mouse.click(*main)
    phone.tab.evaluate("release()")
    phone.settle()
    assert game.reopened().last.number == 0


@pytest.mark.only_on("site", reason="it holds up the worker")
def test_a_page_that_is_reloading_itself_takes_no_more_taps(phone):
    phone.open("/armies/identity")
    phone.page.locator("[name=name]").fill("Half a name")
    phone.open("/armies")
    phone.tap("Build an army")
    home = spot_on(phone.page.get_by_role("link", name="Home"))
    afresh = spot_on(phone.page.get_by_role("button", name="Start afresh"))
    phone.tab.evaluate(_HOLD_PYTHON)
    for spot in (afresh, home):
        phone.page.mouse.click(*spot)
    phone.tab.evaluate("release()")
    phone.settle()
    assert phone.tab.url.endswith("#/armies/identity")
    assert phone.page.locator("[name=name]").input_value() != "Half a name"


@pytest.mark.only_on("server", reason="it holds up an HTTP request")
@pytest.mark.parametrize("then", ["continue_", "abort"])
def test_a_page_takes_no_tap_until_its_scripts_have_run_or_failed(phone, store, then):
    game, held = pool_game(store), []
    phone.page.route("**/sending.js", lambda route: held.append(route), times=1)
    phone.page.goto(f"/games/{game.header.id}", wait_until="commit")
    main = phone.page.locator(".dock .primary")
    phone.page.mouse.click(*spot_on(main))
    getattr(held[0], then)()
    phone.settle()
    assert game.reopened().last.number == 0
    phone.tap(main)
    assert game.reopened().last.number == 1
