import json

from tests.armies.samples import LISTS, sample

CURRENT = LISTS / "current.txt"


def test_show_follows_the_contract(cli):
    shown = cli.json("army", "show", CURRENT)
    assert list(shown) == ["name", "points", "models", "warnings", "units"]
    assert (shown["points"], shown["models"], len(shown["units"])) == (750, 18, 5)
    hero = shown["units"][0]
    assert (hero["size"], hero["quality"], hero["defense"], hero["cost"]) == (1, 3, 4, 110)
    assert (hero["tough"], hero["joined_to"]) == (6, 1)
    assert {"name": "Tough", "rating": 6, "count": 1} in hero["rules"]
    melee = {"name": "Boat-Hook", "count": 1, "range": 0, "attacks": 3, "rules": []}
    assert hero["weapons"][1] == melee


def test_what_show_prints_as_json_can_be_read_again(cli):
    shown = cli.json("army", "show", CURRENT)
    assert cli.json("army", "show", "-", stdin=json.dumps(shown)) == shown


def test_warnings_go_to_standard_error(cli):
    ran = cli("army", "show", "-", stdin=("hi\n" + sample("current.txt")).encode("utf-16"))
    assert "2x Eel & Otter Patrol" in ran.out and "Skipped line 1" in ran.err


def test_add_list_export_and_remove(cli):
    assert cli("army", "add", CURRENT).code == 0
    first = cli.json("army", "list")[0]
    assert (first["name"], first["points"], first["builtin"]) == ("Saltmarsh Watch", 750, False)
    exported = cli("army", "export", "saltmarsh watch").out
    assert cli.json("army", "show", "-", stdin=exported) == cli.json("army", "show", CURRENT)
    assert cli("army", "remove", "Saltmarsh Watch").code == 0
    assert all(entry["builtin"] for entry in cli.json("army", "list"))


def test_adding_overwrites_only_when_told_to(cli):
    cli("army", "add", CURRENT)
    assert cli.json("army", "add", CURRENT)["name"] == "Saltmarsh Watch 2"
    other = ("army", "add", LISTS / "oldest.txt", "--name", "Saltmarsh Watch")
    assert "already" in cli.refused(*other)
    assert cli.json("army", "show", "Saltmarsh Watch")["points"] == 750
    cli(*other, "--replace")
    assert cli.json("army", "show", "Saltmarsh Watch")["points"] == 270


def test_built_in_armies_answer_to_name_and_key_and_export_equal(cli):
    for entry in cli.json("army", "list"):
        shown = cli.json("army", "show", entry["name"])
        exported = cli("army", "export", entry["key"]).out
        assert cli.json("army", "show", "-", stdin=exported) == shown
    assert "built in" in cli.refused("army", "remove", entry["key"])
    assert "already" in cli.refused("army", "add", CURRENT, "--name", entry["key"], "--replace")


def test_what_names_no_army_is_refused_with_advice(cli, tmp_path):
    assert "Did you mean" in cli.refused("army", "show", "vigil750")
    assert "Share as Text" in cli.refused("army", "show", "https://army-forge.onepagerules.com/x")
    assert "no file or army" in cli.refused("army", "show", tmp_path)
    assert "no file or army" in cli.refused("army", "show", "x" * 5000)
