"""A game of Tracks and Turrets played with real cards and dice, so that a test picks them."""

from dataclasses import replace

from lonegeneral.engine.commands import Do
from lonegeneral.engine.runner import Runner
from lonegeneral.rules.tracks.forces import Forces, SideSetup, UnitSetup
from lonegeneral.rules.tracks.rules import TracksRules
from lonegeneral.story.tracks import TracksTeller

RED = SideSetup("Red", (UnitSetup("First", ("Anvil", "Brick"), "networked", suits=("H",)),), 7)
BLUE = SideSetup("Blue", (UnitSetup("Second", ("Cobra", "Dingo"), model_quality={"Dingo": 2}),), 2)
FORCES = Forces((RED, BLUE), first="Red")


class TracksGame:
    def __init__(self, seed=1, real=True, **changes):
        forces = replace(FORCES, **changes)
        self.rules, self.teller = TracksRules(forces), TracksTeller(forces)
        self.runner = Runner(self.rules, seed)
        self.steps = [self.runner.start(real, real)]

    def answer(self, typed):
        for action in typed.split():
            self.steps.append(self.runner.act(self.steps[-1], action))
        return self

    def do(self, name, *args):
        self.steps.append(self.runner.act(self.steps[-1], Do(name, args)))
        return self

    def __getitem__(self, key):
        return self.rules.summary(self.state)[key]

    @property
    def state(self):
        return self.steps[-1].state

    @property
    def prompt(self):
        return self.rules.prompt(self.state)

    @property
    def options(self):
        return [option.value for option in self.prompt.options]

    @property
    def told(self):
        return " ".join(line for e in self.steps[-1].events for line in self.teller.tell(e))
