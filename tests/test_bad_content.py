"""A content file that cannot be used is skipped and named, and harms nothing else."""

import html
import json
import os
import re
import warnings
from pathlib import Path

import pytest

from lonegeneral import InputError, Library
from lonegeneral.content.campaign import load_content, load_stories
from lonegeneral.content.files import BUILT_IN, content_files
from lonegeneral.play import pool
from lonegeneral.play.content import TOPICS, content_problems
from lonegeneral.rules.pool.setting import HouseRule
from lonegeneral.rules.pool.specials import SpecialRule

CAMPAIGN = "new campaign g vigil-250 --battles 1 --set matching=off"
# For each topic: a command that reads it, and a page that offers it.
USES = {
    "settings": ("new pool g --scenario toll-bridge", "/new/pool"),
    "pool-scenarios": ("scenarios pool", "/new/pool"),
    "warbands": ("new pool g --warband free-company --enemy hill-raiders", "/new/pool/warbands"),
    "missions": ("new pool g --scenario random --warband hill-raiders", "/new/pool/mission"),
    "traits": ("new battle g vigil-250 moths-250", "/new/battle"),
    "factions": ("army list", "/armies"),
    "events": (CAMPAIGN, "/new/campaign"),
    "campaign": (CAMPAIGN, "/new/campaign"),
    "operations": (f"{CAMPAIGN} --rules command", "/new/campaign"),
    "jobs": ("new campaign g --platoon Ironsides", "/new/campaign/platoon"),
    "forces": ("new tracks g", "/new/tracks"),
    "tanks": ("new tanks g", "/new/tanks"),
}
SPOILERS = {
    "not valid TOML": lambda path: path.write_text("title = "),
    'no key "colour"': lambda path: path.write_text("colour = 1"),
    "over the limit": lambda path: path.write_text("#" * 1_000_001),
    "link to nothing": lambda path: path.symlink_to("nowhere"),
    "not a file": Path.mkdir,
}


def place(store, name):
    (store.content / name).parent.mkdir(parents=True, exist_ok=True)
    return store.content / name


def copy(store, ours, name, old="", new=""):
    text = (BUILT_IN / ours).read_text("utf-8")
    assert old in text
    place(store, name).write_text(text.replace(old, new), "utf-8")


def test_every_topic_is_checked():
    ours_alone = {"kinds", "lines", "retellings"}
    assert set(TOPICS) == set(USES) == {folder.name for folder in BUILT_IN.iterdir()} - ours_alone


@pytest.mark.parametrize("cause", SPOILERS)
@pytest.mark.parametrize("topic", TOPICS)
def test_ours_stay_in_use_when_the_file_that_replaces_one_is_bad(store, topic, cause):
    before = TOPICS[topic](store)
    path = place(store, f"{topic}/{min((BUILT_IN / topic).iterdir()).name}")
    SPOILERS[cause](path)
    with pytest.warns(UserWarning, match=f"(?s){re.escape(str(path))}.*{cause}"):
        assert TOPICS[topic](store) == before
    assert [problem.path for problem in content_problems(store)] == [path]
    assert content_files(store.content) == [path]


@pytest.mark.parametrize("topic", USES)
def test_a_command_and_a_page_work_and_name_the_file_once(cli, client, store, topic):
    command, page = USES[topic]
    path = place(store, f"{topic}/half.toml")
    path.write_text("title = ")
    ran, shown = cli(*command.split(), "--json"), client.get(page)
    assert (ran.code, shown.status_code) == (0, 200)
    assert json.loads(ran.out)
    for told in (ran.err, html.unescape(shown.text)):
        assert told.count(f"skipped. {path} is not valid TOML") == 1
    assert "half.toml" not in client.get("/rules/pool").text
    path.unlink()
    assert "half.toml" not in client.get(page).text


def test_the_library_warns_at_the_line_that_called_it(store):
    place(store, "tanks/half.toml").write_text("title = ")
    with pytest.warns(UserWarning, match=r"half\.toml") as warned:
        assert Library().new_tanks("lesson").prompt.id == "model"
    assert warned[0].filename == __file__
    with warnings.catch_warnings(action="error"), pytest.raises(InputError, match="not valid TOML"):
        Library().new_tanks("mine", scenario="half")


