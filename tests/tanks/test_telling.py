"""What a player is told, held to what happened."""

import html
import random
import re
from dataclasses import replace

import pytest

from lonegeneral.engine.commands import Do
from lonegeneral.lab.tanks import playtest
from lonegeneral.play import tanks
from lonegeneral.play.reports import report
from lonegeneral.play.session import Session
from lonegeneral.rules.tanks import events as ev
from lonegeneral.rules.tanks.platoons import Member, Platoon
from lonegeneral.rules.tanks.scale import Scale
from lonegeneral.rules.tanks.scenario import Goal
from lonegeneral.rules.tanks.skirmish import MIDDLE
from lonegeneral.rules.tanks.tags import tags_for
from lonegeneral.rules.tracks.events import Drew
from lonegeneral.rules.tracks.objectives import OBJECTIVES, Objective
from lonegeneral.story.tanks.plain import plain_map
from lonegeneral.story.tanks.playtest import playtest_blocks
from lonegeneral.story.tanks.replay import Position, after
from tests.tanks.games import TankGame, tank

FIREFLIES = Platoon("Guards", tuple(Member(f"Sherman Firefly {n}") for n in range(11, 19)))
VERBS = {"rattled": "rattles", "damaged": "damages", "knocked_out": "knocks out"}


def leader_lost(store):
    game = Session.create(store, "tanks", "raid", tanks.tanks_setup(store, bots=["2"]), 5)
    game.act("Anvil", "3", "move E9", "move E7", "Brick", "3")
    return game


def bots_last_run(events, bot):
    """The events of the latest unbroken run of the bot's goes."""
    run, side = [], None
    for event in events:
        if isinstance(event, Drew):
            run = [] if event.attempt.side == bot != side else run
            side = event.attempt.side
        if side == bot:
            run.append(event)
    return run, side == bot


@pytest.mark.parametrize(
    ("scenario", "bot", "real"),
    [
        ("crossroads", 1, False),
        ("breakthrough", 1, False),
        ("bring-her-home", 1, False),
        ("meeting", 0, True),
    ],
)
def test_all_through_a_battle_the_telling_agrees_with_the_events(
    client, store, scenario, bot, real
):
    setup, chance = tanks.tanks_setup(store, scenario, bots=[str(bot + 1)]), random.Random(5)
    game = Session.create(store, "tanks", "raid", setup, 5, real_dice=real)
    events, hits = list(game.last.events), 0
    deployed = next(event.tanks for event in events if isinstance(event, ev.Snapshot))
    while True:
        recap, (run, is_latest) = tanks.recap(game), bots_last_run(events, bot)
        told = [beat.event for go in recap.goes for beat in go.beats]
        assert all(e in told for e in run if isinstance(e, ev.Moved | ev.Fired | ev.LeaderLost))
        for event in run if is_latest else ():
            if recap.headline and recap.headline.event == event:
                continue
            if isinstance(event, ev.Fired) and event.effect != "none":
                verb, hits = VERBS.get(event.effect, "blows up"), hits + 1
                assert f"{event.shot.shooter} {verb} {event.shot.target}." in recap.news
            if isinstance(event, ev.LeaderLost):
                assert "That costs" in recap.news
        for name in re.findall(r"(?:knocks out|blows up) (.+?)\.", recap.news):
            assert game.state.tank(name).lost
        position = after(Position(deployed), events)
        assert (position.tanks, set(position.smoke)) == (game.state.tanks, set(game.state.smoke))
        if game.over or chance.random() < 0.1:
            game.act(Do("note", ("Hm.",)))
            assert replace(tanks.recap(game), goes=recap.goes) == recap
            page = html.unescape(client.get(f"/games/{game.header.id}").text)
            dock = page[page.index('class="dock"') : page.index("</main>")]
            assert recap.news in dock
            assert (game.over.reason if game.over else game.prompt.question) in dock
            assert 'data-open="recap"' in dock or not recap.goes
            game.undo()
        if game.over:
            break
        if game.prompt.kind == "roll":
            action = ",".join(str(chance.randint(1, sides)) for sides in game.prompt.dice)
        else:
            action = game.runner.suggest(game.last)
        events += game.act(action)[0].events
    goes, positions = tanks.replay(game)
    assert hits
    assert len(goes) == sum(isinstance(event, Drew) for event in events)
    assert positions[-1].tanks == game.state.tanks
    assert isinstance(recap.latest[-1].event, ev.Ended)


