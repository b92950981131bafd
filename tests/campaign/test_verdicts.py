"""The chronicle says how a battle really ended, when an order or an objective ended it."""

import pytest

from lonegeneral.content.lines import load_lines
from lonegeneral.rules.battle.events import FightResolved
from lonegeneral.story.campaign.chronicle import chronicle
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