@pytest.mark.parametrize(
    ("topic", "command"),
    [
        ("pool-scenarios", "new pool g --scenario Half"),
        ("warbands", "new pool g --warband half --enemy free-company"),
        ("factions", "army show half-250"),
        ("factions", f"{CAMPAIGN} --against half"),
        ("factions", f"{CAMPAIGN} --book half"),
        ("forces", "new tracks g --forces half"),
        ("tanks", "playtest tanks --scenario half"),
    ],
)
def test_asking_for_the_bad_file_gives_its_own_error(cli, store, topic, command):
    path = place(store, f"{topic}/half.toml")
    path.write_text("title = ")
    (line,) = cli.refused(*command.split()).splitlines()
    assert line.startswith(f"Error: {path} is not valid TOML")


@pytest.mark.parametrize(
    ("ours", "name", "old", "new", "cause"),
    [
        ("pool-scenarios/toll-bridge", "mine", '"fantasy"', '"mud"', 'no setting "mud"'),
        ("pool-scenarios/toll-bridge", "toll-bridge", '"Thief"', '"Thif"', 'figure "Thif"'),
        ("warbands/free-company", "mine", "Devastate", "Smite", 'special rule "Smite"'),
        ("factions/vigil", "vigil", 'unit = "', 'unit = "Old ', "no [[unit]] called"),
        ("events/road", "aaa", "", "", "is taken by an event in road.toml"),
        ("events/road", "camp", "", "", "is taken by an event in road.toml"),
        ("campaign/benefits", "voices", "", "", "one voice"),
        ("tanks/meeting", "skirmish", "", "", "another name"),
    ],
)
def test_a_file_that_does_not_fit_the_others_is_skipped(store, ours, name, old, new, cause):
    topic = ours.split("/")[0]
    before = TOPICS[topic](store)
    copy(store, f"{ours}.toml", f"{topic}/{name}.toml", old, new)
    with pytest.warns(UserWarning, match=rf"{name}\.toml: .*{re.escape(cause)}"):
        assert TOPICS[topic](store) == before
    assert len(content_problems(store)) == 1


def test_a_sound_file_beside_a_bad_one_is_used(store):
    place(store, "campaign/voices.toml").touch()
    place(store, "campaign/zeal.toml").write_text('scars = ["a limp"]')
    with pytest.warns(UserWarning, match=r"voices\.toml"):
        assert "a limp" in load_content("future", store.content).scars


def test_events_can_be_moved_out_of_a_file_of_ours(store):
    copy(store, "events/road.toml", "events/mine.toml")
    place(store, "events/road.toml").touch()
    assert not content_problems(store)
    assert len(load_stories(store.content)) == len(load_stories())


def test_a_warband_file_may_use_a_house_rule(store):
    pool.add_house_rule(store, HouseRule("fantasy", SpecialRule("Smite", "hits", "worsen")))
    copy(store, "warbands/free-company.toml", "warbands/mine.toml", "Devastate", "Smite")
    assert "mine" in pool.warbands(store)


def test_a_setting_that_lacks_a_figure_costs_only_the_scenarios_that_have_it(cli, store):
    copy(store, "settings/fantasy.toml", "settings/fantasy.toml", '"Thief"', '"Rogue"')
    assert 'setting "fantasy"' in cli.refused("new", "pool", "g", "--scenario", "toll-bridge")
    assert cli.json("new", "pool", "g", "--scenario", "cold-start")["prompt"]


def test_the_ending_may_be_in_capitals_and_other_files_are_left_alone(cli, store):
    copy(store, "tanks/meeting.toml", "tanks/mine.TOML")
    for name in ("tanks/.#mine.toml", "tanks/notes.txt", "notes.txt"):
        place(store, name).write_text("no TOML")
    assert cli.json("new", "tanks", "g", "--scenario", "mine")["prompt"]
    assert content_files(store.content) == [store.content / "tanks/mine.TOML"]
    assert not content_problems(store)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_not_waited_for(store):
    os.mkfifo(place(store, "tanks/pipe.toml"))
    assert "not a file" in content_problems(store)[0].error


def test_an_unreadable_file_and_a_file_in_a_folder_s_place_are_named(store, monkeypatch):
    copy(store, "forces/armour.toml", "forces/locked.toml")
    place(store, "tanks").touch()
    really_open = Path.open

    def refuse(path, *args):
        if path.name == "locked.toml":
            raise PermissionError(13, "Permission denied")
        return really_open(path, *args)

    monkeypatch.setattr(Path, "open", refuse)
    locked, folder = content_problems(store)
    assert locked.error.endswith("locked.toml: permission denied.")
    assert folder.path == store.content / "tanks"


def test_a_file_s_text_stays_text_in_its_warning(client, store):
    place(store, "tanks/odd.toml").write_text('"<b>x</b>" = 1')
    assert "&lt;b&gt;x" in client.get("/new/tanks").text
