"""Judging the ground for one tank, from what any player can see on the map.

Values are in tanks: 1 is a kill. The bot plans with them, and they suggest a player's facing.
"""

from typing import NamedTuple

from lonegeneral.rules.tanks.firefight import BestShots, Build, Exchange, Foe, firefight
from lonegeneral.rules.tanks.ground import LEADER_RANGE, Ground
from lonegeneral.rules.tanks.hexes import Facing, Hex, distance
from lonegeneral.rules.tanks.shots import SHORT_RANGE
from lonegeneral.rules.tanks.state import Tank, TanksState
from lonegeneral.rules.tanks.victory import holder

CAUTION = 0.4
"""The share of an enemy's shots that a tank in its sight expects to draw."""
EXPOSED_CAUTION = 0.7
NEXT_SHOT = 0.4
"""What a shot on the next activation is worth, against one now."""
EXIT_WORTH, IN_COMMAND = 5.0, 0.03


class Prospect(NamedTuple):
    """A hex: the worth of ending there on `facing`, and the shots from it."""

    worth: float
    facing: Facing
    shots: BestShots


class Survey:
    """How good each hex is for one tank, with every other tank where it stands."""

    def __init__(self, ground: Ground, state: TanksState, tank: Tank) -> None:
        self.ground, self.state, self.tank = ground, state, tank
        self.goal, self.enemy_goal = ground.goals[tank.side], ground.goals[1 - tank.side]
        self.foes = tuple(
            Foe(foe.name, foe.at, foe.facing, self._build(foe), self._worth(foe))
            for foe in state.active(1 - tank.side)
        )
        self.friends = [f for f in state.active(tank.side) if f.name != tank.name]
        self.caution = (EXPOSED_CAUTION if ground.exposure(tank) else CAUTION) * self._worth(tank)
        self.urgency = state.field.turn / ground.scenario.turns
        self.errand, self.slack, self.pull = self._errand()
        leader = ground.leaders[tank.side]
        self._linked = [f.at for f in self.friends if leader in (f.name, tank.name)]
        self._fight = firefight(
            ground.board, ground.cover(state), frozenset(state.smoke), self._build(tank), self.foes
        )
        self._prospects: dict[Hex, Prospect] = {}

    def facing(self, spot: Hex) -> Facing:
        """The facing that turns the thickest armour to the most danger."""
        return self._fight[spot].facing

    def prospect(self, spot: Hex) -> Prospect:
        if spot not in self._prospects:
            self._prospects[spot] = self._judge(spot, self._fight[spot])
        return self._prospects[spot]

    def as_it_stands(self) -> Prospect:
        return self._judge(self.tank.at, self._fight.exchange(self.tank.at, self.tank.facing))

    def is_exit(self, spot: Hex) -> bool:
        return self.goal.is_exit(self.tank.name, spot)

    def _judge(self, spot: Hex, exchange: Exchange) -> Prospect:
        danger, facing, shots = exchange
        worth = NEXT_SHOT * shots[0][0] - self.caution * danger + self._duty(spot)
        return Prospect(worth, facing, shots)

    def _build(self, tank: Tank) -> Build:
        ground, design = self.ground, self.ground.designs[tank.name]
        return Build(
            ground.gun(tank), design.turret, design.armour, ground.exposure(tank), bool(tank.damage)
        )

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
        quarry = min(self.foes, key=lambda foe: distance(self.tank.at, foe.at) / foe.worth)
        if goal.kind == "delay":
            return trek((quarry.at,)), SHORT_RANGE - 1, 0.02
        return trek((quarry.at,)), SHORT_RANGE - 1, 0.02 + 0.08 * self.urgency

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
        if spot in self.goal.hexes and self.is_exit(spot):
            return EXIT_WORTH
        far = self.errand.get(spot, 30) - self.slack
        duty = -self.pull * far if far > 0 else 0.0
        if self.goal.kind == "hold" and any(distance(spot, f) <= 1 for f in self.goal.hexes):
            duty += self.pull
        for friend in self._linked:
            if distance(spot, friend) <= LEADER_RANGE:
                duty += IN_COMMAND
        return duty
