"""Finding an opponent by forecast, since points alone do not make a fair fight."""

import math

from lonegeneral.armies.factions import MAX_DRAFTED_UNITS, Faction, draft
from lonegeneral.armies.model import Army
from lonegeneral.engine.dice import Stream
from lonegeneral.lab.battle.forecast import playtest
from lonegeneral.rules.battle.forces import BattleSetup, Force, force_of
from lonegeneral.rules.battle.options import Options
from lonegeneral.rules.battle.traits import TraitBook

TOLERANCE = 0.025
_TRIES = 40
_GAMES, _FEWEST_GAMES = 3000, 100
_DICE_A_TRY = 3_000_000
"""Vast armies get fewer battles, so that the answer still comes while it is wanted."""
_HOPELESS = 0.9
_POINTS_PER_LOGIT = 0.15
"""Roughly how much the logarithm of an army's points must change to move the odds by e."""
_MAX_DRIFT = 3


def fair_opponent(
    force: Force,
    faction: Faction,
    options: Options,
    traits: TraitBook,
    *,
    seed: int = 0,
) -> Army:
    """An army from the faction's catalogue that `force` beats about half the time.

    `traits` must know the names on both armies. Where none is fair, it is the nearest found.
    """
    stream = Stream((seed, "opponent"))
    name = stream.pick(faction.names.warbands)
    start = points = force.points or 20 * len(force.by_id)
    least, most = start // _MAX_DRIFT, start * _MAX_DRIFT
    size = len(force.by_id) + sum(unit.attacks for unit in force.units)
    games = max(_FEWEST_GAMES, min(_GAMES, _DICE_A_TRY // size))
    tried: list[tuple[float, Army]] = []
    for attempt in range(_TRIES):
        units = draft(faction.catalogue, points, stream)
        army = Army(name, units, faction.system, faction.key)
        setup = BattleSetup((force, force_of(army)), options, traits)
        wins = playtest(setup, games=games, seed=seed + attempt).wins
        share = (wins[0] + 1 - wins[1]) / 2
        tried.append((abs(share - 0.5), army))
        out_of_reach = share > _HOPELESS and (points == most or len(units) >= MAX_DRAFTED_UNITS)
        # Where the Combat roll alone names the winner, more points would change nothing.
        if tried[-1][0] <= TOLERANCE or out_of_reach or options.winner == "roll":
            break
        points = round(points * math.exp(_logit(share) * _POINTS_PER_LOGIT))
        points = max(least, min(most, points))
    return min(tried, key=lambda entry: entry[0])[1]


def _logit(chance: float) -> float:
    chance = max(0.01, min(0.99, chance))
    return math.log(chance / (1 - chance))
