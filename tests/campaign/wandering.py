"""A warband's or a platoon's campaign, played at random through a saved game."""

import random
from contextlib import suppress

from lonegeneral.engine.commands import Do
from lonegeneral.engine.errors import InputError
from lonegeneral.play import pool
from lonegeneral.play.session import Session
from lonegeneral.rules.pool.setting import MOST_FIGURES, Profile, Warband
from lonegeneral.rules.tanks.platoons import CREWS, MOST_TANKS, STANDARD, Member, Platoon
from lonegeneral.rules.tracks.track import GEAR, LEADERS

WARBANDS = ["free-company", "salvage-crew", "lantern-society", "hill-raiders", "void-corsairs"]
PLATOONS = ["Ironsides", "Outriders", "Greybeards"]
AWKWARD_NAMES = ["Ada", "ada", "Goblin", "Kestrel", "Draw", "A|B", "X{x} <b>", "Long " * 15 + "Tom"]
"""Twice the same, an enemy's, a word of the game's, and too long for a mission."""
_WAYS = ("table", "both")
_ENDS = ("concede", "retire", "end", "note", "rename", "cards", "dice")


def any_warband(count, seed):
    chance = random.Random(seed)
    key, setting = chance.choice(sorted(pool.settings().items()))
    figures = (
        Profile(f"Hero {n}", wounds=chance.choice([1, 3, 3, 20]), rules=(chance.choice(rules),))
        for rules in [list(setting.rules)]
        for n in range(count)
    )
    return Warband("Irregulars", key, tuple(figures))


def any_platoon(count, seed):
    chance = random.Random(seed)
    tanks = (
        Member(f"Tank {n}", chance.choice(STANDARD).name, chance.choice([*CREWS]))
        for n in range(count)
    )
    return Platoon("Irregulars", tuple(tanks), chance.choice([*GEAR]), chance.choice([*LEADERS]))


def force_for(seed):
    """Warbands and platoons by turns: some of ours, and the smallest and the largest."""
    turn, is_platoon = divmod(seed, 2)
    ours, make, most = (
        (PLATOONS, any_platoon, MOST_TANKS) if is_platoon else (WARBANDS, any_warband, MOST_FIGURES)
    )
    lap, place = divmod(turn, 5)
    return ours[(3 * lap + place) % len(ours)] if place < 3 else make((1, most)[place - 3], seed)


class Wanderer:
    """Answers, spends, renames, corrects the table and undoes. `names` are those that it gives."""

    def __init__(self, store, setup, seed, names=()):
        self.chance, self.names = random.Random(seed), names
        self.session = Session.create(store, "campaign", None, setup, seed, real_dice=seed % 4 == 1)
        self.trail = [self.session.last]

    def play(self):
        """Every step that stands at the end, as it was stored."""
        session = self.session
        while not session.over:
            if self.chance.random() < (0.01 if session.state.mission else 0.06):
                self.undo(self.chance.choice([1, 1, 2, 6]))
            action = self.choose()
            if action == "march" and not session.state.mission:
                self.trail += session.act(self.way())
            elif isinstance(action, Do):
                with suppress(InputError):
                    self.trail += session.act(action)
            else:
                self.trail += session.act(action)
        stored = session.steps()
        assert [(s.state, s.events) for s in stored] == [(s.state, s.events) for s in self.trail]
        return stored

    def undo(self, steps):
        for _ in range(min(steps, len(self.trail) - 1)):
            self.session.undo()
            self.trail.pop()
        assert self.session.state == self.trail[-1].state

    def way(self):
        """Each way to play a mission has its turn."""
        ways = ["march", *(Do(name) for name in _WAYS if name in self.session.commands)]
        return ways[(self.session.header.seed + self.session.state.battle) % len(ways)]

    def choose(self):
        session, chance = self.session, self.chance
        state, commands, dice = session.state, session.commands, chance.random()
        others = [command for name, command in commands.items() if name not in _ENDS + _WAYS]
        if "rename" in commands and dice < 0.15:
            who = chance.choice(commands["rename"].params[0].options).value
            return Do("rename", (who, chance.choice(self.names or [f"Zed{len(self.trail)}"])))
        if state.mission and dice < 0.008:
            others = [commands[name] for name in ("concede", "end") if name in commands]
        if others and dice < (0.04 if state.mission else 0.5):
            command = chance.choice(others)
            return Do(command.name, tuple(map(self.argument, command.params)))
        options = [o.value for o in session.prompt.options if o.value != "retire"]
        if options and (not state.mission or state.mission.is_over or chance.random() < 0.2):
            return chance.choice(options)
        return session.runner.suggest(session.last)

    def argument(self, param):
        if param.optional and (not param.options or self.chance.random() < 0.5):
            return ""
        if param.options:
            return self.chance.choice(param.options).value
        return str(self.chance.randrange(5))
