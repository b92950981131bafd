"""The tests' comparison of the step engine with the batch, on many times as many battles.

Run it as `python -m benchmarks.battle_agreement [TIMES]`. The default is forty.
"""

import sys

from lonegeneral.lab.battle.forecast import forecast, playtest
from tests.lab.battles import LIMIT, MIXED_GAMES, MIXES, every_effect, gap
from tests.lab.guards import FIXED_RULES, GUARDS

if __name__ == "__main__":
    times = int(sys.argv[1]) if sys.argv[1:] else 40
    battles = [(options.title, every_effect(options), MIXED_GAMES) for options in MIXES]
    battles += [(name, case.setup, case.games) for name, case in (GUARDS | FIXED_RULES).items()]
    worst = 0.0
    for seed, (name, setup, games) in enumerate(battles):
        sample = playtest(setup, games=times * games, seed=seed, engine="step")
        errors, figure = gap(sample, forecast(setup, games=10 * times * games, seed=seed))
        worst = max(worst, errors)
        print(f"{errors:.1f} standard errors at most ({figure}): {name}", flush=True)
    print(f"The largest gap is {worst:.1f} standard errors; the limit is {LIMIT}.")
    sys.exit(worst >= LIMIT)
