"""The simulated figures in docs/reference/tanks.md. Exits 1 if one misses its target.

Usage: python scripts/tank_figures.py [GAMES] [scenarios|random|suits|harsher|dice|prices]...
"""

import sys
from dataclasses import replace

from lonegeneral.content.tanks import load_scenarios
from lonegeneral.lab.tanks import always_rolling, playtest, random_player
from lonegeneral.rules.tanks.platoons import Design, Member, Platoon
from lonegeneral.rules.tanks.rules import TanksRules
from lonegeneral.rules.tanks.scenario import TURNOVER_PRICE
from lonegeneral.rules.tanks.skirmish import skirmish

SEED = 2024
BOT = TanksRules.bot
NO_SUITS = {"gear": "basic", "leader": "trained"}
THREE_SUITS = {"gear": "revolutionary", "leader": "gifted"}


def even_fight(ours, theirs):
    """Four mediums a side on a map that is the same from either end, but for their tracks."""
    scenario = load_scenarios()["meeting"]
    sides = (replace(scenario.side[0], **ours), replace(scenario.side[1], **theirs))
    return replace(scenario, side=sides)


def both_ends(games, scenarios, players=(BOT, BOT), price=TURNOVER_PRICE):
    """The first player's share of wins, with half of the games played from each end."""
    near = playtest(scenarios[0], games // 2, SEED, players=players, turnover_price=price)
    far = playtest(scenarios[1], games // 2, SEED + 1, players=players[::-1], turnover_price=price)
    return (near.wins[0] + far.wins[1]) / 2


def scenarios(games):
    for name, scenario in {**load_scenarios(), "skirmish": skirmish}.items():
        run = playtest(scenario, games, SEED)
        fair = all(0.35 <= share <= 0.65 for share in run.wins) and 25 <= run.activations <= 70
        endings = ", ".join(f"{ending} {share:.0%}" for ending, share in run.endings.items())
        shares = " to ".join(f"{share:.1%}" for share in run.wins)
        length = f"{run.activations:g} activations, {run.turns:g} turns"
        yield f"{name}: {shares}; {length}; flank kills {run.flank_kills:.0%}; {endings}", fair


def random(games):
    share = both_ends(games, [even_fight({}, {})] * 2, (BOT, random_player))
    yield f"bot against random play: {share:.1%}", share >= 0.9


def suits(games, price=TURNOVER_PRICE):
    fights = [even_fight(THREE_SUITS, NO_SUITS), even_fight(NO_SUITS, THREE_SUITS)]
    share = both_ends(games, fights, price=price)
    yield f"three suits against none: {share:.1%}", share >= 0.62


def harsher(games):
    for line, _ in suits(games, TURNOVER_PRICE + 1):
        yield f"with a turnover price of {TURNOVER_PRICE + 1}, {line}", True


def dice(games):
    fights = [even_fight(THREE_SUITS, THREE_SUITS)] * 2
    for name, rival in (("the bot's choice", BOT), ("always two", always_rolling(2))):
        share = both_ends(games, fights, (always_rolling(3), rival))
        yield f"always three against {name}: {share:.1%}", rival is not BOT or share < 0.55


def prices(games):
    def platoon(kind, size, quality=4, **more):
        members = tuple(Member(f"Tank {n}", kind, quality) for n in range(size))
        return Platoon(f"{size} {kind} Q{quality}", members, **more)

    mediums = platoon("Medium", 5)
    rivals = (
        platoon("Light", 7, **NO_SUITS),
        platoon("Heavy", 3),
        platoon("Destroyer", 4, **THREE_SUITS),
        platoon("Medium", 8, quality=5),
        platoon("Medium", 4, quality=3, **NO_SUITS),
        platoon("Cheap", 8, **THREE_SUITS, design=(Design("Cheap", 2, 2, 2, 1, 0),)),
        platoon("Medium", 3, quality=2),
        platoon("Sniper", 6, **NO_SUITS, design=(Design("Sniper", 2, 5, 1, 1, 0),)),
        platoon("Brick", 4, **NO_SUITS, design=(Design("Brick", 2, 2, 5, 4, 2),)),
    )
    for rival in rivals:
        pairs = ((rival, mediums), (mediums, rival))
        share = both_ends(games, [lambda seed, p=pair: skirmish(seed, p) for pair in pairs])
        yield f"{rival.name} ({rival.price}) against 5 Medium ({mediums.price}): {share:.1%}", True


def main(games="400", *names):
    figures = {f.__name__: f for f in (scenarios, random, suits, harsher, dice, prices)}
    missed = False
    for name in names or figures:
        for line, met in figures[name](int(games)):
            print(line + " MISSED" * (not met), flush=True)
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
