"""The simulated figures for Deck and Pool, as Markdown tables.

Run: python scripts/pool_figures.py [goals] [scenarios] [banking] [calibration]
"""

import sys
from collections.abc import Iterable
from functools import partial
from statistics import fmean

from lonegeneral.engine.runner import Runner
from lonegeneral.lab.pool.players import Banker
from lonegeneral.lab.pool.playtest import play_through
from lonegeneral.play import pool, pool_lab
from lonegeneral.rules.pool.rules import PoolRules
from lonegeneral.rules.pool.state import WINS
from lonegeneral.story.pool.words import layers_text

SEED = 2015
GOAL_GAMES, SCENARIO_GAMES, ADVISED_GAMES, BANKER_GAMES, CALIBRATION_GAMES = (
    200_000,
    1000,
    300,
    200,
    40,
)
BANKERS = {
    "Bank 12, spend 12": {"bank": 12, "spend": 12, "spare": 4},
    "Bank 6, spend 5": {"bank": 6, "spend": 5, "spare": 6},
    "Bank 3, even share": {"bank": 3, "spend": 0, "spare": 6},
    "Mildest enemy action": {"bank": 0, "spend": 0, "spare": 6, "sly": True},
}


def row(cells: Iterable[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*names: str) -> None:
    print()
    row(names)
    print("|" + "---|" * len(names))


def goals() -> None:
    header("Policy", "8", "12", "16", "20")
    for policy in ("1", "2", "3", "all", "share", "advisor"):
        runs = (pool_lab.playtest(pool.setup(n), policy, GOAL_GAMES, SEED) for n in (8, 12, 16, 20))
        row([f"`{policy}`", *(f"{run.win_rate:.1%}" for run in runs)])


def scenarios() -> None:
    header(
        "Scenario",
        "Difficulty",
        "Layers",
        "Built-in player",
        "Advisor",
        "Successes in a win",
        "Losses to the enemy",
    )
    for name, scenario in pool.scenarios().items():
        setup = pool.setup(scenario=name)
        run = pool_lab.playtest(setup, "share", SCENARIO_GAMES, SEED)
        advised = pool_lab.playtest(setup, "advisor", ADVISED_GAMES, SEED)
        beaten = 1 - run.endings.get("deck", 0) / (run.games - run.wins)
        rates = (
            f"{run.win_rate:.1%}",
            f"{advised.win_rate:.0%}",
            f"{run.successes:.1f}",
            f"{beaten:.0%}",
        )
        row(
            [
                f"`{name}`",
                scenario.difficulty,
                layers_text(setup.stats, setup.special_rules),
                *rates,
            ]
        )


def banking() -> None:
    header("Scenario", *BANKERS)
    for name in pool.scenarios():
        rules = PoolRules(pool.setup(scenario=name))
        bankers = (partial(Banker, rules, **habits) for habits in BANKERS.values())
        runs = (play_through(banker, "banker", BANKER_GAMES, SEED) for banker in bankers)
        row([f"`{name}`", *(f"{run.win_rate:.0%}" for run in runs)])


def calibration() -> None:
    """What the advisor said after cards 5, 15 and 25 of the built-in player's scenarios."""
    said: list[tuple[float, bool]] = []
    for number, name in enumerate(pool.scenarios()):
        setup = pool.setup(scenario=name)
        for game in range(CALIBRATION_GAMES):
            runner = Runner(PoolRules(setup), SEED + 1000 * number + game)
            *states, last = (step.state for step in runner.play_out(runner.start()))
            asked = (s for s in states if s.phase == "declare" and s.drawn in (5, 15, 25))
            said += [(pool_lab.advise(setup, state).chance, last.ending in WINS) for state in asked]
    header("The advisor said", "Positions", "Mean of what it said", "Games then won")
    for low in range(0, 100, 20):
        chances, results = zip(
            *(s for s in said if low <= min(99, s[0] * 100) < low + 20), strict=True
        )
        row(
            [
                f"{low}% to {low + 20}%",
                len(chances),
                f"{fmean(chances):.0%}",
                f"{fmean(results):.0%}",
            ]
        )


if __name__ == "__main__":
    tables = {table.__name__: table for table in (goals, scenarios, banking, calibration)}
    for wanted in sys.argv[1:] or tables:
        tables[wanted]()
