"""Deck and Pool: goals in bulk, and scenarios through the real rules."""

from functools import partial
from statistics import fmean

from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.prompts import Rolled
from lonegeneral.engine.runner import Runner
from lonegeneral.lab.pool.players import Banker, Player, play
from lonegeneral.lab.pool.playtest import play_through
from lonegeneral.lab.pool.results import POLICIES
from lonegeneral.play import pool, pool_lab
from lonegeneral.rules.pool.rules import PoolRules
from lonegeneral.rules.pool.scenario import WIN_RATES
from lonegeneral.rules.pool.state import WINS
from lonegeneral.story.blocks import Paragraph, Table
from lonegeneral.story.pool.teller import between_exchanges
from lonegeneral.story.pool.words import layers_text
from scripts.figures.sample import margin, share

SEED = 2015
GOAL_GAMES, SCENARIO_GAMES, ADVISED_GAMES = 100_000, 600, 150
BANKER_GAMES, TRUTH_GAMES, POSITIONS = 100, 400, 64
GOALS = (8, 12, 16, 20)
BANKERS = {
    "Bank 12, spend 12": {"bank": 12, "spend": 12, "spare": 4},
    "Bank 6, spend 5": {"bank": 6, "spend": 5, "spare": 6},
    "Bank 3, even share": {"bank": 3, "spend": 0, "spare": 6},
    "Mildest enemy action": {"bank": 0, "spend": 0, "spare": 6, "sly": True},
}
STAGES = ("Early", "Middle", "Late")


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


def positions(count):
    """Points between exchanges in games by the built-in player, each in a game of its own. The
    scenarios take turns, and each is met at every stage from the first card to the last."""
    setups = [pool.setup(scenario=name) for name in pool.scenarios()]
    for number in range(count):
        rules = PoolRules(setups[number % len(setups)])
        runner = Runner(rules, SEED + number)
        first = runner.start()
        states = between_exchanges([first, *runner.play_out(first)])[:-1]
        stage = (number + 0.5) / count
        yield STAGES[int(stage * len(STAGES))], rules, states[int(stage * len(states))]


def win_rate(player, state, games):
    ends = (play(player(), Stream(("truth", SEED, state.drawn, n)), state) for n in range(games))
    return fmean(end.ending in WINS for end in ends)


def gain_from_a_six(rules, state, number):
    """The advisor's chance after a six less its chance after none, for the same card, dice and
    Fight die. None where the card leaves no die to roll."""
    stream, dice = Stream(("six", SEED, number)), Dice(SEED)
    for answer in ("", stream.pick(state.cards)):
        state, _ = rules.answer(state, answer, dice)
    if state.phase != "dice":
        return None
    state, _ = rules.answer(state, str(rules.usual_dice(state)), dice)
    fight, chances = Rolled((stream.die(),)), []
    for outcome in ("six", "none"):
        after, _ = rules.answer(state, Rolled((), outcome), dice)
        if after.phase == "fight":
            after, _ = rules.answer(after, fight, dice)
        over = after.ending
        chances.append(over in WINS if over else pool_lab.advise(rules.setup, after).chance)
    return chances[0] - chances[1]


def calibration(sample):
    games, count = sample.games(TRUTH_GAMES), max(len(STAGES), sample.games(POSITIONS))
    errors, gains = {stage: [] for stage in STAGES}, []
    for number, (stage, rules, state) in enumerate(positions(count)):
        said = pool_lab.advise(rules.setup, state).chance
        errors[stage].append(said - win_rate(partial(Player, rules), state, games))
        gains.append(gain_from_a_six(rules, state, number))
    errors["All"] = [error for stage in STAGES for error in errors[stage]]
    gains = [gain for gain in gains if gain is not None]
    yield Paragraph(
        f"The advisor's chance in {count} scenario positions, less the built-in player's win rate "
        f"in {games:,} games from each ({margin(games)}), in points, with seeds from {SEED} up. "
        "The target is a mean gap of 5 or less."
    )
    rows = [
        (
            stage,
            str(len(gaps)),
            f"{100 * fmean(map(abs, gaps)):.1f}",
            f"{100 * max(map(abs, gaps)):.1f}",
            f"{100 * fmean(gaps):+.1f}",
        )
        for stage, gaps in errors.items()
    ]
    yield Table(("In the game", "Positions", "Mean gap", "Largest gap", "Bias"), rows)
    yield Paragraph(
        f"In the {len(gains)} where the next card left a die to roll, its chance after a six less "
        f"its chance after none was {100 * fmean(gains):+.1f} points on average, and at least "
        f"{100 * min(gains):+.1f}. The target is at least -3."
    )
