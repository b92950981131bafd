"""What a tank can do from where it stands: the questions that rules, bot and screens all ask.

Manual: tanks.md, "A turn", "Actions", "Terrain and sight", "Shots".
"""

from functools import cached_property

from lonegeneral.engine.errors import InputError
from lonegeneral.rules.tanks import shots
from lonegeneral.rules.tanks.board import Path
from lonegeneral.rules.tanks.hexes import Hex, arcs, distance
from lonegeneral.rules.tanks.scale import Scale
from lonegeneral.rules.tanks.scenario import TanksSetup
from lonegeneral.rules.tanks.shots import Shot, Sighting
from lonegeneral.rules.tanks.state import Tank, TanksState
from lonegeneral.rules.tanks.tags import tags_for
from lonegeneral.rules.tracks.attempt import MOST_DICE

LEADER_RANGE = 3
BLAST_RANGE = 3


class Battlefield:
    """The map, both platoons and their goals, indexed for play."""

    def __init__(self, setup: TanksSetup) -> None:
        self.setup = setup
        self.scenario = setup.scenario
        self.board = setup.scenario.board
        self.forces = setup.scenario.side
        self.goals = [force.goal for force in self.forces]
        self.leaders = [force.tank[0].name for force in self.forces]
        self.members = {m.name: m for force in self.forces for m in force.tank}
        self.designs = {m.name: force.design_of(m) for force in self.forces for m in force.tank}
        self.prices = {
            name: self.designs[name].price(m.quality) for name, m in self.members.items()
        }

    @cached_property
    def tags(self) -> dict[str, str]:
        return tags_for(self.members)

    @property
    def scale(self) -> Scale:
        assert self.setup.scale, "the battle is on hexes"
        return self.setup.scale

    def check(self, state: TanksState) -> None:
        """Refuse a state, such as one from an edited file, that does not belong on this map."""
        roster = [(m.name, side) for side, force in enumerate(self.forces) for m in force.tank]
        if [(tank.name, tank.side) for tank in state.tanks] != roster:
            raise InputError("The tanks in play are not those of the scenario.")
        if table := state.table:
            named = {*table.led, *table.unmeasured, *state.smoke, *filter(None, [table.target])}
            unasked = self.scenario.flags[len(table.holders) :]
            if not named <= self.members.keys() or (table.closing and not unasked):
                raise InputError("What is known of the table does not fit the scenario.")
        if (state.table is None) != (self.setup.scale is None):
            raise InputError("The battle is partly on hexes and partly on a table.")
        clouds = () if state.table else state.smoke
        if not self.board.terrain.keys() >= {*clouds, *(tank.at for tank in state.tanks)}:
            raise InputError("A tank or a cloud of smoke is off the map.")
        if not 0 <= state.actions <= MOST_DICE or len(state.points) != len(self.forces):
            raise InputError("The actions left or the points are out of range.")

    def move(self, tank: Tank) -> int:
        if tank.crippled:
            return 0
        return 1 if tank.damage == "tracks" else self.designs[tank.name].move

    def gun(self, tank: Tank) -> int:
        return self.designs[tank.name].gun - (tank.damage == "gun")

    def exposure(self, tank: Tank) -> int:
        return self.setup.turnover_price if tank.exposed else 0

    def leader_bonus(self, state: TanksState, tank: Tank) -> int:
        """+1 to activation rolls within three hexes of the leader, whose own tank counts."""
        leader = state.tank(self.leaders[tank.side])
        if state.table:
            near = tank.name in (leader.name, *state.table.led)
        else:
            near = distance(leader.at, tank.at) <= LEADER_RANGE
        return int(leader.status == "active" and near)

    def cover(self, state: TanksState) -> frozenset[Hex]:
        """Woods, ruins, wrecks and smoke cover a tank that stands in them."""
        return self.board.rough.union(state.wrecks, state.smoke)

    def moves(self, state: TanksState, tank: Tank) -> dict[Hex, Path]:
        """Where one move can end. Its own hex is there too, for turning on the spot."""
        if tank.crippled:
            return {}
        friends = {friend.at for friend in state.active(tank.side) if friend.name != tank.name}
        enemies = frozenset(enemy.at for enemy in state.active(1 - tank.side))
        return self.board.moves(tank.at, self.move(tank), friends, enemies)

    def can_fire(self, state: TanksState, tank: Tank, target: Tank) -> bool:
        return (
            distance(tank.at, target.at) <= shots.LONGEST_RANGE
            and (self.designs[tank.name].turret or arcs(tank.at, target.at)[tank.facing] == "front")
            and self.board.sees(tank.at, target.at, state.smoke)
        )

    def targets(self, state: TanksState, tank: Tank) -> list[Tank]:
        return [e for e in state.active(1 - tank.side) if self.can_fire(state, tank, e)]

    def sighting(self, state: TanksState, tank: Tank, target: Tank) -> Sighting:
        hexes, arc = distance(tank.at, target.at), arcs(target.at, tank.at)[target.facing]
        on_hill = self.board.terrain[target.at] == "hill"
        return Sighting(hexes, arc, target.at in self.cover(state), on_hill)

    def shot(self, state: TanksState, tank: Tank, target: Tank, aimed: bool = False) -> Shot:
        return self.sighted_shot(tank, target, self.sighting(state, tank, target), aimed)

    def sighted_shot(self, tank: Tank, target: Tank, seen: Sighting, aimed: bool) -> Shot:
        """The one shot of both battles: the hexes work out what is `seen`, or the player says."""
        attack = shots.attack(self.gun(tank), seen.range, seen.cover, self.exposure(target))
        defence = shots.defence(self.designs[target.name].armour, seen.arc, seen.on_hill, aimed)
        damaged = bool(target.damage)
        return Shot(tank.name, target.name, seen.range, seen.arc, aimed, damaged, attack, defence)

    def pending_shot(self, state: TanksState) -> Shot:
        assert state.aim, "no shot waits for its dice"
        tank, target = state.acting, state.tank(state.aim.target)
        seen = state.aim.sighting or self.sighting(state, tank, target)
        return self.sighted_shot(tank, target, seen, state.aim.aimed)

    def smoke_hexes(self, state: TanksState, tank: Tank) -> list[Hex]:
        near = self.board.neighbours[tank.at] if tank.has_smoke else ()
        return [spot for spot in near if spot not in state.smoke]

    def repairable(self, state: TanksState, tank: Tank) -> list[Tank]:
        friends = state.active(tank.side)
        return [f for f in friends if f.crippled and distance(f.at, tank.at) == 1]
