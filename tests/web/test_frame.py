"""What every game gets in the browser: the home page, undo, notes, catching up, long jobs."""

import html
import re
import time

import pytest
from playwright.sync_api import expect
from starlette.testclient import TestClient

from lonegeneral.engine.commands import Do
from lonegeneral.engine.errors import InputError
from lonegeneral.play.reports import journal
from lonegeneral.web.app import create_app
from lonegeneral.web.render import elided
from tests.games import pool_game
from tests.web.jobs import brief, endless

MAIN = ".dock .primary"


def path(game):
    return f"/games/{game.header.id}"


def test_a_repeated_tap_applies_once(client, store):
    game = pool_game(store)
    tap = {"revision": game.header.revision, "command": "note", "arg": "once"}
    codes = [client.post(path(game), data=tap).status_code for _ in range(2)]
    assert (codes, game.reopened().last.number) == ([200, 409], 1)


def test_an_action_never_leads_to_another_site(client, store):
    game = pool_game(store)
    tap = {"revision": 1, "answer": "", "next": "//evil.example"}
    assert client.post(path(game), data=tap, follow_redirects=False).headers["location"] == "/"


def test_a_name_stays_text_in_a_download_s_header(client, store):
    game = pool_game(store, '../戦"; x=y')
    header = client.get(f"{path(game)}/report.md").headers["content-disposition"]
    assert header.startswith('attachment; filename="____ x_y.md"; filename*=')


def test_the_dice_page_counts_the_faces_that_were_rolled(client, store):
    pool_game(store, real_cards=True, real_dice=True).act("", "7H", "3", "6,6,2")
    page = client.get("/dice").text
    assert "Your own d6: 3 rolls" in page
    assert "0, 1, 0, 0, 0 and 2" in page


def test_games_that_share_a_seed_share_their_rolls_so_count_once(client, store):
    pool_game(store).act("", "3", "")
    alone = client.get("/dice").text
    for name in ("again", "and again"):
        pool_game(store, name).act("", "2")
    assert "d6: 3 rolls" in alone
    assert client.get("/dice").text == alone


def test_the_side_journal_has_the_newest_step_first_and_its_lines_in_order(client, store):
    game = pool_game(store)
    game.act("", "3", "", "2")
    told = sorted(journal(game), key=lambda entry: -entry.step)
    shown = re.findall(r'<p class="entry-event">(.*?)</p>', client.get(path(game)).text)
    assert len({entry.step for entry in told}) < len(told)
    assert list(map(html.unescape, shown)) == [entry.text for entry in told]


def test_rename_delete_and_bring_back(phone, store):
    pool_game(store)
    pool_game(store, "taken")
    phone.open("/")
    phone.tap("Rename, export or delete raid")
    phone.page.get_by_label("Name").fill("Taken")
    phone.tap("Rename")
    assert "already a game called" in phone.text("#error")
    expect(phone.page.get_by_label("Name")).to_have_value("Taken")
    phone.page.get_by_label("Name").fill("<i>Bridge</i>")
    phone.tap("Rename")
    phone.tap("Rename, export or delete <i>Bridge</i>")
    phone.tap("Delete")
    assert "Bridge" not in phone.text(".list")
    phone.tap("Bring it back")
    assert "<i>Bridge</i>" in phone.text(".list")


@pytest.mark.only_on("server", reason="two devices share one server")
def test_phone_laptop_and_terminal_catch_up_with_each_other(phone, desktop, cli, store):
    game = pool_game(store)
    phone.open(path(game))
    desktop.open(path(game))
    phone.tap(phone.page.locator(MAIN))
    expect(desktop.page.locator("#page")).to_have_attribute("data-revision", "2", timeout=15_000)
    cli("do", "raid", "note", "from the terminal")
    expect(desktop.page.locator("aside")).to_contain_text("from the terminal", timeout=15_000)
    expect(phone.page.locator("#page")).to_have_attribute("data-revision", "3", timeout=15_000)


def test_a_note_typed_while_the_game_moved_on_is_kept(phone, store):
    game = pool_game(store)
    phone.open(path(game))
    phone.tap("Menu")
    phone.tap("Write a note")
    phone.page.locator("#do-note textarea").fill("A long thought")
    game.act(Do("note", ("elsewhere",)))
    phone.tap("Save the note")
    assert "already moved on" in phone.text("#toast")
    phone.tap("Save the note")
    assert game.reopened().last.action == Do("note", ("A long thought",))


