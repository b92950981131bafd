"""A battle on hexes: the map works out where every tank is.

Manual: tanks.md, "Actions", "Morale", "Winning".
"""

from collections.abc import Sequence

from lonegeneral.rules.tanks import events as ev
from lonegeneral.rules.tanks import victory
from lonegeneral.rules.tanks.battlefield import BLAST_RANGE
from lonegeneral.rules.tanks.hexes import STEPS, Facing, Hex, distance, opposite, shifted
from lonegeneral.rules.tanks.orders import AIMED_SHOT_ACTIONS, parse_order
from lonegeneral.rules.tanks.ratings import HexRatings
from lonegeneral.rules.tanks.resolution import Resolution
from lonegeneral.rules.tanks.state import PendingShot, Tank
from lonegeneral.rules.tracks.events import TurnEnded


class HexResolution(Resolution):
    def carry_out(self, answer: str) -> None:
        order, state, tank = parse_order(answer), self.state, self.state.acting
        self.spend({"aim": AIMED_SHOT_ACTIONS, "done": state.actions}.get(order.verb, 1))
        match order.verb:
            case "move":
                facing = order.facing or HexRatings(self.battlefield, state, tank).facing(
                    order.what
                )
                self._move(tank, order.what, facing)
            case "fire" | "aim":
                self.change(fired=True, aim=PendingShot(order.what, order.verb == "aim"))
            case "smoke":
                self.lay_smoke(tank, order.what)
            case "repair":
                self.repair(tank, order.what)

    def _move(self, tank: Tank, spot: Hex, facing: Facing) -> None:
        path = self.battlefield.moves(self.state, tank)[spot]
        self.change_tank(tank, at=spot, facing=facing)
        enemies, moved = self.state.active(1 - tank.side), self.state.acting
        before, after = (min(distance(at, e.at) for e in enemies) for at in (tank.at, spot))
        guns = sum(self.battlefield.can_fire(self.state, enemy, moved) for enemy in enemies)
        self.events.append(ev.Moved(tank.name, path, facing, before - after, guns))
        if self.battlefield.goals[tank.side].is_exit(tank.name, spot):
            self.escape(tank)

    def place_reserve(self, tank: Tank) -> Hex:
        """Its own hex or, if that is taken, the nearest free one."""
        board, taken = self.battlefield.board, self.state.occupied
        free = (spot for spot in board.terrain if board.passable(spot))
        return min(free, key=lambda spot: (spot in taken, distance(spot, tank.at)))

    def place_behind(self, tank: Tank) -> Hex:
        behind = shifted(tank.at, STEPS[opposite(tank.facing)])
        clear = self.battlefield.board.passable(behind) and behind not in self.state.occupied
        return behind if clear else ""

    def find_blast(self, tank: Tank, friends: Sequence[Tank]) -> None:
        self.owe_tests(f.name for f in friends if distance(f.at, tank.at) <= BLAST_RANGE)

    def find_holders(self, ended: TurnEnded) -> None:
        flags = self.battlefield.scenario.flags
        self.close_turn(ended, {flag: victory.holder(self.state, flag) for flag in flags})
