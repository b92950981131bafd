"""The tank battle with miniatures, held to the battle on hexes."""

import random
from collections import Counter
from dataclasses import replace
from math import dist

import pytest

from lonegeneral import Library
from lonegeneral.engine.commands import Do
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Over
from lonegeneral.engine.runner import Runner
from lonegeneral.play import tanks
from lonegeneral.play.reports import report
from lonegeneral.play.session import Session
from lonegeneral.rules.tanks import events as ev
from lonegeneral.rules.tanks import victory
from lonegeneral.rules.tanks.battlefield import BLAST_RANGE, LEADER_RANGE
from lonegeneral.rules.tanks.hexes import FACINGS, arcs, distance
from lonegeneral.rules.tanks.orders import parse_order
from lonegeneral.rules.tanks.platoons import Design, Member, Platoon
from lonegeneral.rules.tanks.rules import TanksRules, phase
from lonegeneral.rules.tanks.scale import Scale, read_scale
from lonegeneral.rules.tanks.scenario import Goal
from lonegeneral.rules.tanks.stock import BUILT_IN_PLATOONS
from lonegeneral.rules.tanks.table.layout import Layout
from lonegeneral.story.tanks import TanksTeller
from tests.tanks.games import duel

SCENARIOS = "crossroads meeting blind-fury breakthrough bring-her-home headhunt three-bridges"


def on_a_table(game):
    """The same `TankGame`, from its start, with miniatures."""
    game.rules = TanksRules(replace(game.rules.setup, scale=Scale()))
    game.battlefield, game.runner = game.rules.battlefield, Runner(game.rules, 1)
    game.last = game.runner.start(real_cards=True, real_dice=True)
    return game


def measured(battlefield, state, shooter, target, aimed):
    """What a player would call, were the table laid as these hexes are."""
    hexes, terrain = distance(shooter.at, target.at), battlefield.board.terrain[target.at]
    arc = arcs(target.at, shooter.at)[target.facing]
    wrecks = [tank.at for tank in state.tanks if tank.lost]
    cover = terrain in ("woods", "ruins") or target.at in (*state.smoke, *wrecks)
    band = "short" if hexes <= 4 else "long" if hexes <= 8 else "extreme"
    return " ".join(
        [band, arc, *["hill"] * (terrain == "hill"), *["cover"] * cover, *["aimed"] * aimed]
    )


def wherever(tanks):
    return [replace(tank, at="", facing="N") for tank in tanks]


def fired(step):
    return next(event for event in step.events if isinstance(event, ev.Fired))


def random_platoon(chance, name):
    armour = sorted((chance.randint(0, 5) for _ in range(3)), reverse=True)
    design = Design("Own", 2, chance.randint(1, 5), *armour)
    return Platoon(name, tuple(Member(f"{name} {n}", "Own") for n in range(3)), design=(design,))


