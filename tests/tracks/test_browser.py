import pytest

from lonegeneral.engine.commands import Do
from lonegeneral.play.session import Session
from lonegeneral.play.tracks import shelf
from lonegeneral.rules.tracks.forces import Forces, SideSetup, UnitSetup
from tests.replay import assert_same_under_cpython
from tests.tracks.games import FORCES


def company(units, models):
    sides = [
        SideSetup(
            side,
            tuple(
                UnitSetup(
                    f"Platoon {u}", tuple(f"{side} {u}{m}" for m in range(models)), "networked"
                )
                for u in range(units)
            ),
        )
        for side in ("Red", "Blue")
    ]
    return Forces(tuple(sides), first="Red")


def sit_down(player, store, forces=FORCES, real=False):
    session = Session.create(store, "tracks", None, forces, 5, real, real)
    player.open(f"/games/{session.header.id}")
    return session


def chip(player, name, value):
    player.tap(player.page.locator(f'[name="{name}"][value="{value}"]:visible'))


def test_a_game_from_the_home_page_takes_one_or_two_taps_an_activation(phone, store):
    phone.open("/")
    phone.tap("One evening with miniatures")
    phone.tap("Activate your models")
    phone.assert_accessible()
    phone.tap(phone.page.get_by_text("Name and seed"))
    phone.page.get_by_label("Seed").fill("5")
    phone.tap("Start the game")
    counts = set()
    while "Turn 1," in phone.text(".heading"):
        before = phone.taps
        phone.tap(phone.page.locator(".roster button:enabled").first)
        phone.assert_fits()
        if phone.page.locator(".dice-choice").count():
            assert "turnover" in phone.text(".dice-choice")
            phone.tap("3 dice")
        assert phone.page.locator(".roster").is_visible()
        counts.add(phone.taps - before)
    assert counts == {1, 2}
    phone.assert_accessible()
    for button in ("Menu", "End or concede", "Victory to Blue"):
        phone.tap(button)
    assert "Victory to Blue." in phone.text(".dock")
    assert_same_under_cpython(store, "tracks")


@pytest.mark.parametrize(("units", "models"), [(2, 5), (4, 5), (6, 5), (2, 12)])
def test_several_units_a_side_need_no_scrolling(phone, store, units, models):
    session = sit_down(phone, store, company(units, models), real=True)
    phone.assert_fits()
    session.act("Red 00", "2S", "1/0", "Red 01", "9S", "1,1,5,3,9")
    phone.page.reload()
    assert "passes to Blue" in phone.text(".news")
    phone.assert_fits()


def test_a_real_card_is_two_taps_and_a_real_roll_is_one(phone, store):
    session = sit_down(phone, store, real=True)
    phone.tap("Anvil")
    chip(phone, "suit", "S")
    phone.assert_fits()
    phone.tap("7 of spades")
    phone.assert_fits()
    phone.assert_accessible()
    phone.tap("1 success, 2 failures")
    assert (phone.taps, session.reopened().state.field.last.turnover) == (4, True)
    phone.tap("Cobra")
    phone.tap("Joker")
    assert "Joker out" in phone.text(".status")
    assert "turnover" not in phone.text(".outcome-pad")


def test_the_aids_give_a_result_and_offer_to_remove_the_dead(phone, store):
    session = sit_down(phone, store, real=True)
    phone.tap("Leader")
    chip(phone, "led", "Anvil")
    phone.tap("Done")
    phone.tap("Attack")
    chip(phone, "shot", "aimed")
    phone.page.get_by_text("Target: 17% killed").wait_for()
    phone.assert_accessible()
    phone.tap("Roll the attack")
    chip(phone, "face-1", 6)
    chip(phone, "face-2", 2)
    assert "aimed shot −1" in phone.text(".event")
    phone.assert_fits()
    phone.tap("Remove Cobra")
    phone.tap("Morale")
    phone.tap(phone.page.locator("#pick-morale").get_by_role("button", name="Anvil"))
    phone.tap("2 successes, 1 failure")
    assert "Needs 3+ (leader +1)" in phone.text(".event")
    assert [model.name for model in session.reopened().state.field.models_of(1)] == ["Dingo"]


