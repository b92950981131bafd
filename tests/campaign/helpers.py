"""Campaigns for tests: quick to set up, and played without saving."""

import re
import tempfile
from dataclasses import replace
from functools import cache

from lonegeneral.armies.model import Army, Unit, Weapon
from lonegeneral.content.factions import demo_armies
from lonegeneral.engine.commands import Do
from lonegeneral.engine.prompts import Over
from lonegeneral.engine.runner import Runner
from lonegeneral.play import pool, tanks
from lonegeneral.play.campaign import CampaignRequest, campaign_setup
from lonegeneral.play.histories import HistoryRequest, history_setup
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.missions.events import Mended, Remounted, TankHarmed
from lonegeneral.rules.campaign.roster import unit_of, worth
from lonegeneral.rules.campaign.rules import CampaignRules
from lonegeneral.rules.tanks.platoons import Platoon
from lonegeneral.saves.store import Store

RIFLES = Unit("Rifles", 10, 4, 5, 125, weapons=(Weapon("Rifle", 10, 24, 1),))
COMPANY = Army("Company", (RIFLES, RIFLES))
UNTUNED_CLOCK = 14


@cache
def setup_for(army="vigil-250", rules="refined", battles=5, **settings):
    """With matching, enemies grow as usual but start at equal points, so no forecast is run."""
    army = demo_armies()[army] if isinstance(army, str) else army
    with tempfile.TemporaryDirectory() as home:
        wanted = CampaignRequest(army, rules, {**settings, "matching": "off"}, battles)
        setup = campaign_setup(Store(home), wanted, 1)
    matching = settings.get("matching", "on" if rules == "refined" else "off") == "on"
    return replace(setup, extras=replace(setup.extras, matching=matching))


@cache
def history_for(force, **wanted):
    """For a warband or a platoon, or a shipped one by name. A job is balanced once for each."""
    with tempfile.TemporaryDirectory() as home:
        store = Store(home)
        if isinstance(force, str):
            force = pool.warbands(store).get(force) or tanks.named_platoon(store, force)
        system = "platoon" if isinstance(force, Platoon) else "warband"
        return history_setup(store, HistoryRequest(**{system: force}, **wanted), 1)


def mentions(text, name):
    return re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text)


class Game:
    def __init__(self, setup, seed=1, real_dice=False):
        self.setup, self.rules = setup, CampaignRules(setup)
        self.runner = Runner(self.rules, seed)
        self.last = self.runner.start(real_dice=real_dice)
        self.events = list(self.last.events)

    @property
    def state(self):
        return self.last.state

    @property
    def prompt(self):
        return self.rules.prompt(self.state)

    @property
    def over(self):
        return isinstance(self.prompt, Over)

    @property
    def soldiers(self):
        return [soldier for _, soldier in self.state.roll_call()]

    @property
    def commands(self):
        return {command.name: command for command in self.rules.commands(self.state)}

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def act(self, *actions):
        for action in actions:
            self.last = self.runner.act(self.last, action)
            self.events += self.last.events
        return self

    def do(self, name, *args):
        return self.act(Do(name, tuple(map(str, args))))

    def set(self, **changes):
        self.last = replace(self.last, state=replace(self.state, **changes))
        return self

    def change(self, ids, **changes):
        def changed(squad):
            soldiers = (replace(s, **changes) if s.id in ids else s for s in squad.soldiers)
            return replace(squad, soldiers=tuple(soldiers))

        return self.set(squads=tuple(map(changed, self.state.squads)))

    def remove(self, ids):
        def thinned(squad):
            return replace(squad, soldiers=tuple(s for s in squad.soldiers if s.id not in ids))

        return self.set(squads=tuple(map(thinned, self.state.squads)))

    def until(self, done=lambda state: False):
        """Let the built-in player play until the state is as wanted, or the campaign is over."""
        while not self.over and not done(self.state):
            self.act(self.runner.suggest(self.last))
        return self

    def fight(self, combat=(12, 2), aftermath=2, reward=None):
        """One battle with real dice, as far as its debrief. Nobody gambles."""
        self.act("march", "total:10", "total:10", "go", *(f"total:{n}" for n in combat), "go")
        self.act(f"total:{aftermath}", "total:2")
        return self.act(reward) if reward else self


class Books:
    """An account kept from the events alone."""

    def __init__(self):
        self.where, self.worth, self.purse = {}, 0, 0
        self.carried, self.on_foot = {}, set()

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
            case facts.Equipped():
                assert self.where[event.soldier] == "roster"
                assert bool(event.paid) == (event.how == "bought")
                assert self.carried.get(event.wargear, 0) == event.giver_id or (
                    self.where[self.carried[event.wargear]] != "roster"
                )
                self.carried[event.wargear] = event.soldier
                self.purse -= event.paid
            case facts.Paid():
                self.purse += event.points
            case Mended():
                assert self.where[event.soldier] == "roster" and event.paid
                self.purse -= event.paid
            case TankHarmed():
                assert self.where[event.soldier] == "roster" and event.soldier not in self.on_foot
                assert bool(event.worth) == (event.state == "lost")
                self.on_foot |= {event.soldier} if event.worth else set()
                self.worth -= event.worth
                for name in event.wargear:
                    assert self.carried.pop(name) == event.soldier
            case Remounted():
                self.on_foot.remove(event.soldier)
                self.worth += event.paid
                self.purse -= event.paid
        assert self.purse >= 0

    def check(self, setup, state):
        soldiers = [soldier for _, soldier in state.roll_call()]
        on_roster = sorted(key for key, place in self.where.items() if place == "roster")
        assert sorted(soldier.id for soldier in soldiers) == on_roster
        assert sorted(self.where) == list(range(1, state.enlisted + 1))
        assert all(self.where[missing.soldier.id] == "left" for missing in state.missing)
        assert (state.purse, worth(setup, state)) == (self.purse, self.worth)
        carried = sorted((name, s.id) for s in soldiers for name in s.wargear)
        assert carried == sorted(pair for pair in self.carried.items() if pair[1] in on_roster)
        walking = {soldier.id for squad, soldier in state.roll_call() if squad.tank == "lost"}
        assert walking == self.on_foot & set(on_roster)
        for squad in state.squads:
            slots = [soldier.slot for soldier in squad.soldiers]
            assert len(set(slots)) == len(slots)
            assert set(slots) <= set(range(unit_of(setup, squad).size))