def test_the_terminal_tells_of_a_lost_leader_after_a_note_an_undo_and_a_redo(cli, store):
    leader_lost(store)
    cli("do", "raid", "note", "Ouch")
    for commands in (["show"], ["undo", "undo", "redo"]):
        out = [cli(command, "raid").out for command in commands][-1]
        assert "That costs Amber the leader" in " ".join(out.partition("Just now:")[2].split())
    out = cli("play", "raid", stdin="/recap\n/replay\nq\n").out
    assert "Go 2, turn 1" in out


@pytest.mark.parametrize(
    ("names", "tags"),
    [
        ("Anvil, Brick, Panzer 3", "A B 3"),
        ("Sherman Firefly 11, Sherman Firefly 18", "11 18"),
        ("Tiger 131, Tiger 231, Tiger II", "131 231 II"),
        ("Tiger 1, Panther 1, Panther 2", "T1 P1 2"),
        ("Ajax, Anvil, Red Fox, Red Hen", "AJ AN RF RH"),
        ("Firefly 11, Firefly 12, Firefly 11 2, Firefly 12 2", "11 12 112 122"),
        ("Вепрь, 虎, ?", "В 1 2"),
    ],
)
def test_a_tag_can_be_matched_to_its_name(names, tags):
    assert list(tags_for(names.split(", ")).values()) == tags.split()


def test_a_long_tag_leaves_the_plain_map_its_terrain():
    game = TankGame([tank("Tiger 12", "E6")], [tank("Tiger 131", "E7")], E6="w")
    lines = plain_map(game.battlefield, game.state.tanks, []).splitlines()
    drawn = ["/[12↑]\\", "\\_E6_&/", "/(131↑\\", "\\_E7__/"]
    assert [line[24:31] for line in lines[11:15]] == drawn


def test_numbered_tanks_go_by_their_numbers_in_the_terminal_and_the_report(cli, store):
    setup = tanks.tanks_setup(store, platoons=[FIREFLIES, FIREFLIES])
    game = Session.create(store, "tanks", "raid", setup, 1, True)
    tag, name = [("13", "Sherman Firefly 13"), ("132", "Sherman Firefly 13 2")][
        game.state.field.side
    ]
    cli("play", "raid", stdin=f"{tag}\nq\n")
    assert game.reopened().last.action == name
    assert "Sherman Firefly 13 2 [132]" in report(game, "html")


PLURAL = ("The Iron Wolves", "The Red Gauntlets")


def assert_suits_any_name(text):
    """No verb after a side's name shows its number, and "The" begins only a sentence."""
    names = "(?:Iron Wolves|Red Gauntlets)"
    assert not re.findall(rf"{names}(?:['’]s| (?:is|has|\w+s)\b).*", text)
    assert not re.findall(rf".*[a-z,] The {names}", text)


@pytest.mark.parametrize("scale", [None, Scale()], ids=["screen", "table"])
def test_a_platoons_name_may_be_plural(store, scale):
    ironsides = tanks.find_platoon(store, "Ironsides")
    platoons = [replace(ironsides, name=name) for name in PLURAL]
    setup, told = tanks.tanks_setup(store, "skirmish", platoons, seed=1, scale=scale), ""
    flag = Goal("hold", (MIDDLE,), 3)
    sides = tuple(replace(force, goal=flag) for force in setup.scenario.side)
    for seed, turns in enumerate((2, 4, 12, 12, 12)):
        scenario = replace(setup.scenario, side=sides, turns=turns) if seed < 3 else setup.scenario
        game = Session.create(store, "tanks", f"g{seed}", replace(setup, scenario=scenario), seed)
        if scale and seed < 3:
            game.act(Do("points", (PLURAL[0], "1")))
        game.auto()
        told += report(game, "md") + report(game, "md", True)
    assert_suits_any_name(told)
    assert " 1 points" not in told
    for words in ("That costs", "half strength", "making it", " led by "):
        assert words in told


def test_a_playtest_and_a_rolled_objective_suit_plural_names(store):
    run = replace(playtest(tanks.find_maker(store, "meeting", ()), 1, 1), sides=PLURAL)
    assert_suits_any_name(playtest_blocks("Meeting", run)[0].text)
    for face in range(1, len(OBJECTIVES) + 1):
        assert_suits_any_name(Objective(face, 0, 8).text(PLURAL))


def test_a_side_with_no_tank_left_does_not_quit_the_field():
    game = TankGame([tank("Anvil", "E8")], [tank("Kestrel", "E6")])
    game.activate("Anvil").answer("fire Kestrel", "6,1")
    assert game.prompt.reason == "Blue lost every tank."
