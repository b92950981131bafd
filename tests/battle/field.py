"""Small armies and loaded dice for the battle's tests."""

from dataclasses import replace

from lonegeneral.armies.model import Army, Rule, Unit, Weapon
from lonegeneral.content.traits import load_traits
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.runner import Runner
from lonegeneral.rules.battle.combat import resolve
from lonegeneral.rules.battle.compiled import compile_battle
from lonegeneral.rules.battle.events import Fired
from lonegeneral.rules.battle.forces import BattleSetup, Force, force_of
from lonegeneral.rules.battle.options import HOUSE_RULES, PRESETS, read_options
from lonegeneral.rules.battle.rules import BattleRules
from lonegeneral.rules.battle.state import SideState

ORIGINAL, REFINED = PRESETS["original"], PRESETS["refined"]
BOOK = load_traits()
EVEN = SideState(recon=7, stance="none", combat=7, gamble=False)


def rules_of(names, count=1):
    """Rules from "Fast" or ("Tough", 3)."""
    return tuple(Rule(*((n, None) if isinstance(n, str) else n), count) for n in names)


def weapon(reach, *rules, count=1, attacks=1, name="Weapon"):
    return Weapon(name, count, reach, attacks, rules_of(rules))


def unit(size=1, *weapons, rules=(), quality=4, defense=4, cost=100, joined_to=None, name="Squad"):
    return Unit(name, size, quality, defense, cost, rules_of(rules, size), weapons, joined_to)


def force(*units, name="Red", **fields):
    return force_of(Army(name, units), **fields)


def battle(red, blue, options=REFINED, book=BOOK, **changes):
    """A set-up from two forces, units or lists of units."""
    forces = tuple(
        side if isinstance(side, Force) else force(*_listed(side), name=name)
        for side, name in ((red, "Red"), (blue, "Blue"))
    )
    return BattleSetup(forces, replace(options, **changes), book)


def with_soldiers(side, **fields):
    """The same force with every soldier changed."""
    squads = (
        replace(squad, soldiers=tuple(replace(s, **fields) for s in squad.soldiers))
        for squad in side.squads
    )
    return replace(side, squads=tuple(squads))


class Loaded(Stream):
    """Shows these faces in order, then `rest` for ever."""

    def __init__(self, *faces, rest=None):
        super().__init__(("loaded",))
        self.faces, self.rest = list(faces), rest

    def die(self, sides=6):
        assert self.faces or self.rest, "more dice were rolled than the test loaded"
        return self.faces.pop(0) if self.faces else self.rest


def fight(setup, dice=0, red=EVEN, blue=EVEN):
    """The fight and its events, from loaded dice or a seed."""
    stream = dice if isinstance(dice, Stream) else Dice(dice).at("fight")
    return resolve(compile_battle(setup), (red, blue), stream)


def volleys(setup, dice=0, side=0, **sides):
    _, events = fight(setup, dice, **sides)
    return [event for event in events if isinstance(event, Fired) and event.side == side]


class Table:
    """A battle played with real dice, one answer at a time."""

    def __init__(self, setup, seed=1):
        self.runner = Runner(BattleRules(setup), seed)
        self.step = self.runner.start(real_dice=True)
        self.events = list(self.step.events)

    def say(self, *answers):
        """A number is a 2d6 total."""
        for answer in answers:
            typed = f"total:{answer}" if isinstance(answer, int) else answer
            self.step = self.runner.act(self.step, typed)
            self.events += self.step.events
        return self

    @property
    def state(self):
        return self.step.state

    @property
    def prompt(self):
        return self.runner.rules.prompt(self.state)


def _listed(units):
    return units if isinstance(units, list) else [units]


def any_rules(mix):
    """Each house rule at random, but never orders without exchanges to give them in."""
    typed = {key: mix.pick(rule.values) for key, rule in HOUSE_RULES.items()}
    return read_options(
        "refined", typed | ({"orders": "off"} if typed["combat"] == "single" else {})
    )
