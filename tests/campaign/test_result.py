"""A campaign carries on from a battle's result alone, with no Grimdark battle behind it."""

import re
from dataclasses import replace

import pytest

from lonegeneral.codec import dump_event, load_event
from lonegeneral.engine.errors import InputError
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign import turn
from lonegeneral.rules.campaign.deployment import deploy
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.result import BattleResult, EnemyCasualty, OurCasualty
from lonegeneral.rules.campaign.settling import settle
from lonegeneral.story.campaign import CampaignTeller
from lonegeneral.story.campaign.chronicle import chronicle, debrief
from lonegeneral.story.markdown import markdown_document
from tests.campaign.helpers import COMPANY, Books, Game, setup_for


def settled(game, winner, **told):
    """March, and settle the battle with this result in place of fighting it."""
    ledger = Ledger(game.setup, game.state)
    ours, theirs = deploy(ledger.setup, ledger.state)
    turn.march(ledger, (ours, theirs))
    settle(ledger, BattleResult(winner, "Raiders", 240, tuple(ours.by_id), **told))
    game.last = replace(game.last, state=ledger.state)
    game.events += ledger.events
    return game


def assert_balanced(game):
    books = Books()
    for event in game.events:
        books.enter(event)
    books.check(game.setup, game.state)


def story_of(game):
    return markdown_document("War", chronicle(game.setup, game.state, game.events))


def test_a_result_is_settled_and_the_campaign_plays_on_with_its_books_balanced():
    game = Game(setup_for(COMPANY, battles=3))
    name = {soldier.id: soldier.name for soldier in game.soldiers}
    ours = (
        OurCasualty(1, "dead", by="Ogres", weapon="Club"),
        OurCasualty(2, "dead"),
        OurCasualty(3, "injured", nearly_died=True),
        OurCasualty(4, "injured"),
        OurCasualty(5, "shaken"),
        OurCasualty(6, "injured", down=False),
    )
    theirs = (
        *[EnemyCasualty("Goblins", 10, "dead", by=11)] * 3,
        EnemyCasualty("Goblins", 10, "injured", by=11),
        EnemyCasualty("Goblins", 10, "dead"),
        EnemyCasualty("Troll", 130, "dead", by=12, giant=True),
    )
    settled(game, "us", ours=ours, theirs=theirs, left_behind=(4,), rp=2)

    assert_balanced(game)
    assert (game.prompt.id, game.state.won, game.state.purse) == ("debrief", 1, 2 * 50 + 170 // 2)
    lost = {event.soldier.id: event.how for event in game.of(facts.Lost)}
    assert lost == {1: "dead", 2: "dead", 4: "left"}
    assert [soldier.id for soldier in game.soldiers if soldier.injured] == [3, 6]
    assert [scar.soldier for scar in game.of(facts.Scarred)] == [3]
    assert {s.id: s.kills for s in game.soldiers if s.kills} == {11: 3, 12: 1}
    deeds = [(deed.soldier, deed.kind) for deed in game.of(facts.Distinguished)]
    assert deeds == [(11, "kills"), (12, "giant")]
    assert [honour.squad for honour in game.of(facts.Honoured)] == ["2nd Rifles"]
    assert game.state.to_promote == (11,)
    assert game.state.commander.killed_points == 170

    text = story_of(game)
    assert re.search(rf"{name[1]}, Rifles: [a-z ]*killed[a-z ]* by the Ogres \(Club\)\.", text)
    assert re.search(rf"{name[2]}, Rifles: [a-z ]*killed[a-z ]*\.", text)
    for line in (
        f"{name[1]} and {name[2]}",
        name[4],
        "he Troll",
    ):
        assert line in text
        assert line in " ".join(debrief(game.setup, game.state, game.events))
    assert [load_event(dump_event(event), "test") for event in game.events] == game.events

    assert_balanced(game.until())
    assert game.state.fought == 3
    assert game.of(facts.Promoted)
    assert game.of(facts.Told)


@pytest.mark.parametrize(
    ("winner", "result"), [("us", "won"), ("enemy", "lost"), ("nobody", "lost")]
)
def test_a_whole_campaign_needs_to_know_only_who_won(winner, result):
    game = Game(setup_for(COMPANY))
    while not game.until(lambda state: state.phase == "muster").over:
        settled(game, winner)
    assert_balanced(game)
    assert (game.state.fought, game.prompt.result) == (5, result)
    heading = {"us": ": victory", "enemy": ": defeat", "nobody": ": a draw"}[winner]
    assert story_of(game).count(heading) == 5
    journal = [line for event in game.events for line in CampaignTeller(game.setup).tell(event)]
    said = "drew" if winner == "nobody" else result
    assert sum(line.startswith(f"We {said} at") for line in journal) == 5


@pytest.mark.parametrize(("by", "credited"), [(7, [7]), (None, [])])
def test_the_commander_can_die_by_a_known_or_an_unknown_hand(by, credited):
    commander = EnemyCasualty("Chief", 60, "dead", by, commander=True)
    game = settled(Game(setup_for(COMPANY, battles=1)), "us", theirs=(commander,))
    assert game.of(facts.Confronted)[0].killed
    assert [deed.soldier for deed in game.of(facts.Distinguished)] == credited


@pytest.mark.parametrize(
    ("told", "message"),
    [
        ({"fielded": ()}, "somebody who fought"),
        ({"ours": (OurCasualty(9, "dead"),)}, "Soldier 9 .* did not fight"),
        ({"theirs": (EnemyCasualty("Goblins", 5, "dead", 9),)}, "Soldier 9 .* did not fight"),
        ({"left_behind": (9,)}, "Soldier 9 .* did not fight"),
        ({"ours": (OurCasualty(1, "dead"), OurCasualty(1, "shaken"))}, "Soldier 1 has two fates"),
        ({"ours": (OurCasualty(1, "dead"),), "left_behind": (1,)}, "Soldier 1 has two fates"),
    ],
)
def test_a_result_that_cannot_be_is_refused(told, message):
    with pytest.raises(InputError, match=message):
        BattleResult("us", "Raiders", 240, **{"fielded": (1, 2), **told})