def test_a_shot_on_the_table_has_the_odds_and_the_result_of_the_same_shot_on_hexes(store):
    chance, calls, effects = random.Random(1), Counter(), Counter()
    while calls.total() < 1500:
        platoons = [random_platoon(chance, name) for name in ("Red", "Blue")]
        setup = tanks.tanks_setup(store, None, platoons, seed=chance.randrange(12))
        rules = TanksRules(setup), TanksRules(replace(setup, scale=Scale()))
        battlefield = rules[0].battlefield
        dry = [spot for spot in battlefield.board.terrain if battlefield.board.passable(spot)]
        seed = chance.randrange(10**6)
        runners = [Runner(each, seed) for each in rules]
        ready = [runner.start(real_cards=True, real_dice=True) for runner in runners]
        name = ready[0].state.field.unmarked(ready[0].state.field.side)[1].name
        for answer in (name, "2H", "3", "3/0"):
            ready = [runner.act(step, answer) for runner, step in zip(runners, ready, strict=True)]
        for _ in range(12):
            placed = tuple(
                replace(
                    tank,
                    at=spot,
                    facing=chance.choice(FACINGS),
                    damage=chance.choice((None, None, "tracks", "gun")),
                    exposed=chance.random() < 0.3,
                )
                for tank, spot in zip(ready[0].state.tanks, chance.sample(dry, 6), strict=True)
            )
            real = chance.random() < 0.5
            hexes, table = (
                replace(step, real_dice=real, state=replace(step.state, tanks=placed))
                for step in ready
            )
            shooter = hexes.state.acting
            for target in battlefield.targets(hexes.state, shooter):
                aimed = chance.random() < 0.5
                order = f"{'aim' if aimed else 'fire'} {target.name}"
                picked = runners[1].act(table, f"fire {target.name}")
                asked = rules[1].prompt(picked.state)
                call = asked.read(measured(battlefield, hexes.state, shooter, target, aimed))
                offered = {o.value: o.detail for o in rules[0].prompt(hexes.state).options}
                assert {o.value: o.detail for o in asked.options}[call] == offered[order]
                after = [runners[0].act(hexes, order), runners[1].act(picked, call)]
                if real:
                    dice = f"{chance.randint(1, 6)},{chance.randint(1, 6)}"
                    after = [r.act(step, dice) for r, step in zip(runners, after, strict=True)]
                ours, theirs = map(fired, after)
                assert theirs.shot.odds == ours.shot.odds
                assert theirs == replace(
                    ours, line=(), shot=replace(ours.shot, range=theirs.shot.range)
                )
                assert after[1].state.tank(target.name) == after[0].state.tank(target.name)
                calls[call] += 1
                effects[ours.effect, ours.damage] += 1
    assert len(effects) == 6
    words = {word for call in calls for word in call.split()}
    assert words == {"short", "long", "extreme", "front", "hill", "side", "rear", "cover", "aimed"}


class Shadow:
    """A table battle whose player copies a battle on hexes, and measures on those."""

    def __init__(self, setup, seed):
        self.hexes = Runner(TanksRules(setup), seed)
        self.table = Runner(TanksRules(replace(setup, scale=Scale())), seed)
        self.battlefield = self.hexes.rules.battlefield
        self.theirs, self.ours, self.asked = self.hexes.start(), self.table.start(), set()

    def say(self, action):
        self.asked.add(phase(self.ours.state))
        self.ours = self.table.act(self.ours, action)

    def step(self):
        before, action = self.theirs.state, self.hexes.suggest(self.theirs)
        self.theirs = self.hexes.act(self.theirs, action)
        if phase(before) == "model":
            self.measure_leader(before, before.tank(action))
        for answer in self.orders(before, action) if phase(before) == "order" else [action]:
            self.say(answer)
        while (due := phase(self.ours.state)) in ("blast", "flag"):
            self.say(self.blast(before) if due == "blast" else self.flag())

    def measure_leader(self, state, tank):
        leader = state.tank(self.battlefield.leaders[tank.side])
        near = distance(tank.at, leader.at) <= LEADER_RANGE
        if near != (tank.name in self.ours.state.table.led):
            self.say(Do("leader", (tank.name, "in" if near else "out")))

    def orders(self, state, action):
        order, tank = parse_order(action), state.acting
        if order.verb in ("fire", "aim"):
            target, aimed = state.tank(order.what), order.verb == "aim"
            return [f"fire {target.name}", measured(self.battlefield, state, tank, target, aimed)]
        if order.verb == "move" and self.theirs.state.tank(tank.name).status == "escaped":
            return ["exit"]
        return [action if order.verb == "repair" else order.verb]

    def blast(self, state):
        wreck = state.tank(fired(self.theirs).shot.target).at
        friends = map(state.tank, self.ours.state.table.unmeasured)
        return next(
            (f"near {f.name}" for f in friends if distance(f.at, wreck) <= BLAST_RANGE), "done"
        )

    def flag(self):
        scenario = self.battlefield.scenario
        stood = next(e for e in self.theirs.events if isinstance(e, ev.Snapshot))
        flag = scenario.flags[len(self.ours.state.table.holders)]
        side = victory.holder(replace(self.theirs.state, tanks=stood.tanks), flag)
        return "none" if side is None else scenario.names[side]


