"""How soon the Deck and Pool advisor is ready, in how much memory, and how quickly it then answers.

The times are CPU time. Run: python benchmarks/pool_advisor.py
"""

import resource
import statistics
import sys
import time

from lonegeneral.engine.runner import Runner
from lonegeneral.play import pool, pool_lab
from lonegeneral.rules.pool.rules import PoolRules
from lonegeneral.rules.pool.state import PoolSetup, PoolState

MAX_READY_SECONDS, MAX_READY_MB = 2, 300
MAX_GOAL_MS, MAX_FIGURES_MS, MAX_CHART_SECONDS = 50, 1000, 5


def positions(setup: PoolSetup) -> list[PoolState]:
    runner = Runner(PoolRules(setup), 1)
    first = runner.start()
    return [step.state for step in (first, *runner.play_out(first)) if not step.state.ending]


def advice_ms(setup: PoolSetup, state: PoolState) -> float:
    started = time.process_time()
    pool_lab.advise(setup, state)
    return (time.process_time() - started) * 1000


def main() -> int:
    goal = pool.setup(16)
    assert "numpy" not in sys.modules, "getting ready has to include loading NumPy"
    ready = advice_ms(goal, PoolState()) / 1000
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"Ready in {ready:.2f} s (target {MAX_READY_SECONDS}),", end=" ")
    print(f"with {megabytes:.0f} MB for the whole process (target {MAX_READY_MB})")
    missed = ready >= MAX_READY_SECONDS or megabytes >= MAX_READY_MB
    setups = {
        "goal of 16": goal,
        "two warbands": pool.setup(15, warband="free-company", enemy="hill-raiders"),
    }
    setups |= {name: pool.setup(scenario=name) for name in pool.scenarios()}
    for name, setup in setups.items():
        states, most = positions(setup), MAX_FIGURES_MS if setup.setting else MAX_GOAL_MS
        times = [advice_ms(setup, state) for state in states[::7]]
        started = time.process_time()
        pool_lab.chances_over_time(setup, [state for state in states if state.phase == "declare"])
        chart = time.process_time() - started
        print(
            f"{name:<14} median {statistics.median(times):5.1f} ms, slowest {max(times):5.1f} ms "
            f"of {len(times)} positions (target {most}); "
            f"chart {chart:.1f} s (target {MAX_CHART_SECONDS})"
        )
        missed |= max(times) >= most or chart >= MAX_CHART_SECONDS
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
