import pytest

from lonegeneral.engine.commands import Do
from lonegeneral.play import pool
from lonegeneral.play.session import Session
from lonegeneral.rules.pool.setting import Profile
from lonegeneral.rules.pool.state import PoolSetup
from tests.replay import assert_same_under_cpython


def start(player, store, setup, **options):
    game = Session.create(store, "pool", "game", setup, 3, **options)
    player.open(f"/games/{game.header.id}")


def play_to_the_end(phone):
    """Draw, and roll the usual dice. Returns the number of exchanges."""
    exchanges, phone.taps = 0, 0
    while not phone.page.locator(".dock h2").count():
        exchanges += 1
        phone.tap(phone.page.locator(".draws .primary"))
        phone.assert_fits()
        dice = phone.page.locator(".dock .dice-pad [name=answer]")
        if count := dice.count():
            phone.tap(dice.nth(min(count, 4) - 1))
            phone.assert_fits()
    return exchanges


def test_a_whole_game_takes_two_taps_an_exchange(phone, store):
    phone.open("/new/pool")
    phone.assert_accessible()
    phone.page.get_by_label("Or", exact=True).fill("7")
    phone.tap(phone.page.get_by_text("Name and seed"))
    phone.page.get_by_label("Seed").fill("3")
    phone.tap("Start")
    exchanges = play_to_the_end(phone)
    assert 7 <= exchanges < phone.taps <= 2 * exchanges
    assert phone.text(".dock h2") == "Victory"
    phone.tap("How the odds swung")
    phone.page.wait_for_selector("svg.chart")
    assert_same_under_cpython(store, "pool --goal 7")


def test_a_whole_scenario_takes_two_taps_an_exchange(phone, store):
    start(phone, store, pool.setup(scenario="toll-bridge"))
    phone.assert_accessible()
    exchanges = play_to_the_end(phone)
    assert phone.taps <= 2 * exchanges
    assert Session.named(store, "game").state.drawn == exchanges
    phone.assert_accessible()


def test_typed_and_repeated_declarations_with_real_cards_and_dice(phone, store):
    start(phone, store, pool.setup(), real_cards=True, real_dice=True)
    phone.tap("Type it")
    phone.page.get_by_label("Your figure will").fill("Ann shoots")
    phone.page.get_by_label("Or else the enemy").fill("The orc charges")
    phone.tap("Declare and draw")
    phone.tap(phone.page.get_by_role("radio", name="hearts"))
    phone.tap("7 of hearts")
    assert phone.text(".dock [value='4']").split() == ["4", "dice", "52%,", "leaves", "13"]
    phone.assert_accessible()
    phone.tap("More")
    phone.tap("11 dice")
    phone.assert_fits()
    phone.tap("No six")
    assert "The orc charges" in phone.text(".outcome")
    phone.tap("Same again")
    assert "Ann shoots" in phone.text(".stakes")
    phone.tap("Undo")
    phone.tap("Objective done")
    assert phone.text(".dock h2") == "Victory"


def test_declaring_is_tapping_a_figure_then_an_actions_target(phone, store):
    start(phone, store, pool.setup(warband="free-company", enemy="hill-raiders"))

    def pick(figure, action, target):
        phone.tap(phone.page.locator(".figure", has_text=figure))
        phone.tap(phone.page.get_by_role("group", name=action).get_by_role("link", name=target))

    pick("Isolde", "shoot", "Hask")
    assert "Needle: shoot at Isolde" in phone.text(".pair")
    pick("Hask", "strike", "Pim")
    phone.assert_fits()
    phone.tap("Draw")
    state = Session.named(store, "game").state
    assert (state.mine, state.theirs) == ("Isolde shoot Hask", "Hask strike Pim")


def test_the_advisor_is_off_until_asked_for_and_then_marks_a_button(phone, store):
    start(phone, store, pool.setup(16))
    assert not phone.page.locator(".advice").count()
    phone.tap("Advisor")
    phone.tap("Draw")
    phone.page.wait_for_selector(".dock .dice-pad .primary")
    assert "★ win" in phone.text(".dock .dice-pad .primary")
    assert "Next card locks everything" in phone.text(".advice")
    phone.assert_fits()


def test_a_house_rule_goes_onto_a_figure_of_a_new_warband(phone, store):
    phone.open("/pool/settings/fantasy")
    phone.page.get_by_label("Its name").fill("Lucky")
    phone.page.get_by_label("Trigger").select_option("moves")
    phone.page.get_by_label("Effect").select_option("dice")
    phone.assert_accessible()
    phone.tap("Add the rule")
    phone.open("/pool/warbands")
    phone.tap("New warband for The Ember Marches")
    phone.page.get_by_label("Name of the warband").fill("Mine")
    phone.tap("Add")
    phone.tap(phone.page.get_by_text("Special rules and skills"))
    phone.page.get_by_label("Lucky").check()
    phone.assert_accessible()
    phone.tap("Save the warband")
    assert pool.find_warband("Mine", store).figure[0].rules == ("Devastate", "Lucky")


