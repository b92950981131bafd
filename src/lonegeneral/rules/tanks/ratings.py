"""Rating each hex for one tank, from what any player can see on the map.

Values are in tanks: 1 is a kill. The bot plans with them, and they suggest a player's facing.

Manual: tanks.md, "Actions".
"""

from typing import NamedTuple

from lonegeneral.rules.tanks.battlefield import LEADER_RANGE, Battlefield
from lonegeneral.rules.tanks.hexes import Facing, Hex, distance
from lonegeneral.rules.tanks.shots import SHORT_RANGE
from lonegeneral.rules.tanks.state import Tank, TanksState
from lonegeneral.rules.tanks.threats import BestShots, Enemy, HexThreat, TankStats, threat_map
from lonegeneral.rules.tanks.victory import holder

CAUTION = 0.4
"""The share of an enemy's shots that a tank in its sight expects to draw."""
EXPOSED_CAUTION = 0.7
NEXT_SHOT = 0.4
"""What a shot on the next activation is worth, against one now."""
EXIT_WORTH, IN_COMMAND = 5.0, 0.03


class HexRating(NamedTuple):
    """A hex: the worth of ending there on `facing`, and the shots from it."""

    worth: float
    facing: Facing
    shots: BestShots


class HexRatings:
    """How good each hex is for one tank, with every other tank where it stands."""

    def __init__(self, battlefield: Battlefield, state: TanksState, tank: Tank) -> None:
        self.battlefield, self.state, self.tank = battlefield, state, tank
        self.goal, self.enemy_goal = battlefield.goals[tank.side], battlefield.goals[1 - tank.side]
        self.enemies = tuple(
            Enemy(enemy.name, enemy.at, enemy.facing, self._stats(enemy), self._worth(enemy))
            for enemy in state.active(1 - tank.side)
        )
        self.friends = [f for f in state.active(tank.side) if f.name != tank.name]
        caution = EXPOSED_CAUTION if battlefield.exposure(tank) else CAUTION
        self.caution = caution * self._worth(tank)
        self.urgency = state.field.turn / battlefield.scenario.turns
        self.drives, self.near_enough, self.hex_worth = self._destination()
        leader = battlefield.leaders[tank.side]
        self._linked = [f.at for f in self.friends if leader in (f.name, tank.name)]
        self._threats = threat_map(
            battlefield.board,
            battlefield.cover(state),
            frozenset(state.smoke),
            self._stats(tank),
            self.enemies,
        )
        self._ratings: dict[Hex, HexRating] = {}

    def facing(self, spot: Hex) -> Facing:
        """The facing that turns the thickest armour to the most danger."""
        return self._threats[spot].facing

    def rating(self, spot: Hex) -> HexRating:
        if spot not in self._ratings:
            self._ratings[spot] = self._rate(spot, self._threats[spot])
        return self._ratings[spot]

    def as_it_stands(self) -> HexRating:
        return self._rate(self.tank.at, self._threats.threat_at(self.tank.at, self.tank.facing))

    def is_exit(self, spot: Hex) -> bool:
        return self.goal.is_exit(self.tank.name, spot)

    def _rate(self, spot: Hex, threat: HexThreat) -> HexRating:
        danger, facing, shots = threat
        worth = NEXT_SHOT * shots[0][0] - self.caution * danger + self._goal_worth(spot)
        return HexRating(worth, facing, shots)

    def _stats(self, tank: Tank) -> TankStats:
        battlefield, design = self.battlefield, self.battlefield.designs[tank.name]
        return TankStats(
            battlefield.gun(tank),
            design.turret,
            design.armour,
            battlefield.exposure(tank),
            bool(tank.damage),
        )

    def _worth(self, tank: Tank) -> float:
        """A leader matters more than its fellows, and the subject of a goal most of all."""
        if tank.name in (self.goal.tank, self.enemy_goal.tank):
            return 2.0
        return 1.3 if tank.name == self.battlefield.leaders[tank.side] else 1.0

    def _destination(self) -> tuple[dict[Hex, int], int, float]:
        """Where the tank should head: the drive there, how near will do, and a hex's worth."""
        goal, drive_lengths = self.goal, self.battlefield.board.drive_lengths
        if goal.kind == "escape" or (goal.kind == "rescue" and goal.tank == self.tank.name):
            return drive_lengths(goal.hexes), 0, 0.1 + 0.2 * self.urgency
        for friend in self.friends:
            if friend.crippled and self._is_nearest(friend.at):
                return drive_lengths((friend.at,)), 1, 0.15
        if goal.kind == "hold":
            return drive_lengths((self._flag(),)), 1, 0.07 + 0.1 * self.urgency
        nearest = min(
            self.enemies, key=lambda enemy: distance(self.tank.at, enemy.at) / enemy.worth
        )
        if goal.kind == "delay":
            return drive_lengths((nearest.at,)), SHORT_RANGE - 1, 0.02
        return drive_lengths((nearest.at,)), SHORT_RANGE - 1, 0.02 + 0.08 * self.urgency

    def _is_nearest(self, spot: Hex) -> bool:
        ours = distance(self.tank.at, spot)
        return all(f.crippled or distance(f.at, spot) >= ours for f in self.friends)

    def _flag(self) -> Hex:
        """The nearest flag, preferring one that the side would not hold without this tank."""
        rest = self.state.with_tank(self.tank.name, status="reserve")
        return min(
            self.goal.hexes,
            key=lambda flag: (
                distance(self.tank.at, flag) + (4 if holder(rest, flag) == self.tank.side else 0)
            ),
        )

    def _goal_worth(self, spot: Hex) -> float:
        """What standing here does for the side's goal, and for keeping near the leader."""
        if spot in self.goal.hexes and self.is_exit(spot):
            return EXIT_WORTH
        far = self.drives.get(spot, 30) - self.near_enough
        worth = -self.hex_worth * far if far > 0 else 0.0
        if self.goal.kind == "hold" and any(distance(spot, f) <= 1 for f in self.goal.hexes):
            worth += self.hex_worth
        for friend in self._linked:
            if distance(spot, friend) <= LEADER_RANGE:
                worth += IN_COMMAND
        return worth
