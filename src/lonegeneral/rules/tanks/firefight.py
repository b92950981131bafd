"""What a tank in any hex could do to the enemy, and the enemy to it.

Values are in tanks: 1 is a kill.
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


class Build(NamedTuple):
    """All that matters about a tank in a fight, wherever it stands."""

    gun: int
    turret: bool
    armour: Armour
    exposure: int
    damaged: bool


class Foe(NamedTuple):
    name: str
    at: Hex
    facing: Facing
    build: Build
    worth: float


class Exchange(NamedTuple):
    """The harm that a hex invites on `facing`, and the shots that it offers."""

    danger: float
    facing: Facing
    shots: BestShots


class Firefight(dict[Hex, Exchange]):
    """The exchange in each hex, on its safest facing, worked out when it is first asked for."""

    def __init__(
        self,
        board: Board,
        cover: frozenset[Hex],
        smoke: frozenset[Hex],
        build: Build,
        foes: tuple[Foe, ...],
    ) -> None:
        self.board, self.cover, self.smoke, self.build = board, cover, smoke, build
        self.foes = [(foe, foe.at in cover, board.terrain[foe.at] == "hill") for foe in foes]

    def __missing__(self, spot: Hex) -> Exchange:
        exchange = self[spot] = self.exchange(spot)
        return exchange

    def exchange(self, spot: Hex, facing: Facing | None = None) -> Exchange:
        build, sees, smoke = self.build, self.board.sees, self.smoke
        cover, on_hill = spot in self.cover, self.board.terrain[spot] == "hill"
        threats, targets = [_SAFE], []
        nearest, least = spot, 99
        for placed in self.foes:
            foe = placed[0]
            hexes, ways = _line(spot, foe.at)
            if hexes < least:
                nearest, least = foe.at, hexes
            if hexes <= LONGEST_RANGE:
                if seen := sees(spot, foe.at, smoke):
                    targets.append((placed, hexes))
                threats.append(_threat(foe.build.gun, hexes, build, cover, on_hill, ways, seen))
        danger = dict(zip(FACINGS, map(add_up, zip(*threats, strict=True)), strict=True))
        facing = facing or min(bearings(spot, nearest), key=danger.__getitem__)
        plain = aimed = (0.0, "")
        for (foe, cover, on_hill), hexes in targets:
            if build.turret or arcs(spot, foe.at)[facing] == "front":
                arc = arcs(foe.at, spot)[foe.facing]
                harm = _harm(build.gun, hexes, foe.build, cover, on_hill, arc)
                plain = max(plain, (harm[0] * foe.worth, foe.name))
                aimed = max(aimed, (harm[1] * foe.worth, foe.name))
        return Exchange(danger[facing], facing, (plain, aimed))


firefight = lru_cache(maxsize=16)(Firefight)
"""While the enemy stands still, every tank of the same build shares the one reckoning."""


@cache
def _line(spot: Hex, other: Hex) -> tuple[int, tuple[Arc, ...]]:
    return distance(spot, other), tuple(arcs(spot, other).values())


@lru_cache(maxsize=2**14)
def _threat(
    gun: int, hexes: int, build: Build, cover: bool, hill: bool, ways: tuple[Arc, ...], seen: bool
) -> tuple[float, ...]:
    """What an enemy may do on each facing. One that is just out of short range will close it."""
    closer = hexes - 2 if hexes > SHORT_RANGE else hexes
    moved = 2 * UNSEEN if seen else UNSEEN
    return tuple(
        max(
            seen * add_up(_harm(gun, hexes, build, cover, hill, arc)) / 2,
            moved * _harm(gun, closer, build, cover, hill, arc)[0],
        )
        for arc in ways
    )


@lru_cache(maxsize=2**14)
def _harm(
    gun: int, hexes: int, target: Build, cover: bool, hill: bool, arc: Arc
) -> tuple[float, ...]:
    """What a plain shot and an aimed shot can be expected to do."""
    attack = shots.total(shots.attack(gun, hexes, cover, target.exposure))
    defences = (shots.defence(target.armour, arc, hill, aimed) for aimed in (False, True))
    return tuple(_expected(attack, shots.total(defence), target.damaged) for defence in defences)


@cache
def _expected(attack: int, defence: int, damaged: bool) -> float:
    odds = shots.effect_odds(attack, defence, damaged)
    kills = float(odds["knocked_out"] + odds["exploded"])
    return kills + DAMAGE_WORTH * float(odds["damaged"]) + RATTLE_WORTH * float(odds["rattled"])
