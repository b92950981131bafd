"""Every form in the app, through a reload, Back, a refusal and a double tap."""

import re
import shutil
import time
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect
from starlette.routing import Match

from lonegeneral.armies.reading import read_army
from lonegeneral.engine.commands import Do
from lonegeneral.engine.errors import InputError
from lonegeneral.play.armies import add_army
from lonegeneral.play.backups import back_up
from lonegeneral.play.editor import works
from lonegeneral.play.own_content import add_file
from lonegeneral.play.photographs import Album
from lonegeneral.play.reports import journal
from lonegeneral.play.session import Session
from lonegeneral.saves.store import Store
from lonegeneral.web import once
from scripts.harness import SAMPLES, exported, fill_shelves, imported, new_game
from tests.browser import PATIENCE_MS, spot_on, start_an_endless_run
from tests.games import pool_game, sql
from tests.pictures import jpeg
from tests.web.test_every_page import ONE_OF_EACH, crawl, play_on

MAIN = ".dock .primary"
BETWEEN_TAPS_MS = 270
LIST = "++ Mine [GF 50pts] ++\n\nScouts [5] Q4+ D4+ | 50pts | Fast\n5x Knife (A1)\n"
# No link leads to these. A code on the computer's screen does, and a run's own form.
UNLINKED = {"/pair/{code}", "/lab/jobs/{job}", "/phone"}
ASKED_BY_SCRIPT = {
    "/new/campaign/look",
    "/games/{game}/report/pictures.zip",
    "/games/{game}/short-report/pictures.zip",
}

_IS_ANSWERED = """async () => !(await import("/static/taps.js")).isBusy()
  && document.readyState === 'complete'"""
_FORMS = """() => [...document.querySelectorAll('#page form[method=post]')].map((form) => [
    new URL(form.getAttribute('action') ?? '', location.href).pathname,
    form.closest('dialog')?.id ?? '',
    [...form.elements].find((e) => e.name && e.type != 'hidden')?.name ?? ''])"""
_FIELDS = """(form) => [...form.elements].filter((e) => e.name && e.matches(
    'select, textarea, input:not([type=hidden], [type=file])'))"""
_VALUES = f"""(form) => ({_FIELDS})(form).map((e) => [e.name, e.value, e.checked ?? null])"""
_CHANGE_ALL = f"""(form) => {{
  for (const e of ({_FIELDS})(form).filter((e) => !e.disabled)) {{
    if (e.options) e.value = [...e.options].findLast((o) => !o.disabled)?.value;
    else if (e.type == 'checkbox') e.checked = !e.checked;
    else if (e.type == 'radio') e.checked = true;
    else e.value = e.inputMode == 'numeric' ? '3' : e.value + 'Zed';
    for (const name of ['input', 'change']) e.dispatchEvent(new Event(name, {{bubbles: true}}));
  }}
}}"""
_MAIN_BUTTON = """(form) => {
  const buttons = [...form.elements].filter((e) => e.type == 'submit' && !e.disabled && !e.hidden);
  const button = buttons.find((e) => e.matches('.primary')) ?? buttons[0];
  for (let e = button; e; e = e.parentElement) if (e.matches('details')) e.open = true;
  const sheet = button?.closest('dialog');
  if (sheet && !sheet.open) sheet.showModal();
  form.noValidate = true;
  return button;
}"""


@pytest.fixture
def refusing(monkeypatch):
    """While this list holds something, every POST is refused."""
    answer, switch = once.Answers._answer, []

    async def refuse(self, request, work):
        if switch:
            raise InputError("Refused on purpose.")
        return await answer(self, request, work)

    monkeypatch.setattr(once.Answers, "_answer", refuse)
    return switch


