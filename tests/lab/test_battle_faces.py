"""The battle lab on the command line and in the browser."""

import subprocess
import sys

import pytest

from tests.browser import start_an_endless_run

PAIR = ("vigil-250", "moths-250")


def test_odds_are_exact_under_original_and_sampled_under_refined(cli):
    first, second = (
        cli.json("odds", "battle", *PAIR, "--rules", "original", "--seed", s) for s in "12"
    )
    assert first["exact"] and first["dead"] == second["dead"]
    assert not cli.json("odds", "battle", *PAIR)["exact"]


@pytest.mark.parametrize("engine", ["batch", "step"])
def test_playtest_battle_prints_wins_dead_games_and_seconds(cli, engine):
    found = cli.json(
        "playtest", "battle", "vigil-750", "moths-250", "--engine", engine, "--games", 40
    )
    assert found["wins"][0] > 0.8 and found["dead"][1] > found["dead"][0]
    assert found["games"] == 40 and found["seconds"] > 0


def test_the_forecast_in_words_names_every_unit_and_warns_of_tanks(cli):
    ran = cli("odds", "battle", "slagworks-250", "slagworks-250", "--rules", "original")
    assert "Slagworks Picket 2" in ran.out and "Ore Hauler" in ran.out and "exact" in ran.out
    assert "counts as one soldier" in ran.err


def test_a_change_is_made_to_the_first_rules_and_a_preset_starts_afresh(cli):
    def titles(against):
        args = ("--set", "traits=off", "--against", against, "--games", 9)
        return [one["rules"] for one in cli.json("playtest", "rules", *PAIR, *args)["results"]]

    assert titles("tough=off") == [
        "refined with traits=off",
        "refined with tough=off and traits=off",
    ]
    assert titles("original")[1] == "original"


def test_the_table_has_each_pairing_from_both_sides(cli):
    wins = cli.json("playtest", "table", *PAIR, "briar-750", "--games", 200, "--seed", 1)["wins"]
    assert [wins[n][n] for n in range(3)] == [None] * 3
    assert wins[2][0] > 0.9 > 0.1 > wins[0][2]
    assert "Bellhold Battery" in cli("playtest", "table", "--games", 5).out


@pytest.mark.parametrize(
    ("args", "told"),
    [
        (("battle", *PAIR, "--games", 0), "from 1 to 10,000,000"),
        (("battle", *PAIR, "--engine", "steam"), "batch or step"),
        (("battle", "vigil-250", "nobody"), "nobody"),
        (("rules", *PAIR, "--against", "tough=on"), "Both sets of rules are refined"),
        (("table", "vigil-250"), "2 to 16 armies"),
        (("table", "--games", 10**6), "each of 15 pairings"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cli, args, told):
    assert told in cli.refused("playtest", *args)


def test_the_labs_pages_and_commands_load_without_numpy():
    modules = "lonegeneral.web.pages.battle_lab, lonegeneral.cli.commands.battle_lab"
    code = f"import sys, {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_refused_form_keeps_what_was_typed(client):
    page = client.post("/lab/table", data={"armies": list(PAIR), "games": "lots"})
    assert page.status_code == 400
    assert 'value="lots"' in page.text and 'value="moths-250" checked' in page.text


@pytest.mark.parametrize(
    ("path", "button", "told"),
    [
        ("/lab/battle", "Forecast", "Who comes home: Moth Swarm"),
        ("/lab/rules", "Compare", "Rules B: original"),
        ("/lab/table", "Play them all", "does best"),
    ],
)
def test_each_study_runs_from_a_phone_and_ends_in_charts(phone, path, button, told):
    phone.open(path)
    phone.assert_accessible()
    phone.tap(button)
    assert told in phone.text("#result")
    assert phone.page.locator("#result svg.chart").count() >= 2
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 390
    phone.assert_accessible()


def test_a_long_run_can_be_cancelled(phone):
    start_an_endless_run(phone)
    phone.tap("Cancel")
    assert "cancelled" in phone.text(".notice")
