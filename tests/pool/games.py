"""Small games for the tests, played with real cards and real dice."""

from dataclasses import replace

from lonegeneral.engine.commands import Do
from lonegeneral.engine.runner import Runner
from lonegeneral.play import pool
from lonegeneral.rules.pool import actions
from lonegeneral.rules.pool.field import Field
from lonegeneral.rules.pool.rules import PoolRules
from lonegeneral.rules.pool.setting import Profile
from lonegeneral.rules.pool.state import PoolSetup
from lonegeneral.story.pool import PoolTeller


class Game:
    def __init__(self, setup, real=True, seed=1):
        self.setup, self.rules = setup, PoolRules(setup)
        self.runner = Runner(self.rules, seed)
        self.step = self.runner.start(real, real)
        self.events = []

    @property
    def state(self):
        return self.step.state

    @property
    def prompt(self):
        return self.rules.prompt(self.state)

    def answer(self, *actions):
        for action in actions:
            self.step = self.runner.act(self.step, action)
            self.events += self.step.events
        return self

    def do(self, name, *args):
        return self.answer(Do(name, args))

    def exchange(self, declared, success, *fight):
        """One exchange on the reddest card left, for one die."""
        self.events = []
        if self.state.pool < 11:
            self.step = replace(self.step, state=replace(self.state, pool=11))
        card = max(self.state.cards, key=lambda card: card.is_red)
        return self.answer(declared, str(card), "1", "six" if success else "none", *fight)

    def any_declaration(self, tie_breaks):
        field = Field(self.setup, self.state)
        halves = [
            [
                str(declared)
                for figure in field.side(mine)
                for declared in actions.legal(field, figure)
            ]
            for mine in (True, False)
        ]
        return " | ".join(tie_breaks.pick(half or [""]) for half in halves)

    def figure(self, name):
        return next(figure for figure in self.state.figures if figure.name == name)

    def story(self):
        teller = PoolTeller(self.setup)
        return " ".join(line for event in self.events for line in teller.tell(event))


def skirmish(
    player, enemy, rules=(), stats=False, special_rules=True, setting="fantasy", **optional
):
    """Two bands of figures, or of plain figures' names, with any extra special `rules`."""
    base = pool.find_setting(setting)
    sides = [
        tuple(Profile(f) if isinstance(f, str) else f for f in side) for side in (player, enemy)
    ]
    world = replace(base, rule=(*base.rule, *rules))
    return Game(PoolSetup(None, world, None, *sides, stats, special_rules, **optional))


def scenario(name, **options):
    return Game(pool.setup(scenario=name, **options))
