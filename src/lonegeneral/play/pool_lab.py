"""Deck and Pool's advisor and playtests. Each call loads NumPy, so pages make it in the worker."""

from collections.abc import Callable, Sequence

from lonegeneral.engine.checks import check_range
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import capital, find
from lonegeneral.lab.pool.results import POLICIES, SCENARIO_POLICIES, Advice, Playtest
from lonegeneral.rules.pool.state import PoolSetup, PoolState
from lonegeneral.story.blocks import Block
from lonegeneral.story.pool.lab import playtest_blocks

USUAL_GOAL = 16
GOAL_GAMES, MOST_GOAL_GAMES = 20_000, 5_000_000
SCENARIO_GAMES, MOST_SCENARIO_GAMES = 500, 20_000
Progress = Callable[[float], None]


def advise(setup: PoolSetup, state: PoolState, needed: int | None = None) -> Advice:
    """`needed` is how many more successes the player thinks their own objective will take."""
    if state.ending:
        raise InputError("The game is over, so there is nothing to advise.")
    from lonegeneral.lab.pool import advisor

    return advisor.advise(setup, state, needed)


def chances_over_time(setup: PoolSetup, states: Sequence[PoolState]) -> list[float]:
    from lonegeneral.lab.pool import advisor

    return advisor.history(setup, states)


def checked_games(setup: PoolSetup, games: int | None) -> int:
    """A scenario is played step by step, so it runs fewer games than a goal."""
    usual, most = (
        (SCENARIO_GAMES, MOST_SCENARIO_GAMES) if setup.setting else (GOAL_GAMES, MOST_GOAL_GAMES)
    )
    check_range("The number of games", games, 1, most)
    return games or usual


def policies(setup: PoolSetup) -> list[str]:
    """The policies that can play a set-up, its usual one first."""
    if setup.scenario:
        return ["share", *(name for name in POLICIES if name != "share")]
    return [name for name in POLICIES if name not in SCENARIO_POLICIES]


def checked_policy(setup: PoolSetup, policy: str | None) -> str:
    if policy in SCENARIO_POLICIES and not setup.scenario:
        raise InputError(
            f"{capital(POLICIES[policy])} needs a scenario. Pick one, or another policy."
        )
    return policies(setup)[0] if policy is None else find(policy, policies(setup), "policy")


def playtest(
    setup: PoolSetup,
    policy: str | None = None,
    games: int | None = None,
    seed: int = 0,
    progress: Progress = lambda done: None,
) -> Playtest:
    """Simulate a goal or a scenario."""
    if setup.own_objective:
        raise InputError("Only you can judge your own objective. Playtest a goal or a scenario.")
    policy, games = checked_policy(setup, policy), checked_games(setup, games)
    from lonegeneral.lab.pool import playtest as lab

    return lab.playtest(setup, policy, games, seed, progress)


def compare(
    setup: PoolSetup, chosen: Sequence[str], games: int, seed: int, progress: Progress
) -> list[Block]:
    """A playtest of each of these policies, as blocks."""
    runs: list[Playtest] = []
    for policy in chosen:
        runs.append(
            playtest(
                setup, policy, games, seed, lambda done: progress((len(runs) + done) / len(chosen))
            )
        )
    return playtest_blocks(setup, runs)
