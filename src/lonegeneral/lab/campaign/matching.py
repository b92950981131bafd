"""Forecasts for a campaign: an operation's odds, and an enemy's size in an even match."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from lonegeneral.armies.factions import with_heroes_joined
from lonegeneral.armies.model import Army, Unit
from lonegeneral.lab.battle.forecast import playtest
from lonegeneral.lab.battle.ordered import ordered_odds
from lonegeneral.rules.battle.forces import BattleSetup, Force, force_of
from lonegeneral.rules.battle.options import Options
from lonegeneral.rules.battle.traits import TraitBook
from lonegeneral.rules.campaign.enemy import scaled

_STEPS = 7
_RANGE = 3
"""An enemy has from a third to three times the army's points."""
_SOLDIER_BATTLES = 60_000
_FEWEST, _MOST = 50, 1500
MOST_SQUADS = 30
"""A larger army is matched by a sample of about this many of its squads."""


def chance_of_winning(battle: BattleSetup) -> float:
    if battle.options.orders:
        return ordered_odds(battle).chance
    games = max(_FEWEST, min(_MOST, _SOLDIER_BATTLES // len(battle.forces[0].by_id)))
    return playtest(battle, games=games).wins[0]


def even_points(
    army: Army,
    enemies: Sequence[tuple[Unit, ...]],
    options: Options,
    traits: TraitBook,
    seed: int,
    progress: Callable[[float], None] | None = None,
) -> list[int]:
    """For each enemy, its points in an even match."""
    sample = Army(army.name, _sample(army.units))
    found: list[int] = []
    for units in enemies:
        points = _even_match(sample, _sample(units), options, traits, seed)
        found.append(max(1, round(points * army.points / sample.points)))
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


def _even_match(
    army: Army, enemy: tuple[Unit, ...], options: Options, traits: TraitBook, seed: int
) -> int:
    """Bisect on the enemy's points. Where the Combat roll alone names the winner, size changes
    nothing about that, so an even match is one in which both lose the same share of soldiers.
    """
    ours = force_of(army)
    low, high = math.log(army.points / _RANGE), math.log(army.points * _RANGE)
    leads = {}
    for step in range(_STEPS):
        middle = (low + high) / 2
        points = max(1, round(math.exp(middle)))
        theirs = force_of(Army("enemy", scaled(enemy, points)))
        setup = BattleSetup((ours, theirs), options, traits)
        crowd = max(army.models, len(theirs.by_id) // 10)
        games = max(_FEWEST, min(_MOST, _SOLDIER_BATTLES // crowd))
        result = playtest(setup, games=games, seed=seed + step)
        if options.winner == "roll":
            leads[points] = _dead_share(theirs, result.dead[1]) - _dead_share(ours, result.dead[0])
        else:
            leads[points] = result.wins[0] - result.wins[1]
        low, high = (middle, high) if leads[points] > 0 else (low, middle)
    # The odds jump where one more model fits, so the last size tried need not be the best.
    return min(leads, key=lambda points: abs(leads[points]))


def _dead_share(force: Force, dead: float) -> float:
    return dead / len(force.by_id)
