"""A small battle with real cards and dice, so that a test decides every one."""

from dataclasses import replace

from lonegeneral.engine.runner import Runner
from lonegeneral.rules.tanks.board import NO_HEX
from lonegeneral.rules.tanks.hexes import hex_at
from lonegeneral.rules.tanks.platoons import Member
from lonegeneral.rules.tanks.rules import TanksRules
from lonegeneral.rules.tanks.scenario import Force, Goal, Scenario, TanksSetup

ACTIONS = {0: ("1", "0/1"), 1: ("1", "1/0"), 2: ("2", "2/0"), 3: ("3", "3/0")}


def drawing(rows=11, **signs):
    """An open map, but for the hexes given: drawing(E6="w")."""
    return "\n".join(
        "".join(signs.get(hex_at(c, r), "." if r + c % 2 < rows else NO_HEX) for c in range(9))
        for r in range(rows)
    )


def tank(name, at, facing="N", design="Medium", **more):
    return Member(name, design, at=at, facing=facing, **more)


class TankGame:
    """Red starts. Both tracks hold hearts, spades and diamonds."""

    def __init__(self, red, blue, goals=(None, None), turns=12, rows=11, **signs):
        forces = tuple(
            Force(name, tuple(tanks), "revolutionary", "gifted", goal=goal or Goal())
            for name, tanks, goal in zip(("Red", "Blue"), (red, blue), goals, strict=True)
        )
        scenario = Scenario("Test", drawing(rows, **signs), forces, turns=turns, first="Red")
        self.rules = TanksRules(TanksSetup(scenario))
        self.battlefield = self.rules.battlefield
        self.runner = Runner(self.rules, 1)
        self.last = self.runner.start(real_cards=True, real_dice=True)

    def __getitem__(self, name):
        return self.state.tank(name)

    @property
    def state(self):
        return self.last.state

    @property
    def prompt(self):
        return self.rules.prompt(self.state)

    @property
    def options(self):
        return [option.value for option in self.prompt.options]

    def answer(self, *answers):
        for answer in answers:
            self.last = self.runner.act(self.last, answer)
        return self

    def draw_a_match(self, name):
        card = next(card for card in self.state.field.deck if card.suit in ("H", "S"))
        return self.answer(name, str(card))

    def activate(self, name, actions=1):
        return self.draw_a_match(name).answer(*ACTIONS[actions])

    def pass_turn(self):
        turn = self.state.field.turn
        while self.state.field.turn == turn and not self.state.result:
            self.activate(self.options[0], 0)
        return self

    def set(self, name, **changes):
        self.last = replace(self.last, state=self.state.with_tank(name, **changes))
        return self

    def shot(self, name, target, aimed=False):
        return self.battlefield.shot(self.state, self[name], self[target], aimed)


def duel(red_at="E8", blue_at="E6", blue_facing="S", design="Medium", **more):
    """Anvil and Kestrel, with their leaders and a spare tank each out of the way."""
    red = [tank("Boss", "A11"), tank("Anvil", red_at, design=design), tank("Brick", "A10")]
    blue = [
        tank("Chief", "I1", "S"),
        tank("Kestrel", blue_at, blue_facing),
        tank("Lynx", "I2", "S"),
    ]
    return TankGame(red, blue, **more)
