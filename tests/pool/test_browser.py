from lonegeneral.play import pool
from lonegeneral.play.session import Session
from lonegeneral.rules.pool.setting import Profile
from lonegeneral.rules.pool.state import PoolSetup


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


def test_a_whole_game_takes_two_taps_an_exchange(phone):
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
