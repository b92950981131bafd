"""What a tank in any hex could do to the enemy, and the enemy to it.

Values are in tanks: 1 is a kill.

Manual: tanks.md, "Shots".
"""

from functools import cache, lru_cache
from typing import NamedTuple

from lonegeneral.engine.arithmetic import add_up
from lonegeneral.rules.tanks import shots
from lonegeneral.rules.tanks.board import Board
from lonegeneral.rules.tanks.hexes import FACINGS, Arc, Facing, Hex, arcs, bearings, distance
from lonegeneral.rules.tanks.shots import LONGEST_RANGE, SHORT_RANGE, Armour

DAMAGE_WORTH, RATTLE_WORTH = 0.45, 0.2
UNSEEN = 0.4
"""What is left of a threat when the enemy must first move to see the tank."""
BestShots = tuple[tuple[float, str], tuple[float, str]]
"""The worth and the target of the best plain shot, and of the best aimed one."""
_SAFE = (0.0,) * len(FACINGS)


class TankStats(NamedTuple):
    """All that matters about a tank in a fight, wherever it stands."""

    gun: int
    turret: bool
    armour: Armour
    exposure: int
    damaged: bool


class Enemy(NamedTuple):
    name: str
    at: Hex
    facing: Facing
    stats: TankStats
    worth: float


class HexThreat(NamedTuple):
    """The harm that a hex invites on `facing`, and the shots that it offers."""

    danger: float
    facing: Facing
    shots: BestShots


class ThreatMap(dict[Hex, HexThreat]):
    """The threat in each hex, on its safest facing, worked out when it is first asked for."""

    def __init__(
        self,
        board: Board,
        cover: frozenset[Hex],
        smoke: frozenset[Hex],
        stats: TankStats,
        enemies: tuple[Enemy, ...],
    ) -> None:
        self.board, self.cover, self.smoke, self.stats = board, cover, smoke, stats
        self.enemies = [
            (enemy, enemy.at in cover, board.terrain[enemy.at] == "hill") for enemy in enemies
        ]

    def __missing__(self, spot: Hex) -> HexThreat:
        threat = self[spot] = self.threat_at(spot)
        return threat

    def threat_at(self, spot: Hex, facing: Facing | None = None) -> HexThreat:
        stats, sees, smoke = self.stats, self.board.sees, self.smoke
        cover, on_hill = spot in self.cover, self.board.terrain[spot] == "hill"
        dangers, targets = [_SAFE], []
        nearest, least = spot, 99
        for placed in self.enemies:
            enemy = placed[0]
            hexes, by_facing = _line(spot, enemy.at)
            if hexes < least:
                nearest, least = enemy.at, hexes
            if hexes <= LONGEST_RANGE:
                if seen := sees(spot, enemy.at, smoke):
                    targets.append((placed, hexes))
                dangers.append(
                    _danger(enemy.stats.gun, hexes, stats, cover, on_hill, by_facing, seen)
                )
        danger = dict(zip(FACINGS, map(add_up, zip(*dangers, strict=True)), strict=True))
        facing = facing or min(bearings(spot, nearest), key=danger.__getitem__)
        plain = aimed = (0.0, "")
        for (enemy, cover, on_hill), hexes in targets:
            if stats.turret or arcs(spot, enemy.at)[facing] == "front":
                arc = arcs(enemy.at, spot)[enemy.facing]
                harm = _harm(stats.gun, hexes, enemy.stats, cover, on_hill, arc)
                plain = max(plain, (harm[0] * enemy.worth, enemy.name))
                aimed = max(aimed, (harm[1] * enemy.worth, enemy.name))
        return HexThreat(danger[facing], facing, (plain, aimed))


threat_map = lru_cache(maxsize=16)(ThreatMap)
"""While the enemy stands still, every tank with the same stats shares one map."""


@cache
def _line(spot: Hex, other: Hex) -> tuple[int, tuple[Arc, ...]]:
    return distance(spot, other), tuple(arcs(spot, other).values())


@lru_cache(maxsize=2**14)
def _danger(
    gun: int,
    hexes: int,
    stats: TankStats,
    cover: bool,
    hill: bool,
    by_facing: tuple[Arc, ...],
    seen: bool,
) -> tuple[float, ...]:
    """What an enemy may do on each facing. One that is just out of short range will close it."""
    closer = hexes - 2 if hexes > SHORT_RANGE else hexes
    moved = 2 * UNSEEN if seen else UNSEEN
    return tuple(
        max(
            add_up(_harm(gun, hexes, stats, cover, hill, arc)) / 2 if seen else 0.0,
            moved * _harm(gun, closer, stats, cover, hill, arc)[0],
        )
        for arc in by_facing
    )


@lru_cache(maxsize=2**14)
def _harm(
    gun: int, hexes: int, target: TankStats, cover: bool, hill: bool, arc: Arc
) -> tuple[float, ...]:
    """What a plain shot and an aimed shot can be expected to do."""
    attack = shots.total(shots.attack(gun, hexes, cover, target.exposure))
    defences = (shots.defence(target.armour, arc, hill, aimed) for aimed in (False, True))
    return tuple(_expected(attack, shots.total(defence), target.damaged) for defence in defences)


@cache
def _expected(attack: int, defence: int, damaged: bool) -> float:
    odds = shots.result_odds(attack, defence, damaged)
    kills = float(odds["knocked_out"] + odds["exploded"])
    return kills + DAMAGE_WORTH * float(odds["damaged"]) + RATTLE_WORTH * float(odds["rattled"])
