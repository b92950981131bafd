"""The books balance: every soldier and every point is accounted for, at every step."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lonegeneral.armies.model import Army, Rule, Unit, Weapon
from lonegeneral.engine.errors import InputError
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.roster import worth
from lonegeneral.story.campaign.chronicle import chronicle
from lonegeneral.story.campaign.records import Records
from tests.campaign.helpers import Books, Game, history_for, setup_for
from tests.campaign.wandering import AWKWARD_NAMES, Wanderer, force_for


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
    st.sampled_from(
        ["matching", "commander", "salvage", "promotions", "events", "pay", "operations"]
    ),
    st.sampled_from(["on", "on", "off"]),
)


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
@given(
    ARMIES,
    st.sampled_from(["refined", "command", "command", "original"]),
    SWITCHES,
    st.integers(0, 9999),
)
def test_the_books_balance(army, rules, switches, seed):
    game, books = Game(setup_for(army, rules, 7, **switches), seed), Books()
    chance, entered = random.Random(seed), 0
    assert worth(game.setup, game.state) == game.setup.army.points
    while True:
        for event in game.events[entered:]:
            books.enter(event)
        entered = len(game.events)
        books.check(game.setup, game.state)
        if game.over:
            break
        act_at_random(game, chance)

    close_the_books(books, game.setup, game.state, game.events)


@pytest.mark.usefixtures("untuned")
@pytest.mark.parametrize("seed", range(10))
def test_a_warband_s_and_a_platoon_s_books_balance(store, seed):
    setup, books = history_for(force_for(seed)), Books()
    steps = Wanderer(store, setup, seed, AWKWARD_NAMES).play()
    assert worth(setup, steps[0].state) == setup.army.points
    for step in steps:
        for event in step.events:
            books.enter(event)
        books.check(setup, step.state)
    close_the_books(books, setup, steps[-1].state, [e for step in steps for e in step.events])


def close_the_books(books, setup, state, events):
    summaries = [event.summary for event in events if isinstance(event, facts.Fought)]
    payments = [event for event in events if isinstance(event, facts.Paid)]
    earned = sum(summary.rp * setup.rp_points + summary.salvage for summary in summaries)
    assert sum(paid.points for paid in payments if paid.source in ("rp", "salvage")) == earned
    assert all(r.fielded_points <= (setup.limit(r.battle) or r.fielded_points) for r in summaries)
    mourned = Counter(end.how for _, end in Records(setup, state, events).mourned)
    assert mourned == Counter(place for place in books.where.values() if place in ("dead", "left"))
    assert "{" not in repr(chronicle(setup, state, events)).replace("{x}", "")
