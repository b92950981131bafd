"""One army during the fight: its wounds, and who dealt them.

Manual: battle.md, "Three exchanges", "One attack".
"""

from lonegeneral.engine.arithmetic import add_up
from lonegeneral.engine.dice import Stream
from lonegeneral.rules.battle.compiled import CompiledSide
from lonegeneral.rules.battle.orders import HOLD
from lonegeneral.rules.battle.state import Exchange

LastWound = tuple[int, str, Exchange]
"""The enemy soldier's id, the weapon and the exchange."""


class FightingArmy:
    """Scratch paper for one step. Nothing here outlives it.

    Only a fight under orders has `targets` and what follows them, which are those of its `Line`.
    """

    def __init__(self, side: CompiledSide, attack: int, defense: int) -> None:
        self.side = side
        self.attack = attack
        self.defense = defense
        self.wounds = [0] * len(side.models)
        self.last_wounds: dict[int, LastWound] = {}
        self.queues: dict[int, list[int]] = {}
        self.targets: tuple[int | None, ...] = ()
        self.order = HOLD
        self.seized: int | None = None
        self.carried: tuple[int, ...] = ()

    def standing(self, models: range) -> list[int]:
        wounds, all_models = self.wounds, self.side.models
        return [n for n in models if wounds[n] < all_models[n].tough]

    def points(self, models: range) -> float:
        """Points still standing, with wounded Tough models counted pro rata."""
        points = 0.0
        for n in models:
            model, wounds = self.side.models[n], self.wounds[n]
            if wounds < model.tough:
                points += model.points * (1 - wounds / model.tough)
        return points

    def strength(self, group: int) -> float:
        """The points still standing in a squad and its heroes."""
        squads = self.side.groups[group].squads
        return add_up(self.points(self.side.squads[squad].models) for squad in squads)

    @property
    def everyone(self) -> range:
        return range(len(self.wounds))

    @property
    def share(self) -> float:
        return self.points(self.everyone) / self.side.points

    def next_to_fall(self, squads: tuple[int, ...], stream: Stream) -> int | None:
        """Who takes the next wound: a wounded model, else a random one, and a joined hero last."""
        for squad in squads:
            if squad not in self.queues:
                shuffled = stream.shuffled(self.side.squads[squad].models)
                self.queues[squad] = sorted(shuffled, key=lambda n: self.wounds[n] > 0)
            queue = self.queues[squad]
            while queue and self.wounds[queue[-1]] >= self.side.models[queue[-1]].tough:
                queue.pop()
            if queue:
                return queue[-1]
        return None


Armies = tuple[FightingArmy, FightingArmy]
