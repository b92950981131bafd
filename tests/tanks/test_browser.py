from lonegeneral.play.session import Session
from lonegeneral.play.tanks import platoon_shelf, tanks_setup
from lonegeneral.rules.tanks.orders import parse_order
from tests.browser import PHONE
from tests.replay import assert_same_under_cpython
from tests.tanks.test_telling import FIREFLIES, leader_lost

HEX_ON_SCREEN = """hex => {
  const map = document.getElementById("map");
  const [x, y] = JSON.parse(map.dataset.map).hexes[hex];
  const point = new DOMPoint(x, y).matrixTransform(map.getScreenCTM());
  return [point.x, point.y];
}"""


def touch(player, spot):
    player.page.touchscreen.tap(*player.page.evaluate(HEX_ON_SCREEN, spot))
    player.settle()


def give(player, game, order):
    """Give an order as a thumb would: on the map, and then with the button."""
    page = player.page
    if order.verb == "smoke":
        player.tap(page.locator("#smoke"))
    if order.verb != "done":
        touch(
            player,
            order.what if order.verb in ("move", "smoke") else game.state.tank(order.what).at,
        )
    player.tap(page.locator(f'.dock button[value="{order}"]'))


def test_the_tutorial_is_played_to_its_end_on_a_phone(phone, store):
    phone.open("/new/tanks?name=lesson&seed=3")
    phone.page.locator('[name="bot"][value="2"]').check()
    phone.tap("Start the battle")
    lessons, checked = [], set()
    game = Session.named(store, "lesson")
    while not game.over:
        phone.assert_fits()
        if game.prompt.id not in checked:
            checked.add(game.prompt.id)
            phone.assert_accessible()
        while phone.page.locator(".note").count():
            lessons.append(phone.text(".note h2"))
            phone.tap(phone.page.locator("[data-dismiss]").first)
        answer = game.runner.suggest(game.last)
        if game.prompt.id == "model":
            touch(phone, game.state.tank(answer).at)
        elif game.prompt.id == "dice":
            phone.tap(phone.page.locator(f'.dock button[value="{answer}"]'))
        else:
            give(phone, game, parse_order(answer))
        before, game = game.last.number, game.reopened()
        assert game.last.number == before + 1
    assert {"The command track", "On the track: you choose", "Shots"} <= set(lessons)
    assert game.over.reason in phone.text(".dock")
    assert "Boldness" in phone.text(".afterwards")
    phone.assert_fits()
    phone.assert_accessible()
    phone.tap("Read the report")
    assert phone.page.locator("svg.tank-map").count() == game.state.field.turn + 1
    assert_same_under_cpython(store, "tanks --scenario crossroads --bot 2")


def ready_to_move(store):
    game = Session.create(store, "tanks", "raid", tanks_setup(store, "meeting"), 1, True, True)
    while game.state.field.side:
        game.act(game.prompt.options[0].value, "2C" if not game.last.number else "3C", "0/2")
    game.act("Brick", "5H", "3", "3/0")
    return game


def test_a_move_is_made_and_turned_by_keyboard_alone(desktop, store):
    game = ready_to_move(store)
    desktop.open(f"/games/{game.header.id}")
    desktop.page.locator("#map").focus()
    for key in ("ArrowRight", "ArrowUp", "e", "e", "q"):
        desktop.page.keyboard.press(key)
    desktop.assert_fits()
    desktop.page.keyboard.press("Enter")
    desktop.settle()
    assert game.reopened().last.action == "move D9 NE"
    assert desktop.page.evaluate("document.activeElement.id") == "map"


def test_a_replay_ends_with_every_tank_in_view(new_player, store):
    game = Session.create(store, "tanks", "raid", tanks_setup(store, bots=["1"]), 3)
    with new_player(PHONE, "dark", motion="no-preference") as player:
        player.open(f"/games/{game.header.id}")
        player.page.wait_for_selector("#map.replaying")
        touch(player, "E1")
        assert player.page.locator("#tanks-layer .placed-tank:visible").count() == 8
        assert player.page.locator("#earlier .placed-tank:visible").count() == 0
        player.assert_accessible()


def test_the_workshop_prices_a_platoon_as_it_is_built(phone):
    phone.open("/tanks/platoon")
    before = phone.text("#total")
    phone.page.get_by_label("Tank 5").last.select_option("Heavy")
    phone.page.wait_for_selector("#price-4 b")
    assert int(phone.text("#total").split()[0]) > int(before.split()[0])
    phone.assert_accessible()
    phone.tap("Store the platoon")
    assert "1st Platoon" in phone.text(".stock")


def test_the_lab_simulates_a_scenario(desktop):
    desktop.open("/lab/tanks?games=3&scenario=skirmish")
    desktop.assert_accessible()
    desktop.tap("Simulate")
    desktop.page.wait_for_selector("text=Skirmish, 3 simulated games")


def test_a_lost_leader_and_the_question_can_be_read_after_a_reload(phone, store):
    game = leader_lost(store)
    phone.open(f"/games/{game.header.id}")
    assert "That costs Amber the leader" in phone.text("#brief")
    assert phone.text(".asked") == "Amber: which tank activates?"
    phone.assert_fits()
    phone.tap("Recap")
    assert "That costs Amber the leader" in phone.text("#recap")


def test_the_last_go_is_played_before_its_result_and_the_battle_replays(new_player, store):
    game = leader_lost(store)
    game.auto()
    game.undo()
    with new_player(PHONE, motion="no-preference") as player:
        player.open(f"/games/{game.header.id}")
        game.redo()
        player.page.wait_for_selector(".result", state="attached")
        during = player.page.evaluate(
            "[map.matches('.replaying'), document.querySelector('.play').innerText]"
        )
        assert during[0]
        assert not {game.header.progress, game.over.reason} & set(during[1].splitlines())
        player.page.get_by_role("link", name="Replay it").wait_for()
        assert game.over.reason in player.text(".dock")
        player.tap("Replay it")
        player.tap("Next go")
        assert player.text("h1").startswith("Go 1 of")
        player.tap("Pick a turn")
        player.tap("The last go")
        player.page.locator(".captions").get_by_text("Victory for").wait_for()
        player.assert_fits()
        player.assert_accessible()


def test_a_platoon_stays_chosen_and_its_tanks_are_told_apart(phone, store):
    platoon_shelf(store).put("Guards", FIREFLIES.with_designs())
    phone.open("/tanks/workshop")
    phone.tap("Fight with Guards")
    assert phone.page.locator("[name=scenario]:visible").count() == 1
    phone.page.locator('[name="bot"][value="2"]').check()
    phone.tap("Start the battle")
    names = phone.page.locator(".roster button > span")
    fits = names.evaluate_all("all => all.map(e => e.scrollWidth <= e.clientWidth)")
    assert len(fits) > 4 and all(fits)  # the bot may go first, and knock a tank out
    phone.assert_fits()
