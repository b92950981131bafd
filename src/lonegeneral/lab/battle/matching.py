"""Finding an opponent by forecast, since points alone do not make a fair fight."""

import math

from lonegeneral.armies.factions import Faction, draft
from lonegeneral.armies.model import Army
from lonegeneral.lab.battle.forecast import forecast, playtest
from lonegeneral.lab.battle.results import Match, Progress
from lonegeneral.table.dice import Stream
from lonegeneral.warfare.forces import BattleSetup, Force, muster
from lonegeneral.warfare.options import Options
from lonegeneral.warfare.traits import TraitBook

TOLERANCE = 0.025
_TRIES = 40
_GAMES = 3000
_POINTS_PER_LOGIT = 0.15
"""Roughly how much the logarithm of an army's points must change to move the odds by e."""
_MAX_DRIFT = 3


def fair_opponent(
    force: Force,
    faction: Faction,
    options: Options,
    traits: TraitBook,
    *,
    chance: float = 0.5,
    seed: int = 0,
    progress: Progress | None = None,
) -> Match:
    """An army from the faction's catalogue that `force` beats with about this chance.

    `traits` must know the names on both armies. The nearest found is given with its forecast.
    """
    stream = Stream((seed, "opponent"))
    name = stream.pick(faction.names.warbands)
    start = points = force.points or 20 * len(force.by_id)
    tried: list[tuple[float, Army, BattleSetup]] = []
    for attempt in range(_TRIES):
        units = draft(faction.catalogue, points, stream)
        army = Army(name, units, faction.system, faction.key)
        setup = BattleSetup((force, muster(army)), options, traits)
        wins = playtest(setup, games=_GAMES, seed=seed + attempt).wins
        share = (wins[0] + 1 - wins[1]) / 2
        tried.append((abs(share - chance), army, setup))
        if progress:
            progress((attempt + 1) / _TRIES)
        # Where the Combat roll alone names the winner, more points would change nothing.
        if tried[-1][0] <= TOLERANCE or options.winner == "roll":
            break
        points = round(points * math.exp((_logit(share) - _logit(chance)) * _POINTS_PER_LOGIT))
        points = max(start // _MAX_DRIFT, min(start * _MAX_DRIFT, points))
    _, army, setup = min(tried, key=lambda entry: entry[0])
    return Match(army, forecast(setup, seed=seed - 1))


def _logit(chance: float) -> float:
    chance = max(0.01, min(0.99, chance))
    return math.log(chance / (1 - chance))
