"""Playtests: a goal is simulated in bulk, and a scenario is played through the real rules."""

import time
from collections import Counter
from collections.abc import Callable
from statistics import fmean

from lonegeneral.engine.dice import Stream
from lonegeneral.lab.pool import goal, players
from lonegeneral.lab.pool.results import Playtest
from lonegeneral.rules.pool.rules import PoolRules
from lonegeneral.rules.pool.state import WINS, PoolSetup


def playtest(
    setup: PoolSetup,
    policy: str,
    games: int,
    seed: int,
    progress: Callable[[float], None] = lambda done: None,
) -> Playtest:
    """Simulate `games` games of a set-up that has a goal or a scenario."""
    if setup.setting:
        rules = PoolRules(setup)
        return play_through(lambda: _player(rules, policy), policy, games, seed, progress)
    assert setup.goal
    started = time.perf_counter()
    wins = goal.wins(setup.goal, policy, games, seed, progress)
    endings = {"goal": wins, "deck": games - wins}
    seconds = time.perf_counter() - started
    return Playtest(policy, games, wins, seconds, endings, setup.goal if wins else None)


def play_through(
    player: Callable[[], players.Player],
    policy: str,
    games: int,
    seed: int,
    progress: Callable[[float], None] = lambda done: None,
) -> Playtest:
    """Games under the real rules, each with a fresh player."""
    started = time.perf_counter()
    endings: Counter[str] = Counter()
    costs = []
    for game in range(games):
        state = players.play(player(), Stream(("playtest", seed, game)))
        endings[str(state.ending)] += 1
        if state.ending in WINS:
            costs.append(state.successes)
        progress((game + 1) / games)
    seconds = time.perf_counter() - started
    cost = fmean(costs) if costs else None
    return Playtest(policy, games, len(costs), seconds, dict(endings.most_common()), cost)


def _player(rules: PoolRules, policy: str) -> players.Player:
    match policy:
        case "advisor":
            return players.Advised(rules)
        case "share":
            return players.Player(rules)
        case "banker":
            return players.Banker(rules)
    return players.Fixed(rules, 999 if policy == "all" else int(policy))
