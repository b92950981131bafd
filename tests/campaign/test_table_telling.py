"""What is said of a battle on the table: draws, an owned enemy, and what benefits mean."""

import re
from dataclasses import replace

import pytest

from lonegeneral.armies.model import Army, Rule
from lonegeneral.armies.reading import read_army
from lonegeneral.armies.writing import write_army
from lonegeneral.engine.commands import Do
from lonegeneral.engine.dice import Stream
from lonegeneral.engine.slots import inline
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.next_scene import conditions
from lonegeneral.rules.campaign.table.enemy import drawn_from
from lonegeneral.story.campaign.records import RECORDED, Records, memorial
from lonegeneral.story.campaign.roster import roster_forge
from lonegeneral.story.campaign.table import table_blocks
from lonegeneral.story.campaign.table_briefing import benefit_notes
from lonegeneral.story.markdown import markdown_document
from scripts.harness import new_game
from tests.campaign.helpers import COMPANY, Game, setup_for
from tests.campaign.test_table import CHIEF, MOB, OGRES, at_table, journal, told


def play_until(session, phase):
    while session.state.phase != phase:
        session.act(session.runner.suggest(session.last))


@pytest.mark.parametrize("seed", range(6))
def test_a_draw_is_never_told_as_a_defeat(seed):
    game = Game(setup_for(COMPANY, battles=3, events="off"), seed).do("table").act("draw")
    game.until(lambda state: state.phase == "muster")
    assert "lost" not in conditions(game.setup, game.state)
    assert not game.of(facts.Mustered)[-1].says
    game.do("table").act("draw").until(lambda state: state.phase == "muster")
    game.do("table").act("draw").until()
    assert not game.of(facts.Confronted)[0].says
    assert game.prompt.result == "lost" and "held to a draw" in game.prompt.reason
    assert not re.search("defeat|beaten|crawled|“”|last field", told(game))


def test_the_pages_show_a_draw_as_one(store, client):
    game = new_game(store, "war", "campaign vigil-250 --set matching=off --set events=off", 1)
    game.act(Do("table"), "draw")
    play_until(game, "muster")
    url = f"/games/{game.header.id}"
    assert "1. A draw at" in client.get(f"{url}/memorial").text
    muster = client.get(url).text
    assert "Battle 1 drawn" in muster and "“”" not in muster


def test_an_owned_enemy_keeps_its_kind_and_its_named_heroes():
    robots = Army("Robots", (*MOB.units[:2], replace(CHIEF, name="Zarvox the Unbent")))
    game = at_table(enemy=robots).do("down", "es2").act("won")
    (march,) = game.of(facts.Marched)
    theirs = march.forces[1]
    assert (theirs.look.style, theirs.harm.dead) == ("machine", "destroyed")
    assert theirs.look.colour == game.setup.theirs.look.colour
    assert theirs.squads[0].is_named
    assert "destroyed on" in markdown_document("", table_blocks(march, game.events))


@pytest.mark.parametrize(
    ("owned", "style", "kind"),
    [("moths-250", "swarm", "swarm"), ("slagworks-250", "miner", "human")],
)
def test_a_factions_list_is_of_the_factions_kind(store, owned, style, kind):
    game = new_game(store, "war", "campaign vigil-250 --against slagworks --set matching=off", 1)
    game.act(Do("table", ("own", owned)))
    look = game.state.current_battle.forces[1].look
    assert (look.style, look.kind) == (style, kind)


def test_a_promotion_explains_only_the_rolls_that_miniatures_do_not_make():
    assert benefit_notes(setup_for(COMPANY), ["Killer", "Scrounger", "Pathfinder"]) == [
        "Pathfinder, on the table: +1 Recon, so you add 1 to the roll for who goes first."
    ]


def test_a_soldiers_page_says_what_a_benefit_means_on_the_table(store, client):
    game = new_game(store, "war", "campaign vigil-250 --set matching=off --set events=off", 1)
    game.act(Do("table"), Do("down", ("es1",)), Do("credit", ("es1", "1")), "won")
    play_until(game, "promotion")
    promoted = game.state.to_promote[0]
    play_until(game, "muster")
    assert "On the table: " in client.get(f"/games/{game.header.id}/soldiers/{promoted}").text


def test_a_monstrous_hero_is_joined_to_no_squad():
    monster = replace(CHIEF, name="Monster", rules=(Rule("Hero"), Rule("Tough", 12)))
    units, _ = drawn_from((*MOB.units, monster), 310, Stream((1,)))
    assert [unit.name for unit in units if unit.joined_to is not None] == ["Chief"]


def test_the_miniatures_of_the_last_battle_are_offered_again(store, client):
    game = new_game(store, "war", "campaign vigil-250 --set matching=off --set events=off", 1)
    game.act(Do("table", ("own", "briar-250")), "won")
    play_until(game, "muster")
    assert 'value="briar-250" selected' in client.get(f"/games/{game.header.id}/table").text


