"""The built-in commander. It reads the map and the odds, and never the deck or the dice.

Manual: tanks.md, "A turn", "Actions".
"""

from dataclasses import replace

from lonegeneral.engine.arithmetic import add_up
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.hexes import Hex, bearings, distance
from lonegeneral.rules.tanks.orders import AIMED_SHOT_ACTIONS, Order
from lonegeneral.rules.tanks.ratings import HexRating, HexRatings
from lonegeneral.rules.tanks.state import Tank, TanksState
from lonegeneral.rules.tracks.attempt import MOST_DICE, is_turnover
from lonegeneral.rules.tracks.odds import chosen_odds

RatedOrder = tuple[float, Order]
"""What a whole activation is worth, and its first order."""
BEAM = 3
"""How many of the best first moves are followed by a second."""
SMOKE_PRICE = 0.06
RALLY_WORTH, REPAIR_WORTH = 0.1, 3.0
LEAST_GAIN = 0.004
"""What a move must gain to be worth making."""


def choose_tank(battlefield: Battlefield, state: TanksState) -> str:
    """Take the best shot first. With none, the leader goes last, so that its bonus lasts."""

    def priority(tank: Tank) -> tuple[float, bool, int]:
        shots = [
            battlefield.shot(state, tank, target) for target in battlefield.targets(state, tank)
        ]
        best = max((shot.hit_chance + shot.kill_chance for shot in shots), default=0.0)
        nearest = min(distance(tank.at, enemy.at) for enemy in state.active(1 - tank.side))
        return best / (1 + tank.rattled), tank.name != battlefield.leaders[tank.side], -nearest

    ready = [state.tank(model.name) for model in state.field.unmarked(state.field.side)]
    return max(ready, key=priority).name if ready[1:] else ready[0].name


def choose_dice(battlefield: Battlefield, state: TanksState) -> int:
    """Weigh what each number of actions would do against what being exposed would cost."""
    tank = state.acting
    searches = [
        OrderSearch(battlefield, state, replace(tank, exposed=exposed)) for exposed in (False, True)
    ]

    def worth(exposed: bool, actions: int) -> float:
        if tank.rattled and actions:
            return searches[exposed].best(actions - 1)[0] + RALLY_WORTH
        return searches[exposed].best(actions)[0]

    def expected(dice: int) -> float:
        quality, bonus = (
            battlefield.members[tank.name].quality,
            battlefield.leader_bonus(state, tank),
        )
        earned = chosen_odds(dice, quality, bonus).earned[: dice + 1]
        return add_up(float(p) * worth(is_turnover(dice - n), n) for n, p in enumerate(earned))

    return max(range(1, MOST_DICE + 1), key=expected)


def choose_order(battlefield: Battlefield, state: TanksState) -> Order:
    return OrderSearch(battlefield, state, state.acting).best(state.actions, state.fired)[1]


class OrderSearch:
    """The best orders for one tank: up to two moves, with a shot before, between or after them."""

    def __init__(self, battlefield: Battlefield, state: TanksState, tank: Tank) -> None:
        self.battlefield, self.state, self.tank = battlefield, state, tank
        self.ratings = HexRatings(battlefield, state, tank)
        self.here = self.ratings.as_it_stands()
        self._friends = {friend.at for friend in self.ratings.friends}
        self._enemies = frozenset(enemy.at for enemy in self.ratings.enemies)
        self._reach: dict[Hex, list[tuple[Hex, HexRating]]] = {}
        self._best: dict[tuple[int, bool], RatedOrder] = {}

    def best(self, actions: int, fired: bool = False) -> RatedOrder:
        if (actions, fired) not in self._best:
            self._best[actions, fired] = self._search(actions, fired)
        return self._best[actions, fired]

    def _search(self, actions: int, fired: bool) -> RatedOrder:
        stay: RatedOrder = (self.here.worth, Order("done"))
        if not actions:
            return stay
        for friend in self.battlefield.repairable(self.state, self.tank):
            return self.here.worth + REPAIR_WORTH, Order("repair", friend.name)
        rated = [stay, *self._moves(actions, fired)]
        if not fired:
            rated += self._shots(actions)
        if actions == 1 and self.tank.has_smoke:
            rated += self._smoke()
        return max(rated, key=lambda entry: entry[0])

    def _from(self, spot: Hex) -> list[tuple[Hex, HexRating]]:
        if spot not in self._reach:
            move = self.battlefield.move(self.tank)
            ends = (
                self.battlefield.board.moves(spot, move, self._friends, self._enemies)
                if move
                else ()
            )
            self._reach[spot] = [(end, self.ratings.rating(end)) for end in ends]
        return self._reach[spot]

    def _shots(self, actions: int) -> list[RatedOrder]:
        """Fire from here, then use what is left to find a better place."""
        rated: list[RatedOrder] = []
        for cost, (harm, target) in enumerate(self.here.shots[:actions], 1):
            if harm:
                order = Order("aim" if cost == AIMED_SHOT_ACTIONS else "fire", target)
                rated.append((harm + self.best(actions - cost, fired=True)[0], order))
        return rated

    def _moves(self, actions: int, fired: bool) -> list[RatedOrder]:
        """Move first. The best few moves are then tried with a second move."""
        firsts = [
            (self._settled(rating, actions - 1, fired) - LEAST_GAIN, spot, rating)
            for spot, rating in self._from(self.tank.at)
        ]
        firsts.sort(key=lambda first: -first[0])
        rated = []
        for worth, spot, rating in firsts[:BEAM]:
            if actions > 1 and not self.ratings.is_exit(spot):
                on_the_way = rating.shots[0][0] if actions > 2 and not fired else 0.0
                seconds = [second for _, second in self._from(spot)]
                further = max(seconds).worth + on_the_way
                if actions > 2 and not fired:
                    further = max(further, *(end.worth + end.shots[0][0] for end in seconds))
                worth = max(worth, further - 2 * LEAST_GAIN)
            rated.append((worth, Order("move", spot, rating.facing)))
        return rated

    @staticmethod
    def _settled(rating: HexRating, spare: int, fired: bool) -> float:
        """The worth of stopping in a hex, and firing from it with the spare actions."""
        if fired or not spare:
            return rating.worth
        return rating.worth + rating.shots[spare >= AIMED_SHOT_ACTIONS][0]

    def _smoke(self) -> list[RatedOrder]:
        """Screen the tank from the nearest enemy that can fire at it."""
        battlefield, state, tank = self.battlefield, self.state, self.tank
        guns = [
            enemy.at
            for enemy in state.active(1 - tank.side)
            if battlefield.can_fire(state, enemy, tank)
        ]
        if not guns or self.here.worth > -2 * SMOKE_PRICE:
            return []
        nearest = min(guns, key=lambda at: distance(at, tank.at))
        clouds = battlefield.smoke_hexes(state, tank)
        towards = bearings(tank.at, nearest)[0]
        rated = []
        for spot in (cloud for cloud in clouds if bearings(tank.at, cloud)[0] == towards):
            screened = HexRatings(battlefield, replace(state, smoke={**state.smoke, spot: 0}), tank)
            rated.append((screened.as_it_stands().worth - SMOKE_PRICE, Order("smoke", spot)))
        return rated
