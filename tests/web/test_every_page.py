"""Follow every link in the app, with games of every kind in play and ended."""

import html
import re

import pytest

from lonegeneral.play.session import Session
from scripts.harness import SAMPLES, fill_shelves, new_game
from tests.browser import DESKTOP, PHONE

ONE_OF_EACH = {arguments.split()[0]: name for name, arguments in reversed(SAMPLES.items())}
_VALUE = "(?<!^play)=[^&]*"
"""Each choice of `play` on the home page leads to other ways to play."""


def shape(link):
    """Links that differ only in which army, soldier or option they name are the same page."""
    path, _, query = link.partition("?")
    return re.sub(r"(?<=^/armies/)[^/]*-[^/]*|/\d+$", "*", path), re.sub(_VALUE, "", query)


def crawl(client, start, within="/", keep=lambda answer: 'id="page"' in answer.text):
    """The pages reached from `start`, whole ones unless told. Every link must answer."""
    waiting, seen, pages = [start], {shape(start)}, []
    while waiting:
        answer = client.get(link := waiting.pop())
        assert answer.status_code == 200, link
        if keep(answer):
            pages.append(link)
        for found in re.findall(r'(?:href|src|data-load)="(/[^"#]*)', answer.text):
            if shape(found := html.unescape(found)) not in seen and found.startswith(within):
                seen.add(shape(found))
                waiting.append(found)
    return pages


def play_on(game, steps):
    while steps and not game.over:
        game.act(game.runner.suggest(game.last))
        steps -= 1
    return f"/games/{game.header.id}"


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_page_of_a_game_opens_as_it_goes_on(client, store, sample):
    game = new_game(store, "g", SAMPLES[sample], 2)
    for steps in (0, 3, 6, 400 if game.rules.has_end else 20):
        url = play_on(game, steps)
        assert len(crawl(client, url, within=url)) >= 3


@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_every_page_fits_its_width_and_axe_finds_nothing_serious(
    client, store, new_player, device, scheme
):
    fill_shelves(store)
    for kind, sample in ONE_OF_EACH.items():
        play_on(new_game(store, kind, SAMPLES[sample], 2), 3)
    pages = {
        re.sub(r"/games/\w+/", "", link.partition("?")[0]): link for link in crawl(client, "/")
    }
    assert len(pages) > 35
    with new_player(device, scheme) as player:
        for link in pages.values():
            player.open(link)
            width = player.page.evaluate("document.documentElement.scrollWidth")
            assert width <= device["viewport"]["width"], link
            player.assert_accessible()


@pytest.mark.parametrize("kind", ["battle", "campaign", "tracks"])
def test_a_game_is_started_and_played_by_keyboard_alone(desktop, store, kind):
    def press_enter_on(selector):
        for _ in range(80):
            if desktop.page.evaluate("s => document.activeElement.matches(s)", selector):
                desktop.page.keyboard.press("Enter")
                return desktop.settle()
            desktop.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    desktop.open(f"/new/{kind}")
    press_enter_on("button.primary")
    desktop.page.wait_for_url("**/games/*")
    game = Session.with_id(store, desktop.page.url.rpartition("/")[2])
    presses = 0
    while presses < 12 and not game.over:
        press_enter_on(".dock button[name=answer]")
        game, presses = game.reopened(), presses + 1
        assert game.last.number == presses
