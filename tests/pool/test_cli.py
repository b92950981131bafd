import pytest


def test_a_script_plays_the_worked_example(cli):
    cli.json("new", "pool", "raid", "--goal", 2, "--real-cards", "--real-dice")
    shown = cli.json("answer", "raid", "shoot | charge", "7H")
    assert shown["prompt"] == {
        "id": "dice",
        "kind": "choice",
        "options": [str(n) for n in range(1, 18)],
    }
    shown = cli.json("answer", "raid", "4", "6,2,2,6", "", "10S", "3", "none", "", "10C")
    assert shown["state"] == {"pool": 10, "cards_left": 37, "successes": 1, "failures": 2}
    assert cli.json("answer", "raid", "", "AD", "1", "six")["result"] == "won"
    assert "Your action happens: “shoot”." in cli("report", "raid").out


@pytest.mark.parametrize(("command", "result"), [("objective", "won"), ("concede", "lost")])
def test_the_players_word_ends_a_game(cli, command, result):
    cli.json("new", "pool", "raid")
    assert cli.json("do", "raid", command)["result"] == result


def test_every_scenario_is_listed_and_plays_to_a_report(cli):
    listed = cli.json("scenarios", "pool")
    assert len(listed) == 9
    for entry in listed:
        assert "Objective" in cli("new", "pool", entry["name"], "--scenario", entry["name"]).out
        assert cli.json("auto", entry["name"])["result"] in ("won", "lost")
        assert "<svg" in cli("report", entry["name"], "--format", "html").out


def test_the_layers_have_their_own_switches(cli):
    flags = ("--warband", "free-company", "--enemy", "Hill Raiders", "--real-cards", "--real-dice")
    cli.json("new", "pool", "raid", *flags, "--stats", "--no-special-rules")
    state = cli.json("answer", "raid", "Brann strike Hask", "2H", "1", "six", "hit")["state"]
    hask = {"name": "Hask", "side": "enemy", "status": "active", "wounds": 1, "zone": None}
    assert hask in state["figures"]


def test_play_offers_a_declaration_and_advice_when_asked(cli):
    cli.json("new", "pool", "raid", "--scenario", "toll-bridge", "--real-cards")
    quiet = cli("play", "raid", stdin="\n5H\n").out
    assert "Enter takes: " in quiet
    assert "To win" not in quiet
    asked = cli("play", "raid", stdin="/advice\n/actions\n/briefing\n").out
    assert all(words in asked for words in ("(best)", "Targets", "A troll has moved in"))


def test_advise_gives_a_number_of_dice_and_afterwards_the_chance_over_time(cli):
    cli.json("new", "pool", "raid", "--real-cards")
    cli.json("answer", "raid", "", "5H")
    advice = cli.json("advise", "raid", "--needed", 16)
    assert (len(advice["picks"]), advice["needed"]) == (15, 16)
    assert advice["chance"] == max(pick["chance"] for pick in advice["picks"])
    cli.json("auto", "raid")
    assert len(cli.json("advise", "raid")["chances"]) == 41
    assert "biggest swing" in cli("advise", "raid").out


def test_odds_and_playtests(cli):
    assert cli.json("odds", "pool", "--dice", 2) == {"success": pytest.approx(11 / 36)}
    runs = [cli.json("playtest", "pool", "--policy", 3, "--games", 999, "--seed", -4) for _ in "ab"]
    assert (runs[0]["games"], runs[0]["win_rate"]) == (999, runs[1]["win_rate"])
    ran = cli("playtest", "pool", "--scenario", "cold-start", "--policy", "advisor", "--games", 5)
    assert "How it ended" in ran.out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("new", "pool", "x", "--goal", 0), "1 to 40"),
        (("new", "pool", "x", "--goal", 5, "--scenario", "cold-start"), "its own objective"),
        (("odds", "pool", "--dice", -1), "0 to"),
        (("playtest", "pool", "--games", 0), "1 to 5,000,000"),
        (("playtest", "pool", "--policy", "banker"), "needs a scenario"),
    ],
)
def test_bad_input_is_refused(cli, args, cause):
    assert cause in cli.refused(*args)
