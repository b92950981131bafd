"""How soon the Deck and Pool advisor is ready, in how much memory, and how quickly it then answers.

Run: python benchmarks/pool_advisor.py
"""

import resource
import statistics
import sys
import time

from lonegeneral.engine.runner import Runner
from lonegeneral.play import pool, pool_lab
from lonegeneral.rules.pool.rules import PoolRules
from lonegeneral.rules.pool.state import PoolSetup, PoolState

MAX_READY_SECONDS, MAX_READY_MB, MAX_ADVICE_MS = 2, 300, 50


def positions(setup: PoolSetup) -> list[PoolState]:
    runner = Runner(PoolRules(setup), 1)
    first = runner.start()
    return [step.state for step in (first, *runner.play_out(first)) if not step.state.ending]


def advice_ms(setup: PoolSetup, state: PoolState) -> float:
    started = time.perf_counter()
    pool_lab.advise(setup, state)
    return (time.perf_counter() - started) * 1000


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
        times = [advice_ms(setup, state) for state in positions(setup)]
        print(
            f"{name:<14} median {statistics.median(times):5.1f} ms, slowest {max(times):5.1f} ms "
            f"of {len(times)} positions (target {MAX_ADVICE_MS})"
        )
        missed |= max(times) >= MAX_ADVICE_MS
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
