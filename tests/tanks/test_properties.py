"""What must hold in every position that play can reach."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product

import pytest

from lonegeneral.content.tanks import load_scenarios
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.prompts import Rolled
from lonegeneral.engine.runner import Runner
from lonegeneral.engine.text import percent
from lonegeneral.lab.tanks import play, playtest, random_player
from lonegeneral.rules.tanks.events import Fired, Moved
from lonegeneral.rules.tanks.hexes import FACINGS, distance
from lonegeneral.rules.tanks.platoons import Member, Platoon
from lonegeneral.rules.tanks.rules import TanksRules, phase
from lonegeneral.rules.tanks.scenario import TanksSetup
from lonegeneral.rules.tanks.skirmish import mirrored, skirmish
from lonegeneral.rules.tanks.threats import threat_map

SCENARIOS = {**load_scenarios(), "skirmish": skirmish(7)}
every_scenario = pytest.mark.parametrize("name", SCENARIOS)


def positions(name, every=3):
    """The rules, and states that ask for an order, from a game of the bot against random play."""
    rules, seen = TanksRules(TanksSetup(SCENARIOS[name])), []

    def watching(player):
        def answer(rules, state, tie_breaks):
            seen.append(state)
            return player(rules, state, tie_breaks)

        return answer

    play(rules, 11, (watching(TanksRules.bot), watching(random_player)))
    return rules, [state for state in seen if phase(state) == "order"][::every]


def legal_ends(battlefield, state):
    """The movement rule again, by plain recursion."""
    tank, terrain = state.acting, battlefield.board.terrain
    move = 1 if tank.damage == "tracks" else battlefield.designs[tank.name].move
    others = {t.at: t.side for t in state.tanks if t.status == "active" and t != tank}

    def drive(spot, used, on_road):
        if spot not in others:
            yield spot
        if used and terrain[spot] in ("woods", "ruins"):
            return
        for near in (near for near in terrain if distance(spot, near) == 1):
            road = on_road and terrain[near] == "road"
            free = terrain[near] != "water" and others.get(near, tank.side) == tank.side
            if free and used < move + road:
                yield from drive(near, used + 1, road)

    return set() if tank.crippled else set(drive(tank.at, 0, terrain[tank.at] == "road"))


@every_scenario
def test_every_offered_move_is_legal_and_every_legal_move_is_offered(name):
    rules, states = positions(name)
    assert states
    for state in states:
        prompt = rules.prompt(state)
        offered = [option.value for option in prompt.options if option.value.startswith("move")]
        assert {order.split()[1] for order in offered} == legal_ends(rules.battlefield, state)
        for number, order in enumerate(offered):
            after, events = rules.answer(
                state, prompt.read(f"{order} {FACINGS[number % 6]}"), Dice(1)
            )
            moved = events[0]
            assert isinstance(moved, Moved)
            assert all(distance(a, b) == 1 for a, b in pairwise(moved.path))
            assert after.tank(moved.tank).at == moved.path[-1] == order.split()[1]
            assert len(after.occupied) == len(after.active(0) + after.active(1))


@every_scenario
def test_the_odds_shown_for_a_shot_are_those_of_playing_its_36_rolls(name):
    rules, states = positions(name, every=1)
    shots = [(s, o) for s in states for o in rules.prompt(s).options if "hit" in o.detail]
    assert shots
    for state, option in shots[:: 1 + len(shots) // 20]:
        waiting, _ = rules.answer(state, option.value, Dice(1))
        effects, kills = Counter(), 0
        for faces in product(range(1, 7), repeat=2):
            after, (fired, *_) = rules.answer(waiting, Rolled(faces), Dice(1))
            assert isinstance(fired, Fired)
            effects[fired.effect] += Fraction(1, 36)
            kills += after.tank(fired.shot.target).lost
        assert effects == +Counter(fired.shot.odds)
        hit = percent(float(1 - effects["none"]))
        assert option.detail == f"{hit} hit, {percent(kills / 36)} kill"


@every_scenario
def test_a_simulated_game_is_the_game_that_the_table_would_play(name):
    rules = TanksRules(TanksSetup(SCENARIOS[name]))
    runner = Runner(rules, 5)
    steps = [runner.start()]
    steps += runner.play_out(steps[0])
    assert play(rules, 5) == (steps[-1].state, [event for step in steps for event in step.events])


def test_the_bot_does_not_read_the_deck():
    rules, states = positions("meeting")
    for state in states:
        other_deck = replace(state, field=replace(state.field, deck=state.field.deck[:3], draws=99))
        assert rules.bot(state, Stream((1,))) == rules.bot(other_deck, Stream((2,)))


def test_the_bot_answers_the_same_whatever_it_has_reckoned_before():
    rules, states = positions("three-bridges", every=1)
    remembering = [rules.bot(state, Stream((1,))) for state in states]
    for state, answer in zip(states, remembering, strict=True):
        threat_map.cache_clear()
        assert rules.bot(state, Stream((1,))) == answer


def test_the_bot_beats_random_play():
    run = playtest(SCENARIOS["meeting"], 12, 1, players=(random_player, TanksRules.bot))
    assert run.wins[1] >= 0.9


@pytest.mark.parametrize("seed", range(12))
def test_a_skirmish_is_the_same_from_either_end(seed):
    scenario = skirmish(seed)
    terrain = scenario.board.terrain
    assert scenario == skirmish(seed) != skirmish(seed + 1)
    assert all(terrain[spot] == terrain[mirrored(spot)] for spot in terrain)
    assert 0.1 < len(scenario.board.rough) / len(terrain) < 0.2
    ours, theirs = (force.tank for force in scenario.side)
    assert [(m.design, mirrored(m.at)) for m in ours] == [(m.design, m.at) for m in theirs]


def test_a_platoon_can_meet_itself():
    platoon = Platoon("Guards", (Member("Ajax"), Member("Ajax 2")))
    scenario = skirmish(1, (platoon, platoon))
    assert scenario.names == ["Guards", "Guards 2"]
    assert [member.name for member in scenario.side[1].tank] == ["Ajax 3", "Ajax 2 2"]