def furnish(store, tmp_path):
    """Something of everything that has a form."""
    fill_shelves(store)
    for kind, sample in ONE_OF_EACH.items():
        play_on(new_game(store, kind, SAMPLES[sample], 2), 0 if kind == "campaign" else 2)
    new_game(store, "table", SAMPLES["campaign-original"], 2).act(Do("table"), Do("down", ("1",)))
    for system in ("warband", "platoon"):
        new_game(store, system, SAMPLES[f"campaign-{system}"], 2).act("1")
    Album(Session.named(store, "pool")).add(jpeg(), "It")
    new_game(store, "ended", SAMPLES["battle-original"], 2).auto()
    for name in ("deleted", "damaged", "carried"):
        pool_game(store, name).act("")
    imported(away := Store(tmp_path / "away"), exported(store, Session.named(store, "carried")))
    Session.named(away, "carried").act("1")
    imported(store, exported(away))
    add_file(store, "traits", "mine.toml", b"", replacing=False)
    for outline in works.OUTLINES.values():
        works.create(store, outline, "Mine", next(iter(outline.starters(store))))
    back_up(store)
    sql(store, "UPDATE games SET deleted = updated WHERE name = 'deleted'")
    damaged = Session.named(store, "damaged").header.id
    sql(store, "UPDATE steps SET rolls = '' WHERE game = ? AND number = 0", damaged)
    sql(store, "UPDATE games SET updated = 'x' WHERE id = ?", damaged)


def route_of(app, path):
    scope = {"type": "http", "method": "POST", "path": path}
    return next(route.path for route in app.routes if route.matches(scope)[0] == Match.FULL)


def double_tap(player, button, across=0.5):
    """The second tap comes on the next screen. The clock stands still, however slow that is."""
    page, spot = player.page, spot_on(button, across)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)  # it cannot pause in the past
    try:
        page.mouse.click(*spot)
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not is_answered(page):
            assert time.monotonic() < deadline, "the first tap was never answered"
            page.wait_for_timeout(20)
        page.clock.run_for(BETWEEN_TAPS_MS)
        page.mouse.click(*spot)
    finally:
        page.clock.resume()
    player.settle()


def is_answered(page):
    with suppress(Error):  # the page is being replaced
        return page.evaluate(_IS_ANSWERED)


def take_through(player, refusing, link, number):
    page = player.page
    form = page.locator("#page form[method=post]").nth(number)

    def load(step):
        step()
        page.wait_for_load_state()
        return form.evaluate(_VALUES)

    served = load(lambda: player.open(link))
    form.evaluate(_CHANGE_ALL)
    changed = form.evaluate(_VALUES)
    if served:
        assert changed != served or len(served) == 1, "nothing could be changed"
        assert load(page.reload) == changed, "a reload"
        player.open("/static/icon.svg")
        assert load(page.go_back) == changed, "Back"

    button = form.evaluate_handle(_MAIN_BUTTON).as_element()
    if button is None:  # all its buttons are switched off, as Undo is at the start
        return
    refusing.append(True)
    button.evaluate("(button) => button.click()")
    expect(page.locator("#toast, #error").filter(has_text="Refused on purpose")).to_have_count(1)
    refusing.clear()
    assert form.evaluate(_VALUES) == changed, "a refusal"

    page.evaluate("localStorage.clear()")
    load(page.reload)
    button, posts = form.evaluate_handle(_MAIN_BUTTON).as_element(), []
    if not button.is_visible():  # a script shows it, as a card's rank once its suit is picked
        return

    def count(request):
        posts.extend([request] if request.method == "POST" else [])

    page.on("request", count)
    double_tap(player, button)
    page.remove_listener("request", count)
    assert len(posts) == 1, "a double tap"


