"""The battle lab from plain armies. NumPy is loaded only once a run begins."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, get_args

from lonegeneral.armies.model import Army
from lonegeneral.content.factions import demo_armies
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import find, fold, numbered
from lonegeneral.lab.battle.results import Forecast, League, Progress, part_of
from lonegeneral.play.traits import trait_book
from lonegeneral.rules.battle.forces import BattleSetup, Force, force_of
from lonegeneral.rules.battle.options import Options
from lonegeneral.rules.battle.orders import Policy
from lonegeneral.rules.battle.traits import TraitBook
from lonegeneral.saves.store import Store
from lonegeneral.story.battle_lab import (
    comparison_blocks,
    forecast_blocks,
    league_blocks,
    policy_blocks,
)
from lonegeneral.story.blocks import Block, Paragraph

GAMES, LEAGUE_GAMES = 10_000, 4_000
ORDERS_GAMES = 500
"""Battles under orders are played die by die, and so are fewer."""
MAX_GAMES = 10_000_000
"""The most battles in one run, over all its pairings."""
MAX_ARMIES = 16
STANDARD_POINTS = 750
ENGINES = ("batch", "step")


def matchup(store: Store, army: Army, enemy: Army, options: Options) -> BattleSetup:
    """Two armies that take no bonus on a 7 to 9."""
    (ours, theirs), traits = entrants(store, (army, enemy))
    return BattleSetup((_titled(ours), _titled(theirs)), options, traits)


def _titled(force: Force) -> Force:
    squads = (replace(s, name=title) for s, title in zip(force.squads, force.titles, strict=True))
    return replace(force, squads=tuple(squads))


def entrants(store: Store, armies: Sequence[Army]) -> tuple[list[Force], TraitBook]:
    """The armies as forces with distinct names, and the traits that they use."""
    if not 2 <= len(armies) <= MAX_ARMIES:
        raise InputError(f"A table needs 2 to {MAX_ARMIES} armies, not {len(armies)}.")
    forces: list[Force] = []
    for army in armies:
        name = numbered(army.name, lambda new: any(fold(new) == fold(f.name) for f in forces))
        forces.append(force_of(army, name=name))
    return forces, trait_book(store).only(unit for army in armies for unit in army.units)


def usual_entrants(store: Store) -> list[str]:
    """The built-in armies of the standard size."""
    armies = demo_armies(store.content)
    return [key for key, army in armies.items() if army.points == STANDARD_POINTS][:MAX_ARMIES]


def checked_games(games: int, pairings: int = 1) -> int:
    most = MAX_GAMES // pairings
    if not 1 <= games <= most:
        each = f" for each of {pairings} pairings" * (pairings > 1)
        raise InputError(f"The number of battles must be from 1 to {most:,}{each}, not {games:,}.")
    return games


def odds(
    setup: BattleSetup, games: int = GAMES, seed: int = 0, progress: Progress | None = None
) -> Forecast:
    """A forecast, whose casualty odds are exact where the rules allow."""
    from lonegeneral.lab.battle.forecast import forecast

    return forecast(setup, games=checked_games(games), seed=seed, progress=progress)


def playtest(
    setup: BattleSetup,
    games: int | None = None,
    seed: int = 0,
    engine: str | None = None,
    progress: Progress | None = None,
    policy: str | None = None,
) -> Forecast:
    """Battles played out and counted, all at once (`batch`) or die by die (`step`).

    Only `step` gives orders, so it is the usual engine where there are any.
    """
    from lonegeneral.lab.battle import forecast

    orders = setup.options.orders
    stepwise = orders if engine is None else find(engine, ENGINES, "engine called") == "step"
    careless = policy is not None and find(policy, get_args(Policy), "policy called") == "random"
    if policy is not None and not orders:
        raise InputError("A policy picks orders, and these rules have none. Add --rules command.")
    if policy is not None and not stepwise:
        raise InputError("The batch leaves orders out, so it takes no policy. Use --engine step.")
    usual = ORDERS_GAMES if orders and stepwise else GAMES
    return forecast.playtest(
        setup,
        games=checked_games(usual if games is None else games),
        seed=seed,
        engine="step" if stepwise else "batch",
        policy="random" if careless else "best",
        progress=progress,
    )


def compare(
    setup: BattleSetup,
    other: Options,
    games: int = GAMES,
    seed: int = 0,
    progress: Progress | None = None,
) -> tuple[Forecast, Forecast]:
    """One battle under its own rules and under `other`."""
    check_different(setup.options, other)
    return (
        odds(setup, games, seed, part_of(progress, 0, 2)),
        odds(replace(setup, options=other), games, seed + 1, part_of(progress, 1, 2)),
    )


def check_different(first: Options, second: Options) -> None:
    if first == second:
        raise InputError(
            f"Both sets of rules are {first.title}. Change the preset or a house rule in one."
        )


def table(
    forces: Sequence[Force],
    traits: TraitBook,
    options: Options,
    games: int = LEAGUE_GAMES,
    seed: int = 0,
    progress: Progress | None = None,
) -> League:
    """Every army against every other."""
    from lonegeneral.lab.battle.league import league

    games = checked_games(games, pairings(forces))
    return league(forces, options, traits, games=games, seed=seed, progress=progress)


def pairings(forces: Sequence[Force]) -> int:
    return len(forces) * (len(forces) - 1) // 2


def forecast_job(
    setup: BattleSetup, notes: Sequence[str], games: int, seed: int, progress: Progress
) -> list[Block]:
    opening, *rest = forecast_blocks(odds(setup, games, seed, progress))
    return [opening, *map(Paragraph, notes), *rest]


def comparison_job(
    setup: BattleSetup,
    other: Options,
    notes: Sequence[str],
    games: int,
    seed: int,
    progress: Progress,
) -> list[Block]:
    opening, *rest = comparison_blocks(*compare(setup, other, games, seed, progress))
    return [opening, *map(Paragraph, notes), *rest]


def policy_job(
    setup: BattleSetup, notes: Sequence[str], games: int, seed: int, progress: Progress
) -> list[Block]:
    """The best orders against random ones, on the same 2d6."""
    best, careless = (
        playtest(setup, games, seed, "step", part_of(progress, n, 2), policy)
        for n, policy in enumerate(get_args(Policy))
    )
    opening, *rest = policy_blocks(best, careless)
    return [opening, *map(Paragraph, notes), *rest]


def table_job(
    forces: Sequence[Force],
    traits: TraitBook,
    options: Options,
    games: int,
    seed: int,
    progress: Progress,
) -> list[Block]:
    return league_blocks(table(forces, traits, options, games, seed, progress))


def forecast_json(found: Forecast) -> dict[str, Any]:
    """What `odds battle --json` and `playtest battle --json` print."""
    orders = {count.name: count.given for count in found.orders}
    return {
        **({"policy": found.policy, "orders": orders} if found.options.orders else {}),
        "exact": found.exact,
        "wins": list(found.wins),
        "dead": list(found.dead),
        "intervals": [list(found.interval(side)) for side in (0, 1)],
        "spread": [list(side.spread) for side in found.losses],
        "units": [[asdict(unit) for unit in side.units] for side in found.losses],
        "games": found.games,
        "seconds": found.seconds,
    }


def table_json(found: League) -> dict[str, Any]:
    return {
        "armies": list(found.names),
        "wins": [list(row) for row in found.wins],
        "games": found.games,
        "seconds": found.seconds,
    }