def test_twelve_a_side_are_all_in_view_and_a_fight_die_shows_its_attack(phone, store):
    sides = [
        tuple(Profile(f"{name * 12} {n}", wounds=20) for n in range(12)) for name in ("Ann", "Orc")
    ]
    start(
        phone,
        store,
        PoolSetup(40, pool.find_setting("fantasy"), None, *sides, True),
        real_dice=True,
    )
    for button in ("Draw", "3 dice", "A six"):
        phone.tap(button)
    assert "strike Orc" in phone.text(".outcome")
    phone.tap("Hit")
    phone.assert_fits()
    phone.tap(phone.page.locator(".mine .figure").last)
    wide = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).length"
    assert not phone.page.locator(".side, dialog[open] .action-targets").evaluate_all(wide)


def test_a_pick_outlives_the_advisor_a_note_and_an_undone_draw(phone, store):
    start(phone, store, pool.setup(scenario="toll-bridge"))
    height = phone.page.locator(".map").bounding_box()["height"]
    phone.tap(phone.page.locator(".figure", has_text="Pim"))
    phone.tap(phone.page.get_by_role("group", name="run").get_by_role("link", name="Alder Wood"))
    for taps in (("Menu", "Advisor"), ("Menu", "Use real dice"), ("Draw", "Undo")):
        for tap in taps:
            phone.tap(tap)
        assert "Pim: run to Alder Wood" in phone.text(".pair")
    phone.page.wait_for_selector("text=To win")
    assert phone.page.locator(".map").bounding_box()["height"] > 0.95 * height


def test_the_later_of_a_typed_and_a_tapped_goal_stands(phone, store):
    phone.open("/new/pool")
    typed, tapped = phone.page.get_by_label("Or", exact=True), phone.page.get_by_label("18")
    tapped.check()
    typed.fill("7")
    phone.page.reload()
    assert (typed.input_value(), phone.page.locator(".goals :checked").count()) == ("7", 0)
    tapped.check()
    assert typed.input_value() == ""
    phone.tap(phone.page.get_by_role("button", name="Start", exact=True))
    assert "0 of 18" in phone.text(".score")


@pytest.mark.parametrize(
    "options",
    [
        {"goal": 7},
        {"scenario": "cold-start", "stats": False, "miniatures": True},
        {"goal": 12, "warband": "void-corsairs", "enemy": "salvage-crew", "special_rules": False},
    ],
)
def test_play_again_plays_the_same(phone, store, options):
    start(phone, store, pool.setup(**options), real_dice=True)
    for tap in ("Menu", "Concede", "Play again", "Start"):
        phone.tap(tap)
    phone.page.wait_for_url("**/games/*")
    second = Session.with_id(store, phone.page.url.rpartition("/")[2])
    assert (second.over, second.setup, second.last.real_dice) == (None, pool.setup(**options), True)


def test_an_unmet_goal_is_not_won_by_one_tap(phone, store):
    start(phone, store, pool.setup(5))
    phone.tap("Menu")
    assert "Objective done" not in phone.text("#menu")
    phone.tap("Call it a win")
    assert "you have 0 of 5" in phone.text("#claim")
    phone.tap("End it as a win")
    assert "You called the game won, short of its goal." in phone.text(".dock")


def test_a_skirmish_asks_for_its_end_when_every_enemy_is_out(phone, store):
    setup = PoolSetup(None, pool.find_setting("fantasy"), None, (Profile("A"),), (Profile("B"),))
    start(phone, store, setup)
    assert not phone.page.locator(".turning").count()
    Session.named(store, "game").act(Do("wounds", ("B", "3")))
    phone.page.reload()
    assert "Every enemy is out" in phone.text(".turning")
    phone.assert_fits()
    phone.tap("Objective done")
    assert phone.text(".dock h2") == "Victory"


def test_what_would_be_refused_cannot_be_picked(phone):
    phone.open("/lab/pool?scenario=last-ford&policy=banker&games=50")
    policy = phone.page.get_by_label("How many dice")
    assert (policy.input_value(), phone.page.get_by_label("Games").input_value()) == (
        "banker",
        "50",
    )
    phone.page.get_by_label("What to play").select_option("")
    assert (policy.input_value(), policy.locator(":disabled").get_attribute("value")) == (
        "",
        "banker",
    )
    phone.open("/new/pool/warbands")
    phone.page.get_by_label("Your warband").select_option("salvage-crew")
    assert phone.page.locator("[name=enemy]").input_value() == "void-corsairs"


def test_objectives_and_declarations_are_shown_whole(phone, store):
    cut = """all => all.filter(
      e => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 3).length"""
    start(phone, store, pool.setup(scenario="red-reactor"))
    assert not phone.page.locator(".track span, .pair span").evaluate_all(cut)
    game = Session.create(store, "pool", "typed", pool.setup(), 3, real_dice=True)
    game.act("The ranger climbs the broken tower and shoots the troll in its one good eye | " * 2)
    phone.open(f"/games/{game.header.id}")
    assert not phone.page.locator(".stakes, .stakes dd").evaluate_all(cut)
    phone.assert_fits()


def test_a_figure_that_is_out_keeps_its_name_in_one_piece(phone, store):
    sides = (Profile("Hask"),), (Profile("Witch"), Profile("Highwayman", wounds=1))
    start(phone, store, PoolSetup(40, pool.find_setting("fantasy"), None, *sides))
    phone.tap(phone.page.locator(".theirs .figure").last)
    phone.tap(phone.page.locator("dialog[open] summary"))
    phone.tap(phone.page.locator("dialog[open] .pad button").last)
    heights = [phone.page.locator(f".theirs .{s} .name").bounding_box() for s in ("out", "active")]
    assert heights[0]["height"] == heights[1]["height"]
    phone.assert_fits()
