"""Campaigns saved in format 1 gain what this release would have stored."""

import json

import pytest

from lonegeneral.play.reports import report
from lonegeneral.play.session import Session
from lonegeneral.rules.campaign.events import Fought
from lonegeneral.rules.campaign.grimdark import result_of
from scripts.harness import imported
from tests.saves.test_released import kept, unpack


@pytest.mark.parametrize("name", ["campaign", "campaign-mixed", "campaign-original"])
def test_each_old_battle_has_the_result_that_it_would_give_today(store, name):
    game = Session.named(unpack(1, store), f"{name} ended")
    battles = [
        (event.result, step.state.current_battle)
        for step in game.steps()
        for event in step.events
        if isinstance(event, Fought)
    ]
    assert len(battles) == game.state.fought > 0
    for result, battle in battles:
        showdown = game.setup.extras.commander and battle.number == game.setup.battles
        assert result == result_of(battle.forces, battle.state, showdown)


def old_steps():
    """The steps of a format-1 campaign up to a story whose cast has somebody on the roster."""
    games = json.loads(kept(1, "export.json"))["games"]
    game = next(game for game in games if game["name"] == "campaign ended")
    at = next(n for n, step in enumerate(game["steps"]) if step["state"]["scene"])
    return game, game["steps"][at]["state"], game["steps"][at + 1 :]


def opened(store, game):
    export = json.loads(kept(1, "export.json")) | {"games": [game], "shelf": [], "content": []}
    imported(store, json.dumps(export).encode())
    return Session.named(store, game["name"])


def test_an_old_story_is_told_with_the_names_of_the_roster_and_not_its_copies(store):
    game, state, later = old_steps()
    told = next(e for step in later for e in step["events"] if e["event"] == "campaign.told")
    name = told["scene"]["cast"]["a"]["name"]
    for scene in (state["scene"], told["scene"]):
        scene["cast"]["a"] |= {"name": "Stale Copy", "short": "Stale"}
    text = report(opened(store, game), "md")
    assert name in text
    assert "Stale" not in text


def test_an_old_commander_who_was_killed_is_dead(store):
    game, _, later = old_steps()
    met = next(e for step in later for e in step["events"] if e["event"] == "campaign.confronted")
    met["killed"] = True
    assert "is dead" in opened(store, game).over.reason
