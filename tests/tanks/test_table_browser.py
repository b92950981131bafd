"""The tank battle with miniatures, under a thumb."""

import random
import re
from dataclasses import replace

import pytest

from lonegeneral.engine.commands import Do
from lonegeneral.play.session import Session
from lonegeneral.play.tanks import tanks_setup
from lonegeneral.rules.tanks.events import Fired
from lonegeneral.rules.tanks.platoons import Member, Platoon
from lonegeneral.rules.tanks.scale import Scale
from lonegeneral.rules.tanks.table.questions import read_call
from tests.replay import assert_same_under_cpython

CROWD = [
    Platoon(side, tuple(Member(f"{side[:18]} tank{n}", "Light") for n in range(8)))
    for side in ("Worshipful Westmorlanders"[:24], "Magnificent Mamelukes")
]


def press(player, answer):
    player.tap(player.page.locator(f'.dock button[value="{answer}"]'))


def shoot(player, order, call):
    """From the tap on the target to the one that fires. It gives the odds on that button."""
    press(player, order)
    player.assert_fits()
    for name, value in (("range", read_call(call).band), ("armour", read_call(call).armour)):
        chip = player.page.locator(f'[name="{name}"][value="{value}"]')
        if not chip.is_checked():
            player.tap(chip)
    odds = player.text(f'.dock button[value="{call}"] small')
    press(player, call)
    return odds


def ready_to_fire(store, real_dice, platoons=CROWD):
    setup = tanks_setup(store, None, platoons, scale=Scale())
    game = Session.create(store, "tanks", "g", setup, 1, True, True)
    game.act(game.prompt.options[1].value, "2H", "3", "3/0")
    if not real_dice:
        game.act(Do("dice", ("app",)))
    return game


@pytest.mark.parametrize(("real_dice", "taps"), [(False, 4), (True, 5)])
def test_the_most_awkward_shot_takes_at_most_five_taps(phone, store, real_dice, taps):
    game = ready_to_fire(store, real_dice)
    phone.open(f"/games/{game.header.id}")
    phone.assert_fits()
    odds = shoot(phone, game.prompt.options[5].value, "long rear cover aimed")
    if real_dice:
        phone.assert_fits()
        phone.assert_accessible()
        assert "Boom" in phone.text('[value="6,2"]')
        press(phone, "6,2")
    assert phone.taps == taps
    (fired,) = (e for e in game.reopened().events() if isinstance(e, Fired))
    assert (fired.shot.range, fired.shot.arc, fired.shot.aimed) == (8, "rear", True)
    assert odds.startswith(f"{fired.shot.hit_chance:.0%} hit")
    assert fired.shot.target in phone.text(".latest")
    assert not real_dice or "explodes" in phone.text(".latest")
    phone.assert_fits()


def test_a_whole_table_battle_is_played_on_a_phone(phone, store):
    phone.open("/new/tanks?name=g&seed=5")
    phone.tap(phone.page.locator('[name="miniatures"][value="1"]'))
    phone.tap(phone.page.locator('[name="unit"][value="cm"]'))
    phone.page.fill('[name="length"]', "5")
    phone.tap("Start the battle")
    assert "40 by 55 cm" in phone.text(".laying")
    game, chance, seen, shots = Session.named(store, "g"), random.Random(1), set(), []
    while not game.over:
        phone.assert_fits()
        if (due := game.prompt.id) not in seen:
            seen.add(due)
            phone.assert_accessible()
        answer, taps = game.prompt.default or game.prompt.options[0].value, phone.taps
        if answer.startswith("fire "):
            armour, aimed = chance.choice(("side", "rear")), " aimed" * (game.state.actions > 1)
            shoot(phone, answer, f"short {armour}{chance.choice(('', ' cover'))}{aimed}")
            shots.append(phone.taps - taps)
        else:
            press(phone, answer)
        before, game = game.last.number, game.reopened()
        assert game.last.number > before
    assert {"model", "dice", "order", "flag"} <= seen
    assert len(shots) > 3 and max(shots) <= 5
    assert game.over.reason in phone.text(".dock")
    phone.assert_fits()
    phone.tap("Read the report")
    assert phone.page.locator("svg.table-map").count() == game.state.field.turn + 1
    assert_same_under_cpython(store, "tanks --miniatures --scale 5cm")


def test_a_half_called_shot_outlives_a_reload_and_the_app_is_corrected(phone, store):
    game = ready_to_fire(store, False)
    phone.open(f"/games/{game.header.id}")
    press(phone, game.prompt.options[0].value)
    phone.tap(phone.page.locator('[name="armour"][value="side"]'))
    phone.page.reload()
    phone.page.locator('[value="short side"]').wait_for()
    phone.assert_accessible()
    phone.tap("No shot")
    phone.tap("Correct")
    phone.tap(phone.page.locator('[data-open="correct-3"]'))
    phone.assert_accessible()
    phone.tap("Gun damage")
    assert "gun hit" in phone.text(".platoons")
    phone.tap("End its go")
    phone.assert_fits()
    led = game.state.table.led
    phone.tap(phone.page.locator('.dock .near[aria-pressed="true"]').first)
    state = game.reopened().state
    assert (state.tanks[2].damage, len(state.table.led)) == ("gun", len(led) - 1)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_reference_and_the_map_print_on_one_page_each(browser, served, store, paper):
    setups = [
        tanks_setup(store, "bring-her-home", scale=Scale(12.25, "cm")),
        tanks_setup(store, "three-bridges", scale=Scale()),
        replace(tanks_setup(store, None, CROWD), scale=Scale()),
    ]
    with browser.new_context(base_url=served.url) as context:
        page = context.new_page()
        for setup in setups:
            game = Session.create(store, "tanks", None, setup, 1)
            for sheet in ("reference", "map"):
                page.goto(f"/games/{game.header.id}/tank-sheets/{sheet}")
                margin = dict.fromkeys(("top", "bottom", "left", "right"), "12mm")
                pdf = page.pdf(format=paper, margin=margin)
                assert len(re.findall(rb"/Type /Page\b", pdf)) == 1, (setup.scenario.title, sheet)
        page.goto(f"/games/{game.header.id}/tank-sheets/cards")
        assert page.locator(".tank-card").count() == 16
