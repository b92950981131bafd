"""The wounds to expect from an attack, and what they would cost: sums, with no dice rolled.

Manual: battle.md, "The figures on an order".
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from lonegeneral.engine.arithmetic import add_up
from lonegeneral.rules.battle.compiled import CompiledBattle, Volley
from lonegeneral.rules.battle.exchanges import EXCHANGES
from lonegeneral.rules.battle.fighting_army import FightingArmy
from lonegeneral.rules.battle.shot import NEVER
from lonegeneral.rules.battle.state import Exchange

_ROOT_TWO, _ROOT_TAU = math.sqrt(2), math.sqrt(math.tau)
_CROWD = 6
"""Against more models than this, Blast is reckoned to lose nothing."""


def above(mean: float, variance: float) -> float:
    """The chance that a bell-shaped quantity is above zero."""
    return 0.5 + 0.5 * math.erf(mean / (math.sqrt(variance) + 1e-9) / _ROOT_TWO)


def bell(z: float) -> float:
    return math.exp(-z * z / 2) / _ROOT_TAU


class Rank(NamedTuple):
    """A squad as it stands: the wounds that it can still take, and what each costs its army."""

    squad: int
    alive: int
    wounds: int
    share: float
    fear: int


class Toll(NamedTuple):
    """What a group loses: a share of its army, with its variance; models; Fear; and its fire."""

    share: float = 0.0
    variance: float = 0.0
    models: float = 0.0
    fear: float = 0.0
    fire: float = 0.0


@dataclass(frozen=True)
class Standing:
    """A group's squads that still stand, in the order in which they are wounded."""

    ranks: tuple[Rank, ...]
    alive: int
    share: float

    @classmethod
    def of(cls, army: FightingArmy, group: int) -> "Standing":
        side, ranks = army.side, []
        for squad in side.groups[group].squads:
            if alive := army.standing(side.squads[squad].models):
                wounds = sum(side.models[n].tough - army.wounds[n] for n in alive)
                share = army.points(side.squads[squad].models) / side.points
                fear = sum(side.models[n].fear for n in alive)
                ranks.append(Rank(squad, len(alive), wounds, share, fear))
        return cls(tuple(ranks), sum(r.alive for r in ranks), add_up(r.share for r in ranks))

    @property
    def wounds(self) -> int:
        return sum(rank.wounds for rank in self.ranks)

    def toll(self, mean: float, variance: float) -> Toll:
        """What these wounds cost. Those beyond what the group can take are lost."""
        if mean <= 0:
            return Toll()
        spread = math.sqrt(variance) + 1e-9
        share = slope = models = fear = fire = taken = short = 0.0
        room = 0
        for rank in self.ranks:
            room += rank.wounds
            z = (room - mean) / spread
            within = above(z, 1)
            upto = max(taken, mean - spread * (bell(z) - z * (1 - within)))
            part = min(1, (upto - taken) / rank.wounds)
            share += part * rank.share
            slope += (within - short) * rank.share / rank.wounds
            if rank.alive == 1 < rank.wounds:
                part = above(mean - room + 0.5, variance)
            models += part * rank.alive
            fear += part * rank.fear
            fire += part * rank.share / self.share
            taken, short = upto, within
        return Toll(share, variance * slope * slope / math.sqrt(short + 1e-9), models, fear, fire)

    def wounds_to_fall_below(self, share: float) -> float:
        """How many wounds would leave it with less than this share of its army."""
        wounds, left = 0, self.share
        for rank in self.ranks:
            if left - rank.share < share:
                return wounds + math.floor((left - share) / rank.share * rank.wounds + 1e-6) + 1
            wounds, left = wounds + rank.wounds, left - rank.share
        return wounds


class Blows:
    """The mean and variance of each squad's wounds on each other. It is kept for a whole battle."""

    def __init__(self, compiled: CompiledBattle) -> None:
        self.compiled = compiled
        self._volleys: dict[tuple[int, Exchange, int], list[Volley]] = {}
        self._known: dict[tuple[int | str, ...], tuple[float, float]] = {}
        for n, side in enumerate(compiled.sides):
            for exchange in compiled.exchanges:
                for volley in (v for wave in EXCHANGES[exchange] for v in side.waves[wave]):
                    self._volleys.setdefault((n, exchange, volley.squad), []).append(volley)

    def volleys(self, side: int, exchange: Exchange, ours: Standing) -> int:
        """How many a group fires."""
        return sum(len(self._volleys.get((side, exchange, rank.squad), ())) for rank in ours.ranks)

    def on(
        self, side: int, exchange: Exchange, ours: Standing, target: Standing, hit: int, save: int
    ) -> tuple[float, float]:
        """One group's wounds on another, with these modifiers to hit and to save."""
        mean = variance = 0.0
        squad, crowd = target.ranks[0].squad, min(_CROWD, target.alive)
        for rank in ours.ranks:
            if (volleys := self._volleys.get((side, exchange, rank.squad))) is None:
                continue
            key = side, exchange, rank.squad, squad, crowd, hit, save
            if (each := self._known.get(key)) is None:
                found = [self._volley(side, v, squad, crowd, hit, save) for v in volleys]
                each = self._known[key] = add_up(f[0] for f in found), add_up(f[1] for f in found)
            mean += each[0] * rank.alive
            variance += each[1] * rank.alive
        return mean, variance

    def _volley(
        self, side: int, volley: Volley, squad: int, crowd: int, hit: int, save: int
    ) -> tuple[float, float]:
        """For each soldier standing in the squad that makes it."""
        compiled = self.compiled
        enemy = compiled.sides[1 - side]
        target = enemy.squads[squad]
        shot, saver = compiled.shot(volley, target), enemy.models[target.models[-1]]
        low, high = compiled.lowest, compiled.highest
        own = sum(volley.hit_bonus) / len(volley.hit_bonus)
        need = shot.hit_on if shot.fixed else max(low, min(high, shot.hit_on - hit - own))
        hits = (NEVER - need) / 6
        if hits <= 0:
            return 0, 0

        def wounding(save_on: int) -> float:
            fails = (compiled.need(save_on - save - saver.save_bonus) - 1) / 6
            fails = min(1, fails * 7 / 6) if shot.bane else fails
            fails = 1 if shot.no_save else fails + shot.shred / 6
            return fails * (shot.regeneration - 1) / 6

        plain = wounding(shot.save_on)
        six = plain if shot.six_save_on == shot.save_on else wounding(shot.six_save_on)
        mean = (hits - 1 / 6) * plain + (six + shot.six_hits * plain) / 6
        mean *= min(shot.blast, crowd) * (1 + shot.six_attacks / 6)
        variance = mean * (mean / hits - mean + max(0, 1 - plain))
        deadly = saver.tough / -(-saver.tough // shot.deadly)
        size = (
            volley.size
            if volley.size > 1
            else len(compiled.sides[side].squads[volley.squad].models)
        )
        return mean * deadly * volley.attacks / size, variance * deadly**2 * volley.attacks / size
