"""What a warband's and a platoon's chronicles say of places, briefings, blows and names."""

import random
import re
from dataclasses import replace

import pytest

from lonegeneral.content.jobs import load_jobs
from lonegeneral.content.lines import load_lines
from lonegeneral.engine.slots import could_give
from lonegeneral.rules.campaign.missions.system import system_of
from lonegeneral.rules.campaign.naming import place
from lonegeneral.story.blocks import Bullets, Paragraph
from lonegeneral.story.campaign.chronicle import chronicle
from lonegeneral.story.campaign.lines import titled
from tests.campaign.helpers import Game, history_for
from tests.campaign.missions import Missions


def test_a_job_passed_over_is_not_told_of_the_place_that_we_went_to():
    """Every job of a turn is at one place, so "we kept clear of it" would be false."""
    for system in ("warband", "platoon"):
        passed = [text for job in load_jobs(system).operation for text in job.passed["any"]]
        assert passed and not [text for text in passed if "{place}" in text]


def test_each_mission_has_its_own_site_and_opening():
    game = Game(history_for("lantern-society"))
    turns = [replace(game.state, fought=n) for n in range(5)]
    books = [system_of(game.setup).book(state) for state in turns]
    assert len({book.openings for book in books}) == len({book.site for book in books}) == 5
    assert "the Necropolis" in {place(game.setup, state, state.battle) for state in turns}


def sentences(game):
    blocks = chronicle(game.setup, game.state, game.events)
    texts = [b.text for b in blocks if isinstance(b, Paragraph)]
    return texts + [item for b in blocks if isinstance(b, Bullets) for item in b.items]


def topics(game, *among):
    """Which of these the chronicle has a wording of."""
    lines, told = load_lines("human", game.setup.system), sentences(game)
    return {t for t in among if any(could_give(w, text) for w in lines[t] for text in told)}


def on_the_table(force):
    """The game, and the names of the enemy's tanks or figures that are in play."""
    game = Missions(force).take().do("table", *[""] * (force == "Ironsides"))
    mission = game.state.mission
    everyone = mission.game.state.tanks if mission.tanks else mission.game.state.figures
    return game, [e.name for e in everyone if e.name not in mission.ours and e.status == "active"]


@pytest.mark.parametrize(("fact", "topic"), [("wrecked", "unclaimed"), ("abandoned", "they-fell")])
def test_an_enemy_tank_marked_by_hand_is_told_as_it_was_marked(fact, topic):
    game, foes = on_the_table("Ironsides")
    game.do("correct", foes[-1], fact).do("end", "Ironsides").act("go")
    assert topics(game, "they-fell", "unclaimed") == {topic}


def test_an_enemy_figure_marked_out_by_hand_did_not_fall_by_itself():
    game, foes = on_the_table("hill-raiders")
    out_at = next(m.out_at for m in game.state.mission.pool.setup.members if not m.mine)
    game.do("wounds", foes[0], out_at).do("concede").act("go")
    assert topics(game, "they-fell", "unclaimed") == {"unclaimed"}


@pytest.mark.parametrize(("foes", "topic"), [(2, "we-broke-them"), (9, "none-left")])
def test_only_an_enemy_with_tanks_left_goes_home(foes, topic):
    game = Missions("Ironsides").mission(foes=foes)
    assert topics(game, "we-broke-them", "none-left") == {topic}


def test_a_name_that_begins_with_the_is_at_home_in_a_sentence():
    setup, told = history_for("hill-raiders"), ""
    for seed in range(4):
        told += "\n".join(sentences(Missions(setup, seed).play_roughly(random.Random(seed))))
    assert " the Reaver" in told
    assert titled(replace(Game(setup).soldiers[1], benefits=("Cleave",))) == "Veteran Reaver"
    assert not re.findall(r".*[\w,] The Reaver.*", told)


def test_a_scout_who_is_one_of_ours_is_not_lost_by_words_alone():
    """The captive is a figure of the warband, and is only lost if a mission leaves them behind."""
    (job,) = (job for job in load_jobs("warband").operation if job.terms.objective == "rescue")
    assert all("back" in text for text in job.passed["any"])
