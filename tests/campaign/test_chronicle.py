"""The chronicle as a reader meets it: nobody appears, returns or changes name unexplained."""

import re
from dataclasses import replace

from lonegeneral.content.campaign import load_content
from lonegeneral.rules.campaign import events as facts
from lonegeneral.story.campaign.chronicle import chronicle
from lonegeneral.story.markdown import markdown_document
from tests.campaign.helpers import Game, setup_for


def told(game, *more):
    return markdown_document("War", chronicle(game.setup, game.state, [*game.events, *more]))


def test_a_name_given_before_the_first_march_was_always_so_and_a_later_one_is_explained():
    game = Game(setup_for("vigil-750", events="off")).do("rename", "s1", "Old Guard")
    game.until(lambda state: state.fought and state.phase == "muster")
    met = next(soldier for soldier in game.soldiers if soldier.rank)
    stranger = next(soldier for soldier in game.soldiers if soldier.name not in told(game))
    old = met.name
    game.do("rename", met.id, old).do("rename", met.id, "Ada").do("rename", met.id, "Ada Quill")
    text = told(game.do("rename", stranger.id, "Bo Nib"))
    assert "the Old Guard, the Wardens" in text.partition("## 1")[0]
    assert f"{old} took the name Ada Quill." in text
    assert text.count("took the name") == 1


def test_those_whom_a_story_brings_without_naming_them_are_named():
    game = Game(setup_for())
    game.until(lambda state: state.fought and state.phase == "muster")
    game.events = game.events[: game.events.index(game.of(facts.Told)[0]) + 1]
    back, new = (replace(game.soldiers[0], id=900, name=name) for name in ("Ada Quill", "Bo Nib"))
    left = facts.Lost(back, "Wardens", "left", 9, 1, "Ebbgate")
    joined = facts.Enlisted("Wardens", (new,), "volunteered", 9, 0)
    text = told(game, left, facts.Returned(back, "Wardens", 9), joined)
    assert re.search(r"Ada Quill[^.]*\. [^.]*Bo Nib\.", text.partition("## Strength")[0])


def test_the_memorial_lists_everybody_under_the_place_where_they_were_lost():
    game = Game(setup_for("moths-250", battles=3)).until()
    sections = told(game).partition("## Memorial")[2].split("### ")[1:]
    dead = [lost for lost in game.of(facts.Lost) if lost.how == "dead"]
    assert len({lost.place for lost in dead}) > 1
    for lost in dead:
        (section,) = [text for text in sections if lost.soldier.name + "," in text]
        assert section.lower().startswith(lost.place.lower())


def test_a_faction_has_its_own_scars_and_words_and_its_settings_for_the_rest():
    moths, people = setup_for("moths-250").content, load_content("future")
    assert "one feeler" in moths.scars
    assert "no eyebrows" in set(people.scars) - set(moths.scars)
    assert (moths.words["drink"], moths.words["traps"]) == ("sour nectar", people.words["traps"])
    assert setup_for("vigil-250").content.words == people.words


def test_the_end_belongs_to_whoever_heads_the_roll_of_honour():
    end, _, roll = told(Game(setup_for(battles=2)).until()).partition("## Roll of honour\n\n- ")
    assert f"mostly about {roll.partition(',')[0]}, who" in end
