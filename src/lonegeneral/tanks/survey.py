"""Judging the ground for one tank, from what any player can see on the map.

Values are in tanks: 1 is a kill. The bot plans with them, and they suggest a player's facing.
"""

from functools import cache
from typing import NamedTuple

from lonegeneral.tanks import shots
from lonegeneral.tanks.ground import LEADER_RANGE, Ground
from lonegeneral.tanks.hexes import FACINGS, Arc, Facing, Hex, arcs, bearings, distance
from lonegeneral.tanks.shots import LONGEST_RANGE, SHORT_RANGE, Armour
from lonegeneral.tanks.state import Tank, TanksState
from lonegeneral.tanks.victory import holder

DAMAGE_WORTH, RATTLE_WORTH = 0.45, 0.2
CAUTION = 0.4
"""The share of an enemy's shots that a tank in its sight expects to draw."""
EXPOSED_CAUTION = 0.7
UNSEEN = 0.4
"""What is left of a threat when the enemy must first move to see the tank."""
NEXT_SHOT = 0.4
"""What a shot on the next activation is worth, against one now."""


class Prospect(NamedTuple):
    """A hex: the worth of ending there on `facing`, and of the best plain and aimed shots."""

    worth: float
    facing: Facing
    shots: tuple[tuple[float, str], tuple[float, str]]


class _Foe(NamedTuple):
    tank: Tank
    gun: int
    hull: "_Hull"
    worth: float


class _Hull(NamedTuple):
    """All that matters about a target."""

    armour: Armour
    cover: bool
    on_hill: bool
    exposure: int
    damaged: bool


@cache
def _harm(gun: int, hexes: int, hull: _Hull, arc: Arc) -> tuple[float, ...]:
    """What a plain shot and an aimed shot can be expected to do."""
    attack = shots.total(shots.attack(gun, hexes, hull.cover, hull.exposure))
    defences = (shots.defence(hull.armour, arc, hull.on_hill, aimed) for aimed in (False, True))
    return tuple(_expected(attack, shots.total(defence), hull.damaged) for defence in defences)


@cache
def _expected(attack: int, defence: int, damaged: bool) -> float:
    odds = shots.effect_odds(attack, defence, damaged)
    kills = float(odds["knocked_out"] + odds["exploded"])
    return kills + DAMAGE_WORTH * float(odds["damaged"]) + RATTLE_WORTH * float(odds["rattled"])


@cache
def _threat(gun: int, hexes: int, hull: _Hull, seen: bool) -> dict[Arc, float]:
    """What an enemy may do to each arc. One that is just out of short range will close it."""
    closer = hexes - 2 if hexes > SHORT_RANGE else hexes
    return {
        arc: max(
            seen * sum(_harm(gun, hexes, hull, arc)) / 2, moved * _harm(gun, closer, hull, arc)[0]
        )
        for arc in shots.ARCS
        for moved in [2 * UNSEEN if seen else UNSEEN]
    }


