import pytest

from lonegeneral.content.files import BUILT_IN

PLATOON = 'name = "Guards"\ntank = [{ name = "Ajax", design = "Heavy" }, { name = "Bors" }]'


def test_a_new_battle_is_the_tutorial_with_both_sides_yours(cli):
    assert cli.json("scenarios", "tanks")[0]["name"] == "crossroads"
    game = cli.json("new", "tanks", "raid", "--seed", 1)
    assert game["prompt"]["options"] == ["Anvil", "Brick", "Cinder", "Dagger"]
    assert game["state"]["tanks"][0]["at"] == "F10"
    assert cli.json("auto", "raid")["result"] in ("Amber", "Cobalt", "draw")


def test_a_bot_plays_its_side_at_once_and_can_be_handed_one_later(cli):
    game = cli.json("new", "tanks", "raid", "--bot", "amber", "--seed", 1)
    assert (game["steps"], game["state"]["side"]) == (0, "Cobalt")
    assert cli.json("do", "raid", "bot", "Cobalt")["state"]["side"] == "Amber"
    assert cli.json("new", "tanks", "show", "--bot", "1", "--bot", "2")["result"]


def test_play_prints_a_map_and_takes_short_orders(cli):
    cli("new", "tanks", "raid", "--real-cards", "--real-dice")
    out = cli("play", "raid", stdin="b\n5h\n3\n3/0\nd9 ne\nq\n").out
    assert "[B↗]" in out
    assert "*C9" in out
    assert "On the track: you choose" in out
    assert "move C9" not in out
    assert cli.json("show", "raid")["state"]["actions"] == 2


def test_a_scenario_may_be_a_file_or_in_the_content_folder(cli, store):
    text = (BUILT_IN / "tanks" / "meeting.toml").read_text("utf-8").replace("Amber", "Jade")
    path = store.content / "tanks" / "mine.toml"
    path.parent.mkdir(parents=True)
    path.write_text(text, "utf-8")
    for number, scenario in enumerate((path, "mine")):
        game = cli.json("new", "tanks", number, "--scenario", scenario)
        assert game["state"]["tanks"][0]["side"] == "Jade"


def test_a_platoon_file_is_priced_and_fights_a_skirmish(cli, tmp_path):
    path = tmp_path / "guards.toml"
    path.write_text(PLATOON)
    assert "points in all" in cli("platoon", path).out
    tanks = cli.json("new", "tanks", "raid", "--platoon", path)["state"]["tanks"]
    assert [tank["side"] for tank in tanks] == ["Guards"] * 2 + ["Cobalt"] * 2
    assert "own tanks" in cli.refused(
        "new", "tanks", "x", "--platoon", path, "--scenario", "meeting"
    )


def test_a_playtest_repeats_with_its_seed(cli):
    args = ("playtest", "tanks", "--scenario", "skirmish", "--games", 3, "--seed", 4)
    first, second = cli.json(*args), cli.json(*args)
    assert first | {"seconds": 0} == second | {"seconds": 0}
    assert (first["games"], sum(first["wins"]) + first["draws"]) == (3, pytest.approx(1))
    assert "3 simulated games" in cli(*args).out


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("new", "tanks", "x", "--scenario", "crosroads"), 'Did you mean "crossroads"'),
        (("new", "tanks", "x", "--bot", "Red"), "Amber or Cobalt"),
        (("new", "tanks", "x", "--platoon", "Guards"), "no stored platoon"),
        (("playtest", "tanks", "--games", 0), "from 1 to"),
    ],
)
def test_bad_input_is_refused_and_saves_nothing(cli, args, message):
    assert message in cli.refused(*args)
    assert cli.json("games") == []
