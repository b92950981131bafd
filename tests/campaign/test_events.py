"""Story events: ours, and the reading of a player's."""

import random
from dataclasses import replace
from itertools import cycle, pairwise
from pathlib import Path

import pytest

from lonegeneral.content.campaign import load_content, load_stories
from lonegeneral.engine.commands import Do
from lonegeneral.engine.slots import fill
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.deployment import deploy
from lonegeneral.story.campaign import CampaignTeller
from tests.campaign.helpers import Game, setup_for

STORIES = {story.id: story for story in load_stories() if "army" in story.systems}
OPENERS = [key for key, story in STORIES.items() if not story.follows]
MINE = """
[[event]]
id = "mine"
title = "A test of nerve"
cast = { a = "anyone" }
text = "{a} met a {beast} after {place}. {a} froze."
[[event.choice]]
label = "Wait"
"""


def chain(key):
    return {key}.union(*map(chain, STORIES[key].sequels))


def has_a_cost(choice):
    hurts = choice.injure or choice.away or choice.detach or choice.kill or choice.discharge
    worse = (
        min(choice.rp, choice.recon, choice.combat, -choice.death, -choice.enemy, -choice.commander)
        < 0
    )
    return bool(hurts or worse or (choice.__dict__.get("fail") and has_a_cost(choice.fail)))


def test_there_are_enough_and_half_have_a_cost_on_each_side():
    costly = [t for t in STORIES.values() if len(t.choice) > 1 and all(map(has_a_cost, t.choice))]
    assert len(OPENERS) >= 60
    assert len(costly) >= len(STORIES) / 2
    assert sum(setup_for().chain_length[key] > 0 for key in OPENERS) >= 6
    assert all(story.cast and "a" in story.slots for story in STORIES.values())


def play_every_choice(game):
    """Each choice of the story in hand, with its die falling well and badly, in both settings."""
    real = game.runner.act(game.last, Do("dice", ("real",)))
    texts = [game.prompt.question]
    for option in game.prompt.options:
        texts += [option.label, option.detail]
        steps = [game.runner.act(real, option.value)]
        if steps[0].state.phase == "fortune":
            steps = [game.runner.act(steps[0], face) for face in "16"]
        for genre in ("future", "fantasy"):
            teller = CampaignTeller(replace(game.setup, content=load_content(genre)))
            texts += [line for step in steps for e in step.events for line in teller.tell(e)]
    for text in texts:
        assert text.strip()
        assert not any(hole in text for hole in ("{", "}", "  ", " .", " ,", "the the")), text


@pytest.mark.parametrize("opener", OPENERS)
def test_every_event_can_occur_with_its_slots_filled(opener):
    unseen = chain(opener)
    stories = tuple(STORIES[key] for key in sorted(unseen))
    armies = cycle(["briar-250", "slagworks-750", "moths-250", "vigil-250"])
    rules = "command" if "orders" in STORIES[opener].when else "refined"
    for seed, army in zip(range(300), armies, strict=False):
        setup = replace(setup_for(army, rules), stories=stories)
        game, chance = Game(setup, seed), random.Random(seed)
        while (
            not game.over
            and unseen
            and (game.state.follow_ups or not game.state.told or game.state.scene)
        ):
            if game.state.scene and game.state.scene.story in unseen:
                unseen.remove(game.state.scene.story)
                play_every_choice(game)
            game.act(chance.choice(game.prompt.options).value)
            if game.state.phase == "debrief" and game.state.follow_ups:
                game.until(lambda state: state.phase not in ("debrief", "promotion"))
        if not unseen:
            return
    pytest.fail(f"never seen: {unseen}")


def test_none_repeats_within_ten_battles_and_every_camp_has_one():
    game = Game(setup_for("briar-250", battles=60)).until()
    told, fought = {}, 0
    for event in game.events:
        fought += isinstance(event, facts.Fought)
        if isinstance(event, facts.Told):
            told.setdefault(event.scene.story, []).append(fought)
    assert min(b - a for times in told.values() for a, b in pairwise(times)) > 10
    assert {time for times in told.values() for time in times} == set(range(1, 60))


def test_a_slot_is_named_in_full_once_and_capitalised_where_a_sentence_begins():
    slots = {"a": "Orlo Vega", "a.short": "Orlo", "place": "the Hush {a}"}
    filled = fill("{place} took {a}. “{place}?” said {a}.", slots)
    assert filled == "The Hush {a} took Orlo Vega. “The Hush {a}?” said Orlo."


