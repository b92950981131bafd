"""Finding the size at which a kind of enemy is an even match for an army."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from lonegeneral.armies.factions import with_heroes_joined
from lonegeneral.armies.model import Army, Unit
from lonegeneral.lab.battle.forecast import playtest
from lonegeneral.rules.battle.forces import BattleSetup, Force, force_of
from lonegeneral.rules.battle.options import Options
from lonegeneral.rules.battle.traits import TraitBook
from lonegeneral.rules.campaign.enemy import scaled

_STEPS = 7
_RANGE = 3
"""An enemy has from a third to three times the army's points."""
_SOLDIER_BATTLES = 60_000
_FEWEST, _MOST = 50, 1500
_FIRST_STRIDE = 0.1
_CLOSE_ENOUGH = 0.025
MOST_SQUADS = 60
"""A larger army is matched by a sample of about this many of its squads."""


def even_points(
    army: Army,
    enemies: Sequence[tuple[Unit, ...]],
    options: Options,
    traits: TraitBook,
    seed: int,
    progress: Callable[[float], None] | None = None,
) -> list[int]:
    """For each enemy, its points in an even match. Each search starts where the last one ended."""
    sample = Army(army.name, _sample(army.units))
    found: list[int] = []
    ratio = 1.0
    for units in enemies:
        ratio = _even_ratio(sample, _sample(units), options, traits, seed, ratio)
        found.append(max(1, round(ratio * army.points)))
        if progress:
            progress(len(found) / len(enemies))
    return found


def _sample(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
    """Squads at even intervals, from the costliest down, so that each sort keeps its share."""
    if len(units) <= MOST_SQUADS:
        return units
    stride = math.ceil(len(units) / MOST_SQUADS)
    ranked = sorted(units, key=lambda unit: (-unit.cost, unit.name))
    first = stride // 2 if ranked[stride // 2].cost else 0
    some = tuple(replace(unit, joined_to=None) for unit in ranked[first::stride])
    return with_heroes_joined(some) if any(u.joined_to is not None for u in units) else some


def _even_ratio(
    army: Army,
    enemy: tuple[Unit, ...],
    options: Options,
    traits: TraitBook,
    seed: int,
    guess: float,
) -> float:
    """Stride out from the guess until the lead changes sides, then close in on where it does.

    Where the Combat roll alone names the winner, size changes nothing about that, so an even
    match is one in which both lose the same share of soldiers.
    """
    ours, limit = force_of(army), math.log(_RANGE)
    size, stride = math.log(guess), _FIRST_STRIDE
    leads: dict[float, float] = {}
    for step in range(_STEPS):
        points = max(1, round(army.points * math.exp(size)))
        theirs = force_of(Army("enemy", scaled(enemy, points)))
        setup = BattleSetup((ours, theirs), options, traits)
        crowd = max(army.models, len(theirs.by_id) // 10)
        games = max(_FEWEST, min(_MOST, _SOLDIER_BATTLES // crowd))
        result = playtest(setup, games=games, seed=seed + step)
        if options.winner == "roll":
            leads[size] = _dead_share(theirs, result.dead[1]) - _dead_share(ours, result.dead[0])
        else:
            leads[size] = result.wins[0] - result.wins[1]
        low = max((tried for tried, lead in leads.items() if lead > 0), default=None)
        high = min((tried for tried, lead in leads.items() if lead <= 0), default=None)
        if low is None or high is None:
            size = max(-limit, min(limit, size + (stride if high is None else -stride)))
            stride *= 2
        else:
            size = low + (high - low) * leads[low] / (leads[low] - leads[high])
        if any(abs(size - tried) < _CLOSE_ENOUGH for tried in leads):
            break
    # The odds jump where one more model fits, so the last size tried need not be the best.
    return math.exp(min(leads, key=lambda tried: abs(leads[tried])))


def _dead_share(force: Force, dead: float) -> float:
    return dead / len(force.by_id)
