"""The books balance: every soldier and every point is accounted for, at every step."""

import random
from collections import Counter
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from lonegeneral.armies.model import Army, Rule, Unit, Weapon
from lonegeneral.engine.errors import InputError
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.roster import unit_of, worth
from lonegeneral.story.campaign.chronicle import chronicle
from lonegeneral.story.campaign.records import Records
from tests.campaign.helpers import Game, setup_for


@st.composite
def units(draw):
    size = draw(st.integers(1, 8))
    tough = (Rule("Tough", draw(st.sampled_from([3, 9])), draw(st.integers(1, size))),)
    weapon = Weapon("Gun", size, draw(st.sampled_from([0, 24, 36])), draw(st.integers(1, 3)))
    rules = draw(st.sampled_from([(), (), tough, (Rule("Hero"),)]))
    return Unit(
        "Squad", size, 4, draw(st.integers(2, 6)), draw(st.integers(1, 199)), rules, (weapon,)
    )


ARMIES = st.sampled_from(["vigil-250", "moths-250", "briar-250"]) | st.builds(
    Army, st.just("Irregulars"), st.lists(units(), min_size=1, max_size=4).map(tuple)
)
SWITCHES = st.dictionaries(
    st.sampled_from(["matching", "commander", "salvage", "promotions", "events", "pay"]),
    st.sampled_from(["on", "on", "off"]),
)


class Books:
    """An account kept from the events alone."""

    def __init__(self):
        self.where, self.worth, self.purse = {}, 0, 0

    def enter(self, event):
        match event:
            case facts.Enlisted():
                for soldier in event.soldiers:
                    assert soldier.id not in self.where
                    self.where[soldier.id] = "roster"
                assert event.paid == (event.worth if event.how in ("bought", "replaced") else 0)
                self.worth += event.worth
                self.purse -= event.paid
            case facts.Lost():
                assert self.where[event.soldier.id] == "roster"
                self.where[event.soldier.id] = event.how
                self.worth -= event.worth
            case facts.Returned():
                assert self.where[event.soldier.id] == "left"
                self.where[event.soldier.id] = "roster" if event.squad else "home"
                self.worth += event.worth
            case facts.Paid():
                self.purse += event.points
        assert self.purse >= 0

    def check(self, game):
        setup, state = game.setup, game.state
        on_roster = sorted(key for key, place in self.where.items() if place == "roster")
        assert sorted(soldier.id for soldier in game.soldiers) == on_roster
        assert sorted(self.where) == list(range(1, state.enlisted + 1))
        assert all(self.where[missing.soldier.id] == "left" for missing in state.missing)
        assert (state.purse, worth(setup, state)) == (self.purse, self.worth)
        for squad in state.squads:
            slots = [soldier.slot for soldier in squad.soldiers]
            assert len(set(slots)) == len(slots)
            assert set(slots) <= set(range(unit_of(setup, squad).size))


def act_at_random(game, chance):
    commands = [
        command for name, command in game.commands.items() if name not in ("concede", "retire")
    ]
    if game.state.phase == "muster" and commands and chance.random() < 0.5:
        command = chance.choice(commands)
        args = [chance.choice(p.options).value if p.options else "Ada" for p in command.params]
        with suppress(InputError):
            game.do(command.name, *args)
    else:
        game.act(chance.choice(game.prompt.options).value)


@settings(max_examples=50)
@given(ARMIES, st.sampled_from(["refined", "refined", "original"]), SWITCHES, st.integers(0, 9999))
def test_the_books_balance(army, rules, switches, seed):
    game, books = Game(setup_for(army, rules, 7, **switches), seed), Books()
    chance, entered = random.Random(seed), 0
    assert worth(game.setup, game.state) == game.setup.army.points
    while True:
        for event in game.events[entered:]:
            books.enter(event)
        entered = len(game.events)
        books.check(game)
        if game.over:
            break
        act_at_random(game, chance)

    setup, reports = game.setup, [fought.report for fought in game.of(facts.Fought)]
    earned = sum(report.rp * setup.rp_points + report.salvage for report in reports)
    assert sum(paid.points for paid in game.of(facts.Paid) if paid.source != "story") == earned
    assert all(r.fielded <= (setup.limit(r.battle) or r.fielded) for r in reports)
    mourned = Counter(end.how for _, end in Records(game.state, game.events).mourned)
    assert mourned == Counter(place for place in books.where.values() if place in ("dead", "left"))
    assert "{" not in repr(chronicle(setup, game.state, game.events))