@pytest.mark.only_on("server", reason="it stops the server")
def test_a_tap_while_the_server_is_away_says_so_and_is_safe_to_repeat(phone, served, store):
    game = pool_game(store)
    phone.open(path(game))
    served.stop()
    phone.tap(phone.page.locator(MAIN))
    assert "safe to tap again" in phone.text("#toast")
    served.start()
    phone.tap(phone.page.locator(MAIN))
    assert (phone.text("#toast"), game.reopened().last.number) == ("", 1)


@pytest.mark.only_on("server", reason="it drops an HTTP request")
def test_a_tap_whose_answer_was_lost_is_pointed_out(phone, store):
    game = pool_game(store)
    phone.open(path(game))
    phone.page.route(f"**{path(game)}", lambda route: route.abort(), times=1)
    phone.tap(phone.page.locator(MAIN))
    game.act("")
    expect(phone.page.locator("#toast")).to_contain_text("has moved on", timeout=15_000)


@pytest.mark.only_on("server", reason="it drops HTTP requests")
def test_a_note_in_the_journal_can_be_saved_after_the_game_moved_on(phone, store):
    game = pool_game(store)
    phone.page.route("**/seen", lambda route: route.abort())
    phone.open(f"{path(game)}/journal")
    phone.page.get_by_label("Add a note").fill("Late")
    game.act("")
    phone.tap("Save the note")
    assert "already moved on" in phone.text("#toast")
    phone.tap("Save the note")
    assert "Late" in phone.text(".journal")


def test_a_double_tap_does_not_land_on_the_next_screen(desktop, store):
    game = pool_game(store)
    desktop.open(path(game))
    desktop.page.locator(MAIN).dblclick()
    desktop.settle()
    assert game.reopened().last.number == 1


def test_the_keyboard_stays_on_the_main_button(desktop, store):
    game = pool_game(store)
    desktop.open(path(game))
    desktop.page.keyboard.press("Tab")
    desktop.page.locator(MAIN).focus()
    for _ in range(4):
        desktop.page.keyboard.press("Enter")
        desktop.settle()
    assert game.reopened().last.number == 4


def test_enter_on_a_suit_enters_no_card(desktop, store):
    game = pool_game(store, real_cards=True)
    game.act("")
    desktop.open(path(game))
    desktop.page.locator("[name=suit]").first.press("Enter")
    desktop.settle()
    assert game.reopened().prompt.kind == "draw"


def test_the_home_page_comes_before_the_other_pages_code_which_follows_unasked(store):
    def paths(app):
        return {route.path for route in app.routes}

    loaded, every = [], paths(create_app(store))
    app = create_app(store, when_loaded=lambda: loaded.append(paths(app)))
    visit = {"base_url": "http://127.0.0.1", "client": ("127.0.0.1", 1)}
    assert TestClient(app, **visit).get("/").status_code == 200
    assert paths(app) < every
    with TestClient(app, **visit):
        wait_until(lambda: loaded)
    assert loaded == [every]


def start(client, work):
    async def started():
        return client.app.state.worker.start("A run", "/lab", work)

    return client.portal.call(started)


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("it never happened")


def test_a_game_goes_on_during_a_long_job_which_can_be_cancelled(client, store):
    game, job = pool_game(store), start(client, endless)
    wait_until(lambda: job.progress == 0.5)
    assert "50%" in client.get(f"/lab/jobs/{job.id}").text
    assert client.post(path(game), data={"revision": 1, "answer": ""}).status_code == 200
    assert "was cancelled" in client.post(f"/lab/jobs/{job.id}").text
    client.portal.call(job.ended)


def test_a_job_shows_its_result(client):
    job = start(client, brief)
    client.portal.call(job.ended)
    assert "done &lt;b&gt;" in client.get(f"/lab/jobs/{job.id}").text


def test_a_third_job_is_refused(client):
    start(client, endless), start(client, endless)
    with pytest.raises(InputError, match="at most 2 jobs"):
        start(client, brief)


@pytest.mark.parametrize(
    "parts",
    [("Robot Legion", ""), ("Robot Legion", " II"), ("Night raid", " (2)"), ("Sortie", "-12")],
)
def test_a_name_that_must_be_cut_keeps_no_end_but_a_whole_one(parts):
    assert tuple(re.findall(r"<span>(.*?)</span>", elided("".join(parts)))) == parts
