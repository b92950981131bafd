"""Making things on a phone, with no TOML in sight."""

import re

from playwright.sync_api import expect

from lonegeneral.play import pool
from lonegeneral.play.session import Session
from lonegeneral.saves.store import Store
from scripts.harness import imported
from tests.pool.test_browser import play_to_the_end


def fill(player, button="Save", **values):
    """Each value by its label: text, an option in a list, or True for a tick."""
    for label, value in values.items():
        field = (
            player.page.locator("main")
            .get_by_label(re.compile("^\\s*" + label.replace("_", " ")))
            .first
        )
        if value is True:
            field.check()
        elif isinstance(value, list):
            field.select_option(label=value[0])
        else:
            field.fill(value)
    player.tap(player.page.get_by_role("button", name=button, exact=True))


def go(player, *links):
    for link in links:
        named = player.page.get_by_role("link", name=re.compile(f"^{link}"))
        player.tap(named.last if link == "Done" else named.first)


def on_screen(player, spot):
    return player.page.locator("#canvas").evaluate(
        """(map, [column, row]) => {
            const [x, y] = JSON.parse(map.dataset.units);
            const at = new DOMPoint(3 * column * x, (2 * row + column % 2) * y);
            const { x: left, y: top } = at.matrixTransform(map.getScreenCTM());
            return { x: left, y: top };
        }""",
        [ord(spot[0]) - ord("A"), int(spot[1:]) - 1],
    )


def draw(player, *spots):
    """One stroke of a thumb."""
    touch = player.context.new_cdp_session(player.context.pages[0])
    for number, spot in enumerate(spots):
        kind = "touchMove" if number else "touchStart"
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [on_screen(player, spot)]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(player.page.locator("#under")).to_contain_text(f"{spots[-1]}:")
    touch.detach()


def test_a_western_is_built_checked_played_and_imported_elsewhere(phone, store, tmp_path):
    phone.open("/new/pool")
    go(phone, "Make your own", "New Deck and Pool setting")
    fill(phone, "Make it", Title="Dry Gulch")
    go(phone, "Wounds", "wound")
    fill(phone, Name="flesh wound")
    go(phone, "Done", "Actions", "Add an action")
    fill(phone, Name="shoot", It_reaches=True, Its_line="{figure} draws on {target}.")
    go(phone, "Done", "Special rules", "Add a special rule")
    fill(phone, Name="Dead Eye", In_which=["shoot"], Once=True)
    assert "When it hits (shoot), the wound is 1 step worse. Once a game." in phone.text()
    go(phone, "Done", "Figures", "Hero")
    fill(phone, Name="Gunslinger", Range="10", Fight="9", Dead_Eye=True)
    assert phone.text("#wrong-fight") == "“Fight” must be from 1 to 6, not 9."
    phone.assert_accessible()
    fill(phone, Fight="5")
    go(phone, "Henchman")
    fill(phone, Name="Outlaw")
    phone.assert_accessible()
    go(phone, "Done", "Make a scenario")
    fill(phone, "Make it", Title="Jailbreak")
    go(phone, "The table", "Hideout")
    fill(phone, Name="Jail")
    go(phone, "Done", "The objective", "Do the job")
    fill(phone, Name="Saw the bars")
    go(phone, "Add a stage")
    fill(phone, Name="Ride out", What_it=["Get figures off the table"], Where=["Camp"], Ash=True)
    go(phone, "Done")
    phone.assert_accessible()
    phone.tap("Check balance")
    expect(phone.page.locator("#result")).to_contain_text("The built-in player wins")
    go(phone, "Back to the editor")
    with phone.page.expect_download() as shared:
        phone.tap("Share")
    go(phone, "Play it")
    phone.tap(phone.page.get_by_text("Name and seed"))
    fill(phone, "Start", Name_of="noon", Seed="3")
    assert play_to_the_end(phone) > 5
    played = Session.named(store, "noon").setup
    assert [stage.zone for stage in played.scenario.stage] == ["Jail", "Camp"]
    assert played.members[0].profile.rules == ("Dead Eye",)

    imported(away := Store(tmp_path / "away"), shared.value.path().read_bytes())
    there = Session.create(away, "pool", "again", pool.setup(scenario="jailbreak", store=away), 3)
    there.auto()
    assert there.setup == played and there.over

    phone.open("/editor/pool-scenarios/jailbreak")
    phone.tap("Delete")
    phone.tap("Delete it for good")
    phone.page.locator("[type=file]").set_input_files(shared.value.path())
    phone.tap("Add it")
    expect(phone.page.locator("h1")).to_have_text("Jailbreak")


def test_a_map_is_painted_by_thumb_and_by_keys_and_then_played(phone, store):
    def brush(name):
        phone.page.get_by_role("radio", name=name).check()

    phone.open("/editor/tanks")
    fill(phone, "Make it", Title="The Ford")
    go(phone, "Goal")
    fill(phone, To_win=["Hold flags, to score points"], How_many="4")
    assert "Mark them on the map" in phone.text("#under")
    phone.assert_fits()
    phone.assert_accessible()
    brush("Water")
    draw(phone, "A5", "B5", "C5", "D5", "E5", "F5", "G5", "H5", "I5")
    brush("Road")
    draw(phone, "E3", "E7")
    draw(phone, "A1", "A3")
    phone.tap("Undo")
    draw(phone, "C9", "B8")  # a tank is dragged
    phone.page.get_by_label("Place a tank").select_option(label="Amber’s flags")
    draw(phone, "E4")
    phone.page.reload()
    phone.tap("Size")
    phone.page.get_by_label("Rows").select_option("10")
    phone.tap("Done")
    brush("Woods")
    phone.page.locator("#canvas").focus()
    for key in ("ArrowRight", "ArrowDown", "Space", "Shift+ArrowDown"):
        phone.page.keyboard.press(key)
    assert phone.text("#under") == "B3: woods"
    expect(phone.page.locator("#canvas .wet path")).to_have_count(0)
    fill(phone)
    go(phone, "Play it")
    phone.tap(phone.page.get_by_text("Name and seed"))
    fill(phone, "Start the battle", Name_of="ford", Seed="3")
    phone.page.wait_for_selector("#map")

    game = Session.named(store, "ford")
    scenario = game.setup.scenario
    assert {spot: kind for spot, kind in scenario.board.terrain.items() if kind != "open"} == (
        {f"{column}5": "water" for column in "ABCDFGHI"}
        | {f"E{row}": "road" for row in range(3, 8)}
        | {"B2": "woods", "B3": "woods"}
    )
    amber = scenario.side[0]
    assert (len(scenario.board.terrain), amber.tank[1].at, amber.goal.hexes) == (90, "B8", ("E4",))
    game.auto()
    assert game.over
