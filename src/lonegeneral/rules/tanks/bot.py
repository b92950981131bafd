"""The built-in commander. It reads the map and the odds, and never the deck or the dice."""

from dataclasses import replace

from lonegeneral.engine.arithmetic import add_up
from lonegeneral.rules.tanks.ground import Ground
from lonegeneral.rules.tanks.hexes import Hex, bearings, distance
from lonegeneral.rules.tanks.orders import AIMED_SHOT_ACTIONS, Order
from lonegeneral.rules.tanks.state import Tank, TanksState
from lonegeneral.rules.tanks.survey import Prospect, Survey
from lonegeneral.rules.tracks.attempt import MOST_DICE, is_turnover
from lonegeneral.rules.tracks.odds import chosen_odds

Plan = tuple[float, Order]
"""What a whole activation is worth, and its first order."""
BEAM = 3
"""How many of the best first moves are followed by a second."""
SMOKE_PRICE = 0.06
RALLY_WORTH, REPAIR_WORTH = 0.1, 3.0
FIDGET = 0.004
"""What a move must gain to be worth making."""


def choose_tank(ground: Ground, state: TanksState) -> str:
    """Take the best shot first. With none, the leader goes last, so that its bonus lasts."""

    def eagerness(tank: Tank) -> tuple[float, bool, int]:
        shots = [ground.shot(state, tank, target) for target in ground.targets(state, tank)]
        best = max((shot.hit_chance + shot.kill_chance for shot in shots), default=0.0)
        nearest = min(distance(tank.at, enemy.at) for enemy in state.active(1 - tank.side))
        return best / (1 + tank.rattled), tank.name != ground.leaders[tank.side], -nearest

    ready = [state.tank(model.name) for model in state.field.unmarked(state.field.side)]
    return max(ready, key=eagerness).name if ready[1:] else ready[0].name


def choose_dice(ground: Ground, state: TanksState) -> int:
    """Weigh what each number of actions would do against what being exposed would cost."""
    tank = state.acting
    planners = [Planner(ground, state, replace(tank, exposed=way)) for way in (False, True)]

    def worth(exposed: bool, actions: int) -> float:
        rally = tank.rattled and actions > 0
        return planners[exposed].plan(actions - rally)[0] + RALLY_WORTH * rally

    def expected(dice: int) -> float:
        quality, bonus = ground.members[tank.name].quality, ground.leader_bonus(state, tank)
        earned = chosen_odds(dice, quality, bonus).earned[: dice + 1]
        return add_up(float(p) * worth(is_turnover(dice - n), n) for n, p in enumerate(earned))

    return max(range(1, MOST_DICE + 1), key=expected)


def choose_order(ground: Ground, state: TanksState) -> Order:
    return Planner(ground, state, state.acting).plan(state.actions, state.fired)[1]


class Planner:
    """Plans for one tank: up to two moves, with a shot before, between or after them."""

    def __init__(self, ground: Ground, state: TanksState, tank: Tank) -> None:
        self.ground, self.state, self.tank = ground, state, tank
        self.survey = Survey(ground, state, tank)
        self.here = self.survey.as_it_stands()
        self._friends = {friend.at for friend in self.survey.friends}
        self._enemies = frozenset(foe.at for foe in self.survey.foes)
        self._reach: dict[Hex, list[tuple[Hex, Prospect]]] = {}
        self._plans: dict[tuple[int, bool], Plan] = {}

    def plan(self, actions: int, fired: bool = False) -> Plan:
        if (actions, fired) not in self._plans:
            self._plans[actions, fired] = self._best_plan(actions, fired)
        return self._plans[actions, fired]

    def _best_plan(self, actions: int, fired: bool) -> Plan:
        best: Plan = (self.here.worth, Order("done"))
        if not actions:
            return best
        for friend in self.ground.repairable(self.state, self.tank):
            return self.here.worth + REPAIR_WORTH, Order("repair", friend.name)
        plans = [best, *self._moves(actions, fired)]
        if not fired:
            plans += self._shots(actions)
        if actions == 1 and self.tank.has_smoke:
            plans += self._smoke()
        return max(plans, key=lambda plan: plan[0])

    def _from(self, spot: Hex) -> list[tuple[Hex, Prospect]]:
        if spot not in self._reach:
            move = self.ground.move(self.tank)
            ends = self.ground.board.moves(spot, move, self._friends, self._enemies) if move else ()
            self._reach[spot] = [(end, self.survey.prospect(end)) for end in ends]
        return self._reach[spot]

    def _shots(self, actions: int) -> list[Plan]:
        """Fire from here, then use what is left to find a better place."""
        plans: list[Plan] = []
        for cost, (harm, target) in enumerate(self.here.shots[:actions], 1):
            if harm:
                order = Order("aim" if cost == AIMED_SHOT_ACTIONS else "fire", target)
                plans.append((harm + self.plan(actions - cost, fired=True)[0], order))
        return plans

    def _moves(self, actions: int, fired: bool) -> list[Plan]:
        """Move first. The best few moves are then tried with a second move."""
        firsts = [
            (self._settled(prospect, actions - 1, fired) - FIDGET, spot, prospect)
            for spot, prospect in self._from(self.tank.at)
        ]
        firsts.sort(key=lambda first: -first[0])
        plans = []
        for worth, spot, prospect in firsts[:BEAM]:
            if actions > 1 and not self.survey.is_exit(spot):
                on_the_way = prospect.shots[0][0] if actions > 2 and not fired else 0.0
                seconds = [second for _, second in self._from(spot)]
                further = max(seconds).worth + on_the_way
                if actions > 2 and not fired:
                    further = max(further, *(end.worth + end.shots[0][0] for end in seconds))
                worth = max(worth, further - 2 * FIDGET)
            plans.append((worth, Order("move", spot, prospect.facing)))
        return plans

    @staticmethod
    def _settled(prospect: Prospect, spare: int, fired: bool) -> float:
        """The worth of stopping in a hex, and firing from it with the spare actions."""
        if fired or not spare:
            return prospect.worth
        return prospect.worth + prospect.shots[spare >= AIMED_SHOT_ACTIONS][0]

    def _smoke(self) -> list[Plan]:
        """Screen the tank from the nearest enemy that can fire at it."""
        ground, state, tank = self.ground, self.state, self.tank
        guns = [foe.at for foe in state.active(1 - tank.side) if ground.can_fire(state, foe, tank)]
        if not guns or self.here.worth > -2 * SMOKE_PRICE:
            return []
        nearest = min(guns, key=lambda at: distance(at, tank.at))
        clouds = ground.smoke_hexes(state, tank)
        way = bearings(tank.at, nearest)[0]
        plans = []
        for spot in (cloud for cloud in clouds if bearings(tank.at, cloud)[0] == way):
            screened = Survey(ground, replace(state, smoke={**state.smoke, spot: 0}), tank)
            plans.append((screened.as_it_stands().worth - SMOKE_PRICE, Order("smoke", spot)))
        return plans