@pytest.mark.only_on("server", reason="it patches the server to refuse, and counts HTTP requests")
def test_every_form_through_reload_back_a_refusal_and_a_double_tap(
    phone, client, store, tmp_path, refusing
):
    furnish(store, tmp_path)
    found = {}
    odd = add_army(store, read_army(LIST.replace("Fast", "Quaint"))).key
    for link in [*crawl(client, "/"), f"/armies/trait?army={odd}&trait=Quaint"]:
        if 'method="post"' in client.get(link).text:
            phone.open(link)
            for number, (path, sheet, field) in enumerate(phone.page.evaluate(_FORMS)):
                sheet = re.sub(r"\d+|(?<=-)[0-9a-f]{12}", "", sheet)
                found.setdefault((route_of(client.app, path), sheet, field), (link, number))
    posts = {route.path for route in client.app.routes if "POST" in getattr(route, "methods", ())}
    assert posts - UNLINKED - ASKED_BY_SCRIPT - {route for route, _, _ in found} == set()
    faults = []
    shutil.copytree(store.home, tmp_path / "furnished")
    for key, (link, number) in found.items():
        shutil.copytree(tmp_path / "furnished", store.home, dirs_exist_ok=True)
        try:
            take_through(phone, refusing, link, number)
        except (AssertionError, Error) as error:
            faults.append(f"{key} at {link}: {error}")
        refusing.clear()
        if "/lab/jobs/" in phone.page.url:
            phone.page.request.post(phone.page.url)  # cancel the run
        phone.page.evaluate("localStorage.clear()")
    assert not faults, "\n".join(faults)


def token_in(page):
    return re.search(r'name="once" value="(\w+)"', page.text)[1]


def test_a_repeated_request_gets_the_first_answer_and_a_new_one_does_not(cli, client):
    def start(token):
        fields = {"once": token, "goal": "8"}
        return client.post("/new/pool", data=fields, follow_redirects=False).headers["location"]

    token = token_in(client.get("/new/pool"))
    assert start(token) == start(token) != start(token_in(client.get("/new/pool")))
    assert len(cli.json("games")) == 2


def test_a_second_tap_on_a_slow_import_is_told_what_the_first_did(phone, store, tmp_path):
    file = tmp_path / "raid.json"
    file.write_bytes(exported(pool_game(Store(tmp_path / "away")).store))
    phone.open("/saves")
    phone.page.set_input_files("[type=file]", file)
    answers = phone.page.evaluate(
        """() => Promise.all([1, 2].map(() => fetch("/saves/import", {
            method: "POST", headers: {Prefer: "return=minimal"},
            body: new FormData(document.querySelector("[type=file]").form),
        }).then((answer) => answer.status)))"""
    )
    phone.open("/saves")  # where the answers lead
    assert (answers, 'Imported "raid"' in phone.text(".notice")) == ([204, 204], True)


def write_a_note(player, text):
    player.tap("Menu")
    player.tap("Write a note")
    player.page.locator("#do-note textarea").fill(text)


def notes(game):
    return [entry.text for entry in journal(game.reopened()) if entry.kind == "note"]


@pytest.mark.parametrize("then", ["wait", "tap again", "restart and reload"])
@pytest.mark.only_on("server", reason="it drops HTTP answers and restarts the server")
def test_a_note_whose_answer_was_lost_is_saved_once(phone, served, store, then):
    game = pool_game(store)
    phone.open(f"/games/{game.header.id}")
    write_a_note(phone, "Once")

    def lose_the_answer(route):
        route.fetch(max_redirects=0)
        route.abort()

    if then != "wait":
        phone.page.route("**/seen", lambda route: route.abort())
    phone.page.route(f"**/{game.header.id}", lose_the_answer, times=1)
    phone.tap("Save the note")
    if then == "tap again":
        phone.tap("Save the note")
    elif then == "restart and reload":
        served.stop()
        served.start()
        phone.page.unroute("**/seen")
        phone.page.reload()
    expect(phone.page.locator("#do-note textarea")).to_have_value("", timeout=15_000)
    assert "not applied" not in phone.text("#toast")
    assert notes(game) == ["Once"]


def test_an_unsaved_note_outlives_a_move_and_a_pick_does_not(phone, store):
    game = pool_game(store, real_dice=True)
    game.act("", "2")
    phone.open(f"/games/{game.header.id}")
    phone.tap("Enter faces")
    phone.page.locator("[name=face-1][value='3']").check()
    phone.tap(phone.page.locator("#faces [data-close]"))
    write_a_note(phone, "Half a thought")
    phone.tap(phone.page.locator("#do-note [data-close]"))
    phone.tap("Undo")
    phone.tap("Redo")
    assert phone.page.locator("#do-note textarea").input_value() == "Half a thought"
    assert not phone.page.locator("#faces :checked, dialog[open]").count()