def test_merit_goes_out_as_experience_and_comes_back():
    game = Game(setup_for(COMPANY)).change(range(1, 11), merit=3).change({11}, merit=15)
    army = read_army(roster_forge(game.setup, game.state)).army
    assert [unit.xp for unit in army.units] == [3, 1]
    assert Game(setup_for(army)).soldiers[0].merit == 3


def test_no_story_takes_an_owned_enemy_for_the_campaigns_own_kind():
    setup = setup_for(COMPANY)
    prisoners = replace(setup.story["prisoners"], against=(setup.theirs.kind,))
    setup = replace(setup, stories=(prisoners,))

    def stories(owned):
        game = Game(setup).do("table", "own", owned).act("won")
        return game.until(lambda state: state.phase == "muster").of(facts.Told)

    assert stories("")
    assert not stories(write_army(replace(MOB, kind="machine")))


def test_the_chronicle_says_whose_side_an_owned_enemy_was_on():
    foe = inline(setup_for(COMPANY).theirs.name).removeprefix("the ")
    assert told(at_table(enemy=None).act("won")).count(foe) == 1
    assert told(at_table().act("won")).count(foe) == 2


def test_an_owned_enemys_named_hero_takes_no_article():
    horde = Army("Horde", (*MOB.units[:2], replace(CHIEF, name="Zarvox the Unbent")))
    game = at_table(enemy=horde).do("down", "s1").do("credit", "s1", "e1").act("lost")
    game.until(lambda state: state.phase == "debrief")
    recorded = [event for event in game.events if isinstance(event, RECORDED)]
    text = markdown_document("", memorial(Records(game.setup, game.state, recorded)))
    assert "by Zarvox" in text and "the Zarvox" not in text


def test_the_commander_is_the_commander_on_the_table_too():
    game = at_table(battles=1).do("down", "e1").do("credit", "e1", 1)
    text = told(game.do("down", 2).do("credit", 2, "e1").act("won").until())
    assert "Chief" not in text and text.lower().count("their commander") == 2


def test_a_soldiers_tally_counts_models_and_gathers_squads_of_one_unit():
    boys = replace(MOB.units[0], cost=25)
    units = [replace(boys, name=name) for name in ("Boys", "Boys", "Lads", "Gits", "Runts", "Yobs")]

    def tally(*squads):
        game = at_table(enemy=Army("Mob", tuple(units)))
        for squad in squads:
            game.do("down", squad).do("credit", squad, 1)
        return told(game.act("won").until(lambda state: state.phase == "debrief"))

    assert "20 of their Boys" in tally("Boys", "2nd Boys")
    assert "50 of the enemy" in tally("Boys", "Lads", "Gits", "Runts", "Yobs")
    assert "Of their Gits and second wave of Gits," in tally("Gits", "Gits, second wave")


def test_battles_on_the_table_are_not_told_in_the_same_words():
    game = Game(setup_for(COMPANY, events="off"))
    for _ in range(3):
        game.do("table").do("down", "e1").do("credit", "e1", game.soldiers[0].id).act("won")
        game.until(lambda state: state.phase == "muster")
    assert told(game).count("Our orders were plain") <= 1
    assert told(game).count(" brought down ") <= 1


def test_no_sentence_of_the_toll_begins_with_a_figure():
    game = at_table().do("down", "s1").do("down", "s2").act("lost")
    assert any("Of ours, 20 went down" in line for line in journal(game))


def test_a_squad_activates_on_its_heros_quality_only_while_the_hero_stands():
    game = at_table("tracks", enemy=Army("Mob", (MOB.units[0], OGRES, CHIEF)))
    force = game.state.current_battle.forces[1]
    led = force.squads[force.squads[0].joined_to].title

    def quality():
        return game.state.current_battle.table.tracks.field.model(led).quality

    assert quality() == 3
    game.do("down", "Chief")
    assert quality() == 4
    game.do("up", "Chief")
    assert quality() == 3


def test_the_screen_says_which_turn_it_is_and_the_briefing_what_a_round_is(store, client):
    game = new_game(store, "war", "campaign vigil-250 --set matching=off --set events=off", 1)
    game.act(Do("table", ("tracks",)))
    url = f"/games/{game.header.id}"
    assert "Turn 1 · Briefing" in client.get(url).text
    while game.state.current_battle.table.tracks.field.turn < 2:
        game.act(game.prompt.options[0].value)
    assert "Turn 2 · Briefing" in client.get(f"{url}?casualties=1").text
    assert "Each is a round" in client.get(f"{url}/briefing").text


@pytest.mark.parametrize("battles", [1, 2])
def test_the_briefing_and_the_sheet_say_which_model_is_the_commander(store, client, battles):
    game = new_game(store, "war", f"campaign vigil-250 --battles {battles} --set matching=off", 1)
    game.act(Do("table", ("own", "moths-250")))
    url, name = f"/games/{game.header.id}", game.state.commander.name
    said = f"{name} is here in person, as their Cantor."
    assert (said in client.get(f"{url}/briefing").text) == (battles == 1)
    assert ("Cantor: the commander" in client.get(url).text) == (battles == 1)
