"""The short report: the moments that swung a game, and the player's notes in their places."""

import re
from dataclasses import replace

import pytest

from lonegeneral import Library
from lonegeneral.engine.commands import Do
from lonegeneral.play.reports import report
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.result import OurCasualty
from lonegeneral.rules.tanks import events as tanks
from lonegeneral.story.campaign import CampaignTeller
from lonegeneral.story.markdown import markdown_document
from lonegeneral.story.turning import MOST_POINTS, TurningPoint, short_blocks, weightiest
from scripts.harness import SAMPLES, new_game
from tests.campaign.helpers import COMPANY, Game, setup_for
from tests.campaign.test_result import settled
from tests.tracks.games import TracksGame
from tests.web.test_every_page import play_on


def told(teller, steps):
    return markdown_document("", short_blocks(teller.short_report(steps), []))


def headings(text):
    return re.findall("^## (.*)", text, re.MULTILINE)


def test_a_repeated_kind_of_moment_gives_way_and_a_slight_one_is_left_out():
    weights = [("kill", 5), ("kill", 6), ("flag", 4), ("kill", 5), ("dull", 0.5)]
    points = [TurningPoint(n, "", [], title, weight) for n, (title, weight) in enumerate(weights)]
    assert [point.step for point in weightiest(points, 2)] == [1, 2]
    assert [point.step for point in weightiest(points)] == [0, 1, 2, 3]


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_game_has_one_at_every_stage_with_its_notes_in_order(store, sample):
    game, notes = new_game(store, "g", SAMPLES[sample], 2), []
    for steps in (0, 1, 2, 6, 400 if game.rules.has_end else 60):
        play_on(game, steps)
        notes.append(f"Note {steps}")
        game.act(Do("note", (notes[-1],)))
        short = report(game, "md", short=True)
        assert re.findall("^> (.*)", short, re.MULTILINE) == notes
        assert len(set(headings(short))) == len(headings(short)), short
    assert 0 < sum(": " in heading for heading in headings(short)) <= MOST_POINTS
    assert len(short) < len(report(game, "md")) * 0.7


def test_a_pool_game_tells_its_long_shot_its_failure_and_its_end_and_nothing_ordinary(store):
    game = Library(store.home).new_pool("raid", goal=3, real_cards=True, real_dice=True)
    game.answer("Climb | Ring", "7H", 1, "six")
    game.answer("Creep | Listen", "2H", 3, "six")
    game.answer("Pick the lock | Loose the dogs", "3H", 12, "none")
    game.do("note", "Not the dogs!")
    game.answer("Run | Chase", "4H", 3, "six")
    short = game.report(short=True)
    assert headings(short) == [
        "Card 1: a long shot",
        "Card 3: the dice fail",
        "Card 4: victory",
        "The end",
    ]
    assert "roll 1 die (17%), and get a six. You act: “Climb”. You have 1 of 3" in short
    assert re.search(r"12 dice \(89%\).*“Loose the dogs”.*\n\n> Not the dogs!\n\n## Card 4", short)


def test_a_figure_that_gets_up_again_is_not_called_out_and_a_new_name_is_used_throughout(store):
    game = new_game(store, "g", SAMPLES["pool-rescue"], 2)
    while not game.over and (game.state.drawn, game.state.phase) != (27, "declare"):
        play_on(game, 1)
    game.act(Do("rename", ("Sigrun", "Frida")))
    assert "Undying (Jailer)" in report(game, "md")
    short = report(game, "md", short=True)
    assert "Card 27: Frida is out" in headings(short)
    assert "Card 10: Jailer is out" not in short
    assert "Sigrun" not in short


def test_a_game_with_miniatures_tells_its_turnover_and_losses_under_the_latest_names():
    game = TracksGame().answer("Anvil 2H 3 0/3").do("remove", "Cobra")
    game.do("rename", "Anvil", "Hammer").do("remove", "Dingo")
    short = told(game.teller, game.steps)
    assert "Hammer fails on 3 of 3 dice. The turnover leaves 1 other model waiting for Red" in short
    assert "Cobra is removed. That leaves Blue with 1 model." in short
    assert "Dingo is removed. Nobody is left for Blue." in short
    assert headings(short) == ["Turn 1: the last model", "The end"]


@pytest.mark.parametrize("seed", range(4))
def test_a_tank_battle_tells_each_kill_in_its_own_turn_with_the_map(store, seed):
    game = new_game(store, "g", "tanks --scenario meeting", seed)
    game.auto()
    kills, turn = {}, 0
    for event in (event for step in game.steps() for event in step.events):
        if isinstance(event, tanks.Fired) and event.effect in ("knocked_out", "exploded"):
            kills[event.shot.target] = turn, event.shot.shooter
        turn += isinstance(event, tanks.Snapshot)
    found = {}
    for part in report(game, "md", short=True).split("## Turn ")[1:]:
        assert part.count("```") == 2
        for shooter, target in re.findall(r"(\w+) (?:aims and )?fires at (\w+).* to kill", part):
            found[target] = int(re.match(r"\d+", part)[0]), shooter
    assert found
    assert found.items() <= kills.items()


@pytest.mark.parametrize("seed", range(6))
def test_a_battle_says_that_a_side_is_ahead_only_where_it_is(store, seed):
    game = new_game(store, "g", "battle vigil-750 moths-750", seed)
    game.auto()
    short = report(game, "md", short=True)
    assert f"The result: victory to {game.over.result}" in headings(short)
    leads = re.findall(r"## \w+: (.*?)(?: further)? ahead\n\n.*That left (.*) standing", short)
    for name, shares in leads:
        standing = {side: int(n) for n, side in re.findall(r"(\d+)% of (\w+ \w+)", shares)}
        assert max(standing, key=standing.get) == name


def test_a_campaign_is_told_from_results_alone_and_a_draw_is_no_defeat():
    game = Game(setup_for(COMPANY, battles=9))
    fallen = game.soldiers[0]
    for winner in ("enemy", "enemy", "us", "nobody"):
        ours = (OurCasualty(fallen.id, "dead"),) if game.state.fought == 1 else ()
        settled(game, winner, ours=ours)
        game.events.append(facts.Mustered(game.state.fought + 1, "the ford"))
    short = told(CampaignTeller(game.setup), [replace(game.last, events=tuple(game.events))])
    assert headings(short) == [
        "Battle 1: the first defeat",
        "Battle 2: the costliest day",
        "Battle 3: the tide turns",
        "Battle 4: the first draw",
        "So far",
    ]
    assert f"It cost us {fallen.name}." in short
    assert "After two defeats in a row, we beat" in short
    assert "We have had 1 victory, 2 defeats and 1 draw." in short
    assert "The enemy lost" not in short