def write(store, text):
    (store.content / "events").mkdir(parents=True, exist_ok=True)
    (store.content / "events" / "mine.toml").write_text(text, encoding="utf-8")


def at_story(store, effects):
    write(store, MINE + effects)
    mine = tuple(story for story in load_stories(store.content) if story.id == "mine")
    game = Game(replace(setup_for("vigil-750"), stories=mine))
    return game.until(lambda state: state.phase == "story")


def test_a_players_event_is_played_with_its_stakes_on_the_button(store):
    game = at_story(store, 'rp = -0.5\nrecon = 2\nenemy = -20\naway = ["a"]')
    who, purse = game.state.named(game.state.scene.cast["a"]), game.state.purse
    enemy = deploy(game.setup, game.state)[1].points
    assert game.prompt.question.startswith(f"{who.name} met")
    stakes = f"−75 points, +2 Recon, next enemy −20%, {who.short} misses the battle"
    assert game.prompt.options[0].detail == stakes
    ours, theirs = deploy(game.setup, game.act("1").state)
    assert game.state.purse == purse - 75
    assert who.id not in ours.by_id
    assert [(m.roll, m.amount) for m in ours.modifiers] == [("recon", 2)]
    assert theirs.points == pytest.approx(0.8 * enemy, abs=25)


@pytest.mark.parametrize(("die", "dead"), [("3", True), ("4", False)])
def test_a_real_die_decides_a_risky_choice(store, die, dead):
    game = at_story(store, 'needs = 4\n[event.choice.fail]\nkill = ["a"]')
    who = game.state.named(game.state.scene.cast["a"])
    game.do("dice", "real").act("1", die)
    assert (game.state.find(who.id) is None) == dead


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{beast}", "{baest}", 'no slot "baest".*Did you mean "beast"'),
        ("{beast}", "{b}", 'no slot "b"'),
        ("{beast}", "{beast", "brace"),
        ('"anyone"', '"anybody"', 'cast > a: "anybody" is not allowed'),
        ('"anyone"', '"same"', "only for an event with follows"),
        ('"mine"', '"feud"', 'the id "feud" is taken'),
        ('"Wait"', '"Wait"\nkill = ["b"]', 'kill cannot apply to "b"'),
        ('"Wait"', '"Wait"\nrecon = 9', "recon must be from -3 to 3"),
        ('"Wait"', '"Wait"\nneeds = 4', "a roll takes both"),
        ('"Wait"', '"Wait"\nnext = ["later"]', 'leads to "later"'),
        ('"Wait"', '"Wait"\nrecno = 1', 'no key "recno"'),
        ("cast =", "follows = true\ncast =", "no next leads to it"),
    ],
)
def test_a_mistake_in_a_players_table_names_the_file_and_the_cause(store, old, new, message):
    write(store, MINE.replace(old, new))
    with pytest.warns(UserWarning, match=f"mine.toml.*{message}"):
        load_stories(store.content)


def test_the_example_in_the_docs_loads(store):
    page = (Path(__file__).parents[2] / "docs/content/events.md").read_text(encoding="utf-8")
    write(store, page.split("```toml")[1].split("```")[0])
    assert {story.id for story in load_stories(store.content)} - {s.id for s in load_stories()} == {
        "ferry",
        "ferry-again",
    }


@pytest.mark.parametrize(
    ("effect", "message"),
    [('{ kind = "ap" }', "needs a squad"), ('{ kind = "tough", amount = "X" }', "a number")],
)
def test_a_benefit_that_no_soldier_could_have_is_skipped(store, effect, message):
    (store.content / "campaign").mkdir(parents=True)
    text = f'[[benefit]]\nname = "Odd"\ntext = "Odd"\nown = [{effect}]'
    (store.content / "campaign" / "mine.toml").write_text(text, encoding="utf-8")
    with pytest.warns(UserWarning, match=f"mine.toml.*{message}"):
        load_content("future", store.content)


def test_a_chain_that_loops_is_skipped(store):
    write(store, MINE.replace("cast =", "follows = true\ncast =") + 'next = ["mine"]')
    with pytest.warns(UserWarning, match="never ends"):
        load_stories(store.content)
