"""How long the tank bot takes. Exits 1 on a missed target.

A tap is one answer by the player, with every reply that the bot then makes.
"""

import sys
import time
from statistics import median, quantiles

from lonegeneral.content.tanks import load_scenarios
from lonegeneral.engine.prompts import Over
from lonegeneral.engine.runner import Runner
from lonegeneral.lab.tanks import playtest
from lonegeneral.rules.tanks.rules import TanksRules
from lonegeneral.rules.tanks.scenario import TanksSetup
from lonegeneral.rules.tracks.events import Activated

USUAL_MS, WORST_MS = 50, 500


def replies(scenario, seed):
    """The milliseconds of each tap that the bot replied to."""
    runner = Runner(TanksRules(TanksSetup(scenario, bots=(1,))), seed)
    step = runner.start()
    while not isinstance(runner.rules.prompt(step.state), Over):
        action, began = runner.suggest(step), time.perf_counter()
        step = runner.act(step, action)
        spent = 1000 * (time.perf_counter() - began)
        if any(isinstance(event, Activated) and event.attempt.side for event in step.events):
            yield spent


def main():
    scenarios = load_scenarios()
    taps = [ms for s in scenarios.values() for seed in range(5) for ms in replies(s, seed)]
    usual = quantiles(taps, n=20)[-1]
    print(f"{len(taps)} taps with a bot's reply: median {median(taps):.0f} ms")
    print(f"95th percentile {usual:.0f} ms (target {USUAL_MS})")
    print(f"slowest {max(taps):.0f} ms (target {WORST_MS})")
    run = playtest(scenarios["meeting"], 100, 1)
    print(f"playtest: {run.games / run.seconds:.1f} games a second")
    return int(usual > USUAL_MS or max(taps) > WORST_MS)


if __name__ == "__main__":
    sys.exit(main())