def test_a_whole_battle_copied_from_the_hexes_goes_the_same_way_on_the_table(store):
    asked, endings = set(), set()
    for name in [*SCENARIOS.split(), "skirmish"]:
        for seed in range(3):
            game = Shadow(tanks.tanks_setup(store, name, seed=seed), seed)
            while not game.theirs.state.result:
                game.step()
                ours, theirs = game.ours.state, game.theirs.state
                assert wherever(ours.tanks) == wherever(theirs.tanks), (name, seed)
                assert (ours.field, ours.points) == (theirs.field, theirs.points)
                assert (ours.actions, ours.result) == (theirs.actions, theirs.result)
                assert sorted(ours.smoke.values()) == sorted(theirs.smoke.values())
            asked |= game.asked
            endings.add(game.ours.state.result.ending)
    assert asked == {"model", "dice", "order", "sighting", "blast", "flag"}
    assert {"broken", "held", "escaped", "hunted"} <= endings


@pytest.mark.parametrize("name", SCENARIOS.split())
def test_any_run_of_corrections_leaves_a_battle_that_ends_once_and_can_be_told(store, name):
    setup = tanks.tanks_setup(store, name, scale=Scale(5, "cm"))
    for seed in range(6):
        chance, runner = random.Random(seed), Runner(TanksRules(setup), seed)
        steps = [runner.start()]
        while not isinstance(runner.rules.prompt(steps[-1].state), Over):
            action = runner.suggest(steps[-1])
            offered = runner.rules.commands(steps[-1].state)[:-2]
            if offered and chance.random() < 0.3:
                command = chance.choice([*offered, offered[0]])
                args = (
                    chance.choice(p.options[: 20 if p.name != "number" else 3])
                    for p in command.params
                )
                action = Do(command.name, tuple(option.value for option in args))
            try:
                steps.append(runner.act(steps[-1], action))
            except InputError:
                assert isinstance(action, Do)
            state = steps[-1].state
            playing = {tank.name for tank in state.tanks if tank.status == "active"}
            assert sorted(model.name for model in state.field.models) == sorted(playing)
        events, teller = [e for step in steps for e in step.events], TanksTeller(setup)
        assert sum(isinstance(event, ev.Ended) for event in events) == 1
        turns = [event.turn for event in events if isinstance(event, ev.Snapshot)]
        assert turns == list(range(state.field.turn + 1))
        assert teller.report(steps, []) and teller.short_report(steps).points
        assert "hex" not in " ".join(line for event in events for line in teller.tell(event))


def test_a_target_costs_nothing_until_the_shot_is_called():
    game = on_a_table(duel()).activate("Anvil", 1).answer("fire Kestrel")
    with pytest.raises(InputError, match="two actions"):
        game.answer("short front aimed")
    for wrong in ("short", "short long side", "side rear long", "short front smoky"):
        with pytest.raises(InputError, match="one range"):
            game.answer(wrong)
    assert "fire Lynx" in game.answer("back").options
    game.answer("fire Lynx", "Cover, REAR long")
    assert game.last.action == "long rear cover"


def test_smoke_is_laid_once_and_the_player_is_told_when_it_clears():
    game = on_a_table(duel()).activate("Anvil", 2).answer("smoke")
    assert "smoke" not in game.options
    assert game.answer("done").pass_turn().state.smoke == {"Anvil": 2}
    assert ev.SmokeCleared("Anvil") in game.pass_turn().last.events
    assert not game.state.smoke


def test_a_leader_that_is_corrected_to_a_wreck_tests_morale_and_brings_its_suit_back():
    game = on_a_table(duel()).answer(Do("correct", ("Chief", "wrecked")))
    assert (game.state.testing, len(game.state.field.units[1].suits)) == (("Kestrel", "Lynx"), 2)
    game.answer("3/0", "3/0", Do("correct", ("Chief", "abandoned")))
    assert not game.state.testing
    game.answer(Do("correct", ("Chief", "active")))
    assert len(game.state.field.units[1].suits) == 3
    with pytest.raises(InputError, match="no exit"):
        game.answer(Do("correct", ("Chief", "escaped")))


