"""Every army against every other."""

import time
from collections.abc import Sequence
from itertools import combinations

from lonegeneral.lab.battle.forecast import playtest
from lonegeneral.lab.battle.results import League, Progress, part_of
from lonegeneral.rules.battle.forces import BattleSetup, Force
from lonegeneral.rules.battle.options import Options
from lonegeneral.rules.battle.traits import TraitBook


def league(
    forces: Sequence[Force],
    options: Options,
    traits: TraitBook,
    *,
    games: int,
    seed: int = 0,
    progress: Progress | None = None,
) -> League:
    """`games` battles for each pair."""
    started = time.perf_counter()
    wins: list[list[float | None]] = [[None] * len(forces) for _ in forces]
    pairs = list(combinations(range(len(forces)), 2))
    for n, (a, b) in enumerate(pairs):
        setup = BattleSetup((forces[a], forces[b]), options, traits)
        step = part_of(progress, n, len(pairs))
        wins[a][b], wins[b][a] = playtest(setup, games=games, seed=seed + n, progress=step).wins
    return League(
        names=tuple(force.name for force in forces),
        points=tuple(force.points for force in forces),
        rules=options.title,
        games=games,
        seconds=time.perf_counter() - started,
        wins=tuple(map(tuple, wins)),
        orders_left_out=options.orders,
    )