def test_a_preview_outlives_a_refusal_and_a_reload_and_back_finds_the_list(phone, cli):
    phone.open("/armies/add")
    phone.page.locator("textarea").fill(LIST)
    phone.tap("Preview")
    phone.page.get_by_label("Name", exact=True).fill("-")
    phone.tap(phone.page.locator("button.primary"))
    assert "standard input" in phone.text("#error")
    phone.page.reload()
    expect(phone.page.get_by_label("Name", exact=True)).to_have_value("-")
    phone.page.go_back()
    expect(phone.page.locator("textarea")).to_have_value(LIST)
    phone.page.go_forward()
    phone.page.get_by_label("Name", exact=True).fill("Scouts")
    phone.tap(phone.page.locator("button.primary"))
    assert cli.json("army", "show", "Scouts")["models"] == 5
    phone.open("/armies/add")
    expect(phone.page.locator("textarea")).to_have_value("")


def test_an_editor_s_rows_outlive_a_reload_until_it_is_started_afresh(phone):
    phone.open("/forces")
    fields = phone.page.locator("#page input")
    count = fields.count()
    phone.tap(phone.page.get_by_role("button", name=re.compile("^Add")).first)
    fields.filter(visible=True).first.fill("Reds")
    more = fields.count()
    phone.page.reload()
    assert count < more == fields.count()
    expect(fields.filter(visible=True).first).to_have_value("Reds")
    phone.tap("Start afresh")
    expect(fields).to_have_count(count)


@pytest.mark.only_on("server", reason="it stops the clock, and the site's tab is shared")
def test_a_thumb_that_comes_down_again_does_not_roll_the_dice(phone, store):
    game = pool_game(store)
    phone.open(f"/games/{game.header.id}")
    double_tap(phone, phone.page.locator(MAIN), across=0.1)
    assert game.reopened().last.number == 1


@pytest.mark.only_on("server", reason="it holds up an HTTP request")
def test_slow_work_shows_that_it_is_busy(phone):
    phone.open("/new/pool")
    held = []
    phone.page.route("**/new/pool", lambda route: held.append(route), times=1)
    phone.page.locator("form button.primary").first.click()
    expect(phone.page.locator("#busy")).to_have_text("Working…")
    held[0].continue_()
    phone.page.wait_for_url("**/games/*")


def test_cancel_stays_under_the_pointer_and_run_another_remembers(desktop):
    start_an_endless_run(desktop, seed=77)
    cancel = desktop.page.get_by_role("button", name="Cancel").element_handle()
    live = desktop.page.locator("[data-live] > *").first.element_handle()
    live.wait_for_element_state("hidden")  # replaced by a fresher one
    cancel.click(delay=900)
    desktop.settle()
    assert "was cancelled" in desktop.text()
    desktop.tap("Run another")
    expect(desktop.page.locator("[name=seed]")).to_have_value("77")


def test_a_second_screen_sees_a_rename_and_a_game_brought_back(phone, cli, store):
    game = pool_game(store)
    game.act(Do("note", ("x",)))
    phone.open(f"/games/{game.header.id}")
    for command, shown in [
        (("rename", "raid", "Sortie 12"), "Sortie 12"),
        (("delete", "Sortie 12"), "That did not work"),
        (("undelete", "Sortie 12"), "Sortie 12"),
    ]:
        cli(*command)
        expect(phone.page.locator("h1")).to_have_text(shown, timeout=15_000)


def test_a_download_says_what_it_left_out(phone, store):
    pool_game(store)
    sql(store, "UPDATE steps SET state = ''")
    phone.open("/saves")
    with phone.page.expect_download() as saved:
        phone.tap("Export everything")
    assert saved.value.suggested_filename.startswith("lonegeneral-")
    assert '"raid" is damaged' in phone.text("#toast")
