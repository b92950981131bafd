"""Deck and Pool: goals in bulk, and scenarios through the real rules."""

from functools import partial
from statistics import fmean

from lonegeneral.engine import headless
from lonegeneral.engine.dealer import Dealer
from lonegeneral.engine.dice import Dice
from lonegeneral.lab.pool.players import Banker
from lonegeneral.lab.pool.playtest import play_through
from lonegeneral.lab.pool.results import POLICIES
from lonegeneral.play import pool, pool_lab
from lonegeneral.rules.pool.rules import PoolRules
from lonegeneral.rules.pool.state import WINS
from lonegeneral.story.blocks import Paragraph, Table
from lonegeneral.story.pool.words import layers_text
from scripts.figures.sample import margin, share

SEED = 2015
GOAL_GAMES, SCENARIO_GAMES, ADVISED_GAMES = 100_000, 600, 150
BANKER_GAMES, CALIBRATION_GAMES = 100, 40
GOALS = (8, 12, 16, 20)
WIN_RATES = {"easy": (0.75, 0.95), "normal": (0.45, 0.70), "hard": (0.20, 0.40)}
"""How often the built-in player should win, at each difficulty."""
BANKERS = {
    "Bank 12, spend 12": {"bank": 12, "spend": 12, "spare": 4},
    "Bank 6, spend 5": {"bank": 6, "spend": 5, "spare": 6},
    "Bank 3, even share": {"bank": 3, "spend": 0, "spare": 6},
    "Mildest enemy action": {"bank": 0, "spend": 0, "spare": 6, "sly": True},
}
ASKED_AFTER = (5, 15, 25)


def goals(sample):
    games, rows = sample.games(GOAL_GAMES), []
    for policy in ("1", "2", "3", "all", "share", "advisor"):
        runs = (pool_lab.playtest(pool.setup(goal), policy, games, SEED) for goal in GOALS)
        rows.append((policy, POLICIES[policy], *(f"{run.win_rate:.1%}" for run in runs)))
    yield Paragraph(
        f"The chance of each goal, over {games:,} games ({margin(games)}) with seed {SEED}."
    )
    yield Table(("Policy", "Rolls", *map(str, GOALS)), rows)


def scenarios(sample):
    games, advised_games = sample.games(SCENARIO_GAMES), sample.games(ADVISED_GAMES)
    rows, rates = [], {level: [] for level in WIN_RATES}
    for name, scenario in pool.scenarios().items():
        setup = pool.setup(scenario=name)
        run = pool_lab.playtest(setup, "share", games, SEED)
        advised = pool_lab.playtest(setup, "advisor", advised_games, SEED)
        rates[scenario.difficulty].append(run.win_rate)
        lost = games - run.wins
        rows.append(
            (
                name,
                scenario.difficulty,
                layers_text(setup.stats, setup.special_rules),
                f"{run.win_rate:.0%}",
                f"{advised.win_rate:.0%}",
                f"{run.successes:.1f}" if run.wins else "none seen",
                share(lost - run.endings.get("deck", 0), lost),
            )
        )
    for level, band in WIN_RATES.items():
        sample.target(f"The built-in player's wins, {level}", rates[level], games, *band)
    yield Paragraph(
        f"Each with the layers that it is balanced for, and seed {SEED}: {games:,} games by the "
        f"built-in player ({margin(games)}) and {advised_games:,} by the advisor "
        f"({margin(advised_games)}). The last column is the share of the built-in player's losses "
        "in which the enemy won before the deck ran out."
    )
    wins = ("Built-in player", "Advisor", "Successes in a win", "Losses to the enemy")
    yield Table(("Scenario", "Difficulty", "Layers", *wins), rows)


def banking(sample):
    games, rows = sample.games(BANKER_GAMES), []
    for name in pool.scenarios():
        rules = PoolRules(pool.setup(scenario=name))
        bankers = (partial(Banker, rules, **habits) for habits in BANKERS.values())
        rows.append((name, [play_through(b, "banker", games, SEED).win_rate for b in bankers]))
    pooled = games * len(rows)
    rows.append(("Mean", [fmean(column) for column in zip(*dict(rows).values(), strict=True)]))
    yield Paragraph(
        f"Games won, of {games:,} a cell ({margin(games)}; {margin(pooled)} on a mean) with seed "
        f"{SEED}. A banker pairs its own most harmless action with the enemy's for one die while "
        "the pool is below its mark, and stops once the deck or the clock is nearly out. The last "
        "player banks nothing, but swaps each enemy action for the mildest legal one until then."
    )
    yield Table(("Scenario", *BANKERS), [(n, *(f"{w:.0%}" for w in wins)) for n, wins in rows])


def advice_and_result(rules, seed):
    """Each chance that the advisor gave in one game, and whether the game was then won."""
    chances = []

    def asking(state, tie_breaks):
        if state.phase == "declare" and state.drawn in ASKED_AFTER:
            chances.append(pool_lab.advise(rules.setup, state).chance)
        return rules.bot(state, tie_breaks)

    last, _ = headless.play(rules, Dealer(Dice(seed)), asking)
    return [(chance, last.ending in WINS) for chance in chances]


def calibration(sample):
    games, said, rows = sample.games(CALIBRATION_GAMES), [], []
    for number, name in enumerate(pool.scenarios()):
        rules = PoolRules(pool.setup(scenario=name))
        for game in range(games):
            said += advice_and_result(rules, SEED + number * games + game)
    for low in range(0, 100, 20):
        if band := [pair for pair in said if low <= min(99, pair[0] * 100) < low + 20]:
            means = (f"{fmean(column):.0%}" for column in zip(*band, strict=True))
            rows.append((f"{low}% to {low + 20}%", str(len(band)), *means))
    yield Paragraph(
        f"What the advisor said after cards {', '.join(map(str, ASKED_AFTER))}, in {games:,} games "
        f"of each scenario by the built-in player, with seeds from {SEED} up."
    )
    yield Table(("The advisor said", "Positions", "Mean of what it said", "Games then won"), rows)
