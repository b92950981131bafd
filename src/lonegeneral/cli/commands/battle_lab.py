"""`odds battle`, `playtest battle`, `playtest rules` and `playtest table`."""

from typing import Annotated

import typer

from lonegeneral.cli import app as cli
from lonegeneral.cli.app import number_option
from lonegeneral.cli.games.battle import Ours, Preset, Settings, Theirs, read_armies
from lonegeneral.cli.output import console, drawn, print_json, progress_bar, warn
from lonegeneral.lab.battle.results import Forecast
from lonegeneral.play import battle_lab as lab
from lonegeneral.play.battle import house_rules
from lonegeneral.play.session import checked_seed
from lonegeneral.rules.battle.forces import BattleSetup
from lonegeneral.saves.store import Store
from lonegeneral.story.battle.report import cautions
from lonegeneral.story.battle_lab import comparison_blocks, forecast_blocks, league_blocks

Games = Annotated[int, number_option("How many battles to simulate.")]


@cli.odds.command("battle")
def odds_battle(
    army: Ours,
    enemy: Theirs,
    rules: Preset = "refined",
    settings: Settings = None,
    games: Games = lab.GAMES,
    seed: cli.Seed = 0,
    as_json: cli.Json = False,
) -> None:
    """Forecast a battle. Under the original rules, the odds of death are exact."""
    setup = _matchup(army, enemy, rules, settings)
    with progress_bar("Forecasting") as progress:
        found = lab.odds(setup, games, checked_seed(seed), progress)
    _show(found, as_json)


@cli.playtest.command("battle")
def playtest_battle(
    army: Ours,
    enemy: Theirs,
    rules: Preset = "refined",
    settings: Settings = None,
    engine: Annotated[
        str | None,
        typer.Option(
            metavar="batch|step", help="All at once, or die by die, which is usual under orders."
        ),
    ] = None,
    policy: Annotated[
        str | None, typer.Option(metavar="best|random", help="How the first army picks its orders.")
    ] = None,
    games: Annotated[
        int | None,
        number_option(f"How many battles: {lab.GAMES:,}, or {lab.ORDERS_GAMES} under orders."),
    ] = None,
    seed: cli.Seed = None,
    as_json: cli.Json = False,
) -> None:
    """Play many battles between two armies."""
    setup = _matchup(army, enemy, rules, settings)
    with progress_bar("Playing") as progress:
        found = lab.playtest(setup, games, checked_seed(seed), engine, progress, policy)
    _show(found, as_json)


@cli.playtest.command("rules")
def playtest_rules(
    army: Ours,
    enemy: Theirs,
    against: Annotated[
        list[str],
        typer.Option(
            metavar="PRESET|KEY=VALUE", help="The other rules: a preset, or a change to the first."
        ),
    ],
    rules: Preset = "refined",
    settings: Settings = None,
    games: Games = lab.GAMES,
    seed: cli.Seed = None,
    as_json: cli.Json = False,
) -> None:
    """Compare two sets of rules on the same two armies."""
    changes = [word for word in against if "=" in word]
    presets = [word for word in against if "=" not in word]
    kept = [] if presets else settings or []
    other = [house_rules(preset, [*kept, *changes]) for preset in presets or [rules]][-1]
    setup = _matchup(army, enemy, rules, settings)
    with progress_bar("Playing") as progress:
        both = lab.compare(setup, other, games, checked_seed(seed), progress)
    if as_json:
        results = [{"rules": found.options.typed, **lab.forecast_json(found)} for found in both]
        seconds = sum(found.seconds for found in both)
        print_json({"results": results, "games": games, "seconds": seconds})
    else:
        console.print(drawn(comparison_blocks(*both)))


@cli.playtest.command("table")
def playtest_table(
    armies: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ARMY]...", help="Without any, the built-in 750-point armies."),
    ] = None,
    rules: Preset = "refined",
    settings: Settings = None,
    games: Annotated[int, number_option("Battles a pairing.")] = lab.LEAGUE_GAMES,
    seed: cli.Seed = None,
    as_json: cli.Json = False,
) -> None:
    """Play every army against every other."""
    store, options = Store(), house_rules(rules, settings or [])
    forces, traits = lab.entrants(store, read_armies(store, armies or lab.usual_entrants(store)))
    with progress_bar("Playing") as progress:
        found = lab.table(forces, traits, options, games, checked_seed(seed), progress)
    if as_json:
        print_json(lab.table_json(found))
    else:
        console.print(drawn(league_blocks(found)))


def _matchup(army: str, enemy: str, rules: str, settings: list[str] | None) -> BattleSetup:
    store, options = Store(), house_rules(rules, settings or [])
    ours, theirs = read_armies(store, (army, enemy))
    setup = lab.matchup(store, ours, theirs, options)
    for caution in cautions(setup):
        warn(caution)
    return setup


def _show(found: Forecast, as_json: bool) -> None:
    if as_json:
        print_json(lab.forecast_json(found))
    else:
        console.print(drawn(forecast_blocks(found)))
