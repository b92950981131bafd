"""A warband's or a platoon's campaign whose missions end as a test says."""

from dataclasses import replace

from lonegeneral.rules.campaign.missions.state import Blow
from lonegeneral.rules.campaign.operations.state import Offer
from lonegeneral.rules.tanks.state import Result
from tests.campaign.helpers import Game, history_for


class Missions(Game):
    """Its dice are real ones. A force that is given by name has no stories."""

    def __init__(self, force, seed=1, **wanted):
        if not hasattr(force, "stories"):
            force = replace(history_for(force, **wanted), stories=())
        super().__init__(force, seed, real_dice=True)

    @property
    def offers(self):
        return [offer.operation for offer in self.state.war.forks[-1].offers]

    @property
    def ours(self):
        """Our side of the tank battle in hand."""
        return self.state.mission.tanks.setup.scenario.side[0]

    def soldier(self, number):
        return self.state.find(number)[1]

    def tank(self, crew):
        return self.state.find(crew)[0].tank

    def take(self, job=None):
        """This job, or else one that wins only loot or salvage. Nothing else is on offer."""
        job = job or ("patrol" if self.setup.platoon else "bounty")
        *earlier, fork = self.state.war.forks
        forks = (*earlier, replace(fork, offers=(Offer(job, 0),)))
        return self.set(war=replace(self.state.war, forks=forks)).act("1")

    def end(self, won=True, down=None, foes=0, by=1):
        """End the game in hand. `down` has "out", or a tank's status or damage, by soldier.

        The first so many `foes` were put out `by` that soldier.
        """
        mission = self.state.mission
        state, names = mission.game.state, {n: name for name, n in mission.ours.items()}
        everyone = state.tanks if mission.tanks else state.figures
        theirs = [each.name for each in everyone if each.name not in mission.ours][:foes]
        fates = {names[n]: fate for n, fate in (down or {}).items()} | dict.fromkeys(theirs, "out")
        blows = [Blow(name, names[by]) for name in theirs]
        blows += [Blow(name, exploded=True) for name, fate in fates.items() if fate == "exploded"]
        if mission.pool:
            figures = (replace(f, status=fates.get(f.name, f.status)) for f in everyone)
            state = replace(state, figures=tuple(figures), ending="objective" if won else "clock")
        else:
            for name, fate in fates.items():
                fate = "wrecked" if fate in ("out", "exploded") else fate
                key = "damage" if fate in ("tracks", "gun") else "status"
                state = state.with_tank(name, **{key: fate})
            state = replace(state, result=Result(0 if won else 1, "broken"))
        return self.set(mission=replace(mission.at(state), blows=tuple(blows))).act("go")

    def mission(self, *dice, job=None, **ending):
        """From the choice of job to the debrief, with these dice for the fates."""
        if self.state.phase == "operation":
            self.take(job)
        return self.act("march").end(**ending).act(*map(str, dice))

    def next_turn(self):
        """Through the camp, with nobody promoted."""
        return self.set(to_promote=()).act("go")

    def play_roughly(self, chance):
        """A whole campaign at random, in which no mission is really played."""
        while not self.over:
            mission, values = self.state.mission, [option.value for option in self.prompt.options]
            if mission and not mission.is_over:
                ours, risk = list(mission.ours.values()), chance.random() * 0.7
                harms = ["out", "out", "abandoned", "gun"] if mission.tanks else ["out"]
                down = {n: chance.choice(harms) for n in ours if chance.random() < risk}
                self.end(chance.random() < 0.5, down, chance.randrange(4), chance.choice(ours))
            else:
                self.act(chance.choice(values))
        return self
