"""The battle lab's speed and memory, on every pairing of the 750-point demo armies in a setting.

Run it as `python -m benchmarks.battle_lab`. Times are this process's own CPU time.
"""

import resource
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import combinations

from benchmarks import icepool_peer
from lonegeneral.armies.model import Army
from lonegeneral.content.factions import demo_armies
from lonegeneral.content.traits import load_traits
from lonegeneral.lab.battle.exact import exact_spread
from lonegeneral.lab.battle.forecast import forecast, playtest
from lonegeneral.lab.battle.openings import openings
from lonegeneral.rules.battle.compiled import compile_battle
from lonegeneral.rules.battle.forces import BattleSetup, force_of
from lonegeneral.rules.battle.options import PRESETS
from lonegeneral.rules.battle.state import BattleState

STEP_GAMES, BATCH_GAMES = 300, 30_000
BATCHED = [name for name, options in PRESETS.items() if not options.orders]
ARMIES = {key: army for key, army in demo_armies().items() if army.points == 750}
PAIRS = [(a, b) for a, b in combinations(ARMIES, 2) if ARMIES[a].system == ARMIES[b].system]
TRAITS = load_traits()


def setup(first: str, second: str, preset: str) -> BattleSetup:
    return BattleSetup((force_of(ARMIES[first]), force_of(ARMIES[second])), PRESETS[preset], TRAITS)


def timed(work: Callable[..., object], *args: object, repeat: int = 1, **keys: object) -> float:
    started = time.process_time()
    for _ in range(repeat):
        work(*args, **keys)
    return (time.process_time() - started) / repeat


def engines(preset: str) -> bool:
    ratios, forecasts = [], []
    for pair in PAIRS:
        battle = setup(*pair, preset)
        forecasts.append(timed(forecast, battle, games=10_000))
        step = STEP_GAMES / timed(playtest, battle, games=STEP_GAMES, engine="step")
        batch = BATCH_GAMES / timed(playtest, battle, games=BATCH_GAMES)
        ratios.append(batch / step)
        print(
            f"{preset:9}{' v '.join(pair):30} step {step:6,.0f}/s  batch {batch:9,.0f}/s"
            f"  {batch / step:4.0f}x  10,000-battle forecast {forecasts[-1]:.3f} s"
        )
    return min(ratios) >= 30 and max(forecasts) <= 0.5


def ours(battle: BattleSetup) -> list[float]:
    """From the armies to both spreads, compiling included."""
    compiled = compile_battle(battle)
    opening = openings(battle, compiled, BattleState())
    return [chance for side in (0, 1) for chance in exact_spread(compiled, opening, side).tolist()]


def theirs(first: Army, second: Army) -> list[float]:
    return icepool_peer.spread(first, second) + icepool_peer.spread(second, first)


def exact_odds() -> bool:
    """Both start with the 2d6 tables worked out, and neither keeps any other result."""
    met = True
    for pair in PAIRS:
        battle, armies = setup(*pair, "original"), [ARMIES[key] for key in pair]
        gap = max(abs(a - b) for a, b in zip(ours(battle), theirs(*armies), strict=True))
        fast, slow = timed(ours, battle, repeat=30), timed(theirs, *armies)
        print(
            f"exact    {' v '.join(pair):30} ours {fast * 1000:5.2f} ms  icepool "
            f"{slow * 1000:6,.0f} ms  {slow / fast:5.0f}x  largest difference {gap:.0e}"
        )
        met &= slow / fast >= 100 and gap < 1e-12
    return met


def memory(preset: str) -> bool:
    """The whole command's peak, on the pairing with the most soldiers."""
    pair = max(PAIRS, key=lambda keys: sum(ARMIES[key].models for key in keys))
    command = ["playtest", "battle", *pair, "--rules", preset, "--games", "1000000", "--json"]
    main = "from lonegeneral.cli.main import main; main()"
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", main, *command], check=True, capture_output=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    megabytes = peak / 1e6 * (1 if sys.platform == "darwin" else 1024)
    seconds = time.perf_counter() - started
    print(f"{preset:9}a million battles: {seconds:.1f} s, at most {megabytes:.0f} MB")
    return megabytes < 500


if __name__ == "__main__":
    checks = [*map(memory, reversed(BATCHED)), *map(engines, BATCHED), exact_odds()]
    print("Every target is met." if all(checks) else "A target was missed.")
    sys.exit(not all(checks))
