"""A warband's and a platoon's content: ours, and the reading of a player's."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from lonegeneral.content.campaign import load_stories
from lonegeneral.content.files import BUILT_IN
from lonegeneral.content.jobs import load_jobs
from lonegeneral.play import pool
from lonegeneral.play.content import content_problems
from lonegeneral.play.histories import HistoryRequest, history_setup
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.missions.tank_battle import OBJECTIVES
from lonegeneral.rules.campaign.operations.events import Undertaken
from lonegeneral.story.campaign import CampaignTeller
from tests.campaign.helpers import Game, history_for
from tests.campaign.missions import Missions

pytestmark = pytest.mark.usefixtures("untuned")
GUIDE = (Path(__file__).parents[2] / "docs" / "content" / "jobs.md").read_text("utf-8")
EXAMPLE = re.search(r"(?s)```toml\n(.*?)```", GUIDE)[1]
FORCES = {"warband": "free-company", "platoon": "Ironsides"}
BOG = """
title = "The Bog"
wound = [{ name = "soaking", counts = 1 }]
action = [{ name = "prod", does = "attack" }, { name = "wade", does = "move" }, { name = "dig", does = "task" }]
figure = [{ name = "Eel" }, { name = "Heron" }, { name = "Leech" }, { name = "Wisp" }]
rule = [
    { name = "Peat Cutter", when = "works", effect = "progress" },
    { name = "Long Pole", when = "hits", effect = "worsen" },
    { name = "Leaky Boots", when = "is_hit", effect = "worsen" },
    { name = "Gentle", when = "hits", effect = "soften" },
]
"""  # noqa: E501


def write(store, name, text):
    (store.content / name).parent.mkdir(parents=True, exist_ok=True)
    (store.content / name).write_text(text, "utf-8")


def setup_in(store, warband):
    return history_setup(store, HistoryRequest(pool.find_warband(warband, store)), 1)


@pytest.mark.parametrize("system", FORCES)
def test_each_has_25_stories_of_its_own_and_every_event_can_occur(system):
    own = [story for story in load_stories() if story.systems == (system,)]
    assert len([story for story in own if not story.follows]) >= 25
    setup = history_for(FORCES[system])
    unseen, teller = set(setup.story), CampaignTeller(setup)
    for seed in range(600):
        wanted = {key for key in setup.story if chain(setup, key) & unseen}
        stories = (setup.story[k] for k in sorted(set().union(*(chain(setup, k) for k in wanted))))
        game = Missions(replace(setup, stories=tuple(stories)), seed)
        game.play_roughly(random.Random(seed))
        for event in game.of(facts.Told):
            unseen.discard(event.scene.story)
            (text,) = teller.tell(event)
            assert not any(hole in text for hole in ("{", "  ", " .", " ,", "the the")), text
        if not unseen:
            return
    pytest.fail(f"never seen: {unseen}")


def chain(setup, key):
    return {key}.union(*(chain(setup, sequel) for sequel in setup.story[key].sequels))


@pytest.mark.parametrize("system", FORCES)
def test_every_job_can_be_offered_and_played(system):
    setup = history_for(FORCES[system])
    unseen = {job.id for job in load_jobs(system).operation}
    for seed in range(60):
        game = Missions(setup, seed).play_roughly(random.Random(seed))
        unseen -= {event.fork.chosen.operation for event in game.of(Undertaken)}
        if not unseen:
            return
    pytest.fail(f"never played: {unseen}")


def test_the_guide_s_example_joins_its_own_setting_alone(store):
    write(store, "jobs/marches.toml", EXAMPLE)
    setup, other = setup_in(store, "free-company"), setup_in(store, "salvage-crew")
    added = {"Dwarf Mail", "Poacher", "Troll Blood"}
    assert added <= set(setup.benefit) and not added & set(other.benefit)
    assert "Good Armour" not in setup.price and "tithe" not in other.theatre.operation
    games = (Missions(setup, seed) for seed in range(20))
    game = next(game for game in games if "tithe" in game.offers).take("tithe")
    game.change({1}, wargear=("Troll Blood",)).act("march")
    assert "Troll Blood" in game.state.mission.pool.setup.members[0].profile.rules


def test_the_guide_names_every_objective():
    row = re.search(r"\| `terms.objective` \|(.*)\|(.*)\|", GUIDE)
    book = history_for("free-company").warband.book
    assert re.findall("`(.*?)`", row[1]) == [objective.name for objective in book.objective]
    assert re.findall("`(.*?)`", row[2]) == list(OBJECTIVES)


def test_a_player_s_own_setting_has_a_campaign_and_teaches_only_its_useful_rules(store):
    write(store, "settings/bog.toml", BOG)
    figures = 'figure = [{ name = "Mab" }, { name = "Tod" }, { name = "Wat" }]'
    write(store, "warbands/waders.toml", f'title = "Waders"\nsetting = "bog"\n{figures}')
    setup = setup_in(store, "waders")
    games = [Game(setup, seed).until() for seed in range(2)]
    assert [game.state.fought for game in games] == [5, 5]
    learned = {event.benefit for game in games for event in game.of(facts.Promoted)}
    assert learned & set(setup.warband.setting.rules) == {"Peat Cutter"}
    assert not any("Fine Weapon" in event.wargear for g in games for event in g.of(facts.Equipped))


def benefit(system, keys):
    return f'system = "{system}"\nbenefit = [{{ name = "Mine", text = "Good", {keys} }}]'


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("jobs/a", EXAMPLE.replace('"theft"', '"thieft"'), "terms > objective: there is no"),
        ("jobs/a", EXAMPLE.replace('"plain"', '"plane"'), "terms > ground: there is no"),
        ("jobs/a", EXAMPLE.replace('"fantasy"', '"fantsy"'), "fantsy"),
        ("jobs/a", EXAMPLE.replace("rp = 1.5 }", "order = true }"), "reward > order: it does"),
        ("jobs/a", EXAMPLE.replace('"Dwarf Mail"', '"Poacher"'), "Poacher"),
        ("jobs/a", benefit("warband", "perk = { radios = 1 }"), "perk > radios: it does nothing"),
        ("jobs/a", benefit("platoon", "perk = { wounds = 1 }"), "perk > wounds: it does nothing"),
        ("jobs/a", benefit("platoon", "aftermath = 1"), "aftermath: it does nothing for a platoon"),
        ("jobs/a", 'system = "platoon"\nsetting = "space"', "setting: it does nothing"),
        ("jobs/warband-jobs", 'system = "warband"', "leaves no final operation"),
        ("jobs/warband-jobs", 'system = "platoon"', "leaves no final operation"),
        (
            "campaign/a",
            benefit("", "perk = { fate = 1 }").partition("\n")[2],
            "nothing for an army",
        ),
    ],
    ids=lambda value: re.sub(r"\W+", " ", value[-30:]),
)
def test_a_file_that_cannot_work_is_skipped_and_says_why(store, name, text, message):
    write(store, f"{name}.toml", text)
    (problem,) = content_problems(store)
    assert problem.path.stem == name.partition("/")[2] and message in problem.error


def test_operations_that_need_a_defeat_cannot_be_an_army_s_only_ones(store):
    for path in (BUILT_IN / "operations").iterdir():
        text = path.read_text("utf-8")
        if "final = true" in text:
            text = text.replace("final = true", "final = true\nafter_defeat = true")
            write(store, f"operations/{path.name}", text)
    (problem,) = content_problems(store)
    assert "fewer than 2 final operations" in problem.error
