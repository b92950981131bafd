from xml.etree import ElementTree

from lonegeneral.engine.commands import Do
from lonegeneral.play.reports import report, report_blocks
from lonegeneral.play.session import Session
from lonegeneral.play.tanks import tanks_setup
from lonegeneral.rules.tanks.events import Taught
from lonegeneral.rules.tanks.platoons import Member, Platoon
from lonegeneral.story.blocks import Picture
from lonegeneral.story.tanks import TanksTeller
from lonegeneral.story.tanks.afterwards import afterwards
from lonegeneral.story.tanks.plain import plain_map
from tests.tanks.games import duel


def test_a_shot_is_told_with_every_modifier():
    game = duel(blue_at="E3", E3="w").activate("Anvil", 2).answer("aim Kestrel", "6,2")
    assert TanksTeller(game.rules.setup).tell(game.last.events[0]) == [
        "Anvil aims and fires at Kestrel's front from 5 hexes: 6 (die 6, gun 3, range −2, cover −1)"
        " against 4 (die 2, front armour 3, aimed shot −1). Kestrel takes gun damage (Gun −1)."
    ]


def test_boldness_and_luck_are_counted_for_each_side():
    game, events = duel(), []
    red = ["Anvil", "2H", "3", "3/0", "move E7", "fire Kestrel", "6,3", "done"]
    idle = ["Boss", "2C", "0/1", "Brick", "3C", "0/1"]
    for answer in [*red, *idle, "Kestrel", "3H", "1", "1/0", "move E4"]:
        events += game.answer(answer).last.events
    verdict, figures = afterwards(game.battlefield, events)
    rows = {row[0]: row[1:] for row in figures.rows}
    assert verdict.text.startswith("The bolder side was Red.")
    assert rows["Boldness"] == ["100%", "33%"]
    assert rows["Moves that closed in"] == ["1 of 1", "0 of 1"]
    assert rows["On the track (expected)"] == ["1 (2.2)", "1 (0.8)"]
    assert rows["Actions (expected)"] == ["3 (3.2)", "1 (0.5)"]
    assert rows["Hits (expected)"] == ["1 (0.4)", "0 (0.0)"]


def test_the_plain_map_shows_terrain_tanks_and_names():
    game = duel(E6="w", E7="~")
    lines = plain_map(game.battlefield, game.state.tanks, ["E5"]).splitlines()
    assert [line[24:31] for line in lines[9:17]] == [
        "/ @@@ \\",
        "\\_E5__/",
        "/&(K↓)\\",
        "\\_E6__/",
        "/~~~~~\\",
        "\\_E7__/",
        "/ [A↑]\\",
        "\\_E8__/",
    ]


def test_the_report_has_a_map_for_the_deployment_and_for_each_turn(store):
    game = Session.create(store, "tanks", "fight", tanks_setup(store, bots=["Cobalt"]), 3)
    game.act(Do("note", ("Hold the line.",)))
    game.auto()
    maps = [block for block in report_blocks(game) if isinstance(block, Picture)]
    assert len(maps) == game.state.field.turn + 1 == len({picture.svg for picture in maps})
    assert all(ElementTree.fromstring(picture.svg).tag.endswith("svg") for picture in maps)
    assert "> Hold the line" in report(game, "md")
    taught = [event.moment for event in game.events(Taught)]
    assert len(set(taught)) == len(taught) > 5


def test_names_stay_text_in_the_report_and_on_the_screen(store, client):
    platoon = Platoon('<i>"Guards', (Member('"><script>x'), Member("A & B's")))
    game = Session.create(store, "tanks", "fight", tanks_setup(store, platoons=[platoon]), 3)
    pages = []
    while not game.over and len(pages) < 12:
        game.act(game.runner.suggest(game.last))
        pages.append(client.get(f"/games/{game.header.id}").text)
    for page in [*pages, report(game, "html")]:
        assert "&lt;script&gt;x" in page
        assert "<script>x" not in page
        assert '<i>"' not in page