class Survey:
    """How good each hex is for one tank, with every other tank where it stands."""

    def __init__(self, ground: Ground, state: TanksState, tank: Tank) -> None:
        self.ground, self.state, self.tank = ground, state, tank
        self.goal, self.enemy_goal = ground.goals[tank.side], ground.goals[1 - tank.side]
        self.cover = ground.cover(state)
        self.gun, self.turret = ground.gun(tank), ground.designs[tank.name].turret
        self.foes = [
            _Foe(foe, ground.gun(foe), self._hull(foe, foe.at), self._worth(foe))
            for foe in state.active(1 - tank.side)
        ]
        self.friends = [f for f in state.active(tank.side) if f.name != tank.name]
        self.caution = (EXPOSED_CAUTION if ground.exposure(tank) else CAUTION) * self._worth(tank)
        self.urgency = state.field.turn / ground.scenario.turns
        self.errand, self.slack, self.pull = self._errand()
        self._prospects: dict[Hex, Prospect] = {}

    def facing(self, spot: Hex) -> Facing:
        """The facing that turns the thickest armour to the most danger."""
        return self.prospect(spot).facing

    def prospect(self, spot: Hex) -> Prospect:
        if spot not in self._prospects:
            self._prospects[spot] = self._judge(spot)
        return self._prospects[spot]

    def is_exit(self, spot: Hex) -> bool:
        return self.goal.is_exit(self.tank.name, spot)

    def _judge(self, spot: Hex, facing: Facing | None = None) -> Prospect:
        hull, sees, smoke = self._hull(self.tank, spot), self.ground.board.sees, self.state.smoke
        danger = dict.fromkeys(FACINGS, 0.0)
        targets = []
        nearest, least = spot, 99
        for foe in self.foes:
            at = foe.tank.at
            hexes = distance(spot, at)
            if hexes < least:
                nearest, least = at, hexes
            if hexes > LONGEST_RANGE:
                continue
            seen = sees(spot, at, smoke)
            threat = _threat(foe.gun, hexes, hull, seen)
            for way, arc in arcs(spot, at).items():
                danger[way] += threat[arc]
            if seen:
                targets.append((foe, hexes))
        facing = facing or min(bearings(spot, nearest), key=danger.__getitem__)
        plain = aimed = (0.0, "")
        for foe, hexes in targets:
            if self.turret or arcs(spot, foe.tank.at)[facing] == "front":
                harm = _harm(self.gun, hexes, foe.hull, arcs(foe.tank.at, spot)[foe.tank.facing])
                plain = max(plain, (harm[0] * foe.worth, foe.tank.name))
                aimed = max(aimed, (harm[1] * foe.worth, foe.tank.name))
        worth = NEXT_SHOT * plain[0] - self.caution * danger[facing] + self._duty(spot)
        return Prospect(worth, facing, (plain, aimed))

    def as_it_stands(self) -> Prospect:
        return self._judge(self.tank.at, self.tank.facing)

    def _hull(self, tank: Tank, spot: Hex) -> _Hull:
        ground = self.ground
        on_hill = ground.board.terrain[spot] == "hill"
        armour = ground.designs[tank.name].armour
        return _Hull(armour, spot in self.cover, on_hill, ground.exposure(tank), bool(tank.damage))

    def _worth(self, tank: Tank) -> float:
        """A leader matters more than its fellows, and the subject of a goal most of all."""
        if tank.name in (self.goal.tank, self.enemy_goal.tank):
            return 2.0
        return 1.3 if tank.name == self.ground.leaders[tank.side] else 1.0

    def _errand(self) -> tuple[dict[Hex, int], int, float]:
        """Where the tank should head: the trek there, how near will do, and a hex's worth."""
        goal, trek = self.goal, self.ground.board.trek
        if goal.kind == "escape" or (goal.kind == "rescue" and goal.tank == self.tank.name):
            return trek(goal.hexes), 0, 0.1 + 0.2 * self.urgency
        for friend in self.friends:
            if friend.crippled and self._is_nearest(friend.at):
                return trek((friend.at,)), 1, 0.15
        if goal.kind == "hold":
            return trek((self._flag(),)), 1, 0.07 + 0.1 * self.urgency
        quarry = min(self.foes, key=lambda foe: distance(self.tank.at, foe.tank.at) / foe.worth)
        if goal.kind == "delay":
            return trek((quarry.tank.at,)), SHORT_RANGE - 1, 0.02
        return trek((quarry.tank.at,)), SHORT_RANGE - 1, 0.02 + 0.08 * self.urgency

    def _is_nearest(self, spot: Hex) -> bool:
        ours = distance(self.tank.at, spot)
        return all(f.crippled or distance(f.at, spot) >= ours for f in self.friends)

    def _flag(self) -> Hex:
        """The nearest flag, preferring one that the side would not hold without this tank."""
        rest = self.state.with_tank(self.tank.name, status="reserve")
        return min(
            self.goal.hexes,
            key=lambda flag: (
                distance(self.tank.at, flag) + 4 * (holder(rest, flag) == self.tank.side)
            ),
        )

    def _duty(self, spot: Hex) -> float:
        """What standing here does for the side's goal, and for keeping near the leader."""
        if self.is_exit(spot):
            return 5.0
        far = self.errand.get(spot, 30) - self.slack
        duty = -self.pull * max(0, far)
        if self.goal.kind == "hold" and any(distance(spot, f) <= 1 for f in self.goal.hexes):
            duty += self.pull
        leader = self.ground.leaders[self.tank.side]
        for friend in self.friends:
            if leader in (friend.name, self.tank.name):
                duty += 0.03 * (distance(spot, friend.at) <= LEADER_RANGE)
        return duty
