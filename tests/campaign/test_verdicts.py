"""The chronicle says how a battle really ended, when an order or an objective ended it."""

import re
from dataclasses import replace

import pytest

from lonegeneral.content.lines import load_lines
from lonegeneral.rules.battle.events import FightResolved
from lonegeneral.rules.campaign.deployment import battle_setup
from lonegeneral.rules.campaign.operations.state import Offer
from lonegeneral.story.battle import Account
from lonegeneral.story.battle.orders import ground_lines
from lonegeneral.story.blocks import Paragraph
from lonegeneral.story.campaign.chronicle import chronicle, debrief
from lonegeneral.story.markdown import markdown_document
from tests.campaign.test_operations import offering, war

TOPICS = ("rout", "won", "costly", "robbed", "lost", "routed", "withdrew")
TOPICS += ("objective-ours", "objective-theirs")


def verdicts(game):
    text = markdown_document("", chronicle(game.setup, game.state, game.events))
    lines = load_lines(game.setup.ours.kind)
    return [topic for topic in TOPICS if any(line in text for line in lines[topic])]


def test_a_withdrawal_is_told_as_one():
    game = offering(war(seed=6, events="off"), "ridge").act("march")
    game.until(lambda _: game.prompt.id == "orders").act("hold", "withdraw")
    assert verdicts(game) == ["withdrew"]


@pytest.mark.parametrize(("seed", "topic"), [(1, "objective-ours"), (2, "objective-theirs")])
def test_an_objective_that_decides_is_told_as_the_reason(seed, topic):
    game = offering(war(seed=seed, events="off"), "stand").act("march")
    game.until(lambda _: game.of(FightResolved))
    fight = game.of(FightResolved)[0].fight
    assert (fight.reason, fight.winner) == ("objective", int(topic == "objective-theirs"))
    assert verdicts(game) == [topic]


def test_our_orders_and_objectives_are_told_in_the_first_person():
    game = war(seed=1, events="off").until()
    blocks = chronicle(game.setup, game.state, game.events)
    text = " ".join(block.text for block in blocks[1:] if isinstance(block, Paragraph))
    assert re.search("We (managed|failed|marked|pinned|went all out)", text)
    assert game.setup.army.name not in text


def test_an_enemys_article_is_small_inside_a_task():
    game = offering(war(seed=1, events="off"), "bodyguard").act("march")
    setup = battle_setup(game.setup, 1, game.state.current_battle.forces, game.state.operation)
    forces = setup.forces[0], replace(setup.forces[1], name="The Horde")
    assert "cut the Horde below" in " ".join(
        ground_lines(Account(replace(setup, forces=forces), ()))
    )


def test_the_end_of_an_asset_is_told_once():
    asset = "the Black Cordon"
    game = offering(war(seed=1, events="off"), Offer("bodyguard", 0, asset=asset))
    game.do("table").act("won").until(lambda state: state.phase == "debrief")
    assert " ".join(debrief(game.setup, game.state, game.events)).count(asset[1:]) == 1
