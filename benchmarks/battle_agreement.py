"""The tests' comparison of the step engine with the batch, on forty times as many battles.

Run it as `python -m benchmarks.battle_agreement [STEP_BATTLES]`.
"""

import sys

from lonegeneral.lab.battle.forecast import forecast, playtest
from lonegeneral.rules.battle.effects import EFFECT_KINDS
from tests.lab.battles import MIXES, every_effect, gap, one_effect

LIMIT = 4.5

if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 20_000
    battles = [(options.title, every_effect(options), games) for options in MIXES]
    battles += [(f"{kind} alone", one_effect(kind), games * 2 // 5) for kind in EFFECT_KINDS]
    worst = 0.0
    for seed, (name, setup, count) in enumerate(battles):
        sample = playtest(setup, games=count, seed=seed, engine="step")
        errors, figure = gap(sample, forecast(setup, games=10 * count, seed=seed))
        worst = max(worst, errors)
        print(f"{errors:.1f} standard errors at most ({figure}): {name}", flush=True)
    print(f"The largest gap is {worst:.1f} standard errors; the limit is {LIMIT}.")
    sys.exit(worst >= LIMIT)