def test_forces_are_built_in_a_form_stored_and_played(phone, store):
    phone.open("/forces")
    page = phone.page
    page.locator("[name=s0-u0-gear]").select_option("revolutionary")
    chip(phone, "s0-u0-suit", "C")
    page.locator("[name=s0-u0-own-quality]").first.select_option("2")
    phone.tap("Add a unit")
    phone.tap("Take out model 3")
    page.locator("[name=s1-u0-model]").first.fill("Red 1")
    phone.tap("Save the line-up")
    assert 'Two models are called "Red 1"' in phone.text("#toast")
    page.locator("[name=s1-u0-model]").first.fill("Osprey")
    phone.assert_accessible()
    phone.tap("Save the line-up")
    phone.tap("Start the game")
    forces = shelf(store).get("Red v Blue")
    assert [len(unit.models) for unit in forces.units] == [2, 3, 3]
    assert (forces.units[0].track, forces.units[0].model_quality) == (("H", "C"), {"Red 1": 2})
    assert Session.named(store, "Red against Blue").setup == forces


def test_the_longest_names_and_news_still_fit(phone, store):
    sides = [
        SideSetup(side * 40, (UnitSetup("M" * 40, tuple(f"{side * 39}{n}" for n in range(8))),))
        for side in "WM"
    ]
    forces = Forces(tuple(sides), "W" * 40, harsh_turnovers=True)
    session = sit_down(phone, store, forces, real=True)
    ours, theirs = (side.models[0] for side in sides)
    shot = Do("shoot", (ours, theirs, "long cover aimed +9 target-1"))
    for action in (ours, "9S", "1,1,5,3,9", shot, "6,1"):
        session.act(action)
        phone.page.reload()
        phone.assert_fits()


def test_a_sheet_opens_at_what_stands_and_saves_all_that_it_shows(phone, store):
    session = sit_down(phone, store, company(2, 2))
    for button in ("Menu", "Change suits"):
        phone.tap(button)
    chip(phone, "suit:Platoon 0 (Red)", "C")
    chip(phone, "suit:Platoon 1 (Blue)", "H")
    for button in ("Done", "Menu", "Change Quality"):
        phone.tap(button)
    assert phone.page.locator('#pick-quality [name="of:Red 01"]').input_value() == "4"
    phone.page.locator('#pick-quality [name="of:Blue 10"]').select_option("2")
    phone.assert_accessible()
    phone.tap("Done")
    session = session.reopened()
    field = session.state.field
    assert [unit.suits for unit in field.units] == [("H", "C"), ("H",), ("H",), ()]
    assert ([m.name for m in field.models if m.quality != 4], session.last.number) == (
        ["Blue 10"],
        3,
    )


def test_names_that_differ_only_at_the_end_are_told_apart(phone, store):
    sides = [
        SideSetup(
            side,
            (UnitSetup("A", tuple(f"{side} Heavy Weapons Guardsman {n}" for n in "12345678")),),
        )
        for side in ("Red", "Blue")
    ]
    sit_down(phone, store, Forces(tuple(sides), "Red"))
    names = phone.page.locator(".roster button > span")
    assert [name[-1] for name in names.all_inner_texts()] == list("12345678")
    assert names.evaluate_all("all => all.every(e => e.scrollHeight <= e.clientHeight + 2)")
    phone.assert_fits()


def test_the_builder_outlives_a_reload_and_a_line_up_lets_go_of_a_file(phone, store):
    phone.open("/forces")
    phone.tap("Add a unit")
    phone.page.locator("[name=s0-u1-gear]").select_option("revolutionary")
    chip(phone, "s0-u1-suit", "C")
    phone.page.reload()
    phone.tap("Save the line-up")
    assert shelf(store).get("Red v Blue").units[1].track == ("H", "C")
    file = {"name": "f.toml", "mimeType": "text/plain", "buffer": b"?"}
    phone.page.locator("[name=file]").set_input_files(file)
    assert phone.page.locator("[name=forces]:checked").count() == 0
    chip(phone, "forces", "warbands")
    phone.tap("Start the game")
    assert "Gate Watch" in phone.text()