def test_a_battle_that_is_called_while_a_flag_is_asked_for_ends_in_that_turn():
    hold = Goal("hold", ("E6",), 4)
    game = on_a_table(duel(goals=(hold, hold))).pass_turn()
    assert game.prompt.id == "flag"
    game.answer(Do("end", ("draw",)))
    assert (game.prompt.result, game.state.turn, game.last.events[-1].turn) == ("draw", 1, 1)


def test_corrected_points_can_win():
    hold = Goal("hold", ("E6",), 4)
    game = on_a_table(duel(goals=(hold, hold))).answer(Do("points", ("Blue", "4")))
    assert game.prompt.result == "Blue"


def test_the_short_report_counts_flag_points_as_the_battle_did(store):
    game = Session.create(store, "tanks", "g", tanks.tanks_setup(store, scale=Scale()), 1)
    holders = iter(["Amber", "Cobalt", "Cobalt", "Cobalt", "Cobalt"])
    while not game.over:
        plain = {"flag": None, "order": "done"}.get(game.prompt.id, game.prompt.default)
        if game.prompt.id == "flag":
            assert game.header.progress.startswith(f"Turn {sum(game.state.points) + 1}/")
        game.act(plain or next(holders))
    assert "Cobalt held the flag, making it 4 to 1." in report(game, "md", True)


def test_the_table_keeps_the_map_s_distances():
    layout = Layout(duel().battlefield.board, Scale(5, "cm"))
    for near in layout.board.neighbours["E6"]:
        assert dist(layout.point("E6"), layout.point(near)) == pytest.approx(5)
    assert (layout.size, layout.gaps) == ((40, 55), [])
    assert Layout(duel(C3="-").battlefield.board, Scale()).gaps == ["C3"]


@pytest.mark.parametrize(
    ("typed", "scale"),
    [("2in", Scale(2)), ('1.5"', Scale(1.5)), ("7,5 CM", Scale(7.5, "cm")), (".5in", Scale(0.5))],
)
def test_a_scale_is_read(typed, scale):
    assert read_scale(typed) == scale


def test_the_command_line_lays_the_table_and_shows_the_odds(cli):
    new = ("new", "tanks", "g", "--miniatures", "--real-cards", "--real-dice", "--seed", "1")
    assert "such as 3in" in cli.refused(*new, "--scale", "3")
    assert "Use 1 to 30 cm" in cli.refused(*new, "--scale", "99cm")
    assert "cannot see your table" in cli.refused(*new, "--bot", "2")
    assert "miniatures" in cli.refused("new", "tanks", "g", "--scale", "3in")
    platoons = ("--platoon", "ironsides", "--platoon", "Ironsides")
    made = cli.json(*new, "--scale", "5cm", *platoons)
    assert made["state"]["tanks"][0]["at"] is None
    name = made["prompt"]["options"][0]
    target = cli.json("answer", "g", name, "2H", "3", "3/0")["prompt"]["options"][0]
    shown = cli("play", "g", stdin=f"/map\n/reference\n{target}\nside long\n6,1\nq\n").out
    for words in ("40 by 55 cm", "within 15 cm", "long (to 40 cm)", "side from long range: 8"):
        assert words in " ".join(shown.split())


def test_built_in_platoons_are_listed_and_give_way_to_the_player_s(cli, store):
    prices = [platoon.price for platoon in BUILT_IN_PLATOONS]
    assert max(prices) < 1.05 * min(prices)
    tanks.platoon_shelf(store).put("IRONSIDES", Platoon("IRONSIDES", (Member("Mine"),)))
    listed = {each["name"]: each["builtin"] for each in cli.json("platoon")}
    assert listed == {"IRONSIDES": False, "Outriders": True, "Greybeards": True}
    assert cli.json("platoon", "Ironsides")["tanks"] == 1


def test_the_library_fights_one():
    game = Library().new_tanks("g", platoons=["Outriders"], miniatures=True, scale="2in", seed=1)
    game.auto()
    assert game.result
    assert "Move 6 in" in game.report()
